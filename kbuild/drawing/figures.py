"""Writing a matplotlib figure that shows users' words."""

import os
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild.drawing import check_target
from kbuild.files import drafted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INK, FAINT_INK = "#17212b", "#52606d"
_WHAT = "summary or comparison"
_MAKER = f"kbuild {_WHAT}"  # where `check_target` looks for it
_METADATA = {".png": {"Software": _MAKER}, ".svg": {"Creator": _MAKER, "Date": None}}


def picture_path(name: str | os.PathLike[str] | None) -> Path | None:
    """Checked before any work is done."""
    return None if name is None else check_target(Path(name).expanduser(), _WHAT, tuple(_METADATA))


@contextmanager
def figure_at(path: Path, width: float, height: float) -> Iterator["Figure"]:
    """Sizes are in inches."""
    import matplotlib as mpl
    from matplotlib.figure import Figure

    from kbuild.drawing.canvas import plain_text

    with plain_text(), mpl.rc_context({"svg.hashsalt": _MAKER, "svg.fonttype": "none"}):
        figure, suffix = Figure((width, height), dpi=130), path.suffix.lower()
        yield figure
        with drafted(path) as file:
            figure.savefig(file, format=suffix[1:], metadata=_METADATA[suffix], bbox_inches="tight", pad_inches=0.3)


def wrapped(text: str, width: int, lines: int) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.fill(printable, width, max_lines=lines, placeholder="…")
