"""Drawing a PNG with matplotlib."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


@contextmanager
def plain_text() -> Iterator[None]:
    """The user's matplotlibrc could hand their words to TeX, and a `$` would start a formula."""
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams["text.parse_math"] = False
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


def png_of(draw: Callable[[Figure], None], what: str) -> bytes:
    """`what` it shows is written near its start, where `check_target` looks for it."""
    with plain_text():
        figure = Figure(dpi=150)
        FigureCanvasAgg(figure)
        draw(figure)
        buffer = io.BytesIO()
        figure.savefig(buffer, format="png", metadata={"Software": f"kbuild {what}"})
    return buffer.getvalue()
