"""The Cypher library: one question a file, which opens with its purpose, its parameters and an example."""

import difflib
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kbuild.errors import UsageError
from kbuild.records.rows import ALL_ROWS

_PACKAGE = Path(__file__).parents[1]
_PARAMETER = re.compile(
    r"\$(?P<name>\w+) (?P<type>\w+(\[\])?)(?P<optional>\?)?( = (?P<default>\S+))?"
    r"( \(up to (?P<most>\d+)\))?( \(one of (?P<choices>[\w, ]+)\))?: (?P<meaning>.+)"
)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str  # one that the runner converts to; with [] a list of them
    meaning: str
    required: bool = False
    default: str | None = None
    most: int = ALL_ROWS  # the greatest value of a number, or length of a list
    choices: tuple[str, ...] = ()  # if any, the only values of a text


FILTERS = {
    "source": Parameter("source", "source", "Only documents of the source with this name or path."),
    "since": Parameter("since", "since", "Only documents of this day or later."),
    "until": Parameter("until", "until", "Only documents of this day or earlier."),
}


@dataclass(frozen=True)
class Query:
    name: str
    subject: str
    purpose: str
    parameters: Mapping[str, Parameter]
    example: str
    text: str  # the whole file

    @property
    def body(self) -> str:
        return self.text.partition(f"{self.example}\n")[2].strip()

    def filled(self, *kept: str) -> str:
        """The body with the defaults written in. Required parameters, and those in `kept`, stay parameters."""

        def value(found: re.Match[str]) -> str:
            parameter = self.parameters[found[1]]
            if parameter.required or parameter.name in kept:
                return found[0]
            if parameter.default is None:
                return "null"
            return repr(parameter.default) if parameter.type == "text" else parameter.default

        return re.sub(r"\$([a-z_]+)", value, self.body)

    @property
    def favourite(self) -> str:
        """For Neo4j Browser, with the defaults written in: it shows no rows for a script that also sets parameters."""
        hints = [
            f"// First run  :param {name} => {'[…]' if '[]' in parameter.type else '…'}  {parameter.meaning}"
            + (" Give its id, which `find` shows." if parameter.type.startswith(("concept", "node")) else "")
            for name, parameter in self.parameters.items()
            if parameter.required
        ]
        # Browser names a favourite by its first line.
        return "\n".join([f"// {self.name}", f"// {self.purpose}", *hints, self.filled(), ""])


@cache
def library() -> dict[str, Query]:
    # Inside the package in a wheel, beside it in a checkout.
    folder = next(place for place in (_PACKAGE / "cypher", _PACKAGE.parent / "cypher") if place.is_dir())
    return {path.stem: _parse(path) for path in sorted(folder.glob("*/*.cypher"))}


def named_query(name: str) -> Query:
    if query := library().get(name):
        return query
    likely = difflib.get_close_matches(name, library(), n=1)
    hint = f"Did you mean {likely[0]}?" if likely else "`kbuild query` lists them; your own goes after --cypher."
    raise UsageError(f"The library has no query {name!r}. {hint}")


def export_library(path: Path) -> None:
    """Copy the queries into a folder; or, given a name that ends in .zip, pack them as favourites for Neo4j Browser."""
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path, "x") as archive:
            for query in library().values():
                archive.writestr(f"kbuild {query.subject}/{query.name}.cypher", query.favourite)
        return
    if path.is_dir() and any(path.iterdir()):
        raise UsageError(f"{path} is not empty. Give a new folder, so that nothing of yours is overwritten.")
    for query in library().values():
        (path / query.subject).mkdir(parents=True, exist_ok=True)
        (path / query.subject / f"{query.name}.cypher").write_text(query.text, encoding="utf-8")


def _parse(path: Path) -> Query:
    text = path.read_text(encoding="utf-8")
    purpose, example = [], ""
    parameters: dict[str, Parameter] = {}
    for line in text.splitlines():
        if not line.startswith("// "):
            break
        line = line.removeprefix("// ")
        if found := _PARAMETER.fullmatch(line):
            values: dict[str, Any] = found.groupdict()
            required = not values.pop("optional") and values["default"] is None
            most = int(values.pop("most") or ALL_ROWS)
            choices = tuple(re.findall(r"\w+", values.pop("choices") or ""))
            parameters[found["name"]] = Parameter(**values, required=required, most=most, choices=choices)
        elif line.startswith("Filters: "):
            parameters |= {name: FILTERS[name] for name in re.findall(r"\$(\w+)", line)}
        elif line.startswith("Example: "):
            example = line.removeprefix("Example: ")
            break
        else:
            purpose.append(line)
    return Query(path.stem, path.parent.name, " ".join(purpose), parameters, example, text)
