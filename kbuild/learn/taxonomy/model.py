"""The shipped model, which scripts/train_taxonomy.py makes. NOTICE.txt beside it says what from."""

import lzma
from pathlib import Path

import msgspec

from kbuild.learn.taxonomy.between import Between
from kbuild.learn.taxonomy.wordnet import Nouns

NOUNS_FILE = Path(__file__).with_name("nouns.json.xz")
BETWEEN_FILE = Path(__file__).with_name("between.json")
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


def shipped_nouns() -> Nouns:
    return msgspec.json.decode(lzma.decompress(NOUNS_FILE.read_bytes()), type=Nouns)


def shipped_between() -> Between:
    return msgspec.json.decode(BETWEEN_FILE.read_bytes(), type=Between)


def shipped_weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, float])
