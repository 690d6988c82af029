"""The page that every chart is drawn on. Lengths are in inches from the top left corner.

Laying out by hand lets labels be measured before they are placed, and is several times faster
than matplotlib's layout engines.
"""

import io
import logging
import textwrap
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from .model import Group, Look

INK, MUTED, RULE, LATE = "#1b1f27", "#5b6472", "#e3e6eb", "#c62817"
WIDTH, MARGIN, HEADER, DPI = 9.6, 0.3, 1.05, 150
LABEL_SIZE, SMALL_SIZE = 10.0, 8.5
LONGEST_LABEL = 2.3
NOTE_COLUMNS, NOTE_PITCH = 142, 0.17
JAPANESE_FONTS = Path("/usr/share/fonts/opentype/ipaexfont-gothic")


class Picture(NamedTuple):
    png: bytes
    svg: bytes
    description: str


def set_style() -> None:
    """Overrides the user's matplotlibrc, so that a result file gives the same bytes anywhere."""
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", "Glyph .* missing")
    # matplotlib's font cache may be older than the font.
    for font in JAPANESE_FONTS.glob("*.ttf"):
        font_manager.fontManager.addfont(str(font))
    matplotlib.rcdefaults()
    matplotlib.rcParams.update({
        "font.family": ["DejaVu Sans", "IPAexGothic", "sans-serif"],
        "font.sans-serif": ["DejaVu Sans"], "font.size": LABEL_SIZE,
        "text.parse_math": False, "text.color": INK, "text.hinting": "no_hinting",
        "svg.fonttype": "none", "svg.hashsalt": "bulletbench",
        "axes.spines.top": False, "axes.spines.right": False, "axes.spines.left": False,
        "axes.edgecolor": MUTED, "axes.labelcolor": MUTED, "axes.axisbelow": True,
        "xtick.color": MUTED, "ytick.color": MUTED, "xtick.labelsize": 9, "ytick.labelsize": 9,
        "ytick.major.size": 0, "ytick.minor.size": 0, "grid.color": RULE,
        "hatch.linewidth": 0.6, "legend.frameon": False})


def marker_style(look: Look, size: float = 6.5) -> dict[str, Any]:
    optical = {"*": 1.6, "P": 1.2, "X": 1.2, "p": 1.15, "D": 0.88, "s": 0.92}.get(look.marker, 1.05)
    return {"marker": look.marker, "markersize": size * optical, "markerfacecolor": look.colour,
            "markeredgecolor": "white", "markeredgewidth": 0.5}


def plain_ticks(axis: Any) -> None:
    axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: f"{value:,.10g}"))


class Sheet:
    """A title and subtitle, `body` inches for the chart, and a note under it."""

    def __init__(self, title: str, subtitle: str, body: float, note: str) -> None:
        lines = textwrap.wrap(note, NOTE_COLUMNS)
        self.description = f"{title}. {subtitle}"
        self.height = HEADER + body + NOTE_PITCH * len(lines) + 0.2
        self.figure = Figure((WIDTH, self.height), dpi=DPI)
        self._renderer = FigureCanvasAgg(self.figure).get_renderer()
        room = WIDTH - 2 * MARGIN
        self.text(MARGIN, 0.36, self.fit(title, room, 15, "bold"), size=15, weight="bold")
        self.text(MARGIN, 0.67, self.fit(subtitle, room, 10.5), size=10.5, color=MUTED)
        for index, line in enumerate(lines):
            self.text(MARGIN, HEADER + body + NOTE_PITCH * (index + 0.5), line, size=SMALL_SIZE,
                      color=MUTED)

    def measure(self, text: str, size: float = LABEL_SIZE, weight: str = "normal") -> float:
        font = font_manager.FontProperties(size=size, weight=weight)
        return float(self._renderer.get_text_width_height_descent(text, font, False)[0]) / DPI

    def fit(self, text: str, room: float = LONGEST_LABEL, size: float = LABEL_SIZE,
            weight: str = "normal") -> str:
        """Shortens in the middle: names tend to differ at their ends."""
        shown, keep = text, min(len(text) // 2, 80)
        while keep > 1 and (len(shown) > 200 or self.measure(shown, size, weight) > room):
            keep -= 1
            shown = f"{text[:keep]}…{text[-keep:]}"
        return shown

    def text(self, x: float, y: float, text: str, **style: Any) -> None:
        self.figure.text(x / WIDTH, 1 - y / self.height, text, va="center_baseline", **style)

    def line(self, points: list[tuple[float, float]], **style: Any) -> None:
        self.figure.add_artist(Line2D([x / WIDTH for x, _ in points],
                                      [1 - y / self.height for _, y in points], **style))

    def name(self, x: float, y: float, label: str, look: Look) -> None:
        """A pool's marker and label. The text stays dark: pale colours are hard to read."""
        self.line([(x + 0.06, y)], **marker_style(look, 7.5))
        self.text(x + 0.18, y, self.fit(label))

    def names_width(self, labels: list[str]) -> float:
        return 0.18 + max(self.measure(self.fit(label)) for label in labels)

    def axes(self, left: float, top: float, right: float, bottom: float) -> Axes:
        axes = self.figure.add_axes((left / WIDTH, 1 - bottom / self.height,
                                     (right - left) / WIDTH, (bottom - top) / self.height))
        plain_ticks(axes.xaxis)
        plain_ticks(axes.yaxis)
        return axes

    def locate(self, axes: Axes, x: float, y: float) -> tuple[float, float]:
        """Where a data point lies on the sheet. Set the axes' limits first."""
        across, up = axes.transData.transform((x, y))
        return across / DPI, self.height - up / DPI

    def finish(self) -> Picture:
        png, svg = io.BytesIO(), io.BytesIO()
        canvas = self.figure.canvas
        canvas.draw()
        Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBA",
                         0, 1).convert("RGB").save(png, "PNG")
        self.figure.savefig(svg, format="svg", metadata={
            "Title": self.description, "Date": None, "Creator": None, "Type": None, "Format": None})
        return Picture(png.getvalue(), svg.getvalue(), self.description)


def bullets_axis(axes: Axes, group: Group, most: float) -> None:
    """Steps of a power of two, as capacities and sprite limits are."""
    most = max(most, 1)
    step = 1
    while most / step > 2.2 * axes.get_position().width * WIDTH or most / step > 9:
        step *= 2
    axes.set_xlim(0, most)
    axes.set_xticks(range(0, int(most) + 1, step))
    axes.set_xlabel("bullets at the peak" if group.bursty else "bullets")


def mark_sprite_limit(sheet: Sheet, axes: Axes, group: Group) -> None:
    limit = group.machine.sprite_limit
    if not 0 < limit <= axes.get_xlim()[1]:
        return
    axes.axvline(limit, color=MUTED, linewidth=0.9, dashes=(1, 2), zorder=2.5, clip_on=False)
    x, y = sheet.locate(axes, limit, axes.get_ylim()[1])
    text = f"{limit} hardware sprites"
    half = sheet.measure(text, SMALL_SIZE) / 2
    left, right = (sheet.locate(axes, end, 1)[0] for end in axes.get_xlim())
    sheet.text(min(max(x, left + half), right - half), y - 0.1, text, ha="center",
               size=SMALL_SIZE, color=MUTED)
