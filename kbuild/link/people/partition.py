"""Disjoint sets of strings."""


class Partition:
    def __init__(self) -> None:
        self._leaders: dict[str, str] = {}

    def leader(self, member: str) -> str:
        """The member that stands for its set."""
        leaders = self._leaders
        while (above := leaders.get(member, member)) != member:
            leaders[member] = leaders.get(above, above)
            member = leaders[member]
        return member

    def join(self, one: str, other: str) -> None:
        first, second = sorted((self.leader(one), self.leader(other)))
        self._leaders[second] = first
