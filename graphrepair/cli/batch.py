"""Running a command over each record of a batch."""

from __future__ import annotations

import hashlib
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING

import typer

from graphrepair.batching.answering import Work, answered
from graphrepair.batching.mapping import ordered_map
from graphrepair.batching.resuming import ResumableOutput
from graphrepair.cli.progress import progress
from graphrepair.cli.streams import FAILED, output_stream, read_batch, shown, tell
from graphrepair.errors import GraphRepairError, GraphRepairWarning, UsageError
from graphrepair.files import storage_errors
from graphrepair.formats.json_text import json_line
from graphrepair.formats.records import Record
from graphrepair.limits import current_limits
from graphrepair.version import __version__

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LARGEST_FILE_COUNTED = 20_000_000  # Bytes. Counting more would delay the start.


def refuse_beside_batch(**arguments: object) -> None:
    if given := [name for name, value in arguments.items() if value]:
        raise UsageError(f"--batch reads records and prints JSON lines, so it takes no {given[0]}")


def refuse_without_batch(jobs: int, scheduler: str | None) -> None:
    if jobs > 1 or scheduler is not None:
        raise UsageError("--jobs and --scheduler share out the records of --batch FILE")


def workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if jobs == 1 and scheduler is None:
        return nullcontext()
    from graphrepair.batching.executors import Processes, cluster  # multiprocessing loads slowly.

    if scheduler is None:
        return Processes(jobs)
    if jobs > 1:
        raise UsageError("give --jobs or --scheduler, not both")
    return cluster(scheduler, on_waiting=lambda: tell(f"waiting for workers at {scheduler}"))


def run_batch(
    source: str, output: str | None, work: Work, *, jobs: int = 1, scheduler: str | None = None
) -> None:
    """Print each record with the fields that `work` adds, or with its error."""
    with workers(jobs, scheduler) as executor:
        answer = partial(_answer, work, executor)
        records, total = _records(source), _count(source)
        if output is None or output == "-" or (os.path.exists(output) and not _is_file(output)):
            # Lines on the terminal are their own progress, and a bar would garble them.
            is_seen = output in (None, "-") and sys.stdout.isatty()
            bar = nullcontext(lambda count: None) if is_seen else progress("records", total)
            with output_stream(output) as write, bar as advance:
                failures = answer(records, lambda _record, line, _failed: write(line), advance)
        else:
            with ResumableOutput(output, _settings(source, work)) as file:
                records = file.resume(records)
                _tell_of_resuming(file)
                with progress("records", total, file.kept) as advance:
                    failures = file.kept_failures + answer(records, file.write, advance)
    if failures:
        raise typer.Exit(FAILED)


def _records(source: str) -> Iterator[Record]:
    record = None
    for record in read_batch(source):
        yield record
    if record is None:
        tell(f"warning: {shown(source)} has no records")


def _answer(
    work: Work,
    executor: Executor | None,
    records: Iterator[Record],
    write: Callable[[Record, bytes, bool], object],
    advance: Callable[[int], object],
) -> int:
    """Write each record's line, and return how many failed."""
    failures = 0
    with warnings.catch_warnings(
        record=True, action="always", category=GraphRepairWarning
    ) as heard:
        for record, (line, error) in ordered_map(partial(_line, work), records, executor):
            for message in dict.fromkeys(str(each.message) for each in heard):
                tell(f"warning: {record.place}: {message}")
            heard.clear()
            write(record, line, error is not None)
            if error is not None:
                failures += 1
                tell(f"error: {record.place}: {error}")
            advance(1)
    return failures


def _line(work: Work, record: Record) -> tuple[bytes, str | None]:
    fields = answered(work, record)
    return f"{json_line(fields)}\n".encode(), fields.get("error")


def _is_file(name: str) -> bool:
    """Not so for a pipe or a device, which can be neither read twice nor replaced."""
    return name != "-" and os.path.isfile(name)


def _count(source: str) -> int | None:
    if sys.stderr.isatty() and _is_file(source) and os.path.getsize(source) < _LARGEST_FILE_COUNTED:
        with suppress(GraphRepairError):
            return sum(1 for _ in read_batch(source))
    return None


def _settings(source: str, work: Work) -> str:
    content = None
    if _is_file(source):
        with storage_errors("read", source), open(source, "rb") as stream:
            content = hashlib.file_digest(stream, "sha256").hexdigest()
    return repr((__version__, work, current_limits(), content))


def _tell_of_resuming(file: ResumableOutput) -> None:
    if file.kept:
        failed = f", of which {file.kept_failures:,} failed" if file.kept_failures else ""
        tell(f"resuming after {file.kept:,} records{failed}")
    elif file.found_earlier_run:
        tell("starting afresh: the unfinished run had another input or other settings")
