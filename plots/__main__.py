"""bulletbench plot: reads the command line and writes the files."""

import argparse
import sys
from pathlib import Path
from typing import NoReturn

from . import files, rendering, replay, report
from .fields import InputError, printable
from .identity import identify
from .reading import read_results

EXAMPLES = """\
examples:
  bulletbench plot results.json --out charts
  bulletbench plot before.json after.json --out charts
  bulletbench plot results.json --out charts --replay --pool array-scan --pool dense"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse_arguments() -> argparse.Namespace:
    parser = Parser(prog="bulletbench plot", epilog=EXAMPLES, allow_abbrev=False,
                    formatter_class=argparse.RawDescriptionHelpFormatter,
                    description="Draw a result file's charts, as PNG and SVG,\nand a report.html "
                                "that opens offline.")
    parser.add_argument("results", metavar="RESULTS", type=Path,
                        help="a file from bulletbench run --json")
    parser.add_argument("newer", metavar="NEWER_RESULTS", type=Path, nargs="?",
                        help="a second file, to show before and after")
    parser.add_argument("--out", metavar="DIR", type=Path, required=True,
                        help="the folder to write to; made if missing")
    choice = parser.add_argument_group("the replay")
    choice.add_argument("--replay", action="store_true",
                        help="also write replay.gif: two pools side by side")
    choice.add_argument("--pool", action="append", default=[], metavar="NAME",
                        help="give it twice (default: the slowest and the fastest)")
    choice.add_argument("--machine", metavar="NAME", help="default: the first emulated machine")
    choice.add_argument("--scenario", metavar="NAME", help="default: that machine's first")
    choice.add_argument("--format", metavar="NAME", help="default: that scenario's first")
    arguments = parser.parse_intermixed_args()
    if not arguments.replay and (arguments.pool or arguments.machine or arguments.scenario
                                 or arguments.format):
        parser.error("--pool, --machine, --scenario and --format choose the replay: add --replay")
    if len(arguments.pool) > 2:
        parser.error("the replay shows two pools: give --pool at most twice")
    return arguments


def plot(arguments: argparse.Namespace) -> list[str]:
    """Writes the files, none before all are drawn, and returns lines that name them."""
    results = read_results(arguments.results)
    if arguments.newer:
        older, results = results, read_results(arguments.newer)
        results.before = older
    identify(results)
    wanted = arguments.machine, arguments.scenario, arguments.format
    race = replay.choose(results.groups, arguments.pool, wanted) if arguments.replay else None
    out: Path = arguments.out
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: not a folder")
    out.mkdir(parents=True, exist_ok=True)

    charts, gif = rendering.render(results.groups, race)
    stems = files.stems(results.groups)
    whole = {"replay.gif": gif} if gif else {}
    whole["report.html"] = report.page(results, stems, charts, gif)
    lines = []
    for stem, pictures in zip(stems, charts):
        for name, picture in pictures.items():
            files.write_atomically(out / f"{stem}-{name}.png", picture.png)
            files.write_atomically(out / f"{stem}-{name}.svg", picture.svg)
        lines.append(f"{out / stem}-{{{','.join(pictures)}}}.{{png,svg}}")
    for name, content in whole.items():
        files.write_atomically(out / name, content)
        lines.append(str(out / name))
    return lines


def main() -> int:
    try:
        lines = plot(parse_arguments())
    except (InputError, OSError) as error:
        named = isinstance(error, OSError) and f"{error.filename}: {error.strerror}"
        print(f"bulletbench plot: {printable(named or str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print("\n".join(map(printable, lines)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
