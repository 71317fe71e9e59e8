from xml.etree import ElementTree

import pytest

import graphrepair as gr
from tests.support import CHAIN, needs_graphviz


def drawn_texts(svg):
    return {node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")}


@needs_graphviz
def test_a_picture_shows_numbered_steps_as_text():
    script = gr.Script(["<script>&amp;", "ring\x07 \\N"], goal="aim")
    assert drawn_texts(gr.draw(script)) == {"aim", "1. <script>&amp;", "2. ring\\u0007 \\N"}
    assert gr.draw(script, "png").startswith(b"\x89PNG")
    assert "<svg" in script._repr_svg_()


@needs_graphviz
def test_a_change_is_marked_in_colour():
    marked = gr.draw(CHAIN.apply("remove 2; insert 'x' at end"), before=CHAIN)
    assert {"b", "5. x"} <= drawn_texts(marked)
    for colour in (b"#1a7f37", b"#cf222e"):
        assert colour in marked
        assert colour not in gr.draw(CHAIN)


@needs_graphviz
def test_a_files_attributes_stay_out_of_the_picture():
    svg = gr.draw(gr.loads('digraph { subgraph cluster_a { label=box; a [href="elsewhere"] } }'))
    assert b"elsewhere" not in svg
    assert drawn_texts(svg) == {"box", "1. a"}


def test_without_graphviz_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(gr.MissingDependencyError, match="apt install graphviz"):
        gr.draw(CHAIN)
    assert CHAIN._repr_svg_() is None
