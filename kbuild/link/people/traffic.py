"""Who wrote to whom, how often and when. Correspondents are their row numbers in the directory."""

import polars as pl

from kbuild.records.mail import PERSON

_NUMBER = pl.UInt32


def numbered(address: pl.Expr, people: pl.DataFrame) -> pl.Expr:
    """The number of an address's correspondent; null if it is ignored."""
    numbers = people.select("spellings", number=pl.int_range(pl.len(), dtype=_NUMBER)).explode("spellings")
    return address.replace_strict(numbers["spellings"], numbers["number"], default=None, return_dtype=_NUMBER)


def deliveries(messages: pl.DataFrame, transactions: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    """One row for each `message`, `start` and `end`, however many mailboxes and logs tell of it.

    It has the `day`, whether the end was `addressed` rather than answered on a list, and whether it is `personal`.
    """
    common = {
        "message": pl.col("identity").hash(),
        "start": numbered(pl.col("author").struct["address"], people),
        "day": pl.col("day"),
    }
    on_list = (pl.col("mailing_list") != "") | (pl.col("recipients").list.len() == 0)
    stored = [
        messages.select("recipients", **common)
        .explode("recipients")
        .select(*common, end=numbered(pl.col("recipients").struct["address"], people), addressed=True),
        messages.filter(on_list).select(**common, end=numbered(pl.col("answered"), people), addressed=False),
    ]
    logged = transactions.select(
        message=pl.when(pl.col("message_id").is_not_null())
        .then(pl.col("message_id").hash())
        .otherwise(pl.col("time").hash()),
        start=_numbered_categories(transactions["sender"], people),
        day=pl.col("time").dt.date(),
        end=_numbered_categories(transactions["recipient"], people),
        addressed=True,
    )
    automatic = messages.filter(pl.col("automatic") != "")["identity"].hash().implode()
    is_person = pl.lit(people["kind"] == PERSON)
    return (
        pl.concat([*stored, logged])
        .group_by("message", "start", "end")
        .agg(pl.col("day").min(), pl.col("addressed").any())
        .with_columns(
            personal=(
                is_person.gather("start") & is_person.gather("end") & (pl.col("start") != pl.col("end"))
            ).fill_null(False)
            & ~pl.col("message").is_in(automatic)
        )
    )


def _numbered_categories(addresses: pl.Series, people: pl.DataFrame) -> pl.Series:
    """Looks each distinct address up once."""
    distinct = addresses.unique()
    numbers = pl.select(numbered(pl.lit(distinct.cast(pl.String)), people)).to_series()
    return addresses.to_physical().replace_strict(distinct.to_physical(), numbers, return_dtype=_NUMBER).cast(_NUMBER)


def wrote_to(delivered: pl.DataFrame) -> pl.DataFrame:
    """`start`, `end`, `count`, `weight`, `first`, `last` and `addressed` for each two people."""
    # In whole millionths, so that the order of adding cannot matter.
    share = 1_000_000 // pl.len().over("message", "start").cast(pl.Int64)
    return (
        delivered.filter("personal")
        .with_columns(share=share)
        .group_by("start", "end")
        .agg(
            pl.col("addressed").any(),
            count=pl.len(),
            weight=(pl.col("share").sum() / 1_000_000).round(3),
            first=pl.col("day").min(),
            last=pl.col("day").max(),
        )
        .sort("start", "end")
    )


def activity(delivered: pl.DataFrame) -> pl.DataFrame:
    """For each correspondent's `number`, the messages `sent` and `received`, in all and on each of its `days`."""

    def daily(end: str, name: str) -> pl.DataFrame:
        once = delivered.select("message", "day", number=end).drop_nulls("number").unique(["message", "number"])
        return once.group_by("number", "day").len(name)

    days = (
        daily("start", "sent")
        .join(daily("end", "received"), on=["number", "day"], how="full", coalesce=True, nulls_equal=True)
        .with_columns(pl.col("sent", "received").fill_null(0))
        .sort("number", "day")
    )
    is_dated = pl.col("day").is_not_null()
    return days.group_by("number").agg(
        pl.col("sent", "received").sum(),
        first=pl.col("day").min(),
        last=pl.col("day").max(),
        days=pl.col("day").drop_nulls(),
        sent_by_day=pl.col("sent").filter(is_dated),
        received_by_day=pl.col("received").filter(is_dated),
    )
