"""The lines of Postfix and Amavis that matter, as columns."""

import re
from enum import IntEnum

import polars as pl

from kbuild.read import limits

PIECE_BYTES = 8_000_000


class Event(IntEnum):
    NAMED = 0  # Postfix gives the Message-ID of a queue id,
    QUEUED = 1  # its sender,
    SENT = 2  # a recipient,
    REMOVED = 3  # or frees it
    DELIVERED = 4  # those joined; without a recipient, a message that Postfix handled and did not deliver
    PASSED = 5  # Amavis let a message through


EVENT_COLUMNS = pl.Schema(
    {
        "line": pl.UInt32(),
        "event": pl.UInt8(),
        "queue": pl.String(),  # host and queue id
        "message_id": pl.String(),
        "sender": pl.String(),
        "recipient": pl.String(),
        "next_queue": pl.String(),  # the id under which the next server queued it
        "local": pl.Boolean(),  # the recipient's mailbox is here
        "time": pl.Datetime("ms"),  # by the server's clock
        "offset": pl.Int16(),  # minutes east of UTC, if the log says
    }
)
UNKNOWN_YEAR = 1904  # a leap year in which no log was written

_CLOCK = re.compile(rb"\d\d:\d\d:\d\d")
_CLASSIC = r"[A-Z][a-z]{2} +[0-9]{1,2} [0-9:]{8}"
_STAMPS = (  # a pattern, what to put before its match, and how to read that
    (f"^{_CLASSIC}", f"{UNKNOWN_YEAR} ", "%Y %b %e %T"),
    (r"[0-9-]{10}T[0-9:]{8}", "", "%FT%T"),
    (r"[0-9-]{10} [0-9:]{8}", "", "%F %T"),
    (f"[0-9]{{4}} {_CLASSIC}", "", "%Y %b %e %T"),
    (_CLASSIC, f"{UNKNOWN_YEAR} ", "%Y %b %e %T"),
)
_ENTRY = r"^Passed (?<verdict>[A-Z-]+)[^<]*<(?<sender>[^<>]*)> -> (?<recipients>(?:<[^<>]*>,?)+)(?:, |$)"
# Not a delivery: the message was thrown away, or handed to a filter or alias whose own delivery is logged too.
_PASSED_ON = (
    r"status=sent \((?:forwarded as |250 [\d. ]*Ok, discarded"
    r"|delivered via \S*(?:spam|filter|amavis|clam|scan)\S* service"
    r"|.*from MTA\((?:smtp:)?\[(?:127\.0\.0\.1|::1)\].*queued as )"
)
_SAME_ENTRY_SECONDS = 60


def next_quiet_line(data: bytearray, position: int) -> int | None:
    """Return where a line starts that opens a new second, so that the lines of one entry stay together."""
    start, before = data.find(b"\n", position) + 1, None
    while start and (end := data.find(b"\n", start) + 1):
        clock = found[0] if (found := _CLOCK.search(data, start, end)) else None
        if (before and clock != before and data.find(b"...\n", start - 2000, start) < 0) or start > position + 400_000:
            return start
        start, before = end, clock
    return None


def events_of(piece: bytes) -> pl.DataFrame:
    """Return the events in whole lines of a log: Postfix's in their order, then those of Amavis."""
    valid = piece if piece.isascii() else piece.decode(errors="replace").encode()
    lines = pl.read_lines(valid or b"\n", name="text", row_index_name="line")
    lines = lines.filter(pl.col("text").str.contains(r": (?:to=<|from=<|message-id=|removed|\(\d)"))
    lines = lines.with_columns(pl.col("text").str.strip_chars_end())
    parts = lines.with_columns(pl.col("text").str.splitn(": ", 3).struct.rename_fields(["head", "id", "body"])).unnest(
        "text"
    )
    frames = [pl.DataFrame(schema=EVENT_COLUMNS), _postfix_events(parts)]
    if (is_amavis := parts["id"].str.starts_with("(")).any():
        frames.append(_amavis_events(lines.filter(is_amavis)))
    events = pl.concat(frames, how="diagonal_relaxed").cast(EVENT_COLUMNS)
    return events.with_columns(pl.col("sender", "recipient", "message_id").str.head(limits.FIELD_CHARACTERS))


def _postfix_events(parts: pl.DataFrame) -> pl.DataFrame:
    body, event = pl.col("body"), pl.col("event")
    kind = (
        pl.when(body.str.starts_with("to=<"))
        .then(
            pl.when(body.str.contains(" status=sent (", literal=True), body.str.ends_with(")")).then(Event.SENT.value)
        )
        .when(body.str.starts_with("from=<"))
        .then(Event.QUEUED.value)
        .when(body.str.starts_with("message-id="))
        .then(Event.NAMED.value)
        .when(body == "removed")
        .then(Event.REMOVED.value)
    )
    rows = parts.with_columns(event=kind).drop_nulls("event").with_columns(host=_host())

    def of(wanted: Event, column: str = "body") -> pl.Expr:
        return pl.when(event == wanted.value).then(column)

    def address(wanted: Event, opening: str) -> pl.Expr:
        return of(wanted).str.splitn(">", 2).struct[0].str.slice(len(opening)).str.to_lowercase()

    sent, head = of(Event.SENT), of(Event.SENT, "head")
    timed = rows.hstack(_times(rows.select(head).to_series()))
    return timed.filter(
        (event != Event.SENT.value) | (pl.col("time").is_not_null() & ~sent.str.contains(_PASSED_ON))
    ).select(
        *("line", "event", "time", "offset"),
        queue=pl.concat_str("host", "id", separator=" "),
        message_id=of(Event.NAMED).str.slice(len("message-id=")).str.strip_chars("<> ").replace("", None),
        sender=address(Event.QUEUED, "from=<"),
        recipient=address(Event.SENT, "to=<"),
        next_queue=pl.col("host") + sent.str.extract(r"queued as \w+", 0).str.slice(len("queued as")),
        local=head.str.contains("/(?:local|virtual|lmtp)") | sent.str.contains("via dovecot", literal=True),
    )


