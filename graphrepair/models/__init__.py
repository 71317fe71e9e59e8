"""All that touches torch or transformers. Import its modules inside `model_extra()`."""

from collections.abc import Iterator
from contextlib import contextmanager

from graphrepair.errors import MissingDependencyError


@contextmanager
def model_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise MissingDependencyError(
            f"this needs the 'model' extra ({error}); "
            "install it from the project's folder with: pip install '.[model]'"
        ) from error
