"""Which domains are the organisation's own."""

from collections.abc import Iterable, Mapping

import polars as pl

from kbuild.link.people.addresses import is_public, is_within
from kbuild.records.mail import EXTERNAL, INTERNAL

_LEAST_SHARE = 0.1  # of all pairs, for a further domain


def internal_domains(seen: Iterable[str], local: set[str], pairs: pl.DataFrame, marks: Mapping[str, str]) -> list[str]:
    """Those of `seen` that the user marked, else the busiest and those with mailboxes on a logged server.

    `pairs` has the domains `one` and `other` of each two people of whom one addressed the other.
    """
    roots = [domain for domain, mark in marks.items() if mark == INTERNAL]
    # A server's own mailboxes show which subdomains are inside; without a log, all are taken to be.
    exact = {*local, *_covering(pairs)} if local and not roots else set()
    roots = roots or ([] if local else _covering(pairs))

    def is_internal(domain: str) -> bool:
        marked = [other for other, mark in marks.items() if mark in (INTERNAL, EXTERNAL) and is_within(domain, other)]
        if marked:
            return marks[max(marked, key=len)] == INTERNAL
        return domain in exact or any(is_within(domain, root) for root in roots)

    return [domain for domain in seen if is_internal(domain)]


def _covering(pairs: pl.DataFrame) -> list[str]:
    """An organisation is at one end of nearly all the mail that it keeps. On a public list nobody is."""
    found: list[str] = []
    least = _LEAST_SHARE * pairs.height
    while pairs.height:
        ends = pl.concat([pairs["one"], pairs.filter(pl.col("one") != pl.col("other"))["other"]]).drop_nulls()
        inside = dict(pairs.filter(pl.col("one") == pl.col("other"))["one"].value_counts().rows())
        ranked = sorted(((count, inside.get(domain, 0)), domain) for domain, count in ends.value_counts().rows())
        if not ranked:
            break
        (count, within), domain = ranked[-1]
        is_tie = len(ranked) > 1 and ranked[-2][0] == ranked[-1][0]
        # A second domain must have a life of its own, or it is only the busiest partner.
        if is_public(domain) or is_tie or count < max(least, pairs.height / 2) or (found and not within):
            break
        found.append(domain)
        pairs = pairs.filter(pl.col("one").ne_missing(domain), pl.col("other").ne_missing(domain))
    return found
