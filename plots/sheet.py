"""The page that every chart is drawn on. Lengths are in inches from the top left corner.

Laying out by hand lets labels be measured before they are placed, and is several times faster
than matplotlib's layout engines.
"""

import io
import logging
import warnings
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Sequence

import matplotlib
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from .model import Group, Look
from .renderers import PngRenderer, SvgRenderer, shortened

INK, MUTED, RULE, LATE = "#1b1f27", "#5b6472", "#e3e6eb", "#c62817"
CLEARING = {"facecolor": "white", "linewidth": 0, "boxstyle": "square,pad=0.05"}
DPI = 150
POINTS = 72  # an inch, and the unit of an SVG file
LABEL_SIZE = 10.0
LONGEST_LABEL = 2.5
LINE_PITCH = 0.02  # inches for each point of the text's size
JAPANESE_FONTS = Path("/usr/share/fonts/opentype/ipaexfont-gothic")


class Paper(NamedTuple):
    width: float
    margin: float
    small: float  # the smallest text, in points
    narrow: bool


# Every chart is laid out twice. A wide one shrunk to a phone would have labels 5 pixels high.
WIDE = Paper(9.6, 0.3, 8.5, narrow=False)
NARROW = Paper(4.4, 0.06, LABEL_SIZE, narrow=True)


class Picture(NamedTuple):
    png: bytes
    svg: bytes
    narrow_svg: bytes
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
        "xtick.color": MUTED, "ytick.color": MUTED,
        "ytick.major.size": 0, "ytick.minor.size": 0, "grid.color": RULE,
        "path.simplify_threshold": 0.4, "hatch.linewidth": 0.6, "legend.frameon": False})


def marker_style(look: Look, size: float = 6.5) -> dict[str, Any]:
    optical = {"*": 1.6, "P": 1.2, "X": 1.2, "p": 1.15, "D": 0.88, "s": 0.92}.get(look.marker, 1.05)
    return {"marker": look.marker, "markersize": size * optical, "markerfacecolor": look.colour,
            "markeredgecolor": "white", "markeredgewidth": 0.5}


def plain_ticks(axis: Any) -> None:
    axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: f"{value:,.10g}"))


@cache
def measure(text: str, size: float = LABEL_SIZE, weight: str = "normal") -> float:
    font = font_manager.FontProperties(size=size, weight=weight)
    return float(RendererAgg(1, 1, DPI).get_text_width_height_descent(text, font, False)[0]) / DPI


