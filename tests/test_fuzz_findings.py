"""Each input that once failed a target of fuzz/targets.py."""

import pytest

from fuzz.targets import TARGETS

FINDINGS = [
    ("dot-grammar", "strict digraph { wash -> dry;digraph wald }"),
]


@pytest.mark.filterwarnings("ignore::graphrepair.errors.GraphRepairWarning")
@pytest.mark.parametrize(("target", "text"), FINDINGS)
def test_the_target_now_holds(target, text):
    TARGETS[target](text)  # Its assertions are in the target.
