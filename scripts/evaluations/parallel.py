"""For each test text, the nearest one in each other language, after learning from the training file."""

import csv
import itertools
import json
import tempfile
from pathlib import Path

from benchmarks.stories import stopped_afterwards


def evaluate(folder: Path, out: Path) -> None:
    tests = [json.loads(line) for line in (folder / "test.jsonl").read_text(encoding="utf-8").split("\n") if line]
    with tempfile.TemporaryDirectory() as scratch, stopped_afterwards(Path(scratch, "kb")) as kb:
        languages = kb.learn.languages(next(folder.glob("train.jsonl*"))).columns[2:]
        vectors = {name: kb.languages.vectors([test[name] for test in tests], name) for name in languages}
    with (out / "mates.tsv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t")
        writer.writerow(("from", "to", "id", "match"))
        for source, target in itertools.permutations(languages, 2):
            for test, nearest in zip(tests, (vectors[source] @ vectors[target].T).argmax(axis=1), strict=True):
                writer.writerow((source, target, test["id"], tests[nearest]["id"]))
