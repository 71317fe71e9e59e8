import pickle

import pytest
from hypothesis import given

import graphrepair as gr
from graphrepair import strategies
from graphrepair.memory.mistakes import statement
from tests.fakes import WordCounts, proposing
from tests.support import CHAIN, DIAMOND, numbered, scripts_with, shuffled

TOAST = gr.Script(["get the toaster", "push the lever", "eat"], goal="make toast")
PLUG_IN = {"feedback": "Plug machines in first", "edit": "insert 'plug it in' after 1"}
JUICE = gr.Script(["pour the juice", "open the bottle"], goal="drink juice")
OPEN_FIRST = {"feedback": "Open a bottle before you pour", "edit": "reorder 1 and 2"}


@pytest.fixture
def memory(tmp_path):
    with gr.Memory(tmp_path / "lessons.db", embedder=WordCounts()) as opened:
        yield opened


def edits(memory):
    return [str(lesson.edit) for lesson in memory]


def test_a_lesson_is_given_as_an_edit_or_as_the_corrected_script(memory):
    added = memory.add(CHAIN, corrected=CHAIN.apply("remove 'b'"))
    assert (added.lesson.edit, added.lesson.feedback) == (gr.Remove(2), None)
    assert list(memory) == [added.lesson]


@pytest.mark.parametrize(
    "correction",
    [
        {},
        {"edit": "remove 9"},
        {"edit": "order 1 before 2"},
        {"edit": "remove 1", "corrected": DIAMOND},
    ],
)
def test_a_bad_lesson_is_not_stored(memory, correction):
    with pytest.raises((gr.UsageError, gr.EditError)):
        memory.add(CHAIN, **correction)
    assert len(memory) == 0


def test_duplicates_merge_however_they_are_spelled(memory):
    memory.add(CHAIN, edit="insert 'x' after 1")
    told = memory.add(CHAIN, feedback="Add x.", edit="insert 'x' before 2")
    again = memory.add(CHAIN, feedback="add  X", edit="insert 'x' after 1")
    assert (told.merged, again.merged, list(memory)) == (True, True, [told.lesson])


@pytest.mark.parametrize(
    ("old", "on_result", "new"),
    [
        ("order 2 before 3", False, "order 3 before 2"),
        ("order 2 before 3", True, "unorder 2 and 3"),
        ("reorder 1 and 2", True, "reorder 1 and 2"),
        ("remove 2", True, "insert 'b' after 1"),
        ("remove 2", False, "reorder 1 and 2"),
        ("insert 'x' after 1", False, "insert 'x' at end"),
        ("reword 1 as 'x'", False, "reword 1 as 'y'"),
    ],
)
def test_a_newer_lesson_replaces_one_that_it_contradicts(memory, old, on_result, new):
    first = memory.add(DIAMOND, feedback="one thing", edit=old).lesson
    second = memory.add(first.corrected if on_result else DIAMOND, feedback="another", edit=new)
    assert (second.replaced, list(memory)) == ((first,), [second.lesson])


def test_the_same_words_with_another_edit_replace_the_old_edit(memory):
    for edit in ("remove 1", "remove 2"):
        memory.add(CHAIN, feedback="One step is needless", edit=edit)
    assert edits(memory) == ["remove step 2"]


def test_lessons_about_other_steps_or_goals_stand_together(memory):
    memory.add(CHAIN, edit="remove 1")
    memory.add(CHAIN, edit="reorder 3 and 4")
    memory.add(gr.Script(list("bcde"), goal="another"), edit="insert 'a' at start")
    assert len(memory) == 3


def test_forgetting_is_all_or_nothing_and_ids_are_not_reused(memory):
    ids = [memory.add(CHAIN, edit=f"remove {n}").lesson.id for n in (1, 2)]
    with pytest.raises(gr.UsageError, match="no lesson 9"):
        memory.forget(ids[0], 9)
    memory.forget(ids[1])
    assert edits(memory) == ["remove step 1"]
    assert memory.add(CHAIN, edit="remove 3").lesson.id not in ids


