"""Reads a result file that the harness has already found to be one."""

from collections import defaultdict
from functools import reduce
from typing import NamedTuple, Sequence

from .fields import Field
from .model import (OPERATIONS, SHARES, Absence, Cost, Group, Hidden, LeftOut, Machine, PlayerCost,
                    Results, Routine, Row, RowFigure, Series, Slowdown, Timeline, Track)
from .wording import MISSING

DEFAULT_FIELD_MAX = 272


class Key(NamedTuple):
    machine: str
    scenario: str
    format: str
    pool: str
    cflags: str
    capacity: int


def read_figures(figures: Field) -> list[RowFigure]:
    return [RowFigure(one["name"].text(), one["columns"].text(), one["label"].text(),
                      one["sublabel"].text(""), one["modelled"].flag(),
                      bool(one["share"].optional(Field.flag))) for one in figures.items()]


def read_results(top: Field, figures: Sequence[RowFigure] = ()) -> Results:
    context, entries = top["context"], top["results"].items()
    timed = bool(top["function"])
    return Results(
        version=context["version"].text(""),
        seed=str(context["seed"].value) if type(context["seed"].value) in (int, float) else "",
        compilers={cpu: name.text() for cpu, name in context["compilers"].members().items()},
        groups=[] if timed else _groups(entries, top, list(figures)),
        routines=list(map(_routine, entries)) if timed else [],
        skipped=[_absence(entry) for entry in top["skipped"].items()],
        failures=[_absence(entry) for entry in top["failures"].items()],
        player=[PlayerCost(entry["machine"].text(), entry["version"].text(), entry["unit"].text(),
                           entry["mean"].number(), entry["max"].number())
                for entry in top["player"].items()],
        pool_summaries={name: pool["summary"].text("")
                        for name, pool in context["pools"].members().items()})


def _routine(entry: Field) -> Routine:
    return Routine(entry["function"].text(),
                   f"{entry['machine'].text()} {entry['cflags'].text('')}".strip(),
                   entry["cycles"].amount(), entry["least"].optional(Field.amount),
                   entry["most"].optional(Field.amount), entry["bytes"].optional(Field.count),
                   entry["frame_share"].optional(Field.amount))


def key_of(entry: Field) -> Key:
    return Key(entry["machine"].text(), entry["scenario"].text(), entry["format"].text(),
               entry["pool"].text(), entry["cflags"].text(""), entry["capacity"].count())


def _groups(rows: list[Field], top: Field, figures: list[RowFigure]) -> list[Group]:
    machines = top["context"]["machines"].members()
    summary = {key_of(entry): entry for entry in top["summary"].items()}
    by_series: dict[Key, list[Field]] = defaultdict(list)
    for row in rows:
        by_series[key_of(row)].append(row)

    groups: dict[tuple[str, ...], Group] = {}
    for key, entries in by_series.items():
        if key[:3] not in groups:
            profile = machines.get(key.machine, Field(None, top.file))
            groups[key[:3]] = Group(_machine(key.machine, profile), key.scenario, key.format,
                                    _unit(entries[0]["unit"]),
                                    top["context"]["scenarios"][key.scenario]["summary"].text(""),
                                    figures)
        entries.sort(key=lambda entry: entry["bullets"].count())
        # Only the last row's figures stand in the tables.
        read = [_row(entry, figures if entry is entries[-1] else []) for entry in entries]
        series = _series(groups[key[:3]].machine, key, read,
                         all(entry["verified"].flag() for entry in entries), summary.get(key))
        series.game_notes = top["context"]["pools"][key.pool]["game_notes"].optional(
            lambda notes: [note.text() for note in notes.items()])
        groups[key[:3]].series.append(series)

    rank = {key: index for index, key in enumerate(summary)}
    for group in groups.values():
        group.series.sort(key=lambda series: (
            rank.get(Key(*group.key, series.pool, series.cflags, series.capacity), len(rank)),
            series.last.per_bullet))
    # The emulated machines come first: they are where slowdown happens.
    return sorted(groups.values(), key=lambda group: not group.emulated)


def _unit(unit: Field) -> str:
    if unit.text() not in ("cycles", "ns"):
        unit.fail('"cycles" or "ns"')
    return unit.text()


def _machine(name: str, profile: Field) -> Machine:
    width, height = ((profile[limit].optional(Field.count) or DEFAULT_FIELD_MAX) + 1
                     for limit in ("field_max_x", "field_max_y"))
    sprites = profile["sprite_limit"].optional(Field.count) or 0
    shown = profile["sprites"]["shown"].optional(Field.count)
    return Machine(name=name, title=profile["title"].text("") or name,
                   refresh_hz=profile["refresh_hz"].optional(Field.amount),
                   cycles_per_frame=profile["cycles_per_frame"].optional(Field.amount),
                   memory_overhead=profile["memory_overhead"].optional(Field.amount),
                   reserved=_reserved(profile),
                   sprite_limit=sprites,
                   field_size=(width, height), note=profile["note"].text(""),
                   has_display_code=bool(profile["display_code"]),
                   bullets_shown=shown - 1 if shown else sprites)  # the ship takes one


