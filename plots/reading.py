"""Reads and checks a result file. Only the fields of the minimal schema are required."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from .fields import Field, InputError, read_json
from .model import (OPERATIONS, SHARES, Absence, Cost, Group, Machine, PlayerCost, Results, Row,
                    Series, Slowdown, Timeline, Track)

SCHEMA = 1
DEFAULT_FIELD_MAX = 272


class Key(NamedTuple):
    machine: str
    scenario: str
    format: str
    pool: str
    cflags: str
    capacity: int


def read_results(file: Path) -> Results:
    top = read_json(file)
    _check_schema(top)
    context = top["context"]
    rows = top["results"].items()
    unverified = [row for row in rows if not row["verified"].flag()]
    failures = [_absence(entry) for entry in top["failures"].items()]
    failures += dict.fromkeys(_absence(row, "not verified") for row in unverified)
    if not rows and not failures:
        raise InputError(f"{file}: holds no results to plot")
    doubtful = set(map(_key, unverified))
    return Results(
        version=context["version"].text(""),
        seed=str(context["seed"].value) if type(context["seed"].value) in (int, float) else "",
        compilers={cpu: name.text() for cpu, name in context["compilers"].members().items()},
        groups=_groups([row for row in rows if _key(row) not in doubtful], top),
        skipped=[_absence(entry) for entry in top["skipped"].items()],
        failures=failures,
        player=[PlayerCost(entry["machine"].text(), entry["version"].text(), entry["unit"].text(),
                           entry["mean"].number(), entry["max"].number())
                for entry in top["player"].items()])


def _check_schema(top: Field) -> None:
    if not isinstance(top.value, dict) or not top["schema"]:
        raise InputError(f"{top.file}: not a result file; make one with bulletbench run --json")
    if top["schema"].count() > SCHEMA:
        raise InputError(f"{top.file}: schema {top['schema'].count()} needs a newer bulletbench; "
                         f"this one reads schema {SCHEMA}")
    if top["schema"].count() != SCHEMA:
        top["schema"].fail(str(SCHEMA))


def _key(entry: Field) -> Key:
    return Key(entry["machine"].text(), entry["scenario"].text(), entry["format"].text(),
               entry["pool"].text(), entry["cflags"].text(""), entry["capacity"].count())


def _groups(rows: list[Field], top: Field) -> list[Group]:
    machines = top["context"]["machines"].members()
    summary = {_key(entry): entry for entry in top["summary"].items()}
    by_series: dict[Key, list[Field]] = defaultdict(list)
    for row in rows:
        by_series[_key(row)].append(row)

    groups: dict[tuple[str, ...], Group] = {}
    for key, entries in by_series.items():
        if key[:3] not in groups:
            profile = machines.get(key.machine, Field(None, top.file))
            groups[key[:3]] = Group(_machine(key.machine, profile), key.scenario, key.format,
                                    _unit(entries[0]["unit"]))
        groups[key[:3]].series.append(_series(key, entries, summary.get(key)))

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
    return Machine(name=name, title=profile["title"].text("") or name,
                   refresh_hz=profile["refresh_hz"].optional(Field.amount),
                   cycles_per_frame=profile["cycles_per_frame"].optional(Field.amount),
                   memory_overhead=profile["memory_overhead"].optional(Field.amount),
                   reserved=_reserved(profile),
                   sprite_limit=profile["sprite_limit"].optional(Field.count) or 0,
                   field_size=(width, height), note=profile["note"].text(""))


def _reserved(profile: Field) -> float:
    reserve, overhead, frame = (profile[name].optional(Field.amount) for name in
                                ("reserve_cycles", "memory_overhead", "cycles_per_frame"))
    return reserve * (overhead or 1) / frame if reserve and frame else 0


def _series(key: Key, entries: list[Field], summary: Field | None) -> Series:
    rows = sorted(map(_row, entries), key=lambda row: row.bullets)
    if summary is None:
        return Series(key.pool, key.cflags, key.capacity, rows, _slowdown_from_loads(rows))
    point = summary["slowdown"]
    text = point["text"].text()
    return Series(key.pool, key.cflags, key.capacity, rows,
                  Slowdown("always late" if text == "always" else text,
                           point["safe"].optional(Field.count),
                           point["late"].optional(Field.count)),
                  speedup=summary["speedup"].optional(Field.number),
                  is_baseline=_is_baseline(key, summary),
                  tied_with_next=bool(summary["tied_with_next"].optional(Field.flag)))


def _is_baseline(key: Key, summary: Field) -> bool:
    # The speed-up tells a pool's builds apart where the file does not give the baseline's flags.
    return (summary["baseline"].text("") == key.pool and summary["speedup"].value == 1
            and summary["baseline_cflags"].text(key.cflags) == key.cflags)


def _slowdown_from_loads(rows: list[Row]) -> Slowdown:
    """For a file that has no summary."""
    late = next((row.bullets for row in rows if row.load.max > 1), None)
    if late is None:
        return Slowdown(f"{rows[-1].bullets}+", rows[-1].bullets, None)
    safe = max((row.bullets for row in rows if row.bullets < late), default=None)
    if safe is None:
        return Slowdown(f"<{late}", None, late)
    return Slowdown(str(safe) if late == safe + 1 else f"{safe}..{late - 1}", safe, late)


def _row(entry: Field) -> Row:
    shares, bullets = entry["shares"], entry["bullets"].count()
    return Row(bullets=bullets, live=entry["live"]["mean"].amount() if entry["live"] else bullets,
               frame=_cost(entry["frame"]),
               costs={name: _cost(entry[name]) for name in OPERATIONS
                      if entry[name] and entry[name]["count"].value != 0},
               load=_cost(entry["load"]), fps=entry["fps"].amount(),
               budget=entry["budget"].optional(Field.number),
               shares={name: shares[name].number() for name in SHARES if shares[name]},
               code_bytes=entry["code_bytes"].optional(Field.count),
               ram_bytes=entry["ram_bytes"].optional(Field.count),
               timeline=entry["timeline"].optional(_timeline),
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


def _absence(entry: Field, reason: str | None = None) -> Absence:
    setting = (entry[name].text("") for name in ("scenario", "format", "cflags"))
    text = entry["reason"].value
    # A compiler's message keeps its lines.
    lines = text.splitlines() if isinstance(text, str) else [entry["reason"].text(reason)]
    return Absence(entry["machine"].text(""), entry["pool"].text(""),
                   " ".join(filter(None, setting)),
                   "\n".join(Field(line, entry.file).text() for line in lines))
