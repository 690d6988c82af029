"""Fills the manual's tables from the committed result files, so that the two cannot drift apart.

    python3 -m plots.figures PAGE...

It runs from the top of the checkout. A page asks for a table by a name in BLOCKS:

    <!-- figures: ring -->
    <!-- end of figures -->
"""

import re
import sys
import textwrap
from pathlib import Path
from typing import Callable, Iterable

from . import files, wording
from .fields import InputError, read_json
from .model import Group, Hidden, Series, Slowdown
from .reading import read_results

MACHINES = {"x68000": "X68000", "megadrive": "Mega Drive", "msx": "MSX"}
X68000_DISPLAYS = {"x68000": "XSP", "x68000-ring": "the ring"}
CLASSIC_POOLS = {"array-scan": "an array, searched for gaps",
                 "malloc-list": "a linked list, using `malloc`",
                 "static-freelist": "a list that reuses nodes",
                 "struct-argument": "that list, hand-optimised"}
STEERING_POOLS = ("struct-argument", "hand-scan", "dense", "tuned")
RIVAL, OURS = "hand-scan", "tuned"
BLOCK = re.compile(r"^<!-- figures: (.*) -->\n((?:(?!<!--).*\n)*<!-- end of figures -->)?", re.M)


class Measured:
    """One result file, by machine and pool."""

    def __init__(self, path: Path) -> None:
        self.path, self.groups = path, read_results(read_json(path)).groups

    def group(self, machine: str, scenario: str = "aimed") -> Group:
        for group in self.groups:
            if group.key[:2] == (machine, scenario):
                return group
        raise InputError(f"{self.path}: has no figures for {scenario} on {machine}")

    def series(self, machine: str, pool: str, scenario: str = "aimed") -> Series:
        for series in self.group(machine, scenario).series:
            if series.pool == pool:
                return series
        raise InputError(f"{self.path}: has no figures for {pool} in {scenario} on {machine}")

    def sprites(self, machine: str) -> int:
        return self.group(machine).machine.sprite_limit


def _table(headings: list[str], rows: Iterable[list[str]], text_columns: int = 1) -> str:
    rule = ["---"] * text_columns + ["---:"] * (len(headings) - text_columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, rule, *rows))


