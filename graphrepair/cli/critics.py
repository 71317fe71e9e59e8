"""What `refine --critic` can name."""

import os
import pkgutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from graphrepair.cli.explaining import ask
from graphrepair.errors import UsageError
from graphrepair.refining.critics import Complaint, Critic, Round, with_history
from graphrepair.script.script import Script


def chosen_critic(name: str | None) -> Critic | str | None:
    if name in (None, "finder", "model"):
        return name
    if name == "person":
        return _person
    if name is None or ":" not in name:
        raise UsageError(f"a critic is finder, model, person or MODULE:FUNCTION, not {name!r}")
    checker = _Checker(name)
    checker.function()
    return checker


def _person(script: Script, history: Sequence[Round]) -> str:
    done = f"applied: {history[-1].edit}\n" if history else ""
    return ask(f"{done}{script}\nWhat is wrong? (an empty line if nothing)")


@dataclass(frozen=True)
class _Checker:
    """A user's function, kept as its name so that worker processes can import it."""

    name: str

    def function(self) -> Critic:
        if os.getcwd() not in sys.path:
            sys.path.append(os.getcwd())
        try:
            found: object = pkgutil.resolve_name(self.name.replace(".py:", ":"))
        except (ImportError, AttributeError, ValueError, SyntaxError) as error:
            raise UsageError(f"cannot load the critic {self.name}: {error}") from error
        if not callable(found):
            raise UsageError(f"the critic {self.name} is not a function")
        return found

    def __call__(self, script: Script, history: Sequence[Round]) -> Complaint:
        return with_history(self.function())(script, history)
