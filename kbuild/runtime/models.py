"""Finding spaCy pipelines, without importing spaCy."""

import re
from importlib.util import find_spec
from pathlib import Path

from kbuild.errors import UsageError
from kbuild.progress import SILENT, Progress
from kbuild.runtime.home import install_once

DEFAULT_MODEL = "en_core_web_sm"
_SPACY_SERIES = "3.8"


def model_folder(model: str = DEFAULT_MODEL, progress: Progress = SILENT) -> Path:
    """The folder to give `spacy.load`. `model` is such a folder, an installed package, or a name on conda-forge."""
    if (Path(model) / "config.cfg").is_file():
        return Path(model).absolute()
    if not re.fullmatch(r"\w+", model):
        raise UsageError(f"The model {model!r} is not a spaCy pipeline. Give a pipeline's name or its folder.")
    if (package := find_spec(model)) and package.origin:
        configs = Path(package.origin).parent.glob("*/config.cfg")
    else:

        def download(folder: Path) -> None:
            from kbuild.runtime import conda

            conda.unpack(f"spacy-model-{model} {_SPACY_SERIES}.*", folder, f"language model {model}", progress)

        configs = install_once(f"{model}-{_SPACY_SERIES}", download, progress).glob("site-packages/*/*/config.cfg")
    if config := next(configs, None):
        return config.parent
    raise UsageError(f"The package {model} holds no spaCy pipeline. Name another model in kbuild.toml.")
