"""The engine against a model that is only a set of pairs, closed by brute force."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import graphrepair as gr
from graphrepair import strategies
from tests.support import pairs


class PairsModel:
    def __init__(self, script):
        self.texts = {step.id: step.text for step in script}
        self.pairs = pairs(script)

    def close(self):
        while (
            implied := {(a, d) for a, b in self.pairs for c, d in self.pairs if b == c} - self.pairs
        ):
            self.pairs |= implied

    def lift(self, step):
        self.pairs = {pair for pair in self.pairs if step not in pair}

    def put(self, step, kind, anchors):
        others = set(self.texts) - {step}
        before = {a for a, b in self.pairs if [b] == anchors}
        after = {b for a, b in self.pairs if [a] == anchors}
        earlier, later = {
            "after": (anchors, after),
            "before": (before, anchors),
            "between": (anchors[:1], anchors[1:]),
            "alongside": (before, after),
            "start": ((), others),
            "end": (others, ()),
        }[kind]
        self.pairs |= {(a, step) for a in earlier} | {(step, b) for b in later}

    def apply(self, edit, named, new_id):
        match edit.kind:
            case "insert":
                self.texts[new_id] = edit.text
                self.put(new_id, edit.place.kind, named)
            case "remove":
                self.lift(named[0])
                del self.texts[named[0]]
            case "move":
                self.lift(named[0])
                self.put(named[0], edit.place.kind, named[1:])
            case "reword":
                self.texts[named[0]] = edit.text
            case "reorder":
                swap = dict(zip(named, reversed(named), strict=True))
                self.pairs = {(swap.get(a, a), swap.get(b, b)) for a, b in self.pairs}
            case "order":
                self.pairs.add(tuple(named))
            case "unorder":
                self.pairs -= {tuple(named), tuple(reversed(named))}
        self.close()


class Editing(RuleBasedStateMachine):
    @initialize(script=strategies.scripts())
    def start(self, script):
        self.script, self.model = script, PairsModel(script)

    @rule(data=st.data())
    def edit(self, data):
        edit = data.draw(strategies.edits(self.script))
        named = [self.script.step(number).id for number in edit.steps]
        self.script = self.script.apply(str(edit))
        new_ids = {step.id for step in self.script} - set(self.model.texts)
        self.model.apply(edit, named, next(iter(new_ids), None))

    @rule(data=st.data())
    def refused_edit(self, data):
        edit = data.draw(strategies.invalid_edits(self.script))
        try:
            self.script.apply(edit)
        except gr.EditError:
            return
        raise AssertionError(f"{edit} was not refused")

    @invariant()
    def agrees_with_the_model(self):
        assert {step.id: step.text for step in self.script} == self.model.texts
        assert pairs(self.script) == self.model.pairs


TestEditing = Editing.TestCase
TestEditing.settings = settings(stateful_step_count=12)
