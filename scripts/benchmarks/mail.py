"""Reading mail against Python's `mailbox`, reading a Postfix log against pflogsumm, and a load at the paper's scale.

Reading runs on one core, is timed in CPU seconds without imports, and ends in the same number of records on both
sides. Mail is read to decoded headers and bodies. pflogsumm must be on the path.
"""

import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.harness import Comparison, Measurement, measure, measure_kbuild

_TRANSACTIONS, _ADDRESSES, _GROUP_SIZE = 2_700_000, 45_000, 30
_COMPARED_TRANSACTIONS = 200_000
_PAPER = Measurement(seconds=300, megabytes=2048)
_ONE_CORE = {"POLARS_MAX_THREADS": "1", "PYTHONPATH": os.pathsep.join(map(str, Path(__file__).parents[1:3]))}
_MAILBOX = """
import email, email.policy, json, mailbox, sys, time
started = time.process_time()
parse = lambda file: email.message_from_binary_file(file, policy=email.policy.default)
for message in mailbox.mbox(sys.argv[1], parse):
    [str(message[name]) for name in ("From", "To", "Cc", "Subject", "Date", "Message-ID", "In-Reply-To", "References")]
    if body := message.get_body(("plain", "html")):
        body.get_content()
print(json.dumps(dict(seconds=time.process_time() - started)))
"""
_PFLOGSUMM = """
import json, os, re, subprocess, sys
report = subprocess.run(["pflogsumm", sys.argv[1]], capture_output=True, text=True, check=True).stdout
assert re.search(r"(\\d+) +delivered", report)[1] == sys.argv[2]
print(json.dumps(dict(seconds=sum(os.times()[2:4]))))
"""


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    for name in ("list", "pipermail"):
        joined = scratch / f"{name}.mbox"
        joined.write_bytes(
            b"".join(gzip.decompress(file.read_bytes()) for file in sorted((data / "mail" / name).iterdir()))
        )
        expected = len((data / "mail" / f"{name}.tsv").read_bytes().splitlines()) - 1
        theirs = measure([sys.executable, "-c", _MAILBOX, joined])
        yield Comparison(f"reading mail: {name}", _measure_reading(joined, expected), "mailbox", theirs, target=5)

    log = scratch / "mail.log"
    if not shutil.which("pflogsumm"):
        sys.exit("pflogsumm is not on the path. Install your system's package of that name.")
    write_log(log, _COMPARED_TRANSACTIONS)
    theirs = measure([sys.executable, "-c", _PFLOGSUMM, log, str(_COMPARED_TRANSACTIONS)])
    yield Comparison(
        "reading a Postfix log", _measure_reading(log, _COMPARED_TRANSACTIONS), "pflogsumm", theirs, target=5
    )

    write_log(log, _TRANSACTIONS)
    folder = scratch / "mail-kb"
    try:
        steps = measure_kbuild(folder, "load", log, "--year", "2024"), measure_kbuild(folder, "learn", "groups")
    finally:
        subprocess.run([sys.executable, "-m", "kbuild", "--kb", folder, "db", "stop"], capture_output=True, check=False)
        log.unlink()
    ours = Measurement(sum(step.seconds for step in steps), max(step.megabytes for step in steps))
    yield Comparison(f"{_TRANSACTIONS:,} transactions to groups", ours, "the paper", _PAPER, target=1)


def write_log(path: Path, transactions: int) -> None:
    """A year of Postfix's lines. People write mostly to their own group, and some write far more than others."""
    chance = random.Random(0)
    start, written = datetime(2024, 1, 1), 0

    def address(person: int) -> str:
        return f"user{person}@{'example.org' if person < _ADDRESSES // 3 else f'partner{person // 300}.example'}"

    with path.open("w", encoding="ascii") as file:
        while written < transactions:
            sender = int(_ADDRESSES * chance.random() ** 2)
            group = sender - sender % _GROUP_SIZE
            count = min(chance.choice((1, 1, 1, 1, 2, 3)), transactions - written)
            circle = range(group, group + _GROUP_SIZE) if chance.random() < 0.8 else range(_ADDRESSES)
            now = start + timedelta(days=365 * written / transactions)
            head, queue = (
                f"{now:%b} {now.day:2} {now:%H:%M:%S} mx postfix",
                f"{chance.getrandbits(20) + 2**20:X}{written % 9973:04X}",
            )
            client = f"pc{sender}.example.org[192.0.2.{sender % 250}]"
            lines = [
                f"smtpd[711]: connect from {client}",
                f"smtpd[711]: {queue}: client={client}",
                f"cleanup[713]: {queue}: message-id=<{written}.{queue}@pc{sender}.example.org>",
                f"qmgr[610]: {queue}: from=<{address(sender)}>, size=2301, nrcpt={count} (queue active)",
                f"smtpd[711]: disconnect from {client} ehlo=1 mail=1 rcpt={count} data=1 quit=1",
            ]
            for recipient in chance.sample(circle, count):
                agent, relay, reply = "smtp", "relay.example[198.51.100.29]:25", f"250 2.0.0 Ok: queued as {written:X}"
                if recipient < _ADDRESSES // 3:
                    agent, relay, reply = "virtual", "virtual", "delivered to maildir"
                lines.append(
                    f"{agent}[722]: {queue}: to=<{address(recipient)}>, relay={relay}, delay=1.2, "
                    f"delays=0.1/0/0.5/0.6, dsn=2.0.0, status=sent ({reply})"
                )
            file.writelines(f"{head}/{line}\n" for line in (*lines, f"qmgr[610]: {queue}: removed"))
            written += count


def _measure_reading(path: Path, expected: int) -> Measurement:
    return measure([sys.executable, "-m", __name__, path, str(expected)], _ONE_CORE)


def _time_reading(path: Path, expected: int) -> None:
    from kbuild.pipeline.mail_cache import pieces_of
    from kbuild.pipeline.mail_rows import read_transactions
    from kbuild.progress import SILENT
    from kbuild.read.mail.letters import read_letters
    from kbuild.records.mail import MBOX

    started = time.process_time()
    if path.suffix == ".log":
        count = read_transactions([path], 2024, SILENT).height
    else:
        count = sum(1 for piece in pieces_of(path, MBOX) for _ in read_letters(piece, MBOX))
    seconds = time.process_time() - started
    if count != expected:
        sys.exit(f"{path.name} gave {count} records instead of {expected}.")
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    _time_reading(Path(sys.argv[1]), int(sys.argv[2]))
