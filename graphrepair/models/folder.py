"""A trained corrector on disk: its settings, and one safetensors file for each of its parts."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from graphrepair.errors import ModelError, StorageError
from graphrepair.files import PathLike, sibling_for_staging, storage_errors

FORMAT_VERSION = 1
SETTINGS_FILE = "corrector.json"
RANKER_FILE = "ranker.safetensors"
WRITER_FILE = "writer.safetensors"
WEIGHTS = Path(__file__).parent / "weights"
SHIPPED = WEIGHTS / "corrector"


@dataclass(frozen=True)
class Settings:
    """How a corrector was built. The two base models are named, not stored."""

    encoder: str = "cross-encoder/nli-deberta-v3-small"
    encoder_rank: int = 32
    writer: str = "google/flan-t5-small"
    writer_rank: int = 16
    epochs: int = 2
    seed: int = 0


def read_settings(folder: Path) -> Settings:
    try:
        stored = json.loads((folder / SETTINGS_FILE).read_bytes())
        version = stored["format_version"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"{folder} is not a model folder: it has no readable {SETTINGS_FILE}; "
            "`graphrepair train` writes one"
        ) from error
    if version != FORMAT_VERSION:
        raise ModelError(
            f"{folder} has model format {version!r}, and this graphrepair reads format "
            f"{FORMAT_VERSION}; upgrade graphrepair"
        )
    for field in fields(Settings):
        if type(stored.get(field.name)) is not type(field.default):
            raise ModelError(f'{folder / SETTINGS_FILE} is damaged: "{field.name}" is not valid')
    return Settings(**{field.name: stored[field.name] for field in fields(Settings)})


@contextmanager
def new_folder(path: PathLike, settings: Settings) -> Iterator[Path]:
    """A folder to fill, which takes the place of `path` only when the block succeeds."""
    target = Path(os.path.realpath(path))
    staged, retired = sibling_for_staging(target), sibling_for_staging(target)
    with storage_errors("write", path):
        _check_replaceable(target)
        staged.mkdir(parents=True)
        try:
            stored = {"format_version": FORMAT_VERSION, **asdict(settings)}
            (staged / SETTINGS_FILE).write_text(json.dumps(stored, indent=2) + "\n")
            yield staged
            _check_replaceable(target)
            if target.exists():
                target.rename(retired)
            staged.rename(target)
            shutil.rmtree(retired, ignore_errors=True)
        finally:
            shutil.rmtree(staged, ignore_errors=True)


def _check_replaceable(target: Path) -> None:
    ours = {SETTINGS_FILE, RANKER_FILE, WRITER_FILE}
    if target.exists() and not {entry.name for entry in target.iterdir()} <= ours:
        raise StorageError(f"{target} holds files that are not a model's; choose another folder")
