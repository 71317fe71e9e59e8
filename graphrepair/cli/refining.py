"""`generate`, `find` and `refine`."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from graphrepair.cli.batch import refuse_beside_batch, refuse_without_batch, run_batch
from graphrepair.cli.critics import chosen_critic
from graphrepair.cli.explaining import sureness, tell_edit
from graphrepair.cli.model_options import (
    Allow,
    BaseUrl,
    MemoryFile,
    MinConfidence,
    Model,
    allowed_kinds,
    chosen_model,
)
from graphrepair.cli.options import (
    Batch,
    From,
    Jobs,
    Json,
    OptionalScriptFile,
    Output,
    Scheduler,
    To,
)
from graphrepair.cli.streams import NEGATIVE, emit, emit_json, emit_script, read_script, tell
from graphrepair.errors import UsageError
from graphrepair.memory.memory import Memory
from graphrepair.models.local import LocalModel
from graphrepair.refining import batches, finding, generating, loop
from graphrepair.refining.questioning import Method


def generate(
    goal: Annotated[str, Argument(metavar="GOAL", help="What the script is for.")],
    model: Annotated[
        str | None,
        Option(
            metavar="NAME", help=f"A language model; by default {generating.DEFAULT_GENERATOR}."
        ),
    ] = None,
    base_url: BaseUrl = None,
    temperature: Annotated[float, Option(min=0, help="Above 0, the steps are sampled.")] = 0,
    seed: Annotated[int, Option(help="Fixes a transformers model's samples.")] = 0,
    max_steps: Annotated[int, Option(min=1, metavar="N", help="Stop after N steps.")] = (
        generating.MOST_STEPS
    ),
    to: To = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Write a script with a frozen language model."""
    served = chosen_model(model, base_url) if base_url else None
    generator = served or LocalModel(model or generating.DEFAULT_GENERATOR, seed=seed)
    script = generating.generate(
        goal, model=generator, temperature=temperature, max_steps=max_steps
    )
    emit_script(script, "list", "json" if as_json else to, output)


def find(
    script: OptionalScriptFile = None,
    model: Model = None,
    base_url: BaseUrl = None,
    method: Annotated[Method | None, Option(help="How a generator is asked.")] = None,
    min_confidence: MinConfidence = None,
    output: Output = None,
    format: From = None,
    as_json: Json = False,
    batch: Batch = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Name the first wrong step, without feedback. The status is 1 if there is one."""
    options: dict[str, Any] = {
        "model": chosen_model(model, base_url),
        "method": method,
        "min_confidence": min_confidence,
    }
    if batch:
        refuse_beside_batch(**{"SCRIPT": script, "--from": format})
        run_batch(batch, output, batches.FindInRecord(options), jobs=jobs, scheduler=scheduler)
        return
    if script is None:
        raise UsageError("give a SCRIPT, or --batch FILE")
    refuse_without_batch(jobs, scheduler)
    read, _ = read_script(script, format)
    found = finding.find(read, **options)
    if as_json:
        emit_json(batches.finding_fields(found), output)
    else:
        named = "no mistake found" if found.step is None else read.step(found.step)
        emit(f"{named}{sureness(found.confidence)}\n", output)
    if found:
        raise typer.Exit(NEGATIVE)


def refine(
    script: OptionalScriptFile = None,
    critic: Annotated[
        str | None,
        Option(metavar="WHO", help="Who complains: finder, model, person, or MODULE:FUNCTION."),
    ] = None,
    memory: MemoryFile = None,
    model: Model = None,
    base_url: BaseUrl = None,
    rounds: Annotated[int, Option(min=1, metavar="N", help="Make at most N edits.")] = loop.ROUNDS,
    allow: Allow = None,
    min_confidence: MinConfidence = None,
    to: To = None,
    output: Output = None,
    format: From = None,
    as_json: Json = False,
    batch: Batch = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Repair a script in a loop, until nothing more is found wrong."""
    if critic == "person" and (batch or script == "-"):
        raise UsageError("a person answers on standard input, so give one SCRIPT, in a file")
    options: dict[str, Any] = {
        "critic": chosen_critic(critic),
        "model": chosen_model(model, base_url),
        "rounds": rounds,
        "allow": allowed_kinds(allow),
        "min_confidence": min_confidence,
        "memory": None if memory is None else Memory(memory, create=False),
    }
    if batch:
        refuse_beside_batch(**{"SCRIPT": script, "--to": to, "--from": format})
        run_batch(batch, output, batches.RefineRecord(options), jobs=jobs, scheduler=scheduler)
        return
    if script is None:
        raise UsageError("give a SCRIPT, or --batch FILE")
    refuse_without_batch(jobs, scheduler)
    before, read_as = read_script(script, format)
    result = loop.refine(before, **options)
    if as_json:
        emit_json(batches.refinement_fields(before, result), output)
        return
    for each in result.rounds:
        if each.feedback and not each.lesson:
            tell(f"feedback: {each.feedback}")
        tell_edit(each.script, each.edit, each.confidence, each.lesson)
    tell(f"stopped: {result.stopped}")
    emit_script(result.script, read_as, to, output)
