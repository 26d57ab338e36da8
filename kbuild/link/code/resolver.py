"""Resolving names by scope. A name that no scope binds to something in the sources stays unresolved."""

import os
from functools import lru_cache

from kbuild.link.code.symbols import FOREIGN, Entry, Imported, Scope, Symbol, Table, Variable
from kbuild.records import code
from kbuild.records.code import CLASS_KINDS, Import

USES, CALLS = "USES", "CALLS"
Reached = tuple[str, Symbol, Symbol | None]  # a link's type, its target, and the class through which it was reached
_Visited = set[tuple[Symbol, str]]
_LOCAL_KINDS = (code.FUNCTION, code.BLOCK)
_DEEPEST = 60  # steps through re-exports, bases and assignments, which bounds the recursion


@lru_cache(maxsize=1 << 16)
def _steps(chain: str) -> tuple[tuple[str, str, bool], ...]:
    """Each part as written, its name, and whether it is called."""
    return tuple((part, part.removesuffix("()"), part.endswith("()")) for part in chain.split("."))


class Resolver:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.language = table.language
        self._depth = 0
        self._located: dict[tuple[str, str], Symbol | None] = {}
        self._shared: dict[tuple[str, ...], list[Import]] = {}
        for scope in table.scopes:
            for declared in scope.definition.imports:
                if declared.shared:
                    self._shared.setdefault(scope.file.place.roots, []).append(declared)
        implicit = [Import(name, code.EVERYTHING) for name in self.language.implicit_imports]
        for scope in table.scopes:
            inherited = [] if scope.parent else [*implicit, *self._shared.get(scope.file.place.roots, ())]
            for declared in (*inherited, *scope.definition.imports):
                self._bind(scope, declared)

    def _bind(self, scope: Scope, declared: Import) -> None:
        # Where a file is a module, what it imports can be imported from it.
        is_exported = not scope.parent and self.language.locate and not self.language.folder_is_module
        holder = scope.symbol if is_exported else scope
        if declared.name == code.EVERYTHING:
            holder.wildcards.insert(0, Imported(scope, declared))
            return
        name = declared.alias or declared.name
        if not name and self.language.submodules:
            name = declared.module.partition(".")[0]
            declared = Import(name)
        elif not name and self.language.locate:
            module = self.module(scope, declared.module)
            name = module.name if module else declared.module.rpartition("/")[2]
        name = name or declared.module.rpartition(".")[2]
        holder.types.setdefault(name, Imported(scope, declared))
        if isinstance(scope.symbol.values.get(name), Variable) and is_exported:
            del scope.symbol.values[name]  # a fallback for a failed import

    def module(self, scope: Scope, written: str) -> Symbol | None:
        """What an import statement names: a module, or in a language of qualified names also a class."""
        key = (scope.file.path, written)
        if key not in self._located:
            self._located[key] = self.table.located(written, scope) if self.language.locate else None
            if not self.language.locate:
                self._located[key] = self._qualified(scope, written)
        return self._located[key]

    def _qualified(self, scope: Scope, written: str) -> Symbol | None:
        first, *rest = written.split(".")
        start: Symbol | None = scope.symbol if self.language.open_namespaces else self.table.root
        while start and first not in start.types:
            start = start.owner
        found = start.types[first] if start else None
        for name in rest:
            found = self.member(found, name, name, True) if isinstance(found, Symbol) else None
        return found if isinstance(found, Symbol) else None

    def _imported(self, entry: Imported, key: str, is_type: bool, visited: _Visited) -> Entry:
        scope, declared = entry.scope, entry.declared
        written, name = declared.module, declared.name
        if declared.static:
            written, _, name = written.rpartition(".")
        module = self.module(scope, written) if written else scope.symbol
        if module and name:
            return self.member(module, key if declared.static else name, name, is_type, visited) or FOREIGN
        return module or FOREIGN

    def member(
        self, owner: Symbol, key: str, name: str, is_type: bool, visited: _Visited | None = None
    ) -> Entry | None:
        """A member that is declared, inherited or re-exported. `key` has the "()" of a call where that matters."""
        found = (None if is_type else owner.values.get(key)) or owner.types.get(name)
        if found is not None and not isinstance(found, Imported):
            return found
        if owner.kind != code.MODULE:
            return self._inherited(owner, key, name, is_type)
        if not self.language.locate:
            return None
        if visited is None and (key, is_type) in owner.inherited:
            return owner.inherited[key, is_type]
        result = self._reexported(owner, found, name, is_type, set() if visited is None else visited)
        if visited is None:
            owner.inherited[key, is_type] = result
        return result

    def _reexported(
        self, module: Symbol, entry: Imported | None, name: str, is_type: bool, visited: _Visited
    ) -> Entry | None:
        found: Entry | None = None
        if (module, name) not in visited and self._depth < _DEEPEST:
            visited.add((module, name))
            self._depth += 1
            if entry:
                found = self._imported(entry, name, is_type, visited)
            else:
                found = self._through(module.wildcards, name, name, is_type, visited)[0]
            self._depth -= 1
        if not found and self.language.submodules:
            return self.table.modules.get(f"{module.address}{os.sep}{name}")
        return found

    def _through(
        self, wildcards: list[Imported], key: str, name: str, is_type: bool, visited: _Visited | None = None
    ) -> tuple[Entry | None, Symbol | None]:
        for wildcard in wildcards:
            module = self.module(wildcard.scope, wildcard.declared.module)
            found = module and self.member(module, key, name, is_type, visited)
            if not module or not found:
                continue
            if isinstance(found, Symbol):
                is_hidden = not found.public and found.owner is module
                if is_hidden or (found.kind == code.MODULE and not self.language.locate):
                    continue
            return found, module
        return None, None

    def _inherited(self, owner: Symbol, key: str, name: str, is_type: bool) -> Entry | None:
        if (key, is_type) in owner.inherited:
            return owner.inherited[key, is_type]
        bases = self.bases(owner)
        if not bases or self._depth >= _DEEPEST:
            return None
        found = owner.inherited[key, is_type] = None  # ends a cycle of bases
        self._depth += 1
        for base in bases:
            if inherited := self.member(base, key, name, is_type):
                # In a diamond, an override further right outranks the common ancestor.
                if not found or self._overrides(inherited, found):
                    found = inherited
                if self.language.open_classes:
                    break
        self._depth -= 1
        owner.inherited[key, is_type] = found
        return found

    def _overrides(self, later: Entry, earlier: Entry) -> bool:
        if isinstance(later, Imported) or isinstance(earlier, Imported) or not later.owner:
            return False
        return earlier.owner in self.bases(later.owner)

    def bases(self, symbol: Symbol) -> list[Symbol]:
        if symbol.bases is None:
            symbol.bases = []
            for scope in symbol.scopes if symbol.kind not in _LOCAL_KINDS else ():
                definition = scope.definition
                references = [
                    reference for reference in definition.references if reference[0] in code.BASE + code.CONTRACT
                ]
                for reference in filter(None, (*references, definition.gives)):
                    if (base := self.base(scope, reference)) and base is not symbol:
                        symbol.bases.append(base)
        return symbol.bases

    def base(self, scope: Scope, reference: str) -> Symbol | None:
        """A class's own members are not in scope in the list of its bases."""
        assert scope.parent
        chain = reference[1:].removesuffix("()") if self.language.open_classes else reference[1:]
        found = None if chain.endswith("()") else self._guarded(scope.parent, code.BASE + chain)
        return found if found and found.kind != code.MODULE else None

    def _lookup(self, scope: Scope, key: str, name: str, is_type: bool) -> tuple[Entry | None, Symbol | None]:
        """What a bare name means, and the class in which it was found."""
        inner = scope
        while scope.parent and (scope.definition.kind in _LOCAL_KINDS or not self._is_open(scope, inner)):
            if scope.definition.kind in _LOCAL_KINDS:
                symbol = scope.symbol
                if found := (None if is_type else symbol.values.get(key)) or symbol.types.get(name):
                    return found, None
            if found := scope.types.get(name):
                return self._imported(found, key, is_type, set()) if isinstance(found, Imported) else found, None
            if not is_type and key in scope.definition.variables and scope.definition.kind in _LOCAL_KINDS:
                return self._local(scope, key), None
            scope = scope.parent
        if (known := scope.seen.get((key, is_type))) is None:
            known = self._lookup_in(scope, key, name, is_type)
            # Bases are looked up while the classes around them are still incomplete.
            if not self._depth:
                scope.seen[key, is_type] = known
        return known

    def _is_open(self, scope: Scope, inner: Scope) -> bool:
        if self.language.open_classes or scope.definition.kind == code.NAMESPACE:
            return True
        return scope is inner and self.language.submodules  # the body of a Python class sees its own names

    def _local(self, scope: Scope, name: str) -> Variable:
        variable = scope.seen.get((name, False), (None,))[0]
        if not isinstance(variable, Variable):
            variable = Variable(scope, scope.definition.variables[name], scope.symbol)
            scope.seen[name, False] = variable, None
        return variable

    def _lookup_in(self, scope: Scope, key: str, name: str, is_type: bool) -> tuple[Entry | None, Symbol | None]:
        symbol = scope.symbol
        if found := scope.types.get(name):
            return self._imported(found, key, is_type, set()) if isinstance(found, Imported) else found, None
        found = self.member(symbol, key, name, is_type)
        if found and not self._is_unimported_module(found, symbol, name):
            return found, symbol
        if self.language.open_namespaces and symbol.kind == code.MODULE:
            outer, limit = symbol.owner, scope.parent.symbol if scope.parent else None
            while outer and outer is not limit:
                if found := outer.types.get(name):
                    return found, None
                outer = outer.owner
        if (known := self._through(scope.wildcards, key, name, is_type))[0]:
            return known
        if scope.parent:
            return self._lookup(scope.parent, key, name, is_type)
        return self.table.root.types.get(name), None

    def _is_unimported_module(self, found: Entry, around: Symbol, name: str) -> bool:
        if self.language.open_namespaces or not isinstance(found, Symbol) or found.kind != code.MODULE:
            return False
        return found.owner is around and (name not in around.types if self.language.locate else True)

    def _guarded(self, scope: Scope, reference: str) -> Symbol | None:
        if not reference or self._depth >= _DEEPEST:
            return None
        self._depth += 1
        found = self.follow(scope, reference, [])
        self._depth -= 1
        return found

    def _type_of(self, variable: Variable) -> Symbol | None:
        if reference := variable.reference:
            variable.reference = ""
            variable.type = self._guarded(variable.scope, reference)
        return variable.type

    def _returned(self, function: Symbol) -> Symbol | None:
        if function.bases is None:
            function.bases = []
            scope = function.scopes[0]
            if all(other.definition.gives == scope.definition.gives for other in function.scopes):
                function.bases += filter(None, [self._guarded(scope, scope.definition.gives)])
        return function.bases[0] if function.bases else None

    def follow(self, scope: Scope, reference: str, reached: list[Reached]) -> Symbol | None:
        """Follow a chain as far as it resolves, and note what it reaches. Gives the class or module that it ends in."""
        language = self.language
        role = reference[0]
        is_type = role != code.VALUE and (language.open_classes or role == code.TYPE) and role != code.COMMENT
        here: Symbol | None = None
        named: Symbol | None = None  # the last class of the chain's leading qualified name
        is_static = True
        for position, (part, name, is_called) in enumerate(_steps(reference[1:])):
            key = part if language.open_classes else name
            found: Entry | None
            if here:
                found, holder = self.member(here, key, name, is_type), here
                if name in language.selves and named:  # as in Outer.this
                    continue
            elif position:
                break
            elif name in language.selves or name in language.supers:
                found, holder, is_static = self._own_class(scope, name), None, False
                is_called = is_called and not language.submodules
            else:
                found, holder = self._lookup(scope, key, name, is_type)
            if isinstance(found, Variable):
                if is_static and found.owner.kind == code.MODULE and found.owner is not _module_of(scope):
                    named = found.owner
                here, is_static = None if is_called else self._type_of(found), False
                continue
            if is_called and isinstance(found, Symbol) and found.kind == code.MODULE:
                found = self.member(found, code.DEFAULT_EXPORT, code.DEFAULT_EXPORT, False)
            if not isinstance(found, Symbol) or found is FOREIGN:
                here = None
                break
            if found.kind == code.FUNCTION:
                reached.append((CALLS if is_called else USES, found, holder))
                here, is_static = self._returned(found) if is_called else None, False
                continue
            here = found
            if is_static and found.kind in CLASS_KINDS:
                named = found
            if is_called:
                maker = found.values.get(language.constructor or f"{found.name}()")
                if isinstance(maker, Symbol):
                    reached.append((CALLS, maker, found))
                is_type = is_static = False
        if named:
            reached.append((USES, named, None))
        return here

    def _own_class(self, scope: Scope, name: str) -> Symbol | None:
        if not scope.self_class or name in self.language.selves:
            return scope.self_class
        return next(iter(self.bases(scope.self_class)), None)

    def described(self, scope: Scope, chain: str) -> Symbol | None:
        """What a comment names: the last part of the chain that resolves, if its first class or function does."""
        first, *rest = chain.split(".")
        found = self._named_in_comment(scope, first)
        if not found and not rest and first.endswith("s"):
            found = self._named_in_comment(scope, first[:-1])
        if not found and rest and self.language.submodules:
            found = self.module(scope, first)
        for name in rest if found else ():
            assert found
            inner = self.member(found, name, name, False) or self.member(found, f"{name}()", name, False)
            if not isinstance(inner, Symbol) or inner is FOREIGN:
                return None if found.kind == code.MODULE else found
            found = inner
        return found

    def _named_in_comment(self, scope: Scope, name: str) -> Symbol | None:
        is_open = self.language.open_classes
        found = self._lookup(scope, name, name, is_open)[0]
        if not found and scope.self_class:
            found = self.member(scope.self_class, f"{name}()" if is_open else name, name, False)
        return found if isinstance(found, Symbol) and found is not FOREIGN else None


def _module_of(scope: Scope) -> Symbol:
    while scope.parent:
        scope = scope.parent
    return scope.symbol
