"""The figures for any measured count and reserve. picker.js fills in the table."""

import json
from pathlib import Path
from typing import Any

from .markup import Html, join, tag
from .model import Cost, Group, Row, Series
from .tables import MODELLED

SCRIPT = Path(__file__).with_name("picker.js").read_text(encoding="utf-8")
LOAD_SCALE = 1_000_000  # a result file's loads have six decimals
TIME_SCALE = 10  # the host's nanoseconds keep one decimal


def _whole_load(row: Row, series: Series) -> float | None:
    """The worst of the whole play. The start of one can prove a count late, but not on time."""
    point = series.slowdown
    if row.worst_load is not None:
        return row.worst_load
    if row.bullets == point.safe and point.safe_load and not point.capacity:
        return point.safe_load
    return row.load.max if point.counts_frames else None


def _figures(row: Row, series: Series, scale: int) -> dict[str, int | None]:
    """Whole numbers, which are short. The loads are without the reserve."""
    def mean(cost: Cost | None) -> int | None:
        return round(cost.mean * scale) if cost and not cost.approximate else None

    def load(value: float) -> int:
        return round((value - series.machine.reserved) * LOAD_SCALE)

    whole = _whole_load(row, series)
    shares = {name: round(row.shares.get(name, 0) * scale) for name in ("spawn", "move", "hit")}
    other = row.frame.mean - sum(row.shares.get(name, 0) for name in shares)
    return {
        "bullets": row.bullets, "refused": row.refused,
        **{f"one_{name}": mean(row.costs.get(name)) for name in ("spawn", "free", "hit")},
        **shares, "other": max(round(other * scale), 0), "handover": round(row.handover * scale),
        "display": round((row.shares.get("display", 0) - row.handover) * scale),
        "worst": load(max(row.load.max, whole or 0)), "is_whole": int(whole is not None),
        "hidden": round(row.hidden.share * 1000) if row.hidden else None}


def _packed(values: list[int | None]) -> list[int | None] | int | None:
    """One value for a column that never changes, or else each one's step from the last."""
    if len(set(values)) == 1:
        return values[0]
    steps: list[int | None] = []
    last = 0
    for value in values:
        steps.append(None if value is None else value - last)
        last = last if value is None else value
    return steps


def _pool(series: Series, label: str, scale: int) -> dict[str, Any]:
    machine, point = series.machine, series.slowdown
    rows = [_figures(row, series, scale) for row in series.rows]
    late_load = max(point.late_load or 0, 1) - machine.reserved
    return {"label": label, "colour": series.look.colour, "slots": series.capacity,
            "budget": (machine.cycles_per_frame or 0) / (machine.memory_overhead or 1),
            # The search may have found it between two rows.
            "late": None if point.late is None or point.capacity else
            {"bullets": point.late, "worst": round(late_load * LOAD_SCALE)},
            "length": len(rows),
            "columns": {name: _packed([row[name] for row in rows]) for name in rows[0]}}


def _setting(group: Group, gone: list[Series], is_compared: bool) -> dict[str, Any]:
    sides = [(one, f"{one.label}{side}") for series in group.series
             for one, side in ((series.before, ", before"), (series, ", after" * is_compared))
             if one] + [(series, f"{series.label}, before") for series in gone]
    scale = 1 if group.emulated else TIME_SCALE
    return {**dict(zip(("machine", "scenario", "format"), group.key)), "unit": group.unit,
            "scale": scale, "emulated": group.emulated, "most": group.most_bullets,
            "reserve": round(100 * group.machine.reserved, 4),
            "pools": [_pool(series, label, scale) for series, label in sides]}


def section(groups: list[Group], gone: list[tuple[Group, Series]] | None) -> Html:
    """`gone` is what only the older file has, or None if there is no older file."""
    settings = json.dumps(
        [_setting(group, [series for old, series in gone or () if old.key == group.key],
                  gone is not None) for group in groups], separators=(",", ":"))
    controls = tag(
        "div",
        tag("label", "Machine and scenario",
            tag("select", *(tag("option", group.title) for group in groups), id="setting",
                autocomplete="off")),
        tag("label", "Live bullets",
            tag("input", id="bullets", inputmode="numeric", autocomplete="off")),
        tag("input", id="slider", type="range", autocomplete="off",
            **{"aria-label": "Live bullets"}),
        tag("label", "Reserve, % of a frame",
            tag("input", id="reserve", inputmode="decimal", autocomplete="off")),
        class_="controls")
    note = tag("p", "The reserve is what the rest of your game takes. The handover is the "
               "display's work on sprites that a pool left unfinished. These two, the display, "
               "the load and the time left are ", MODELLED, ". The load is the frame's share of "
               "the ", tag("span", id="budget"), " cycles that a refresh gives.",
               class_="note", id="terms")
    return join((
        tag("noscript", tag("p", "Choosing a count needs JavaScript. Each machine's tables below "
                            "give the same figures at the largest count.")),
        tag("div", controls, tag("p", id="message", role="status"),
            tag("table", class_="figures"), note, id="picker", hidden=""),
        tag("script", Html(settings.replace("<", "\\u003c")), type="application/json",
            id="settings"),
        tag("script", Html(SCRIPT))))
