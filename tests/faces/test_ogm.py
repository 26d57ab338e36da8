from kbuild import ogm


def test_py2neo_objects_follow_the_schema(example_kb):
    graph = ogm.graph_of(example_kb)
    page = example_kb.show("VMI", limit=100)
    concept = ogm.Concept.match(graph, page.concept["id"]).first()
    assert (concept.name, concept.is_organization, concept.is_person) == (page.concept["name"], True, False)
    assert {other.name for other in concept.associated_with} == {row["name"] for row in page.associates}
    assert {document.id for document in concept.mentions_of} == {row["id"] for row in page.documents}
    graph.service.connector.close()
