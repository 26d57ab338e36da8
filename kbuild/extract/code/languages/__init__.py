"""The languages. Each module here declares one as `LANGUAGE`, and imports nothing heavy."""

import pkgutil
from functools import cache
from importlib import import_module

from kbuild.records.code import Language


@cache
def by_suffix() -> dict[str, Language]:
    languages = [import_module(f"{__name__}.{module.name}").LANGUAGE for module in pkgutil.iter_modules(__path__)]
    return {suffix: language for language in languages for suffix in language.grammars}
