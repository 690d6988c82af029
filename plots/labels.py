"""Puts labels in a column beside lines and points, so that none covers another."""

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


def label_room(sheet: Sheet, names: list[str], values: list[str]) -> float:
    """The width of the column that `label_line_ends` needs."""
    return LEADER + sheet.names_width(names) + 0.15 + max(map(sheet.measure, values))
