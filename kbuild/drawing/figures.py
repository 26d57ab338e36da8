"""Writing a matplotlib figure that shows users' words."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild.drawing import check_target, maker_of
from kbuild.files import drafted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INK, FAINT_INK = "#17212b", "#52606d"
_SUMMARY = "summary or comparison"


def picture_path(name: str | os.PathLike[str] | None, what: str = _SUMMARY) -> Path | None:
    """Checked before any work is done."""
    return None if name is None else check_target(Path(name).expanduser(), what, (".png", ".svg"))


@contextmanager
def figure_at(
    path: Path, width: float, height: float, what: str = _SUMMARY, *, trimmed: bool = True
) -> Iterator["Figure"]:
    """Sizes are in inches. `trimmed` fits the picture to what was drawn."""
    import matplotlib as mpl
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    kind, maker = path.suffix.lower()[1:], maker_of(what)
    metadata = {"Software": maker} if kind == "png" else {"Creator": maker, "Date": None}
    with mpl.rc_context(), warnings.catch_warnings():
        # The user's matplotlibrc could hand their words to TeX, and a `$` would start a formula.
        mpl.rcdefaults()
        mpl.rcParams.update({"text.parse_math": False, "svg.hashsalt": maker, "svg.fonttype": "none"})
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure((width, height), dpi=150)
        FigureCanvasAgg(figure)
        yield figure
        with drafted(path) as file:
            figure.savefig(
                file, format=kind, metadata=metadata, bbox_inches="tight" if trimmed else None, pad_inches=0.3
            )
