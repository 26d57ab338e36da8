import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from kbuild import KnowledgeBase
from kbuild.errors import DatabaseError
from kbuild.pipeline.workers import map_batches
from kbuild.progress import Progress
from tests.support import STORIES, command, contents, run_cli, write_stories, write_table


class Trap(Progress):
    """Springs after `steps` steps of one task."""

    def __init__(self, task, steps, action):
        self.description, self.steps, self.action = task, steps, action

    @contextmanager
    def task(self, description, total=None):
        def advance(amount):
            self.steps -= description == self.description
            if self.steps == 0:
                self.steps = -1
                self.action()

        yield advance


def press_ctrl_c():
    raise KeyboardInterrupt


def edit(docs):
    (docs / "story0.txt").unlink()
    (docs / "story3.txt").write_text("Lena Novak founded Delta Bank. Delta Bank bought Beta Ltd.")


@pytest.mark.parametrize("steps", [1, 7, 12, 17])
def test_an_update_cut_short_while_writing_is_finished_by_the_next(host, kb, docs, tmp_path, steps):
    kb.load(write_stories(docs))
    before = contents(kb)
    edit(docs)
    with (
        KnowledgeBase(kb.location, progress=Trap("Writing the graph", steps, press_ctrl_c)) as doomed,
        pytest.raises(KeyboardInterrupt),
    ):
        doomed.load()
    assert not kb.status().complete
    # Going back is the hard case: nodes whose digest is right again may have lost relationships.
    write_stories(docs)
    assert kb.load().status.complete
    assert contents(kb) == before


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_load_keeps_its_work_and_leaves_no_worker(kb, docs, signal_number):
    rows = [{"text": f"Report {number}. " + " ".join(STORIES * 8)} for number in range(140)]
    loader = psutil.Popen(
        command(kb, "load", write_table(docs / "news.jsonl", rows)), stderr=subprocess.PIPE, start_new_session=True
    )
    while not list(kb.location.glob("cache/parsed-*/*.arrow")):
        assert loader.poll() is None
        time.sleep(0.02)
    workers = loader.children(recursive=True)
    if signal_number == signal.SIGINT:
        os.killpg(loader.pid, signal_number)  # as a terminal does
    else:
        loader.kill()
    errors = loader.communicate(timeout=60)[1]  # ends when no worker holds the pipe
    assert workers
    assert loader.returncode == (130 if signal_number == signal.SIGINT else -signal.SIGKILL)
    assert b"Traceback" not in errors
    assert not kb.status().complete

    write_table(docs / "news.jsonl", rows[:48])  # the first two batches, of which one at least is done
    report = kb.load()
    assert report.changes.extracted < 48
    assert (report.status.complete, report.status.counts["documents"]) == (True, 48)


def test_the_echo_of_an_interrupt_in_a_clean_up_prints_nothing():
    script = """
from kbuild import cli
def batches():
    try:
        yield
    finally:
        raise KeyboardInterrupt
@cli.app.command()
def interrupted():
    for _ in batches():
        raise KeyboardInterrupt
cli.main()
"""
    ended = subprocess.run([sys.executable, "-c", script, "interrupted"], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.strip()) == (130, "")


def test_workers_are_deaf_to_an_interrupt_from_their_start():
    def blocked(batch):
        return [signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, ())]

    assert [results for _, results in map_batches(blocked, [[1], [2]], crashed=bool)] == [[True], [True]]
    assert blocked([]) == [False]


def test_two_loads_at_once_take_turns(kb, docs, tmp_path):
    write_stories(docs, STORIES[:3])
    other = write_table(tmp_path / "other.jsonl", [{"text": text} for text in STORIES[3:]])
    loaders = [subprocess.Popen(command(kb, "load", path), stdout=subprocess.DEVNULL) for path in (docs, other)]
    assert [loader.wait() for loader in loaders] == [0, 0]
    together = contents(kb)
    kb.remove(docs, other)
    kb.load(docs, other)
    assert together == contents(kb)


def test_a_load_stops_writing_once_another_has_taken_over(kb, docs):
    hosting = kb._folder.hosting()
    take_over = Trap("Writing the graph", 2, hosting.writer)
    with KnowledgeBase(kb.location, progress=take_over) as first, pytest.raises(DatabaseError, match="Another load"):
        first.load(write_stories(docs))
    assert kb.load().status.complete


def test_a_server_killed_in_mid_load_loses_nothing(kb, docs, tmp_path):
    kb.load(write_stories(docs))
    with KnowledgeBase(tmp_path / "private") as private:

        def kill_server():
            psutil.Process(private._folder.hosting().server.running().pid).kill()

        try:
            private.db.start()  # or the importer would do the writing
            with (
                KnowledgeBase(private.location, progress=Trap("Writing the graph", 5, kill_server)) as doomed,
                pytest.raises(DatabaseError, match="Run the command again"),
            ):
                doomed.load(docs)
            assert "incomplete" in run_cli(private, "facts").stderr
            assert private.load().changes.extracted == 0
            assert contents(private) == contents(kb)
        finally:
            private.db.stop()


def test_an_item_that_kills_its_worker_costs_only_itself():
    def double(numbers):
        if 4 in numbers:
            os._exit(1)
        return [2 * number for number in numbers]

    results = map_batches(double, [[1, 2], [3, 4], [5, 6]], crashed=lambda number: None)
    pairs = sorted(pair for batch in results for pair in zip(*batch, strict=True))
    assert pairs == [(1, 2), (2, 4), (3, 6), (4, None), (5, 10), (6, 12)]
