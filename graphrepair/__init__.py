"""Edit, compare, repair and score scripts: goals broken into partially ordered steps.

The names below, and those of `graphrepair.strategies`, are the whole public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from graphrepair.batching.applying import apply_batch
from graphrepair.edits.apply import apply
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.diffing import diff
from graphrepair.edits.equivalence import Verdict, equivalent
from graphrepair.edits.json_form import edit_schema
from graphrepair.edits.kinds import Insert, Move, Order, Remove, Reorder, Reword, Unorder
from graphrepair.edits.locations import After, Alongside, Before, Between, End, Location, Start
from graphrepair.edits.matching import TextMatcher
from graphrepair.edits.parser import parse_edit, parse_patch
from graphrepair.edits.references import Named
from graphrepair.errors import (
    EditError,
    FormatError,
    GraphRepairError,
    GraphRepairWarning,
    InvalidScriptError,
    LimitError,
    MissingDependencyError,
    ModelError,
    ParseError,
    StorageError,
    UsageError,
)
from graphrepair.formats.batches import iter_records, read_records
from graphrepair.formats.drawing import draw
from graphrepair.formats.reading import load, loads
from graphrepair.formats.writing import dump, dumps
from graphrepair.limits import current_limits, limits
from graphrepair.script.changes import Changes, changes
from graphrepair.script.parts import Step
from graphrepair.script.script import Script
from graphrepair.version import __version__

if TYPE_CHECKING:
    from graphrepair.correct.builtin import BuiltinCorrector
    from graphrepair.correct.protocol import Corrector, Proposal
    from graphrepair.correct.training.train import train
    from graphrepair.memory.embedder import Embedder
    from graphrepair.memory.lesson import Lesson
    from graphrepair.memory.memory import Memory
    from graphrepair.models.chat import ChatModel
    from graphrepair.models.generator import Generator
    from graphrepair.models.local import LocalModel
    from graphrepair.refining.backtracking import backtrack
    from graphrepair.refining.batches import find_batch, refine_batch, repair_batch
    from graphrepair.refining.choosing import Repair
    from graphrepair.refining.critics import Round
    from graphrepair.refining.finding import Finder, Finding, find
    from graphrepair.refining.generating import generate
    from graphrepair.refining.loop import Refinement, refine
    from graphrepair.refining.repair import repair
    from graphrepair.scoring.paraphrases import ParaphraseMatcher
    from graphrepair.scoring.report import Report
    from graphrepair.scoring.score import score
else:
    # Imported on first use, so that a program that only edits scripts starts quickly.
    _LATER = {
        "correct.builtin": ("BuiltinCorrector",),
        "correct.protocol": ("Corrector", "Proposal"),
        "correct.training.train": ("train",),
        "memory.embedder": ("Embedder",),
        "memory.lesson": ("Lesson",),
        "memory.memory": ("Memory",),
        "models.chat": ("ChatModel",),
        "models.generator": ("Generator",),
        "models.local": ("LocalModel",),
        "refining.backtracking": ("backtrack",),
        "refining.batches": ("find_batch", "refine_batch", "repair_batch"),
        "refining.choosing": ("Repair",),
        "refining.critics": ("Round",),
        "refining.finding": ("Finder", "Finding", "find"),
        "refining.generating": ("generate",),
        "refining.loop": ("Refinement", "refine"),
        "refining.repair": ("repair",),
        "scoring.paraphrases": ("ParaphraseMatcher",),
        "scoring.report": ("Report",),
        "scoring.score": ("score",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(import_module(f"graphrepair.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'graphrepair' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "After",
    "Alongside",
    "Before",
    "Between",
    "BuiltinCorrector",
    "Changes",
    "ChatModel",
    "Corrector",
    "Edit",
    "EditError",
    "Embedder",
    "End",
    "Finder",
    "Finding",
    "FormatError",
    "Generator",
    "GraphRepairError",
    "GraphRepairWarning",
    "Insert",
    "InvalidScriptError",
    "Lesson",
    "LimitError",
    "LocalModel",
    "Location",
    "Memory",
    "MissingDependencyError",
    "ModelError",
    "Move",
    "Named",
    "Order",
    "ParaphraseMatcher",
    "ParseError",
    "Patch",
    "Proposal",
    "Refinement",
    "Remove",
    "Reorder",
    "Repair",
    "Report",
    "Reword",
    "Round",
    "Script",
    "Start",
    "Step",
    "StorageError",
    "TextMatcher",
    "Unorder",
    "UsageError",
    "Verdict",
    "__version__",
    "apply",
    "apply_batch",
    "backtrack",
    "changes",
    "current_limits",
    "diff",
    "draw",
    "dump",
    "dumps",
    "edit_schema",
    "equivalent",
    "find",
    "find_batch",
    "generate",
    "iter_records",
    "limits",
    "load",
    "loads",
    "parse_edit",
    "parse_patch",
    "read_records",
    "refine",
    "refine_batch",
    "repair",
    "repair_batch",
    "score",
    "train",
]
