"""The report's tables."""

from typing import Callable

from . import wording
from .markup import Html, heading, join, table, tag
from .model import OPERATIONS, Absence, Group, Results, Routine, RowFigure, Series
from .wording import MISSING, figure

MODELLED = tag("span", "modelled", class_="modelled")
Column = tuple[str, Callable[[Series], str]]


def pool_name(series: Series) -> Html:
    return tag("span", tag("i", style=f"background:{series.look.colour}"), series.label,
               class_="pool")


def _point(group: Group, series: Series) -> Html:
    slots = series.slowdown.capacity
    return tag("span", tag("b", series.slowdown_text,
                           class_=series.change.slowdown.kind if series.change else "neither"),
               "†" * group.is_past_sprites(series),
               tag("small", f" in {slots:,} slots") if slots else "", class_="point")


def past_sprites_note(groups: list[Group]) -> Html:
    """What the dagger after a slowdown point means."""
    limits = {f"{group.machine.sprite_limit:,} on {group.machine.name}": None for group in groups
              if any(map(group.is_past_sprites, group.series))}
    return tag("p", "† The CPU keeps up with this many bullets, but the video chip has fewer "
               f"sprites ({', '.join(limits)}). Showing more takes multiplexing or flicker.",
               class_="note") if limits else Html()


def _figure_column(described: RowFigure) -> Column:
    def cell(series: Series) -> str:
        value = series.last.figures[described.name]
        if described.is_share:
            return wording.percent(value) if series.last.hidden else MISSING
        per_bullet = described.columns == "per_bullet"
        return figure((series.last.for_one_bullet(value) if per_bullet else value) or None)

    sublabel = MODELLED if described.modelled else described.sublabel
    return heading(described.label, sublabel) if sublabel else described.label, cell


def _figure_columns(group: Group, columns: str) -> list[Column]:
    return [_figure_column(one) for one in group.figures if one.columns == columns]


def ranking(group: Group) -> Html:
    unit = group.unit
    baseline = group.baseline.label if group.baseline else "the baseline"
    columns: list[Column] = [
        ("Pool", pool_name),
        (heading("Late frames" if group.recorded else "Slowdown point", MODELLED),
         lambda one: _point(group, one)),
        (heading("Hidden", "at that point"), _hidden_at_point),
        (heading("Up to" if group.bursty else "Measured at", "bullets"),
         lambda one: figure(one.last.bullets)),
        (heading("Worst load", MODELLED), lambda one: wording.percent(one.worst_load)),
        *_figure_columns(group, "outcome"),
        (heading("A bullet", unit), _per_bullet),
        *_figure_columns(group, "per_bullet"),
        (heading("Speed-up", f"over {baseline}"),
         lambda one: f"{one.speedup:.2f}×" if one.speedup else MISSING),
        (heading("Worst spawn", unit), lambda one: figure(one.worst_spawn)),
        *_figure_columns(group, "size")]
    return join((_series_table(group, columns), past_sprites_note([group])))


def _hidden_at_point(series: Series) -> str:
    hidden = series.slowdown.hidden
    return wording.percent(hidden.share) if hidden else MISSING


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
        *((heading(name.capitalize(), "derived" if name == "free" else "mean"), mean_of(name))
          for name in OPERATIONS),
        *_figure_columns(group, "per_frame"),
        (heading("Frame", "mean"), lambda one: figure(one.last.frame.mean)),
        (heading("Frame", "p99"), lambda one: figure(one.last.frame.p99)),
        (heading("Frame", "worst"), lambda one: figure(one.last.frame.max)),
        (heading("Time left", "mean"), lambda one: wording.left(one.last.load.mean)),
        ("Slots", lambda one: figure(one.capacity)),
        ("Flags", lambda one: tag("code", one.cflags) if one.cflags else MISSING)])


def _series_table(group: Group, columns: list[Column]) -> Html:
    """Leaves out the columns that the file has no figures for."""
    filled = [(title, cells) for title, cell in columns
              if set(cells := [cell(series) for series in group.series]) != {MISSING}]
    return table([title for title, _ in filled], zip(*(cells for _, cells in filled)))


def absences(entries: list[Absence]) -> Html:
    """One row for each reason."""
    pools: dict[str, dict[str, None]] = {}
    places: dict[str, dict[str, None]] = {}
    for entry in entries:
        pools.setdefault(entry.reason, {})[entry.pool] = None
        places.setdefault(entry.reason, {})[f"{entry.machine} {entry.setting}".strip()] = None
    return table(["Pools", "Where", "Reason"],
                 ([", ".join(names), ", ".join(places[reason]), reason]
                  for reason, names in pools.items()), "prose")


def routines(timed: list[Routine]) -> Html:
    return table(["Build", "Cycles", "Least", "Most", "Share of a frame", "Bytes"],
                 ([one.label, figure(one.cycles), figure(one.least), figure(one.most),
                   MISSING if one.frame_share is None else wording.percent(one.frame_share),
                   figure(one.code_bytes)] for one in timed))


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
    facts = ({"bulletbench": results.version, "seed": results.seed}
             | {f"{cpu} compiler": name for cpu, name in results.compilers.items()})
    return table(["Item", "Used"], (fact for fact in facts.items() if fact[1]), "prose")
