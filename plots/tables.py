"""The report's tables."""

from typing import Callable

from . import wording
from .markup import Html, join, table, tag
from .model import OPERATIONS, Absence, Group, Results, Series, teaching_order
from .wording import MISSING, figure

MODELLED = tag("span", "modelled", class_="modelled")


def pool_name(series: Series) -> Html:
    return tag("span", tag("i", style=f"background:{series.look.colour}"), series.label,
               class_="pool")


def _heading(title: str, detail: str) -> Html:
    return join((title, tag("small", detail)))


def overview(groups: list[Group], anchors: list[str]) -> Html:
    """Pools down, machines across, and a slowdown point in each cell."""
    pools = {series.label: series for group in groups for series in group.series}
    rows = [[pool_name(pool), *(_overview_cell(group, pool.label) for group in groups)]
            for pool in sorted(pools.values(),
                               key=lambda one: (teaching_order(one.pool), one.label))]
    headings = (join((tag("a", group.machine.name, href=f"#{anchor}"),
                      *(tag("small", note) for note in (group.format,
                                                        *group.machine.reserve_notes))))
                for group, anchor in zip(groups, anchors))
    return table(["Pool", *headings], rows, "overview")


def _overview_cell(group: Group, label: str) -> str:
    series = next((one for one in group.series if one.label == label), None)
    if series is None:
        return tag("div", MISSING, class_="cell")
    share = min(1, (series.slowdown.safe or 0) / max(group.most_bullets, 1))
    return tag("div", tag("b", wording.slowdown_change(series)),
               tag("small", f"{figure(series.last.per_bullet)} {group.unit}"),
               class_="cell", style=f"--share:{share:.1%};--colour:{series.look.colour}")


def ranking(group: Group) -> Html:
    unit = group.unit
    baseline = group.baseline.label if group.baseline else "the baseline"
    columns: list[tuple[str, Callable[[Series], str]]] = [
        ("Pool", pool_name),
        (_heading("Slowdown point", MODELLED), lambda one: one.slowdown.text),
        (_heading("Peak load", MODELLED), lambda one: wording.percent(one.peak_load)),
        (_heading("Up to" if group.bursty else "Measured at", "bullets"),
         lambda one: figure(one.last.bullets)),
        (_heading("A bullet", unit), _per_bullet),
        (_heading("Speed-up", f"over {baseline}"),
         lambda one: f"{one.speedup:.2f}×" if one.speedup else MISSING),
        (_heading("Worst spawn", unit), lambda one: figure(one.worst_spawn)),
        (_heading("Code", "bytes"), lambda one: figure(one.last.code_bytes)),
        (_heading("RAM", "bytes"), lambda one: figure(one.last.ram_bytes))]
    return _series_table(group, columns)


def _per_bullet(series: Series) -> str:
    row = series.last
    notes = []
    if row.frame.interval:
        notes.append(" to ".join(figure(row.for_one_bullet(end)) for end in row.frame.interval))
    if series.tied_with_next:
        notes.append("no clear difference from the next")
    return join((figure(row.per_bullet), *(tag("small", note) for note in notes)))


def operations(group: Group) -> Html:
    def mean_of(name: str) -> Callable[[Series], str]:
        return lambda one: wording.mean(one.last.costs.get(name))

    return _series_table(group, [
        ("Pool", pool_name),
        *((_heading(name.capitalize(), "derived" if name == "free" else "mean"), mean_of(name))
          for name in OPERATIONS),
        (_heading("Frame", "mean"), lambda one: figure(one.last.frame.mean)),
        (_heading("Frame", "p99"), lambda one: figure(one.last.frame.p99)),
        (_heading("Frame", "worst"), lambda one: figure(one.last.frame.max)),
        ("Capacity", lambda one: figure(one.capacity)),
        ("Flags", lambda one: tag("code", one.cflags) if one.cflags else MISSING)])


