"""Batch files: JSON Lines, a JSON array, CSV or TSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from graphrepair.errors import GraphRepairError, ParseError, UsageError, located
from graphrepair.files import PathLike, read_text
from graphrepair.formats.json_text import looks_like_json, parse_json
from graphrepair.formats.reading import SCRIPT_FIELDS
from graphrepair.formats.records import Record

_COLUMNS = {*SCRIPT_FIELDS, "id", "feedback", "edit", "prediction", "references", "summary"}
_COLUMNS |= {"expected", "repaired", "input_feedback", "output_script"}
_JSON_COLUMNS = ("references", "summary", "edit", "prediction")
_MOST_TITLE_ROWS = 10


def read_records(path: PathLike) -> list[dict[str, Any]]:
    """The records of a batch file, as dicts. Raises on the first that cannot be read."""
    records = list(batch_file(path))
    for record in records:
        if record.unreadable:
            with located(record.place):
                raise record.unreadable
    return [dict(record.fields) for record in records]


def batch_file(path: PathLike) -> Iterator[Record]:
    return parse_batch(read_text(path), str(path))


def parse_batch(text: str, name: str) -> Iterator[Record]:
    """A record that cannot be read is yielded all the same, with its error and its text."""
    if not text.strip():
        return iter(())
    if text.lstrip().startswith("[") and not _has_json_lines(text):
        with located(name):
            data = parse_json(text)
        return (Record.of(each, f"{name}, record {n}") for n, each in enumerate(data, 1))
    if looks_like_json(text):
        if text.lstrip().partition("\n")[0].strip() == "{":  # One record over several lines.
            with located(name):
                return iter([Record.of(parse_json(text), f"{name}, record 1")])
        with suppress(GraphRepairError):
            return iter([Record.of(parse_json(text), f"{name}, record 1")])
        return _json_lines(text, name)
    if header := _find_header(text):
        return _table(text, name, *header[:2])
    if _has_json_lines(text):
        return _json_lines(text, name)
    with located(name):
        raise UsageError('a batch is JSON Lines, a JSON array, or a table with a "script" column')


def is_batch(text: str) -> bool:
    """Whether `text` is records rather than one bare script."""
    if not looks_like_json(text):
        return (header := _find_header(text)) is not None and header[2] > 1
    try:
        data = parse_json(text)
    except GraphRepairError:
        return _has_json_lines(text)
    if isinstance(data, list):
        return any(isinstance(each, dict) for each in data)
    return "steps" not in data and any(name in data for name in SCRIPT_FIELDS)


def _has_json_lines(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n", 20)[:20] if line.strip()]
    is_document = lines[0] in ("[", "{") or (lines[0][0] == "[" and text.rstrip()[-1] == "]")
    return not is_document and any(line[0] == "{" and line[-1] == "}" for line in lines)


def _json_lines(text: str, name: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            place = f"{name}, line {number}"
            try:
                yield Record.of(parse_json(line), place)
            except GraphRepairError as error:
                if isinstance(error, ParseError):
                    error.line = number
                yield Record({"unread": line.strip()}, place, error)


def _find_header(text: str) -> tuple[int, str, int] | None:
    """The header's line index, its delimiter, and its number of columns."""
    for index, line in enumerate(text.split("\n", _MOST_TITLE_ROWS + 1)[: _MOST_TITLE_ROWS + 1]):
        for delimiter in ",\t;":
            cells = [cell.strip().strip('"').lower() for cell in line.split(delimiter)]
            if not line.startswith("{") and {*SCRIPT_FIELDS, "prediction", "repaired"} & set(cells):
                return index, delimiter, len(cells)
    return None


def _table(text: str, name: str, skipped: int, delimiter: str) -> Iterator[Record]:
    body = text.split("\n", skipped)[-1]
    # In a TSV a quote is often just a quote, as at the start of a text; strict mode tells.
    try:
        rows = _rows(body, delimiter, csv.QUOTE_MINIMAL)
    except csv.Error as error:
        if delimiter != "\t":
            with located(name):
                raise UsageError(f"this is not valid CSV: {error}") from None
        rows = _rows(body, delimiter, csv.QUOTE_NONE)
    header = [cell.strip() for cell in rows[0][1]]
    header = [cell.lower() if cell.lower() in _COLUMNS else cell for cell in header]
    if repeated := [cell for cell in header if cell and header.count(cell) > 1]:
        with located(name):
            raise UsageError(f'the column "{repeated[0]}" stands twice in the header')
    return (
        _row_record(header, row, f"{name}, line {skipped + line}")
        for line, row in rows[1:]
        if any(cell.strip() for cell in row)
    )


def _rows(body: str, delimiter: str, quoting: Any) -> list[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(body)))
    stream = io.StringIO(body, newline="")
    reader = csv.reader(
        stream, delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    return [(reader.line_num, row) for row in reader]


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
    return cell
