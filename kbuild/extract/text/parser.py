"""Running a spaCy pipeline over texts of any length in bounded memory."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from kbuild.errors import UsageError

_PIECE_CHARACTERS = 12_000
_BATCH_TOKENS = 3_000
# Where a long text may be cut, best first. Each pattern matches up to the last such place.
_CUTS = [re.compile(rf".*{place}", re.DOTALL) for place in (r"\n(?=\S)", r"[a-z]{3}[.!?][\"'”’]? (?=\S)", r"\s(?=\S)")]
_LINE_BREAK = re.compile(r"\s*\n\s*")


def load_parser(folder: Path) -> Language:
    """Load an English pipeline that parses."""
    try:
        nlp = spacy.load(folder, exclude=["senter"])
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise UsageError(f"The model in {folder} cannot be loaded: {cause} Install what it needs.") from error
    if nlp.lang != "en" or not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise UsageError(f"The model in {folder} does not parse English. Name another model in kbuild.toml.")
    return nlp


def parse(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """One Doc a text. No sentence or name crosses a line break."""
    pieces = ((_tokenise(nlp, piece), is_last) for text in texts for piece, is_last in _cut(text))
    return _annotate(nlp, pieces)


def parse_tokenised(nlp: Language, lines: Iterable[str]) -> Iterator[Doc]:
    """One Doc a line, with the line's space-separated tokens as one sentence."""

    def sentence(words: list[str]) -> Doc:
        return Doc(nlp.vocab, words=words, sent_starts=[position == 0 for position in range(len(words))])

    return _annotate(nlp, ((sentence(line.split()), True) for line in lines))


def _cut(text: str) -> Iterator[tuple[str, bool]]:
    start = 0
    while len(text) - start > _PIECE_CHARACTERS:
        limit = start + _PIECE_CHARACTERS
        end = next((found.end() for cut in _CUTS if (found := cut.match(text, start, limit))), limit)
        yield text[start:end], False
        start = end
    yield text[start:], True


def _tokenise(nlp: Language, text: str) -> Doc:
    doc = nlp.make_doc(text)
    for gap in _LINE_BREAK.finditer(text):
        space = doc.char_span(gap.start(), gap.end(), alignment_mode="expand")
        if space and space.start > 0 and space.end < len(doc):
            space[-1].is_sent_start = False
            doc[space.end].is_sent_start = True
    return doc


def _batches(pieces: Iterable[tuple[Doc, bool]]) -> Iterator[list[tuple[Doc, bool]]]:
    batch, tokens = [], 0
    for piece in pieces:
        batch.append(piece)
        tokens += len(piece[0]) + 1
        if tokens >= _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    yield batch


def _annotate(nlp: Language, pieces: Iterable[tuple[Doc, bool]]) -> Iterator[Doc]:
    parts: list[Doc] = []
    for batch in _batches(pieces):
        for doc, is_last in nlp.pipe(batch, as_tuples=True, batch_size=_BATCH_TOKENS):
            # The network's activations outweigh the annotations several times.
            doc.tensor = doc.tensor[:0].copy()
            doc.user_data.clear()
            parts.append(doc)
            if is_last:
                whole = doc if len(parts) == 1 else Doc.from_docs(parts, False, exclude=["tensor", "spans"])
                parts = []
                yield whole