def _series_table(group: Group, columns: list[tuple[str, Callable[[Series], str]]]) -> Html:
    """Leaves out the columns that the file has no figures for."""
    filled = [(heading, cells) for heading, cell in columns
              if set(cells := [cell(series) for series in group.series]) != {MISSING}]
    return table([heading for heading, _ in filled], zip(*(cells for _, cells in filled)))


def changes(results: Results, older: Results) -> Html:
    """A table for each machine, scenario and format in either file."""
    rows: dict[tuple[str, ...], list[list[str]]] = {
        group.key: [[pool_name(series), *_change_cells(series, group.unit)]
                    for series in group.series] for group in results.groups}
    kept = {id(series.before) for group in results.groups for series in group.series}
    for group in older.groups:
        rows.setdefault(group.key, []).extend(
            [pool_name(series), "only in the older file", series.slowdown.text,
             f"{figure(series.last.per_bullet)} {group.unit}", MISSING, figure(series.last.bullets)]
            for series in group.series if id(series) not in kept)
    headings = ["Pool", "Cost", _heading("Slowdown point", MODELLED),
                _heading("Before", "a bullet"), _heading("After", "a bullet"), "Bullets"]
    return join(join((tag("h3", " · ".join((*key, *_reserves(key[0], older, results)))),
                      table(headings, cells))) for key, cells in rows.items())


def _reserves(name: str, *files: Results) -> list[str]:
    """A changed reserve moves the slowdown points although no pool changed."""
    used = [group.machine for file in files for group in file.groups if group.machine.name == name]
    shares = " → ".join(dict.fromkeys(machine.reserved_text for machine in used))
    return [f"{shares} reserved"] if any(machine.reserved for machine in used) else []


def _change_cells(series: Series, unit: str) -> list[str]:
    pair, older = series.before_and_after(), series.before
    after = pair[1] if pair else series.last
    verdict = (wording.change(*pair) if pair
               else "no count in common" if older else "only in the newer file")
    notes = [] if not older else [
        tag("small", f"{old or 'no flags'} → {new or 'no flags'}")
        for old, new in ((older.cflags, series.cflags),
                         (f"{older.capacity} slots", f"{series.capacity} slots")) if old != new]
    return [join((verdict, *notes)), wording.slowdown_change(series),
            f"{figure(pair[0].per_bullet)} {unit}" if pair else MISSING,
            f"{figure(after.per_bullet)} {unit}", figure(after.bullets)]


def absences(entries: list[Absence]) -> Html:
    return table(["Pool", "Machine", "Setting", "Reason"],
                 ([one.pool, one.machine, one.setting, one.reason] for one in entries), "prose")


def player(results: Results) -> Html:
    return table(["Version", "Machine", "Mean", "Worst"],
                 ([one.version, one.machine, f"{figure(one.mean)} {one.unit}",
                   f"{figure(one.max)} {one.unit}"] for one in results.player))


def machines(results: Results) -> Html:
    rows = {group.machine.name: [
        group.machine.title,
        f"{group.machine.refresh_hz:.2f} Hz" if group.machine.refresh_hz else MISSING,
        f"{figure(group.machine.cycles_per_frame)} {group.unit}",
        "".join(group.machine.reserve_notes) or "none",
        figure(group.machine.sprite_limit or None), group.machine.note]
        for group in results.groups}
    return table(["Machine", "Refresh", "A frame", "Reserve", "Sprites", "Model"], rows.values(),
                 "prose")


def context(results: Results) -> Html:
    files = {"Before": results.before, "After": results} if results.before else {"Used": results}
    facts = [{"bulletbench": file.version, "seed": file.seed}
             | {f"{cpu} compiler": name for cpu, name in file.compilers.items()}
             for file in files.values()]
    names = dict.fromkeys(name for fact in facts for name, value in fact.items() if value)
    return table(["Item", *files],
                 ([name, *(fact.get(name, MISSING) for fact in facts)] for name in names), "prose")
