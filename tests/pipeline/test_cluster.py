import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from distributed import Client

from kbuild import KnowledgeBase
from kbuild.errors import SetupError, UsageError
from kbuild.pipeline import cluster, extraction
from tests.pipeline.test_interruptions import Trap
from tests.support import STORIES, contents, write_stories, write_table

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def dask(folder, role, *arguments):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
    process = psutil.Popen([*command, "--scheduler-file", "scheduler.json"], cwd=folder, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        if process.poll() is None:
            process.kill()
            process.wait()


@contextmanager
def running_cluster(folder, workers):
    """The scheduler's address and process, and each worker's process."""
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", "0"))
        options = ("--no-nanny", "--nthreads", "2", "--local-directory", ".")
        processes = [stack.enter_context(dask(folder, "worker", "--name", name, *options)) for name in workers]
        file = folder / "scheduler.json"
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(len(workers), timeout=120)
        yield address, scheduler, processes


def test_a_cluster_builds_the_same_graph_although_a_worker_is_killed(host, kb, docs, tmp_path, monkeypatch):
    rows = [{"text": f"Report {number}. {STORIES[number % 5]} {STORIES[number % 3]}"} for number in range(30)]
    rows.append({"text": "Die Fähre hat den Hafen eine Stunde zu spät verlassen."})
    table = write_table(docs / "news.jsonl", rows)
    kb.load(table)
    local = contents(kb)
    monkeypatch.setattr(extraction, "_PARSED_BATCH_CHARACTERS", 300)
    monkeypatch.setattr(extraction, "map_batches", None)  # nothing may be extracted here

    with running_cluster(tmp_path, ["doomed", "spared"]) as (address, _, (doomed, _)):
        held = []

        def kill():
            with Client(address, set_as_default=False) as client:
                held.extend(client.processing(["doomed"]).popitem()[1])
            doomed.kill()

        doomed.suspend()  # so that it surely has unfinished batches when it dies
        host.fresh(tmp_path / "remote").close()
        with KnowledgeBase(tmp_path / "remote", progress=Trap("Extracting facts", 1, kill)) as remote:
            assert remote.load(table, cluster=address).changes.extracted == len(rows)
            assert held
            assert contents(remote) == local
            assert address not in (remote.location / "kbuild.toml").read_text()

            monkeypatch.setattr(extraction, "extraction_version", lambda: "another")
            with pytest.raises(SetupError, match="another version of kbuild"):
                remote.load(write_stories(docs), cluster=address)


def test_a_cluster_without_workers_is_told_and_a_lost_scheduler_is_an_error(kb, docs, tmp_path):
    with running_cluster(tmp_path, []) as (address, scheduler, _):

        class KillOnNotice(Trap):
            def notice(self, message):
                assert "no worker yet" in message
                scheduler.kill()

        with (
            KnowledgeBase(kb.location, progress=KillOnNotice("", -1, None)) as base,
            pytest.raises(SetupError, match="scheduler is gone"),
        ):
            base.load(write_stories(docs), cluster=address)


def test_a_wrong_address_is_one_line(kb, docs, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    write_stories(docs)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for address in (f"tcp://127.0.0.1:{port}", f"bolt://127.0.0.1:{port}", "tcp://127.0.0.1:port"):
            with pytest.raises(SetupError, match=r"^No Dask scheduler can be used at [^\n]*$"):
                kb.load(docs, cluster=address)
    with pytest.raises(UsageError, match="address is empty"):
        kb.load(docs, cluster=" ")
