"""The built-in corrector beside a word-overlap rule and constant answers, on both dev sets."""

import argparse
import json
import re
import statistics
import time
from pathlib import Path

import graphrepair as gr
from graphrepair.scoring.table_styles import as_markdown
from graphrepair.scoring.tables import notes, tables


def word_overlap(script: gr.Script, feedback: str) -> gr.Edit:
    """Exchange the two steps that share most words with the feedback, or remove a clear winner."""

    def shared(step: gr.Step) -> int:
        words = (set(re.findall(r"\w{3,}", text.lower())) for text in (step.text, feedback))
        return len(set.intersection(*words) - {"the", "and"})

    best, second, *_ = sorted(script, key=shared, reverse=True)
    return gr.Reorder(best.number, second.number) if shared(second) else gr.Remove(best.number)


def predict(records: list[dict], corrector: gr.Corrector) -> tuple[list[str | None], list[float]]:
    predictions, seconds = [], []
    for record in records:
        script = gr.loads(json.dumps(record["script"]))
        start = time.perf_counter()
        result = gr.repair(script, record["feedback"], model=corrector, top=1)
        seconds.append(time.perf_counter() - start)
        predictions.append(str(result.edit) if result else None)
    return predictions, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with interscript/ and feedback/")
    parser.add_argument("--model", help="a folder that `graphrepair train` wrote")
    parser.add_argument("--save", type=Path, help="a folder for the corrector's predictions")
    arguments = parser.parse_args()
    corrector = gr.BuiltinCorrector(arguments.model)

    for name in ("interscript", "feedback"):
        records = gr.read_records(arguments.data / name / "dev.jsonl")
        predictions, seconds = predict(records, corrector)
        if arguments.save:
            (arguments.save / f"{name}.json").write_text(json.dumps(predictions, indent=0))
        answers = {"built-in": predictions, "word overlap": predict(records, word_overlap)[0]}
        systems = {
            system: gr.score(records, predictions=each, semantic=True)
            for system, each in answers.items()
        }
        metrics = systems["built-in"].metrics
        remarks = [
            f"exact match misses {1 - metrics['exact'] / metrics[level]:.0%} of the {level} hits"
            for level in ("structural", "semantic")
        ]
        remarks.append(f"seconds a repair: median {statistics.median(seconds):.2f}")
        remarks.append(f"seconds for the slowest, with any loading: {max(seconds):.1f}")
        print(f"## {name}/dev.jsonl\n")
        print(as_markdown(tables(systems, "word overlap"), remarks + notes(systems)), flush=True)


if __name__ == "__main__":
    main()
