"""Where a frame goes, and how two result files differ."""

from matplotlib.patches import Patch

from . import wording
from .lanes import Lanes
from .model import Group, Row
from .sheet import HEADER, INK, MARGIN, MUTED, SMALL_SIZE, WIDTH, Sheet

PITCH = 0.38
OLDER = "#c3c8d0"
MODELLED = {"facecolor": "white", "edgecolor": MUTED}
PARTS = {
    "move": ("move (the pool's colour)", {"facecolor": "#8d96a5", "edgecolor": "white"}),
    "spawn": ("spawn", {"facecolor": INK, "edgecolor": "white"}),
    "hit": ("hit", {"facecolor": OLDER, "edgecolor": "white"}),
    "display": ("display", MODELLED | {"hatch": "/////"}),
    "reserve": ("reserve", MODELLED | {"hatch": "...."}),
    "overhead": ("memory overhead", MODELLED | {"hatch": "xxxxxx"}),
}


def draw_shares(group: Group) -> Sheet | None:
    pools = [series for series in group.series if series.last.shares]
    if not pools:
        return None
    parts = [_parts(series.last, group) for series in pools]
    used = [name for name in PARTS if any(part.get(name) for part in parts)]
    same_count = all(series.last.bullets == group.most_bullets for series in pools)
    count = wording.at_bullets(group) if same_count else "at the largest count"
    hatched = " Hatched parts are modelled." if {"display", "reserve", "overhead"} & {*used} else ""
    sheet = Sheet("Where the frame goes", f"{group.title} · the mean frame {count}",
                  Lanes.body(len(pools), PITCH, 0.45), wording.provenance(group) + hatched)
    lanes = Lanes(sheet, pools, [
        f"load {wording.percent(series.last.load.mean)}"
        + ("" if same_count else f" {wording.at(group, series.last.bullets)}")
        for series in pools],
        PITCH, headroom=0.45)
    for lane, (series, part) in enumerate(zip(pools, parts)):
        start = 0.0
        for name in filter(part.get, used):
            style = PARTS[name][1] | ({"facecolor": series.look.colour} if name == "move" else {})
            lanes.axes.barh(lanes.y(lane, 0.5), part[name], 0.68, start, linewidth=0.4, **style)
            start += part[name]
    _scale(lanes, max(sum(part.values()) for part in parts), group)
    sheet.figure.legend([Patch(linewidth=0.4, **PARTS[name][1]) for name in used],
                        [PARTS[name][0] for name in used], ncol=max(len(used), 1), fontsize=9,
                        loc="center left", borderaxespad=0, borderpad=0, columnspacing=1.4,
                        bbox_to_anchor=(MARGIN / WIDTH, 1 - HEADER / sheet.height))
    return sheet


def _parts(row: Row, group: Group) -> dict[str, float]:
    overhead = (group.machine.memory_overhead or 1) - 1
    return row.shares | {"overhead": sum(row.shares.values()) * overhead}


def _scale(lanes: Lanes, longest: float, group: Group) -> None:
    axes, refresh = lanes.axes, group.machine.cycles_per_frame
    axes.grid(axis="x")
    axes.locator_params(axis="x", nbins=6)
    axes.set_xlabel(f"{group.unit} a frame")
    axes.set_xlim(0, longest * 1.02 or 1)
    if refresh and refresh < 8 * longest:
        axes.set_xlim(0, max(longest, refresh) * 1.02)
        axes.axvline(refresh, color=INK, linewidth=1.3, dashes=(5, 2))
        x, y = lanes.sheet.locate(axes, refresh, 0)
        lanes.sheet.text(x, y - 0.1, "one refresh", ha="center", size=9.5, weight="bold")


def draw_change(group: Group) -> Sheet | None:
    pairs = [(series, rows) for series in group.series if (rows := series.before_and_after())]
    if not pairs:
        return None
    pitch = 0.52
    sheet = Sheet("Before and after", f"{group.title} · the mean frame's pool calls",
                  Lanes.body(len(pairs), pitch, 0),
                  "Grey: before. Colour: after. Each pool is compared at the largest count in "
                  f"both files. {wording.provenance(group)}")
    lanes = Lanes(sheet, [series for series, _ in pairs],
                  [wording.change(*rows) for _, rows in pairs], pitch, headroom=0)
    axes = lanes.axes
    axes.set_xlim(0, max(row.per_bullet for _, rows in pairs for row in rows) * 1.1 or 1)
    axes.set_xlabel(f"{group.unit} a bullet")
    for lane, (series, rows) in enumerate(pairs):
        for row, share, colour in zip(rows, (0.75, 0.27), (OLDER, series.look.colour)):
            axes.barh(lanes.y(lane, share), row.per_bullet, 0.35, color=colour)
            x, y = sheet.locate(axes, row.per_bullet, lanes.y(lane, share))
            sheet.text(x + 0.05, y, wording.figure(row.per_bullet), size=SMALL_SIZE)
    return sheet
