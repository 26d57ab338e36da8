"""Which mailboxes are one person. A shared name is never enough: there must be a second sign."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from scipy.cluster.hierarchy import DisjointSet

from kbuild.link.people.addresses import domain_of, full_name_key, is_public, is_within
from kbuild.records.spelling import name_words

_MOST_NAMESAKES = 30


@dataclass
class Mailbox:
    """What the mail shows of one canonical address."""

    address: str
    spellings: set[str] = field(default_factory=set)
    own_names: Counter[str] = field(default_factory=Counter)
    given_names: Counter[str] = field(default_factory=Counter)  # by those who write to it
    threads: set[str] = field(default_factory=set)  # in which it wrote
    messages: set[str] = field(default_factory=set)  # that it wrote or got
    contacts: set[str] = field(default_factory=set)
    written: int = 0
    generated: int = 0

    @property
    def name(self) -> str:
        return commonest(self.own_names or self.given_names)


def commonest(names: Counter[str]) -> str:
    return min(names, key=lambda name: (" " not in name, -names[name], name), default="")


def merge(
    addresses: Iterable[str], people: dict[str, Mailbox], same: list[list[str]], different: list[list[str]]
) -> tuple[DisjointSet, dict[str, str]]:
    """The sets of `addresses`, and why each was joined. `same` and `different` are the user's word on addresses."""
    sets, reasons = DisjointSet(addresses), {}
    for first, *others in same:
        for address in others:
            sets.merge(first, address)
            reasons[address] = "curated"
    namesakes: dict[str, list[Mailbox]] = defaultdict(list)
    for address in sorted(people):
        if (name := people[address].name) and (key := full_name_key(name)):
            namesakes[key].append(people[address])
    for group in namesakes.values():
        addressed = sum("@" in mailbox.address for mailbox in group)
        for one, other in combinations(group if len(group) <= _MOST_NAMESAKES else (), 2):
            leaders = {sets[one.address], sets[other.address]}
            is_barred = len(leaders) == 1 or any(leaders <= {sets[name] for name in apart} for apart in different)
            if not is_barred and (sign := _second_sign(one, other, addressed)):
                sets.merge(one.address, other.address)
                reasons[one.address if other.address in reasons else other.address] = f"same name, {sign}"
    return sets, reasons


def _second_sign(one: Mailbox, other: Mailbox, addressed: int) -> str | None:
    initials = [{word for word in name_words(mailbox.name) if len(word) == 1} for mailbox in (one, other)]
    if all(initials) and initials[0] != initials[1]:
        return None
    domains = domain_of(one.address), domain_of(other.address)
    if not all(domains):
        return "only one address has it" if addressed == 1 and any(domains) else None
    users = [mailbox.address.rpartition("@")[0] for mailbox in (one, other)]
    is_private = any(map(is_public, domains))
    is_related = not is_private and (is_within(*domains) or is_within(*domains[::-1]))
    if users[0] == users[1] and (is_related or not _is_made_of(users[0], one.name)):
        return "same user name"
    if one.messages & other.messages:
        return None  # nobody needs to write to one person twice
    if is_related:
        # An organisation numbers its namesakes.
        return "same organisation" if re.sub(r"\d", "", users[0]) != re.sub(r"\d", "", users[1]) else None
    if one.threads & other.threads and other.address not in one.contacts:
        return "same thread"
    return "same contacts" if is_private and domains[0] != domains[1] and one.contacts & other.contacts else None


def _is_made_of(user: str, name: str) -> bool:
    """Any Ada Byrne could be `abyrne`."""
    for word in name_words(name):
        user = user.replace(word, "")
    return len(re.sub(r"[\W_]", "", user)) <= 2
