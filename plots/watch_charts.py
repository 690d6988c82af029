"""A watched game: its frames in time, its load against its bullets, and its functions."""

from typing import Iterable

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from numpy.typing import NDArray

from . import wording
from .sheet import INK, LATE, MUTED, RULE, Paper, Sheet, fit, measure
from .timeline_chart import MOST_STEPS, peaks
from .watch_model import Watch, tally

LOAD_IS = "A load is the share of its time that a frame's work takes: over 100%, the frame is late."
REFRESHES_ARE = "The height is how many refreshes of the screen a frame took."
ON_TIME, BULLETS, ORDINARY = "#0077BB", "#117733", "#8d96a5"
HEADROOM = 1.08
AXIS_ROOM = 0.62
BLAME = " (to blame)"
FUNCTIONS_SHOWN = 12
MOST_POINTS = 2500


def _plays(watch: Watch) -> list[Watch]:
    """The older play first, if its frames are in the same unit."""
    older = watch.before
    if older and older.frames and older.has_load == watch.has_load:
        return [older, watch]
    return [watch]


def _highest(*plays: Watch) -> float:
    """One very long frame would flatten all the others."""
    loads = [frame.load for play in plays for frame in play.frames]
    return min(max(loads), max(2.5, 2 * float(np.percentile(loads, 95))))


def _cut_off(*plays: Watch) -> str:
    is_cut = max(play.worst.load for play in plays) > HEADROOM * _highest(*plays)
    return " The worst frames are cut off at the top." * is_cut


def _load_axes(sheet: Sheet, top: float, bottom: float, *plays: Watch) -> Axes:
    axes = sheet.axes(sheet.left + AXIS_ROOM, top, sheet.right - 0.1, bottom)
    axes.set_ylim(0, HEADROOM * max(_highest(*plays), 1))
    axes.yaxis.set_major_locator(
        ticker.MaxNLocator(6, steps=(1, 2, 2.5, 5, 10), integer=not plays[0].has_load))
    axes.grid(axis="y")
    if plays[0].has_load:
        axes.yaxis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
        axes.axhline(1, color=INK, linewidth=0.8, dashes=(5, 3), zorder=3)
    return axes


def _key(sheet: Sheet, x: float, entries: Iterable[tuple[str, str]]) -> None:
    """Names and their colours, in a row at the top."""
    for name, colour in entries:
        sheet.line([(x + 0.06, sheet.top - 0.06)], marker="s", markersize=8, color=colour)
        sheet.text(x + 0.19, sheet.top - 0.06, name)
        x += measure(name) + 0.38


def _frame_kinds(*plays: Watch) -> list[tuple[str, str]]:
    found = {frame.late for play in plays if play.waits_at_all for frame in play.frames}
    return [kind for late, kind in enumerate((("in time", ON_TIME), ("late", LATE)))
            if late in found]


