"""Cost against bullets: of a whole frame, and of each operation."""

from typing import Callable, NamedTuple

from matplotlib import ticker
from matplotlib.axes import Axes

from . import wording
from .labels import PITCH, Anchor, Box, label_line_ends, label_room
from .model import OPERATIONS, Cost, Group, Row, Series
from .sheet import (HEADER, INK, LATE, MARGIN, WIDTH, Sheet, bullets_axis, mark_sprite_limit,
                    marker_style, plain_ticks)

TICK_ROOM = 0.9
MARKERS_A_LINE = 3
GOLDEN_STEP = 0.382  # keeps the markers of neighbouring lines furthest apart
LOG_SCALE_FROM = 30  # the dearest pool over the cheaper ones
CLOSE_UP_FROM = 3.5  # dearest frame over the budget
OPERATION_TITLES = {"spawn": "one call", "move": "one call, all bullets",
                    "free": "one bullet leaving the field (derived)", "hit": "one call"}


class Curve(NamedTuple):
    series: Series
    counts: list[int]
    values: list[float]
    intervals: list[tuple[float, float]]


def draw_frame_cost(group: Group) -> Sheet:
    # One late frame is slowdown, so the worst frame is what meets the budget. The host's worst
    # frame says more about its other programs than about the pool.
    def cost(row: Row) -> Cost:
        return Cost(row.frame.max, row.frame.max, None, None) if group.emulated else row.frame

    curves = _curves(group.series, cost)
    older = [] if group.has_one_count else _curves(
        [series.before for series in group.series if series.before], cost)
    budget = sorted({row.bullets: row.budget for series in group.series for row in series.rows
                     if row.budget is not None}.items())
    dearest = max(max(curve.values) for curve in curves + older) or 1
    ceiling = max((value for _, value in budget), default=0)
    in_view = 0 < ceiling < 8 * dearest
    height = max(4.1, PITCH * len(curves))
    sheet = Sheet("Frame cost" + (" against the budget" if in_view else ""),
                  f"{group.title} · all pool calls in the "
                  f"{'worst' if group.emulated else 'mean'} frame", height + 0.8,
                  _frame_note(group, 0 if in_view else ceiling / dearest, in_view, bool(older)))
    area = Box(MARGIN + TICK_ROOM, HEADER + 0.15, WIDTH - MARGIN, HEADER + 0.15 + height)
    edge = area.right - _label_room(sheet, curves)
    views = [(area.left, edge, float(group.most_bullets), max(dearest, ceiling * in_view) * 1.05)]
    if in_view and len(budget) > 1 and dearest > CLOSE_UP_FROM * ceiling:
        split = area.left + (edge - area.left) * 0.5
        views = [(area.left, split - 0.35, _close_up_count(group), ceiling * 1.3),
                 (split + 0.55, edge, *views[0][2:])]
    captions = [", close up", ", whole range"] if len(views) > 1 else [""]
    for (left, right, most, top), caption in zip(views, captions):
        axes = _cost_axes(sheet, group, area._replace(left=left, right=right), most)
        axes.set_ylim(0, top)
        axes.set_xlabel(axes.get_xlabel() + caption)
        axes.set_ylabel(f"{group.unit} a frame" if left == area.left else "")
        anchors = _draw_costs(sheet, axes, group, curves, older)
        if in_view:
            _draw_budget(sheet, axes, budget, named=left == area.left)
    label_line_ends(sheet, anchors, area._replace(left=edge))
    return sheet


def _frame_note(group: Group, budget_ratio: float, in_view: bool, has_older: bool) -> str:
    note = wording.provenance(group)
    if in_view:
        note += (" The budget is modelled: what one refresh leaves after the display, the "
                 "reserve and memory overhead. Above it, frames are late.")
    if budget_ratio > 0:
        note += (f" The frame budget is far off the chart, at {wording.figure(budget_ratio)} times "
                 "the highest cost shown.")
    if any(series.last.frame.interval for series in group.series) and not group.has_one_count:
        note += " Bands: 95% intervals."
    return note + (" Dotted: the older results." if has_older else "")


