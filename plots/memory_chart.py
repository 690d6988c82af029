"""Speed against RAM."""

from . import wording
from .labels import PITCH, Anchor, Box, label_points
from .model import Group
from .sheet import HEADER, MARGIN, WIDTH, Sheet, marker_style


def draw(group: Group) -> Sheet | None:
    points = [(series.last.ram_bytes, series.last.per_bullet, series) for series in group.series
              if series.last.ram_bytes is not None]
    if not points:
        return None
    height = max(3.6, 1.5 * PITCH * len(points))
    sheet = Sheet("Speed against RAM", f"{group.title} · lower left is better", height + 0.65,
                  f"The mean frame at each pool's largest count. {wording.provenance(group)}")
    area = Box(MARGIN + 0.75, HEADER, WIDTH - MARGIN, HEADER + height)
    axes = sheet.axes(*area)
    axes.set_xlim(0, max(ram for ram, _, _ in points) * 1.22 or 1)
    axes.set_ylim(0, max(cost for _, cost, _ in points) * 1.15 or 1)
    axes.set_xlabel("RAM, bytes")
    axes.set_ylabel(f"{group.unit} a bullet")
    axes.grid()
    axes.patch.set_visible(False)  # leaders run under the points
    for ram, cost, series in points:
        axes.plot(ram, cost, clip_on=False, **marker_style(series.look, 10))
    label_points(sheet, [Anchor(*sheet.locate(axes, ram, cost), series)
                         for ram, cost, series in points], area)
    return sheet
