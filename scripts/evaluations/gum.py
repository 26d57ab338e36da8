"""Resolved pronouns and merged names for `docs.jsonl.gz`, as a load with default settings finds them."""

import json
import re
from difflib import SequenceMatcher
from pathlib import Path

import polars as pl

from kbuild.extract.text import extract_texts
from kbuild.extract.text.parser import load_parser
from kbuild.link.concepts import link_concepts
from kbuild.read.layout import tidy
from kbuild.records.columns import corpus_of
from kbuild.records.curation import Curation
from kbuild.records.findings import Findings
from kbuild.records.mentions import TERM
from kbuild.runtime.models import model_folder

_IS_PRONOUN = pl.col("anaphor") & ~pl.col("surface").str.contains(" ")
_IS_NAME = ((pl.col("kind") != TERM) | pl.col("surface").str.contains("^[A-Z]+$")) & ~_IS_PRONOUN
_TOKEN = re.compile(r"\w+|\S")


def evaluate(folder: Path, out: Path) -> None:
    documents = pl.read_ndjson(folder / "docs.jsonl.gz", schema={"id": pl.String, "text": pl.String})
    texts = [tidy(text) for text in documents["text"]]
    write_answers(documents, texts, extract_texts(load_parser(model_folder()), texts), out)


def write_answers(documents: pl.DataFrame, texts: list[str], findings: list[Findings], out: Path) -> None:
    linked = link_concepts(corpus_of(texts, findings), Curation()).mentions
    lines = []
    for number, (name, original) in enumerate(documents.iter_rows()):
        mentions = linked.filter(document=number)
        spans = _original_spans(original, texts[number], mentions.select("start", "end").rows())
        pronouns = [
            (spans[anaphor], spans[antecedent])
            for anaphor, antecedent in mentions.select("mention", "antecedent").drop_nulls().iter_rows()
            if spans[anaphor] and spans[antecedent]
        ]
        entities = mentions.filter(_IS_NAME).drop_nulls("concept").group_by("concept", maintain_order=True)
        names = [[spans[i] for i in group if spans[i]] for group in entities.agg("mention")["mention"].to_list()]
        lines.append(json.dumps({"id": name, "pronouns": pronouns, "names": names}) + "\n")
    out.mkdir(parents=True, exist_ok=True)
    (out / "mentions.jsonl").write_text("".join(lines), encoding="utf-8")


def _original_spans(original: str, tidied: str, spans: list[tuple[int, int]]) -> list[tuple[int, int] | None]:
    """None for a span whose first or last word the tidying changed."""
    if original == tidied:
        return list(spans)
    old, new = list(_TOKEN.finditer(original)), list(_TOKEN.finditer(tidied))
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)
    offsets: dict[int, int] = {}
    for old_at, new_at, size in matcher.get_matching_blocks():
        for was, now in zip(old[old_at : old_at + size], new[new_at : new_at + size], strict=True):
            offsets.update(zip(range(*now.span()), range(*was.span()), strict=True))
    return [(offsets[a], offsets[b - 1] + 1) if a in offsets and b - 1 in offsets else None for a, b in spans]
