import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

import graphrepair as gr
from tests.support import CHAIN

INSERT = 'insert "pick a book" after step 2'


def case(prediction, *references, **fields):
    return {"script": CHAIN, "prediction": prediction, "references": list(references), **fields}


def about_books(first, second):
    return "book" in first and "book" in second


@pytest.mark.parametrize(
    ("prediction", "miss", "true"),
    [
        ("Insert 'pick a book' after 'b'", None, "exact type location structural place semantic"),
        (
            "insert 'Pick a book.' before 3",
            "same edit said otherwise",
            "type structural place semantic",
        ),
        ("insert 'choose a book' after 2", "reworded text", "type location place semantic"),
        ("insert 'pick a pen' before 3", "wrong text", "type place"),
        ("insert 'pick a book' after 4", "wrong place", "type"),
        ("remove 2", "wrong kind", ""),
        ("insert 'pick a book' after 9", "does not apply", ""),
        ("add a book", "does not parse", ""),
        (17, "does not parse", ""),
        (None, "no prediction", ""),
    ],
)
def test_each_miss_has_one_class(prediction, miss, true):
    report = gr.score([case(prediction, INSERT)], matcher=about_books)
    [details] = report.details
    assert details["miss"] == miss
    assert [name.split("_")[0] for name, value in details.items() if value is True] == true.split()
    assert sum(report.misses.values()) == (miss is not None)


def test_any_reference_counts_and_null_is_no_change():
    records = [
        case("remove 1", INSERT, "remove 1"),
        case(None, INSERT, None),
        case("order 1 before 3", None),
        {"script": CHAIN, "references": [None]},
    ]
    details = gr.score(records).details
    assert [(each["exact"], each["place"]) for each in details] == [
        (True, True),
        (True, True),
        (False, True),
        (False, False),
    ]


def test_references_come_from_edit_or_else_from_the_expected_script():
    records = [
        {"script": CHAIN, "prediction": "remove 1", "edit": "remove 'a'"},
        {"script": CHAIN, "prediction": "remove 1", "expected": CHAIN.apply("remove 1")},
    ]
    assert gr.score(records).metrics["exact"] == 1


def test_place_ignores_reworded_text_and_never_scores_below_structural():
    stir = {"script": "stir -> b", "edit": "insert 'stir' after 1"}
    records = [
        case("reword 2 as 'x'", "reword 2 as 'y'"),
        stir | {"prediction": "insert 'stir' at start"},
    ]
    assert gr.score(records).metrics["place"] == 1


def test_spelling_costs_nothing_unless_raw():
    records = [case("Remove node 'b'", "remove step 2")]
    canonical, raw = (gr.score(records, raw=raw) for raw in (False, True))
    assert [canonical.metrics[name] for name in ("exact", "bleu", "rouge_l")] == [1, 1, 1]
    assert all(raw.metrics[name] < 0.5 for name in ("exact", "bleu", "rouge_l"))
    assert raw.metrics["structural"] == 1
    assert raw.signature != canonical.signature


def test_string_metrics_are_those_of_sacrebleu_and_rouge_score():
    predictions = [
        'insert "pick the book" after step 2',
        "remove step 1",
        "reorder step 1 and step 3",
    ]
    references = [INSERT, "remove step 4", "reorder step 1 and step 2"]
    metrics = gr.score(list(map(case, predictions, references))).metrics
    rouge = [
        RougeScorer(["rougeL"]).score(*pair) for pair in zip(references, predictions, strict=True)
    ]
    assert metrics["bleu"] == pytest.approx(
        sacrebleu.corpus_bleu(predictions, [references]).score / 100
    )
    assert metrics["rouge_l"] == pytest.approx(sum(each["rougeL"].fmeasure for each in rouge) / 3)


def test_bad_gold_is_reported_and_never_dropped():
    records = [
        case("remove 1", "remove 9", "remove 1"),
        case("remove 1", "nonsense"),
        case("remove 1", "remove 1", script="a -> b -> a"),
        "not a record",
    ]
    report = gr.score(records)
    assert (report.n, report.metrics["exact"], report.misses["bad record"]) == (4, 0.25, 3)
    assert [problem.split(":")[0] for problem in report.problems] == [f"record {n}" for n in "1234"]


def test_by_kind_follows_the_references():
    by_kind = gr.score([case("remove 1", "remove 1"), case("remove 1", INSERT, "remove 2")]).by_kind
    assert {kind: (each["n"], each["exact"]) for kind, each in by_kind.items()} == {
        "insert": (1, 0),
        "remove": (2, 0.5),
    }


def test_agreement_is_between_feedback_texts_on_one_fault():
    records = [
        case("insert 'x' after 1", INSERT, feedback="one"),
        case("insert 'x' before 2", INSERT, feedback="two"),
        case("insert 'y' after 1", INSERT, feedback="three"),
        case("remove 1", "remove 1", feedback="another fault"),
    ]
    expected = {"faults": 1, "pairs": 3, "exact": 0, "structural": 1 / 3, "place": 1}
    assert gr.score(records).agreement == expected


def test_the_matcher_gets_one_batch_with_only_the_open_questions():
    class Matcher:
        name = "spy"

        def __init__(self):
            self.batches = []

        def __call__(self, first, second):
            raise AssertionError("match_many should be used")

        def match_many(self, pairs):
            self.batches.append(pairs)
            return [True] * len(pairs)

    asked = ["insert 'x' after 2", "insert 'X.' before 3", "insert 'y' after 2"]
    settled = [INSERT, "insert 'z' after 4", "remove 1"]
    matcher = Matcher()
    report = gr.score([case(each, INSERT) for each in asked + settled], matcher=matcher)
    assert matcher.batches == [[("x", "pick a book"), ("y", "pick a book")]]
    assert "matcher:spy" in report.signature


@pytest.mark.parametrize("records", [[], "cases.jsonl", {"script": "a"}])
def test_what_is_not_records_is_refused(records):
    with pytest.raises(gr.UsageError):
        gr.score(records)
