"""kbuild.toml: the sources, settings and corrections from which the graph can always be made again."""

import secrets
import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct, field

from kbuild.errors import UsageError
from kbuild.files import write_whole
from kbuild.records.associations import AssociationSettings
from kbuild.records.curation import Curation
from kbuild.records.texts import ReadOptions
from kbuild.runtime.models import DEFAULT_MODEL

FORMAT = 1
SETTINGS_FILE = "kbuild.toml"


class Source(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    path: str
    options: ReadOptions | None = None
    removed: tuple[str, ...] = ()  # files and folders within it that stay out, relative to it

    @property
    def removed_paths(self) -> list[Path]:
        return [Path(self.path, part) for part in self.removed]

    @property
    def read_options(self) -> ReadOptions:
        return self.options or ReadOptions()


class Connection(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The user's own server. Its password is never stored."""

    uri: str
    user: str
    database: str | None = None


class Settings(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    format: int
    id: str
    model: str = DEFAULT_MODEL
    quick: bool = False  # how the last `load` ran, which `remove` and `curate` follow
    connection: Connection | None = None
    associations: AssociationSettings = field(default_factory=AssociationSettings)
    curation: Curation = field(default_factory=Curation)
    sources: list[Source] = []


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if isinstance(version := values.get("format"), int) and version > FORMAT:
            raise UsageError(f"{path} has format {version}, and this kbuild reads {FORMAT}. Upgrade kbuild.")
        return msgspec.convert(values, Settings)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"There is no knowledge base in {folder}. Run `kbuild load PATH`, or give --kb.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, msgspec.ValidationError) as error:
        raise UsageError(f"{path} is not valid: {error}. Correct it and try again.") from error


def new_settings() -> Settings:
    return Settings(format=FORMAT, id=secrets.token_hex(8))


def write_settings(folder: Path, settings: Settings) -> None:
    """Rewrite only the entries that changed, so that the user's comments elsewhere stay."""
    import tomlkit

    path = folder / SETTINGS_FILE
    before = msgspec.to_builtins(read_settings(folder)) if path.exists() else {}
    after = msgspec.to_builtins(settings)
    if after == before:
        return
    document = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    for name in Settings.__struct_fields__:
        if after.get(name) != before.get(name):
            if after.get(name):
                document[name] = after[name]
            else:
                document.pop(name, None)
    write_whole(path, tomlkit.dumps(document).encode())
