"""Every kind of command as a user waits for it, once, on the examples and on Reuters, with the server up.

Questions run twice and the second run counts, since the first on a server pays for planning. They are allowed a second,
or three if they need the items' matrix. Learners and exports are set against the load.
"""

import shlex
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Comparison, Measurement, measure_kbuild
from benchmarks.stories import full_build, stopped_afterwards

_WORK = (
    "learn topics",
    "learn taxonomy",
    "learn types",
    "learn schema",
    "atlas {out}/atlas.html",
    "export {out}/graph.ttl",
    "export {out}/graph.graphml",
    "curate ignore '{term}'",
    "curate undo '{term}'",
)
_QUESTIONS = {
    "status": 1,
    "load": 1,
    "show '{name}'": 1,
    "show documents/1": 1,
    "drill up '{name}'": 1,
    "taxonomy links '{term}'": 1,
    "types '{name}'": 1,
    "topics show": 1,
    "topics items 1": 1,
    "query predicates --param 'concept={name}'": 1,
    "match --subject '{name}' --predicate buy": 3,
    "search '{term}'": 3,
    "summarize '{name}'": 3,
    "topics suggest 1": 3,
    "topics outliers 1": 3,
    "topics rename 1 First": 3,
}


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    small = scratch / "examples"
    small_load = measure_kbuild(small, "load", Path(__file__).parents[2] / "examples")
    yield from _timed(small, small_load, name="Tern Ferries", term="ferry")
    yield from _timed(*full_build(data, scratch), name="Japan", term="oil")


def _timed(folder: Path, load: Measurement, **names: str) -> Iterator[Comparison]:
    out = folder.with_name(f"{folder.name}-out")
    out.mkdir()

    def timed(command: str) -> Measurement:
        return measure_kbuild(folder, *(word.format(out=out, **names) for word in shlex.split(command)))

    with stopped_afterwards(folder) as kb:
        kb.status()
        for command in _WORK:
            yield Comparison(f"{folder.name}: {command}", timed(command), "the load", load, 1)
        for command, allowed in _QUESTIONS.items():
            timed(command)
            yield Comparison(f"{folder.name}: {command}", timed(command), "allowance", Measurement(allowed, 0), 1)
