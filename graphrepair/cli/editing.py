"""`apply`, `diff` and `equiv`."""

from contextlib import suppress
from typing import Annotated

import typer
from typer import Argument, Option

from graphrepair.batching.applying import ApplyEdit
from graphrepair.cli.batch import refuse_beside_batch, refuse_without_batch, run_batch
from graphrepair.cli.options import (
    Batch,
    Edits,
    From,
    Jobs,
    Json,
    OptionalScriptFile,
    Output,
    Scheduler,
    ScriptFile,
    Semantic,
    To,
)
from graphrepair.cli.streams import NEGATIVE, emit, emit_json, emit_script, read_script, shown, tell
from graphrepair.edits import diffing
from graphrepair.edits.apply import run
from graphrepair.edits.equivalence import Level, equivalent
from graphrepair.errors import EditError, LimitError, ParseError, UsageError, located
from graphrepair.formats.json_scripts import script_to_data
from graphrepair.formats.json_text import parse_json
from graphrepair.scoring.paraphrases import ParaphraseMatcher
from graphrepair.script.script import Script


def apply_in_turn(script: Script, edits: list[str], source: str) -> tuple[Script, list[str]]:
    """The result, and each patch with its steps resolved to numbers."""
    applied = []
    for position, text in enumerate(edits, 1):
        try:
            patch, draft = run(script, parse_json(text) if text.startswith("{") else text)
        except (ParseError, EditError) as error:
            error.source = f"edit {position}" if isinstance(error, ParseError) else shown(source)
            raise
        result = draft.finish()
        with suppress(LimitError):  # Not knowing whether to warn is no reason to fail.
            if result == script:
                tell(f"warning: this changes nothing: {patch or 'an empty edit'}")
        script = result
        applied.append(str(patch))
    return script, applied


def apply(
    script: OptionalScriptFile = None,
    edits: Edits = None,
    to: To = None,
    output: Output = None,
    format: From = None,
    as_json: Json = False,
    batch: Batch = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Apply edits to a script, all of them or none."""
    if batch:
        refuse_beside_batch(**{"SCRIPT": script, "--to": to, "--from": format})
        run_batch(batch, output, ApplyEdit(), jobs=jobs, scheduler=scheduler)
        return
    refuse_without_batch(jobs, scheduler)
    if script is None or not edits:
        raise UsageError("give a SCRIPT and at least one EDIT, or --batch FILE")
    before, read_as = read_script(script, format)
    after, applied = apply_in_turn(before, edits, script)
    if as_json:
        emit_json({"edits": applied, "repaired": script_to_data(after)}, output)
    else:
        emit_script(after, read_as, to, output)


def diff(
    a: Annotated[str, Argument(metavar="A", help="The script to start from.")],
    b: Annotated[str, Argument(metavar="B", help="The script to reach.")],
    output: Output = None,
    format: From = None,
    as_json: Json = False,
) -> None:
    """Print a short patch that turns script A into script B."""
    patch = diffing.diff(read_script(a, format)[0], read_script(b, format)[0])
    if as_json:
        emit_json({"patch": str(patch), "edits": patch.to_json()}, output)
        return
    emit("".join(f"{edit}\n" for edit in patch), output)
    if not patch:
        tell("the scripts are equal")


def equiv(
    script: ScriptFile,
    first: Annotated[str, Argument(metavar="EDIT", help="An edit or a patch.")],
    second: Annotated[str, Argument(metavar="EDIT", help="Another, on the same script.")],
    exact: Annotated[bool, Option("--exact", help="Accept only the same printed edit.")] = False,
    semantic: Semantic = False,
    format: From = None,
    as_json: Json = False,
) -> None:
    """Say whether two edits give the same script, and why."""
    if exact and semantic:
        raise UsageError("give --exact or --semantic, not both")
    level: Level = "exact" if exact else "semantic" if semantic else "structural"
    on, _ = read_script(script, format)
    matcher = ParaphraseMatcher() if semantic else None
    with located(shown(script)):
        verdict = equivalent(first, second, on=on, level=level, matcher=matcher)
    if as_json:
        emit_json({"equivalent": bool(verdict), "level": verdict.level, "reason": verdict.reason})
    else:
        emit(f"{verdict}\n")
    if not verdict:
        raise typer.Exit(NEGATIVE)
