"""`learn languages`: from aligned texts to the shared space, and that space's file."""

import re
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import polars as pl
from msgspec.structs import replace

from kbuild.errors import NotLearnedError, UsageError
from kbuild.extract.language import language_of
from kbuild.files import drafted
from kbuild.learn.languages.correlation import steps
from kbuild.learn.languages.lexicon import lexicon_of
from kbuild.learn.languages.space import Projection, Space, learn_space
from kbuild.pipeline.learned import SPACE_FILE
from kbuild.progress import Progress
from kbuild.read.aligned import Column, read_aligned
from kbuild.records.graph import Graph
from kbuild.records.languages import COMMAND, RESULT
from kbuild.records.learned import Joined, Learned, Outcome

_CODE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2})?")
_FEWEST_TEXTS = 20
_MOST_LANGUAGES = 30


def aligned_texts(paths: Sequence[Path], progress: Progress) -> dict[str, list[str]]:
    """By language: the texts that are there in all."""
    with progress.task("Reading aligned texts"):
        columns = read_aligned(paths)
    by_language: dict[str, list[str]] = {}
    for column in columns:
        if (language := _language(column)) in by_language:
            raise UsageError(
                f"Two columns or files are in {language!r}. Keep one, or head each with a code such as pt-br."
            )
        by_language[language] = column.texts
    if len(by_language) > _MOST_LANGUAGES:
        raise UsageError(f"There are {len(by_language)} languages, and the limit is {_MOST_LANGUAGES}. Give fewer.")
    rows = list(zip(*by_language.values(), strict=True))
    whole = [row for row in rows if all(row)]
    if len(whole) < _FEWEST_TEXTS:
        raise UsageError(f"Only {len(whole)} texts are there in every language. Give {_FEWEST_TEXTS} or more.")
    if partial := sum(map(any, rows)) - len(whole):
        progress.notice(f"{partial:,} text(s) lack a language, and were left out.")
    return {language: [row[at] for row in whole] for at, language in enumerate(by_language)}


def fit(aligned: dict[str, list[str]], progress: Progress) -> Space:
    with progress.task("Fitting the shared space", total=steps(len(aligned))) as advance:
        space = learn_space(aligned, advance)
    if not space:
        raise UsageError("Too few words recur in the texts to learn from. Give more texts.")
    return space


def keep(space: Space, main: str | None, folder: Path, graph: Graph, learned: Learned) -> Learned:
    """The main language is that of most documents unless given; else English, or the first."""
    spoken = graph.nodes["Document"]["language"].to_list()
    main = main or max(space.sides, key=lambda language: (spoken.count(language[:2]), language == "en"))
    arrays = {
        f"{language} {field}": np.array(part.to_list()) if isinstance(part, pl.Series) else part
        for language, side in space.sides.items()
        for field, part in side.projection._asdict().items()
    }
    with drafted(folder / SPACE_FILE) as file:
        np.savez(file, allow_pickle=False, **arrays)
    return replace(learned, languages=lexicon_of(space, main))


def read_projection(folder: Path, language: str) -> Projection:
    try:
        with np.load(folder / SPACE_FILE, allow_pickle=False) as arrays:
            pieces, *numbers = (arrays[f"{language} {field}"] for field in Projection._fields)
    except (FileNotFoundError, BadZipFile, KeyError, ValueError, EOFError) as error:
        raise NotLearnedError(RESULT, COMMAND) from error
    return Projection(pl.Series(pieces), *numbers)


def with_languages(graph: Graph, learned: Learned) -> Joined:
    """They add no nodes, and never go stale: they were not learned from the graph."""
    count = len(learned.languages.words) if learned.languages else 0
    return Joined(graph, learned, [Outcome(RESULT, COMMAND, count, stale=False)])


def _language(column: Column) -> str:
    if _CODE.fullmatch(heading := column.heading.lower()):
        return heading
    return language_of(" ".join(column.texts[:: 1 + len(column.texts) // 100]))
