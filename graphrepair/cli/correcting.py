"""`repair` and `train`."""

from collections import defaultdict
from itertools import chain
from typing import Annotated

import typer
from typer import Argument, Option

from graphrepair.cli.batch import refuse_beside_batch, run_batch
from graphrepair.cli.options import Batch, From, Json, OptionalScriptFile, Output, To
from graphrepair.cli.streams import NEGATIVE, emit_json, emit_script, read_batch, read_script, tell
from graphrepair.correct import repair as repairing
from graphrepair.correct import train as training
from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import chosen_kinds
from graphrepair.errors import UsageError
from graphrepair.formats.json_scripts import script_to_data
from graphrepair.formats.records import Record
from graphrepair.models.folder import Settings
from graphrepair.script.script import Script

_PROGRESS_LINES = 20


def repair(
    script: OptionalScriptFile = None,
    feedback: Annotated[
        str | None, Argument(metavar="FEEDBACK", help="A sentence that says what is wrong.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="FOLDER", help="A folder that `train` wrote.")
    ] = None,
    allow: Annotated[
        list[str] | None, Option(metavar="KINDS", help="Propose only these, as in insert,order.")
    ] = None,
    top: Annotated[int, Option(min=1, metavar="K", help="Also list the runners-up, up to K.")] = 1,
    to: To = None,
    output: Output = None,
    format: From = None,
    as_json: Json = False,
    batch: Batch = None,
) -> None:
    """Turn a sentence of feedback into an edit, and apply it."""
    kinds = chosen_kinds(
        [kind.strip() for each in allow for kind in each.split(",")] if allow else None
    )
    corrector = repairing.as_corrector(model)

    def attempt(before: Script, sentence: str) -> repairing.Repair:
        return repairing.repair(before, sentence, model=corrector, allow=kinds, top=top)

    def repair_record(record: Record) -> dict[str, object]:
        return _fields(attempt(record.script, record.feedback()), top)

    if batch:
        refuse_beside_batch(**{"SCRIPT": script, "--to": to, "--from": format})
        run_batch(batch, output, repair_record)
        return
    if script is None or feedback is None:
        raise UsageError("give a SCRIPT and FEEDBACK, or --batch FILE")
    before, read_as = read_script(script, format)
    result = attempt(before, feedback)
    if as_json:
        emit_json(_fields(result, top), output)
    else:
        _explain(result, before)
        emit_script(result.script, read_as, to, output)
    if not result:
        raise typer.Exit(NEGATIVE)


def _choice(result: repairing.Repair) -> dict[str, object]:
    confidence = None if result.confidence is None else round(result.confidence, 4)
    return {"prediction": str(result.edit) if result else None, "confidence": confidence}


def _fields(result: repairing.Repair, top: int) -> dict[str, object]:
    others = {"alternatives": [_choice(each) for each in result.alternatives]} if top > 1 else {}
    return {**_choice(result), **others, "repaired": script_to_data(result.script)}


def _explain(result: repairing.Repair, before: Script) -> None:
    if not result:
        tell("no repair proposed")
        return
    for rank, each in enumerate((result, *result.alternatives)):
        tell(f"{'or: ' if rank else ''}{each.edit}  (confidence {each.confidence:.2f})")
        if isinstance(each.edit, Edit):
            for name in each.edit.steps:
                tell(f"  {before.step(name)}")


def train(
    cases: Annotated[
        list[str], Argument(metavar="CASES...", help="Batches of script, feedback and references.")
    ],
    output: Annotated[str, Option("--output", "-o", metavar="FOLDER", help="The model folder.")],
    encoder: Annotated[
        str, Option(metavar="NAME", help="The transformers encoder that ranks edits.")
    ] = Settings.encoder,
    writer: Annotated[
        str, Option(metavar="NAME", help="The seq2seq model that words inserted steps.")
    ] = Settings.writer,
    epochs: Annotated[int, Option(min=1, help="Passes over the cases.")] = Settings.epochs,
    seed: Annotated[int, Option(min=0, help="Fixes every random choice.")] = Settings.seed,
) -> None:
    """Train the built-in corrector on case files, and write a folder for `repair --model`."""
    losses: dict[str, list[float]] = defaultdict(list)

    def progress(network: str, done: int, total: int, loss: float) -> None:
        losses[network].append(loss)
        if done == total or done % max(total // _PROGRESS_LINES, 1) == 0:
            recent = losses.pop(network)
            tell(f"{network}: batch {done} of {total}, loss {sum(recent) / len(recent):.3f}")

    records = chain.from_iterable(map(read_batch, cases))
    result = training.train(
        records, output, encoder=encoder, writer=writer, epochs=epochs, seed=seed, progress=progress
    )
    if result.skipped:
        tell(
            f"warning: cases skipped, as the model ranks no edit like their references: "
            f"{len(result.skipped)} (the first is {result.skipped[0]})"
        )
    tell(f"trained on {result.cases} cases; wrote {output}")
