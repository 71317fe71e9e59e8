"""Asking a generator for the first mistake, in the three ways of Tyen et al. 2024."""

from __future__ import annotations

import re
from typing import Literal, get_args

from graphrepair.errors import UsageError
from graphrepair.models.generator import Generator, pick, reply
from graphrepair.script.script import Script

Method = Literal["trace", "step", "reasoning"]
METHODS = get_args(Method)
_VERDICT = re.compile(r"answer\W+(?:is\W+)?(yes|no)\b", re.IGNORECASE)

Answer = tuple[int | None, float | None]  # A step's number or none, and its probability.


def ask_generator(script: Script, generator: Generator, method: str) -> Answer:
    if method not in METHODS:
        raise UsageError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    if method == "trace":
        return _whole_trace(script, generator)
    # The last step shown is the one in question, so the model cannot lean on what follows.
    shown = [f"Goal: {script.goal}"] if script.goal else []
    for step in script._sequence:
        shown.append(f"{step.number}. {step.text}")
        question = "\n".join([*shown, "", f"Is step {step.number} correct at this point?"])
        verdict, confidence = (_direct if method == "step" else _reasoned)(question, generator)
        if verdict == "no":
            return step.number, confidence
    return None, None


def _whole_trace(script: Script, generator: Generator) -> Answer:
    prompt = (
        f"{script}\n\nWhich is the first wrong step? "
        'Answer with its number, or with "none" if there is no mistake.'
    )
    answer, confidence = pick(generator, prompt, [*(str(s.number) for s in script), "none", "No"])
    return (int(answer) if answer.isdigit() else None), confidence


def _direct(question: str, generator: Generator) -> tuple[str, float | None]:
    answer, confidence = pick(generator, f"{question} Answer Yes or No.", ["Yes", "No"])
    return answer.lower(), confidence


def _reasoned(question: str, generator: Generator) -> tuple[str, float | None]:
    prompt = f'{question} Reason briefly, then end with "Answer: Yes" or "Answer: No".'
    reasoning = reply(generator, prompt)
    if verdicts := _VERDICT.findall(reasoning):
        return verdicts[-1].lower(), None
    return _direct(f"{question}\nReasoning: {reasoning}\nSo, is it correct?", generator)
