import csv
import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild import KnowledgeBase
from kbuild.cli.output import Format, print_rows
from tests.support import STORIES, command, run_cli, write_stories


def test_load_then_browse(kb, docs):
    (write_stories(docs) / "broken.pdf").write_bytes(b"%PDF-1.4")
    loaded = run_cli(kb, "load", docs)
    assert loaded.returncode == 0
    assert "5 documents" in loaded.stdout
    assert "broken.pdf: " in loaded.stderr
    assert "broken.pdf" in run_cli(kb, "status").stdout

    shown = run_cli(kb, "show", "omar HADDAD")
    assert "Omar Haddad criticised Ada Byrne." in shown.stdout
    listed = run_cli(kb, "facts", "--subject", "Haddad", "--predicate", "criticise", "--format", "jsonl")
    assert [json.loads(line)["object"] for line in listed.stdout.splitlines()] == ["Ada Byrne"]
    assert listed.stderr == ""
    inflected = run_cli(kb, "facts", "--predicate", "criticised", "--format", "csv")
    assert inflected.stdout.startswith("subject,predicate,")
    assert "Try 'criticise'" in inflected.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["show", "Brightwatter"], 3, "Brightwater Energy"),
        (["facts", "--since", "01/02/2024"], 2, "year first"),
        (["facts", "--source", "nowhere"], 2, "The sources are: examples"),
        (["query", "realted"], 2, "Did you mean related?"),
        (["query", "--cypher", "CREATE (n)"], 2, "--write"),
        (["related", "VMI", "--measure", "love"], 2, "dice"),
        (["remove", "nowhere"], 2, "is not a source"),
    ],
)
def test_an_error_names_its_cure_and_has_its_exit_code(example_kb, arguments, code, said):
    result = run_cli(example_kb, *arguments)
    assert (result.returncode, result.stdout) == (code, "")
    assert result.stderr.startswith("Error: ")
    assert said in result.stderr
    assert all(line.startswith("  ") for line in result.stderr.splitlines()[1:])


def test_a_query_takes_its_required_parameters_in_order(example_kb):
    result = run_cli(example_kb, "query", "spread", "VMI", "Tern Ferries", "--format", "jsonl")
    rows = example_kb.query("spread", {"concepts": ["VMI", "Tern Ferries"]})
    assert list(map(json.loads, result.stdout.splitlines())) == rows


def test_a_source_with_nothing_usable_is_an_error(kb, docs):
    (docs / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    assert run_cli(kb, "load", docs).returncode == 6


def test_browsing_without_a_knowledge_base_makes_none(tmp_path):
    result = run_cli(KnowledgeBase(tmp_path / "none"), "facts")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize("arguments", [["--help"], ["show", "VMI"], ["status"], ["drill", "across", "VMI"]])
def test_help_and_browsing_import_nothing_heavy(example_kb, arguments):
    _, *rest = command(example_kb, *arguments)
    result = subprocess.run([sys.executable, "-X", "importtime", *rest], capture_output=True, text=True, check=True)
    packages = {line.split("|")[-1].strip().rpartition(".")[0] for line in result.stderr.splitlines()}
    assert "typer" in packages
    assert not packages & {"spacy", "polars", "numba", "scipy", "numpy"}


def test_extract_triples_needs_no_database_and_keeps_the_lines(tmp_path):
    line = "Ada Byrne , an engineer , founded Acme Corp ."
    (tmp_path / "lines.txt").write_text(f"{line}\n")
    result = run_cli(
        KnowledgeBase(tmp_path / "kb"), "extract", "triples", tmp_path / "lines.txt", "--lines", "--format", "tsv"
    )
    header, *rows = (line.split("\t") for line in result.stdout.splitlines())
    assert header[:6] == ["sentence", "subject", "predicate", "object", "arguments", "confidence"]
    assert [line, "Ada Byrne", "founded", "Acme Corp"] in [row[:4] for row in rows]
    assert not (tmp_path / "kb").exists()


def test_extract_triples_reads_any_document(tmp_path):
    (tmp_path / "note.md").write_text(f"# Notes\n\n**Today:**\n\n{STORIES[3]}\n")
    rows = KnowledgeBase(tmp_path / "kb").extract.triples(tmp_path / "note.md")
    assert ("Omar Haddad", "criticised", "Ada Byrne") in {(r["subject"], r["predicate"], r["object"]) for r in rows}


@given(
    st.text() | st.sampled_from(["=1+1", " @SUM(A1)", "-2+3", "\x1b[2J", "[bold]x[/]", "a\tb\nc", "+cmd|' /C x'!A0"])
)
def test_text_stays_text_in_every_format(text):
    printed = {}
    for output in Format:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "stdout", buffer := io.StringIO())
            print_rows([{"text": text, "number": -1}], output)
        printed[output] = buffer.getvalue()
        assert "\x1b" not in printed[output]
    assert json.loads(printed[Format.JSONL]) == {"text": text, "number": -1}
    [_, [cell, number]] = csv.reader(io.StringIO(printed[Format.CSV]))
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert number == "-1"
    assert (printed[Format.TSV].count("\n"), printed[Format.TSV].count("\t")) == (2, 2)
    assert not printed[Format.TSV].split("\n")[1].startswith("=")
