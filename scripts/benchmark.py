"""Time kbuild and its peers in turn, and print the ratios: scripts/benchmark.py [NAME…] --data FOLDER"""

import argparse
import importlib
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table


def main() -> None:
    modules = Path(__file__).with_name("benchmarks").glob("*.py")
    known = sorted(path.stem for path in modules if "\ndef run(" in path.read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}; all if none is given")
    parser.add_argument("--data", type=Path, required=True, help="the folder of data sets")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"there is no benchmark {min(unknown)}; choose from {', '.join(known)}")

    table = Table("job", "kbuild s", "CPU s", "MB", "against", "s", "CPU s", "MB", "ratio", "target", box=None)
    with tempfile.TemporaryDirectory(prefix="kbuild-benchmark-") as scratch:
        for name in arguments.names or known:
            module = importlib.import_module(f"benchmarks.{name}")
            for job, ours, rival, theirs, target in module.run(arguments.data.resolve(), Path(scratch)):
                ratio = theirs.seconds / ours.seconds
                figures = [
                    (
                        f"{side.seconds:.3f}",
                        f"{side.cpu_seconds:.1f}" if side.cpu_seconds else "",
                        f"{side.megabytes:.0f}",
                    )
                    for side in (ours, theirs)
                ]
                table.add_row(job, *figures[0], rival, *figures[1], f"{ratio:.3g}", f"{target:.2g}")
    Console(width=180).print(table)


if __name__ == "__main__":
    main()
