"""Writing a script in any format."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from graphrepair.errors import FormatError, InvalidScriptError, ParseError, UsageError
from graphrepair.files import PathLike, write_bytes
from graphrepair.formats.arrows import write_arrows
from graphrepair.formats.dot.writer import write_dot
from graphrepair.formats.json_scripts import write_json
from graphrepair.formats.lists import write_list
from graphrepair.formats.proscript import write_proscript
from graphrepair.formats.proscript_text import write_proscript_text
from graphrepair.formats.reading import check_format, loads
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script
from graphrepair.script.text import UNPRINTABLE, quote

_WRITERS: dict[str, Callable[[Script], str]] = {
    "dot": write_dot,
    "json": write_json,
    "list": write_list,
    "proscript": write_proscript,
    "proscript-text": write_proscript_text,
    "arrows": write_arrows,
}
_WITHOUT_ESCAPES = ("proscript", "proscript-text", "arrows")
_SUFFIXES = {
    ".dot": "dot",
    ".gv": "dot",
    ".json": "json",
    ".proscript": "proscript",
    ".arrows": "arrows",
    ".list": "list",
    ".md": "list",
    ".txt": "list",
}


def format_of_name(path: PathLike) -> str | None:
    return _SUFFIXES.get(Path(path).suffix.lower())


def dumps(script: ScriptLike, format: str = "dot") -> str:
    """The script as text. Raises `FormatError` if that text would not read back equal.

    >>> print(dumps(Script(["wash", "dry"]), "arrows"), end="")
    wash -> dry
    """
    check_format(format)
    script = as_script(script)
    text = _WRITERS[format](script)
    if format in _WITHOUT_ESCAPES and not _reads_back(text, script):
        raise FormatError(
            f"the {format} format cannot hold this script: {_obstacle(script, format)}; "
            "use --to json"
        )
    return text


def dump(script: ScriptLike, path: PathLike, format: str | None = None) -> None:
    """Write a script to a file, whole or not at all, in the format that the name implies."""
    format = format or format_of_name(path)
    if format is None:
        raise FormatError(f"the name {path} implies no format; name one, as in format='json'")
    write_bytes(path, dumps(script, format).encode(errors="backslashreplace"))


def _reads_back(text: str, script: Script) -> bool:
    with suppress(ParseError, InvalidScriptError, UsageError):
        return not UNPRINTABLE.search(text.replace("\n", "")) and loads(text) == script
    return False


def _obstacle(script: Script, format: str) -> str:
    if not script.steps:
        return "it has no steps"
    text, copies = Counter(step.text for step in script.steps).most_common(1)[0]
    if format == "arrows" and copies > 1:
        return f"the text {quote(text)} is repeated"
    for step in script.steps:
        alone = Script([step.text])
        if not _reads_back(_WRITERS[format](alone), alone):
            return f"{step} would be misread"
    return "it would be misread"
