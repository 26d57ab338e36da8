"""Quicker ways for a trained pipeline to reach the same annotations.

Each replaces one part through an extension point of spaCy or Thinc, and leaves alone a part that it does not know.
"""

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokenizer import Tokenizer

from kbuild.extract.text.shortcuts.lookups import fuse_lookups
from kbuild.extract.text.shortcuts.network import fuse_network
from kbuild.extract.text.shortcuts.transitions import compile_searches

_CHUNKS_KEPT = 200_000  # spaCy's tokeniser remembers only the first 10,000


def take_shortcuts(nlp: Language) -> None:
    """The pipeline can then annotate, but no longer be trained or saved. It sets no morphology."""
    if isinstance(nlp.tokenizer, Tokenizer):
        nlp.tokenizer.max_cache_size = _CHUNKS_KEPT
    for name, component in nlp.pipeline:
        if isinstance(component, TrainablePipe):
            fuse_network(component.model, nlp.get_pipe_config(name).get("model", {}))
    compile_searches(nlp)
    fuse_lookups(nlp)
