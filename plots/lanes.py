"""The layout of charts that give each pool a lane of its own, so that no two can overlap."""

from matplotlib.axes import Axes

from .model import Series
from .sheet import HEADER, MARGIN, MUTED, WIDTH, Sheet

FOOT = 0.62  # the shared axis and its label


class Lanes:
    """Names on the left, a remark on the right, and one set of axes between them.

    On the y axis lane i runs from -i - 1 up to -i; `y` maps a share of its height to that.
    """

    def __init__(self, sheet: Sheet, series: list[Series], remarks: list[str], pitch: float,
                 *, tick_room: float = 0.0, headroom: float = 0.15) -> None:
        self.sheet = sheet
        self.top = HEADER + headroom
        left = MARGIN + sheet.names_width([one.label for one in series]) + 0.15 + tick_room
        right = WIDTH - MARGIN - 0.18 - max(sheet.measure(remark, 9.5) for remark in remarks)
        self.axes: Axes = sheet.axes(left, self.top, max(right, left + 1),
                                     self.top + pitch * len(series))
        self.axes.set_ylim(-len(series), 0)
        self.axes.set_yticks([])
        for index, (one, remark) in enumerate(zip(series, remarks)):
            middle = self.top + pitch * (index + 0.5)
            sheet.name(MARGIN, middle, one.label, one.look)
            sheet.text(WIDTH - MARGIN, middle, remark, ha="right", size=9.5, color=MUTED)

    @staticmethod
    def body(count: int, pitch: float, headroom: float = 0.15) -> float:
        return headroom + count * pitch + FOOT

    @staticmethod
    def y(lane: int, share: float) -> float:
        return -lane - 0.9 + 0.8 * share
