"""Results as pictures and self-contained pages."""

from importlib import import_module
from pathlib import Path

from kbuild.errors import UsageError
from kbuild.records.retrieval import AtlasResult

ATLAS = "atlas"
NO_TOPIC = "#9aa3ad"
SEA, LAND = "#f4f8fb", ("#e9f0f4", "#e2e9e9", "#dce3dc", "#d8dccd", "#d5d3bd", "#d2c8ac", "#cdba9a")
_MODULES = {".html": "page", ".htm": "page", ".png": "image"}


def maker_of(what: str) -> str:
    """It stands near the start of each file, and tells our files from the user's."""
    return f"kbuild {what}"


def check_target(path: Path, what: str = ATLAS, suffixes: tuple[str, ...] = tuple(_MODULES)) -> Path:
    if path.suffix.lower() not in suffixes:
        raise UsageError(
            f"Cannot tell what to write to {path}. Give a name that ends in {suffixes[0]} or {suffixes[-1]}."
        )
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}. Make it, or give another path.")
    if path.exists():
        with path.open("rb") as file:
            if maker_of(what).encode() not in file.read(1024):
                raise UsageError(f"{path} exists and is no {what}. Give another name, or delete it.")
    return path


def write_picture(atlas: AtlasResult, path: Path) -> None:
    import_module(f"{__name__}.{_MODULES[path.suffix.lower()]}").draw_atlas(atlas, path)


def title_of(atlas: AtlasResult) -> str:
    return f"Atlas of {len(atlas.points):,} {atlas.of}" if len(atlas.points) != 1 else f"Atlas of {atlas.of}"


def subtitle_of(atlas: AtlasResult) -> str:
    sources = sorted({point["source"] for point in atlas.points} - {None})
    days = sorted(point["date"] for point in atlas.points if point["date"])
    listed = ", ".join(sources) if len(sources) <= 3 else f"{len(sources):,} sources"
    return " · ".join(filter(None, (listed, f"{days[0]} to {days[-1]}" if days else "")))
