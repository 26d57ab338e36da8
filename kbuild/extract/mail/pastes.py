"""Telling prose from the logs, code and commands that are pasted into it."""

import re
from collections import defaultdict

from kbuild.records.mentions import word_set

_SMALL_WORDS = word_set(
    "a an the and or but if of to in on at by for from with as is are was were be been it its this that these those "
    "i you we he she they my your our me us not no do does did have has had can could will would should may so there "
    "what which when how why any some i'm it's don't i've also just"
)
_PERSONAL = re.compile(r"\b(?:I|[Yy]ou|[Ww]e|[Mm]y|[Yy]our|[Oo]ur)\b(?![/=_-])")
_SPEAKER = re.compile(r"\b(?:I|[Ww]e) ")
_PLAIN_WORD = re.compile(r"(?<!\S)[\"'“‘(*]*[^\W\d_]+(?:[-'’?/][^\W\d_]+)?[.,;:!?\"'”’)*]*(?!\S)")
_FIGURE = re.compile(
    r"(?<!\S)\(?[$€£]?\d[\d,.]{0,9}(?:%|[A-Za-z]{1,4})?[.,;)]?(?!\S)|(?<!\S)[A-Z]{1,4}\d{1,4}\w?[.,;?]?(?!\S)"
)
_MACHINE = re.compile(
    r"""\s*(?:
        \w{0,20}\[(?:[A-Z]{3,}[\] ]|\d\d:\d\d:\d\d) | \[\s*\d+(?:\.\d+|%|/\d+)\] | \[\d+\]\ \W
      | \d{4}-\d\d-\d\d[T\ ]\d\d:\d\d | \w{3}\ +\d+\ \d\d:\d\d:\d\d
      | (?:[\w.]*(?:Error|Exception|Warning)|ERROR|WARNING|INFO|DEBUG|NOTE|FATAL|CRITICAL\ WARNING|error|warning|fatal)
        (?::|\ in\ \S+\ ?[:(])
      | Traceback\ \( | File\ ".*",\ line | at\ [\w.$]+\( | (?:at\ )?[\w./\\-]+\.\w+:\d+
      | [a-z_][\w-]*:\ +(?:\S+\ +)?\#\  | \S{0,30}\ ?:(?:INFO|WARN|ERROR|DEBUG|FATAL)\b
      | [\w.-]+@[\w.-]+:\S*[$\#] | [$\#%]\ ?[a-z./'] | \#\# | // | /\*
      | \*+\ (?:checking|installing|using|testing|building|preparing)\b | --\ [A-Z]
      | make(?:\[\d+\])?: | \\[a-z]+\{
      | (?:sudo|import|def|library|git\ clone|pip\ install)[\ (][\w./:-]+(?:$|[\ ()].{0,40}(?<![.?,])$)
      | from\ [\w.]+\ import\b
      | (?:if|for|while)\ ?\(.*[){:]$ | (?:if|elif|for|while|class)\ .*[_=(\[].*:$
      | return\b.{0,30}(?<![.,?])$ | [\w.$\[\]]+\ (?:<-|[-+:]?=)\ \S
    )""",
    re.VERBOSE,
)
_NOTICE = re.compile(
    r"(?i)\[\[alternative HTML version deleted\]\]|\[(?:image|cid):[^\]]*\]|<(?:https?|mailto|tel):[^>]*>"
)
_ADDRESS = re.compile(r"\(?\b(?:https?://|www\.)\S*[^\s.,;:?!]|\S+@\S+\.\w+>?")
_FIELD = re.compile(r"\s*[\w /()-]{1,30}(?::|\.{3}) +\S+(?: \S+){0,2}$")
_EMPHASIS = re.compile(r"\s*([*`])(?!\1)\s?(\S.*)\1")
_DIGITS = re.compile(r"\d[\da-fx]*")
_SENTENCE_OR_ITEM = re.compile(r"\s*(?:[-*•] |[A-Z][a-z].*\w\.$)")
_TAG = re.compile(r"\s*[A-Za-z][\w.-]{2,20}: ")
_LONGEST_WORD = 200
_REPEATS = 3
_PROSE, _UNSURE, _PASTED = 1, 0, -1


