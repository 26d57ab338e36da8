"""Keeping an ontology in step with its items."""

from collections import Counter

import numpy as np

from kbuild.learn.items import Numbers
from kbuild.learn.ontology.draft import Draft
from kbuild.learn.ontology.likeness import direction


def follow_items(draft: Draft) -> None:
    """Place the new items. In an edited tree, those that have gone keep their places until a refit, and may return.

    All that came since the last fit are placed again by those that were there, so the order of loads does not matter.
    """
    ontology, present = draft.ontology, draft.matrix.row_of
    if ontology.seen == draft.matrix.fingerprint:
        return
    is_edited = any(subject.edited for subject in draft.topics.values())
    for item, topic in list(draft.places.items()):
        if not (is_edited or item in present) or item in ontology.joined or topic not in draft.topics:
            del draft.places[item]
    ontology.joined.clear()
    _follow_pins(draft)
    new = [item for item in draft.matrix.ids if item not in draft.places]
    if new:
        draft.places.update(zip(new, _likeliest(draft, draft.matrix.rows(new)), strict=True))
        ontology.joined.update(dict.fromkeys(new, True))


def _follow_pins(draft: Draft) -> None:
    """A document that was rewritten has a new id. It is known by its title, if that is unambiguous."""
    pins, present = draft.ontology.pins, draft.matrix.row_of
    if away := {pin.title: item for item, pin in pins.items() if item not in present}:
        titles = {item: draft.title_digest(item) for item in present if item not in draft.places and item not in pins}
        counts = Counter(titles.values())
        for item, title in titles.items():
            if title in away and counts[title] == 1:
                pins[item] = pins.pop(away[title])
    for item, pin in list(pins.items()):
        if pin.topic not in draft.topics:  # it was undone
            del pins[item]
        elif item in present:
            draft.places[item] = pin.topic


def _likeliest(draft: Draft, rows: Numbers) -> list[str]:
    """From the root down, to the nearest centroid. A topic's own items compete with its subtopics."""
    tfidf, outline, own, held = draft.matrix.tfidf, draft.outline(), draft.own_rows(), draft.all_rows()
    entries = {subject.entry: topic for topic, subject in draft.topics.items() if subject.entry}
    metadata = draft.matrix.items["metadata"].gather(rows).to_list()
    starts = [next((entries[e] for e in map(str.lower, listed) if e in entries), draft.root) for listed in metadata]
    places = np.array(starts, object)
    for topic in outline.below(draft.root):
        here, children = np.flatnonzero(places == topic), outline.children[topic]
        if len(here) and children:
            directions = [direction(tfidf, part) for part in (own[topic], *(held[child] for child in children))]
            nearest = (tfidf[rows[here]] @ np.stack(directions, axis=1)).argmax(axis=1)
            places[here] = np.array([topic, *children], object)[nearest]
    return list(places)
