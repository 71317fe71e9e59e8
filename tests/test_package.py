import subprocess
import sys
import tarfile
import zipfile

import pytest

import graphrepair as gr
from tests.support import FIXTURES, ROOT

WITHOUT_EXTRAS = """
import os, sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "peft", "safetensors", "hypothesis"]))
sys.modules.update(dict.fromkeys(["dask", "distributed"]))
import graphrepair.cli
assert graphrepair.cli.__file__.startswith(os.getcwd())
graphrepair.cli.main()
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The built wheel, unpacked."""
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive:
        archive.extractall(folder)
    return folder


def test_the_wheel_holds_the_grammars_the_weights_and_the_type_marker(wheel):
    package = wheel / "graphrepair"
    for name in ("py.typed", "grammar/edits.lark", "grammar/dot.lark", "scoring/templates"):
        assert (package / name).exists()
    sizes = [path.stat().st_size for path in package.rglob("*.safetensors")]
    assert len(sizes) == 3
    assert sum(sizes) <= 15_000_000


def test_without_extras_the_engine_works_and_repair_says_what_to_install(wheel):
    def run(*arguments):
        command = [sys.executable, "-c", WITHOUT_EXTRAS, *arguments]
        return subprocess.run(command, cwd=wheel, capture_output=True, text=True)

    applied = run("apply", FIXTURES / "alligator.dot", "remove 'get in car'")
    assert len(gr.loads(applied.stdout)) == 5
    repaired = run("repair", FIXTURES / "alligator.dot", "Get in first")
    assert (repaired.returncode, repaired.stderr.count("\n")) == (2, 1)
    assert "pip install '.[model]'" in repaired.stderr


def test_the_sdist_holds_all_that_the_wheel_is_built_from(wheel, tmp_path):
    command = [sys.executable, "-m", "build", "--sdist", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    with zipfile.ZipFile(next(wheel.glob("*.whl"))) as archive:
        shipped = {name for name in archive.namelist() if name.startswith("graphrepair/")}
    assert {name.replace("graphrepair/grammar/", "grammar/") for name in shipped} <= held


def test_every_public_name_exists_and_every_error_has_one_root():
    public = {name: getattr(gr, name) for name in gr.__all__}
    errors = [value for name, value in public.items() if name.endswith("Error")]
    assert errors
    assert all(issubclass(error, gr.GraphRepairError) for error in errors)
