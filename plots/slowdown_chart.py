"""Each pool's slowdown point as a bar, and the frames a second past it as a line."""

from dataclasses import replace
from itertools import pairwise
from typing import Callable

import numpy as np
from matplotlib.colors import to_rgb

from . import wording
from .chart_rows import ChartRows
from .model import Group, Series
from .sheet import (CLEARING, INK, MUTED, Paper, Sheet, bullets_axis, fit, mark_sprite_limit,
                    measure)

PITCH = 0.47
WIDE_GAP = 1 / 14  # of the axis: steps of 16 in 256 still make a curve
VISIBLE_FALL = 0.95  # of full speed: a line that stays above this would only blur the bar's end
PALE = 0.35
SLIVER = 0.25  # inches of pale bar: with more, a number on the solid part would seem to be its own


def draw(group: Group, paper: Paper) -> Sheet | None:
    if not group.emulated and all(series.slowdown.late is None for series in group.series):
        return None
    searched = any(series.slowdown.safe not in (None, group.most_bullets)
                   for series in group.series)
    if group.recorded or (group.has_one_count and not searched):
        return _draw_one_count(group, paper)
    furthest_first = sorted(group.series, key=lambda series: -(series.slowdown.safe or 0))
    return _draw_sweep(replace(group, series=furthest_first), paper)


def _draw_one_count(group: Group, paper: Paper) -> Sheet:
    sheet = Sheet(paper, f"Frame rate {wording.at_bullets(group)}", group.title,
                  ChartRows.body(paper, len(group.series), PITCH, 0),
                  "A pale bar has late frames. On the right is the slowdown point, or a "
                  f"recording's number of late frames. {wording.load_provenance(group)}")
    chart = ChartRows(sheet, group.series, [fit(series.slowdown_text) for series in group.series],
                      PITCH, headroom=0)
    chart.axes.set_xlim(0, 1.16 * _full_speed(group))
    chart.axes.set_xlabel("frames a second")
    for place, series in enumerate(group.series):
        chart.axes.barh(chart.y(place, 0.5), series.last.fps, 0.88 * chart.height,
                        color=series.look.colour, alpha=1 if series.slowdown.late is None else 0.45)
        x, y = sheet.locate(chart.axes, series.last.fps, chart.y(place, 0.5))
        sheet.text(x + 0.08, y, f"{series.last.fps:.1f}", weight="bold")
    return sheet


def _draw_sweep(group: Group, paper: Paper) -> Sheet:
    sheet = Sheet(paper, "Bullets before slowdown", group.title,
                  ChartRows.body(paper, len(group.series), PITCH), _note(group))
    # An older bar may end anywhere in a row, so the points are then written beside it.
    compared = any(series.before for series in group.series)
    chart = ChartRows(sheet, group.series,
                      [_remark(group, series, compared) for series in group.series], PITCH)
    beside = max(measure(_slots(series), sheet.small) for series in group.series) * (not compared)
    most = max([group.furthest, *(_point(one.before) for one in group.series if one.before)])
    bullets_axis(chart.axes, group, most / max(1 - beside / chart.width, 0.5))
    for place, series in enumerate(group.series):
        _draw_bar(chart, place, series, group)
        if _has_rate(group, series):
            _draw_rate(chart, place, series, _full_speed(group))
        if series.before:
            _outline_older_bar(chart, place, series.before)
        if not compared:
            _write_point(chart, place, series, group)
    mark_sprite_limit(sheet, chart.axes, group, chart.clear_of_names())
    return sheet


def _remark(group: Group, series: Series, compared: bool) -> str:
    seen = wording.seen(group, series)
    if compared:
        return fit(series.slowdown_text) + f" ({seen.removesuffix(' · ')})" * bool(seen)
    return seen + wording.load_at(group, series)


def _has_rate(group: Group, series: Series) -> bool:
    return min(row.fps for row in series.rows) < VISIBLE_FALL * _full_speed(group)


def _full_speed(group: Group) -> float:
    return max(group.machine.refresh_hz or 1,
               *(row.fps for series in group.series for row in series.rows))


def _slots(series: Series) -> str:
    return f"  in {series.slowdown.capacity:,} slots" if series.slowdown.capacity else ""


def _note(group: Group) -> str:
    def when(test: Callable[[Series], object], sentence: str) -> str:
        return sentence if any(map(test, group.series)) else ""

    compared = any(series.before for series in group.series)
    return " ".join(filter(None, (
        wording.scenario(group),
        "A bar ends at the most bullets with no late frame"
        + when(lambda one: one.slowdown.seconds, " in a minute of play") + ".",
        when(lambda one: one.slowdown.hidden, "Its solid part is how many of them are seen whole, "
             "on average; the video chip leaves out the rest in whole or part.")
        or when(group.is_past_sprites, "Where it is pale, they cannot all be shown without "
                "multiplexing or flicker."),
        when(lambda one: one.slowdown.is_lower_bound,
             "A plus sign means that no count that was tried was late."),
        when(lambda one: one.slowdown.is_range,
             "A range means that the counts inside it were not measured."),
        when(lambda one: _has_rate(group, one), "The line after a bar is the frame rate as it "
             f"falls from {_full_speed(group):.0f} fps, and is dotted where it was not measured."),
        "A dashed outline is the older file's bar." if compared else
        "The load is the share of a refresh that the worst frame takes.",
        wording.load_provenance(group))))