def _close_up_count(group: Group) -> float:
    """Far enough to show where all but the exceptional pools cross the budget."""
    points = sorted(group.most_bullets if series.slowdown.late is None else series.slowdown.late
                    for series in group.series)
    usual = [point for point in points if point <= 3 * points[len(points) // 2]]
    return min(max(usual[-1] * 1.15, group.most_bullets / 8), group.most_bullets)


def _draw_budget(sheet: Sheet, axes: Axes, budget: list[tuple[int, float]], named: bool) -> None:
    counts, values = zip(*budget)
    if len(budget) == 1:
        counts, values = axes.get_xlim(), values * 2
    axes.fill_between(counts, values, axes.get_ylim()[1], color=LATE, alpha=0.05, linewidth=0,
                      zorder=0.4)
    axes.plot(counts, values, color=INK, linewidth=1.3, dashes=(5, 2), zorder=2.6)
    if named:
        x, y = sheet.locate(axes, counts[0], values[0])
        sheet.text(x + 0.08, y - 0.13, "budget", weight="bold", size=9.5,
                   bbox={"facecolor": "white", "linewidth": 0, "boxstyle": "round,pad=0.15"})


def draw_operations(group: Group) -> Sheet | None:
    panels = {name: curves for name in OPERATIONS
              if (curves := _operation_curves(group, name))}
    if not panels:
        return None
    height = max(2.2, PITCH * len(group.series))
    pitch = height + 1.0
    everything = [curve for curves in panels.values() for curve in curves]
    banded = any(curve.intervals for curve in everything) and not group.has_one_count
    bands = " Bands: 95% intervals." if banded else ""
    sheet = Sheet("Cost of each operation", f"{group.title} · mean {group.unit}",
                  pitch * len(panels), wording.provenance(group) + bands + _free_note(group))
    edge = WIDTH - MARGIN - _label_room(sheet, everything)
    for index, (name, curves) in enumerate(panels.items()):
        top = HEADER + pitch * index
        area = Box(MARGIN + TICK_ROOM, top + 0.4, WIDTH - MARGIN, top + 0.4 + height)
        sheet.text(MARGIN, top + 0.07, f"{name}: {OPERATION_TITLES[name]}", weight="bold", size=11)
        axes = _cost_axes(sheet, group, area._replace(right=edge), group.most_bullets)
        _scale_costs(axes, curves, group.unit)
        label_line_ends(sheet, _draw_costs(sheet, axes, group, curves, []),
                        area._replace(left=edge))
    return sheet


def _operation_curves(group: Group, name: str) -> list[Curve]:
    def firm(row: Row) -> Cost | None:
        cost = row.costs.get(name)
        return None if cost and cost.approximate else cost

    return _curves([series for series in group.series if not _mostly_noise(series, name)], firm)


def _approximate(series: Series, name: str) -> list[bool]:
    return [row.costs[name].approximate for row in series.rows if name in row.costs]


def _mostly_noise(series: Series, name: str) -> bool:
    """The few figures that then pass as firm would only make a misleading line."""
    flags = _approximate(series, name)
    return 2 * sum(flags) > len(flags)


def _free_note(group: Group) -> str:
    if not any(_approximate(series, "free") for series in group.series):
        return ""
    note = (f" Free is derived, not {'counted' if group.emulated else 'timed'}: moves in which "
            "bullets left are set against moves in which none did.")
    left_out = [series.label + ("" if _mostly_noise(series, "free") else " (some counts)")
                for series in group.series if any(_approximate(series, "free"))]
    return note + (f" Left out of free as approximate: {', '.join(left_out)}." if left_out else "")


def _scale_costs(axes: Axes, curves: list[Curve], unit: str) -> None:
    values = [value for curve in curves for value in curve.values]
    highest = max(0, *values, *(high for curve in curves for _, high in curve.intervals))
    ends = [curve.values[-1] for curve in curves]
    if min(values) > 0 and max(ends) > LOG_SCALE_FROM * sorted(ends)[len(ends) // 4]:
        axes.set_yscale("log")
        axes.set_ylim(min(values) / 1.2, highest * 1.2)
        axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1, 3)))
        axes.yaxis.set_minor_locator(ticker.NullLocator())
        plain_ticks(axes.yaxis)
        axes.set_ylabel(f"{unit}, log scale")
    else:
        axes.set_ylim(min(0, *values) * 1.05, highest * 1.05 or 1)
        axes.set_ylabel(unit)


