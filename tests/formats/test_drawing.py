from xml.etree import ElementTree

import pytest

import graphrepair as gr
from graphrepair.formats.drawing import picture_source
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


@needs_graphviz
def test_drawing_never_reads_a_file_that_an_attribute_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.svg").write_text('<svg width="9pt" height="9pt"></svg>')
    script = gr.loads(
        'digraph { stylesheet="private.svg"; a [image="private.svg", shapefile="private.svg"]; '
        'b [label=<<table><tr><td><img src="private.svg"/></td><td>b</td></tr></table>>]; '
        'subgraph cluster { label=<<img src="private.svg"/>>; a } a -> b [URL="private.svg"] }'
    )
    assert "private" not in picture_source(script, script)
    assert drawn_texts(gr.draw(script)) == {"1. a", "2. b"}


@needs_graphviz
def test_a_character_that_xml_forbids_is_spelled_out():
    assert drawn_texts(gr.draw(gr.Script(["a\uffff"]))) == {"1. a\\uffff"}


def test_a_notebook_does_not_wait_for_a_picture_of_a_huge_script():
    assert gr.Script(["stir"] * 600)._repr_svg_() is None
