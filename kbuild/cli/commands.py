"""What every command does alike: it takes the shared options, and opens and closes the knowledge base."""

import inspect
import re
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, get_args, get_type_hints

from typer import Typer

from kbuild.cli import options as o
from kbuild.cli.output import Format
from kbuild.cli.terminal import TerminalProgress

if TYPE_CHECKING:
    from kbuild import KnowledgeBase

Kb: TypeAlias = "KnowledgeBase"  # by name, so that `kbuild --help` does not import the database driver
Body = Callable[..., None]
_LISTED_LAST = ("limit", "source", "since", "until", "output", "kb")


def command(group: Typer, name: str | None = None) -> Callable[[Body], None]:
    """Make a function a command of `group`. Its parameters are Typer's, but for three kinds:

    kb: Kb                          is the open knowledge base that --kb names
    output: Format                  is --format
    **options: Unpack[ATypedDict]   is an option for each field, None unless given
    """

    def register(body: Body) -> None:
        @wraps(body)
        def run(kb: Path | None, **arguments: Any) -> None:
            with _open(kb) as opened:
                body(opened, **arguments)

        parameters = [shown for own in inspect.signature(body).parameters.values() for shown in _as_typer_takes(own)]
        parameters.sort(key=lambda one: _LISTED_LAST.index(one.name) if one.name in _LISTED_LAST else -1)
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        group.command(name, short_help=re.split(r"(?<=\.)\s", body.__doc__ or "")[0])(run)

    return register


def _as_typer_takes(parameter: inspect.Parameter) -> list[inspect.Parameter]:
    parameter, is_unpacked = parameter.replace(kind=parameter.KEYWORD_ONLY), parameter.kind is parameter.VAR_KEYWORD
    if is_unpacked:
        fields = get_type_hints(get_args(parameter.annotation)[0], include_extras=True)
        return [parameter.replace(name=name, annotation=option, default=None) for name, option in fields.items()]
    if parameter.annotation == Kb:
        return [parameter.replace(annotation=o.Folder, default=None)]
    if parameter.annotation is Format:
        return [parameter.replace(annotation=o.Output, default=Format.TABLE)]
    return [parameter]


def _open(folder: Path | None) -> Kb:
    # The driver imports these if they are installed, only to recognise their types. That costs a third of a command.
    optional = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(optional))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in optional:
            del sys.modules[name]
    from kbuild import KnowledgeBase

    return KnowledgeBase(folder, progress=TerminalProgress())
