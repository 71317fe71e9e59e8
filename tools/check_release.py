"""Install the wheel, the sdist and git's HEAD in a clean environment each, and use them there."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUTES = ("wheel", "sdist", "git")
SCRIPT = "1. drive to the zoo\n2. get in the car\n3. see the alligator\n"
APPLIED = "1. get in the car\n2. drive to the zoo\n3. see the alligator\n"
FEEDBACK = "You have to get in the car before you drive"


def run(*command: object, folder: Path, statuses: tuple[int, ...] = (0,)) -> str:
    """What the command printed: its result, or after a failure its message."""
    environment = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
    words = list(map(str, command))
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode not in statuses:
        sys.exit(f"status {done.returncode} from {' '.join(words)}\n{done.stdout}{done.stderr}")
    return done.stderr if done.returncode else done.stdout


def expect(holds: bool, what: str, printed: str) -> None:
    if not holds:
        sys.exit(f"expected {what}, but got:\n{printed}")


def location(route: str, folder: Path) -> str:
    if route == "git":
        # Older pip wants a host in a requirement's address.
        return "git+" + ROOT.as_uri().replace("file://", "file://localhost", 1)
    run(sys.executable, "-m", "build", f"--{route}", "-o", folder / "dist", ROOT, folder=folder)
    return next((folder / "dist").iterdir()).as_uri()


def check(route: str, folder: Path, with_model: bool) -> str:
    requirement = f"graphrepair{'[model]' if with_model else ''} @ {location(route, folder)}"
    venv.create(folder / "venv", with_pip=True)
    pip, command = (folder / "venv" / "bin" / name for name in ("pip", "graphrepair"))
    constraints = ROOT / "constraints.txt"
    run(pip, "install", "--no-compile", "--constraint", constraints, requirement, folder=folder)
    run(pip, "check", folder=folder)

    (folder / "zoo.txt").write_text(SCRIPT)
    applied = run(command, "apply", "zoo.txt", "reorder 1 and 2", folder=folder)
    expect(applied == APPLIED, "the reordered script", applied)

    record = {"script": "digraph { a -> b }", "edit": "remove 1", "prediction": "remove 'a'"}
    (folder / "cases.jsonl").write_text(json.dumps(record))
    batch = run(command, "apply", "--batch", "cases.jsonl", "--jobs", 2, folder=folder)
    expect(json.loads(batch)["repaired"]["steps"] == ["b"], "one step left", batch)
    scores = run(command, "score", "cases.jsonl", "--json", folder=folder)
    expect(json.loads(scores)["metrics"]["exact"] == 1, "a perfect score", scores)

    repair = command, "repair", "zoo.txt", FEEDBACK, "--json"
    if not with_model:
        message = run(*repair, folder=folder, statuses=(2,))
        expect("'model' extra" in message, "the name of the missing extra", message)
        return "repair names the missing extra"
    repaired = json.loads(run(*repair, folder=folder))
    again = run(command, "apply", "zoo.txt", repaired["prediction"], "--json", folder=folder)
    expect(json.loads(again)["repaired"] == repaired["repaired"], "repair's own result", again)
    return f"repair proposes: {repaired['prediction']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=ROUTES, help="check one way to install")
    parser.add_argument("--without-model", action="store_true", help="leave out the model extra")
    arguments = parser.parse_args()
    for route in [arguments.only] if arguments.only else ROUTES:
        with tempfile.TemporaryDirectory(prefix="graphrepair-release-") as folder:
            outcome = check(route, Path(folder), not arguments.without_model)
        print(f"{route}: apply and score work; {outcome}", flush=True)


if __name__ == "__main__":
    main()
