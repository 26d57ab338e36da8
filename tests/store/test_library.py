import itertools
import re
import shlex
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.errors import NameNotResolvedError
from kbuild.store.library import FILTERS, library
from tests.store.plans import run_plainly
from tests.support import ROOT, contents

# A query that takes one of these starts from a node, and has no reason to scan anything.
ANCHORS = ("concept", "node", "concept[]", "node[]")


def example_arguments(query):
    words = shlex.split(query.example)
    arguments = {}
    for option, pair in itertools.pairwise(words):
        if option == "--param":
            key, _, value = pair.partition("=")
            arguments[key] = [*arguments.get(key, []), value] if "[]" in query.parameters[key].type else value
    return arguments


def operators(plan):
    return {plan["operatorType"].partition("@")[0]}.union(*map(operators, plan.get("children", ())))


def plan_of(base, query):
    values = base._folder.runner().bind(query.name, example_arguments(query))
    return operators(run_plainly(base.db.info(), f"EXPLAIN {query.text}", values).summary.plan)


@pytest.fixture(params=library())
def query(request):
    return library()[request.param]


def test_no_two_queries_share_a_name():
    assert len(list((ROOT / "cypher").glob("*/*.cypher"))) == len(library())


def test_a_query_declares_itself_and_is_bounded(query):
    assert query.purpose
    assert query.example.startswith("kbuild ")
    assert set(re.findall(r"\$([a-z_]+)", query.body)) == set(query.parameters)
    assert "LIMIT" in query.body
    assert not re.search(r"\*(\d*\.\.)?\]", query.body), "a path of any length"


def test_a_query_answers_alike_on_both_releases_and_scans_no_more_than_it_must(query, example_kb, current_kb):
    rows = example_kb.query(query.name, example_arguments(query))
    assert rows or query.name.startswith(("skipped", "authors"))  # the examples have authors only in a git checkout
    assert current_kb.query(query.name, example_arguments(query)) == rows

    scans = {name for name in plan_of(example_kb, query) if name.endswith("Scan")}
    assert not any("All" in name for name in scans)
    if any(parameter.required and parameter.type in ANCHORS for parameter in query.parameters.values()):
        assert not scans


def test_a_favourite_needs_only_the_required_parameters(query, example_kb):
    required = {key: value for key, value in example_arguments(query).items() if query.parameters[key].required}
    values = example_kb._folder.runner().bind(query.name, required)
    rows = example_kb.query(None, {key: values[key] for key in required}, cypher=query.favourite)
    assert rows == example_kb.query(query.name, required)


def test_the_filters_filter(query, example_kb):
    arguments = example_arguments(query)
    if "source" in query.parameters:
        assert example_kb.query(query.name, arguments, source="examples") or query.name.startswith("skipped")
    if FILTERS.keys() <= query.parameters.keys():
        assert example_kb.query(query.name, arguments, until="1900") != example_kb.query(query.name, arguments)


def test_the_current_release_holds_the_same_graph(example_kb, current_kb):
    assert current_kb.query(cypher="LET x = 1 RETURN x") == [{"x": 1}]
    assert contents(current_kb) == contents(example_kb)


def test_the_matrix_visits_each_node_once(example_kb):
    assert "VarLengthExpand(Pruning,BFS,All)" in plan_of(example_kb, library()["matrix"])


@settings(max_examples=60)
@given(
    st.text(st.sampled_from("+-&|!(){}[]^\"~*?:\\/ '`$\0\téß😀"))
    | st.sampled_from(["AND", "a OR", "x" * 9000])
    | st.text()
)
def test_any_typed_text_is_a_safe_search(example_kb, text):
    assert isinstance(example_kb.related("VMI", search=text), list)
    with pytest.raises(NameNotResolvedError):
        example_kb.show(f"{text} qqq")


def test_the_library_exports_as_files_and_as_favourites(example_kb, tmp_path):
    example_kb.export_queries(tmp_path / "files")
    assert (tmp_path / "files" / "facts" / "facts.cypher").read_text() == example_kb.query_text("facts")
    example_kb.export_queries(tmp_path / "favourites.zip")
    with zipfile.ZipFile(tmp_path / "favourites.zip") as archive:
        assert len(archive.namelist()) == len(library())
        favourite = archive.read("kbuild overview/skipped.cypher").decode()
    assert favourite == library()["skipped"].favourite
    assert favourite.startswith("// skipped\n")
