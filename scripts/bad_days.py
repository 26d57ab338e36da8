"""Kill the loader, a worker or the server at seeded random moments, and check the recovery: scripts/bad_days.py

After each blow:
- a command that failed has said in one line what to do;
- a graph that calls itself complete is the one from before the command or from after it;
- the next load gives the graph and the indexes of a clean build, with every correction and topic edit in it.
"""

import argparse
import hashlib
import json
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

import psutil

from kbuild import KnowledgeBase

DECISIONS = ("kbuild.toml", "topics.json")
TRADES = {
    "harbour": ("ferry", "crane", "cargo", "pier", "tanker", "lighthouse"),
    "farm": ("wheat", "tractor", "orchard", "barn", "harvest", "cattle"),
    "bank": ("loan", "bond", "mortgage", "vault", "dividend", "pension"),
}
FIRMS = [f"{first}{last} Ltd" for first, last in product(("Ash", "Bram", "Cor", "Dun"), ("wick", "ford", "ley"))]
PEOPLE = [" ".join(name) for name in product(("Ada", "Omar", "Lena", "Hugo"), ("Byrne", "Haddad", "Novak"))]
STORIES = 48  # of 2,000 characters, which is more than one batch: a single one would start no worker
COMMANDS = {
    "first load": ("load",),
    "update": ("load",),
    "correction": ("curate", "same", FIRMS[0], FIRMS[1]),
    "topic edit": ("topics", "merge", "1", "2"),
}
VICTIMS = ("loader", "server", "worker")
CHEAP_BLOWS = [*product(["update"], VICTIMS), *product(["correction", "topic edit"], VICTIMS[:2])]
BLOWS = [*CHEAP_BLOWS, *product(["first load"], VICTIMS), *CHEAP_BLOWS]
Stages = dict[str, float]  # seconds, by the line of progress that begins each


class Outcome(NamedTuple):
    stages: Stages
    said: list[str]
    exit_code: int | None
    struck_in: str | None


class Failure(Exception):
    pass


def write_stories(path: Path, chance: random.Random) -> None:
    def sentence(trade: str) -> str:
        first, second = chance.sample(TRADES[trade], 2)
        verb = chance.choice(("bought", "sold", "inspected", "insured"))
        return f"{chance.choice(FIRMS + PEOPLE)} {verb} the {first} near the {trade} and praised the {second}."

    texts = (" ".join(sentence(trade) for _ in range(28)) for trade in [*TRADES] * (STORIES // len(TRADES)))
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))


def graph_of(kb: KnowledgeBase) -> str:
    queries = (
        "MATCH (n) WHERE NOT n:KnowledgeBase UNWIND labels(n) AS label RETURN label, properties(n)",
        "MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r)",
        "SHOW INDEXES YIELD name, state, owningConstraint WHERE name STARTS WITH 'kbuild_'",
    )
    rows = sorted(json.dumps(row, sort_keys=True, default=str) for query in queries for row in kb.query(cypher=query))
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()


def find(victim: str, loader: psutil.Process, folder: Path) -> psutil.Process | None:
    """The server's tools count as the server."""
    if victim == "loader":
        return loader
    with suppress(psutil.Error):
        if victim == "worker":
            return next((child for child in loader.children() if "--process-name" in child.cmdline()), None)
        for process in psutil.process_iter(["name", "cwd"]):
            if process.info["name"] == "java" and process.info["cwd"] == str(folder / "neo4j"):
                return process
    return None


def decisions_in(folder: Path) -> list[bytes]:
    return [(folder / name).read_bytes() for name in DECISIONS]