def _amavis_events(lines: pl.DataFrame) -> pl.DataFrame:
    parts = pl.col("text").str.splitn(": (", 2).struct.rename_fields(["head", "rest"])
    rest = pl.col("rest").str.splitn(") ", 2).struct.rename_fields(["id", "body"])
    body = pl.col("body")
    goes_on = body.str.starts_with("...")
    rows = (
        lines.select("line", parts)
        .unnest("text")
        .select("line", "head", rest)
        .unnest("rest")
        .filter(goes_on | body.str.starts_with("Passed ") | body.str.ends_with("..."))
        .with_columns(host=_host())
    )
    # A long entry is split over lines, with "..." on both sides of each cut.
    is_split = goes_on | body.str.ends_with("...")
    joined = (
        rows.filter(is_split)
        .with_columns(entry=(~goes_on).cum_sum().over("host", "id"))
        .group_by("host", "id", "entry")
        .agg(pl.col("line", "head").first(), body.str.strip_prefix("...").str.strip_suffix("...").str.join())
    )
    fields = pl.col("fields")
    entries = (
        pl.concat([rows.filter(~is_split), joined.select(rows.columns)])
        .with_columns(body.str.extract_groups(_ENTRY).struct.unnest(), fields=_between(body, " -> ", ", Subject: "))
        .filter(~pl.col("verdict").is_in(["SPAM", "SPAMMY"]), pl.col("sender") != "", fields.str.contains(">, "))
        .sort("line")
    )
    passed = (
        entries.hstack(_times(entries["head"]))
        .drop_nulls("time")
        .select(
            *("line", "host", "id", "time", "offset"),
            event=Event.PASSED.value,
            queue=pl.col("host")
            + " "
            + pl.coalesce(_between(fields, name, ",") for name in ("Queue-ID: ", "queued_as: ")),
            message_id=_between(fields, ", Message-ID: ", ", ").str.strip_chars("<>").replace("", None),
            sender=pl.col("sender").str.to_lowercase(),
            recipient=pl.col("recipients").str.to_lowercase().str.strip_chars("<>,").str.split(">,<"),
            local=body.str.contains(r"^[^<]*\{Relayed(?:Tagged)?(?:Inbound|Internal)(?:,Quarantined)?\}"),
        )
    )
    # An entry can be followed by one more line for each recipient. Its id comes round again much later.
    same = pl.all_horizontal(pl.col("host", "id", "recipient") == pl.col("host", "id", "recipient").shift())
    repeats = same & (pl.col("time").diff().dt.total_seconds().abs() < _SAME_ENTRY_SECONDS)
    ordered = passed.explode("recipient").sort("id", "host", "recipient", "line")
    return ordered.filter(~repeats.fill_null(False)).drop("host", "id")


def _after(text: pl.Expr, mark: str) -> pl.Expr:
    return text.str.splitn(mark, 2).struct[1]


def _between(text: pl.Expr, opening: str, closing: str) -> pl.Expr:
    return _after(text, opening).str.splitn(closing, 2).struct[0]


def _host() -> pl.Expr:
    """The word after the time."""
    return _after(pl.col("head"), ":").str.splitn(" ", 3).struct[1]


def _times(heads: pl.Series) -> pl.DataFrame:
    """The `time` and `offset` with which lines begin. Each form is tried on the lines that no earlier one fitted."""
    times = (
        heads.alias("head").to_frame().with_columns(time=pl.lit(None, pl.Datetime("ms")), zone=pl.lit(None, pl.String))
    )
    open_head = pl.when(pl.col("time").is_null()).then("head")
    for pattern, prefix, form in _STAMPS:
        if times["time"].null_count() == heads.null_count():
            break
        stamp = open_head.str.extract(pattern, 0)
        zone = open_head.str.extract(r"[+-]\d\d:?\d\d |\dZ ", 0) if form.startswith("%F") else pl.lit(None, pl.String)
        time = (prefix + stamp).str.to_datetime(form, time_unit="ms", strict=False)
        times = times.with_columns(time=pl.coalesce("time", time), zone=pl.coalesce("zone", zone))
    offsets = {zone: _minutes(zone.strip()) for zone in times["zone"].drop_nulls().unique()}
    return times.select("time", offset=pl.col("zone").replace_strict(offsets, default=None, return_dtype=pl.Int16))


def _minutes(zone: str) -> int:
    return 0 if zone.endswith("Z") else int(zone[0] + "1") * (int(zone[1:3]) * 60 + int(zone[-2:]))
