"""`kbuild code`: questions about source code. A name is a simple or qualified name, or an id."""

from typing import Unpack

from kbuild.api.commands import Commands, Filters
from kbuild.errors import NameNotResolvedError
from kbuild.records.code import CodePage
from kbuild.records.rows import Rows
from kbuild.store.runner import Runner


class Code(Commands):
    def hierarchy(self, name: str, *, source: str | None = None, limit: int | None = None) -> Rows:
        """What a class extends and implements, and what extends and implements it, at any depth."""
        return self._folder.runner().run("hierarchy", code=name, source=source, limit=limit)

    def dependents(
        self, name: str, *, depth: int | None = None, source: str | None = None, limit: int | None = None
    ) -> Rows:
        """What depends on a class, module or function, nearest first; at any depth unless `depth` is given."""
        return self._folder.runner().run("dependents", code=name, depth=depth, source=source, limit=limit)

    def cycles(self, name: str | None = None, *, source: str | None = None, limit: int | None = None) -> Rows:
        """Groups of classes and modules that all depend on each other, or only the one that `name` is in."""
        return self._folder.runner().run("cycles", code=name, source=source, limit=limit)

    def central(self, *, source: str | None = None, limit: int | None = None) -> Rows:
        """The classes and modules that the rest leans on most."""
        return self._folder.runner().run("central-code", source=source, limit=limit)

    def about(self, name: str, *, source: str | None = None, limit: int | None = None) -> Rows:
        """The classes and modules that deal with a concept."""
        return self._folder.runner().run("code-about", concept=name, source=source, limit=limit)

    def discussed(self, name: str, **filters: Unpack[Filters]) -> Rows:
        """Who wrote of a class or module in mail, by its name or by the concept that it is named after."""
        return self._folder.runner().run("discussed", code=name, **filters)


def code_page(runner: Runner, identity: str, filters: Filters) -> CodePage:
    listed, source = {"code": identity, "limit": filters["limit"]}, filters.get("source")
    if not (found := runner.run("code", code=identity)):
        raise NameNotResolvedError(f"No code has the id {identity}. Give its name.", [])
    return CodePage(
        code=found[0],
        hierarchy=runner.run("hierarchy", source=source, **listed),
        members=runner.run("code-members", **listed),
        dependencies=runner.run("dependencies", source=source, **listed),
        dependents=runner.run("dependents", depth=1, source=source, **listed),
        concepts=runner.run("code-concepts", **listed),
        documents=runner.run("code-documents", code=identity, **filters),
        authors=runner.run("authors", since=filters.get("since"), until=filters.get("until"), **listed),
    )


def code_meant(runner: Runner, name: str) -> str | None:
    """The id of the code that `show` takes a name for: by its letter case, or because no concept is called so."""
    if name.startswith("code:"):
        return name
    if not (matches := runner.run("code-lookup", name=name, limit=1)):
        return None
    best = matches[0]
    if concepts := runner.lookup(name):
        is_word = name.isalpha() and (name.istitle() or name.islower())
        is_taken = is_word and (best["kind"] != "class" or concepts[0]["name"] == name)
        if is_taken or not best["exact"]:
            return None
    return runner.code_id(name)
