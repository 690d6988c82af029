"""Figures as text, the same in the charts and the report."""

import math

from .model import Cost, Group, Row, Series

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


def bullets(group: Group, count: int) -> str:
    return "up to " * group.bursty + plural(count, "bullet")


def at(group: Group, count: int) -> str:
    return f"{'with up to' if group.bursty else 'at'} {count:,}"


def at_bullets(group: Group) -> str:
    return f"{'with' if group.bursty else 'at'} {bullets(group, group.most_bullets)}"


def change(before: Row, after: Row) -> str:
    """How the mean frame cost moved. Host noise is not called a change."""
    old, new = before.frame, after.frame
    if old.mean == new.mean:
        return "no change"
    if old.interval and new.interval and (max(old.interval[0], new.interval[0])
                                          <= min(old.interval[1], new.interval[1])):
        return "no clear difference"
    if old.mean <= 0:
        return "slower"
    difference = new.mean / old.mean - 1
    size = f"{abs(difference):.1%}" if abs(difference) >= 0.001 else "under 0.1%"
    return f"{size} {'more' if difference > 0 else 'less'}"


def slowdown_change(series: Series) -> str:
    if series.before and series.before.slowdown.text != series.slowdown.text:
        return f"{series.before.slowdown.text} → {series.slowdown.text}"
    return series.slowdown.text


def provenance(group: Group) -> str:
    return ("Pool cycles are counted in an emulator." if group.emulated
            else "Times are measured on the host and vary from run to run.")


def load_provenance(group: Group) -> str:
    modelled = " Display cost and memory overhead are modelled." if group.emulated else ""
    return provenance(group) + modelled
