import pytest
import typer

from graphrepair.cli.batch import run_batch
from tests.support import ROOT


@pytest.fixture(scope="module", autouse=True)
def importable_tests():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT))
        yield


@pytest.fixture
def run(capsys):
    """`run_batch`, as (status, standard output, standard error)."""

    def run(source, work, output=None, **options):
        status = 0
        try:
            run_batch(str(source), output and str(output), work, **options)
        except typer.Exit as stop:
            status = stop.exit_code
        return status, *capsys.readouterr()

    return run
