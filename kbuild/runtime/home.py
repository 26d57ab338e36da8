"""The per-user folder of downloaded programs and models."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from kbuild.files import locked, needing_room
from kbuild.progress import Progress

_READY = ".ready"


def home() -> Path:
    return Path(os.environ.get("KBUILD_HOME") or user_cache_path("kbuild", appauthor=False)).absolute()


def is_installed(name: str) -> bool:
    return (home() / name / _READY).exists()


def install_once(name: str, install: Callable[[Path], None], progress: Progress) -> Path:
    """The folder `name`, filled by `install` unless an earlier call finished doing so.

    A mark tells finished from interrupted. Renaming a finished folder would not do: conda packages record their path.
    """
    folder = home() / name
    if is_installed(name):
        return folder
    home().mkdir(parents=True, exist_ok=True)
    with needing_room(home()), locked(home() / f"{name}.lock", f"another kbuild to get {name}", progress):
        if not is_installed(name):
            if folder.exists():
                shutil.rmtree(folder)
            folder.mkdir()
            install(folder)
            (folder / _READY).touch()
    return folder
