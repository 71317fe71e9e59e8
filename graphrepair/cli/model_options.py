"""The options that choose a model, and what it may propose."""

from typing import Annotated

from typer import Option

from graphrepair.correct.loading import TrainedFolder
from graphrepair.edits.kinds import chosen_kinds
from graphrepair.errors import UsageError
from graphrepair.files import PathLike
from graphrepair.models.chat import KEY_VARIABLE, ChatModel
from graphrepair.models.folder import is_model_folder

Model = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="A folder that `train` wrote, a transformers model, or a model at --base-url.",
    ),
]
BaseUrl = Annotated[
    str | None,
    Option(
        metavar="URL", help=f"An OpenAI-compatible server. Its key is read from {KEY_VARIABLE}."
    ),
]
Allow = Annotated[
    list[str] | None, Option(metavar="KINDS", help="Propose only these, as in insert,order.")
]
MinConfidence = Annotated[
    float | None, Option(min=0, max=1, metavar="P", help="Give no answer that is less sure.")
]
MemoryFile = Annotated[
    str | None, Option("--memory", metavar="DB", help="Use its lessons in place of feedback.")
]


def chosen_model(name: str | None, base_url: str | None) -> ChatModel | PathLike | None:
    if base_url is None:
        return TrainedFolder.at(name) if name and is_model_folder(name) else name
    if name is None:
        raise UsageError("--base-url needs --model, the model's name on that server")
    return ChatModel(name, base_url=base_url)


def allowed_kinds(allow: list[str] | None) -> list[str]:
    return chosen_kinds(
        [kind.strip() for each in allow for kind in each.split(",")] if allow else None
    )