@given(scripts_with(strategies.patches))
def test_export_then_add_gives_back_every_lesson(tmp_path_factory, case):
    script, patch = case
    folder = tmp_path_factory.mktemp("memories")
    with gr.Memory(folder / "a.db") as one, gr.Memory(folder / "b.db") as other:
        one.add(TOAST, edit=gr.Insert("wait", gr.End(), {"minutes": 2}))
        if script.apply(patch) != script:
            assert statement(one.add(script, edit=patch).lesson)
            assert numbered(list(one)[-1].corrected) == numbered(script.apply(patch))
        other.add_records(one.export())
        assert list(other.export()) == list(one.export())
        assert next(iter(other)).corrected.step("wait").attrs == {"minutes": 2}


def test_search_follows_what_any_connection_adds_and_forgets(memory, tmp_path):
    assert memory.search("bottle") == []
    toast = memory.add(TOAST, **PLUG_IN).lesson
    with gr.Memory(tmp_path / "lessons.db") as other:
        assert [lesson for lesson, _ in memory.search("open a bottle")] == [toast]
        juice = other.add(JUICE, **OPEN_FIRST).lesson
        assert [lesson for lesson, _ in memory.search("open a bottle")] == [juice, toast]
        other.forget(toast.id)
        assert [lesson for lesson, _ in memory.search(TOAST)] == [juice]


def test_lessons_are_embedded_once_and_again_when_the_embedder_changes(memory, tmp_path):
    memory.add(TOAST, **PLUG_IN)
    memory.search("plug")
    for embedder, embeds_lesson in ((WordCounts(), False), (WordCounts("other", 64), True)):
        with gr.Memory(tmp_path / "lessons.db", embedder=embedder) as reopened:
            assert len(reopened.search("plug")) == 1
        assert (PLUG_IN["feedback"] in embedder.texts) == embeds_lesson
    with gr.Memory(tmp_path / "lessons.db") as reopened:
        assert reopened._index._embedder.name == "other"


def test_a_memory_can_be_sent_to_a_worker(memory):
    memory.add(TOAST, **PLUG_IN)
    with pickle.loads(pickle.dumps(memory)) as copy:
        assert list(copy) == list(memory)


@given(shuffled(DIAMOND))
def test_the_same_script_needs_no_model_however_it_is_numbered(tmp_path_factory, twin):
    with gr.Memory(tmp_path_factory.mktemp("memory") / "a.db") as memory:
        lesson = memory.add(DIAMOND, edit="order 'c' before 'b'").lesson
        result = gr.repair(twin[0], memory=memory, model=proposing())
    assert (result.script, result.lesson) == (lesson.corrected, lesson)


def test_a_near_lesson_counts_only_if_the_corrector_confirms_it(memory):
    memory.add(TOAST, **PLUG_IN)
    juice = memory.add(JUICE, **OPEN_FIRST).lesson
    milk = gr.Script(["pour the milk", "open the carton"])
    assert (
        gr.repair(milk, memory=memory, model=proposing("reorder 1 and 2", confidence=1)).lesson
        == juice
    )
    assert not gr.repair(milk, memory=memory, model=proposing("reorder 1 and 2", confidence=0.1))
    assert not gr.repair(milk, memory=memory, model=proposing("remove 1", confidence=1))


@pytest.mark.model
def test_a_lesson_carries_over_to_an_analogous_script(tmp_path):
    steps = ["take the milk from the fridge", "pour milk into a glass", "open the carton", "drink"]
    milk = gr.Script(steps, goal="drink some milk")
    with gr.Memory(tmp_path / "lessons.db") as memory:
        memory.add(TOAST, **PLUG_IN)
        juice = memory.add(JUICE, **OPEN_FIRST).lesson
        result = gr.repair(milk, memory=memory)
        assert (result.edit, result.lesson) == (gr.Reorder(2, 3), juice)
        assert not gr.repair(result.script, memory=memory)
        assert gr.refine(milk, memory=memory).trail == (result.edit,)
