"""The symbol table: one symbol for each qualified name, and one scope for each place that defines it."""

import os
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

from kbuild.records import code
from kbuild.records.code import CLASS_KINDS, Definition, Import, SourceFile


class Symbol:
    """A module, class or function. Overloads, partial classes and the files of a package share one."""

    __slots__ = (
        *("address", "bases", "inherited", "kind", "name", "node", "owner", "public", "qualified", "scopes"),
        *("types", "values", "wildcards"),
    )

    def __init__(self, kind: str, name: str, qualified: str, owner: "Symbol | None") -> None:
        self.kind, self.name, self.qualified, self.owner = kind, name, qualified, owner
        self.node: Symbol | None = self  # what stands for it in the graph: for a local class, the function around it
        self.public = True
        self.address = ""
        self.scopes: list[Scope] = []
        self.types: dict[str, Entry] = {}
        self.values: dict[str, Entry] = {}
        self.wildcards: list[Imported] = []
        self.bases: list[Symbol] | None = None
        self.inherited: dict[tuple[str, bool], Entry | None] = {}


class Scope:
    """A definition in its file. Its own names are those that the symbol's other scopes do not see."""

    __slots__ = ("definition", "file", "node", "parent", "seen", "self_class", "symbol", "types", "wildcards")

    def __init__(self, definition: Definition, file: SourceFile, parent: "Scope | None", symbol: Symbol) -> None:
        self.definition, self.file, self.parent, self.symbol = definition, file, parent, symbol
        self.node = symbol.node  # where its links start
        self.self_class: Symbol | None = parent.self_class if parent else None
        self.types: dict[str, Entry] = {}
        self.wildcards: list[Imported] = []
        self.seen: dict[tuple[str, bool], tuple[Entry | None, Symbol | None]] = {}


class Variable:
    __slots__ = ("owner", "reference", "scope", "type")

    def __init__(self, scope: Scope, reference: str, owner: Symbol) -> None:
        self.scope, self.reference, self.owner = scope, reference, owner
        self.type: Symbol | None = None  # once `reference` has been followed and emptied


class Imported:
    __slots__ = ("declared", "scope")

    def __init__(self, scope: Scope, declared: Import) -> None:
        self.scope, self.declared = scope, declared


Entry = Symbol | Variable | Imported
FOREIGN = Symbol("", "", "", None)  # a name that is bound, but to nothing in the sources
FOREIGN.node = None


