"""One corpus with hostile text in every field, and every way in which that text comes out again."""

import csv
import io
import json
import re
import sys
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from email.header import Header

import pyoxigraph
import pytest
from lxml import etree
from playwright.sync_api import expect

from kbuild.cli import main
from kbuild.cli.terminal import TerminalProgress
from kbuild.errors import NameNotResolvedError
from tests.faces.pages import visit
from tests.support import STORIES, write_table

MARKUP = "<img src=x onerror=alert(1)> {{6*7}} ${alert(2)} [bold]x[/] </script> ]]> $\\frac$"
SYNTAX = "'\"`}) DETACH DELETE n // \\u0022 AND (*:* ~^ \\"
CONTROLS = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\r=2+2"
HOSTILE = f"=1+1 {MARKUP} {SYNTAX} {CONTROLS}"
FILE_NAME = re.sub(r"[/\\]", "", HOSTILE)
TAG = "<img src=x onerror=alert(1)>"
COMMANDING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
FORMULA = re.compile(r"\s*=\d")
ALL_TEXT = "MATCH (n) UNWIND keys(n) AS key RETURN n[key] AS value"


def write_corpus(folder):
    folder.mkdir()
    said = f"Ada Byrne bought Acme Corp {HOSTILE}."
    rows = [{"title": HOSTILE, "text": f"{story} {said}", HOSTILE: HOSTILE} for story in STORIES]
    write_table(folder / f"{FILE_NAME}.jsonl", rows)
    write_table(folder / "triples.jsonl", [{"s": HOSTILE, "p": HOSTILE, "o": "Acme Corp", "sentence": f'"{HOSTILE}"'}])
    (folder / f"{FILE_NAME}.pdf").write_bytes(b"%PDF-1.4")
    word = Header(HOSTILE.replace("\r", ""), "utf-8").encode()
    headers = f"From: {word} <=1+1@a.example>\nTo: {word} <b@a.example>\nSubject: {word}\nMessage-ID: <'\x1b[2J@a>"
    (folder / "mail.eml").write_text(f"{headers}\nContent-Type: text/plain; charset=utf-8\n\n{said}", encoding="utf-8")
    code = f"/** {MARKUP} {CONTROLS} */\nexport class $Mill {{ {json.dumps(HOSTILE, ensure_ascii=False)}() {{}} }}"
    (folder / f"{FILE_NAME}.ts").write_text(code, encoding="utf-8")
    label = json.dumps(f"@{HOSTILE}")
    rdf = f"<javascript:alert('&')> <http://www.w3.org/2000/01/rdf-schema#label> {label} ; a <x:Mill> ; <x:p> {label} ."
    (folder / "terms.ttl").write_text(rdf, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def hostile(host, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("hostile")
    with host.fresh(scratch / "kb") as base:
        errors = run(base, "load", write_corpus(scratch / FILE_NAME))[1]
        assert TAG in errors  # the name of the skipped file
        base.topics.create(HOSTILE, [row["id"] for row in base.search("welders").hits])
        yield base


def run(base, *arguments):
    """In this process, to be quick. Whatever the command prints must be unable to command a terminal."""
    output, errors = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(output), redirect_stderr(errors), suppress(SystemExit):
        patch.setenv("KBUILD_KB", str(base.location))
        patch.setattr(sys, "argv", ["kbuild", *map(str, arguments)])
        patch.setattr(sys, "unraisablehook", sys.unraisablehook)
        main()
    assert not COMMANDING.findall(output.getvalue() + errors.getvalue())
    return output.getvalue(), errors.getvalue()


def ids(base, label):
    found = "MATCH (n) WHERE $label IN labels(n) AND n.name CONTAINS 'onerror' RETURN n.id AS id ORDER BY id"
    return [row["id"] for row in base.query(None, {"label": label}, cypher=found)]


def formulas(text, **dialect):
    return [cell for row in csv.reader(io.StringIO(text, newline=""), **dialect) for cell in row if FORMULA.match(cell)]


def test_cypher_and_search_take_it_as_text(hostile):
    before = hostile.query(cypher=ALL_TEXT)
    for label in ("Source", "Document", "Message", "Concept", "Correspondent", "Code", "Topic"):
        assert ids(hostile, label), label
    assert len(hostile.search(HOSTILE).hits) > len(STORIES)
    assert hostile.query("find", {"name": HOSTILE})[0]["id"] in ids(hostile, "Concept")
    assert len(hostile.query("facts", {"source": FILE_NAME})) == len(hostile.facts()) > 0
    assert hostile.query(cypher=hostile.filled_query("facts", {"source": FILE_NAME})) == hostile.facts()
    for concept in ids(hostile, "Concept"):  # these search for the concept's own name
        hostile.drill("down", concept)
    with pytest.raises(NameNotResolvedError):
        hostile.node_id(f"{SYNTAX} unknown")
    assert hostile.query(cypher=ALL_TEXT) == before


def test_the_terminal_gets_no_commands_and_a_spreadsheet_no_formulas(hostile):
    for arguments in (["status"], ["show", "Acme Corp"], ["thread", "onerror"], ["topics", "show"]):
        assert "[bold]x[" in run(hostile, *arguments)[0]
    for wrong in (["load", HOSTILE], ["status", HOSTILE], ["status", f"--{CONTROLS}"], ["facts", "--source", "?"]):
        assert "31m" in run(hostile, *wrong)[1]
    lines, commas, tabs = (
        run(hostile, "query", "--cypher", ALL_TEXT, "--format", f)[0] for f in ("jsonl", "csv", "tsv")
    )
    assert {"value": FILE_NAME} in map(json.loads, lines.split("\n")[:-1])
    assert "'=1+1" in commas
    assert formulas(commas) == formulas(tabs, delimiter="\t") == []


def test_a_progress_bar_gets_no_commands(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(sys, "__stderr__", terminal)
    with TerminalProgress().task("[bold]x\x1b]0;"):
        assert "[bold]x\ufffd]0;" in terminal.getvalue()


def test_every_export_parses_and_holds_it_as_text(hostile, tmp_path):
    for suffix in ("ttl", "nt", "rdf", "jsonld"):
        count = hostile.export(path := tmp_path / f"graph.{suffix}")["triples"]
        if suffix == "rdf":
            etree.parse(path)  # stricter about XML than the parser of RDF is
        triples = list(pyoxigraph.parse(path=path))
        assert len(triples) == count
        assert any(MARKUP in triple.object.value for triple in triples)
    only = "Source Document Concept FACT IN_SOURCE"
    hostile.export(tmp_path / "graph.graphml", only=only)
    graph = etree.parse(tmp_path / "graph.graphml")
    assert not graph.xpath("//*[local-name() = 'data']/*")
    assert MARKUP in "".join(graph.getroot().itertext())
    hostile.export(tmp_path / "tables", only=only)
    tables = "".join(path.read_bytes().decode() for path in (tmp_path / "tables").iterdir())
    assert "'=1+1" in tables
    assert formulas(tables) == []
    hostile.summarize(ids(hostile, "Message")[0], picture=tmp_path / "summary.svg")
    assert "<img" in "".join(etree.parse(tmp_path / "summary.svg").getroot().itertext())


def test_the_page_shows_it_as_text(hostile, chromium):
    nodes = [f"node/{ids(hostile, label)[0]}" for label in ("Source", "Message", "Concept", "Correspondent", "Code")]
    views = ("", *nodes, "topics", "search?text=onerror", "list/statements", f"list/facts?source={TAG}")
    with closing(hostile.explore(open=False)) as served, visit(chromium, served.url) as page:
        page.locator("h1").wait_for()
        for view in views:
            page.evaluate(
                "view => { document.querySelector('.view').remove(); emitEvent('sub_pages_navigate', view) }",
                f"/{view}",
            )
            page.locator(".view h1").wait_for()
            expect(page.locator(".loading")).to_have_count(0)
            assert "<img src=x onerror" in page.locator(".view").inner_text()
            assert page.locator(".view img").count() == 0
            assert page.get_by_role("alert").filter(has_text=re.compile("failed|rejected")).count() == 0
