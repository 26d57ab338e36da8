"""Ten times Reuters in every stage but parsing, whose cost for a text does not depend on the others.

The findings of Reuters are rewritten as its texts are (see growth.py), and put into the cache. The loads then read,
link and write at full size. The last row adds the parsing back by arithmetic, and is an estimate.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import polars as pl
from benchmarks.growth import TIMES, Rewrite, grown, rewrites
from benchmarks.harness import Comparison, Measurement
from benchmarks.scale import compare_browsing
from benchmarks.stories import Row, documents, first_load, full_build, stopped_afterwards, stories_file, write_rows

from kbuild.link.documents import ids_for
from kbuild.pipeline.cache import KEY, Cache
from kbuild.pipeline.load import CACHE_FOLDER
from kbuild.read import read_file
from kbuild.records.findings import Findings
from kbuild.records.texts import ReadOptions

_WORDS_IN = {"mentions": ("surface", "form"), "statements": ("subject_text", "object_text", "speaker")}


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    rows = documents(data, "reuters")
    folder, full = full_build(data, scratch)
    [cache] = (folder / CACHE_FOLDER).glob("parsed-*")
    texts = pl.Series([text.text for text in read_file(stories_file(data, scratch), ReadOptions()).texts])
    known = pl.DataFrame({KEY: ids_for("Document", texts), "text": texts}).unique(KEY)
    known = known.join(Cache(cache, Findings).frame(), on=KEY)
    copies = rewrites(rows)
    small, once = first_load(seeded(scratch / "parsed-once.jsonl", rows, copies[:1], known, cache.name))
    large, tenfold = first_load(seeded(scratch / "parsed-tenfold.jsonl", rows, copies, known, cache.name))
    yield Comparison(f"load {TIMES} x {len(rows):,} stories, already parsed", tenfold, "1 x", once, 1 / 11)
    yield from compare_browsing(small, large)
    estimate = Measurement(
        tenfold.seconds + TIMES * (full.seconds - once.seconds),
        0,
        tenfold.cpu_seconds + TIMES * (full.cpu_seconds - once.cpu_seconds),
    )
    yield Comparison(f"load {TIMES} x, with parsing: an estimate", estimate, "1 x", full, 1 / 11)


def seeded(source: Path, rows: list[Row], copies: Sequence[Rewrite], known: pl.DataFrame, cache_name: str) -> Path:
    """Write the copies to `source`, and their findings into the knowledge base that `first_load` will use."""
    with stopped_afterwards(source.with_suffix("")) as kb:
        kb._folder.create()
    cache = Cache(kb.location / CACHE_FOLDER / cache_name, Findings)
    for rewrite in copies:
        found = known.with_columns(_rewritten(known[column], fields, rewrite) for column, fields in _WORDS_IN.items())
        keys = ids_for("Document", pl.Series(list(map(rewrite, known["text"]))))
        lines = found.drop(KEY, "text").write_ndjson().encode().splitlines()
        cache.add(keys.to_list(), list(map(msgspec.Raw, lines)))
    return write_rows(source, grown(rows, copies))


def _rewritten(records: pl.Series, fields: Sequence[str], rewrite: Rewrite) -> pl.Series:
    flat = records.explode().struct.unnest()
    old = pl.concat(flat[field] for field in fields).drop_nulls().unique().to_list()
    new = list(map(rewrite, old))
    return records.list.eval(pl.element().struct.with_fields(pl.field(field).replace(old, new) for field in fields))
