"""`kbuild explore`: starting the page, which is a face on this API and so runs in a process of its own."""

import json
import re
import subprocess
import sys
import webbrowser
from collections.abc import Mapping
from contextlib import ExitStack
from datetime import date
from typing import Any

from kbuild.api.commands import Commands
from kbuild.errors import UsageError
from kbuild.files import write_whole
from kbuild.pipeline.learned import LEARNED_FILE, TOPICS_FILE
from kbuild.records.checks import check_range
from kbuild.store.library import named_query


class Page:
    """It is served until it or its knowledge base is closed, or this program ends."""

    def __init__(self, url: str, process: subprocess.Popen[str]) -> None:
        self.url = url  # with the token
        self._process = process

    def wait(self) -> None:
        self._process.wait()

    def close(self) -> None:
        """A change that was begun on the page is finished first."""
        if self._process.returncode is None:
            self._process.communicate()  # the server stops at the end of its input


class Exploring(Commands):
    _pages: ExitStack

    def explore(self, *, open: bool = True, port: int | None = None) -> Page:
        """Serve kbuild's own page on loopback, on a free port unless `port` is given."""
        check_range("port", port, 1, 65535)
        self._folder.hosting().marker()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kbuild.web", self._folder.path, str(port or 0)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,  # Ctrl-C is for the caller
        )
        assert process.stdout
        answer = json.loads(process.stdout.readline() or "{}")
        if "url" not in answer:
            process.communicate()
            raise UsageError(f"Cannot serve the page: {answer.get('error', 'its process ended')}. Try another --port.")
        page = Page(answer["url"], process)
        self._pages.callback(page.close)
        if open:
            # Other users can read a browser's arguments, so it gets a private file that leads to the address.
            door = self._folder.path / f".page-{process.pid}.html"
            write_whole(door, f'<meta http-equiv="refresh" content="0; url={page.url}">'.encode())
            self._pages.callback(door.unlink, missing_ok=True)
            webbrowser.open(door.as_uri())
        return page

    def node_id(self, name: str) -> str:
        """The id of the concept, topic, code, source, correspondent or item that `drill` takes the name for."""
        return self._folder.runner().node_id(name)

    def revision(self) -> object:
        """A value that changes whenever the graph or what was learned does, for keeping answers."""
        learned = (self._folder.path / name for name in (LEARNED_FILE, TOPICS_FILE))
        return self._folder.hosting().marker(), *(file.exists() and file.stat().st_mtime_ns for file in learned)

    def filled_query(self, name: str, parameters: Mapping[str, Any]) -> str:
        """A library query with its parameters written in, to run as it is in Neo4j Browser."""
        values = self._folder.runner().bind(name, parameters)
        return re.sub(r"\$([a-z_]+)", lambda found: _literal(values[found[1]]), named_query(name).body)


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, date):
        return f"date('{value}')"
    # Cypher reads \u escapes before all else, so one in the text could end the string.
    return json.dumps(value, ensure_ascii=False).replace("\\\\u", '\\\\" + "u')
