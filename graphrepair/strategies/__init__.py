"""Hypothesis strategies for scripts and edits, and a check of your own `apply`.

Every strategy builds valid values directly, so none is slowed by filtering.
"""

from graphrepair.errors import MissingDependencyError

try:
    import hypothesis as _hypothesis  # noqa: F401
except ImportError as error:
    raise MissingDependencyError(
        "graphrepair.strategies needs the 'testing' extra; "
        "install it from the project's folder with: pip install '.[testing]'"
    ) from error

from graphrepair.strategies._edits import edits, patches
from graphrepair.strategies._equivalent import equivalent_edits
from graphrepair.strategies._invalid import invalid_edits
from graphrepair.strategies._laws import check_laws
from graphrepair.strategies._scripts import scripts, step_texts

__all__ = [
    "check_laws",
    "edits",
    "equivalent_edits",
    "invalid_edits",
    "patches",
    "scripts",
    "step_texts",
]