def _steps(watch: Watch, values: list[float]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Heights, and their edges in seconds."""
    edges, heights = peaks(values)
    times = np.array([frame.time for frame in watch.frames] + [watch.seconds])[edges]
    times[-1] = min(times[-1], 2 * times[-2] - times[max(len(times) - 3, 0)] + 0.02)
    return heights, times


def _outcome(watch: Watch) -> str:
    if not watch.waits_at_all:
        return "The game was never seen to wait."
    worst = f", and the worst load was {watch.worst.load:.1%}" * watch.has_load
    return f"{tally(watch.frames)}{worst}."


def draw_timeline(watch: Watch, paper: Paper) -> Sheet | None:
    if not watch.frames:
        return None
    plays = _plays(watch)
    is_pair = len(plays) > 1
    counts = [float(frame.live or 0) for frame in watch.frames]
    note = (LOAD_IS if watch.has_load else REFRESHES_ARE) + _cut_off(*plays)
    note += " Each step shows the worst of several frames." * (len(counts) > MOST_STEPS)
    above, height = (0.35, 1.5) if is_pair else (0.05, 2.3)
    sheet = Sheet(paper, ("Load" if watch.has_load else "Refreshes")
                  + (", before and after" if is_pair else ", frame by frame"),
                  watch.title + f" · {_outcome(watch)}" * (not is_pair),
                  len(plays) * (above + height) + 1.4 * any(counts) + 0.75,
                  f"{note} {watch.provenance}")
    _key(sheet, sheet.left + AXIS_ROOM * (not paper.narrow), _frame_kinds(*plays)
         + [("not judged", RULE)] * any(play.left_out for play in plays))
    panels, bottom = [], sheet.top + 0.1
    for name, play in zip(("Before", "After"), plays):
        if is_pair:
            sheet.text(sheet.left + AXIS_ROOM, bottom + 0.21, f"{name}: {tally(play.frames)}",
                       weight="bold")
        bottom += above + height
        panels.append((_load_axes(sheet, bottom - height, bottom, *plays), play))
        _draw_loads(*panels[-1], paper)
    if any(counts):
        sheet.text(sheet.left + AXIS_ROOM, bottom + 0.25,
                   f"live {watch.counted}s" + ", after" * is_pair, color=BULLETS)
        axes = sheet.axes(sheet.left + AXIS_ROOM, bottom + 0.4, sheet.right - 0.1, bottom + 1.4)
        axes.stairs(*_steps(watch, counts), baseline=None, color=BULLETS, linewidth=1.2)
        axes.set_ylim(0, HEADROOM * max(counts))
        axes.yaxis.set_major_locator(ticker.MaxNLocator(4, integer=True, steps=(1, 2, 5, 10)))
        axes.grid(axis="y")
        panels.append((axes, watch))
    for axes, play in panels:
        axes.set_xlim(0, max(one.seconds for one in plays))
        axes.tick_params(labelbottom=axes is panels[-1][0])
        axes.broken_barh(_joined(play.left_out), (0, 1), transform=axes.get_xaxis_transform(),
                         color=RULE, linewidth=0, zorder=2.5)
    panels[-1][0].set_xlabel("seconds of play")
    return sheet


def _draw_loads(axes: Axes, watch: Watch, paper: Paper) -> None:
    loads, times = _steps(watch, [frame.load for frame in watch.frames])
    late = peaks([float(frame.late) for frame in watch.frames])[1] > 0
    for colour, heights in ((ON_TIME, loads * ~late), (LATE, loads * late)):
        axes.stairs(heights, times, fill=True, color=colour, linewidth=0)
    # One late frame in a long play is narrower than a pixel.
    axes.vlines((times[:-1] + times[1:])[late] / 2, 0, loads[late], color=LATE,
                linewidth=0.5 if paper.narrow else 0.8)


def _joined(spans: list[tuple[float, float, str]]) -> list[tuple[float, float]]:
    """Starts and lengths, with the spans that touch made one."""
    joined: list[tuple[float, float]] = []
    for start, end, _ in spans:
        if joined and start - sum(joined[-1]) < 0.005:
            start = joined.pop()[0]
        joined.append((start, end - start))
    return joined


def draw_bullets(watch: Watch, paper: Paper) -> Sheet | None:
    points = sorted({(frame.live, round(frame.load, 3), frame.late)
                     for frame in watch.frames if frame.live is not None})
    if not points or points[-1][0] == 0 or not watch.has_load:
        return None
    note = f"Each dot is a frame. {LOAD_IS}{_cut_off(watch)}"
    if watch.line:
        note += (f" The line rises by {wording.figure(watch.line.per_bullet)} cycles a "
                 f"{watch.counted}, and explains {wording.percent(max(watch.line.r_squared, 0))} "
                 "of the spread.")
    sheet = Sheet(paper, f"Load against live {watch.counted}s",
                  f"{watch.title} · {watch.answer[1]}",
                  3.85, f"{note} {watch.provenance}")
    _key(sheet, sheet.left + AXIS_ROOM * (not paper.narrow), _frame_kinds(watch))
    axes = _load_axes(sheet, sheet.top + 0.3, sheet.top + 3.2, watch)
    most = 1.04 * max(points[-1][0], watch.slowdown or 0)
    for late, colour in ((False, ON_TIME), (True, LATE)):
        kind = [point for point in points if point[2] == late]
        heights = np.minimum([point[1] for point in kind], axes.get_ylim()[1])
        axes.plot([point[0] for point in kind], heights, "o", color=colour, clip_on=False,
                  markersize=3 if len(points) > 500 else 4.5, markeredgewidth=0, alpha=0.65,
                  rasterized=len(kind) > MOST_POINTS)
    if watch.line:
        axes.plot([0, most], [(watch.line.base + count * watch.line.per_bullet) / watch.budget
                              for count in (0, most)], color=MUTED, linewidth=0.7, zorder=1.8)
    axes.set_xlim(-0.01 * most, most)
    axes.xaxis.set_major_locator(
        ticker.MaxNLocator(5 if paper.narrow else 9, integer=True, steps=(1, 2, 5, 10)))
    axes.set_xlabel(f"live {watch.counted}s")
    if watch.slowdown is not None:
        text, colour = ((f"room for about {watch.slowdown - 1:,}", INK) if watch.extrapolated
                        else (f"first late with {watch.slowdown:,}", LATE))
        axes.axvline(watch.slowdown, color=colour, linewidth=0.9, dashes=(1, 2))
        half = measure(text) / 2
        x = sheet.locate(axes, watch.slowdown, 0)[0]
        sheet.text(min(max(x, sheet.left + half), sheet.right - half), sheet.top + 0.18, text,
                   ha="center", color=colour)
    return sheet


def draw_functions(watch: Watch, paper: Paper) -> Sheet | None:
    shown = sorted(watch.functions, key=lambda one: (
        one.label.removesuffix(" (interrupt)") != watch.culprit,
        -max(one.ordinary, one.other)))[:FUNCTIONS_SHOWN]
    if not shown:
        return None
    kinds = [("ordinary", ORDINARY, [one.ordinary for one in shown])] * bool(watch.traced[0])
    if watch.frames:
        kinds.append((watch.other_name, LATE if watch.traced[1] else ON_TIME,
                      [one.other for one in shown]))
    traced = " and ".join(f"{count:,} {kind}" for count, kind
                          in zip(watch.traced, ("ordinary", "late")) if count)
    pitch = 0.17 * len(kinds) + (0.28 if paper.narrow else 0.1)
    sheet = Sheet(paper, "Where the frame goes",
                  f"{watch.title} · cycles a frame in each function's own code",
                  pitch * len(shown) + 0.35,
                  f"From {traced} frames, followed through every instruction. {watch.provenance}")
    room = sheet.right - sheet.left if paper.narrow else 2.9
    labels = [fit(one.label, room) for one in shown]
    if watch.culprit and all(watch.traced) and watch.has_load:  # or else it may be a wait
        labels[0] = fit(shown[0].label, room - measure(BLAME)) + BLAME
    left = sheet.left + (0 if paper.narrow else max(map(measure, labels)) + 0.15)
    top = sheet.top + 0.2
    _key(sheet, left, ((f"{name} frame" + "s" * (name != "worst"), colour)
                       for name, colour, _ in kinds))
    axes = sheet.axes(left, top, sheet.right - 0.75, top + pitch * len(shown))
    axes.set_axis_off()
    axes.set_ylim(pitch * len(shown), 0)
    axes.set_xlim(0, max(max(one.ordinary, one.other, 1) for one in shown))
    for row, label in enumerate(labels):
        sheet.text(sheet.left, top + pitch * row + (0.11 if paper.narrow else pitch / 2), label)
    for place, (_, colour, values) in enumerate(kinds):
        for row, value in enumerate(values):
            y = pitch * (row + 1) - 0.05 - 0.17 * (len(kinds) - place - 0.5)
            axes.barh(y, value, 0.15, color=colour, linewidth=0)
            sheet.text(sheet.locate(axes, value, y)[0] + 0.05, top + y, f"{value:,.0f}",
                       size=sheet.small, color=MUTED)
    return sheet


def draw_worst_frame(watch: Watch, paper: Paper) -> Sheet | None:
    if watch.screenshot is None or not watch.has_load:
        return None
    worst = watch.worst
    bullets = "" if worst.live is None else f", with {wording.plural(worst.live, watch.counted)}"
    width = min(paper.width - 2 * paper.margin, 5.2)
    size = f"a load of {worst.load:.1%}"
    sheet = Sheet(paper, "The worst frame",
                  f"{watch.title} · {size} at {worst.time:.2f} s{bullets}", 0.75 * width,
                  "The screen just after it.")
    axes = sheet.axes(sheet.left, sheet.top - 0.1, sheet.left + width,
                      sheet.top - 0.1 + 0.75 * width)
    axes.imshow(watch.screenshot, aspect="auto", interpolation="none")
    axes.set_axis_off()
    return sheet