def without_pastes(lines: list[str]) -> list[str]:
    """Return the lines with blank ones in place of what is not prose. An unclear line goes with its neighbours."""
    blocks = _blocks(lines)
    lines = [line for block in blocks for line in block]
    verdict_on = {line: _verdict(line) for line in lines}
    if _PASTED in verdict_on.values():
        verdict_on |= dict.fromkeys(_printed(lines, verdict_on), _PASTED)
    verdicts = [[verdict_on[line] for line in block] for block in blocks]
    # Mail programs put a blank line after each pasted one, so a lone line between pastes is judged with them.
    for above, lone, below in zip(verdicts, verdicts[1:], verdicts[2:], strict=False):
        if lone == [_UNSURE] and above[-1] == below[0] == _PASTED:
            lone[0] = _PASTED
    return [line for block, judged in zip(blocks, verdicts, strict=True) for line in (*_prose_of(block, judged), "")]


def _blocks(lines: list[str]) -> list[list[str]]:
    """The runs of lines outside fences, without addresses and the notices of mail programs."""
    blocks: list[list[str]] = [[]]
    is_fenced = False
    for line in lines:
        if line.lstrip().startswith("```"):
            is_fenced, line = is_fenced != (line.count("```") == 1), ""
        if "[" in line or "<" in line:
            line = _NOTICE.sub("", line).rstrip()
        if line and not is_fenced:
            blocks[-1].append(_without_addresses(line))
        elif blocks[-1]:
            blocks.append([])
    return [block for block in blocks if block]


def _printed(lines: list[str], verdicts: dict[str, int]) -> set[str]:
    """Programs repeat themselves: the same words around other figures, or one tag at the start of their lines."""
    alike: dict[str, list[str]] = defaultdict(list)
    tagged: dict[str, list[str]] = defaultdict(list)
    for line in lines:
        if len(line) > 20 and not _SENTENCE_OR_ITEM.match(line):
            alike[_DIGITS.sub("0", line)].append(line)
        if tag := _TAG.match(line):
            tagged[tag[0]].append(line)
    # Minutes have tags too, such as "ACTION:", but sentences follow those.
    logs = [group for group in tagged.values() if 3 * [verdicts[line] for line in group].count(_PASTED) > len(group)]
    repeated = (group for group in (*alike.values(), *logs) if len(group) >= _REPEATS)
    return {line for group in repeated for line in group if not _PERSONAL.search(line)}


def _prose_of(block: list[str], verdicts: list[int]) -> list[str]:
    if _PASTED not in verdicts:
        return [line for line in block if line]
    kept = []
    pasted = verdicts.count(_PASTED)
    is_paste = pasted > len(block) - pasted or pasted > verdicts.count(_PROSE)
    goes_on = False
    for line, verdict in zip(block, verdicts, strict=True):
        # Programs print sentences too, but seldom speak of "I" or "we".
        is_kept = (verdict == _PROSE and (not is_paste or _PERSONAL.search(line) is not None)) or (
            verdict != _PASTED and goes_on
        )
        goes_on = is_kept and not line.endswith((":", ".", "?", "!"))
        kept.append(line if is_kept else "")
    return kept


def _without_addresses(line: str) -> str:
    if "@" not in line and "://" not in line and "www." not in line:
        return line
    return " ".join(_ADDRESS.sub("", word) for word in line.split(" ") if len(word) < _LONGEST_WORD).rstrip()


def _verdict(line: str) -> int:
    if not line:
        return _UNSURE
    if line[-1] in "*`" and (emphasised := _EMPHASIS.fullmatch(line)):
        if emphasised[1] == "`" and "`" not in emphasised[2]:
            return _PASTED
        line = emphasised[2]
    tokens = line.lower().split()
    small = sum(map(_SMALL_WORDS.__contains__, tokens))
    if _MACHINE.match(line[:300]) and not (line[0].isalpha() and 3 * small > len(tokens) and _SPEAKER.search(line)):
        return _PASTED
    if small >= 3 and 4 * small >= len(tokens) and line[-1] not in ";{}":
        return _PROSE
    if tokens and tokens[0] in ("-", "*", "•"):
        del tokens[0]
    plain = len(_PLAIN_WORD.findall(line))
    if not line.isascii() and 2 * sum(map(str.isalpha, line)) > len(line) > 8 * len(tokens):
        return _UNSURE  # a script without spaces
    if (line[-1] in ";{}" and small < 2) or (
        2 * plain <= len(tokens) and 2 * (plain + len(_FIGURE.findall(line))) <= len(tokens) + (not plain) * len(tokens)
    ):
        return _PROSE if small > 1 and line[-1] not in ";{}" else _PASTED if small == 0 or len(tokens) > 4 else _UNSURE
    if small == 0 and (line[-1] not in ".?!" or line.endswith("...")) and _FIELD.match(line):
        return _PASTED
    return _PROSE if len(tokens) > 3 and (small or plain == len(tokens)) else _UNSURE
