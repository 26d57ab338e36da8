import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from kbuild import KnowledgeBase
from kbuild.records.reports import ServerInfo

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
STORIES = (
    "Ada Byrne founded Acme Corp in Dublin. Acme Corp bought Beta Ltd. She praised the steel mill.",
    "Acme Corp did not buy Gamma Inc. Gamma Inc sued Acme Corp. The steel mill employs many welders.",
    "Beta Ltd hired Omar Haddad. Mr Haddad visited Dublin.\n\nThe welders repaired the steel mill.",
    "Omar Haddad criticised Ada Byrne. Gamma Inc owns a copper mine in Chile. Gamma Inc may buy Beta Ltd.",
    "Chile has rich deposits. The copper mine supplies Acme Corp. Acme Corp bought Beta Ltd in March.",
)


@dataclass
class Host:
    owner: KnowledgeBase
    info: ServerInfo

    def run(self, cypher, **parameters):
        return self.owner.query(None, parameters, cypher=cypher, write=True)

    def fresh(self, folder):
        self.run("MATCH (n) DETACH DELETE n")
        base = KnowledgeBase(folder)
        base.connect(self.info.uri)
        return base


def learn_everything(base):
    base.learn.groups()
    base.learn.topics()
    base.learn.taxonomy()
    base.learn.types()
    base.atlas()
    base.compare("energy", "wildlife", by="topic", days=90)
    base.learn.schema()


def write_stories(folder, stories=STORIES):
    for number, story in enumerate(stories):
        (folder / f"story{number}.txt").write_text(story, encoding="utf-8")
    return folder


def write_table(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def contents(base):
    """Every node and relationship but the marker, comparable and with repeats."""
    nodes = base.query(
        cypher="MATCH (n) WHERE NOT n:KnowledgeBase RETURN labels(n) AS labels, properties(n) AS properties"
    )
    relationships = base.query(cypher="MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r)")
    rows = [*({**node, "labels": sorted(node["labels"])} for node in nodes), *relationships]
    return sorted(json.dumps(row, sort_keys=True, default=str, ensure_ascii=False) for row in rows)


def facts_of(base, **filters):
    return {(row["subject"], row["predicate"], row["object"]) for row in base.facts(limit=1000, **filters)}


def command(base, *arguments):
    return [sys.executable, "-m", "kbuild", "--kb", str(base.location), *map(str, arguments)]


def run_cli(base, *arguments, **environment):
    return subprocess.run(
        command(base, *arguments), capture_output=True, encoding="utf-8", env={**os.environ, **environment}
    )
