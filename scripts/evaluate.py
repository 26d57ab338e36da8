"""Run kbuild's defaults on a data set, and write what its scorer takes: scripts/evaluate.py SET FOLDER OUT"""

import argparse
import importlib
from pathlib import Path


def main() -> None:
    modules = Path(__file__).with_name("evaluations").glob("[a-z]*.py")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=sorted(path.stem.replace("_", "-") for path in modules))
    parser.add_argument("folder", type=Path, help="laid out like that set")
    parser.add_argument("out", type=Path, help="the folder to write to")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    importlib.import_module(f"evaluations.{arguments.set.replace('-', '_')}").evaluate(arguments.folder, arguments.out)


if __name__ == "__main__":
    main()
