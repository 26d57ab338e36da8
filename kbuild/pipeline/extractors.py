"""What a worker runs, here or on another machine. It needs nothing but its arguments and its own language model."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from kbuild.errors import SetupError
from kbuild.pipeline.versions import extraction_version
from kbuild.records.findings import Findings
from kbuild.runtime.models import model_folder

if TYPE_CHECKING:
    from spacy.language import Language

PARSED_LANGUAGE = "en"
_MOST_WORDS = 500_000  # spaCy keeps every word that it has seen, so a worker then starts with a fresh pipeline
_LOADING = threading.Lock()  # a Dask worker may have several threads
Job = tuple[str, str]  # id and text


@lru_cache(maxsize=1)
def parser_in(folder: Path) -> "Language":
    from kbuild.extract.text.parser import load_parser

    return load_parser(folder)


def parse_batch(version: str, model: str, jobs: list[Job]) -> list[bytes]:
    from kbuild.extract.text import extract_texts

    _check(version)
    with _LOADING:
        nlp = parser_in(model_folder(model))
    if len(nlp.vocab) > _MOST_WORDS:
        parser_in.cache_clear()
    return _encoded(extract_texts(nlp, [text for _, text in jobs]))


def quick_batch(version: str, jobs: list[Job]) -> list[bytes]:
    from kbuild.extract.quick import extract_quickly

    _check(version)
    return _encoded(extract_quickly([text for _, text in jobs]))


def _check(version: str) -> None:
    """Findings are cached under the version of the process that asked for them."""
    if version != extraction_version():
        raise SetupError("A worker runs another version of kbuild. Install the same one everywhere, and restart it.")


def _encoded(findings: list[Findings]) -> list[bytes]:
    """As the JSON that columns are made from, which is much quicker to send than an object for each mention."""
    return [msgspec.json.encode(one) for one in findings]
