"""Annotated spans: brat standoff files and JSON Lines, alone, in a folder or in an archive."""

import io
import re
import tarfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read import content, limits
from kbuild.read.fields import plain_name, short
from kbuild.read.folders import walk
from kbuild.read.json_records import series
from kbuild.read.kinds import suffix_of
from kbuild.records.relations import Annotations, Instance

_BRAT, _JSON = ("ann", "a1", "a2"), ("jsonl", "ndjson", "json")
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
_SPAN = re.compile(r"(T\w*)\s+(\S+)\s+(\d{1,12}) +(\d{1,12}(?: *; *\d{1,12} +\d{1,12})*)(?!\d)")
_EVENT = re.compile(r"(E\w*)\s+(\S+):(T\w*)(.*)")
_OTHER_LINE = re.compile(r"(?:[RAMN]\w*|\*|#\w*)\s")
_LISTS = ("spans", "entities", "annotations", "ents", "labels", "label")
_CONCEPTS = ("label", "type", "concept", "entity type", "entity group", "category", "tag", "class", "labels")
_STARTS, _ENDS = ("start", "start offset", "start char", "begin"), ("end", "end offset", "end char", "stop")
_DOCUMENTS = ("document", "doc", "document id", "doc id", "file")
_FILLERS = ("fillers", "arguments")
_LARGEST_OFFSET = 10**12


def read_annotations(*paths: Path, encoding: str | None = None) -> Annotations:
    """Return the instances of each document. A file or line that cannot be used is listed."""
    standoff: dict[str, list[tuple[str, str]]] = defaultdict(list)
    documents: list[list[Instance]] = []
    problems: list[str] = []
    for name, data in (file for path in dict.fromkeys(paths) for file in _files(path, problems)):
        try:
            text = content.decode(data, encoding)
        except UnusableFileError as error:
            problems.append(f"{name}: {error}")
            continue
        if suffix_of(Path(name)) in _JSON or text.lstrip().startswith(("{", "[")):
            found: list[str] = []
            documents += _json_documents(text, found)
            problems += [f"{name}: {problem}" for problem in found]
        else:
            standoff[re.sub(r"(?i)\.a[12](\.gz)?$", "", name)].append((name, text))
    documents += [_brat_instances(files, problems) for _, files in sorted(standoff.items())]
    return Annotations(_in_one_case([instances for instances in documents if instances]), problems)


def _in_one_case(documents: list[list[Instance]]) -> list[list[Instance]]:
    """Types that differ only in letter case are one, in its commonest spelling."""
    uses = Counter(instance.concept for instances in documents for instance in instances)
    usual = {name.casefold(): name for name in sorted(uses, key=lambda name: (uses[name], name))}
    if len(usual) == len(uses):
        return documents
    return [[one._replace(concept=usual[one.concept.casefold()]) for one in instances] for instances in documents]


def _files(path: Path, problems: list[str]) -> Iterator[tuple[str, bytes]]:
    files, skipped = walk(path, [])
    problems += [f"{file}: {cause}" for file, cause in skipped]
    # An archive beside loose files is likely to be what they were unpacked from.
    loose = [file for file in files if file == path or _is_wanted(file.name)]
    for file in loose or [file for file in files if file.name.lower().endswith(_ARCHIVES)]:
        try:
            data = content.load(file)
            if data.startswith(content.ZIP_SIGNATURE) or data[257:262] == b"ustar":
                with content.reading_as("ZIP or tar"):
                    members = sorted((f"{file}/{name}", member) for name, member in _members(data))
                yield from members
            else:
                yield str(file), data
        except UnusableFileError as error:
            problems.append(f"{file}: {error}")


def _is_wanted(name: str) -> bool:
    return suffix_of(Path(name)) in _BRAT + _JSON and not Path(name).name.startswith(".")


