"""The layout of charts that give each pool a row of its own, so that no two can overlap."""

from typing import Sequence

from matplotlib.axes import Axes

from .model import Routine, Series
from .sheet import CLEARING, MUTED, Paper, Sheet, measure, names_width

FOOT = 0.62  # the shared axis and its label
NAME_LINE = 0.26


class ChartRows:
    """Names on the left, a remark on the right, and one set of axes between them. On narrow paper
    the name and remark stand above their row.

    On the y axis row i runs from -i - 1 up to -i; `y` maps a share of its height to that.
    """

    def __init__(self, sheet: Sheet, series: Sequence[Series | Routine], remarks: list[str],
                 pitch: float, *, tick_room: float = 0.0, headroom: float = 0.15) -> None:
        self.sheet = sheet
        size, top = max(sheet.small, 9.5), sheet.top + headroom
        step = pitch + NAME_LINE * sheet.narrow
        self.height = 0.8 * pitch / step  # of what is drawn in a row, on the y axis
        left, right = sheet.left + 0.06 + tick_room, sheet.right - 0.2
        if not sheet.narrow:
            left += names_width([one.label for one in series]) + 0.09
            right -= max(measure(remark, size) for remark in remarks)
        self.width = max(right - left, 1)
        self.axes: Axes = sheet.axes(left, top, left + self.width, top + step * len(series))
        self.axes.set_ylim(-len(series), 0)
        self.axes.set_yticks([])
        for index, (one, remark) in enumerate(zip(series, remarks)):
            y = top + step * index + (0.6 * NAME_LINE if sheet.narrow else step / 2)
            if sheet.narrow:
                room = sheet.right - sheet.left - measure(remark, size) - 0.3
                sheet.name(sheet.left, y, one.label, one.look, room)
            else:
                sheet.name(sheet.left, y, one.label, one.look)
            sheet.text(sheet.right, y, remark, ha="right", size=size, color=MUTED, bbox=CLEARING)

    @staticmethod
    def body(paper: Paper, count: int, pitch: float, headroom: float = 0.15) -> float:
        return headroom + count * (pitch + NAME_LINE * paper.narrow) + FOOT

    def clear_of_names(self) -> list[tuple[float, float]]:
        """The stretches of the axes' height through which an upright line may pass."""
        if not self.sheet.narrow:
            return [(0, 1)]
        rows = round(-self.axes.get_ylim()[0])
        return [(1 + self.y(place, -0.1) / rows, 1 + self.y(place, 1.05) / rows)
                for place in range(rows)]

    def y(self, place: int, share: float) -> float:
        return -place - 1 + self.height * (share + 0.125)
