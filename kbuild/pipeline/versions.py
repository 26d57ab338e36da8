"""Versions of the stages, computed from their code so that no change can leave a stale result in use."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def code_version(*patterns: str) -> str:
    """Of the package's files that match the glob `patterns`."""
    paths = sorted({path for pattern in patterns for path in _PACKAGE.glob(pattern)})
    return digest(*(path.read_bytes() for path in paths if path.is_file() and "__pycache__" not in path.parts))


def reading_version() -> str:
    return code_version(
        "read/**/*",
        "extract/code/**/*",
        "records/code*.py",
        "records/texts.py",
        "records/mail.py",
        "extract/mail/*",
        "pipeline/mail_*.py",
    )


def extraction_version() -> str:
    records = (f"records/{name}.py" for name in ("findings", "mentions", "statements", "spelling", "wordlists"))
    return code_version("extract/*.py", "extract/text/**/*", *records)


def parsing_version(model: str) -> str:
    description = Path(model, "meta.json")
    retrained = description.stat().st_mtime_ns if description.is_file() else None
    return digest(extraction_version(), model, retrained)


def linking_version() -> str:
    return code_version("link/**/*", "records/*.py", "pipeline/*.py", "store/schema/*.py", "learn/**/*")
