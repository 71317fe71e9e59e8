"""Time and peak memory of `apply --batch` and `score`, by number of records."""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

COMMANDS = {"apply": ["apply", "--batch"], "score": ["score", "--json"]}
STEPS = 7  # As in a typical proScript script.


def records(count: int) -> Iterator[dict[str, str]]:
    """No two share a script or a goal, so that no cache or table by goal is flattered."""
    chance = random.Random(0)

    def edit(number: int) -> str:
        a, b = chance.sample(range(1, STEPS + 1), 2)
        insert = f'insert "fetch item {number}" after {a}'
        return chance.choice([insert, f"remove {a}", f"reorder {a} and {b}"])

    for number in range(count):
        right = edit(number)
        yield {
            "id": f"case-{number}",
            "script": " -> ".join(f"do part {step} of job {number}" for step in range(STEPS)),
            "feedback": f"something is wrong with job {number}",
            "edit": right,
            "prediction": right if chance.random() < 0.5 else edit(number),
        }


def write_batch(path: Path, count: int, kind: str) -> None:
    with path.open("w", newline="") as file:
        if kind == "jsonl":
            file.writelines(json.dumps(record) + "\n" for record in records(count))
        elif kind == "json":
            for number, record in enumerate(records(count)):
                file.write(("," if number else "[") + json.dumps(record))
            file.write("]")
        else:
            writer = csv.writer(file, delimiter="," if kind == "csv" else "\t")
            writer.writerow(next(records(1)))
            writer.writerows(record.values() for record in records(count))


def measure(arguments: list[object]) -> tuple[float, float, float]:
    """Seconds, CPU seconds with the workers', and the peak megabytes of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "graphrepair", *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"the command ended with status {process.returncode}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6


def records_done(command: str, output: Path) -> int:
    with output.open() as file:
        return json.load(file)["n"] if command == "score" else sum(1 for _ in file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[1_000, 10_000, 100_000])
    parser.add_argument("--only", choices=COMMANDS)
    parser.add_argument("--kind", choices=["jsonl", "json", "csv", "tsv"], default="jsonl")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    print("| Command | Records | Seconds | CPU seconds | Records a second | Peak MB |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        batch, output = Path(folder, "cases"), Path(folder, "output")
        for command in [arguments.only] if arguments.only else COMMANDS:
            for count in arguments.counts:
                write_batch(batch, count, arguments.kind)
                options = ["--jobs", arguments.jobs, "-o", output]
                seconds, cpu, peak = measure([*COMMANDS[command], batch, *options])
                if (done := records_done(command, output)) != count:
                    sys.exit(f"{command} got through {done} of {count} records")
                figures = f"{seconds:.1f} | {cpu:.1f} | {count / seconds:,.0f} | {peak:.0f}"
                print(f"| {command} | {count:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
