import polars as pl

SKOS = "@prefix : <http://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
RDFS = "@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
STORY = (
    "A puffin sat on the car deck of the vessel. The sea parrots followed Tern Ferries to the island. "
    "People know it as the Northern Line, and they like the seabirds."
)


def test_a_vocabulary_gives_concepts_a_hierarchy_and_facts_and_none_of_its_scaffolding(build, harbour):
    built, skua = build({"harbour.ttl": harbour}), 'Skua "II" <&>'
    assert set(built.concepts) == {
        *("vessel", "Company", "Car Deck", "Car Ferry", "Seabirds", "Puffins", "Tern Ferries", skua)
    }
    assert built.is_a == {
        *(("Car Ferry", "vessel"), ("Puffins", "Seabirds"), ("Tern Ferries", "Company"), (skua, "Car Ferry"))
    }
    assert built.facts == {
        *(("Car Ferry", "has part", "Car Deck"), ("Company", "operates", "vessel"), ("Tern Ferries", "operates", skua))
    }
    assert built.graph.nodes["Statement"].filter(~pl.col("fact"))["sentence"].to_list() == ["Tern Ferries founded 1962"]
    vessel = built.concepts["vessel"]
    assert (vessel["iri"], vessel["definition"]) == ("http://example.org/harbour#Vessel", "It floats.")
    assert (vessel["aliases"], vessel["kind"], vessel["documents"]) == (["Schiff", "vessel"], "term", 0)
    assert built.concepts["Tern Ferries"]["kind"] == "organization"


def test_documents_are_linked_by_any_label_in_singular_or_plural(build, harbour):
    built = build({"harbour.ttl": harbour, "story.txt": STORY})
    counts = {name: row["frequency"] for name, row in built.concepts.items() if row["iri"] and row["frequency"]}
    assert counts == {"Puffins": 2, "Car Deck": 1, "vessel": 1, "Tern Ferries": 2, "Seabirds": 1}
    assert not {"puffin", "sea parrot", "Northern Line"} & set(built.concepts)


def test_a_concept_keeps_its_id_whether_or_not_documents_mention_it(build, harbour):
    before = build({"harbour.ttl": harbour}).concepts
    after = build({"story.txt": STORY}).concepts
    assert {name: row["id"] for name, row in before.items()} == {name: after[name]["id"] for name in before}


def test_a_name_is_no_noun_and_an_empty_noun_is_never_linked(build):
    built = build(
        {
            "a.ttl": RDFS + ':a rdfs:label "Shell" . :Fish rdfs:subClassOf :Thing .',
            "story.txt": "She found a shell on the beach. It was a thing of beauty, and the fish liked it.",
        }
    )
    assert [built.concepts[name]["frequency"] for name in ("Shell", "shell", "Thing", "Fish")] == [0, 1, 0, 1]


def test_namesakes_are_one_across_files_and_two_within_one(build):
    built = build(
        {
            "a.ttl": SKOS + ':a a skos:Concept ; skos:prefLabel "crane" . :b a skos:Concept ; skos:prefLabel "crane" .',
            "b.ttl": RDFS + ':c rdfs:label "Ada Byrne" .',
            "c.csv": "subject,predicate,object\nada byrne,drives,Tug_Boat\nTug Boat,weighs,12.5\ntug boat,is a,boat\n",
            "story.txt": "They saw a crane at the end of the quay.",
        }
    )
    cranes = built.graph.nodes["Concept"].filter(name="crane")
    assert sorted(cranes.select(pl.col("iri").is_null(), "frequency").rows()) == [(False, 0), (False, 0), (True, 1)]
    assert built.facts == {("Ada Byrne", "drives", "Tug_Boat"), ("Tug_Boat", "is a", "boat")}
    assert built.is_a == {("Tug_Boat", "boat")}


def test_amounts_and_dates_in_a_table_are_values_and_codes_are_concepts(build):
    values, names = ["12", "$4.50", "2024-01-31T10:00Z", "31 Jan 2024", "5 tonnes", "TRUE"], ["M25", "May", "Apollo 11"]
    built = build({"a.tsv": "s\tp\to\n" + "".join(f"Skua\thas\t{cell}\n" for cell in values + names)})
    assert set(built.concepts) == {"Skua", *names}
    assert set(built.graph.nodes["Statement"].filter(~pl.col("fact"))["object"]) == set(values)


def test_one_file_labels_what_another_uses_and_cycles_are_broken(build):
    built = build(
        {
            "data.nt": "<urn:x:1001> <urn:x:2002> <urn:x:1003> .",
            "labels.ttl": RDFS
            + '<urn:x:1001> rdfs:label "Ada" . <urn:x:2002> rdfs:label "Knows" . <urn:x:1003> rdfs:label "Omar" .'
            + ":Cog rdfs:subClassOf :Gear . :Gear rdfs:subClassOf :Cog, :Gear .",
        }
    )
    assert built.facts == {("Ada", "knows", "Omar")}
    assert built.is_a in ({("Cog", "Gear")}, {("Gear", "Cog")})


def test_corrections_outrank_a_vocabulary(build, harbour):
    built = build({"harbour.ttl": harbour}, ignore=["company"], same=[["auk", "Puffins", "Seabirds"]])
    assert "Company" not in built.concepts
    assert {"auk", "Puffins", "Seabirds"} <= set(built.concepts["auk"]["aliases"])
    assert {start for start, _ in built.is_a} == {"Car Ferry", 'Skua "II" <&>'}
    assert len(built.facts) == 2


def test_triples_that_name_nothing_give_an_empty_graph(build):
    built = build({"a.ttl": "[] <urn:p> [] ."})
    assert not built.concepts
    assert built.graph.nodes["Dataset"]["triples"].to_list() == [1]
