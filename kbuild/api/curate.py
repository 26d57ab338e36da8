"""`kbuild curate`: corrections that are kept in kbuild.toml and outlive every rebuild."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from kbuild.api.commands import Commands
from kbuild.api.loading import PathLike
from kbuild.errors import UsageError
from kbuild.records.checks import check_choice
from kbuild.records.curation import Curation, is_address
from kbuild.records.mail import EXTERNAL, INTERNAL, ROLES
from kbuild.records.mentions import KINDS
from kbuild.records.reports import Changes
from kbuild.records.rows import Rows


class Curate(Commands):
    """Each method brings the graph up to date at once. A new correction replaces one that contradicts it."""

    def same(self, *names: str) -> Changes:
        """Make the names one concept, or the addresses one correspondent, called by the first."""
        group = _distinct(names, least=2)

        def change(old: Curation) -> Curation:
            same = [earlier for earlier in old.same if _folded(earlier) != _folded(group)]
            return replace(old, same=[*same, group], different=_without_overlap(old.different, group))

        return self._apply(change, expected=group[1:])

    def different(self, *names: str) -> Changes:
        """Keep the names apart."""
        group = _distinct(names, least=2)

        def change(old: Curation) -> Curation:
            different = [earlier for earlier in old.different if _folded(earlier) != _folded(group)]
            return replace(old, different=[*different, group], same=_without_overlap(old.same, group))

        return self._apply(change, expected=group)

    def ignore(self, *names: str) -> Changes:
        """Keep the names out of the graph."""
        group = _distinct(names, least=1)

        def change(old: Curation) -> Curation:
            own = {name: old.names[name] for name in _except(list(old.names), group)}
            return replace(old, ignore=[*_except(old.ignore, group), *group], names=own)

        return self._apply(change, expected=group)

    def name(self, *names: str, file: PathLike | None = None, kind: str | None = None) -> Changes:
        """Add to your own list of names, which are concepts wherever a text has them. `file` has one a line."""
        from kbuild.read.lines import read_lines

        group = _distinct([*names, *(read_lines(Path(file)) if file else ())], least=1)
        check_choice("kind", kind, KINDS)

        def change(old: Curation) -> Curation:
            own = {name: old.names[name] for name in _except(list(old.names), group)}
            return replace(old, names=own | dict.fromkeys(group, kind or ""), ignore=_except(old.ignore, group))

        return self._apply(change)

    def mark(self, role: str, *names: str) -> Changes:
        """Say that addresses are each a person, list or robot, or that domains are internal or external."""
        group = [name.lower().removeprefix("@") for name in _distinct(names, least=1)]
        check_choice("mark", role, (*ROLES, INTERNAL, EXTERNAL))
        if wrong := [name for name in group if " " in name or is_address(name) != (role in ROLES)]:
            raise UsageError(f"{wrong[0]!r} cannot be {role}. Give {'an address' if role in ROLES else 'a domain'}.")
        return self._apply(
            lambda old: replace(old, marks=old.marks | dict.fromkeys(group, role)),
            expected=[*filter(is_address, group)],
        )

    def undo(self, *names: str) -> Changes:
        """Take back every correction that holds all of the names."""
        group = _distinct(names, least=1)

        def stays(*correction: str) -> bool:
            return not _folded(group) <= _folded(correction)

        def change(old: Curation) -> Curation:
            new = Curation(
                same=[names for names in old.same if stays(*names)],
                different=[names for names in old.different if stays(*names)],
                ignore=[name for name in old.ignore if stays(name)],
                names={name: kind for name, kind in old.names.items() if stays(name)},
                marks={name: role for name, role in old.marks.items() if stays(name)},
                is_a=[pair for pair in old.is_a if stays(*pair)],
                not_is_a=[pair for pair in old.not_is_a if stays(*pair)],
            )
            if new == old:
                raise UsageError(f"No correction holds {' and '.join(group)}. `kbuild curate list` shows them.")
            return new

        return self._apply(change)

    def list(self) -> Rows:
        """The corrections in force."""
        curation = self._folder.settings().curation
        corrections = [
            *(("same", names, None) for names in curation.same),
            *(("different", names, None) for names in curation.different),
            *(("ignore", [name], None) for name in curation.ignore),
            *(("name", [name], kind or None) for name, kind in curation.names.items()),
            *(("mark", [name], role) for name, role in curation.marks.items()),
            *(("accept", [*pair], None) for pair in curation.is_a),
            *(("reject", [*pair], None) for pair in curation.not_is_a),
        ]
        return Rows.of_values(("correction", "names", "kind"), corrections)

    def _apply(self, change: Callable[[Curation], Curation], expected: Sequence[str] = ()) -> Changes:
        """A correction may run ahead of the documents, so a name that is not there yet is only pointed out."""
        hosting = self._folder.hosting()
        if (marker := hosting.marker()) and marker.complete:
            runner = self._folder.runner()
            for name in expected:
                if not runner.lookup(name) and not any(row["exact"] for row in runner.correspondents(name)):
                    what = "correspondent" if is_address(name) else "concept"
                    self._folder.progress.notice(f"No {what} is called {name!r} now. The correction is kept anyway.")
        return self._folder.rebuild(lambda settings: replace(settings, curation=change(settings.curation)))


def _folded(names: Sequence[str]) -> set[str]:
    return {name.casefold() for name in names}


def _distinct(names: Sequence[str], least: int) -> list[str]:
    tidy = list(dict.fromkeys(" ".join(name.split()) for name in names if name.strip()))
    if len(tidy) < least:
        raise UsageError("Give at least two different names." if least == 2 else "Give a name.")
    return tidy


def _except(names: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    folded = _folded(unwanted)
    return [name for name in names if name.casefold() not in folded]


def _without_overlap(groups: list[list[str]], group: list[str]) -> list[list[str]]:
    """Each group keeps at most one name of `group`, its earliest."""
    kept = []
    for names in groups:
        shared = [name for name in names if name.casefold() in _folded(group)]
        kept.append(_except(names, shared[1:]))
    return [names for names in kept if len(names) > 1]
