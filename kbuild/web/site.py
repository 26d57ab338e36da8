"""The knowledge base that this process serves, and the addresses of its views."""

import operator
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from nicegui import background_tasks, run, ui

from kbuild import KnowledgeBase
from kbuild.progress import Advance, Progress
from kbuild.records.reports import BrowserLink
from kbuild.records.rows import Rows

Answer = TypeVar("Answer")
_ANSWERS_KEPT = 32


class PageProgress(Progress):
    """Keeps the step in hand, for the page to show."""

    step = ""

    @contextmanager
    def task(self, description: str, total: float | None = None) -> Iterator[Advance]:
        self.step = description
        yield lambda amount: None


class Site:
    kb: KnowledgeBase

    def __init__(self) -> None:
        self.token = secrets.token_hex(16)
        self.progress = PageProgress()
        self._browser: BrowserLink | None = None
        self.dark: bool | None = None  # as the system has it, until the user chooses

    def browser(self) -> BrowserLink:
        """For the user's own server each call would start serving Browser once more."""
        if not self._browser or self._browser.password:
            self._browser = self.kb.browser(open=False)
        return self._browser

    def open(self, folder: Path) -> None:
        self.kb = KnowledgeBase(folder, progress=self.progress)
        self.kb.query(cypher="RETURN 1")  # before threads race to connect


site = Site()


async def ask(query: str, /, **parameters: Any) -> Rows:
    return await run.io_bound(site.kb.query, query, parameters)


async def kept(method: Callable[..., Answer], /, *arguments: Any, **options: Any) -> Answer:
    """For an answer that is slow. It is worked out again only after the graph, or what was learned, has changed."""
    answer: Answer = await run.io_bound(lambda: _answers(site.kb.revision())(method, *arguments, **options))
    return answer


@lru_cache(maxsize=1)
def _answers(revision: object) -> Callable[..., Any]:
    return lru_cache(_ANSWERS_KEPT)(operator.call)


async def names_of(*values: str) -> dict[str, str]:
    """The name for each of them that is a node's id."""
    if not (ids := [value for value in values if ":" in value]):
        return {}
    [found] = await ask("names", ids=ids)
    return dict(zip(found["ids"], found["names"], strict=True))


def route(*parts: str, **parameters: Any) -> str:
    given = urlencode({key: value for key, value in parameters.items() if value not in (None, "")}, safe=":,/")
    return "/" + "/".join(quote(part, safe=":") for part in parts) + (f"?{given}" if given else "")


def href(*parts: str, **parameters: Any) -> str:
    return f"/{site.token}{route(*parts, **parameters)}"


def go(*parts: str, **parameters: Any) -> None:
    ui.navigate.to(route(*parts, **parameters))


def refresh() -> None:
    client = ui.context.client
    background_tasks.create(client.sub_pages_router.refresh(), context=client)


def remember(*parts: str, **parameters: Any) -> None:
    """Put the state of the view in its address, without a step for the back button."""
    ui.context.client.sub_pages_router.current_path = route(*parts, **parameters)
    ui.navigate.history.replace(href(*parts, **parameters))
