"""What search, the atlas and interest profiles keep and give."""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from kbuild.records.rows import Rows

Point = tuple[float, float]


class SearchResult(Struct, frozen=True, kw_only=True):
    hits: Rows  # rank, name, group, score, passage, date, key, kind, id
    groups: Rows  # group, size, keywords, x, y, weight
    focus: Point


class Map(Struct, frozen=True):
    places: dict[str, Point]  # by node id, in the unit square
    latecomers: int = 0  # items that were placed after the layout


class AtlasResult(Struct, frozen=True, kw_only=True):
    of: str
    points: Rows  # id, name, x, y, topic (a row number of `topics`), source, date
    topics: Rows  # name, size, colour, key, id
    regions: Rows  # level, x, y, size, keywords
    density: list[list[list[Point]]]  # from the lowest contour up, the rings of each


class Visit(NamedTuple):
    names: tuple[str, ...]  # whatever may identify the item, such as its id, path and title
    title: str  # empty if the history has none
    time: datetime | None


class Profile(Struct, frozen=True, kw_only=True):
    interests: Rows  # key, level, name, size, current, closeness, keywords, typical
    recommendations: Rows  # name, score, interest, because, date, key, id
