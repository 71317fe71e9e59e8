"""A file gives the same script as a clean one, or a message that names the cause."""

import unicodedata

import pytest

import graphrepair as gr
from graphrepair.errors import GraphRepairWarning
from graphrepair.script.text import UNPRINTABLE
from tests.support import edges, texts

pytestmark = pytest.mark.filterwarnings("error")

TEA = gr.Script(["boil water", "pour tea"])
FORMATS = ["dot", "json", "list", "arrows", "proscript", "proscript-text"]


@pytest.mark.parametrize(
    "line",
    [
        *("{n}) {}", "({n}) {}", "{n}: {}", "{n} - {}", "{n}\t{}", r"{n}\. {}", "{n}.{}"),
        *("Step {n}: {}", "STEP {n}. {}", "Step {n} – {}", "### Step {n}: {}", "## {n}. {}"),
        *("- {}", "* {}", "+ {}", "• {}", "•{}", "◦\t{}", "– {}", "  - {}", "-\xa0{}"),
        *("- [ ] {}", "- [X] {}", "☐ {}", "✅ {}", "{n}. [ ] {}", "- [ ] {n}. {}"),
        *("{n}. **{}**", "**{n}.** {}", "**{n}. {}**", "**Step {n}**: {}", "**Step {n}: {}**"),
        *("**Step {n}** {}", "- __{}__", "\x1b[32m{n}. {}\x1b[0m"),
    ],
)
def test_list_markers(line):
    text = "\n".join(line.format(step.text, n=step.number) for step in TEA)
    script = gr.loads(text)
    assert (script, script.goal) == (TEA, None)


@pytest.mark.parametrize(
    "text",
    [
        "1. **boil** water\n2. pour\xa0tea",
        "Tea\n===\n\n1. boil water\n\n---\n\n2. pour tea",
        "## Steps\n1. boil water\n2. pour tea (after step 1).",
        "boil\xa0water → pour tea",
        "boil water –> pour tea",
        "boil water --> pour tea",
        "Step0: boil water;\nStep1: pour\xa0tea;\n\nStep0 -> Step1;\n",
        '{"steps": ["boil water", "pour tea"], "edges": [[1.0, 2.0]]}',
        "digraph { “boil water” -> ”pour tea” }",
        'digraph\xa0g\xa0{\n\xa0\xa0a\xa0[label="boil water"]\n\xa0\xa0a\xa0->\xa0"pour tea"\xa0}',
    ],
)
def test_other_ways_to_type_one_script(text):
    assert gr.loads(text) == TEA


@pytest.mark.parametrize("step", ["2**3 and 4**5", "10 - 15 minutes", "1.5 cups", "__init__"])
def test_what_only_looks_like_markup_is_text(step):
    assert texts(gr.loads(f"- {step}\n- rest")) == [step, "rest"]


def test_after_takes_words():
    assert edges(gr.loads("1. a\n2. b (after none)\n3. c (after steps 1 and 2)")) == "ac bc"


def test_a_no_break_space_inside_a_bare_name_is_kept_as_graphviz_keeps_it():
    assert texts(gr.loads("digraph { boil\xa0water }")) == ["boil\xa0water"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "reply",
    [
        "Sure! Here it is:\n\n```text\n{}```\n\nChanges:\n1. none -> none\n",
        "~~~\n{}~~~",
        "Digraph or not, try:\r\n  ```` a title\r\n{}  ````\r\n",
    ],
)
def test_a_script_is_found_in_a_reply(format, reply):
    text = reply.format(gr.dumps(TEA, format))
    assert gr.loads(text) == gr.loads(text, format) == TEA


@pytest.mark.parametrize(
    "reply",
    [
        "I would drop it.\n\n```edit\nremove step 2\n```\nThat's all; enjoy!",
        "Remove the second step:\r\n```\r\nremove 'pour tea'\r\n```",
        "The fix is `remove step 2`.",
        "\ufeffremove\xa0step\xa02\r\n",
    ],
)
def test_an_edit_is_found_in_a_reply(reply):
    assert texts(TEA.apply(reply)) == ["boil water"]


@pytest.mark.parametrize(
    "reply",
    [
        "Use `remove 1` or `remove 2`",
        "```\nremove 1\n```\nor\n```\nremove 2\n```",
        "```\nremove 1",
        "Here it is:\nremove 1",
        "insert 'type `remove 1`' aftr 2",
    ],
)
def test_an_edit_is_never_guessed_from_a_reply(reply):
    with pytest.raises(gr.ParseError):
        TEA.apply(reply)


