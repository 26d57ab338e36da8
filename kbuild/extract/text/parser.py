"""Running a spaCy pipeline over texts of any length in bounded memory."""

import re
import threading
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import use_ops
from threadpoolctl import ThreadpoolController

from kbuild.errors import UsageError
from kbuild.extract.text.misparses import foreseen_stops, missed_stops, missed_verbs
from kbuild.extract.text.shortcuts import take_shortcuts

_PIECE_CHARACTERS = 12_000
# Where a long text may be cut, best first. Each pattern matches up to the last such place.
_CUTS = [re.compile(rf".*{place}", re.DOTALL) for place in (r"\n(?=\S)", r"[a-z]{3}[.!?][\"'”’]? (?=\S)", r"\s(?=\S)")]
_ONE_AT_A_TIME = threading.Lock()  # threads share a pipeline, and what it remembers
_LINE_BREAK = re.compile(r"\n\s*")


def load_parser(folder: Path) -> Language:
    """Load an English pipeline that parses."""
    try:
        # NumPy multiplies matrices up to three times as fast as spaCy's default, BLIS.
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(folder, exclude=["senter"])
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().splitlines()[0]
        raise UsageError(f"The model in {folder} cannot be loaded: {cause} Install what it needs.") from error
    if nlp.lang != "en" or not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise UsageError(f"The model in {folder} does not parse English. Name another model in kbuild.toml.")
    take_shortcuts(nlp)
    return nlp


def parse(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """One Doc a text. No sentence or name crosses a line break."""
    for text in texts:
        pieces = [_parse_piece(nlp, piece) for piece in cut(text, _PIECE_CHARACTERS)]
        whole = pieces[0] if len(pieces) == 1 else Doc.from_docs(pieces, ensure_whitespace=False)
        pieces.clear()
        yield whole


def parse_tokenised(nlp: Language, lines: Iterable[str]) -> Iterator[Doc]:
    """One Doc a line, with the line's space-separated tokens as one sentence."""
    for line in lines:
        words = line.split()
        yield _annotate(nlp, Doc(nlp.vocab, words=words, sent_starts=[at == 0 for at in range(len(words))]))


def cut(text: str, size: int) -> Iterator[str]:
    """Parts of at most `size` characters that end with a paragraph if they can, else with a sentence or a word."""
    start = 0
    while len(text) - start > size:
        limit = start + size
        end = next((found.end() for place in _CUTS if (found := place.match(text, start, limit))), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def _parse_piece(nlp: Language, text: str) -> Doc:
    """Parse, and parse again with hints if the result shows a known slip.

    The stop of a "Corp." that ends a sentence becomes a token of its own. A verb that was read as a noun borrows the
    norm, by which the network knows a word, of one that can only be a verb.
    """
    stops = foreseen_stops(text)
    doc = _annotate(nlp, _tokenise(nlp, text, stops))
    missed, verbs = missed_stops(doc, text), missed_verbs(doc)
    if not missed and not verbs:
        return doc
    doc = _tokenise(nlp, text, stops | missed)
    norms = {token.i: token.norm_ for token in doc if token.idx in verbs}
    for i, norm in norms.items():
        doc[i].norm_ = "provides" if norm.endswith("s") else "provide"
    doc = _annotate(nlp, doc)
    for i, norm in norms.items():
        doc[i].norm_ = norm
    return doc


def _split_stops(doc: Doc, stops: set[int]) -> Doc:
    tokens: list[tuple[str, bool, str]] = []
    for token in doc:
        spaced = bool(token.whitespace_)
        if len(token) > 1 and token.idx + len(token) - 1 in stops:
            tokens += [(token.text[:-1], False, token.lower_[:-1]), (".", spaced, ".")]
        else:
            tokens.append((token.text, spaced, token.norm_))
    words, spaces, norms = zip(*tokens, strict=True)
    split = Doc(doc.vocab, words=list(words), spaces=list(spaces))
    for token, norm in zip(split, norms, strict=True):
        token.norm_ = norm
    return split


def _tokenise(nlp: Language, text: str, stops: set[int]) -> Doc:
    """Tokens, with the parser's choice of sentences narrowed: one starts after a line break, and none after a word."""
    doc = _split_stops(nlp.make_doc(text), stops) if stops else nlp.make_doc(text)
    if not len(doc):
        return doc
    offsets, is_word, is_space = doc.to_array(["IDX", "IS_ALPHA", "IS_SPACE"]).astype(np.int64).T
    starts = -is_space  # -1 forbids a start, 0 leaves it open and 1 demands it
    starts[1:] |= -is_word[:-1]
    opens = np.zeros(len(text) + 1, np.bool_)
    opens[[stop + 2 for stop in stops if text[stop + 2 : stop + 3].isupper()]] = True
    opens[[0, *(gap.end() for gap in _LINE_BREAK.finditer(text))]] = True
    starts[opens[offsets]] = 1
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))


def _annotate(nlp: Language, doc: Doc) -> Doc:
    # Rounding depends on the shape of a matrix and on the threads that share it, so each piece is parsed alone and on
    # one thread. A text then parses the same in any batch and process.
    with _ONE_AT_A_TIME, _thread_pools().limit(limits=1, user_api="blas"):
        doc = nlp(doc) if len(doc) else doc
    # The network's activations outweigh the annotations several times.
    doc.tensor = doc.tensor[:0].copy()
    doc.user_data.clear()
    return doc


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
