import pytest

from graphrepair.correct.imperatives import imperatives


@pytest.mark.parametrize(
    ("feedback", "step"),
    [
        ("You have to pay for goods you buy online", "pay for goods"),
        ("You forgot to fasten your seat belt!", "fasten your seat belt"),
        ("They need to go to the bank to get cash", "go to the bank"),
        ("Nobody checked the logs.", "check the logs"),
        ("You can’t read mail without logging in", "log in"),
        ("The printer was never switched on, so it stays quiet", "switch on the printer"),
        ("The tray should be put in the oven first", "put the tray in the oven"),
        ("Save your work before you quit.", "save your work"),
        ("It won't be delivered without a stamp", "get a stamp"),
        ("You have to do something with it.", None),
        ("Water is wet.", None),
        ("?", None),
    ],
)
def test_the_action_that_feedback_asks_for(feedback, step):
    assert next(imperatives(feedback), None) == step
