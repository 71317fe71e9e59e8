"""Stand-ins for models, where a test is about what surrounds them."""

import re
import zlib
from dataclasses import dataclass, field

import numpy as np

import graphrepair as gr
from tests.support import FIXTURES

SEQ2SEQ = "google/flan-t5-small"
CAUSAL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STORED = FIXTURES / "stored"
TINY = {"encoder": str(STORED / "tiny-encoder"), "writer": str(STORED / "tiny-writer")}


@dataclass
class WordCounts:
    """An embedder that keeps the texts it was given."""

    name: str = "word counts"
    size: int = 256
    texts: list = field(default_factory=list)

    def __call__(self, texts):
        self.texts += texts
        vectors = np.zeros((len(texts), self.size))
        for row, text in enumerate(texts):
            for word in re.findall(r"\w+", text.lower()):
                vectors[row, zlib.crc32(word.encode()) % self.size] += 1
        return vectors


class Replies:
    """A generator that gives these replies in turn, and then the last one for ever."""

    def __init__(self, *replies):
        self.replies, self.prompts, self.temperatures = list(replies), [], []

    def __call__(self, prompt, temperature):
        self.prompts.append(prompt)
        self.temperatures.append(temperature)
        return self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]


def proposing(*edits, confidence=0.5):
    return lambda script, feedback: (gr.Proposal(edit, confidence) for edit in edits)


def obedient(script, feedback):
    """A corrector for feedback that is an edit."""
    return feedback
