"""Running a command over each record of a batch."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import typer

from graphrepair.cli.streams import FAILED, output_stream, read_batch, tell
from graphrepair.errors import GraphRepairError, MissingDependencyError, ModelError, UsageError
from graphrepair.formats.json_scripts import script_to_data
from graphrepair.formats.json_text import json_line
from graphrepair.formats.records import Record
from graphrepair.script.script import Script


def refuse_beside_batch(**arguments: object) -> None:
    if given := [name for name, value in arguments.items() if value]:
        raise UsageError(f"--batch reads records and prints JSON lines, so it takes no {given[0]}")


def run_batch(
    source: str, output: str | None, work: Callable[[Record], Mapping[str, object]]
) -> None:
    """Print each record with the fields that `work` adds, or with its error."""
    records, failures = read_batch(source), 0
    with output_stream(output) as write:
        for record in records:
            fields = dict(record.with_answer({}).fields)
            try:
                for name, value in work(record).items():
                    fields[name] = script_to_data(value) if isinstance(value, Script) else value
            except (MissingDependencyError, ModelError):
                raise  # No fault of this record: every other would fail too.
            except GraphRepairError as error:
                fields["error"] = str(error)
                failures += 1
                tell(f"error: {record.place}: {error}")
            write(json_line(fields) + "\n")
    if failures:
        raise typer.Exit(FAILED)
