"""All that touches torch, transformers or a server.

Modules that import torch are themselves imported inside `model_extra()`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from graphrepair.errors import MissingDependencyError


@contextmanager
def model_extra(name: str = "model") -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise MissingDependencyError(
            f"this needs the '{name}' extra ({error}); "
            f"install it from the project's folder with: pip install '.[{name}]'"
        ) from error