def _curves(pools: list[Series], cost: Callable[[Row], Cost | None]) -> list[Curve]:
    curves = []
    for series in pools:
        points = [(row.bullets, value) for row in series.rows if (value := cost(row))]
        if points:
            banded = any(value.interval for _, value in points)
            curves.append(Curve(
                series, [count for count, _ in points], [value.mean for _, value in points],
                [value.interval or (value.mean, value.mean) for _, value in points if banded]))
    return curves


def _cost_axes(sheet: Sheet, group: Group, area: Box, most_bullets: float) -> Axes:
    axes = sheet.axes(*area)
    axes.grid(axis="y")
    axes.yaxis.set_major_locator(ticker.MaxNLocator(6, steps=(1, 2, 2.5, 5, 10)))
    bullets_axis(axes, group, most_bullets)
    return axes


def _draw_costs(sheet: Sheet, axes: Axes, group: Group, curves: list[Curve],
                older: list[Curve]) -> list[Anchor]:
    """Lines, or bars if only one count was measured. Returns the points to label."""
    if group.has_one_count:
        # Dearest first, so that no bar stands between another and its label.
        curves = sorted(curves, key=lambda curve: -curve.values[0])
        axes.bar(range(len(curves)), [curve.values[0] for curve in curves], 0.7,
                 color=[curve.series.look.colour for curve in curves])
        axes.set(xlim=(-0.6, len(curves) - 0.4), xticks=[],
                 xlabel=wording.at_bullets(group))
        ends = [index + 0.35 for index in range(len(curves))]
    else:
        for curve in older:
            axes.plot(curve.counts, curve.values, color=curve.series.look.colour, linewidth=1.2,
                      dashes=(1, 1.5))
        _plot(axes, curves)
        mark_sprite_limit(sheet, axes, group)
        ends = [curve.counts[-1] for curve in curves]
    return [Anchor(*sheet.locate(axes, end, curve.values[-1]), curve.series,
                   wording.figure(curve.values[-1])) for end, curve in zip(ends, curves)]


def _plot(axes: Axes, curves: list[Curve]) -> None:
    """Each line has its markers at other counts, so lines that coincide all stay visible."""
    (_, most), (_, top) = axes.get_xlim(), axes.get_ylim()
    for index, curve in enumerate(curves):
        look = curve.series.look
        if curve.intervals:
            axes.fill_between(curve.counts, *zip(*curve.intervals), color=look.colour, alpha=0.18,
                              linewidth=0)
        axes.plot(curve.counts, curve.values, color=look.colour, linewidth=1.6,
                  linestyle=(0, look.dashes) if look.dashes else "-")
        shown = [point for point in zip(curve.counts, curve.values)
                 if point[0] <= most and point[1] <= top]
        if len(shown) > MARKERS_A_LINE:
            phase = (0.5 + index * GOLDEN_STEP) % 1
            places = [shown[-1][0] * (step + phase) / MARKERS_A_LINE
                      for step in range(MARKERS_A_LINE)]
            shown = [min(shown, key=lambda point: abs(point[0] - place)) for place in places]
        axes.plot([x for x, _ in shown], [y for _, y in shown], linestyle="none", zorder=3,
                  clip_on=False, **marker_style(look))


def _label_room(sheet: Sheet, curves: list[Curve]) -> float:
    return label_room(sheet, [curve.series.label for curve in curves],
                      [wording.figure(curve.values[-1]) for curve in curves])
