"""Tables as text. Whatever a user wrote stays text in every style."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Sequence

from graphrepair.scoring.tables import Table
from graphrepair.script.text import escape_unprintable

_UNLIMITED_WIDTH = 10_000  # A figure that is wrapped or cut short is worse than a long line.
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    **{char: f"\\{char}" for char in "&%$#_{}"},
}


def as_text(tables: Sequence[Table], notes: Sequence[str]) -> str:
    from rich import box, table
    from rich.console import Console

    output = io.StringIO()
    console = Console(
        file=output, width=_UNLIMITED_WIDTH, color_system=None, markup=False, emoji=False
    )
    for each in tables:
        grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for index, name in enumerate(each.header):
            grid.add_column(escape_unprintable(name), justify="right" if index else "left")
        for row in each.rows:
            grid.add_row(*map(escape_unprintable, row))
        console.print(escape_unprintable(each.title), grid, "", sep="\n")
    return output.getvalue() + "".join(f"{escape_unprintable(note)}\n" for note in notes)


def as_markdown(tables: Sequence[Table], notes: Sequence[str]) -> str:
    def text(cell: str) -> str:
        # Brackets are a link only before "(", and "_" is emphasis only at the edge of a word.
        return re.sub(r"[\\`*|<>&~]|(?<=\])\(|\b_|_\b", r"\\\g<0>", escape_unprintable(cell))

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    blocks = [
        f"**{text(each.title)}**\n\n"
        + line([text(cell) for cell in each.header])
        + line(["---", *["---:"] * (len(each.header) - 1)])
        + "".join(line([text(cell) for cell in row]) for row in each.rows)
        for each in tables
    ]
    return "\n".join([*blocks, "".join(f"- {text(note)}\n" for note in notes)])


def as_latex(tables: Sequence[Table], notes: Sequence[str]) -> str:
    def line(cells: Sequence[str]) -> str:
        escaped = ("".join(_LATEX.get(c, c) for c in escape_unprintable(cell)) for cell in cells)
        return " & ".join(escaped) + r" \\"

    lines = []
    for each in tables:
        lines += [
            f"% {escape_unprintable(each.title)}",
            rf"\begin{{tabular}}{{l{'r' * (len(each.header) - 1)}}}",
            r"\hline",
            line(each.header),
            r"\hline",
            *map(line, each.rows),
            r"\hline",
            r"\end{tabular}",
            "",
        ]
    return "\n".join([*lines, *(f"% {escape_unprintable(note)}" for note in notes), ""])


STYLES: dict[str, Callable[[Sequence[Table], Sequence[str]], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "latex": as_latex,
}
