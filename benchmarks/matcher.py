"""The paraphrase matcher beside embedding cosine and an entailment model as published."""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

import torch
from transformers import AutoModel, AutoModelForSequenceClassification

import graphrepair as gr
from graphrepair.models.pretrained import load_pretrained

Pairs = list[tuple[str, str]]


def at_best_threshold(scores: torch.Tensor, labels: list[bool]) -> list[bool]:
    """The threshold is chosen on these very pairs, which flatters the peer."""
    answers = (scores > cut for cut in scores)
    return max(answers, key=lambda each: (each == torch.tensor(labels)).sum()).tolist()


@torch.inference_mode()
def cosine(pairs: Pairs) -> torch.Tensor:
    model, tokenizer = load_pretrained(AutoModel, "sentence-transformers/all-MiniLM-L6-v2")

    def embed(texts: tuple[str, ...]) -> torch.Tensor:
        inputs = tokenizer(list(texts), padding=True, return_tensors="pt")
        return (model(**inputs).last_hidden_state * inputs.attention_mask.unsqueeze(-1)).sum(1)

    return torch.cosine_similarity(*map(embed, zip(*pairs, strict=True)))


@torch.inference_mode()
def entailment(pairs: Pairs) -> torch.Tensor:
    """The mean of the two directions' probabilities."""
    name = "cross-encoder/nli-deberta-v3-small"
    model, tokenizer = load_pretrained(AutoModelForSequenceClassification, name)
    sides = [[f"I {text}." for text in side] for side in zip(*pairs, strict=True)]
    forward, backward = (
        model(**tokenizer(*each, padding=True, return_tensors="pt")).logits.softmax(1)
        for each in (sides, sides[::-1])
    )
    return (forward + backward)[:, model.config.label2id["entailment"]] / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="a TSV with first, second, same and kind")
    with parser.parse_args().pairs.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    pairs = [(row["first"], row["second"]) for row in rows]
    labels = [row["same"] == "1" for row in rows]
    systems = {
        "ParaphraseMatcher": gr.ParaphraseMatcher().match_many,
        "nli-deberta-v3-small": lambda pairs: at_best_threshold(entailment(pairs), labels),
        "all-MiniLM-L6-v2 cosine": lambda pairs: at_best_threshold(cosine(pairs), labels),
    }
    print("| system | accuracy | false matches | missed matches | seconds | errors by kind |")
    print("|---|---:|---:|---:|---:|---|")
    for name, system in systems.items():
        start = time.perf_counter()
        answers = system(pairs)
        seconds = time.perf_counter() - start
        wrong = [row for row, a, b in zip(rows, answers, labels, strict=True) if a != b]
        false = sum(row["same"] == "0" for row in wrong)
        kinds = ", ".join(f"{k} {n}" for k, n in Counter(r["kind"] for r in wrong).most_common())
        print(
            f"| {name} | {1 - len(wrong) / len(rows):.3f} | {false / labels.count(False):.3f} "
            f"| {(len(wrong) - false) / labels.count(True):.3f} | {seconds:.0f} | {kinds} |"
        )


if __name__ == "__main__":
    main()
