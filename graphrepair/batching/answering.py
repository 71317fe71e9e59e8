"""Adding a command's answer to each record."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from graphrepair.batching.mapping import ordered_map
from graphrepair.errors import GraphRepairError, MissingDependencyError, ModelError
from graphrepair.formats.json_scripts import script_to_data
from graphrepair.formats.records import Record, as_records
from graphrepair.script.script import Script

if TYPE_CHECKING:
    from concurrent.futures import Executor

# From a record to the fields to add. Workers need it to pickle. A run resumes only under the
# same `repr`, which must therefore show all that the answers depend on.
Work: TypeAlias = Callable[[Record], Mapping[str, object]]


def answered(work: Work, record: Record) -> dict[str, Any]:
    """The record's own fields, with those that `work` adds or else with its `error`."""
    try:
        answer = {
            name: script_to_data(value) if isinstance(value, Script) else value
            for name, value in work(record).items()
        }
    except (MissingDependencyError, ModelError):
        raise  # No fault of this record: every other would fail too.
    except GraphRepairError as error:
        answer = {"error": str(error)}
    return dict(record.with_answer(answer).fields)


def answer_batch(
    records: Iterable[object], work: Work, executor: Executor | None = None
) -> Iterator[dict[str, Any]]:
    results = ordered_map(partial(answered, work), as_records(records), executor)
    return (fields for _, fields in results)
