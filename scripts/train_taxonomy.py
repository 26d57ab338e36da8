"""Make the background model of `learn taxonomy` from Debian's wordnet-base and general text.

    apt-get install wordnet-base dict-gcide
    python scripts/train_taxonomy.py /usr/share/dictd/gcide.dict.dz

Then run scripts/calibrate_taxonomy.py.
"""

import argparse
import lzma
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from kbuild.extract.taxonomy.phrases import Spotter, phrase_of
from kbuild.extract.taxonomy.usage import gaps
from kbuild.learn.taxonomy.between import Between, features
from kbuild.learn.taxonomy.model import BETWEEN_FILE, NOUNS_FILE
from kbuild.learn.taxonomy.wordnet import Nouns, WordNet
from kbuild.link.concepts.vocabulary import FUNCTION_WORDS
from kbuild.read.content import load
from kbuild.records.taxonomy import Pair

PLACE_FILES = ("15", "17")  # the lexicographers' files of locations and of natural objects
UNRELATED_FOR_EACH = 4
LEAST_PAIRS = 20  # that have a feature
# GCIDE's pronunciations, etymologies, sources, cross-references and authors.
MARKUP = re.compile(r"\\[^\\]*\\|\[[^\]]*\]|\{[^}]*\}|--[A-Z].*|\([A-Z][^)]*\.\)|^Syn:.*")


def read_nouns(folder: Path) -> Nouns:
    """Common nouns and the names of places."""

    def lines(name: str) -> list[list[str]]:
        text = (folder / name).read_text(encoding="utf-8")
        return [line.partition("|")[0].split() for line in text.splitlines() if not line.startswith(" ")]

    parents, files, spelt = {}, {}, {}
    for offset, file, _, count, *rest in lines("data.noun"):
        words, pointers = rest[: 2 * int(count, 16)], rest[2 * int(count, 16) + 1 :]
        above = [(pointers[at], pointers[at + 1]) for at in range(0, len(pointers), 4) if pointers[at][0] == "@"]
        parents[offset], files[offset] = [parent for _, parent in above], file
        is_instance = any(symbol == "@i" for symbol, _ in above)
        for word in words[::2]:
            # "Parkinson's disease" is a common noun, and "Felidae" is not.
            spelt[offset, word.lower()] = is_instance or word.split("_")[-1][0].isupper()
    counts = {
        (key.partition("%")[0], int(rank)): int(count) for key, rank, count in lines("cntlist.rev") if "%1" in key
    }
    senses: dict[str, list[tuple[str, int]]] = {}
    places: dict[str, list[tuple[str, int]]] = {}
    # Where a plural has an entry of its own, as "glasses" has, the singular's comes later and replaces it.
    for lemma, _, count, *rest in sorted(lines("index.noun"), key=lambda line: -len(line[0])):
        found = [(offset, counts.get((lemma, rank), 0)) for rank, offset in enumerate(rest[-int(count) :], 1)]
        phrase = phrase_of(lemma.replace("_", " "))
        if common := [sense for sense in found if not spelt[sense[0], lemma]]:
            senses[phrase] = common
        if named := [sense for sense in found if spelt[sense[0], lemma] and files[sense[0]] in PLACE_FILES]:
            places[phrase] = named
    for plural, lemma, *_ in lines("noun.exc"):
        if lemma in senses:
            senses.setdefault(phrase_of(plural.replace("_", " ")), senses[lemma])
    # Numbered in the order of the alphabet, the synsets compress best.
    used = [offset for table in (senses, places) for phrase in sorted(table) for offset, _ in table[phrase]]
    for offset in (used := list(dict.fromkeys(used))):
        used += parents[offset]
    numbers = {offset: number for number, offset in enumerate(dict.fromkeys(used))}
    senses_by_number, places_by_number = (
        {phrase: [(numbers[offset], count) for offset, count in table[phrase]] for phrase in sorted(table)}
        for table in (senses, places)
    )
    links = [[numbers[parent] for parent in parents[offset]] for offset in numbers]
    return with_totals(Nouns(links, senses_by_number, places_by_number, [], []))


def with_totals(nouns: Nouns) -> Nouns:
    """A word is the likelier to turn up, the more often it was tagged."""
    own: dict[int, float] = defaultdict(float)
    for senses in nouns.senses.values():
        for synset, count in senses:
            own[synset] += (0.1 + min(count, 3)) / len(senses) ** 0.5
    sizes, chances = [0] * len(nouns.parents), [0.0] * len(nouns.parents)
    lineage = WordNet(nouns).lineage
    for synset, chance in own.items():
        for ancestor in lineage(synset):
            sizes[ancestor] += 1
            chances[ancestor] += chance
    return msgspec.structs.replace(nouns, sizes=sizes, chances=[round(chance, 2) for chance in chances])


def paragraphs(path: Path) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", load(path).decode(errors="replace")):
        if "[WordNet" not in paragraph:  # its entries from there would give the labels away
            yield MARKUP.sub(" | ", " ".join(paragraph.split()))


def train_between(nouns: Nouns, texts: list[Path]) -> Between:
    """Every close pair that WordNet relates, and a sample of the others, each in both orders."""
    spotter = Spotter({phrase: phrase for phrase in nouns.senses if len(phrase) > 2 and phrase not in FUNCTION_WORDS})
    found: dict[Pair, set[str]] = defaultdict(set)
    for paragraph in (paragraph for path in texts for paragraph in paragraphs(path)):
        for pair, gap in gaps(list(spotter.units(paragraph))):
            if not re.search(r"[.|]", gap):
                found[pair].add(gap)
    wordnet = WordNet(nouns)

    def is_a(narrower: str, broader: str) -> bool:
        return wordnet.share(wordnet.above(narrower), broader) > 0

    pairs = sorted({(min(pair), max(pair)) for pair in found})
    related = {pair for pair in pairs if is_a(*pair) or is_a(*pair[::-1])}
    others = [pair for pair in pairs if pair not in related]
    sample = random.Random(0).sample(others, min(len(others), UNRELATED_FOR_EACH * len(related)))
    ordered = [order for pair in (*sorted(related), *sample) for order in (pair, pair[::-1])]
    rows, labels = [features(found, *pair) for pair in ordered], [is_a(*pair) for pair in ordered]
    beta = {name: round(weight, 2) for name, weight in Between().trained(rows, labels, least=LEAST_PAIRS).beta.items()}
    print(f"{sum(labels):,} is-a pairs of {len(labels):,}; {len(beta):,} features")
    return Between(beta, round(Between(beta).spread_in(found), 4))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", type=Path, nargs="+", help="plain or gzipped, with blank lines between paragraphs")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    arguments = parser.parse_args()
    nouns = read_nouns(arguments.wordnet)
    NOUNS_FILE.write_bytes(lzma.compress(msgspec.json.encode(nouns)))
    BETWEEN_FILE.write_bytes(msgspec.json.encode(train_between(nouns, arguments.texts)) + b"\n")


if __name__ == "__main__":
    main()
