"""The user's corrections. They act in linking, so they never cause a parse."""

from msgspec import Struct, structs

from kbuild.records.mentions import KINDS


class Curation(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Names are as the user typed them, and match without regard to case."""

    same: list[list[str]] = []  # each list is one concept, called by its first name
    different: list[list[str]] = []  # no two of a list are one concept
    ignore: list[str] = []  # never concepts
    names: dict[str, str] = {}  # the user's own names with their kinds ("" if not given): always concepts
    marks: dict[str, str] = {}  # in lower case: an address as person, list or robot; a domain as internal or external
    is_a: list[tuple[str, str]] = []  # accepted links, each from the narrower to the broader
    not_is_a: list[tuple[str, str]] = []  # rejected ones

    def of_concepts(self) -> "Curation":
        """Without the corrections of correspondents, which are those that name an address."""
        return structs.replace(self, same=[group for group in self.same if not any(map(is_address, group))])

    def __post_init__(self) -> None:
        for name, kind in self.names.items():
            if kind.lower() not in ("", *KINDS):
                raise ValueError(f"{name!r} has the unknown kind {kind!r}. The kinds are: {', '.join(KINDS)}")


def is_address(name: str) -> bool:
    return "@" in name[1:] and " " not in name
