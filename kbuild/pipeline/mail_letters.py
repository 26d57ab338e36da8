"""From a piece of mail to its messages, each with its author's own words and its attached documents."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from kbuild.errors import UnusableFileError
from kbuild.extract.mail import own_words, without_pastes
from kbuild.read import limits, read_content
from kbuild.read.columns import NoProseError
from kbuild.read.content import decode
from kbuild.read.kinds import suffix_of
from kbuild.read.layout import tidy
from kbuild.read.mail.letters import read_letters
from kbuild.records.mail import GENERATED, Letter, MailReading, Message, bare_subject
from kbuild.records.texts import ReadOptions, Text


def read_mail_piece(piece: bytes, kind: str, *, attachments: bool = True) -> MailReading:
    messages: list[Message] = []
    problems: Counter[str] = Counter()
    try:
        for letter in read_letters(piece, kind):
            message = letter.message
            if message.automatic in ("", GENERATED):
                message.text = _text_of(letter)
                message.attachments = _attached_texts(letter) if attachments else []
            if len(message.recipients) > limits.RECIPIENTS:
                del message.recipients[limits.RECIPIENTS :]
                letter.problems.append(f"The recipients past the limit of {limits.RECIPIENTS:,} were skipped.")
            messages.append(message)
            problems.update(letter.problems)
    except UnusableFileError as error:
        problems[str(error)] += 1
    return MailReading(messages=messages, problems=list(problems.elements()))


def _text_of(letter: Letter) -> str:
    """The subject is the author's own only in a message that starts a thread."""
    message = letter.message
    topic, prefixed = bare_subject(message.subject)
    words = tidy(own_words(letter.body, message.author.name if message.author else ""))
    return words if prefixed or message.ancestors else f"{topic}\n\n{words}".strip()


def _attached_texts(letter: Letter) -> list[Text]:
    texts = []
    for name, data in letter.files:
        suffix = suffix_of(Path(name))
        try:
            if not data.strip() or (suffix in ("txt", "text") and not _is_prose(decode(data, None))):
                continue
            reading = read_content(data, suffix, ReadOptions())
        except NoProseError:
            continue
        except UnusableFileError as error:
            letter.problems.append(f"The attachment {name[:100]!r} was skipped. {error}")
            continue
        for text in reading.texts:
            texts.append(
                replace(text, title=text.title or f"{name} {text.key}".strip(), key=f"{name}#{text.key}".rstrip("#"))
            )
    return texts


def _is_prose(text: str) -> bool:
    """People attach logs as text files."""
    sample = text[:20_000]
    return 2 * sum(map(len, without_pastes([line.rstrip() for line in sample.split("\n")]))) > len(sample.strip())
