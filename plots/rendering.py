"""Draws every chart once, on all cores."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from typing import Callable

from . import bar_charts, cost_charts, memory_chart, replay, slowdown_chart, timeline_chart
from .model import Group
from .sheet import Picture, Sheet, set_style

# In the report's order. A chart is left out when the file lacks its figures.
CHARTS: dict[str, Callable[[Group], Sheet | None]] = {
    "change": bar_charts.draw_change,
    "slowdown": slowdown_chart.draw,
    "frame-cost": cost_charts.draw_frame_cost,
    "operations": cost_charts.draw_operations,
    "shares": bar_charts.draw_shares,
    "timeline": timeline_chart.draw,
    "memory": memory_chart.draw,
}
MOST_WORKERS = 8

# Forked workers inherit this, which spares pickling thousands of rows for each chart.
_groups: list[Group] = []


def render(groups: list[Group],
           race: replay.Race | None) -> tuple[list[dict[str, Picture]], bytes | None]:
    """Each group's charts by name, and the replay's GIF."""
    set_style()
    _groups[:] = groups
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as executor:
        gif = executor.submit(replay.animate, race) if race else None
        pending = [{name: executor.submit(_draw, index, name) for name in CHARTS}
                   for index in range(len(groups))]
        charts = [{name: picture for name, job in jobs.items() if (picture := job.result())}
                  for jobs in pending]
        return charts, gif.result() if gif else None


def _draw(index: int, name: str) -> Picture | None:
    sheet = CHARTS[name](_groups[index])
    return sheet.finish() if sheet else None
