"""Draws every chart once, on all cores."""

import gc
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Callable, Mapping, TypeVar

from . import bar_charts, cost_charts, memory_chart, replay, slowdown_chart, timeline_chart
from .model import Group
from .sheet import NARROW, WIDE, Paper, Picture, Sheet, set_style

T = TypeVar("T")
Chart = Callable[[Paper], Sheet | None]

# In the report's order. A chart is left out when the file lacks its figures.
CHARTS: dict[str, Callable[[Group, Paper], Sheet | None]] = {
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
_charts: dict[str, dict[str, Chart]] = {}


def charts_of(subject: T,
              kinds: Mapping[str, Callable[[T, Paper], Sheet | None]]) -> dict[str, Chart]:
    return {name: partial(draw, subject) for name, draw in kinds.items()}


def render(charts: dict[str, dict[str, Chart]],
           race: replay.Race | None) -> tuple[dict[str, dict[str, Picture]], bytes | None]:
    """The pictures, by their files' stem and their name, and the replay's GIF."""
    set_style()
    _charts.update(charts)
    gc.freeze()  # or each worker's collector would visit, and so copy, every row
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as executor:
        gif = executor.submit(replay.animate, race) if race else None
        pending = {stem: {name: executor.submit(_draw, stem, name) for name in names}
                   for stem, names in charts.items()}
        drawn = {stem: {name: picture for name, job in jobs.items() if (picture := job.result())}
                 for stem, jobs in pending.items()}
        return drawn, gif.result() if gif else None


def _draw(stem: str, name: str) -> Picture | None:
    wide, narrow = map(_charts[stem][name], (WIDE, NARROW))
    if wide is None or narrow is None:
        return None
    return Picture(wide.png(), wide.svg(), narrow.svg(), wide.description)
