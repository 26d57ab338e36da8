"""Kill the loader, a worker or the server at random moments, and check the recovery: scripts/bad_days.py FOLDER

After each blow the next load must give the graph of a clean build, with the user's decisions in it.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from kbuild import KnowledgeBase

VICTIMS = ("loader", "worker", "server")


def contents(kb: KnowledgeBase) -> list[str]:
    nodes = kb.query(cypher="MATCH (n) WHERE NOT n:KnowledgeBase RETURN properties(n)")
    relationships = kb.query(cypher="MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r)")
    return sorted(json.dumps(row, sort_keys=True, default=str) for row in (*nodes, *relationships))


def start_load(kb: KnowledgeBase) -> psutil.Popen:
    command = [sys.executable, "-m", "kbuild", "--kb", str(kb.location), "load"]
    return psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def undo_the_work(kb: KnowledgeBase) -> None:
    """So that the next load has to read, parse and write."""
    shutil.rmtree(kb.location / "cache")
    kb.query(cypher="MATCH (n) WHERE n:Concept OR n:Statement OR n:Code DETACH DELETE n", write=True)


def strike(victim: str, loader: psutil.Popen, kb: KnowledgeBase) -> bool:
    """Whether there was such a process to kill."""
    with suppress(psutil.NoSuchProcess):
        if victim == "server":
            server = json.loads((kb.location / "neo4j" / "address.json").read_text())
            targets = [psutil.Process(server["pid"])] if server["pid"] else []
        elif victim == "worker":
            targets = [child for child in loader.children() if "--process-name" in child.cmdline()]
        else:
            targets = [loader]
        if targets and loader.poll() is None:
            targets[0].kill()
            return True
    return False


def try_blows(kb: KnowledgeBase, blows: int, chance: random.Random) -> Counter[str]:
    clean = contents(kb)
    undo_the_work(kb)
    began = time.monotonic()
    start_load(kb).communicate()
    duration = time.monotonic() - began
    struck: Counter[str] = Counter()
    while struck.total() < blows:
        victim, moment = VICTIMS[struck.total() % len(VICTIMS)], chance.uniform(0, duration)
        undo_the_work(kb)
        loader = start_load(kb)
        time.sleep(moment)
        hit = strike(victim, loader, kb)
        said = loader.communicate()[1]
        report = f"{victim} at {moment:.1f} s: exit {loader.returncode}, {(said.splitlines() or [''])[-1]}"
        if "Traceback" in said or not kb.load().status.complete or contents(kb) != clean:
            sys.exit(f"FAILED after {report}\n{said}")
        if hit:
            struck[victim] += 1
            print(report, flush=True)
    return struck


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a small collection, such as examples")
    parser.add_argument("--blows", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        try:
            kb.load(arguments.folder)
            kb.curate.ignore(kb.query("leading-concepts")[0]["id"])
            print("Recovered each time:", dict(try_blows(kb, arguments.blows, random.Random(arguments.seed))))
        finally:
            kb.db.stop()


if __name__ == "__main__":
    main()
