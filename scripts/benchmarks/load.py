"""Whole `load` commands on Reuters: after one story changes, and with --quick, against the full build."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median_high

from benchmarks.harness import Comparison, measure_kbuild
from benchmarks.stories import full_build, stopped_afterwards, stories_file

_EDITED_PLACES = (0.1, 0.5, 0.9)
_ADDITION = "Ada Byrne, the chairman of Acme Corp, visited Japan to discuss steel exports.\n    "


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    folder, full = full_build(data, scratch)
    stories = stories_file(data, scratch)
    with stopped_afterwards(scratch / "quick") as kb:
        yield Comparison("load --quick", measure_kbuild(kb.location, "load", "--quick", stories), "full load", full, 10)
    with stopped_afterwards(folder) as kb:
        kb.status()  # leaves the server as the end of a build does: just started, and little used
        updates = []
        for place in _EDITED_PLACES:
            lines = stories.read_text(encoding="utf-8").splitlines(keepends=True)
            row = int(place * len(lines))
            story = json.loads(lines[row])
            lines[row] = json.dumps(story | {"text": _ADDITION + story["text"]}) + "\n"
            stories.write_text("".join(lines), encoding="utf-8")
            updates.append(measure_kbuild(folder, "load"))
    yield Comparison("load after one story changed, median of 3", median_high(updates), "full load", full, 20)
    yield Comparison("the same, slowest", max(updates), "full load", full, 20)