class Table:
    """All the symbols of one language."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.language = files[0].language
        self.root = Symbol(code.MODULE, "", "", None)
        self.root.node = None
        self.symbols: list[Symbol] = []
        self.scopes: list[Scope] = []
        self.modules: dict[str, Symbol] = {}  # by address
        self._packages: dict[str, Symbol] = {}
        modules = [self._module(file, name) for file, name in zip(files, _module_names(files), strict=True)]
        # Classes come first, since a method may be declared in another file than its class.
        tops = [
            Scope(file.outline.definitions[0], file, None, module) for file, module in zip(files, modules, strict=True)
        ]
        for top in tops:
            for definition in top.file.outline.definitions:
                if definition.parent == 0 and definition.kind in CLASS_KINDS:
                    self._symbol(definition, top)
        for top in tops:
            self._add_file(top)
        if self.language.submodules:
            self._add_submodules()

    def located(self, written: str, scope: Scope) -> Symbol | None:
        """The module that an import means."""
        assert self.language.locate
        for address in self.language.locate(written, Path(scope.file.path), scope.file.place):
            if module := self.modules.get(address):
                return module
        return None

    def _new(self, kind: str, name: str, qualified: str, owner: Symbol | None) -> Symbol:
        self.symbols.append(Symbol(kind, name, qualified, owner))
        return self.symbols[-1]

    def _module(self, file: SourceFile, name: str) -> Symbol:
        if not self.language.locate:
            return self._namespace(self.root, file.outline.package)
        if name not in self._packages:
            self._packages[name] = self._new(code.MODULE, file.outline.package or name, name, None)
        module = self._packages[name]
        module.address = file.place.addresses[0]
        if name == file.place.module or not self.language.folder_is_module:
            for address in file.place.addresses:
                self.modules.setdefault(address, module)
        return module

    def _namespace(self, outer: Symbol, dotted: str) -> Symbol:
        for name in filter(None, dotted.split(".")):
            inner = outer.types.get(name)
            if not isinstance(inner, Symbol):
                inner = outer.types[name] = self._new(code.MODULE, name, _joined(outer, name), outer)
            outer = inner
        return outer

    def _symbol(self, definition: Definition, around: Scope) -> Symbol:
        kind, name, owner = definition.kind, definition.name, around.symbol
        if kind == code.NAMESPACE:
            return self._namespace(owner, name)
        if definition.receiver:
            found = owner.types.get(definition.receiver) or owner.values.get(definition.receiver)
            owner = found if isinstance(found, Symbol) else Symbol(code.OBJECT, "", "", owner)
        names = owner.values if kind == code.FUNCTION else owner.types
        key = f"{name}()" if kind == code.FUNCTION and self.language.open_classes else name
        if isinstance(known := names.get(key), Symbol) and known.kind != code.MODULE:
            return known
        # What an anonymous function at the top of a file defines is the module's own.
        holder = owner.node if owner.kind == code.BLOCK else owner
        is_local = (
            holder is None or (holder.node is not holder and holder is not self.root) or holder.kind == code.OBJECT
        )
        is_local |= kind == code.FUNCTION and around.file.outline.generated
        if holder and name and not is_local and holder.kind != code.FUNCTION:
            symbol = self._new(kind, name, _joined(holder, name), holder)
        else:
            symbol = Symbol(kind, name, "", owner)
            symbol.node = owner.node if definition.receiver and owner.name else around.node
        symbol.public = definition.public
        if name:
            names[key] = symbol
        return symbol

    def _add_file(self, top: Scope) -> None:
        scopes = [top]
        for definition in top.file.outline.definitions[1:]:
            around = scopes[definition.parent]
            symbol = self._symbol(definition, around)
            scope = Scope(definition, top.file, around, symbol)
            if definition.kind in CLASS_KINDS or definition.kind == code.OBJECT:
                scope.self_class = symbol
            elif definition.receiver:
                scope.self_class = symbol.owner
            scopes.append(scope)
        for scope in scopes:
            scope.symbol.scopes.append(scope)
            self._add_variables(scope)
        self.scopes += scopes

    def _add_variables(self, scope: Scope) -> None:
        """Those of modules and classes. A function's own are looked up in its definition."""
        symbol, is_local = scope.symbol, scope.definition.kind in (code.FUNCTION, code.BLOCK)
        for name, reference in scope.definition.variables.items():
            if reference == code.TYPE_PARAMETER:
                scope.types[name] = FOREIGN
            elif "." in name:
                this, _, field = name.partition(".")
                if scope.self_class and this in self.language.selves and "." not in field:
                    scope.self_class.values.setdefault(field, Variable(scope, reference, scope.self_class))
            elif not is_local and (name not in symbol.types or symbol.kind != code.MODULE):
                symbol.values.setdefault(name, Variable(scope, reference, symbol))

    def _add_submodules(self) -> None:
        """A folder without a file of its own can be imported all the same."""
        waiting = list(self._packages.values())
        while waiting:
            module = waiting.pop()
            folder, _, name = module.address.rpartition(os.sep)
            if not name or not folder:
                continue
            if folder not in self.modules:
                package = self.modules[folder] = Symbol(code.MODULE, "", "", None)
                package.node, package.address = None, folder
                waiting.append(package)
            module.owner = self.modules[folder]


def _joined(owner: Symbol, name: str) -> str:
    return f"{owner.qualified}.{name}" if owner.qualified else name


def _module_names(files: Sequence[SourceFile]) -> list[str]:
    """Each file's module. Files that would share a name by accident are told apart by their paths."""
    names = [file.place.module for file in files]
    if files[0].language.folder_is_module:
        # Beside its package, a folder may hold tests from outside and programs that are run by hand.
        packages = [file.outline.package for file in files]
        extras = [
            package.rpartition("_")[2] if package.endswith("_test") or package == "main" else "" for package in packages
        ]
        libraries = {name for name, extra in zip(names, extras, strict=True) if not extra}
        return [
            f"{name}_{extra}" if extra == "test" or (extra and name in libraries) else name
            for name, extra in zip(names, extras, strict=True)
        ]
    if files[0].language.locate:
        for longer in (_path_in_source, attrgetter("path")):
            counts = Counter(names)
            names = [name if counts[name] == 1 else longer(file) for name, file in zip(names, files, strict=True)]
    return names


def _path_in_source(file: SourceFile) -> str:
    return Path(file.path).relative_to(Path(file.source).parent).as_posix()
