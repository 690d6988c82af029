"""Writes the README's headline table from a result file, so that the two cannot drift apart.

    python3 -m plots.headline results/reference.json README.md
"""

import sys
import textwrap
from pathlib import Path

from . import advice, files, wording
from .fields import read_json
from .model import Group
from .reading import read_results

BEGIN, END = "<!-- headline: written by make reference -->", "<!-- end of headline -->"
POOLS = {"array-scan": "`array-scan`, the tutorials' first",
         "pointer-table": "`pointer-table`, SGDK's design",
         "struct-argument": "`struct-argument`, the tutorials' best",
         "hand-scan": "`hand-scan`, ordinary assembly",
         "dense": "**`dense`**, ours in C", "tuned": "**`tuned`**, ours in assembly"}


def _name(group: Group) -> str:
    return group.machine.title.partition(",")[0]


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _cells(group: Group, pool: str) -> list[str]:
    series = next((one for one in group.series if one.pool == pool), None)
    if series is None:
        return [wording.MISSING] * 3
    point = series.slowdown
    most = (f"{group.machine.sprite_limit} (CPU: {point.text})" if group.is_past_sprites(series)
            else point.text)
    return [f"{series.last.per_shown_bullet:,.0f}", wording.percent(series.worst_load), most]


def markdown(path: Path) -> str:
    groups = advice.leads(read_results(read_json(path)).groups)
    sizes = _listed([f"{group.most_bullets} on the {_name(group)} (in {group.format})"
                     for group in groups])
    conditions = (
        f"Each figure is for a whole frame of the scenario `{groups[0].scenario}`: "
        f"{groups[0].scenario_summary}. The pool is as large as the number of sprites that the "
        f"machine shows, and is filled: {sizes}. *Cycles* are for one live bullet: the pool's "
        "counted calls, and the modelled cost of submitting or converting its sprite. *Load* "
        "is the share of a refresh that the worst frame takes, with the display's modelled cost. "
        "*Shown* is how many of those sprites run for a minute with no late frame, if the game "
        "does nothing else. Where all of them do, *CPU* is how many bullets a larger pool could "
        "move; showing so many takes multiplexing or flicker.")
    if any(series.slowdown.late is None for group in groups for series in group.series):
        conditions += " A plus sign means that a much larger pool does not fit in RAM."
    shares = [f"{wording.percent(best.hidden.share)} on the {_name(group)}" for group in groups
              if (best := group.series[0].last).hidden]
    if shares:
        conditions += (" A line holds only so many sprites, so even of those that are shown, the "
                       f"video chip leaves some out in whole or part: {_listed(shares)}, with the "
                       "fastest pool filled.")
    rows = [["Pool", *(heading for group in groups
                       for heading in (f"{_name(group)}: cycles", "load", "shown"))],
            ["---", *["---:"] * (3 * len(groups))],
            *([title, *(cell for group in groups for cell in _cells(group, pool))]
              for pool, title in POOLS.items())]
    return "\n".join((textwrap.fill(conditions, 100), "",
                      *(f"| {' | '.join(row)} |" for row in rows)))


def updated(page: str, results: Path) -> str:
    start, end = page.index(BEGIN) + len(BEGIN), page.index(END)
    return f"{page[:start]}\n\n{markdown(results)}\n\n{page[end:]}"


if __name__ == "__main__":
    result_file, readme = map(Path, sys.argv[1:])
    files.write_atomically(readme, updated(readme.read_text("utf-8"), result_file).encode())
