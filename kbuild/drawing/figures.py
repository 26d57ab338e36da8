"""Writing a matplotlib figure that shows users' words."""

import os
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild.errors import UsageError
from kbuild.files import drafted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INK, FAINT_INK = "#17212b", "#52606d"
_MAKER = "kbuild picture"  # near the start of each file, which tells our files from the user's
_METADATA = {".png": {"Software": _MAKER}, ".svg": {"Creator": _MAKER, "Date": None}}


def picture_path(name: str | os.PathLike[str] | None) -> Path | None:
    """Checked before any work is done."""
    if name is None:
        return None
    path = Path(name).expanduser()
    if path.suffix.lower() not in _METADATA:
        raise UsageError(f"Cannot tell what to write to {path}. Give a name that ends in .png or .svg.")
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}. Make it, or give another path.")
    if path.exists():
        with path.open("rb") as file:
            if _MAKER.encode() not in file.read(1024):
                raise UsageError(f"{path} exists and is no picture of kbuild's. Give another name, or delete it.")
    return path


@contextmanager
def figure_at(path: Path, width: float, height: float) -> Iterator["Figure"]:
    """Sizes are in inches."""
    import matplotlib as mpl
    from matplotlib.figure import Figure

    # The user's matplotlibrc could hand their words to TeX, and a `$` would start a formula.
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update({"text.parse_math": False, "svg.hashsalt": _MAKER, "svg.fonttype": "none"})
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure, suffix = Figure((width, height), dpi=130), path.suffix.lower()
        yield figure
        with drafted(path) as file:
            figure.savefig(file, format=suffix[1:], metadata=_METADATA[suffix], bbox_inches="tight", pad_inches=0.3)


def wrapped(text: str, width: int, lines: int) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.fill(printable, width, max_lines=lines, placeholder="…")
