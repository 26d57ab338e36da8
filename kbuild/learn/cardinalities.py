"""The cardinality of each relation, as its `vote`: an index of CARDINALITIES.

Both take one row for each overlap of an instance `first` of `source` with an instance `second` of `target`.
"""

import polars as pl

PAIR = ("source", "target")
_PLACE = (*PAIR, "document")
_ENDS = ("first", "second")
_FURTHER = 2  # times as far as its nearest one, a partner still counts
_USUAL = 2 / 3  # of a side's links must go to each instance's usual partner, for that to be its only one


def by_documents(overlaps: pl.DataFrame) -> pl.DataFrame:
    """Each document votes for an index of CARDINALITIES, by what holds for most of its links. Ties go to the looser."""
    # A window also catches the partners of an instance's neighbours, which lie further off than its own.
    # A compound instance is given the plain ones that are nearest to it, and claims no others.
    gap = pl.col("gap")
    first, second = (gap <= _FURTHER * gap.min().over(*_PLACE, end) for end in _ENDS)
    is_own = (first & (pl.col("whole") <= 0)) | (second & (pl.col("whole") >= 0))
    links = overlaps.filter(is_own).select(*_PLACE, "first", "second").unique()

    def has_several(end: str) -> pl.DataFrame:
        partners = links.group_by(*_PLACE, end).len()
        count = pl.col("len")
        return partners.group_by(_PLACE).agg(
            (2 * count.filter(count > 1).sum() > count.sum()).cast(pl.Int32).alias(end)
        )

    votes = has_several("first").join(has_several("second"), on=_PLACE)
    tally = votes.group_by(*PAIR, vote=pl.col("first") + 2 * pl.col("second")).len()
    return tally.sort("len", "vote").unique(PAIR, keep="last").drop("len")


def over_corpus(overlaps: pl.DataFrame) -> pl.DataFrame:
    """For things that are known across documents, of which one story shows few of the partners."""
    is_nearest = (pl.col("gap") == pl.col("gap").min().over(*_PLACE, end) for end in _ENDS)
    links = overlaps.filter(*is_nearest).unique([*_PLACE, *_ENDS]).group_by(*PAIR, *_ENDS).len()

    def has_several(end: str) -> pl.DataFrame:
        partners = links.group_by(*PAIR, end).agg(usual=pl.col("len").max(), all=pl.col("len").sum())
        return partners.group_by(PAIR).agg((pl.sum("usual") < _USUAL * pl.sum("all")).cast(pl.Int32).alias(end))

    votes = has_several("first").join(has_several("second"), on=PAIR)
    return votes.select(*PAIR, vote=pl.col("first") + 2 * pl.col("second"))
