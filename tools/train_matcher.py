"""Rebuild the matcher's adapter: python tools/train_matcher.py fixtures/paraphrases-train.tsv"""

import argparse
import csv
import sys
from pathlib import Path

import torch

from graphrepair.models.entailment import ADAPTER, Entailment
from graphrepair.models.fitting import fit
from graphrepair.models.pretrained import save_trained
from graphrepair.scoring.paraphrases import BASE_MODEL
from graphrepair.script.text import fold


def report(done: int, total: int, loss: float) -> None:
    print(f"batch {done} of {total}, loss {loss:.3f}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="a TSV with the columns first, second and same")
    parser.add_argument("--output", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    with arguments.pairs.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    torch.manual_seed(0)
    model = Entailment(BASE_MODEL)
    pairs = [(fold(row["first"]), fold(row["second"]), row["same"] == "1") for row in rows]
    fit(
        model,
        [pairs],
        model.loss,
        length_of=lambda example: len(example[0]) + len(example[1]),
        learning_rate=1e-3,
        seed=0,
        report=report,
    )
    save_trained(model, arguments.output)


if __name__ == "__main__":
    main()
