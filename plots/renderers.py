"""matplotlib's renderers, made quicker and briefer for a report of some eighty charts."""
# mypy: allow-subclassing-any

import re
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG

# In an SVG tag: needless decimals, names of groups, turns by nothing, and line ends in a path.
UNSEEN = re.compile(rb'(?<=\d\d\.\d)\d+|(?<=\.\d\d)\d+|(?<=<g) id="[^"]*"'
                    rb'| transform="rotate\(-0 [^"]*"| \n(?=[A-Z])|(?<=\nL) ')

_sizes: dict[tuple[object, ...], Any] = {}


class _MeasuresOnce(RendererBase):
    """matplotlib measures a text again for each figure, and the charts share most of theirs."""

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        key = type(self), s, hash(prop)
        if key not in _sizes:
            _sizes[key] = super().get_text_width_height_descent(s, prop, ismath)
        return _sizes[key]


class PngRenderer(_MeasuresOnce, RendererAgg):
    pass


class SvgRenderer(_MeasuresOnce, RendererSVG):
    pass


def shortened(svg: bytes) -> bytes:
    """Without what cannot be seen. A user's text is never inside a tag, and is left alone."""
    return re.sub(rb"\s*\n\s*(?=<)|<[^>]*>", lambda tag: UNSEEN.sub(b"", tag.group().strip()), svg)
