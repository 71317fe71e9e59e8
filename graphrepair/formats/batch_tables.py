"""Batches as CSV or TSV."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from graphrepair.errors import GraphRepairError, LimitError, UsageError, located
from graphrepair.formats.json_text import parse_json
from graphrepair.formats.reading import SCRIPT_FIELDS
from graphrepair.formats.records import Record
from graphrepair.limits import most, past_limit

_HEADER_SIGNS = {*SCRIPT_FIELDS, "prediction", "repaired", "expected"}
_COLUMNS = {*_HEADER_SIGNS, "id", "feedback", "edit", "references", "summary"}
_COLUMNS |= {"input_feedback", "output_script"}
_JSON_COLUMNS = ("references", "summary", "edit", "prediction")
_LONGEST_CSV_FIELD = 2**31 - 1  # The most that `csv` takes everywhere. Our own limit comes first.


def find_header(lines: list[str]) -> tuple[str, str, int] | None:
    """The header among `lines`, its delimiter, and its number of columns."""
    found = []
    for line in lines:
        for delimiter in ",\t;":
            cells = [cell.strip().strip('"').lower() for cell in line.split(delimiter)]
            if not line.lstrip().startswith("{") and _HEADER_SIGNS.intersection(cells):
                found.append((line, delimiter, cells))
    # A title may be the one word "Script", so a header with more known names comes first.
    for line, delimiter, cells in sorted(found, key=lambda each: len(_COLUMNS & {*each[2]}) < 2):
        return line, delimiter, len(cells)
    return None


def table_records(
    lines: Iterator[str], name: str, header_line: str, delimiter: str
) -> Iterator[Record]:
    skipped = next(index for index, line in enumerate(lines) if line.startswith(header_line))
    rows = _rows(chain([header_line], lines), name, delimiter, skipped)
    titles = next(rows)[1]
    header = [cell.strip() for cell in titles]
    header = [cell.lower() if cell.lower() in _COLUMNS else cell for cell in header]
    if repeated := [cell for cell, count in Counter(header).items() if cell and count > 1]:
        with located(name):
            raise UsageError(f'the column "{repeated[0]}" stands twice in the header')
    for number, row in rows:
        if row != titles and any(cell.strip() for cell in row):  # Joined files repeat the header.
            yield _row_record(header, row, f"{name}, line {number}")


def _rows(
    lines: Iterator[str], name: str, delimiter: str, number: int
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its last line. `number` lines came before these."""
    csv.field_size_limit(_LONGEST_CSV_FIELD)
    limit, size = most("file_bytes"), 0
    row_lines: list[str] = []

    def watched() -> Iterator[str]:
        nonlocal size
        for line in lines:
            row_lines.append(line)
            if (size := size + len(line)) > limit:
                raise csv.Error
            yield line

    try:
        for row in csv.reader(watched(), delimiter=delimiter, strict=True, skipinitialspace=True):
            number, size = number + len(row_lines), 0
            row_lines.clear()
            yield number, row
    except csv.Error as error:
        if delimiter != "\t":
            with located(f"{name}, line {number + 1}"):
                raise (
                    _too_long()
                    if size > limit
                    else UsageError(f"this is not valid CSV: {error}; check this row's quotes")
                ) from None
        # In a TSV a quote is often just a quote, as at the start of a text; strict mode told us.
        for later, line in enumerate(chain(row_lines, lines), number + 1):
            yield later, [cell.lstrip(" ") for cell in line.removesuffix("\n").split("\t")]


def _too_long() -> LimitError:
    return past_limit("file_bytes", "this row has an unclosed quote, or")


def _row_record(header: list[str], row: list[str], place: str) -> Record:
    if any(cell.strip() for cell in row[len(header) :]):
        error = UsageError(f"the row has {len(row)} cells, but the header has {len(header)}")
        return Record({"unread": row}, place, error)
    fields: dict[str, Any] = {}
    for column, cell in zip(header, row, strict=False):
        if column == "prediction" and not cell.strip():
            fields[column] = None
        elif cell.strip() or (column and column not in _COLUMNS):
            fields[column] = _cell_value(column, cell)
    return Record(fields, place)


def _cell_value(column: str, cell: str) -> Any:
    if column in _JSON_COLUMNS:
        with suppress(GraphRepairError):
            if isinstance(value := parse_json(cell), list | dict | None):
                return value
    return cell.strip() if column in _COLUMNS else cell
