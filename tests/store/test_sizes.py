"""Sizes that users give are refused past a limit, and sizes that their data has cost no more memory than they must."""

import signal
import subprocess
import time

import pytest

from kbuild.api import matrix
from kbuild.errors import UsageError
from kbuild.records.rows import ALL_ROWS
from kbuild.store.library import library
from kbuild.store.runner import Runner
from tests.store.plans import run_plainly
from tests.support import command, run_cli


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        (lambda kb: kb.facts(limit=10**30), "0 to 2,147,483,647"),
        (lambda kb: kb.types(limit=-1), "0 to 2,147,483,647"),
        (lambda kb: kb.path("VMI", "Tern Ferries", limit=101), "0 to 100"),
        (lambda kb: kb.matrix("VMI", depth=11), "1 to 10"),
        (lambda kb: kb.matrix(*["VMI"] * 100_001), "0 to 100,000"),
        (lambda kb: kb.code.dependents("Berth", depth=1001), "0 to 1,000"),
        (lambda kb: kb.query("spread", {"concepts": ["VMI"] * 101}), "at most 100"),
        (lambda kb: kb.show("x" * 10_001), "at most 10,000"),
        (lambda kb: kb.related("VMI", search="ferry " * 65), "0 to 64"),
        (lambda kb: kb.query("timeline", {"concept": "VMI", "unit": "fortnight"}), "The units are: day, week"),
        (lambda kb: kb.facts(since="2025", until="2024"), "before it begins"),
    ],
)
def test_what_is_past_a_limit_is_refused(example_kb, ask, said):
    with pytest.raises(UsageError, match=said):
        ask(example_kb)


def test_a_matrix_of_too_many_cells_is_refused(example_kb, monkeypatch):
    cells = example_kb.matrix(limit=50).weights.nnz
    monkeypatch.setattr(matrix, "_MOST_CELLS", cells // 4)
    with pytest.raises(UsageError, match="fewer rows"):
        example_kb.matrix(limit=50)


def test_thousands_of_skipped_files_are_told_by_cause_and_listed_whole(host, kb):
    empty = [(f"/docs/{'deep' * 40}/{n}.{'txt' if n % 3 else 'md'}", "It is empty.") for n in range(6000)]
    rows = [("/docs/rows.xlsx", f"Sheet '{name}', row {n}: It has no text.") for n, name in enumerate(("A b", "C"))]
    paths, causes = map(list, zip(*empty, *rows, strict=True))
    host.run(
        """CREATE (:KnowledgeBase:Kbuild {id: 'knowledgebase', owner: $owner, complete: true}),
                  (:Source:Kbuild {name: 'docs', path: '/docs', skipped_paths: $paths, skipped_causes: $causes})""",
        owner=kb._folder.settings().id,
        paths=paths,
        causes=causes,
    )
    assert [(row["path"], row["cause"]) for row in kb.status().skipped] == sorted(empty + rows)
    causes = kb.query("skipped-causes")
    assert [(row["files"], row["suffixes"]) for row in causes] == [
        (6000, [".txt (4000)", ".md (2000)"]),
        (1, [".xlsx (1)"]),
    ]
    told = run_cli(kb, "status").stdout.partition("\nSkipped\n")[2].splitlines()
    assert len(told) == 4
    assert told[0] == "  6,000 files: It is empty."
    assert told[1].startswith("      .txt (4000), .md (2000); such as docs/deep")


def test_no_row_of_a_sort_carries_all_the_others(host, kb):
    topic = f"topic:{0:016x}"
    host.run(
        """CREATE (t:Topic:Kbuild {id: $topic, key: 'documents/all', network: 'documents'})
           FOREACH (n IN range(1, 1500) | CREATE (:Document:Kbuild {id: toString(n)})-[:IN_TOPIC {score: 0.5}]->(t))""",
        topic=topic,
    )
    runner = Runner(kb._folder.hosting().database())
    for name, arguments in (("drill-down", {"node": topic}), ("summary-material", {"nodes": [topic]})):
        values = runner.bind(name, arguments | {"limit": ALL_ROWS})
        result = run_plainly(host.info, f"PROFILE {library()[name].text}", values)
        assert len(result.records) == 1500
        assert result.summary.profile["args"]["GlobalMemory"] < 10_000_000


def test_ctrl_c_ends_a_query_on_the_server_too(host, kb):
    endless = "UNWIND range(1, 999999) AS a UNWIND range(1, 999999) AS b RETURN count(*)"

    def running():
        asked = "SHOW TRANSACTIONS YIELD transactionId AS id, currentQuery WHERE currentQuery = $query RETURN id"
        return [row["id"] for row in host.run(asked, query=endless)]

    with subprocess.Popen(command(kb, "query", "--cypher", endless)) as process:
        try:
            while not running():
                assert process.poll() is None
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert any(not running() or time.sleep(0.05) for _ in range(1200))
        finally:
            process.kill()
            for transaction in running():
                host.run("TERMINATE TRANSACTION $id", id=transaction)
