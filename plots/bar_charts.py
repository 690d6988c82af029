"""Where a frame goes, and how two result files differ."""

import math

from matplotlib.patches import Patch

from . import wording
from .chart_rows import ChartRows
from .model import Group, Routine, Row
from .sheet import INK, MUTED, Paper, Sheet

PITCH = 0.38
OLDER = "#c3c8d0"
MODELLED = {"facecolor": "white", "edgecolor": MUTED}
PARTS = {
    "move": ("move (the pool's colour)", {"facecolor": "#8d96a5", "edgecolor": "white"}),
    "think": ("think", {"facecolor": "#E69F00", "edgecolor": "white"}),
    "spawn": ("spawn", {"facecolor": INK, "edgecolor": "white"}),
    "hit": ("hit", {"facecolor": OLDER, "edgecolor": "white"}),
    "display": ("display", MODELLED | {"hatch": "/////"}),
    "reserve": ("reserve", MODELLED | {"hatch": "...."}),
    "overhead": ("memory overhead", MODELLED | {"hatch": "xxxxxx"}),
}
COUNTED_DISPLAY = {"display": ("display code", {"facecolor": "#88CCEE", "edgecolor": "white"})}


def draw_shares(group: Group, paper: Paper) -> Sheet | None:
    pools = [series for series in group.series if series.last.shares]
    if not pools:
        return None
    parts = [_parts(series.last, group) for series in pools]
    used = [name for name in PARTS if any(part.get(name) for part in parts)]
    same_count = all(series.last.bullets == group.most_bullets for series in pools)
    count = wording.at_bullets(group) if same_count else "at the largest count"
    looks = PARTS | (COUNTED_DISPLAY if group.machine.has_display_code else {})
    modelled = " Hatched parts are modelled." * any("hatch" in looks[name][1] for name in used)
    modelled += " Waits for the video chip are modelled." * group.machine.has_display_code
    columns = 2 if paper.narrow else max(len(used), 1)
    headroom = 0.25 + 0.24 * math.ceil(len(used) / columns)
    sheet = Sheet(paper, "Where the frame goes", f"{group.title} · the mean frame {count}",
                  ChartRows.body(paper, len(pools), PITCH, headroom),
                  wording.provenance(group) + modelled)
    chart = ChartRows(sheet, pools, [
        f"mean load {wording.percent(series.last.load.mean)}"
        + ("" if same_count else f" {wording.at(group, series.last.bullets)}")
        for series in pools],
        PITCH, headroom=headroom)
    for place, (series, part) in enumerate(zip(pools, parts)):
        start = 0.0
        for name in filter(part.get, used):
            style = looks[name][1] | ({"facecolor": series.look.colour} if name == "move" else {})
            chart.axes.barh(chart.y(place, 0.5), part[name], 0.85 * chart.height, start,
                            linewidth=0.4, **style)
            start += part[name]
    _scale(chart, max(sum(part.values()) for part in parts), group)
    sheet.figure.legend([Patch(linewidth=0.4, **looks[name][1]) for name in used],
                        [looks[name][0] for name in used], ncol=columns,
                        fontsize=max(sheet.small, 9), loc="upper left", borderaxespad=0,
                        borderpad=0, columnspacing=1.2, handlelength=1.5,
                        bbox_to_anchor=(sheet.left / sheet.width,
                                        1 - (sheet.top - 0.08) / sheet.height))
    return sheet


def _parts(row: Row, group: Group) -> dict[str, float]:
    """Thinking happens inside the move, and is drawn beside what is left of it."""
    parts = row.shares | {"move": row.shares.get("move", 0) - row.shares.get("think", 0)}
    return parts | {"overhead": sum(parts.values()) * ((group.machine.memory_overhead or 1) - 1)}


def _scale(chart: ChartRows, longest: float, group: Group) -> None:
    axes, refresh = chart.axes, group.machine.cycles_per_frame
    axes.grid(not chart.sheet.narrow, axis="x")  # there it would cross the names
    axes.locator_params(axis="x", nbins=3 if chart.sheet.narrow else 6)
    axes.set_xlabel(f"{group.unit} a frame")
    axes.set_xlim(0, longest * 1.02 or 1)
    if refresh and refresh < 8 * longest:
        axes.set_xlim(0, max(longest, refresh) * 1.02)
        for stretch in chart.clear_of_names():
            axes.axvline(refresh, *stretch, color=INK, linewidth=1.3, dashes=(5, 2))
        x, y = chart.sheet.locate(axes, refresh, 0)
        chart.sheet.text(x, y - 0.1, "one refresh", weight="bold",
                         ha="right" if refresh > longest / 2 else "left")


def draw_change(group: Group, paper: Paper) -> Sheet | None:
    pairs = [(series, change.verdict, change.per_bullet) for series in group.series
             if (change := series.change) and change.per_bullet]
    if not pairs:
        return None
    pitch = 0.52
    sheet = Sheet(paper, "Before and after", group.title,
                  ChartRows.body(paper, len(pairs), pitch, 0),
                  "The grey bar is the older file. Each pool is compared in its mean frame, at the "
                  f"largest count in both files. {wording.handover(group)}"
                  + wording.provenance(group))
    chart = ChartRows(sheet, [series for series, _, _ in pairs],
                      [verdict.text for _, verdict, _ in pairs], pitch, headroom=0)
    axes = chart.axes
    axes.set_xlim(0, max(max(costs) for _, _, costs in pairs) * 1.16 or 1)
    axes.locator_params(axis="x", nbins=4 if paper.narrow else 6)
    axes.set_xlabel(f"{group.unit} a bullet")
    for place, (series, _, costs) in enumerate(pairs):
        for cost, share, colour in zip(costs, (0.75, 0.27), (OLDER, series.look.colour)):
            axes.barh(chart.y(place, share), cost, 0.44 * chart.height, color=colour)
            x, y = sheet.locate(axes, cost, chart.y(place, share))
            sheet.text(x + 0.05, y, wording.figure(cost), size=sheet.small)
    return sheet


def draw_routines(routines: list[Routine], paper: Paper) -> Sheet:
    """What `bulletbench time` counted."""
    sheet = Sheet(paper, "Cycles a call", routines[0].function,
                  ChartRows.body(paper, len(routines), PITCH, 0),
                  "Cycles are counted in an emulator.")
    chart = ChartRows(sheet, routines, [wording.figure(one.cycles) for one in routines], PITCH,
                      headroom=0)
    chart.axes.set_xlim(0, max(one.cycles for one in routines) * 1.02 or 1)
    chart.axes.locator_params(axis="x", nbins=4)
    chart.axes.set_xlabel("cycles")
    for place, routine in enumerate(routines):
        chart.axes.barh(chart.y(place, 0.5), routine.cycles, 0.85 * chart.height,
                        color=routine.look.colour)
    return sheet
