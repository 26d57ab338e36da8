"""Train the summariser that kbuild ships, or with --check measure it: scripts/train_summaries.py TABLE

TABLE has the columns `text` and `summary`. The model holds the weights of features, and no word of the table.
"""

import argparse
from pathlib import Path

import msgspec

from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import TerminalProgress
from kbuild.learn.items import one_thread
from kbuild.learn.summaries.model import train
from kbuild.pipeline.summaries import SHIPPED_MODEL, shipped_model
from kbuild.pipeline.summary_training import measured, read_examples
from kbuild.records.texts import ReadOptions
from kbuild.settings import new_settings

_GRAPH_SIZES = (None, 1, 3, 5, 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--check", action="store_true", help="measure the shipped model, and leave it as it is")
    arguments = parser.parse_args()
    examples = read_examples(arguments.table, None, ReadOptions(), new_settings(), TerminalProgress())
    if arguments.check:
        rows = [{"triples": size or "default", **measured(examples, [shipped_model()], size)} for size in _GRAPH_SIZES]
        print_rows(rows, Format.TABLE)
    else:
        with one_thread():
            SHIPPED_MODEL.write_bytes(msgspec.json.encode(train(examples)) + b"\n")


if __name__ == "__main__":
    main()
