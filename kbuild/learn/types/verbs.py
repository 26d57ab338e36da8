"""Predicates of like meaning, by their wording alone."""

import re

from kbuild.records.mentions import word_set

_SYNONYMS = (
    "have include contain feature comprise consist_of come_with be_equipped_with",
    "use employ utilize utilise rely_on",
    "require need depend_on",
    "provide offer supply expose deliver",
    "support work_with be_compatible_with",
    "create generate produce make build manufacture",
    "control manage handle operate",
    "connect_to connect_with attach_to link_to be_connected_to be_attached_to be_linked_to",
    "send transmit emit",
    "replace supersede succeed",
    "cause trigger induce lead_to result_in",
    "buy acquire purchase take_over",
    "found establish set_up",
    "beat defeat",
    "be_part_of belong_to be_included_in",
    "be_in be_based_in be_located_in",
)
_MEANINGS = {phrase: line.split()[0] for line in _SYNONYMS for phrase in word_set(line)}
_LEADING = re.compile(r"^(?:agree|begin|start|continue) to ")


def meaning_of(predicate: str) -> str:
    """The same for "own" and "own half of", and for "buy" and "agree to acquire". "Be" counts with its next word."""
    words = _LEADING.sub("", predicate).split()
    openings = (" ".join(words[:length]) for length in (3, 2, 1))
    return next(filter(None, map(_MEANINGS.get, openings)), " ".join(words[: 1 + (words[:1] == ["be"])]))