def _reserved(profile: Field) -> float:
    reserve, overhead, frame = (profile[name].optional(Field.amount) for name in
                                ("reserve_cycles", "memory_overhead", "cycles_per_frame"))
    return reserve * (overhead or 1) / frame if reserve and frame else 0


def _series(machine: Machine, key: Key, rows: list[Row], checked: bool,
            summary: Field | None) -> Series:
    if summary is None:
        return Series(machine, key.pool, key.cflags, key.capacity, rows,
                      Slowdown(MISSING, None, None), checked, rows[-1].load.max)
    return Series(machine, key.pool, key.cflags, key.capacity, rows, _slowdown(summary), checked,
                  summary["worst_load"].optional(Field.amount) or rows[-1].load.max,
                  speedup=summary["speedup"].optional(Field.number),
                  is_baseline=_is_baseline(key, summary),
                  tied_with_next=bool(summary["tied_with_next"].optional(Field.flag)))


def _is_baseline(key: Key, summary: Field) -> bool:
    # The speed-up tells a pool's builds apart where the file does not give the baseline's flags.
    return (summary["baseline"].text("") == key.pool and summary["speedup"].value == 1
            and summary["baseline_cflags"].text(key.cflags) == key.cflags)


def _counts_frames(summary: Field) -> bool:
    if summary["slowdown"]["late_frames"]:
        return True
    # Release 0.1.0 wrote no worst_load, and marked a recording only by this ending.
    return not summary["worst_load"] and summary["slowdown"]["text"].text().endswith(" late")


def _slowdown(summary: Field) -> Slowdown:
    point = summary["slowdown"]
    return Slowdown(point["text"].text(), point["safe"].optional(Field.count),
                    point["late"].optional(Field.count), point["seconds"].optional(Field.amount),
                    point["capacity"].optional(Field.count), point["timeline"].optional(_timeline),
                    _counts_frames(summary), point["safe_load"].optional(Field.amount),
                    point["late_load"].optional(Field.amount), point["hidden"].optional(_hidden))


def _hidden(hidden: Field) -> Hidden:
    if hidden["share"].amount() > 1:
        hidden["share"].fail("at most 1")
    return Hidden(hidden["share"].amount(), hidden["longest"].count(),
                  hidden["unseen"].optional(Field.amount) or 0)


def _figure(entry: Field, name: str) -> float:
    return reduce(Field.__getitem__, name.split("."), entry).optional(Field.amount) or 0


def _row(entry: Field, figures: list[RowFigure]) -> Row:
    shares, bullets = entry["shares"], entry["bullets"].count()
    return Row(bullets=bullets, live=entry["live"]["mean"].amount() if entry["live"] else bullets,
               frame=_cost(entry["frame"]),
               costs={name: _cost(cost) for name in OPERATIONS
                      if (cost := entry[name]) and cost["count"].value != 0},
               load=_cost(entry["load"]), fps=entry["fps"].amount(),
               worst_load=entry["play"]["worst_load"].optional(Field.amount),
               handover=shares["handover"].optional(Field.amount) or 0,
               refused=entry["refused"].optional(Field.count) or 0,
               shares={name: share.number() for name in SHARES if (share := shares[name])},
               # A built game's sizes are not known, and are written as 0.
               ram_bytes=entry["ram_bytes"].optional(Field.count) or None,
               figures={one.name: _figure(entry, one.name) for one in figures},
               timeline=entry["timeline"].optional(_timeline),
               hidden=entry["hidden"].optional(_hidden),
               left_out=[_left_out(span) for span in entry["left_out"].items()],
               tracks=[_track(track) for track in entry["tracks"].items()])


def _cost(cost: Field) -> Cost:
    interval = (cost["low"].number(), cost["high"].number()) if cost["low"] else None
    return Cost(cost["mean"].number(), cost["max"].number(), cost["p99"].optional(Field.number),
                interval, bool(cost["approximate"].optional(Field.flag)))


def _timeline(timeline: Field) -> Timeline | None:
    cost, load = timeline["cost"].numbers(), timeline["load"].numbers()
    if len(cost) != len(load):
        timeline["load"].fail("as long as cost")
    first_frame = timeline["first_frame"].optional(Field.count) or 0
    return Timeline(first_frame, cost, load) if load else None


def _track(track: Field) -> Track:
    values = track.numbers()
    if len(values) != len(Track._fields):
        track.fail("[first, last, x, y, vx, vy, type]")
    return Track(*values)


def _left_out(span: Field) -> LeftOut:
    values = span.numbers()
    if len(values) != len(LeftOut._fields):
        span.fail("[track, first, last, wholly]")
    return LeftOut(*values)


def _absence(entry: Field) -> Absence:
    setting = (entry[name].text("") for name in ("scenario", "format", "cflags"))
    text = entry["reason"].value
    # A compiler's message keeps its lines.
    lines = text.splitlines() if isinstance(text, str) else [entry["reason"].text()]
    return Absence(entry["machine"].text(""), entry["pool"].text(""),
                   " ".join(filter(None, setting)),
                   "\n".join(Field(line, entry.file).text() for line in lines))
