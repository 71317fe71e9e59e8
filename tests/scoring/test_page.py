"""The HTML report, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

import graphrepair as gr
from graphrepair.scoring.page import html_page
from tests.support import needs_graphviz

MARKUP = "</script><img src=x onerror=\"document.title='run'\"><b>'"
SCRIPT = {"goal": MARKUP, "steps": ["a", MARKUP, "c"]}
RECORDS = [
    {"id": MARKUP, "script": SCRIPT, "feedback": MARKUP, "edit": "remove 1", "prediction": MARKUP},
    {"id": "place", "script": SCRIPT, "edit": "remove 1", "prediction": "remove 2"},
    {"id": "kind", "script": SCRIPT, "edit": "reorder 1 and 2", "prediction": "remove 2"},
    {"id": "hit", "script": SCRIPT, "edit": "remove 1", "prediction": "remove 1"},
]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(html_page({MARKUP: gr.score(RECORDS)}), encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        page = browser.new_page(offline=True)
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto(path.as_uri())
        yield page
        browser.close()


def shown(page):
    return [title.split()[0] for title in page.locator("article:visible h3").all_inner_texts()]


def test_the_page_is_self_contained_and_text_stays_text(page):
    assert [url for url in page.requested if not url.startswith("data:")] == [page.url]
    assert page.title() == "graphrepair report"
    assert page.locator("dd").first.inner_text() == MARKUP
    assert page.locator("th").nth(1).inner_text() == MARKUP


@needs_graphviz
def test_each_miss_is_drawn_beside_its_reference(page):
    images = page.locator("article").nth(1).locator("img")
    images.first.scroll_into_view_if_needed()
    sizes = images.evaluate_all("all => Promise.all(all.map(i => i.decode().then(() => i.width)))")
    assert len(sizes) == 2
    assert min(sizes) > 50
    assert images.first.bounding_box()["x"] < images.last.bounding_box()["x"]


def test_misses_filter_by_class_and_kind(page):
    assert len(shown(page)) == 3
    page.select_option("[name=kind]", "reorder")
    assert shown(page) == ["kind"]
    page.select_option("[name=miss]", "wrong place")
    assert (shown(page), page.inner_text("output")) == ([], "0 shown")
    page.select_option("[name=kind]", "")
    assert shown(page) == ["place"]
    page.select_option("[name=miss]", "")


def test_without_graphviz_scripts_are_listed(monkeypatch):
    monkeypatch.setenv("PATH", "")
    html = html_page({"system": gr.score(RECORDS)})
    assert "<pre>Goal:" in html
    assert "apt install graphviz" in html


def test_generated_scripts_have_their_own_classes():
    outputs = ["a -> b", "b -> a", "a -> c", "a -> b -> a"]
    report = gr.score([{"expected": "a -> b"}] * 4, predictions=outputs, scripts=True)
    html = html_page({"system": report})
    assert html.count("<article") == 3
    for miss in ("wrong order", "wrong steps", "not a valid script"):
        assert f'<option value="{miss}">' in html
