"""The README's chart: each operation's cost against bullets, with the machines side by side.

    python3 -m plots.classic_chart RESULTS PICTURE
"""

import sys
from pathlib import Path

from matplotlib import ticker
from matplotlib.axes import Axes

from . import files
from .fields import read_json
from .identity import identify
from .model import Group, Series, teaching_order
from .reading import read_results
from .sheet import MUTED, WIDE, Sheet, marker_style, measure, plain_ticks, set_style

ROWS = {"spawn": "Spawning one bullet (log scale)", "move": "Moving them all",
        "free": "Freeing one bullet"}
UNITS = {"cycles": "cycles", "ns": "nanoseconds"}
KEY_HEIGHT, HEADINGS_HEIGHT, ROW_HEIGHT, PANEL_HEIGHT, TICK_ROOM = 0.45, 0.35, 2.0, 1.35, 0.72
COUNT_STEP = 64


def _pools(group: Group) -> list[Series]:
    return sorted(group.series, key=lambda series: teaching_order(series.pool))


def _draw_key(sheet: Sheet, pools: list[Series]) -> None:
    x, y = sheet.left, sheet.top + 0.05
    for series in pools:
        sheet.line([(x, y), (x + 0.4, y)], color=series.look.colour, linewidth=2)
        sheet.line([(x + 0.2, y)], **marker_style(series.look, 8))
        sheet.text(x + 0.48, y, series.label, size=12)
        x += measure(series.label, 12) + 0.9


def _draw_panel(axes: Axes, group: Group, operation: str) -> None:
    """Each line has its markers at other counts, so lines that coincide all stay visible."""
    for index, series in enumerate(_pools(group)):
        means = {row.bullets: cost.mean for row in series.rows
                 if (cost := row.costs.get(operation)) and not cost.approximate}
        axes.plot(list(means), list(means.values()), color=series.look.colour, linewidth=1.8,
                  markevery=(index, len(group.series)), clip_on=False,
                  **marker_style(series.look))
    axes.grid(axis="y")
    axes.set(xlim=(0, group.most_bullets), xticks=range(0, group.most_bullets + 1, COUNT_STEP))
    if operation == "spawn":  # array-scan's search would squeeze the others into one line
        axes.set(yscale="log", ylim=(axes.dataLim.ymin / 1.4, axes.dataLim.ymax * 1.2))
        axes.yaxis.set(major_locator=ticker.LogLocator(subs=(1, 2, 5)),
                       minor_locator=ticker.NullLocator())
        plain_ticks(axes.yaxis)
    else:
        axes.set_ylim(0, axes.dataLim.ymax * 1.08)
        axes.yaxis.set_major_locator(ticker.MaxNLocator(4, steps=(1, 2, 5, 10)))


def draw(groups: list[Group]) -> Sheet:
    sheet = Sheet(WIDE, "What the four classic bullet pools cost",
                  f"Lower is better. Each pool has {groups[0].slots}, and each figure is a mean.",
                  KEY_HEIGHT + HEADINGS_HEIGHT + ROW_HEIGHT * len(ROWS) + 0.25,
                  f"The scenario is “{groups[0].scenario}”. Cycles are counted in an emulator. The "
                  "host's times vary from run to run. Freeing is what a bullet adds to the move in "
                  "which it leaves.")
    _draw_key(sheet, _pools(groups[0]))
    width, top = (sheet.right - sheet.left) / len(groups), sheet.top + KEY_HEIGHT
    for column, group in enumerate(groups):
        left, right = sheet.left + column * width + TICK_ROOM, sheet.left + (column + 1) * width
        name = group.machine.title.partition(",")[0] if group.emulated else "Host PC"
        sheet.text((left + right) / 2, top, name, ha="center", size=12, weight="bold")
        sheet.text((left + right) / 2, top + 0.2, UNITS[group.unit], ha="center", color=MUTED)
        for row, (operation, title) in enumerate(ROWS.items()):
            y = top + HEADINGS_HEIGHT + ROW_HEIGHT * row + 0.15
            if column == 0:
                sheet.text(sheet.left, y, title, size=11, weight="bold")
            axes = sheet.axes(left, y + 0.22, right - 0.08, y + 0.22 + PANEL_HEIGHT)
            _draw_panel(axes, group, operation)
        axes.set_xlabel("live bullets")
    return sheet


if __name__ == "__main__":
    result_file, picture = map(Path, sys.argv[1:])
    results = read_results(read_json(result_file))
    identify(results)
    set_style()
    files.write_atomically(picture, draw(results.groups).png())