def _prose(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def _known(hidden: Hidden | None) -> Hidden:
    if hidden is None:
        raise InputError("the result file does not say what the video chip hides")
    return hidden


def _hidden_shares(point: Slowdown) -> list[str]:
    """Those that are cut or unseen, and those that are wholly unseen."""
    hidden = _known(point.hidden)
    return [wording.percent(share) if share < 0.001 else f"{share:.{int(share < 0.1)}%}"
            for share in (hidden.share, hidden.unseen)]


def _classic(reference: Measured, _: Measured) -> list[str]:
    rows = [[f"`{pool}`", design,
             *(reference.series(machine, pool).slowdown.text for machine in MACHINES)]
            for pool, design in CLASSIC_POOLS.items()]
    sprites = ["*Hardware sprites*", "", *(f"*{reference.sprites(one)}*" for one in MACHINES)]
    return [_prose("Each can move this many aimed bullets, and test them for hits, without "
                   "slowdown in a game that does nothing else:"),
            _table(["Pool", "Design", *MACHINES.values()], [*rows, sprites], text_columns=2)]


def _faster(reference: Measured, _: Measured) -> list[str]:
    def row(machine: str, pool: str) -> list[str]:
        point = reference.series(machine, pool).slowdown
        return [f"`{pool}` and {X68000_DISPLAYS[machine]}", point.text, *_hidden_shares(point)]

    def gain(machine: str, rivals_machine: str | None = None) -> float:
        return ((reference.series(machine, OURS).slowdown.safe or 0)
                / (reference.series(rivals_machine or machine, RIVAL).slowdown.safe or 1))

    ring, xsp, megadrive, msx = alone = [gain(one) for one in ("x68000-ring", *MACHINES)]
    if max(alone) >= 2:
        raise InputError(f"{OURS} now gains twice or more, so reword the block in {__file__}")
    return [_table(["X68000", "Most bullets", "Cut or unseen", "Wholly unseen"],
                   [row("x68000", RIVAL), row("x68000-ring", RIVAL), row("x68000-ring", OURS)]),
            _prose(f"That is {gain('x68000-ring', 'x68000'):.1f} times the bullets, but on crowded "
                   "lines the video chip cuts or hides many. The pool alone gains less than twice: "
                   f"`{OURS}` moves {ring:.1f} times `{RIVAL}`'s bullets with the ring, "
                   f"{xsp:.2f} with XSP, {megadrive:.1f} on the Mega Drive and {msx:.1f} on the "
                   "MSX.")]


def _steering(reference: Measured, _: Measured) -> list[str]:
    def cell(machine: str, pool: str) -> str:
        straight, curving = (reference.series(machine, pool, one) for one in ("aimed", "curving"))
        return (f"{straight.worst_load:.0%}, {curving.worst_load:.0%}, "
                f"{(curving.last.ram_bytes or 0) / 1024:.1f} KB")

    return [_prose("Each cell has the worst load in a minute of `aimed`, then of `curving`, and "
                   "the RAM with steering."),
            _table(["Pool", *(f"{name}, {reference.sprites(machine)} bullets"
                              for machine, name in MACHINES.items())],
                   ([f"`{pool}`", *(cell(machine, pool) for machine in MACHINES)]
                    for pool in STEERING_POOLS))]


def _ring(reference: Measured, reserved: Measured) -> list[str]:
    def cell(file: Measured, machine: str, pool: str) -> str:
        point = file.series(machine, pool).slowdown
        return f"{point.text} ({', '.join(_hidden_shares(point))})"

    return [_prose("These are the slowdown points in `aimed`. In brackets are the share of the "
                   "bullets that are cut or unseen there, and the share that are wholly unseen."),
            _table(["X68000", "No reserve",
                    f"{reserved.group('x68000').machine.reserved_text} reserved"],
                   ([f"`{pool}` and {display}",
                     *(cell(file, machine, pool) for file in (reference, reserved))]
                    for machine, display in X68000_DISPLAYS.items() for pool in (RIVAL, OURS)))]


def _rotation(reference: Measured, _: Measured) -> list[str]:
    def row(machine: str) -> list[str]:
        series = reference.series(machine, OURS)
        return [f"`{machine}`", str(_known(series.last.hidden).longest), f"{series.worst_load:.0%}"]

    return [_prose(f"This is `{OURS}` in `aimed`, with a bullet for every sprite."),
            _table(["Machine", "Most frames unseen in a row", "Worst load"],
                   map(row, ("msx", "msx-rotation", "megadrive", "megadrive-rotation")))]


BLOCKS: dict[str, Callable[[Measured, Measured], list[str]]] = {
    "classic": _classic, "faster": _faster, "steering": _steering, "ring": _ring,
    "rotation": _rotation}


def filled(pages: Iterable[Path], results: Path) -> dict[Path, str]:
    """Each page's text with its blocks as they should be."""
    measured = Measured(results / "reference.json"), Measured(results / "reserved.json")

    def fill(page: Path) -> str:
        def block(found: re.Match[str]) -> str:
            name, line = found[1], found.string.count("\n", 0, found.start()) + 1
            if name not in BLOCKS:
                raise InputError(f"{page}:{line}: {name} is not one of {', '.join(BLOCKS)}")
            if not found[2]:
                raise InputError(f"{page}:{line}: {name} has no <!-- end of figures -->")
            return "\n\n".join((f"<!-- figures: {name} -->", *BLOCKS[name](*measured),
                                "<!-- end of figures -->"))

        return BLOCK.sub(block, page.read_text("utf-8"))

    return {page: fill(page) for page in pages}


if __name__ == "__main__":
    try:
        for path, text in filled(map(Path, sys.argv[1:]), Path("results")).items():
            if text != path.read_text("utf-8"):
                files.write_atomically(path, text.encode())
    except InputError as error:
        sys.exit(str(error))
