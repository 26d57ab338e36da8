import re
from functools import reduce

import pytest

from kbuild import KnowledgeBase
from scripts.write_docs import DOCS, leaf_commands, pages
from tests.support import ROOT


@pytest.mark.parametrize("name", pages())
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text(encoding="utf-8") == pages()[name], "Run scripts/write_docs.py"


def test_every_command_is_a_method_of_the_same_name_and_has_an_example():
    for name, command in leaf_commands():
        assert callable(reduce(getattr, name.replace("-", "_").split()[1:], KnowledgeBase("unused")))
        assert f"Example: {name}" in command.help


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_the_applications_in_the_docs_run(example_kb, monkeypatch, tmp_path, capsys):
    server = example_kb.db.info()
    monkeypatch.chdir(tmp_path)
    example_kb.export_queries("queries")
    for name, value in (
        ("KBUILD_KB", example_kb.location),
        ("NEO4J_URI", server.uri),
        ("NEO4J_PASSWORD", server.password),
    ):
        monkeypatch.setenv(name, str(value))
    programs = re.findall(r"```python\n(.*?)```", (DOCS / "applications.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(programs) == 3
    for program in programs:
        exec(program, {})
        assert "Tern Ferries" in capsys.readouterr().out
