"""Training on a table of texts and their summaries, and measuring a model against such a table."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from kbuild.errors import UnusableFileError
from kbuild.learn.items import one_thread
from kbuild.learn.summaries.choice import choose_lines, choose_triples
from kbuild.learn.summaries.model import Example, scored, supported, train
from kbuild.learn.summaries.words import stems_of
from kbuild.pipeline.summaries import shipped_model
from kbuild.pipeline.summary_material import read_material
from kbuild.progress import Progress
from kbuild.read import read_file
from kbuild.read.columns import NoProseError
from kbuild.records.rows import Row, Rows
from kbuild.records.summaries import SummaryModel
from kbuild.records.texts import ReadOptions
from kbuild.settings import Settings, Source

SUMMARY_NAMES = ("summary", "summaries", "highlights", "abstract")
FEWEST_EXAMPLES = 10
_MOST_TRAINING_WORDS = 1_000_000  # training holds about 3 KB for each
_FOLDS = 3


def read_examples(
    path: Path, column: str | None, options: ReadOptions, settings: Settings, progress: Progress
) -> list[Example]:
    try:
        summaries = _summaries(path, column, options)
        texts = read_file(path, options).texts
    except UnusableFileError as error:
        raise UnusableFileError(f"{path}: {error}") from error
    # A record's key is its id, else its row number, whichever column is read as its text.
    summary_of = {text.text: summaries[text.key] for text in texts if summaries.get(text.key, text.text) != text.text}
    if sum(text.count(" ") for text in summary_of) > _MOST_TRAINING_WORDS:
        raise UnusableFileError(
            f"{path}: Training takes at most {_MOST_TRAINING_WORDS:,} words of text. Give a part of it."
        )
    source = Source(path=str(path.resolve()), options=options)
    material = read_material(source, settings, progress) if len(summary_of) >= FEWEST_EXAMPLES else []
    examples = [Example(one, summary_of[one.text]) for one in material if one.text in summary_of and one.statements]
    if len(examples) < FEWEST_EXAMPLES:
        raise UnusableFileError(
            f"{path}: Training needs {FEWEST_EXAMPLES} or more rows, each with an English text of its own and a "
            "summary. Add rows, or name the columns with --text-column and --summary-column."
        )
    if left_out := len(texts) - len(examples):
        progress.notice(f"{path}: {left_out:,} rows are left out: they have no summary or no triple, or repeat a text.")
    return examples


def adapt(examples: Sequence[Example], progress: Progress) -> tuple[SummaryModel, Rows]:
    """The shipped model moved towards the examples, and how each of the two does on examples that it has not seen."""
    shipped, theirs = shipped_model(), {}
    with progress.task("Training", total=_FOLDS + 1) as advance, one_thread():
        for fold in range(_FOLDS):
            theirs[fold] = train([one for at, one in enumerate(examples) if at % _FOLDS != fold], shipped)
            advance(1)
        model = train(examples, shipped)
    with progress.task("Measuring"):
        rows = [
            {"model": "shipped", **measured(examples, [shipped])},
            {"model": "yours", **measured(examples, list(theirs.values()))},
        ]
    return model, Rows(list(rows[0]), rows)


def measured(examples: Sequence[Example], models: Sequence[SummaryModel], triples: int | None = None) -> Row:
    """The models take the examples in turn. The F-measures are ROUGE-1 and ROUGE-2 with our own stemmer."""
    overlaps, right, chosen, wanted = [], 0, 0, 0
    for at, (material, summary) in enumerate(examples):
        document = scored(material, models[at % len(models)])
        ours, theirs = stems_of(" ".join(line.text for line in choose_lines([document]))), stems_of(summary)
        overlaps.append((_f1(Counter(ours), Counter(theirs)), _f1(Counter(pairwise(ours)), Counter(pairwise(theirs)))))
        good = {
            said for said, label in zip(material.statements, supported(document.words, summary), strict=True) if label
        }
        graph = {triple.said for triple in choose_triples([document], triples)}
        right, chosen, wanted = right + len(graph & good), chosen + len(graph), wanted + len(good)
    words, pairs = np.mean(overlaps, axis=0).tolist()
    figures = {"word_f1": words, "pair_f1": pairs}
    figures |= {"triple_recall": right / max(wanted, 1), "triple_precision": right / max(chosen, 1)}
    return {"texts": len(examples), **{name: round(figure, 3) for name, figure in figures.items()}}


def _summaries(path: Path, column: str | None, options: ReadOptions) -> dict[str, str]:
    """By key. Read as the table's text, since metadata is cut short."""
    for name in [column] if column else SUMMARY_NAMES:
        with suppress(NoProseError):
            records = read_file(path, replace(options, text_column=name)).texts
            if any(record.key for record in records):
                return {record.key: record.text for record in records}
    raise UnusableFileError(
        f"It is no table with summaries in a column {column or SUMMARY_NAMES[0]!r}. Name one with --summary-column."
    )


def _f1(ours: Counter[Any], theirs: Counter[Any]) -> float:
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)
