"""bulletbench plot: reads the command line and writes the files."""

import argparse
import sys
from pathlib import Path
from typing import NoReturn

from . import files, rendering, replay, report
from .fields import InputError, printable
from .identity import identify
from .reading import read_results

HELP = """\
Usage:
  bulletbench plot [OPTION...] RESULTS [NEWER_RESULTS]

Draw a result file's charts and report.html; two files show before and after

Help Options:
  -h, --help           Show help options

Application Options:
{options}
Example:
  bulletbench plot before.json after.json --out charts --replay
"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def format_help(self) -> str:
        """Laid out as the other commands' help is, which the man page is made from."""
        options = (("=".join(filter(None, (action.option_strings[0], str(action.metavar or "")))),
                    action.help) for action in self._actions
                   if action.option_strings and action.dest != "help")
        return HELP.format(options="".join(f"  {name:<21}{text}\n" for name, text in options))


def named_path(text: str) -> Path:
    if not text:  # Path would take it for the current folder
        raise argparse.ArgumentTypeError("the name is empty")
    return Path(text)


def parse_arguments() -> argparse.Namespace:
    parser = Parser(prog="bulletbench plot", allow_abbrev=False)
    add = parser.add_argument
    add("results", metavar="RESULTS", type=named_path)
    add("newer", metavar="NEWER_RESULTS", type=named_path, nargs="?")
    add("--out", metavar="DIR", type=named_path, required=True,
        help="The folder to write to, made if missing (required)")
    add("--replay", action="store_true", help="Also write replay.gif: two pools side by side")
    add("--pool", action="append", default=[], metavar="NAME",
        help="A pool to replay; give two (default: slowest and fastest)")
    add("--machine", metavar="NAME", help="The replay's machine (default: the first emulated one)")
    add("--scenario", metavar="NAME", help="The replay's scenario (default: the machine's first)")
    add("--format", metavar="NAME", help="The replay's format (default: the scenario's first)")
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
    contents = {}
    for stem, pictures in zip(stems, charts):
        for name, picture in pictures.items():
            contents[out / f"{stem}-{name}.png"] = picture.png
            contents[out / f"{stem}-{name}.svg"] = picture.svg
        lines.append(f"{out / stem}-{{{','.join(pictures)}}}.{{png,svg}}")
    contents |= {out / name: content for name, content in whole.items()}
    files.refuse_to_overwrite([arguments.results, arguments.newer or arguments.results],
                              list(contents))
    for path, content in contents.items():
        files.write_atomically(path, content)
    return lines + [str(out / name) for name in whole]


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
