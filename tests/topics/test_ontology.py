from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.errors import UsageError
from kbuild.learn.ontology import edits
from kbuild.learn.ontology.describing import described
from kbuild.learn.ontology.draft import Draft
from kbuild.learn.ontology.placing import follow_items
from kbuild.learn.ontology.refit import refit
from kbuild.records.ontology import Ontology, TopicOptions
from tests.topics.corpus import matrix, stories, subjects_of

NOTES = matrix(stories())
WITH_MORE = matrix(stories() + stories(3, seed=1))
WITH_CHESS = matrix(stories(subjects=("sailing", "baking", "astronomy", "chess")))
TWO_LEVELS = TopicOptions(count=3, depth=2)


def reopened(draft, notes=None):
    """As the next command finds it."""
    draft.ontology.seen = draft.matrix.fingerprint
    stored = msgspec.json.decode(msgspec.json.encode(draft.ontology), type=Ontology)
    follow_items(again := Draft("documents", notes or draft.matrix, stored))
    return again


def fitted(options=None):
    refit(draft := Draft("documents", NOTES, None), options or TopicOptions())
    return reopened(draft)


def topic_of(draft, subject):
    """The one topic under the root that has all items of the subject."""
    items = [item for item, own in zip(draft.matrix.ids, subjects_of(draft.matrix), strict=True) if own == subject]
    [topic] = {draft.outline().above(draft.places[item])[:2][-1] for item in items}
    return topic


def state(draft):
    return dict(draft.topics), dict(draft.places), dict(draft.ontology.pins)


def members(draft, topic):
    return set(draft.ids(draft.all_rows()[topic]))


def test_a_refit_of_the_same_items_changes_nothing():
    before = state(draft := fitted(TWO_LEVELS))
    refit(draft, TWO_LEVELS)
    assert state(draft) == before


def test_new_items_join_their_subject_whatever_the_order_of_loads():
    at_once, by_steps = reopened(fitted(), WITH_MORE), reopened(reopened(fitted(), WITH_CHESS), WITH_MORE)
    assert at_once.places == by_steps.places
    assert topic_of(at_once, "baking") == topic_of(fitted(), "baking")
    assert described(at_once).is_stale


@pytest.mark.parametrize("renamed", [False, True])
def test_a_refit_keeps_ids_and_keys_and_finds_a_new_subject(renamed):
    draft = fitted()
    earlier = {subject: topic_of(draft, subject) for subject in ("sailing", "baking", "astronomy")}
    keys = [draft.outline().key(topic) for topic in earlier.values()]
    for subject, topic in earlier.items() if renamed else ():
        draft.mark(topic, name=subject)
    refit(draft := reopened(draft, WITH_CHESS), TopicOptions())
    assert {subject: topic_of(draft, subject) for subject in earlier} == earlier
    assert [draft.outline().key(topic) for topic in earlier.values()] == keys
    assert draft.outline().key(topic_of(draft, "chess")) == "documents/4"
    assert not described(draft).is_stale


def test_what_was_merged_or_deleted_does_not_come_back():
    draft = fitted()
    edits.merge(draft, topic_of(draft, "sailing"), [topic_of(draft, "baking")])
    edits.delete(draft, topic_of(draft, "astronomy"))
    refit(draft := reopened(draft, WITH_MORE), TopicOptions(depth=1))
    assert draft.outline().children[draft.root] == [topic_of(draft, "sailing")] == [topic_of(draft, "baking")]
    assert topic_of(draft, "astronomy") == draft.root


def test_a_moved_item_stays_when_it_is_rewritten():
    draft, rows = fitted(), stories()
    draft.pin([NOTES.ids[NOTES.items["key"].index_of(rows[0]["id"])]], baking := topic_of(draft, "baking"))
    rewritten = matrix([rows[0] | {"text": "The mast, the keel and the rudder."}, *rows[1:]])
    refit(draft := reopened(draft, rewritten), TopicOptions())
    assert draft.places[rewritten.ids[rewritten.items["key"].index_of(rows[0]["id"])]] == baking


def test_an_edited_tree_is_whole_again_when_its_items_return():
    draft = fitted()
    edits.create(draft, draft.root, NOTES.ids[:5])
    assert state(reopened(reopened(draft, matrix(stories(subjects=["chess"]))), NOTES)) == state(draft)


def test_no_topic_goes_under_itself_and_the_root_stays():
    draft = fitted(TWO_LEVELS)
    top = topic_of(draft, "baking")
    with pytest.raises(UsageError, match="is part of"):
        edits.move(draft, top, draft.outline().children[top][0])
    with pytest.raises(UsageError, match="root"):
        edits.delete(draft, draft.root)


START = fitted(TWO_LEVELS)
EDIT = st.tuples(st.sampled_from(["rename", "move", "merge", "delete", "pin", "create"]), st.integers(), st.integers())


def edited(steps):
    """The drafts after each edit that changed something, and the first one."""
    drafts = [reopened(START)]
    for number, (action, one, other) in enumerate(steps):
        draft = reopened(drafts[-1])
        first, second = (list(draft.topics)[place % len(draft.topics)] for place in (one, other))
        some = NOTES.ids[other % 30 :][:4]
        with suppress(UsageError):
            {
                "rename": lambda d=draft, t=first: d.mark(t, name="Mine"),
                "move": lambda d=draft, t=first, u=second: edits.move(d, t, u),
                "merge": lambda d=draft, t=first, u=second: edits.merge(d, t, [u]),
                "delete": lambda d=draft, t=first: edits.delete(d, t),
                "pin": lambda d=draft, t=first, items=some: d.pin(items, t),
                "create": lambda d=draft, t=first, items=some: edits.create(d, t, items, "New"),
            }[action]()
            draft.tidy()
            draft.remember(number, action)
            if len(draft.ontology.history) == len(drafts):
                drafts.append(draft)
    return drafts


@settings(max_examples=40)
@given(st.lists(EDIT, max_size=6))
def test_edits_leave_a_tree_and_undo_takes_each_back(steps):
    *earlier, draft = edited(steps)
    outline = draft.outline()
    assert len({outline.key(topic) for topic in outline.below(draft.root)}) == len(draft.topics)
    assert members(draft, draft.root) == set(NOTES.ids)
    for before in reversed(earlier):
        (draft := reopened(draft)).undo()
        assert state(draft) == state(before)


@settings(max_examples=20)
@given(st.lists(EDIT, min_size=1, max_size=5), st.sampled_from([WITH_MORE, WITH_CHESS]), st.sampled_from([None, 2, 5]))
def test_any_edits_survive_a_load_and_a_refit(steps, notes, count):
    before = edited(steps)[-1]
    refit(after := reopened(before, notes), TopicOptions(count=count, depth=2))
    outline = after.outline()
    assert len({outline.key(topic) for topic in outline.below(after.root)}) == len(after.topics)
    assert members(after, after.root) == set(notes.ids)
    for topic, subject in before.topics.items():
        if subject.edited:
            assert after.topics[topic] == subject
            assert members(after, topic) & set(NOTES.ids) == members(before, topic)
    assert all(after.places[item] == pin.topic for item, pin in before.ontology.pins.items())
