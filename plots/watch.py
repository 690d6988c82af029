"""The charts and the report's section for a game that `watch` has played."""

import statistics
from typing import Callable

from . import markup, watch_charts, wording
from .markup import Html, join, tag
from .sheet import Paper, Sheet
from .watch_model import Spent, Watch, read

__all__ = ["CHARTS", "Watch", "answer", "headline", "read", "section"]

CHARTS: dict[str, Callable[[Watch, Paper], Sheet | None]] = {
    "timeline": watch_charts.draw_timeline,
    "bullets": watch_charts.draw_bullets,
    "functions": watch_charts.draw_functions,
    "worst-frame": watch_charts.draw_worst_frame,
}
ROWS_SHOWN = 60


def headline(watch: Watch) -> str:
    if watch.late_frames:
        return f"{watch.game} {'stutters' if watch.catches_up else 'slows down'}"
    return f"No slowdown in {watch.game}" if watch.frames and watch.waits_at_all else watch.title


def answer(watch: Watch) -> Html:
    """The command's own lines, and what is needed to read them."""
    first, *others = watch.answer
    before = tag("p", "Before: ", watch.before.answer[0], class_="before") if watch.before else ""
    return tag("div", before, tag("p", tag("strong", "After: " * bool(before), first)),
               *(tag("p", text) for text in others if text),
               tag("p", f"{room(watch)} " if watch.has_load and watch.frames else "",
                   watch_charts.LOAD_IS, class_="room"),
               *(tag("p", note) for note in watch.notes), class_="watched")


def room(watch: Watch) -> str:
    def spare(load: float) -> str:
        return f"runs {load - 1:.1%} over" if load > 1 else f"has {1 - load:.1%} of its time left"

    worst, usual = watch.worst.load, statistics.median_high(frame.load for frame in watch.frames)
    return (f"The worst frame {spare(worst)}, which is {abs(1 - worst) * watch.budget:,.0f} "
            f"cycles. A typical frame {spare(usual)}.")


def section(watch: Watch, figures: dict[str, Html]) -> Html:
    method = [*(f"A frame is one pass of {loop}." for loop in watch.main_loops),
              *(f"{wait[:1].upper()}{wait[1:]}." for wait in watch.waits),
              *(f"Left out: {start:.2f} to {end:.2f} s ({why})."
                for start, end, why in watch.left_out)]
    return join((
        *figures.values(),
        _table(watch, "Every function", "function", watch.functions),
        _table(watch, "The dearest lines", "line", watch.lines),
        markup.folded("The main loop, the waits and what was left out",
                      tag("ul", *(tag("li", text) for text in method))) if method else "",
    ))


def _table(watch: Watch, title: str, noun: str, items: list[Spent]) -> Html:
    if not items:
        return Html()
    rows = ([item.label, wording.figure(item.ordinary), wording.figure(item.other)]
            for item in items[:ROWS_SHOWN])
    headings = [noun, markup.heading("ordinary", "cycles a frame"),
                markup.heading(watch.other_name, "cycles a frame")]
    shown = title if len(items) <= ROWS_SHOWN else f"The {ROWS_SHOWN} dearest {noun}s"
    return markup.folded(shown, markup.table(headings, rows))
