"""Writing mail for tests."""

import struct

ADA, OMAR, LENA = "Ada Byrne <ada@acme.example>", "Omar Haddad <omar@acme.example>", "Lena Voss <lena@beta.example>"
ON_LIST = {"to": "garden@lists.example.org", "list_post": "<mailto:garden@lists.example.org>"}
SEPARATOR = "From someone@example.org Mon Mar  4 09:00:00 2024\n"


def mail(key, author=ADA, to=OMAR, body="The steel mill opens on Monday.", *, day=4, parent=None, **headers):
    """A header given as None is left out."""
    fields = {
        "from": author,
        "to": to,
        "subject": f"Note {key}",
        "date": f"{day} Mar 2024 10:00:00 +0100",
        "message_id": f"<{key}@example.org>",
        "in_reply_to": parent and f"<{parent}@example.org>",
        **headers,
    }
    lines = [f"{name.replace('_', '-').title()}: {value}\n" for name, value in fields.items() if value is not None]
    return "".join(lines) + f"\n{body}\n"


def mbox(*messages, separator=SEPARATOR):
    return "".join(f"{separator}{message}\n" for message in messages)


def postfix(queue, sender, *recipients, message=None, stamp="2024-03-04T10:00:00+01:00", reply="250 Ok", agent="smtp"):
    lines = [
        f"cleanup[1]: {queue}: message-id=<{message or queue}@example.org>",
        f"qmgr[2]: {queue}: from=<{sender}>, size=900, nrcpt={len(recipients)} (queue active)",
        *(
            f"{agent}[3]: {queue}: to=<{one}>, relay=there, delay=1, dsn=2.0.0, status=sent ({reply})"
            for one in recipients
        ),
        f"qmgr[2]: {queue}: removed",
    ]
    return "".join(f"{stamp} mx postfix/{line}\n" for line in lines)


def outlook(properties, recipients=(), attachments=()):
    """The bytes of a .msg file. Each argument maps MAPI property ids to text, bytes or whole numbers."""

    def storage(values, header):
        streams, table = {}, header
        for code, value in values.items():
            kind = {str: 0x1F, bytes: 0x102, int: 3}[type(value)]
            if kind != 3:
                streams[f"__substg1.0_{code:04X}{kind:04X}"] = value.encode("utf-16-le") if kind == 0x1F else value
            table += struct.pack("<HHIQ", kind, code, 6, value if kind == 3 else len(value))
        return {**streams, "__properties_version1.0": table}

    root = storage(properties, struct.pack("<8x4I8x", *[len(recipients), len(attachments)] * 2))
    for prefix, parts in (("recip", recipients), ("attach", attachments)):
        root |= {f"__{prefix}_version1.0_#{number:08X}": storage(part, bytes(8)) for number, part in enumerate(parts)}
    return _compound_file(root)


def _compound_file(root):
    """The simplest valid layout: all streams are small, and siblings hang in a chain."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    entries, small, small_table = [], bytearray(), []

    def chain(table, data, size):
        count = -(-len(data) // size)
        start = len(table)
        table += [*range(start + 1, start + count), end][:count]
        return start if count else end, bytes(data).ljust(count * size, b"\0")

    def add(name, content):
        entry = {"name": name, "type": 2, "next": free, "child": free, "start": 0, "size": 0}
        entries.append(entry)
        if isinstance(content, bytes):
            entry["start"], padded = chain(small_table, content, 64)
            entry["size"] = len(content)
            small.extend(padded)
            return entry
        entry["type"], last, link = 1, entry, "child"
        for child in sorted(content, key=lambda name: (len(name), name.upper())):
            last[link] = len(entries)
            last, link = add(child, content[child]), "next"
        return entry

    table = [0xFFFFFFFD]
    top = add("Root Entry", root)
    top["type"], top["size"] = 5, len(small)
    top["start"], streams = chain(table, small, 512)
    small_start, small_sectors = chain(table, struct.pack(f"<{len(small_table)}I", *small_table), 512)
    listing = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ",
            *(entry["name"].encode("utf-16-le"), 2 * len(entry["name"]) + 2, entry["type"], 1, free),
            *(entry[field] for field in ("next", "child", "start", "size")),
        )
        for entry in entries
    )
    listing_start, listing = chain(table, listing, 512)
    header = struct.pack(
        "<8s16x5H6x10I",
        *(bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6),
        *(0, 1, listing_start, 0, 4096, small_start, len(small_sectors) // 512, end, 0, 0),
    )
    sectors = struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff")
    return header.ljust(512, b"\xff") + sectors + streams + small_sectors + listing
