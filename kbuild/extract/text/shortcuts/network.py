"""spaCy's convolutional network for prediction alone, with the trained weights."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from kbuild.extract.text.shortcuts.products import Floats, add_maxout, panels_of

_WORDS_KEPT = 100_000
Layer = Model[Any, Any]


def fuse_network(model: Layer, config: Mapping[str, Any]) -> None:
    """Replace the embedding and the encoder that `config` describes, if they are of the usual kinds."""
    if "tok2vec" in config and model.has_ref("tok2vec"):
        config = config["tok2vec"]
    if config.get("@architectures") != "spacy.Tok2Vec.v2":
        return
    network = next(node for node in model.walk() if node.has_ref("encode"))
    embed, encode = network.get_ref("embed"), network.get_ref("encode")
    if config["embed"]["@architectures"] == "spacy.MultiHashEmbed.v2" and not _nodes(embed, "static_vectors"):
        network.replace_node(embed, _as_layer(_Embedding(embed), embed))
    if config["encode"]["@architectures"] == "spacy.MaxoutWindowEncoder.v2":
        network.replace_node(encode, _as_layer(_Encoder(encode), encode))


def _as_layer(predict: Callable[[Any], Floats], original: Layer) -> Layer:
    def forward(model: Layer, items: list[Any], is_train: bool) -> tuple[list[Floats], None]:
        return [predict(item) for item in items], None

    return Model("fused", forward, dims={"nO": original.maybe_get_dim("nO")})


def _nodes(model: Layer, name: str) -> list[Layer]:
    return [node for node in model.walk(order="dfs_pre") if node.name == name]


def _maxouts(model: Layer) -> list[tuple[Floats, Floats, Floats, Floats]]:
    """The arguments of `add_maxout` for each such layer."""
    layers = []
    for maxout, norm in zip(_nodes(model, "maxout"), _nodes(model, "layernorm"), strict=True):
        weights, biases = np.asarray(maxout.get_param("W")), np.asarray(maxout.get_param("b"))
        panels = panels_of(weights.T.reshape(weights.shape[2], -1))
        layers.append((panels, biases.T.copy(), np.asarray(norm.get_param("G")), np.asarray(norm.get_param("b"))))
    return layers


class _Embedding:
    """Works out the vector of each distinct word once."""

    def __init__(self, original: Layer) -> None:
        self._features = _nodes(original, "extract_features")[0].attrs["columns"]
        self._tables = _nodes(original, "hashembed")
        [self._mixing] = _maxouts(original)
        self._rows: dict[bytes, int] = {}
        self._vectors = np.zeros((_WORDS_KEPT, len(self._mixing[-1])), np.float32)

    def __call__(self, doc: Doc) -> Floats:
        features = doc.to_array(self._features).reshape(len(doc), len(self._features))
        if len(self._rows) + len(doc) > len(self._vectors):
            self._rows = {}
            self._vectors = np.zeros((max(_WORDS_KEPT, len(doc)), self._vectors.shape[1]), np.float32)
        rows = self._rows
        words = features.view(f"V{features.itemsize * len(self._features)}").ravel().tolist()
        if new := {word: i for i, word in enumerate(words) if word not in rows}:
            columns = features[list(new.values())].T
            hashed = np.hstack([table.predict(ids) for table, ids in zip(self._tables, columns, strict=True)])
            vectors = np.zeros((len(new), self._vectors.shape[1]), np.float32)
            add_maxout(hashed, *self._mixing, vectors)
            self._vectors[len(rows) : len(rows) + len(new)] = vectors
            rows.update(zip(new, range(len(rows), len(rows) + len(new)), strict=True))
        return self._vectors[[rows[word] for word in words]]


class _Encoder:
    def __init__(self, original: Layer) -> None:
        self._layers = _maxouts(original)
        self._reach: int = _nodes(original, "expand_window")[0].attrs["window_size"]

    def __call__(self, vectors: Floats) -> Floats:
        # As in spaCy, a text stands between rows of zeros. Each layer uses up the outermost.
        margin = np.zeros((self._reach * len(self._layers), vectors.shape[1]), np.float32)
        vectors = np.concatenate([margin, vectors, margin])
        for layer in self._layers:
            inputs, vectors = vectors, vectors[self._reach : len(vectors) - self._reach].copy()
            add_maxout(inputs, *layer, vectors)
        return vectors
