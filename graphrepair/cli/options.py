"""Arguments and options that several commands take."""

from typing import Annotated

from typer import Argument, Option

from graphrepair.formats.reading import FORMATS

_SCRIPT_HELP = "A script file in any format, or - for standard input."

ScriptFile = Annotated[str, Argument(metavar="SCRIPT", help=_SCRIPT_HELP)]
OptionalScriptFile = Annotated[str | None, Argument(metavar="SCRIPT", help=_SCRIPT_HELP)]
Edits = Annotated[
    list[str] | None,
    Argument(metavar="EDIT...", help="Each reads the step numbers of the result before it."),
]
From = Annotated[
    str | None, Option("--from", metavar="FORMAT", help="The input's format, if not detected.")
]
To = Annotated[str | None, Option("--to", metavar="FORMAT", help=f"One of {', '.join(FORMATS)}.")]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Write here, whole or not at all.")
]
Json = Annotated[bool, Option("--json", help="Print a result for programs.")]
Batch = Annotated[
    str | None,
    Option("--batch", metavar="FILE", help="Take records from a file; print a JSON line each."),
]
Jobs = Annotated[
    int, Option("--jobs", "-j", min=1, metavar="N", help="Share a batch among N processes.")
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Share a batch on a Dask cluster. Needs the dask extra."),
]
Semantic = Annotated[
    bool, Option("--semantic", help="Let new text be a paraphrase. Needs the model extra.")
]
