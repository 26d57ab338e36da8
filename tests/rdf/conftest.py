import pytest

from kbuild.pipeline.building import build_graph
from kbuild.pipeline.inventory import take_inventory
from kbuild.progress import SILENT
from kbuild.records.curation import Curation
from kbuild.settings import Settings, Source

HARBOUR = """
@prefix : <http://example.org/harbour#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dcterms: <http://purl.org/dc/terms/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

<http://example.org/harbour> a owl:Ontology ; dcterms:title "Harbour" .
:Vessel a owl:Class ; rdfs:label "vessel"@en, "Schiff"@de ; rdfs:comment "It floats."@en .
:Company a owl:Class .
:CarDeck a owl:Class .
:CarFerry a owl:Class ; rdfs:subClassOf :Vessel ,
    [ a owl:Restriction ; owl:onProperty :hasPart ; owl:someValuesFrom :CarDeck ] ,
    [ a owl:Restriction ; owl:onProperty :tows ; owl:allValuesFrom :Vessel ] .
:Steamer a owl:Class ; rdfs:label "steamer" ; owl:deprecated true .
:p7 a owl:ObjectProperty ; rdfs:label "operates"@en ; rdfs:domain :Company ; rdfs:range :Vessel .
:c1 a skos:Concept ; skos:prefLabel "Seabirds"@en ; skos:narrower :c2 ; dcterms:modified "2020-01-02"^^xsd:date .
:c2 a skos:Concept ; skos:prefLabel "Puffins"@en ; skos:altLabel "Sea parrots"@en ;
    skos:changeNote [ dcterms:title "Renamed" ] .
:tern a :Company ; rdfs:label "Tern Ferries" ; skos:altLabel "Northern Line" ; :p7 :skua ; :founded 1962 ;
    rdfs:seeAlso <http://example.com/about.html> .
:skua a :CarFerry ; rdfs:label "Skua \\"II\\" <&>" .
"""


@pytest.fixture(scope="session")
def harbour():
    return HARBOUR


class Built:
    """A graph by its concepts' names."""

    def __init__(self, graph):
        self.graph = graph
        self.concepts = {row["name"]: row for row in graph.nodes["Concept"].iter_rows(named=True)}
        names = {row["id"]: row["name"] for row in graph.nodes["Concept"].iter_rows(named=True)}
        facts = graph.relationships["FACT"].select("start", "predicate", "end").rows()
        self.facts = {(names[start], predicate, names[end]) for start, predicate, end in facts}
        self.is_a = {(names[a], names[b]) for a, b in graph.relationships["IS_A"].select("start", "end").rows()}


@pytest.fixture
def build(docs, tmp_path):
    """Build the graph of these files, with no database and no parser."""

    def build_from(files, **curation):
        for name, text in files.items():
            (docs / name).write_text(text, encoding="utf-8")
        settings = Settings(
            format=1, id="test", sources=[Source(path=str(docs))], quick=True, curation=Curation(**curation)
        )
        listings = take_inventory(settings.sources, tmp_path / "kb", tmp_path / "cache", SILENT)
        return Built(build_graph(listings, settings, tmp_path / "cache", SILENT).graph)

    return build_from
