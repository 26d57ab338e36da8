"""The correspondents: their addresses, their names, and whether each is a person, a list or a robot."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

import polars as pl

from kbuild.link.people import addresses
from kbuild.link.people.identity import Mailbox, commonest, merge
from kbuild.records.curation import Curation
from kbuild.records.mail import AUTO_REPLY, LIST, PERSON, ROBOT, ROLES

_MOST_OWN_NAMES = 5  # an address that signs with more full names speaks for others, as a ticket system does
_MOST_CONTACTS = 20  # recipients of a message that still shows who knows whom
_MOST_SPELLINGS = 100
_COLUMNS = pl.Schema(
    {
        "key": pl.String(),
        "name": pl.String(),
        "kind": pl.String(),
        "spellings": pl.List(pl.String),
        "names": pl.List(pl.String),
        "merges": pl.List(pl.String),
        "domains": pl.List(pl.String),
    }
)


def directory(messages: pl.DataFrame, logged: Iterable[str], curation: Curation) -> pl.DataFrame:
    """One row a correspondent, sorted by `key`, its least address. `spellings` has all its addresses."""
    apart = [[name.lower() for name in group] for group in curation.different]
    # Two tags of one mailbox stay apart if the user says so.
    verbatim = {
        one
        for group in apart
        for one in group
        if list(map(addresses.canonical, group)).count(addresses.canonical(one)) > 1
    }

    def canonical(address: str) -> str:
        return address if address in verbatim else addresses.canonical(address)

    mailboxes = _mailboxes(messages, logged, canonical)
    for name in curation.ignore:
        if "@" in name:
            mailboxes.pop(canonical(name.lower()), None)
    lists = {*map(canonical, messages["mailing_list"].unique()), *map(addresses.list_served_by, mailboxes)}
    marks = {canonical(address): mark for address, mark in curation.marks.items() if mark in ROLES}
    roles = {address: marks.get(address) or _role(mailbox, address in lists) for address, mailbox in mailboxes.items()}
    people = {address: mailbox for address, mailbox in mailboxes.items() if roles[address] == PERSON}

    by_name: dict[str, list[str]] = defaultdict(list)
    for address in sorted(people):
        by_name[people[address].name.lower()].append(address)

    def meant(name: str) -> list[str]:
        """A name stands for an address only if no other address has it."""
        found = [canonical(name)] if canonical(name) in mailboxes else by_name.get(name, [])
        return found if len(found) == 1 else []

    same = [found for group in curation.same if (found := [one for name in group for one in meant(name.lower())])]
    different = [[one for name in group for one in meant(name)] for group in apart]
    sets, reasons = merge(mailboxes, people, same, different)
    groups: dict[str, list[Mailbox]] = defaultdict(list)
    for address in sorted(mailboxes):
        groups[sets[address]].append(mailboxes[address])
    chosen = {sets[group[0]]: mailboxes[group[0]] for group in same}
    rows = [
        _row(group, chosen.get(root), roles[chosen.get(root, group[0]).address], reasons)
        for root, group in groups.items()
    ]
    return pl.DataFrame(rows, schema=_COLUMNS, orient="row").sort("key")


def _mailboxes(messages: pl.DataFrame, logged: Iterable[str], canonical: Callable[[str], str]) -> dict[str, Mailbox]:
    mailboxes: dict[str, Mailbox] = {}
    by_spelling: dict[str, Mailbox] = {}

    def mailbox(spelling: str) -> Mailbox:
        if spelling not in by_spelling:
            address = canonical(spelling)
            by_spelling[spelling] = mailboxes.setdefault(address, Mailbox(address))
            mailboxes[address].spellings.add(spelling)
        return by_spelling[spelling]

    for spelling in logged:
        mailbox(spelling)
    columns = messages.select("id", "thread", "author", "recipients", "automatic", "mailing_list", "answered")
    for message, thread, author, recipients, automatic, mailing_list, answered in columns.iter_rows():
        others = [mailbox(recipient["address"]) for recipient in recipients]
        for other, recipient in zip(others, recipients, strict=True):
            other.messages.add(message)
            if recipient["name"] and " via " not in recipient["name"]:
                other.given_names[addresses.plain_name(recipient["name"])] += 1
        if not author:
            continue
        writer = mailbox(author["address"])
        writer.written += 1
        writer.generated += automatic not in ("", AUTO_REPLY)
        writer.threads.add(thread)
        writer.messages.add(message)
        if author["name"]:
            writer.own_names[addresses.plain_name(author["name"])] += 1
        for other in [*(others if len(others) <= _MOST_CONTACTS else ()), *([mailbox(answered)] if answered else ())]:
            if other is not writer and other.address != mailing_list:
                writer.contacts.add(other.address)
                other.contacts.add(writer.address)
    return mailboxes


def _role(mailbox: Mailbox, is_list: bool) -> str:
    if addresses.is_robot(mailbox.address):
        return ROBOT
    if is_list or (addresses.is_on_list_host(mailbox.address) and not mailbox.written):
        return LIST
    full_names = set(map(addresses.full_name_key, mailbox.own_names))
    return ROBOT if 0 < mailbox.written == mailbox.generated or len(full_names) > _MOST_OWN_NAMES else PERSON


def _row(group: list[Mailbox], chosen: Mailbox | None, role: str, reasons: dict[str, str]) -> tuple[object, ...]:
    key = group[0].address
    busiest_first = sorted(group, key=lambda one: (one is not chosen, "@" not in one.address, -one.written))
    spellings = [
        spelling for one in busiest_first for spelling in sorted(one.spellings, key=lambda text: (len(text), text))
    ]
    own = sum((one.own_names for one in group), Counter[str]())
    names = own or sum((one.given_names for one in group), Counter[str]())
    # The names on the mail of a list or robot are often those of its users.
    is_named = role == PERSON or (role == ROBOT and len(own) == 1)
    name = ((chosen.name if chosen else "") or commonest(names)) if is_named else ""
    return (
        key,
        name or (spellings[0] if role == PERSON else key),
        role,
        spellings,
        sorted(names)[:_MOST_SPELLINGS] if is_named else [],
        [f"{one.address}: {reasons[one.address]}" for one in group if one.address in reasons],
        list(dict.fromkeys(filter(None, (addresses.domain_of(one.address) for one in busiest_first)))),
    )
