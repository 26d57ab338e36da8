"""The two maps of compared sources."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from kbuild.drawing.figures import FAINT_INK, INK, figure_at
from kbuild.drawing.labels import wrapped
from kbuild.records.comparison import Comparison

_MOST_JOINED = 5  # with more sides, lines between each two would hide them
_MAPS = (
    ("vocabulary_place", "word_distance", "By vocabulary", "0: words do not tell the source. 1: they always do."),
    ("events_place", "event_distance", "By events covered", "0: the same events. 1: none in common."),
)


def draw_maps(comparison: Comparison, path: Path) -> None:
    """Both have one scale, so that sources which are alike look it."""
    with figure_at(path, 12, 6) as figure:
        for axes, (place, distance, title, scale) in zip(figure.subplots(1, 2), _MAPS, strict=True):
            places = {side["side"]: side[place] for side in comparison.sides}
            reach = 0.15 + max(0.5, *(abs(value) for point in places.values() for value in point))
            axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", xticks=[], yticks=[])
            axes.spines[:].set_color("#d5dae0")
            axes.set_title(title, loc="left", size=14, weight="bold", color=INK)
            axes.set_xlabel(scale, loc="left", color=FAINT_INK)
            for pair in comparison.pairs if len(places) <= _MOST_JOINED else ():
                (x1, y1), (x2, y2) = places[pair["first"]], places[pair["second"]]
                axes.plot((x1, x2), (y1, y2), color="#b8c0c9", zorder=1)
                if abs(x1 - x2) + abs(y1 - y2) > 0.15 and pair[distance] is not None:
                    style = {"ha": "center", "va": "center", "color": FAINT_INK, "backgroundcolor": "white"}
                    axes.text(0.55 * x1 + 0.45 * x2, 0.55 * y1 + 0.45 * y2, f"{pair[distance]:.2f}", style, size=9)
            near: dict[tuple[float, float], list[str]] = defaultdict(list)  # close sides share a label
            for number, (name, (x, y)) in enumerate(places.items()):
                axes.scatter(x, y, 160, f"C{number}", zorder=3)
                spot = next((at for at in near if abs(at[0] - x) < 0.15 and abs(at[1] - y) < 0.06), (x, y))
                near[spot].append(wrapped(name, 24, 1))
            for (x, y), names in near.items():
                offset, align = (11, "bottom") if y >= 0 else (-11, "top")
                label: dict[str, Any] = {"ha": "center", "va": align, "color": INK, "size": 11}
                axes.annotate("\n".join(names), (x, y), (0, offset), textcoords="offset points", **label)
            if all(pair[distance] is None for pair in comparison.pairs):
                axes.text(0, -0.3, "Too few documents to tell", ha="center", color=FAINT_INK)
