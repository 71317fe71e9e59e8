"""The self-contained HTML report."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from jinja2 import Environment, PackageLoader

from graphrepair.edits.diffing import diff
from graphrepair.errors import GraphRepairError, MissingDependencyError
from graphrepair.formats.drawing import picture_source, render
from graphrepair.scoring.case import BAD_RECORD, MISSES, Case, Options
from graphrepair.scoring.edit_metrics import printed
from graphrepair.scoring.outputs import expected_outline, output_outline
from graphrepair.scoring.report import Report
from graphrepair.scoring.tables import notes, tables
from graphrepair.script.script import Script
from graphrepair.script.text import escape_unprintable

_SCRIPT_MISSES = ("wrong steps", "wrong order", "not a valid script")
_MOST_STEPS_DRAWN = 60  # Beyond this a picture is slow to lay out and too small to read.


@dataclass
class _Side:
    caption: str
    script: Script | None = None
    before: Script | None = None
    picture: str | None = None


@dataclass
class _Miss:
    system: str
    name: str
    miss: str
    predicted: _Side
    reference: _Side
    kinds: tuple[str, ...] = ()
    facts: dict[str, str] = field(default_factory=dict)


def html_page(systems: Mapping[str, Report], against: str | None = None) -> str:
    misses = [
        miss
        for system, report in systems.items()
        for case in report._cases()
        if (miss := _miss(system, case, report._options))
    ]
    remarks = notes(systems)
    try:
        _draw([side for miss in misses for side in (miss.predicted, miss.reference)])
    except MissingDependencyError as error:
        remarks.append(f"scripts are shown as lists, because {error}")
    classes = {miss.miss for miss in misses}
    environment = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
    return environment.get_template("report.html").render(
        tables=tables(systems, against),
        notes=remarks,
        problems=[problem for report in systems.values() for problem in report.problems],
        misses=misses,
        filters={
            "miss": [each for each in (*MISSES, *_SCRIPT_MISSES, BAD_RECORD) if each in classes],
            "kind": sorted({kind for miss in misses for kind in miss.kinds}),
            "system": list(systems) if len(systems) > 1 else [],
        },
    )


def _miss(system: str, case: Case, options: Options) -> _Miss | None:
    name = case.record.place if case.record.id is None else str(case.record.id)
    if "exact" in case.values:
        return (
            _Miss(system, name, case.miss, *_edit_sides(case), case.kinds, _facts(case))
            if case.miss
            else None
        )
    values = case.values
    if values["valid"] and values["step_f1"] == values["order_f1"] == 1:
        return None
    wrong_steps, wrong_order, invalid = _SCRIPT_MISSES
    miss = invalid if not values["valid"] else wrong_steps if values["step_f1"] < 1 else wrong_order
    sides = _script_sides(case, options)
    return _Miss(system, name, BAD_RECORD if case.unusable else miss, *sides, (), _facts(case))


def _facts(case: Case) -> dict[str, str]:
    facts = {}
    with suppress(GraphRepairError):
        facts["Feedback"] = case.record.feedback()
    if others := [each for each in case.references if each is not case.nearest_reference]:
        facts["Other references"] = "\n".join(map(printed, others))
    if case.fault or case.problems:
        facts["Fault"] = str(case.fault or "\n".join(case.problems))
    return facts


def _edit_sides(case: Case) -> tuple[_Side, _Side]:
    typed = escape_unprintable(str(case.record.fields.get("prediction", "(none)")))
    predicted, reference = (
        _Side(printed(each), each.draft.finish(), each.draft.script) if each else _Side(caption)
        for each, caption in ((case.predicted, typed), (case.nearest_reference, "(none)"))
    )
    return predicted, reference


def _script_sides(case: Case, options: Options) -> tuple[_Side, _Side]:
    fields = case.record.fields
    predicted = _Side(str(fields.get("prediction", fields.get("repaired", "(none)"))))
    reference = _Side("")
    with suppress(GraphRepairError):
        expected = reference.script = Script._from_outline(expected_outline(case.record))
        output = Script._from_outline(output_outline(case, options))
        predicted = _Side("", expected.apply(diff(expected, output)), expected)
    return predicted, reference


def _draw(sides: list[_Side]) -> None:
    """One run of Graphviz draws them all. Each goes in an <img>, where an SVG can run nothing."""
    drawn = [
        (side, picture_source(script, script if side.before is None else side.before))
        for side in sides
        if (script := side.script) is not None and len(script) <= _MOST_STEPS_DRAWN
    ]
    if not drawn:
        return
    pictures = re.findall(
        rb"<svg.*?</svg>", render("\n".join(s for _, s in drawn), "svg"), re.DOTALL
    )
    for (side, _), picture in zip(drawn, pictures, strict=True):
        lean = re.sub(rb"<!--.*?-->\n|<title>.*?</title>\n", b"", picture)
        side.picture = base64.b64encode(lean).decode()
