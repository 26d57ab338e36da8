"""Fitting users' words into a picture."""

import textwrap


def cut(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


def wrapped(text: str, width: int, lines: int) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.fill(printable, width, max_lines=lines, placeholder="…")