def _members(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Read in memory: nothing is unpacked to the disk."""
    if data.startswith(content.ZIP_SIGNATURE):
        package = zipfile.ZipFile(io.BytesIO(data))
        parts = [part for part in package.infolist() if _is_wanted(part.filename)]
        limits.check_size(sum(part.file_size for part in parts), limits.UNPACKED_BYTES, "The unpacked file")
        yield from ((part.filename, package.read(part)) for part in parts)
        return
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        members = [member for member in archive if member.isfile() and _is_wanted(member.name)]
        limits.check_size(sum(member.size for member in members), limits.UNPACKED_BYTES, "The unpacked file")
        yield from ((member.name, file.read()) for member in members if (file := archive.extractfile(member)))


def _brat_instances(files: list[tuple[str, str]], problems: list[str]) -> list[Instance]:
    """An event is a compound instance in the place of its trigger. Relations, attributes and notes are not used."""
    spans: dict[str, Instance] = {}
    events: dict[str, tuple[str, str, list[str]]] = {}
    for name, text in files:
        for number, line in enumerate(map(str.strip, content.lines_of(text)), 1):
            if (span := _SPAN.match(line)) and int(span[3]) <= (end := max(map(int, re.findall(r"\d+", span[4])))):
                spans[span[1]] = Instance(short(span[2]), int(span[3]), end)
            elif event := _EVENT.match(line):
                events[event[1]] = event[2], event[3], [argument.rpartition(":")[2] for argument in event[4].split()]
            elif line and not _OTHER_LINE.match(line):
                problems.append(f"{name}: Line {number}: It is no brat annotation. Correct or delete it.")
    triggers = {key: spans[trigger] for key, (_, trigger, _) in events.items() if trigger in spans}
    problems += [f"{files[0][0]}: The event {key} has no trigger. Add it." for key in events if key not in triggers]
    used = {trigger for _, trigger, _ in events.values()}
    instances = [span for key, span in spans.items() if key not in used]
    for key, trigger in triggers.items():
        # An event that fills another stands there by its trigger.
        fillers = [filler for name in events[key][2] if (filler := spans.get(name) or triggers.get(name))]
        instances.append(_compound(trigger, fillers))
    return instances


def _compound(head: Instance, fillers: list[Instance]) -> Instance:
    if not fillers:
        return head
    parts = [head, *fillers]
    return head._replace(extent=(min(part.start for part in parts), max(part.end for part in parts)))


def _json_documents(text: str, problems: list[str]) -> list[list[Instance]]:
    """A record is a document with a list of spans, or one span with the name of its document."""
    documents: dict[tuple[bool, str], list[Instance]] = defaultdict(list)
    for number, (place, value) in enumerate(series(text, problems)):
        record = _fields(value)
        lists = [found for name in _LISTS if isinstance(found := record.get(name), list)]
        is_span = _first(record, _STARTS) is not None or _first(record, _FILLERS) is not None or not lists
        document = (True, short(_first(record, _DOCUMENTS))) if is_span else (False, str(number))
        for span in [value] if is_span else next(filter(None, lists), []):
            try:
                documents[document].append(_instance(span))
            except (ValueError, TypeError, OverflowError, RecursionError):
                problems.append(f"{place}: A span lacks its label, start or end, or ends before it starts. Correct it.")
    return list(documents.values())


def _instance(span: object, concept: str = "") -> Instance:
    fields = dict(zip(("start", "end", "label"), span, strict=False)) if isinstance(span, list) else _fields(span)
    concept = short(_first(fields, _CONCEPTS)) or concept
    listed = _first(fields, _FILLERS)
    parts = listed.values() if isinstance(listed, dict) else listed if isinstance(listed, list) else ()
    fillers = [_instance(filler, concept) for filler in parts if filler]
    if fillers and _first(fields, _STARTS) is None:
        start, end = min(filler.start for filler in fillers), max(filler.end for filler in fillers)
    else:
        start, end = (int(float(str(_first(fields, names)))) for names in (_STARTS, _ENDS))
    if not (concept and 0 <= start <= end < _LARGEST_OFFSET):
        raise ValueError(span)
    return _compound(Instance(concept, start, end), fillers)


def _fields(value: object) -> dict[str, object]:
    return {plain_name(name): item for name, item in value.items()} if isinstance(value, dict) else {}


def _first(fields: Mapping[str, object], names: tuple[str, ...]) -> object:
    return next((fields[name] for name in names if fields.get(name) is not None), None)