def rates(series: Series, full: float) -> list[tuple[int, float]]:
    """Frames a second from the slowdown point on. The point is known even if it has no row."""
    safe = series.slowdown.safe
    if safe is None:
        return [(row.bullets, row.fps) for row in series.rows]
    in_time = next((row.fps for row in series.rows if row.bullets <= safe), full)
    return [(safe, in_time), *((row.bullets, row.fps) for row in series.rows if row.bullets > safe)]


def measured_runs(points: list[tuple[int, float]], most: float) -> list[list[tuple[int, float]]]:
    """Splits a curve where its counts are too far apart for a line to stand for the rate."""
    runs = [points[:1]]
    for before, after in pairwise(points):
        if after[0] - before[0] > max(1, most * WIDE_GAP):
            runs.append([])
        runs[-1].append(after)
    return runs


def _draw_rate(chart: ChartRows, place: int, series: Series, full: float) -> None:
    def curve(points: list[tuple[int, float]]) -> tuple[list[int], list[float]]:
        return [count for count, _ in points], [chart.y(place, fps / full) for _, fps in points]

    axes, sheet, colour = chart.axes, chart.sheet, series.look.colour
    points = rates(series, full)
    for run in measured_runs(points, axes.get_xlim()[1]):
        axes.plot(*curve(run), color=colour, linewidth=1.5, clip_on=False, solid_capstyle="butt")
    counts, heights = curve(points)
    axes.plot(counts, heights, color=colour, linewidth=1, dashes=(1, 2), marker="o", markersize=3,
              markevery=[len(counts) - 1], clip_on=False)
    text = f"{series.last.fps:.0f} fps"
    (start, _), (x, y) = (sheet.locate(axes, counts[end], heights[end]) for end in (0, -1))
    width = measure(text, sheet.small) + 0.1
    if x + width < sheet.locate(axes, axes.get_xlim()[1], 0)[0]:
        clear_of_point = start + measure(series.slowdown.text, 11.5, "bold") + 0.18
        sheet.text(max(x + 0.08, clear_of_point), y, text, size=sheet.small, color=MUTED)
    elif x - width > start:
        above = series.last.fps < 0.6 * full
        sheet.text(x, y + (-0.11 if above else 0.13), text, ha="right", size=sheet.small,
                   color=MUTED)


def _outline_older_bar(chart: ChartRows, place: int, older: Series) -> None:
    floor, top, end = chart.y(place, 0), chart.y(place, 1), _point(older)
    chart.axes.plot([0, end, end, 0], [floor, floor, top, top], color=INK, linewidth=1.1,
                    dashes=(3, 2), clip_on=False)


def _point(series: Series) -> int:
    return series.slowdown.safe if series.slowdown.safe is not None else series.slowdown.late or 0


def _draw_bar(chart: ChartRows, place: int, series: Series, group: Group) -> None:
    safe, floor, top = series.slowdown.safe or 0, chart.y(place, 0), chart.y(place, 1)
    for end, alpha in ((safe, PALE), (group.seen_at_point(series), 1)):
        chart.axes.fill_between([0, end], floor, top, color=series.look.colour, alpha=alpha,
                                linewidth=0)
    if series.slowdown.late is not None:
        chart.axes.plot([_point(series)] * 2, [floor, top], color=INK, linewidth=1.4,
                        solid_capstyle="butt", clip_on=False, zorder=3)


def _write_point(chart: ChartRows, place: int, series: Series, group: Group) -> None:
    """Inside the bar's last part if it fits there, and else after the bar."""
    sheet, point = chart.sheet, series.slowdown
    text = fit(point.text)
    width = measure(text, 11.5, "bold") + 0.16
    x, y = sheet.locate(chart.axes, _point(series), chart.y(place, 0.5))
    start, solid_end = (sheet.locate(chart.axes, count, 0)[0]
                        for count in (0, group.seen_at_point(series)))
    is_pale = x - solid_end > width
    if is_pale or (solid_end - start > width and x - solid_end < SLIVER):
        on_colour = point.safe is not None and not is_pale
        sheet.text((solid_end if on_colour else x) - 0.09, y, text, ha="right", size=11.5,
                   weight="bold", color=_readable_on(series.look.colour) if on_colour else INK)
    else:
        if _has_rate(group, series):  # keep out of the line's way
            middle = _point(series) + chart.axes.get_xlim()[1] * width / 2 / chart.width
            counts, speeds = zip(*rates(series, _full_speed(group)))
            rate = np.interp(middle, counts, speeds)
            y += PITCH * (0.14 if rate > 0.75 * _full_speed(group) else -0.24)
        sheet.text(x + 0.1, y, text, size=11.5, weight="bold", bbox=CLEARING)
        x += width - 0.06
    if point.capacity:
        sheet.text(x + 0.06, y, _slots(series).strip(), size=sheet.small, color=MUTED)


def _readable_on(colour: str) -> str:
    red, green, blue = (channel ** 2.2 for channel in to_rgb(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 else "white"
