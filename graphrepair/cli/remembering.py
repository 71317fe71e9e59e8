"""`memory add`, `list`, `search`, `forget` and `export`."""

import os
from itertools import chain, islice
from typing import Annotated

import typer
from typer import Argument, Option

from graphrepair.cli.batch import refuse_beside_batch
from graphrepair.cli.explaining import tell_addition
from graphrepair.cli.options import From, Json, OptionalScriptFile, Output
from graphrepair.cli.streams import (
    FAILED,
    NEGATIVE,
    emit,
    emit_json,
    output_stream,
    read_batch,
    read_script,
    tell,
)
from graphrepair.errors import GraphRepairError, UsageError
from graphrepair.formats.json_text import json_line
from graphrepair.formats.writing import format_of_name
from graphrepair.memory.lesson import Lesson, lesson_in, unsaved_lesson
from graphrepair.memory.memory import Memory
from graphrepair.script.text import escape_unprintable

_LESSONS_A_COMMIT = 200

memory = typer.Typer(no_args_is_help=True, help="Keep corrections for `repair --memory`.")
Database = Annotated[str, Argument(metavar="DB", help="The memory's SQLite file.")]


@memory.command()
def add(
    database: Database,
    script: OptionalScriptFile = None,
    feedback: Annotated[
        str | None, Argument(metavar="FEEDBACK", help="A sentence that says what was wrong.")
    ] = None,
    edit: Annotated[str | None, Option("--edit", metavar="EDIT", help="The correction.")] = None,
    corrected: Annotated[
        str | None, Option(metavar="SCRIPT", help="The corrected script, in place of an edit.")
    ] = None,
    batch: Annotated[
        str | None, Option(metavar="FILE", help="Records with script, feedback and edit.")
    ] = None,
    format: From = None,
    as_json: Json = False,
) -> None:
    """Remember a correction. DB is created if it does not exist."""
    if batch:
        given = {"SCRIPT": script, "--edit": edit, "--corrected": corrected, "--from": format}
        refuse_beside_batch(**given)
        _add_batch(database, batch, as_json)
        return
    if script is None or (edit is None and corrected is None):
        raise UsageError("give a SCRIPT with --edit or --corrected, or --batch FILE")
    after = None if corrected is None else read_script(corrected, format)[0]
    lesson = unsaved_lesson(read_script(script, format)[0], feedback, edit, after)
    with Memory(database) as lessons:
        [added] = lessons._store.add([lesson])
    if as_json:
        replaced = [old.id for old in added.replaced]
        emit_json({"id": added.lesson.id, "merged": added.merged, "replaced": replaced})
    else:
        tell_addition(added)


def _add_batch(database: str, source: str, as_json: bool) -> None:
    counts = {"added": 0, "merged": 0, "replaced": 0, "failed": 0}
    records, waiting = read_batch(source), list[Lesson]()
    first = list(islice(records, 1))  # A batch that cannot be read should create no memory.

    def commit() -> None:
        for added in lessons._store.add(waiting):
            counts["merged" if added.merged else "added"] += 1
            counts["replaced"] += len(added.replaced)
            for old in added.replaced:
                tell(f"lesson {added.lesson.id} replaces {old}")
        waiting.clear()

    with Memory(database) as lessons:
        for record in chain(first, records):
            try:
                waiting.append(lesson_in(record))
            except GraphRepairError as error:
                counts["failed"] += 1
                tell(f"error: {record.place}: {error}")
            if len(waiting) == _LESSONS_A_COMMIT:
                commit()
        commit()
    if as_json:
        emit_json(counts)
    else:
        tell("lessons: " + ", ".join(f"{count:,} {name}" for name, count in counts.items()))
    if counts["failed"]:
        raise typer.Exit(FAILED)


def _line(lesson: Lesson) -> str:
    cells = (lesson.id, lesson.script.goal or "-", lesson.edit, lesson.feedback or "-")
    return "\t".join(escape_unprintable(str(cell)) for cell in cells) + "\n"


@memory.command("list")
def list_lessons(database: Database, as_json: Json = False) -> None:
    """Print each lesson's id, goal, edit and feedback, oldest first."""
    with Memory(database, create=False) as lessons:
        for lesson in lessons:
            emit(json_line(lesson.to_record()) + "\n" if as_json else _line(lesson))


@memory.command()
def search(
    database: Database,
    query: Annotated[
        str, Argument(metavar="QUERY", help="A script file, - for standard input, or some words.")
    ],
    top: Annotated[int, Option(min=1, metavar="K", help="Print up to K lessons.")] = 5,
    embedder: Annotated[
        str | None, Option(metavar="NAME", help="Change to this encoder, and embed again.")
    ] = None,
    format: From = None,
    as_json: Json = False,
) -> None:
    """Print the nearest lessons, each after its similarity."""
    is_file = query == "-" or os.path.exists(query) or format_of_name(query) is not None
    with Memory(database, embedder=embedder, create=False) as lessons:
        found = lessons.search(read_script(query, format)[0] if is_file else query, top=top)
    for lesson, similarity in found:
        if as_json:
            emit_json({**lesson.to_record(), "similarity": round(similarity, 4)})
        else:
            emit(f"{similarity:.2f}\t{_line(lesson)}")
    if not found:
        raise typer.Exit(NEGATIVE)


@memory.command()
def forget(
    database: Database,
    ids: Annotated[list[int], Argument(metavar="ID...", help="As `memory list` prints them.")],
) -> None:
    """Delete lessons, all of them or none."""
    with Memory(database, create=False) as lessons:
        lessons.forget(*ids)
    tell(f"forgot {', '.join(f'lesson {each}' for each in ids)}")


@memory.command()
def export(database: Database, output: Output = None) -> None:
    """Write every lesson as JSON Lines, which `memory add --batch` reads."""
    with Memory(database, create=False) as lessons:
        if output and os.path.exists(output) and os.path.samefile(output, database):
            raise UsageError("-o names the memory itself; choose another file")
        with output_stream(output) as write:
            for record in lessons.export():
                write(json_line(record) + "\n")
