"""Figures as text, the same in the charts and the report."""

import math
import re

from .model import Cost, Group, Hidden, Series

MISSING = "–"


def figure(value: float | None) -> str:
    """Whole numbers from 100 up, three significant digits below."""
    if value is None:
        return MISSING
    if abs(value) >= 100 or value == round(value):
        return f"{round(value):,}"
    return f"{value:.{2 - math.floor(math.log10(abs(value)))}f}"


def mean(cost: Cost | None) -> str:
    return MISSING if cost is None else "~" * cost.approximate + figure(cost.mean)


def percent(fraction: float) -> str:
    if 0 < fraction < 0.001:
        return "<0.1%"
    # A frame that is late, or in time, by a hair must not read as "100%".
    if 0.999 < fraction < 1.005 and fraction != 1:
        return f"{max(fraction * 100, 100.1) if fraction > 1 else 99.9:.1f}%"
    return f"{figure(fraction * 100)}%"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def bullets(group: Group, count: int) -> str:
    return "up to " * group.bursty + plural(count, "bullet")


def at(group: Group, count: int) -> str:
    return f"{'with up to' if group.bursty else 'at'} {count:,}"


def at_bullets(group: Group) -> str:
    return f"{'with' if group.bursty else 'at'} {bullets(group, group.most_bullets)}"


def left(load: float) -> str:
    """The share of a frame that is left for the rest of the game."""
    return f"{1 - load:.1%}" if load <= 1 else "late"


def scenario(group: Group) -> str:
    """A sentence that names it, with its summary."""
    summary = group.scenario_summary
    count = " (n is the bullet count)" * bool(re.search(r"\bn\b", summary))
    return f"The scenario is “{group.scenario}”{f': {summary}{count}' * bool(summary)}."


def load_at(group: Group, series: Series) -> str:
    return f"load {percent(series.worst_load)} {at(group, series.last.bullets)}"


def seen(group: Group, series: Series) -> str:
    """To go before a remark on its slowdown point; empty if that says nothing of what is hidden."""
    is_known = series.slowdown.hidden and series.slowdown.safe
    return f"{group.seen_at_point(series):,.0f} seen · " if is_known else ""


def hidden(left_out: Hidden) -> str:
    """What follows "the video chip leaves out"."""
    return (f"{percent(left_out.share)} of them in whole or part"
            + f", and one for up to {plural(left_out.longest, 'frame')} running"
            * bool(left_out.longest))


def length_of_play(group: Group) -> str:
    """What the worst loads are the worst of."""
    if not all(series.has_whole_plays for series in group.series):
        return " This file is from an older release, whose worst frames are those of a few seconds."
    is_minute = all(series.slowdown.seconds for series in group.series)
    return " Each load is the worst in a minute of play." * is_minute


def handover(group: Group) -> str:
    return ("The cost includes the modelled handing over of each sprite to the display code. "
            * any(series.last.handover for series in group.series))


def provenance(group: Group) -> str:
    unchecked = not all(series.checked for series in group.series)
    return (("Pool cycles are counted in an emulator." if group.emulated
             else "Times are measured on the host and vary from run to run.")
            + " Unchecked code moves bullets by its own rules." * unchecked)


def load_provenance(group: Group) -> str:
    display = "Waits for the video chip" if group.machine.has_display_code else "Display cost"
    modelled = f" {display} and memory overhead are modelled." if group.emulated else ""
    return provenance(group) + modelled