def test_words_around_a_list_are_skipped_with_a_warning():
    with pytest.warns(GraphRepairWarning, match='skipped line 1 and 2 more.*"Sure!"'):
        script = gr.loads("Sure!\n# tea\nDo this:\n1. boil water\n2. pour tea\n\nEnjoy!")
    assert (script, script.goal) == (TEA, "tea")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("digraph { boil water -> pour tea }", 'line 1: .*"boil" and "water".*"boil water"'),
        ("digraph {\n wake -> boil water -> drink }", 'line 2: .*"boil water"'),
        ("digraph { subgraph cluster { a -> pour tea } }", '"pour tea"'),
        ("digraph { label=make tea; a }", '"make tea"'),
        ("digraph { step-1 -> step-2 }", '"step-1"'),
        ("digraph { ‘boil water’ }", "double quotes"),
        ("Tea\nboil -> pour\npour -> drink", '"Tea" is read as a step'),
        ("Here it is:\nboil -> pour; pour -> drink", "each line is read as one step"),
    ],
)
def test_a_likely_misreading_is_a_warning(text, message):
    with pytest.warns(GraphRepairWarning, match=message) as caught:
        gr.loads(text)
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("body", "size"),
    [
        ("wash\ndry", 2),
        ("{wash dry} -> fold", 3),
        ("{rank=same; wash dry}", 2),
        ("wash -> dry dry -> fold", 3),
        ("a b n1 n2", 4),
        ("rankdir=LR wash -> dry", 2),
        ("wash [shape=box color=red] dry subgraph cluster { fold }", 3),
    ],
)
def test_ordinary_dot_has_no_warning(body, size):
    assert len(gr.loads(f"strict digraph tidy {{ {body} }}")) == size


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```\n1. a\n2. b", "never closed"),
        ("```\n1. a\n```\n```\n1. b\n```", "line 4.*second code block"),
        ("1. run\n```\nmake\n```\n2. rest", "a list and a code block"),
        ("Hi\n\n```dot\ndigraph {\n a -> ;\n}\n```", "line 5"),
        ("# Tea\nHere:\ndigraph {\n a -> b\n}", "line 2.*digraph"),
        ("Tea\nstep0: a; step1: b; step0 -> step1", "not proScript text"),
        ('// exported\n{\n "steps": ["a"]\n}', "words above this JSON"),
        ("{“steps”: []}", "straight double quotes"),
        ("['a', 'b']", "straight double quotes"),
        ('{"steps":\xa0[]}', "no-break space"),
        ('{"steps": ["a",]}', "comma"),
        ("digraph { “a -> b }", "never closed"),
        ("a\nb\n- c", "not marked like"),
        ("Step 1: a\n**Step 1:** b", "number 1 is repeated"),
        ("strict graph { a }", "undirected"),
    ],
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(gr.GraphRepairError, match=message):
        gr.loads(text)


@pytest.mark.parametrize("format", FORMATS)
def test_accents_compare_alike_however_they_are_encoded(format):
    script = gr.Script(["sauté", "serve"])
    decomposed = gr.loads(unicodedata.normalize("NFD", gr.dumps(script, format)))
    assert (decomposed, hash(decomposed)) == (script, hash(script))
    assert not gr.diff(script, decomposed)
    assert texts(decomposed.apply("remove 'sauté'")) == ["serve"]


@pytest.mark.parametrize(
    "text",
    ["digraph { a -> é; e\u0301 -> b }", "a -> é; e\u0301 -> b", "a -> it's; it’s -> b"],
)
def test_one_name_typed_two_ways_is_one_step(text):
    script = gr.loads(text)
    assert len(script) == 3
    assert script.precedes("a", "b")


def test_ids_that_differ_only_in_their_accents_are_written_apart():
    script = gr.Script({"é": "a", "e\u0301": "b"})
    assert gr.loads(gr.dumps(script)) == script


def test_a_curly_apostrophe_names_a_straight_one():
    assert gr.Script(["pay", "get the chef's knife"]).step("get the chef’s knife").number == 2


@pytest.mark.parametrize("format", ["dot", "json", "list"])
def test_escape_codes_in_a_file_never_reach_the_terminal(format):
    code = "\x1b[2J\x9b\u202e"
    script = gr.loads(
        f'digraph "{code}" {{ label=<{code}>; subgraph "{code}" {{ "{code}" }} '
        f'a [label="{code}", "{code}"="{code}"]; b [label=<<b>{code}</b>>]; a -> b [x="{code}"] }}'
    )
    written = gr.dumps(script, format)
    assert not UNPRINTABLE.search(written.replace("\n", ""))
    back = gr.loads(written)
    assert (back, back.goal) == (script, script.goal)
