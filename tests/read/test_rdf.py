import gzip
import json
import socket

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.compare import isomorphic

from kbuild.errors import UnusableFileError
from kbuild.read import limits

TURTLE = '@prefix : <http://example.org/> .\n:ferry :name "Färje"@sv ; :calls [ :at :quay ] ; :name "Färje"@sv .\n'
XML = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [{}]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://example.org/">
<rdf:Description rdf:about="http://example.org/ferry"><e:name>{}</e:name></rdf:Description>
</rdf:RDF>"""
ROWS = [("Ada", "works for", "Acme, Inc"), ("Acme, Inc", "owns", "Café Nord")]


def parsed(text, syntax="nt"):
    return rdflib.Graph().parse(data=text, format=syntax)


def rows_of(reading):
    return [(triple.subject, triple.predicate, triple.object) for triple in reading.triples]


@pytest.fixture
def listener():
    """An address on this machine. The test fails if anything has connected to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/x"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("syntax", "names"),
    [("turtle", "a.ttl a.OWL a.txt a"), ("nt", "a.nt a"), ("xml", "a.rdf a.owl a.xml"), ("json-ld", "a.jsonld")],
)
def test_every_syntax_gives_the_same_distinct_triples_under_any_name(read, syntax, names):
    graph = parsed(TURTLE, "turtle")
    text = graph.serialize(format=syntax)
    for name in names.split():
        for content in (text, text.replace("\n", "\r\n").encode("utf-16"), gzip.compress(text.encode())):
            found = read(name, content).rdf
            assert found.count("\n") == 3
            assert isomorphic(parsed(found), graph)


def test_blank_nodes_are_named_alike_at_each_reading_and_differently_in_each_file(read):
    assert read("a.ttl", TURTLE) == read("a.ttl", TURTLE)
    assert len(parsed(read("a.ttl", TURTLE).rdf + read("a.ttl", f"{TURTLE}\n").rdf)) == 5


def test_json_is_rdf_if_it_opens_with_a_context_and_is_no_article(read):
    person = {"@context": "https://schema.org", "@type": "Person", "name": "Ada"}
    assert '<https://schema.org/name> "Ada"' in read("a.json", json.dumps(person)).rdf
    article = person | {"articleBody": "The ferry left the quay at dawn, and was back by noon. " * 4}
    assert read("a.json", json.dumps(article)).texts[0].text.startswith("The ferry")


def test_nothing_that_a_file_points_to_is_fetched_or_read(read, listener, tmp_path):
    secret, context = tmp_path / "secret.txt", tmp_path / "context.jsonld"
    secret.write_text("hush")
    context.write_text('{"@context": {"@vocab": "http://example.org/hush"}}')
    for address in (listener, context.as_uri()):
        for given_as in (address, [address], {"@import": address}, {"a": {"@id": "urn:a", "@context": address}}):
            with pytest.raises(UnusableFileError, match="fetches nothing"):
                read("a.jsonld", json.dumps({"@context": given_as, "a": {"b": "c"}}))
    for address in (listener, secret.as_uri()):
        with pytest.raises(UnusableFileError, match="never read"):
            read("a.rdf", XML.format(f'<!ENTITY x SYSTEM "{address}">', "&x;"))
        with pytest.raises(UnusableFileError, match="not valid XML"):
            read("a.rdf", XML.format(f'<!ENTITY % x SYSTEM "{address}"> %x;', "&y;"))
        assert '"Skua"' in read("a.rdf", XML.replace("[{}]", f'SYSTEM "{address}"').format("Skua")).rdf
        imports = f"<urn:a> <http://www.w3.org/2002/07/owl#imports> <{address}> .\n"
        assert read("a.ttl", imports).rdf == imports


def test_a_files_own_entities_are_expanded_within_bounds(read):
    assert '"Skua"' in read("a.rdf", XML.format('<!ENTITY x "Skua">', "&x;")).rdf
    growing = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(UnusableFileError, match="not valid XML"):
        read("a.rdf", XML.format(growing, "&e9;"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ttl", f"{TURTLE}:a :b .", "not valid Turtle.*line 3"),
        ("a.ttl", "# nothing", "no triples"),
        ("a.jsonld", '{"name": "Ada"}', "give it a @context"),
        ("a.jsonld", '{"@context": {},\n"name"}', "Line 2"),
        ("a.owl", '<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="urn:a"/>', "OWL/XML"),
    ],
)
def test_a_refusal_names_its_cause(read, name, content, cause):
    with pytest.raises(UnusableFileError, match=cause):
        read(name, content)


def test_too_many_triples_are_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "TRIPLES", 1)
    for name, content in (("a.ttl", TURTLE), ("a.csv", "s,p,o\na,b,c\nd,e,f\n")):
        with pytest.raises(UnusableFileError, match="limit of 1 triples"):
            read(name, content)


@given(st.integers(0, len(TURTLE)), st.text(max_size=4))
def test_damaged_rdf_is_refused_or_read_as_valid_triples(read, cut, noise):
    try:
        found = read("a.ttl", TURTLE[:cut] + noise + TURTLE[cut:]).rdf
    except UnusableFileError:
        return
    assert read("a.nt", found).rdf.count("\n") == found.count("\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'subject,predicate,object\nAda,works for,"Acme, Inc"\n"Acme, Inc",owns,Café Nord\n'),
        ("a.csv", "Our facts\n\nObject;Relation;Subject\nAcme, Inc;works for;Ada\n;;\nCafé Nord;owns;Acme, Inc\n"),
        ("a.txt", "head\trelation\ttail\nAda\tworks for\tAcme, Inc\nAcme, Inc\towns\tCafé Nord\n"),
        ("a.jsonl", "\n".join(json.dumps(dict(zip(("s", "p", "o"), row, strict=True))) for row in ROWS)),
    ],
)
def test_a_table_of_triples_is_told_by_its_header(read, name, content):
    assert rows_of(read(name, content)) == ROWS


def test_three_columns_need_no_header_if_the_kind_is_given(read):
    assert rows_of(read("a.txt", "\n".join(map("\t".join, ROWS)), kind="triples")) == ROWS
    with pytest.raises(UnusableFileError, match="no table of triples"):
        read("a.csv", "a,b\n1,2\n", kind="triples")


def test_a_row_keeps_its_id_and_sentence_and_an_incomplete_one_is_listed(read):
    reading = read("a.csv", "id,subject,predicate,object,sentence\nt1,Ada,runs,Acme,Ada runs it.\nt2,Ada,,Acme,\n")
    assert [(triple.key, triple.sentence) for triple in reading.triples] == [("t1", "Ada runs it.")]
    assert reading.problems == ["Line 3: It has no predicate. Fill it in, or delete the row."]
