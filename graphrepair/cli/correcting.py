"""`repair`."""

import sys
from typing import Annotated, Any

import typer
from typer import Argument, Option

from graphrepair.cli.batch import refuse_beside_batch, refuse_without_batch, run_batch
from graphrepair.cli.explaining import ask, tell_addition, tell_repair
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
from graphrepair.cli.streams import NEGATIVE, emit_json, emit_script, read_script
from graphrepair.errors import UsageError
from graphrepair.memory.memory import Memory
from graphrepair.refining import batches
from graphrepair.refining import repair as repairing

_SHOWN_TO_A_PERSON = 3


def repair(
    script: OptionalScriptFile = None,
    feedback: Annotated[
        str | None, Argument(metavar="FEEDBACK", help="A sentence that says what is wrong.")
    ] = None,
    at: Annotated[
        str | None,
        Option(metavar="STEP", help="The faulty step. In a batch, `mistake` reads that field."),
    ] = None,
    memory: MemoryFile = None,
    remember: Annotated[
        bool, Option("--remember", help="Store the repair in --memory. A terminal asks first.")
    ] = False,
    model: Model = None,
    base_url: BaseUrl = None,
    allow: Allow = None,
    top: Annotated[
        int | None, Option(min=1, metavar="K", help="List up to K distinct edits.")
    ] = None,
    min_confidence: MinConfidence = None,
    to: To = None,
    output: Output = None,
    format: From = None,
    as_json: Json = False,
    batch: Batch = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Turn feedback, a faulty step or a remembered lesson into an edit, and apply it."""
    if remember and memory is None:
        raise UsageError("--remember needs --memory DB")
    if not batch and (script is None or (feedback, at, memory) == (None, None, None)):
        raise UsageError("give a SCRIPT and FEEDBACK, --at or --memory; or give --batch FILE")
    options: dict[str, Any] = {
        "at": at,
        "model": chosen_model(model, base_url),
        "allow": allowed_kinds(allow),
        "top": top or (1 if batch or as_json else _SHOWN_TO_A_PERSON),
        "min_confidence": min_confidence,
        "memory": None if memory is None else Memory(memory, create=remember),
    }
    if batch:
        refuse_beside_batch(**{"SCRIPT": script, "--to": to, "--from": format})
        work = batches.RepairRecord(options, remember)
        run_batch(batch, output, work, jobs=jobs, scheduler=scheduler)
        return
    assert script is not None
    refuse_without_batch(jobs, scheduler)
    before, read_as = read_script(script, format)
    result = repairing.repair(before, feedback, **options)
    if as_json:
        emit_json(batches.repair_fields(result, options["top"]), output)
    else:
        tell_repair(before, result)
        emit_script(result.script, read_as, to, output)
    if not result:
        raise typer.Exit(NEGATIVE)
    if remember and _accepted():
        tell_addition(batches.remember(options["memory"], before, feedback, result))


def _accepted() -> bool:
    attended = sys.stdin.isatty() and sys.stderr.isatty()
    return not attended or ask("Remember this repair? [Y/n]").lower() in ("", "y", "yes")
