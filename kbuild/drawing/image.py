"""The atlas as a PNG."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path as Outline
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox, offset_copy

from kbuild.drawing import ATLAS, LAND, NO_TOPIC, SEA, subtitle_of, title_of
from kbuild.drawing.figures import FAINT_INK, INK, figure_at
from kbuild.drawing.labels import cut
from kbuild.records.retrieval import AtlasResult

_WIDTH, _HEIGHT = 14, 10  # inches; the map is the square on the right
_TOPICS_LISTED = 24
_NAMED = 80  # up to this many points have their names written


def draw_atlas(atlas: AtlasResult, path: Path) -> None:
    with figure_at(path, _WIDTH, _HEIGHT, ATLAS, trimmed=False) as figure:
        axes = figure.add_axes((1 - _HEIGHT / _WIDTH, 0, _HEIGHT / _WIDTH, 1))
        _draw_map(axes, atlas)
        _draw_labels(figure, axes, atlas)
        _draw_legend(figure, atlas)


def _draw_map(axes: Axes, atlas: AtlasResult) -> None:
    span = (-0.16, 1.16) if len(atlas.points) <= 3 * _NAMED else (-0.08, 1.08)  # few points have wide contours
    axes.set(facecolor=SEA, xticks=[], yticks=[], xlim=span, ylim=span)
    axes.spines[:].set_visible(False)
    for rings, colour in zip(atlas.density, LAND, strict=False):
        axes.add_patch(PathPatch(Outline.make_compound_path(*map(Outline, rings)), facecolor=colour, linewidth=0))
    x, y, topics = ([point[name] for point in atlas.points] for name in ("x", "y", "topic"))
    colours = [NO_TOPIC if topic is None else atlas.topics[topic]["colour"] for topic in topics]
    axes.scatter(x, y, min(70, 900 * max(1, len(x)) ** -0.58), colours or None, linewidths=0, alpha=0.8)


def _draw_labels(figure: Figure, axes: Axes, atlas: AtlasResult) -> None:
    """The coarsest regions and, on a small map, the items; as far as there is room."""
    taken: list[Bbox] = []
    lower = offset_copy(axes.transData, figure, y=-2, units="points")
    under_dot = offset_copy(axes.transData, figure, y=-6, units="points")
    style = {"ha": "center", "path_effects": [withStroke(linewidth=3.5, foreground="white", alpha=0.9)]}

    def keep_if_free(*lines: Text) -> None:
        boxes = [line.get_window_extent().padded(3) for line in lines]
        if any(box.count_overlaps(taken) for box in boxes):
            for line in lines:
                line.remove()
        else:
            taken.extend(boxes)

    for region in atlas.regions:
        if region["level"] == 0:
            (first, *rest), x, y = region["keywords"], region["x"], region["y"]
            keep_if_free(
                axes.text(x, y, first, style, size=13, weight="bold", color=INK, va="bottom"),
                axes.text(x, y, ", ".join(rest), style, size=9.5, color=INK, va="top", transform=lower),
            )
    for point in atlas.points if len(atlas.points) <= _NAMED else ():
        x, y, name = point["x"], point["y"], cut(point["name"], 26)
        keep_if_free(axes.text(x, y, name, ha="center", size=8, color=FAINT_INK, va="top", transform=under_dot))


def _draw_legend(figure: Figure, atlas: AtlasResult) -> None:
    figure.text(0.02, 0.945, title_of(atlas), size=15, weight="bold", color=INK)
    figure.text(0.02, 0.918, cut(subtitle_of(atlas), 50), size=10, color=FAINT_INK)
    for number, topic in enumerate(atlas.topics[:_TOPICS_LISTED]):
        height = 0.86 - 0.031 * number
        figure.text(0.02, height, "●", size=13, color=topic["colour"], va="center")
        figure.text(0.036, height, cut(topic["name"], 33), size=10.5, color=INK, va="center")
        figure.text(0.272, height, f"{topic['size']:,}", size=10, color=FAINT_INK, ha="right", va="center")
    if len(atlas.topics) > _TOPICS_LISTED:
        figure.text(0.036, 0.11, f"and {len(atlas.topics) - _TOPICS_LISTED:,} more topics", size=10, color=FAINT_INK)
    figure.text(0.02, 0.03, "Like items lie close.\nDarker ground holds more of them.", size=10, color=FAINT_INK)
