"""DOT's strings, and the text that Graphviz draws for a label."""

from __future__ import annotations

import json
import re
from html.entities import name2codepoint
from html.parser import HTMLParser

from graphrepair.limits import enforce
from graphrepair.script.parts import Attributes
from graphrepair.script.text import UNPRINTABLE

KEYWORDS = {"strict", "digraph", "graph", "node", "edge", "subgraph"}
_BARE = re.compile(r"[A-Za-z_][A-Za-z_0-9]*|-?[0-9]+(\.[0-9]+)?")
_SPECIAL = re.compile(r"[\\&\n]")
_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([A-Za-z0-9]{2,8}));")
_RECORD_PART = re.compile(r"(\\.)|<[^<>]*>|([|{}])", re.DOTALL)
# An odd backslash here would escape the quote or the line end, and DOT cannot spell it.
_UNSPELLABLE_BACKSLASH = re.compile(r'(?<!\\)((?:\\\\)*\\)(?=["\n]|\Z)')


class Html(str):
    """A value written in `<...>`, which Graphviz reads as markup."""

    __slots__ = ()


def unquote(token: str) -> str:
    """The value of a quoted string. Backslashes other than these two belong to the value."""
    if "\\" not in token:
        return token[1:-1]
    return _ESCAPE.sub(lambda match: {'"': '"', "\n": ""}.get(match[1], match[0]), token[1:-1])


def spell(value: object) -> str:
    """A DOT id for `value`."""
    if isinstance(value, Html):
        return f"<{printable(value)}>"
    if not isinstance(value, str):
        value = json.dumps(value, default=str) if _is_json_like(value) else str(value)
    if _BARE.fullmatch(value) and value.lower() not in KEYWORDS:
        return value
    value = printable(value)
    if "\\" not in value and '"' not in value:
        return f'"{value}"'
    return '"' + _UNSPELLABLE_BACKSLASH.sub(r"\1\\", value).replace('"', r"\"") + '"'


def printable(value: str) -> str:
    """Control characters become entities, which Graphviz draws alike and a terminal ignores."""
    if value.isprintable():
        return value
    escaped = UNPRINTABLE.sub(
        lambda match: match[0] if match[0] in "\n\t" else f"&#{ord(match[0])};", value
    )
    return Html(escaped) if isinstance(value, Html) else escaped


def _is_json_like(value: object) -> bool:
    return isinstance(value, bool | list) or (
        isinstance(value, dict) and all(isinstance(key, str) for key in value)
    )


def can_spell(name: str) -> bool:
    if name.isalnum():
        return True
    return not (_UNSPELLABLE_BACKSLASH.search(name) or UNPRINTABLE.search(name.replace("\n", "")))


def is_record(attrs: Attributes) -> bool:
    return str(attrs.get("shape")) in ("record", "Mrecord")


def drawn_text(label: str, node: str = "", graph: str = "", record: bool = False) -> str:
    r"""The text of a label, with `\N`, entities, line ends and markup read."""
    if not (record or isinstance(label, Html)):
        plain = node if label == r"\N" else label
        if not _SPECIAL.search(plain):
            return plain
    growth = label.count(r"\N") * len(node) + label.count(r"\G") * len(graph)
    enforce("text_length", growth, "a label has")
    names = {"N": node, "G": graph, "E": ""}
    text = _ESCAPE.sub(lambda match: names.get(match[1], match[0]), label)
    if isinstance(label, Html):
        return _HtmlText.of(text)
    if record:
        marked = _RECORD_PART.sub(lambda match: match[1] or ("\0" if match[2] else ""), text)
        text = " ".join(field for part in marked.split("\0") if (field := part.strip(" ")))
    text = _ENTITY.sub(_character, text)
    text = _ESCAPE.sub(lambda match: "\n" if match[1] in ("n", "l", "r") else match[1], text)
    return text.removesuffix("\n")  # A line end closes a line; it does not open another.


def _character(entity: re.Match[str]) -> str:
    decimal, hexadecimal, name = entity.groups()
    code = name2codepoint.get(name) if name else int(decimal) if decimal else int(hexadecimal, 16)
    return entity[0] if code is None or code > 0x10FFFF else chr(code)


def label_for(text: str, record: bool = False) -> str:
    """The label that draws `text`."""
    label = _ENTITY.sub(lambda entity: "&amp;" + entity[0][1:], text.replace("\\", "\\\\"))
    label = label.replace("\n", r"\n") + (r"\n" if text.endswith("\n") else "")
    label = UNPRINTABLE.sub(lambda match: f"&#{ord(match[0])};", label)
    if record:
        label = re.sub(r"\A | \Z", "&#32;", re.sub(r"[|{}<>]", r"\\\g<0>", label))
    return label


class _HtmlText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    @classmethod
    def of(cls, markup: str) -> str:
        parser = cls()
        parser.feed(markup.replace("<![", "&lt;!["))  # HTMLParser can choke on these.
        parser.close()
        lines = (" ".join(line.split()) for line in "".join(parser.parts).split("\n"))
        return "\n".join(filter(None, lines))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.parts.append({"br": "\n", "tr": "\n", "td": " "}.get(tag, ""))

    def handle_data(self, data: str) -> None:
        self.parts.append(data.replace("\n", ""))
