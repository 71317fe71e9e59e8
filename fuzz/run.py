"""Fuzz both grammars and every script reader with atheris, each for a bounded time.

A finding is saved as fuzz-<target>-crash-<hash> in the current folder.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["graphrepair"]):
    from targets import SCRIPT, TARGETS

    import graphrepair as gr
    from graphrepair.errors import GraphRepairWarning

FIXTURES = Path(__file__).parent.parent / "fixtures"
EDITS = [
    'insert "x" between 1 and step 2 "b and c"; move 3 at end\nreword 1 as “y”',
    "Reorder edge between '< b and c , it's d >'",
    "remove node over 'a' at step 4; add partial order over <2, 3>; unorder 1 and 2",
    "[INSERT] x [AFTER] it's d [END]",
    "Here:\n```\nremove 2\n```",
]
LISTS = [
    "Sure!\n# g\n**Steps:**\n- [x] **Step 1:** a\n  b\n2) c (after none)\n\nEnjoy",
    "Goal: g Steps: 1. a 2. b",
    "Here:\n```text\n• a\n• b\n```",
]
WORDS = [
    *("digraph", "strict", "subgraph", "node", "edge", "label=", "shape=record", "key=", "goal="),
    *("->", "--", "\\N", "\\G", "&#10;", "&amp;", "<br/>", "/*", "*/", "“", "”", "\xa0", "e\u0301"),
    *(
        "```",
        "**",
        "(after 1)",
        "Goal:",
        "Steps:",
        "step1:",
        "1. ",
        "\x1b[0m",
        "\\ud800",
        "\\u0000",
    ),
    *('"id":', '"number":', '"attrs":', '"clusters":', '"script":', '"label":', "null", "[]", "{}"),
    *("\\u0000", "1e999", "true", "9" * 18, "insert ", " before ", " alongside ", " over ", " at "),
]


def seeds(target: str) -> list[str]:
    if target == "edits":
        return EDITS
    if target == "edit-json":
        return [json.dumps(gr.parse_patch(edit, on=SCRIPT).to_json()) for edit in EDITS]
    cases = (FIXTURES / "dot-cases.jsonl").read_text(encoding="utf-8").splitlines()
    distinct = SCRIPT.apply("reword 4 as 'e'")
    texts = {
        "dot": [json.loads(case)["dot"] for case in cases],
        "json": [(FIXTURES / "stored" / "script.json").read_text(encoding="utf-8")],
        "list": LISTS,
    }
    for format in ("json", "proscript", "proscript-text", "arrows", "list"):
        texts[format] = [*texts.get(format, []), gr.dumps(distinct, format)]
    if target == "any-format":
        return [text for each in texts.values() for text in each]
    return texts[target.removesuffix("-grammar")]


def fuzz(target: str, seconds: int, folder: Path) -> None:
    warnings.simplefilter("ignore", GraphRepairWarning)
    corpus, dictionary = folder / "corpus", folder / "words"
    corpus.mkdir()
    for index, seed in enumerate(seeds(target)):
        (corpus / str(index)).write_bytes(seed.encode())
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    options = {
        "max_total_time": seconds,
        "max_len": 600,
        "timeout": 10,
        "rss_limit_mb": 1000,
        "dict": dictionary,
        "artifact_prefix": f"fuzz-{target}-",
        "verbosity": 0,
        "print_final_stats": 1,
    }
    atheris.Setup(
        [__file__, str(corpus), *(f"-{name}={value}" for name, value in options.items())],
        lambda data: TARGETS[target](data.decode(errors="replace")),
    )
    atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS), help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=20, help="for each target")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - TARGETS.keys():
        parser.error(f"unknown target {min(unknown)}")
    if arguments.inside:
        fuzz(arguments.targets[0], arguments.seconds, arguments.inside)
    failed = []
    for target in arguments.targets:  # libFuzzer ends its process, so each target has its own.
        with tempfile.TemporaryDirectory() as folder:
            command = [__file__, target, f"--seconds={arguments.seconds}", f"--inside={folder}"]
            if subprocess.run([sys.executable, *command]).returncode:
                failed.append(target)
    sys.exit(f"findings in: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
