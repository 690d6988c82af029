"""Puts labels beside lines and points so that none covers another."""

import math
from typing import NamedTuple

from .model import Series
from .sheet import MUTED, Sheet

PITCH = 0.19
LEADER = 0.3


class Anchor(NamedTuple):
    """The point on the sheet that a series' label belongs to."""
    x: float
    y: float
    series: Series
    value: str = ""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        return (self.left < other.right and other.left < self.right
                and self.top < other.bottom and other.top < self.bottom)


def spread(wanted: list[float], pitch: float, low: float, high: float) -> list[float]:
    """Moves ascending positions as little as possible until they are `pitch` apart."""
    runs: list[list[float]] = []  # each holds where its members would have the first label
    for index, position in enumerate(wanted):
        runs.append([position - index * pitch])
        while len(runs) > 1 and _mean(runs[-2]) > _mean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    last_start = high - (len(wanted) - 1) * pitch
    starts = [max(low, min(_mean(run), last_start)) for run in runs for _ in run]
    return [start + index * pitch for index, start in enumerate(starts)]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)


def label_line_ends(sheet: Sheet, anchors: list[Anchor], column: Box) -> None:
    """A column of names and values, each joined to the end of its line."""
    anchors = sorted(anchors, key=lambda anchor: anchor.y)
    heights = spread([anchor.y for anchor in anchors], PITCH, column.top, column.bottom)
    for anchor, y in zip(anchors, heights):
        look = anchor.series.look
        # Dotted, so that it is not taken for more of a line that ends early.
        sheet.line([(anchor.x, anchor.y), (column.left + 0.06, anchor.y)], color=look.colour,
                   linewidth=0.6, dashes=(1, 2))
        sheet.line([(column.left + 0.06, anchor.y), (column.left + LEADER - 0.07, y),
                    (column.left + LEADER, y)], color=look.colour, linewidth=0.6)
        sheet.name(column.left + LEADER, y, anchor.series.label, look)
        sheet.text(column.right, y, anchor.value, ha="right", color=MUTED)


def label_points(sheet: Sheet, anchors: list[Anchor], area: Box) -> None:
    """Each name takes the nearest free place, with a leader if that is not beside its point."""
    taken = [Box(anchor.x - 0.07, anchor.y - 0.07, anchor.x + 0.07, anchor.y + 0.07)
             for anchor in anchors]
    for anchor in sorted(anchors, key=lambda anchor: anchor.y):
        label = sheet.fit(anchor.series.label)
        box = _free_place(anchor, sheet.measure(label), taken, area)
        taken.append(box)
        middle = (box.top + box.bottom) / 2
        sheet.text(box.left, middle, label)
        near = min(max(anchor.x, box.left - 0.03), box.right + 0.03), middle
        if math.dist(near, anchor[:2]) > 0.15:
            sheet.line([(anchor.x, anchor.y), near], color=anchor.series.look.colour,
                       linewidth=0.7, zorder=-1)


def _free_place(anchor: Anchor, width: float, taken: list[Box], area: Box) -> Box:
    places = [Box(left, y - PITCH / 2, left + width, y + PITCH / 2)
              for step in sorted(range(-80, 81), key=abs)
              for y, gap in [(anchor.y + step * PITCH / 2, 0.24 if step else 0.12)]
              for left in (anchor.x + gap, anchor.x - gap - width)]
    return next((box for box in places
                 if area.left <= box.left and box.right <= area.right
                 and area.top <= box.top and box.bottom <= area.bottom
                 and not any(map(box.overlaps, taken))), places[0])
