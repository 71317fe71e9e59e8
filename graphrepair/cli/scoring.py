"""`score`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from graphrepair.cli.options import Json, Output, Semantic
from graphrepair.cli.streams import FAILED, emit, emit_json, read_batch, read_source, shown, tell
from graphrepair.errors import UsageError, located
from graphrepair.formats.json_text import json_line
from graphrepair.scoring.case import Options
from graphrepair.scoring.joining import parse_predictions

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
) -> None:
    """Score predicted edits or scripts by what they mean."""
    # These load SciPy and the metric packages, which the other commands should not wait for.
    from graphrepair.scoring.page import html_page
    from graphrepair.scoring.score import score as score_records
    from graphrepair.scoring.table_styles import STYLES
    from graphrepair.scoring.tables import notes, tables

    if to not in STYLES:
        raise UsageError(f"unknown table style {to!r}; choose from {', '.join(STYLES)}")
    if predictions and len(files) > 1:
        raise UsageError("with --predictions, give one gold FILE")
    sources = [*(predictions or files), *([against] if against else [])]
    gold = list(read_batch(files[0])) if predictions else None

    systems = {}
    for name, source in zip(_names(sources), sources, strict=True):
        records = list(read_batch(source)) if gold is None else gold
        answers = None if gold is None else parse_predictions(read_source(source), shown(source))
        with located(shown(source)):
            systems[name] = score_records(
                records,
                predictions=answers,
                semantic=semantic,
                raw=raw,
                scripts=scripts,
                label_blind=label_blind,
                seed=seed,
                resamples=resamples,
            )
    rival = list(systems)[-1] if against else None

    if details:
        emit("".join(f"{json_line(line)}\n" for line in _detail_lines(systems)), output)
    elif as_json:
        emit_json(_summary(systems, rival), output)
    else:
        emit(STYLES[to](tables(systems, rival), notes(systems)), output)
    if report:
        emit(html_page(systems, rival), report)
    _warn(systems)


def _names(sources: list[str]) -> list[str]:
    """File stems, or whole paths where stems clash."""
    names = ["input" if source == "-" else Path(source).stem for source in sources]
    names = names if len(set(names)) == len(set(sources)) else sources
    return [f"{name} ({i + 1})" if name in names[:i] else name for i, name in enumerate(names)]


def _detail_lines(systems: dict[str, "Report"]) -> list[dict[str, Any]]:
    return [
        {"system": name, **line} if len(systems) > 1 else line
        for name, report in systems.items()
        for line in report.details
    ]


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
    problems = list(dict.fromkeys(text for each in systems.values() for text in each.problems))
    for problem in problems[:_MOST_PROBLEMS_TOLD]:
        tell(f"warning: {problem}")
    if len(problems) > _MOST_PROBLEMS_TOLD:
        tell(f"warning: and {len(problems) - _MOST_PROBLEMS_TOLD} more; --json lists them all")
    for name, report in systems.items():
        if not any(case.record.has_answer for case in report._cases):
            tell(f'warning: no record of {name} has a "prediction"; see --predictions')
    # A record that carries an error has failed, and been reported, before it came here.
    cases = (case for report in systems.values() for case in report._cases)
    if unusable := sum(case.unusable and "error" not in case.record.fields for case in cases):
        tell(f"error: records that could not be scored, and count as wrong: {unusable}")
        raise typer.Exit(FAILED)
