import math
import shutil

import pytest

from kbuild.errors import NotLearnedError, UsageError
from tests.support import contents, write_table


def places(base):
    return {row["name"]: (row["x"], row["y"]) for row in base.query("places")}


def test_places_are_stored_kept_and_given_to_new_items(library, docs, stories, tmp_path):
    with pytest.raises(NotLearnedError):
        library.atlas(learn=False)
    with pytest.raises(UsageError, match="no classes"):
        library.atlas(of="classes")
    atlas = library.atlas(tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    before = places(library)
    assert {point["name"]: (point["x"], point["y"]) for point in atlas.points} == before
    assert [topic["size"] for topic in atlas.topics] == [12, 12, 12]
    assert {point["source"] for point in atlas.points} == {"stories.jsonl"}
    assert len(library.atlas(until="2024-03-02").points) == 6
    assert library.atlas(tmp_path / "map.png", until="1999").points == []
    bread = [hit["id"] for hit in library.search("dough").hits]
    assert {"keyword": "dough", "items": 12} in library.keywords([*bread, "document:gone"])

    new = [{"title": f"Baking {n}", "text": f"The baker has {n} bags of the flour and some yeast."} for n in range(12)]
    write_table(docs / "stories.jsonl", [*stories[1:], *new])
    [learned] = library.load(quick=True).status.learned
    assert (learned["size"], learned["stale"]) == (47, True)
    after = places(library)
    assert {name: after.get(name) for name in before} == before | {stories[0]["title"]: None}
    nearest = min(stories[1:], key=lambda story: math.dist(after[story["title"]], after["Baking 0"]))
    assert nearest["id"].startswith("bread")

    updated = contents(library)
    library.query(cypher="MATCH (n) DETACH DELETE n", write=True)
    shutil.rmtree(library.location / "cache")
    library.load(quick=True)
    assert contents(library) == updated
    library.atlas(fresh=True)
    assert not library.status().learned[0]["stale"]

    write_table(docs / "stories.jsonl", stories[:1])  # no item with a place is left
    library.load(quick=True)
    assert places(library) == {stories[0]["title"]: (0.5, 0.5)}


@pytest.mark.parametrize(("name", "cause"), [("own.html", "is no atlas"), ("map.svg", ".png"), ("a/map.png", "folder")])
def test_no_file_of_the_user_is_overwritten(example_kb, tmp_path, name, cause):
    (tmp_path / "own.html").write_text("mine")
    with pytest.raises(UsageError, match=cause):
        example_kb.atlas(tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_colours_are_the_learned_topics(example_kb):
    atlas = example_kb.atlas(learn=False)
    topics = [topic for topic in example_kb.topics.show(of="documents") if topic["level"] == 1]
    assert [(t["name"], t["size"]) for t in atlas.topics] == [(t["name"], t["size"]) for t in topics]
    assert all(region["keywords"] for region in atlas.regions)


def test_a_lone_item_with_no_words_gets_answers(kb, docs, tmp_path):
    kb.load(write_table(docs / "one.jsonl", [{"title": "It", "text": "It is what it is, and so are we."}]), quick=True)
    [point] = kb.atlas(tmp_path / "map.html").points
    assert (point["x"], point["y"]) == (0.5, 0.5)
    assert [hit["name"] for hit in kb.search("what").hits] == ["It"]
    assert kb.search(like="It").hits == kb.search("what", of="classes").hits == kb.keywords([point["id"]]) == []
    (tmp_path / "history.csv").write_text("title\nViolin lessons\nViolin strings")
    for of in ("documents", "classes"):
        profile = kb.profile(tmp_path / "history.csv", of=of)
        assert (profile.interests[0]["keywords"][0], profile.recommendations) == ("Violin", [])
