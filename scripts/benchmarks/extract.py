"""The whole text extractor against stock spaCy with textacy's triples, in CPU seconds on one thread.

Both sides get the same tidy texts and the same model, and start their clocks after one sentence.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import PEERS, SPACY, Comparison, measure, peer_python
from benchmarks.stories import chosen_sets, documents

from kbuild.read.layout import tidy
from kbuild.runtime.models import model_folder

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    peer = peer_python("textacy", "textacy==0.13.0", SPACY)
    for name in chosen_sets("bbc", "reuters", "newsgroups"):
        texts = [tidy(f"{row['title']}\n\n{row['text']}") for row in documents(data, name)]
        path = scratch / f"{name}-texts.json"
        path.write_text(json.dumps(texts))
        ours = measure([sys.executable, PEERS / "kbuild_extractor.py", model_folder(), path], _ONE_THREAD)
        theirs = measure([peer, PEERS / "textacy_triples.py", model_folder(), path], _ONE_THREAD)
        words = sum(len(text.split()) for text in texts)
        yield Comparison(f"extract {name}, {words:,} words, by CPU time", ours, "spaCy and textacy", theirs, 2)
