"""Questions about mail and the people who write it."""

from typing import Unpack

from kbuild.api.commands import Commands, Filters
from kbuild.records.rows import Rows


class Correspondence(Commands):
    def thread(self, message: str | None = None, **filters: Unpack[Filters]) -> Rows:
        """The thread with this Message-ID, id or part of a subject, in reading order. With none, the longest ones."""
        runner = self._folder.runner()
        return runner.run("threads", **filters) if message is None else runner.run("thread", message=message, **filters)

    def experts(self, name: str, **filters: Unpack[Filters]) -> Rows:
        """Who knows most about a concept, by what they write of it. Answering others counts most."""
        return self._folder.runner().run("experts", concept=name, **filters)

    def traffic(self, person: str | None = None, *, unit: str | None = None, **filters: Unpack[Filters]) -> Rows:
        """Messages sent and received in each period, by one correspondent or by all people.

        The `unit` is day, week, month, quarter or year; else what suits the span.
        """
        return self._folder.runner().run("traffic", person=person, unit=unit, **filters)