def fit(text: str, room: float = LONGEST_LABEL, size: float = LABEL_SIZE,
        weight: str = "normal") -> str:
    """Shortens in the middle: names tend to differ at their ends."""
    shown, keep = text, min(len(text) // 2, 80)
    while keep > 1 and (len(shown) > 200 or measure(shown, size, weight) > room):
        keep -= 1
        shown = f"{text[:keep]}…{text[-keep:]}"
    return shown


def wrap(text: str, room: float, size: float) -> list[str]:
    lines: list[str] = []
    used, space = room, size / 200
    for word in (fit(word, room, size) for word in text.split()):
        used += space + measure(word, size)
        if used > room and lines and word == "·":
            continue  # the end of the line parts them well enough
        if used > room:
            lines.append(word)
            used = measure(word, size)
        else:
            lines[-1] += f" {word}"
    return lines


def names_width(labels: list[str]) -> float:
    return 0.18 + max(measure(fit(label)) for label in labels)


class Sheet:
    """A title and subtitle, `body` inches for the chart from `top` down, and a note under it."""

    def __init__(self, paper: Paper, title: str, subtitle: str, body: float, note: str) -> None:
        self.width, self.small, self.narrow = paper.width, paper.small, paper.narrow
        self.left, self.right = paper.margin, paper.width - paper.margin
        self.description = f"{title}. {subtitle}"
        room, title_size = self.right - self.left, 13 if paper.narrow else 15
        above, below = wrap(subtitle, room, 10.5), wrap(note, room, self.small)
        self.top = 0.84 + LINE_PITCH * 10.5 * len(above)
        self.height = self.top + body + LINE_PITCH * self.small * len(below) + 0.2
        self.figure = Figure((self.width, self.height), dpi=DPI)
        self.text(self.left, 0.36, fit(title, room, title_size, "bold"), size=title_size,
                  weight="bold")
        for lines, y, size in ((above, 0.67, 10.5), (below, self.top + body + 0.09, self.small)):
            for index, line in enumerate(lines):
                self.text(self.left, y + LINE_PITCH * size * index, line, size=size, color=MUTED)

    def text(self, x: float, y: float, text: str, **style: Any) -> None:
        self.figure.text(x / self.width, 1 - y / self.height, text, va="center_baseline", **style)

    def line(self, points: list[tuple[float, float]], **style: Any) -> None:
        self.figure.add_artist(Line2D([x / self.width for x, _ in points],
                                      [1 - y / self.height for _, y in points], **style))

    def name(self, x: float, y: float, label: str, look: Look, room: float = LONGEST_LABEL) -> None:
        """A pool's marker and label. The text stays dark: pale colours are hard to read."""
        self.line([(x + 0.06, y)], **marker_style(look, 7.5))
        self.text(x + 0.18, y, fit(label, room), bbox=CLEARING)

    def axes(self, left: float, top: float, right: float, bottom: float) -> Axes:
        axes = self.figure.add_axes((left / self.width, 1 - bottom / self.height,
                                     (right - left) / self.width, (bottom - top) / self.height))
        axes.tick_params(labelsize=max(self.small, 9))
        plain_ticks(axes.xaxis)
        plain_ticks(axes.yaxis)
        return axes

    def locate(self, axes: Axes, x: float, y: float) -> tuple[float, float]:
        """Where a data point lies on the sheet. Set the axes' limits first."""
        across, up = axes.transData.transform((x, y))
        return across / DPI, self.height - up / DPI

    def png(self) -> bytes:
        size = tuple(int(pixels) for pixels in self.figure.bbox.size)
        renderer, file = PngRenderer(*size, DPI), io.BytesIO()
        self.figure.draw(renderer)
        Image.frombuffer("RGBA", size, renderer.buffer_rgba(), "raw", "RGBA",
                         0, 1).convert("RGB").save(file, "PNG", compress_level=3)
        return file.getvalue()

    def svg(self) -> bytes:
        file = io.StringIO()
        renderer = SvgRenderer(POINTS * self.width, POINTS * self.height, file, metadata={
            "Title": self.description, "Date": None, "Creator": None, "Type": None, "Format": None})
        self.figure.set_dpi(POINTS)
        self.figure.draw(renderer)
        self.figure.set_dpi(DPI)
        renderer.finalize()
        return shortened(file.getvalue().encode())


def bullets_axis(axes: Axes, group: Group, most: float) -> None:
    """Steps of a power of two, as capacities and sprite limits are."""
    most = max(most, 1)
    inches = axes.get_position().width * axes.figure.get_figwidth()
    step = 1
    while most / step > min(1.8 * inches, 9):
        step *= 2
    axes.set_xlim(0, most)
    axes.set_xticks(range(0, int(most) + 1, step))
    axes.set_xlabel("live bullets at the peak" if group.bursty else "live bullets")


def mark_sprite_limit(sheet: Sheet, axes: Axes, group: Group,
                      stretches: Sequence[tuple[float, float]] = ((0, 1),)) -> None:
    """The line is drawn in those stretches of the axes' height."""
    limit = group.machine.sprite_limit
    if not 0 < limit <= axes.get_xlim()[1]:
        return
    for stretch in stretches:
        axes.axvline(limit, *stretch, color=INK, linewidth=0.9, dashes=(1, 2), zorder=2.5,
                     clip_on=False)
    x, y = sheet.locate(axes, limit, axes.get_ylim()[1])
    text = "dotted: " * (len(stretches) > 1) + f"{limit} hardware sprites"
    half = measure(text, sheet.small) / 2
    left, right = (sheet.locate(axes, end, 1)[0] for end in axes.get_xlim())
    sheet.text(min(max(x, left + half), right - half), y - 0.1, text, ha="center",
               size=sheet.small, color=MUTED)
