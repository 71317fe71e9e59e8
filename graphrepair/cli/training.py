"""`train`."""

import time
from collections import defaultdict
from itertools import chain
from typing import Annotated

from typer import Argument, Option

from graphrepair.cli.streams import read_batch, tell
from graphrepair.correct.training import train as training
from graphrepair.models.folder import Settings

_FEWEST_LINES = 20
_MOST_SECONDS_OF_SILENCE = 30


class _Progress:
    """Plain lines, since a run takes long enough to be sent to a log."""

    def __init__(self) -> None:
        self._losses: dict[str, list[float]] = defaultdict(list)
        self._told_at = 0.0

    def __call__(self, network: str, done: int, total: int, loss: float) -> None:
        if network not in self._losses and done > 1:
            tell(f"{network}: resuming after batch {done - 1}")
        recent = self._losses[network]
        recent.append(loss)
        overdue = time.monotonic() - self._told_at > _MOST_SECONDS_OF_SILENCE
        if overdue or done == total or done % max(total // _FEWEST_LINES, 1) == 0:
            tell(f"{network}: batch {done} of {total}, loss {sum(recent) / len(recent):.3f}")
            recent.clear()
            self._told_at = time.monotonic()


def train(
    cases: Annotated[
        list[str], Argument(metavar="CASES...", help="Batches of script, feedback and references.")
    ],
    output: Annotated[str, Option("--output", "-o", metavar="FOLDER", help="The model folder.")],
    recipe: Annotated[
        str | None,
        Option(metavar="NAME", help="ranker, the built-in design (default), or seq2seq, FBNet's."),
    ] = None,
    start_from: Annotated[
        str | None, Option(metavar="FOLDER", help="Train this model further; `builtin` is ours.")
    ] = None,
    encoder: Annotated[
        str | None,
        Option(metavar="NAME", help=f"The ranker's base; by default {Settings.encoder}."),
    ] = None,
    writer: Annotated[
        str | None, Option(metavar="NAME", help=f"The seq2seq base; by default {Settings.writer}.")
    ] = None,
    epochs: Annotated[int, Option(min=1, help="Passes over the cases.")] = Settings.epochs,
    seed: Annotated[
        int, Option(min=0, max=2**32, help="Fixes every random choice.")
    ] = Settings.seed,
) -> None:
    """Train a corrector on case files, for `repair --model`. Run it again to resume."""
    result = training.train(
        chain.from_iterable(map(read_batch, cases)),
        output,
        recipe=recipe,
        encoder=encoder,
        writer=writer,
        start_from=start_from,
        epochs=epochs,
        seed=seed,
        progress=_Progress(),
    )
    if result.skipped:
        tell(
            f"warning: cases skipped, as the model proposes no edit like their references: "
            f"{len(result.skipped)} (the first is {result.skipped[0]})"
        )
    tell(f"trained on {result.cases} cases; wrote {output}")
