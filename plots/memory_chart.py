"""Speed against RAM."""

from . import wording
from .labels import PITCH, Anchor, Box, label_line_ends, label_room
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
    values = [f"{wording.figure(cost)} · {ram:,} B" for ram, cost, _ in points]
    edge = area.right - label_room(sheet, [series.label for _, _, series in points], values)
    axes = sheet.axes(*area._replace(right=edge))
    axes.set_xlim(0, max(ram for ram, _, _ in points) * 1.08 or 1)
    axes.set_ylim(0, max(cost for _, cost, _ in points) * 1.08 or 1)
    axes.set_xlabel("RAM, bytes")
    axes.set_ylabel(f"{group.unit} a bullet")
    axes.grid()
    axes.locator_params(axis="x", nbins=6)
    for ram, cost, series in points:
        axes.plot(ram, cost, clip_on=False, **marker_style(series.look, 10))
    # Builds of a pool land on top of each other, which leaves no room for names beside them.
    label_line_ends(sheet, [Anchor(*sheet.locate(axes, ram, cost), series, value)
                            for (ram, cost, series), value in zip(points, values)],
                    area._replace(left=edge))
    return sheet
