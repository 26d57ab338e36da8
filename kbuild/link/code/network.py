"""The modules, classes and functions of all files, and the weighted links between them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kbuild.link.code.resolver import CALLS, USES, Reached, Resolver
from kbuild.link.code.symbols import Scope, Symbol, Table
from kbuild.records import code
from kbuild.records.code import CLASS_KINDS, Import, SourceFile
from kbuild.records.rows import Row

DECLARES, IMPORTS, EXTENDS, IMPLEMENTS, REFERS_TO = "DECLARES", "IMPORTS", "EXTENDS", "IMPLEMENTS", "REFERS_TO"
LINK_TYPES = (DECLARES, IMPORTS, EXTENDS, IMPLEMENTS, USES, CALLS, REFERS_TO)
COLUMNS = ("source", "target", "type", "weight", "definition")
# Start, end and type; and for a call of an inherited method, the receiver's class where the language depends on that.
Link = tuple[Symbol, Symbol, str, Symbol | None]


@dataclass(frozen=True)
class Network:
    symbols: list[Symbol]  # those that are nodes
    links: dict[Link, int]
    unused: list[SourceFile]  # generated files that no other code leads to, which gave nothing

    def rows(self) -> Iterator[Row]:
        """The links by their qualified names, with `COLUMNS`."""
        weights: dict[tuple[str, str, str, str], int] = defaultdict(int)
        for (start, end, kind, receiver), weight in self.links.items():
            target = f"{receiver.qualified}.{end.name}" if receiver else end.qualified
            weights[start.qualified, target, kind, end.qualified] += weight
        return (
            {"source": source, "target": target, "type": kind, "weight": weight, "definition": definition}
            for (source, target, kind, definition), weight in sorted(weights.items())
        )


def resolve(files: Sequence[SourceFile]) -> Network:
    network = Network([], {}, [])
    by_language = defaultdict(list)
    for file in sorted(files, key=lambda file: file.path):
        if file.outline.definitions:
            by_language[file.language.name].append(file)
    for name in sorted(by_language):
        linker = _Linker(Table(by_language[name]))
        symbols, links = linker.symbols, linker.link()
        if generated := [file for file in by_language[name] if file.outline.generated]:
            unused = _unused_generated(symbols, links)
            symbols = [symbol for symbol in symbols if symbol not in unused]
            links = {link: weight for link, weight in links.items() if link[0] not in unused and link[1] not in unused}
            paths = {symbol.scopes[0].file.path for symbol in symbols}
            network.unused.extend(file for file in generated if file.path not in paths)
        network.symbols.extend(symbols)
        network.links.update(links)
    return network


def is_generated(symbol: Symbol) -> bool:
    return all(scope.file.outline.generated for scope in symbol.scopes)


def _unused_generated(symbols: list[Symbol], links: dict[Link, int]) -> set[Symbol]:
    unused = {symbol for symbol in symbols if is_generated(symbol)}
    needs: dict[Symbol | None, list[Symbol | None]] = defaultdict(list)
    for start, end, kind, receiver in links:
        if kind not in (DECLARES, REFERS_TO) and (end in unused or receiver in unused):
            needs[start if start in unused else None] += [end, receiver]
    waiting = needs[None]
    while waiting:
        if (symbol := waiting.pop()) and symbol in unused:
            unused.remove(symbol)
            waiting += [symbol.owner, *needs[symbol]]
    return unused


def unit_of(symbol: Symbol) -> Symbol:
    """The outermost class around a symbol, else its module."""
    while symbol.kind != code.MODULE and symbol.owner:
        if symbol.kind in CLASS_KINDS and symbol.owner.kind == code.MODULE:
            break
        symbol = symbol.owner
    return symbol


class _Linker:
    def __init__(self, table: Table) -> None:
        self.table, self.language = table, table.language
        self.links: dict[Link, int] = defaultdict(int)
        self.resolver = Resolver(table)
        self.used: dict[str, set[Symbol]] = defaultdict(set)  # by path
        # A package that only holds other packages has no file, and is no node.
        for symbol in table.symbols:
            if not symbol.scopes:
                symbol.node = None
        self.symbols = [symbol for symbol in table.symbols if symbol.node]

    def link(self) -> dict[Link, int]:
        for scope in self.table.scopes:
            if scope.self_class is scope.symbol:
                self.resolver.bases(scope.symbol)
        for symbol in self.symbols:
            if symbol.owner and symbol.owner.node:
                self.links[symbol.owner, symbol, DECLARES, None] = 1
        for scope in self.table.scopes:
            if scope.node and scope.definition.references:
                self._link_references(scope, scope.node)
        scopes = self.table.scopes
        for number, scope in enumerate(scopes):
            if scope.definition.imports and (importer := self._importer(scopes, number)):
                for target in dict.fromkeys(self._import_target(scope, entry) for entry in scope.definition.imports):
                    if target and target.node and target is not importer:
                        self.links[importer, target, IMPORTS, None] += 1
        return self.links

    def _link_references(self, scope: Scope, start: Symbol) -> None:
        resolver, links, used = self.resolver, self.links, self.used[scope.file.path]
        names_receiver = self.language.calls_name_receiver
        for reference, count in scope.definition.references.items():
            reached: list[Reached] = []
            role = reference[0]
            if role == code.COMMENT:
                if (target := resolver.described(scope, reference[1:])) and not _is_within(start, target):
                    reached.append((REFERS_TO, target, None))
            elif role in (code.VALUE, code.TYPE) or not scope.parent:
                resolver.follow(scope, reference, reached)
            elif base := resolver.base(scope, reference):
                is_contract = role == code.CONTRACT or (base.kind == "interface" and start.kind != "interface")
                kind = IMPLEMENTS if is_contract else EXTENDS
                reached.append((kind if start is scope.symbol else USES, base, None))
            for kind, end, holder in reached:
                if end.node is not end:
                    if not end.node or not end.scopes or not end.scopes[0].file.outline.generated:
                        continue
                    kind, end = USES if kind == CALLS else kind, end.node
                if end is start or (kind == USES and end is start.owner):
                    continue
                receiver = None
                if names_receiver and kind == CALLS and holder and holder is not end.owner:
                    receiver = holder if holder.node is holder else next(iter(holder.bases or ()), None)
                    receiver = receiver if receiver and receiver.node is receiver else None
                if kind != REFERS_TO:
                    used.add(end)
                links[start, end, kind, receiver] += count

    def _importer(self, scopes: list[Scope], number: int) -> Symbol | None:
        """The file's module; but where a package is spread over files that import for themselves, its main class."""
        scope = scopes[number]
        if self.language.locate:
            while scope.parent:
                scope = scope.parent
            return scope.node
        classes = []
        for other in (scopes[later] for later in range(number, len(scopes))):
            if other.file is not scope.file:
                break
            if other.definition.kind in CLASS_KINDS and other.node is other.symbol:
                classes.append(other.symbol)
        return next((symbol for symbol in classes if symbol.public), classes[0] if classes else scope.node)

    def _import_target(self, scope: Scope, declared: Import) -> Symbol | None:
        written, find = declared.module, self.resolver.module
        if not written:
            return None
        if self.language.submodules:
            if declared.name not in ("", code.EVERYTHING):
                inner = find(scope, f"{written}{'' if written.endswith('.') else '.'}{declared.name}")
                if inner and inner.node:
                    return inner
            return find(scope, written)
        if declared.static:
            return find(scope, written) or find(scope, written.rpartition(".")[0])
        target = find(scope, written)
        # Importing a class does nothing by itself: the import may be there for a comment, or be left over.
        if target and target.kind != code.MODULE and target not in self.used[scope.file.path]:
            return None
        return target


def _is_within(inner: Symbol | None, outer: Symbol) -> bool:
    while inner and inner is not outer:
        inner = inner.owner
    return inner is outer
