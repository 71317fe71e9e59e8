"""A trained corrector on disk: its settings, and one safetensors file for each of its parts."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from graphrepair.errors import ModelError, StorageError
from graphrepair.files import PathLike, sibling_for_staging, storage_errors, write_bytes

FORMAT_VERSION = 1
SETTINGS_FILE = "corrector.json"
RANKER_FILE = "ranker.safetensors"
WRITER_FILE = "writer.safetensors"
WEIGHTS = Path(__file__).parent / "weights"
SHIPPED = WEIGHTS / "corrector"
RECIPES = ("ranker", "seq2seq")
_CHECKPOINTS = "*.checkpoint"


@dataclass(frozen=True)
class Settings:
    """How a corrector was built. The two base models are named, not stored.

    Under the recipe `seq2seq` there is no ranker, and the writer writes the whole edit.
    """

    recipe: str = "ranker"
    encoder: str = "cross-encoder/nli-deberta-v3-base"
    encoder_rank: int = 24
    writer: str = "google/flan-t5-base"
    writer_rank: int = 6
    epochs: int = 2
    seed: int = 0
    temperature: float = 1.0


def is_model_folder(path: PathLike) -> bool:
    return os.path.isfile(Path(path) / SETTINGS_FILE)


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
        value: Any = stored.get(field.name)
        if (
            type(value).__name__ != field.type
            or (field.name == "recipe" and value not in RECIPES)
            or (field.name in ("encoder_rank", "writer_rank", "temperature") and not value > 0)
        ):
            raise ModelError(f'{folder / SETTINGS_FILE} is damaged: "{field.name}" is not valid')
    return Settings(**{field.name: stored[field.name] for field in fields(Settings)})


def write_settings(folder: Path, settings: Settings) -> None:
    stored = {"format_version": FORMAT_VERSION, **asdict(settings)}
    write_bytes(folder / SETTINGS_FILE, (json.dumps(stored, indent=2) + "\n").encode())


@contextmanager
def new_folder(path: PathLike, run_digest: str) -> Iterator[Path]:
    """A folder to fill, which takes the place of `path` only when the block succeeds.

    If the block stops after a checkpoint, the folder stays for the next run with this digest.
    """
    target = Path(os.path.realpath(path))
    staged = target.with_name(f"{target.name}.{run_digest[:12]}.training")
    retired = sibling_for_staging(target)
    with storage_errors("write", path):
        _check_replaceable(target)
        staged.mkdir(parents=True, exist_ok=True)
        try:
            yield staged
            _check_replaceable(target)
        except BaseException:
            if not any(staged.glob(_CHECKPOINTS)):
                shutil.rmtree(staged, ignore_errors=True)
            raise
        for entry in list(staged.iterdir()):
            if not _is_ours(entry):
                entry.unlink()
        if target.exists():
            target.rename(retired)
        staged.rename(target)
        shutil.rmtree(retired, ignore_errors=True)


def _is_ours(entry: Path) -> bool:
    return entry.name in (SETTINGS_FILE, RANKER_FILE, WRITER_FILE)


def _check_replaceable(target: Path) -> None:
    if target.exists() and not all(map(_is_ours, target.iterdir())):
        raise StorageError(f"{target} holds files that are not a model's; choose another folder")
