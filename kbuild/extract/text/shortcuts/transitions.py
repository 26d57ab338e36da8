"""Components that run a trained parser or entity recogniser through the searches of `moves`."""

from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.pipeline import DependencyParser, EntityRecognizer
from spacy.tokens import Doc

from kbuild.extract.text.shortcuts import moves
from kbuild.extract.text.shortcuts.products import Floats

_PARSER, _RECOGNISER = "kbuild_parser", "kbuild_recogniser"
# For each class: its stand-in, and how many tokens describe a state.
_KNOWN = {DependencyParser: (_PARSER, 8), EntityRecognizer: (_RECOGNISER, 3)}
_NEVER = -1e30  # the score of a move that training did not see


def compile_searches(nlp: Language) -> None:
    component: Any
    for name, component in nlp.pipeline:
        if type(component) in _KNOWN and component.model.name == "parser_model":
            stand_in, places = _KNOWN[type(component)]
            lower = component.model.get_ref("lower")
            is_greedy = component.cfg["beam_width"] == 1 and "subtok" not in component.labels
            if is_greedy and component.model.attrs["has_upper"] and lower.get_param("W").shape[::2] == (places, 2):
                nlp.add_pipe(stand_in, f"quick_{name}", before=name, config={"original": name})
                nlp.disable_pipe(name)


class _Search:
    letters: str

    def __init__(self, nlp: Language, name: str, original: str) -> None:
        self._original = cast(Any, nlp.get_pipe(original))
        self._vectors, self._lower, upper = self._original.model.layers
        names = [self._original.moves.get_class_name(move) for move in range(self._original.moves.n_moves)]
        self._labels = np.array([nlp.vocab.strings.add(name[2:]) for name in names], np.uint64)
        biases = upper.get_param("b").copy()
        biases[list(self._original.model.attrs["unseen_classes"])] = _NEVER
        kinds = np.array([self.letters.index(name[0]) for name in names], np.int64)
        hidden_biases = self._lower.get_param("b").ravel()
        self._scorer = moves.Scorer(hidden_biases, upper.get_param("W"), biases, kinds, self._labels.view(np.int64))

    def _shares(self, doc: Doc) -> Floats:
        shares: Floats = self._lower.predict(self._vectors.predict([doc]))
        return shares.reshape(*shares.shape[:2], -1)


@Language.factory(_PARSER)
class _Parser(_Search):
    letters = moves.PARSER_MOVES

    def __call__(self, doc: Doc) -> Doc:
        heads, made_by = moves.find_arcs(self._scorer, self._shares(doc), _column(doc, "SENT_START"))
        steps = np.where(heads < 0, 0, heads - np.arange(len(doc))).view(np.uint64)
        labels = np.where(heads < 0, np.uint64(self._original.moves.root_label), self._labels[made_by])
        _annotate(doc, HEAD=steps, DEP=labels)
        for finish in self._original.postprocesses:
            finish(doc)
        return doc


@Language.factory(_RECOGNISER)
class _Recogniser(_Search):
    letters = moves.RECOGNISER_MOVES
    _IOB = np.array([3, 1, 1, 3, 2], np.uint64)  # spaCy's code for each kind of move

    def __call__(self, doc: Doc) -> Doc:
        if _column(doc, "ENT_IOB").any():  # an earlier component has set entities, which bind the search
            return self._original(doc)  # type: ignore[no-any-return]
        made = moves.find_entities(
            self._scorer, self._shares(doc), _column(doc, "SENT_START"), _column(doc, "IS_SPACE")
        )
        return _annotate(doc, ENT_IOB=self._IOB[self._scorer.kinds[made]], ENT_TYPE=self._labels[made])


def _annotate(doc: Doc, **columns: Any) -> Doc:
    return doc.from_array(list(columns), cast(Any, np.column_stack(list(columns.values()))))


def _column(doc: Doc, attribute: str) -> moves.Integers:
    return doc.to_array(attribute).astype(np.int64)
