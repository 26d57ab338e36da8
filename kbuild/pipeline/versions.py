"""Versions of the stages, computed from their code so that no change can leave a stale result in use."""

import hashlib
import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_RECORDS = re.compile(rb"from kbuild\.records(?:\.| import )(\w+)")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def code_version(*patterns: str) -> str:
    """Of the package's files that match the glob `patterns`, and of the modules of `records` that they import."""
    waiting = {path for pattern in patterns for path in _PACKAGE.glob(pattern) if "__pycache__" not in path.parts}
    code: dict[Path, bytes] = {}
    while waiting:
        if (path := waiting.pop()) not in code and path.is_file():
            code[path] = path.read_bytes()
            waiting |= {_PACKAGE / "records" / f"{name.decode()}.py" for name in _RECORDS.findall(code[path])}
    return digest(*(hashlib.sha256(code[path]).digest() for path in sorted(code)))


def reading_version() -> str:
    return code_version("read/**/*", "extract/code/**/*", "extract/mail/*", "pipeline/mail_*.py")


def extraction_version() -> str:
    return code_version("extract/*.py", "extract/text/**/*")


def parsing_version(model: str) -> str:
    description = Path(model, "meta.json")
    retrained = description.stat().st_mtime_ns if description.is_file() else None
    return digest(extraction_version(), model, retrained)


def linking_version() -> str:
    return code_version("link/**/*", "records/*.py", "pipeline/*.py", "store/schema/*.py", "learn/**/*")
