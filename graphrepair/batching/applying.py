"""Applying each record's own edit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from graphrepair.batching.answering import answer_batch
from graphrepair.errors import UsageError, located
from graphrepair.formats.records import Record

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True)
class ApplyEdit:
    def __call__(self, record: Record) -> dict[str, object]:
        script = record.script
        if not (edits := record.edits()):
            raise UsageError('the record has no "edit"')
        with located("edit"):
            return {"repaired": script if edits[0] is None else script.apply(edits[0])}


def apply_batch(
    records: Iterable[object], executor: Executor | None = None
) -> Iterator[dict[str, Any]]:
    """Yield each record with its `repaired` script, or its `error`, lazily and in order.

    >>> next(apply_batch([{"script": "wash -> sing -> dry", "edit": "remove 2"}]))["repaired"]
    {'steps': ['wash', 'dry'], 'edges': [[1, 2]]}
    """
    return answer_batch(records, ApplyEdit(), executor)
