"""What scoring found for one record."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from graphrepair.edits.apply import Outcome
from graphrepair.formats.records import Record

SAID_OTHERWISE = "same edit said otherwise"
REWORDED_TEXT = "reworded text"
WRONG_TEXT = "wrong text"
WRONG_PLACE = "wrong place"
WRONG_KIND = "wrong kind"
DOES_NOT_APPLY = "does not apply"
DOES_NOT_PARSE = "does not parse"
NO_PREDICTION = "no prediction"
MISSES = (
    SAID_OTHERWISE,
    REWORDED_TEXT,
    WRONG_TEXT,
    WRONG_PLACE,
    WRONG_KIND,
    DOES_NOT_APPLY,
    DOES_NOT_PARSE,
    NO_PREDICTION,
)
BAD_RECORD = "bad record"  # No fault of the prediction: its script or references are unusable.

EDIT_METRICS = ("exact", "type_match", "location_match", "bleu", "rouge_l", "structural", "place")
SCRIPT_METRICS = ("valid", "step_f1", "edge_f1", "order_f1", "label_blind_isomorphic")
SHARES = (*EDIT_METRICS, "semantic", *SCRIPT_METRICS)  # From 0 to 1.
DISTANCES = ("ged", "ged_lower", "label_blind_ged", "label_blind_ged_lower")


@dataclass(frozen=True)
class Options:
    raw: bool = False
    scripts: bool = False
    label_blind: bool = False
    seed: int = 0
    resamples: int = 1000


@dataclass
class Case:
    record: Record
    goal: str  # The unit of resampling: scripts with one goal are near copies.
    values: dict[str, bool | float] = field(default_factory=dict)
    bleu_counts: tuple[int, ...] | None = None
    predicted: Outcome | None = None
    references: list[Outcome] = field(default_factory=list)
    typed_references: list[str] = field(default_factory=list)
    nearest_reference: Outcome | None = None
    kinds: tuple[str, ...] = ()
    miss: str | None = None
    fault: str | None = None  # Why the prediction could not be used.
    problems: list[str] = field(default_factory=list)  # What is wrong with the gold data.
    unusable: bool = False
    unproven: bool = False  # A graph search ran out of budget, so a value is only a bound.

    def details(self) -> dict[str, Any]:
        details: dict[str, Any] = {"id": self.record.id}
        if "exact" in self.values:
            prediction = self.record.fields.get("prediction")
            plain = isinstance(prediction, str | dict | None)
            details["prediction"] = prediction if plain else str(prediction)
            details["miss"] = self.miss
        details |= {name: self.values[name] for name in SHARES + DISTANCES if name in self.values}
        if "ged" in self.values:
            details["ged_exact"] = self.values["ged"] == self.values["ged_lower"]
        if self.fault:
            details["fault"] = self.fault
        if self.problems:
            details["problems"] = self.problems
        return details
