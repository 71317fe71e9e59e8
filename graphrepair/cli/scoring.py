"""`score`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from graphrepair.cli.batch import workers
from graphrepair.cli.options import Jobs, Json, Output, Scheduler, Semantic
from graphrepair.cli.progress import progress
from graphrepair.cli.streams import (
    FAILED,
    emit,
    emit_json,
    output_stream,
    read_batch,
    read_pieces,
    shown,
    tell,
)
from graphrepair.errors import UsageError, located
from graphrepair.formats.json_text import json_line
from graphrepair.formats.records import Record
from graphrepair.scoring.case import Options

if TYPE_CHECKING:
    from graphrepair.scoring.report import Report

_MOST_PROBLEMS_TOLD = 20


def score(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="A batch for each system, or one of gold.")
    ],
    predictions: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Predictions, joined by id or line. Repeat for more systems."),
    ] = None,
    against: Annotated[
        str | None, Option(metavar="FILE", help="Test each system against this one.")
    ] = None,
    scripts: Annotated[bool, Option("--scripts", help="Predictions are whole scripts.")] = False,
    semantic: Semantic = False,
    raw: Annotated[bool, Option("--raw", help="Compare edits and edges as typed.")] = False,
    label_blind: Annotated[
        bool, Option("--label-blind", help="Add graph figures that ignore step texts.")
    ] = False,
    seed: Annotated[int, Option(min=0, help="For the intervals and the test.")] = Options.seed,
    resamples: Annotated[int, Option(min=1, help="Likewise.")] = Options.resamples,
    to: Annotated[str, Option(metavar="STYLE", help="text, markdown or latex.")] = "text",
    as_json: Json = False,
    details: Annotated[bool, Option("--details", help="Print a JSON line a record.")] = False,
    report: Annotated[
        str | None, Option(metavar="FILE.html", help="Also write a page that draws each miss.")
    ] = None,
    output: Output = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Score predicted edits or scripts by what they mean."""
    # These load SciPy and the metric packages, which the other commands should not wait for.
    from graphrepair.batching.scratch import Spool
    from graphrepair.scoring.page import html_page
    from graphrepair.scoring.paraphrases import shipped_matcher
    from graphrepair.scoring.predictions import read_predictions
    from graphrepair.scoring.score import score_spooled
    from graphrepair.scoring.table_styles import STYLES
    from graphrepair.scoring.tables import notes, tables

    if to not in STYLES:
        raise UsageError(f"unknown table style {to!r}; choose from {', '.join(STYLES)}")
    if predictions and len(files) > 1:
        raise UsageError("with --predictions, give one gold FILE")
    sources = [*(predictions or files), *([against] if against else [])]
    options = Options(raw, scripts, label_blind, seed, resamples)
    matcher = shipped_matcher() if semantic else None

    with workers(jobs, scheduler) as executor:
        gold = Spool(_counted(files[0])) if predictions else None
        systems = {}
        for name, source in zip(_names(sources), sources, strict=True):
            records = Spool(_counted(source)) if gold is None else gold
            answers = None if gold is None else read_predictions(read_pieces(source), shown(source))
            with located(shown(source)):
                systems[name] = score_spooled(
                    records, answers, options, matcher, executor, progress
                )
        rival = list(systems)[-1] if against else None

        if details:
            _emit_details(systems, output)
        elif as_json:
            emit_json(_summary(systems, rival), output)
        else:
            emit(STYLES[to](tables(systems, rival), notes(systems)), output)
        if report:
            emit(html_page(systems, rival), report)
    _warn(systems)


def _counted(source: str) -> Iterator[Record]:
    records = read_batch(source)
    # Under a pipe, the command before this one may have a bar of its own on the same line.
    if source == "-":
        yield from records
        return
    with progress("reading") as advance:
        for record in records:
            yield record
            advance(1)


def _names(sources: list[str]) -> list[str]:
    """File stems, or whole paths where stems clash."""
    names = ["input" if source == "-" else Path(source).stem for source in sources]
    names = names if len(set(names)) == len(set(sources)) else sources
    return [f"{name} ({i + 1})" if name in names[:i] else name for i, name in enumerate(names)]


def _emit_details(systems: dict[str, "Report"], output: str | None) -> None:
    with output_stream(output) as write:
        for name, report in systems.items():
            system = {"system": name} if len(systems) > 1 else {}
            for mark in report._marks:
                write(json_line(system | mark.details) + "\n")


def _summary(systems: dict[str, "Report"], rival: str | None) -> dict[str, Any]:
    """The first system's figures, and every system's under "systems" when there are several."""
    summaries = {name: report.to_json() for name, report in systems.items()}
    for name, report in systems.items():
        if rival not in (None, name):
            test = {metric: asdict(each) for metric, each in report.against(systems[rival]).items()}
            summaries[name]["against"] = {"system": rival, "metrics": test}
    first = next(iter(summaries.values()))
    return {**first, "systems": summaries} if len(systems) > 1 else first


def _warn(systems: dict[str, "Report"]) -> None:
    told: set[str] = set()
    for problem in (text for report in systems.values() for text in report._problems()):
        if problem in told:
            continue
        if len(told) == _MOST_PROBLEMS_TOLD:
            tell("warning: and more; --json lists them all")
            break
        told.add(problem)
        tell(f"warning: {problem}")
    for name, report in systems.items():
        if not report._tally.answered:
            tell(f'warning: no record of {name} has a "prediction"; see --predictions')
    if unusable := sum(report._tally.newly_unusable for report in systems.values()):
        tell(f"error: records that could not be scored, and count as wrong: {unusable}")
        raise typer.Exit(FAILED)