def run(folder: Path, arguments: tuple[str, ...], victim: str = "", stage: str = "", delay: float = 0) -> Outcome:
    """Run a command, and kill `victim` as soon as it exists once `stage` has lasted for `delay` or has ended."""
    command = [sys.executable, "-u", "-m", "kbuild", "--kb", str(folder), *arguments]
    decisions, struck_in = decisions_in(folder), None
    with tempfile.TemporaryDirectory() as scratch:
        answer, progress = Path(scratch, "answer"), Path(scratch, "progress")
        with answer.open("w") as stdout, progress.open("w") as stderr:
            loader = psutil.Popen(command, stdout=stdout, stderr=stderr)
        began = {"Launching": time.monotonic()}
        while loader.poll() is None and not answer.stat().st_size:  # an answer comes when the work is done
            stored = ["Storing a decision"] if decisions_in(folder) != decisions else []
            for line in (*stored, *progress.read_text().split("\n")[:-1]):
                began.setdefault(line, time.monotonic())
            current = next(reversed(began))
            is_due = stage in began and (current != stage or time.monotonic() > began[stage] + delay)
            if is_due and not struck_in and (process := find(victim, loader, folder)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
                    struck_in = current
            time.sleep(0.02)
        ends = [*list(began.values())[1:], time.monotonic()]
        stages = {line: end - start for (line, start), end in zip(began.items(), ends, strict=True)}
        exit_code = loader.wait()
        return Outcome(stages, progress.read_text().splitlines(), exit_code, struck_in)


class Drill:
    def __init__(self, scratch: Path, chance: random.Random) -> None:
        self.scratch, self.chance = scratch, chance
        self.kb = KnowledgeBase(scratch / "kb")
        self.later = scratch / "stories" / "later.jsonl"
        self.stages: dict[str, Stages] = {}
        self.after: dict[str, str] = {}  # the graph that each command should leave

    def rehearse(self) -> None:
        """Make the knowledge base, and learn what each command does to it when nothing goes wrong."""
        kb = self.kb
        self.later.parent.mkdir()
        write_stories(self.later.with_name("first.jsonl"), self.chance)
        write_stories(self.scratch / self.later.name, self.chance)
        kb.load(self.later.parent)
        kb.curate.ignore(PEOPLE[0])
        kb.learn.topics(count=len(TRADES))
        kb.topics.rename("3", "My own name")
        shutil.copytree(kb.location, self.scratch / "saved", ignore=shutil.ignore_patterns("neo4j"))
        for name, arguments in COMMANDS.items():
            self.set_up(name)
            outcome = run(kb.location, arguments)
            if outcome.exit_code:
                raise Failure(outcome.said)
            self.stages[name] = outcome.stages
            if name != "first load":
                self.erase("neo4j", "cache")
                kb.load()
            self.after[name] = graph_of(kb)

    def erase(self, *names: str) -> None:
        self.kb.db.stop()
        for name in names:
            shutil.rmtree(self.kb.location / name)

    def set_up(self, name: str) -> None:
        self.later.unlink(missing_ok=True)
        shutil.rmtree(self.kb.location / "cache")
        shutil.copytree(self.scratch / "saved", self.kb.location, dirs_exist_ok=True)
        if name == "first load":
            self.erase("neo4j", "cache")
        else:
            self.kb.load()
        if name == "update":
            shutil.copy(self.scratch / self.later.name, self.later)

    def strike(self, name: str, victim: str) -> Outcome:
        self.set_up(name)
        stages = list(self.stages[name])
        if victim == "worker":
            stages = ["Extracting facts"]
        elif self.chance.random() < 0.5:
            stages = stages[-2:] if name == "first load" else stages[-1:]  # those that write
        stage = self.chance.choice(stages)
        delay = self.chance.uniform(0, self.stages[name][stage])
        outcome = run(self.kb.location, COMMANDS[name], victim, stage, delay)
        self.check(name, victim, outcome)
        if not outcome.struck_in:  # the machine may have become quicker since the rehearsal
            self.stages[name] = outcome.stages
        return outcome

    def check(self, name: str, victim: str, outcome: Outcome) -> None:
        kb, before, after = self.kb, self.after["first load"], self.after[name]
        was_killed = victim == "loader" and outcome.struck_in
        has_cure = victim == "server" and any("Run the command again" in line for line in outcome.said[-1:])
        if any("Traceback" in line for line in outcome.said) or (outcome.exit_code and not (was_killed or has_cure)):
            raise Failure(f"No cure was named: {outcome}")
        # Asking would start a server, which a load after a killed first load must be able to do itself.
        if name != "first load" and kb.status().complete and graph_of(kb) not in (before, after):
            raise Failure(f"A half-written graph calls itself complete: {outcome}")
        # A decision counts from when it is stored, even if its command then fails.
        is_stored = decisions_in(kb.location) != decisions_in(self.scratch / "saved")
        expected = after if name == "update" or is_stored or not outcome.exit_code else before
        if not kb.load().status.complete or graph_of(kb) != expected:
            raise Failure(f"The next load did not give the clean graph: {outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--blows", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="bad-days-")).resolve()
    print(f"Working in {scratch}, which stays if a check fails.", flush=True)
    drill = Drill(scratch, random.Random(arguments.seed))
    hits: Counter[str] = Counter()
    misses = 0
    try:
        drill.rehearse()
        while hits.total() < arguments.blows and misses <= arguments.blows:
            name, victim = BLOWS[hits.total() % len(BLOWS)]
            outcome = drill.strike(name, victim)
            if not outcome.struck_in:
                misses += 1
                continue
            hits[victim] += 1
            ending = outcome.said[-1] if victim == "server" and outcome.exit_code else f"exit code {outcome.exit_code}"
            print(f"{hits.total()}. {name}, {victim} killed in {outcome.struck_in!r}: {ending}", flush=True)
    finally:
        drill.kb.db.stop()
    print(f"Recovered from {hits.total()} kills: {dict(hits)}. {misses} more came too late to hit.")
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
