"""The report's first screen: one recommendation, and every pool's slowdown point."""

from . import advice, wording
from .markup import Html, heading, join, table, tag
from .model import Group, Series, teaching_order
from .tables import MODELLED, past_sprites_note, pool_name

MOST_COLUMNS = 4  # that a phone has room for


def _name(group: Group, groups: list[Group]) -> str:
    """As short as still tells its machine from the others."""
    machines = {other.machine for other in groups}
    for name in ("short_title", "title"):
        wanted = getattr(group.machine, name)
        if sum(getattr(machine, name) == wanted for machine in machines) == 1:
            return str(wanted)
    return group.machine.name


def _on(group: Group, groups: list[Group]) -> str:
    return f"on the {_name(group, groups) if group.emulated else 'host'}"


def recommendation(groups: list[Group], anchor: str) -> Html:
    """`groups` has one for each machine, and `anchor` leads to the first one's section."""
    able = [group for group in groups if advice.keeps_up(advice.best(group))]
    late = [group for group in groups if advice.best(group).slowdown.is_known
            and not advice.keeps_up(advice.best(group))]
    facts = _reach(able, groups)
    if able and late:
        facts.append(f"No pool keeps up {wording.listed([_on(one, groups) for one in late])}.")
    if able:
        verdict = _choice(able, groups)
    elif late:
        verdict = join(["No pool keeps up"])
    else:
        verdict = join(("The fastest is ", pool_name(advice.best(groups[0]))))
    can_export = any(advice.how_to_get(group, advice.best(group)) for group in able)
    link = tag("a", "How to get it" if can_export else "Details", href=f"#{anchor}")
    return tag("article", tag("strong", verdict), tag("p", " ".join(facts), " ", link),
               tag("p", _conditions(groups), class_="note"), class_="advice")


def _choice(able: list[Group], groups: list[Group]) -> Html:
    places: dict[str, list[Group]] = {}
    for group in able:
        places.setdefault(advice.best(group).label, []).append(group)
    parts = ["Use " * any(len(group.series) > 1 for group in able)]
    for index, chosen in enumerate(places.values()):
        where = wording.listed([_on(group, groups) for group in chosen])
        parts += ["; " * bool(index), pool_name(advice.best(chosen[0])),
                  f" {where}" * (len(chosen) < len(groups))]
    return join(parts)


def _reach(able: list[Group], groups: list[Group]) -> list[str]:
    """What the chosen pools move, and how many of those bullets a player sees."""
    winners = [(group, advice.best(group)) for group in able]
    counted = [(group, series) for group, series in winners if not series.slowdown.counts_frames]
    if not counted:
        return ["No frame is late."] * bool(able)
    amounts = [advice.most(series, "bullet" if index == 0 else "") + f" {_on(group, groups)}"
               for index, (group, series) in enumerate(counted)]
    subject = "It moves" if len({series.label for _, series in counted}) == 1 else "They move"
    facts = [f"{subject} {wording.listed(amounts)}."]
    seen = [round(group.seen_at_point(series)) for group, series in counted]
    if seen != [series.slowdown.safe for _, series in counted]:
        is_known = all(series.slowdown.hidden for _, series in counted)
        facts.append(f"The video chip shows {'about' if is_known else 'at most'} "
                     f"{wording.listed([f'{count:,}' for count in seen])} of them whole.")
    return facts + [text for group, series in winners for text in advice.ties(group, series)]


def _conditions(groups: list[Group]) -> str:
    sentences = [text for group in groups
                 for text in (wording.scenario(group), advice.no_hit_test(group))]
    reserves = {group.machine.reserved_text for group in groups}
    if any(group.emulated for group in groups):
        sentences.append("The game does nothing else." if reserves == {"0%"} else
                         f"{min(reserves) if len(reserves) == 1 else 'A part'} of each frame is "
                         "reserved for the rest of the game.")
    return " ".join(filter(None, dict.fromkeys(sentences)))


def tables(groups: list[Group], *, with_conditions: bool = False) -> Html:
    """For each scenario: pools down, machines across, and a slowdown point in each cell."""
    parts: list[str] = []
    scenarios = dict.fromkeys(group.scenario for group in groups)
    for scenario in scenarios:
        chosen = [group for group in groups if group.scenario == scenario]
        is_named = with_conditions or len(scenarios) > 1
        parts.append(tag("p", f"{_conditions(chosen)} " * is_named, _lead(chosen), class_="lead"))
        parts += [_table(chosen[first:first + MOST_COLUMNS], groups)
                  for first in range(0, len(chosen), MOST_COLUMNS)]
        parts += [tag("p", text, class_="note")
                  for text in dict.fromkeys(map(advice.always_late, chosen)) if text]
        parts.append(past_sprites_note(list(filter(_has_daggers, chosen))))
    return join((*parts, _note(groups)))


def _lead(groups: list[Group]) -> str:
    if all(group.recorded for group in groups):
        return "The table says how many frames are late."
    is_minute = all(series.slowdown.seconds for group in groups for series in group.series)
    return f"The most bullets with no late frame{' in a minute of play' * is_minute}:"


def _note(groups: list[Group]) -> Html:
    points = [series.slowdown for group in groups for series in group.series]
    if not any(group.emulated for group in groups):
        return tag("p", wording.provenance(groups[0]), class_="note")
    return tag(
        "p", "A ", tag("a", "pool", href="#pools"),
        " is the code that stores and moves the bullets. ",
        "“Seen”, the dark part of a bar, is how many the video chip draws whole. "
        * any(point.hidden for point in points),
        "A pool that kept up when it was full was given more slots. "
        * any(point.capacity for point in points),
        "A plus sign means that no count that was tried was late. "
        * any(point.is_lower_bound for point in points),
        "Pool cycles are counted; loads and slowdown points are ", MODELLED, " (",
        tag("a", "method", href="#method"), ").", class_="note")


def _has_daggers(group: Group) -> bool:
    """A file that says how many are seen needs none."""
    return not any(series.slowdown.hidden for series in group.series)


def _table(columns: list[Group], groups: list[Group]) -> Html:
    pools = {series.label: series for group in columns for series in group.series}
    rows = [[pool_name(pool), *(_cell(group, pool.label) for group in columns)]
            for pool in sorted(pools.values(),
                               key=lambda one: (teaching_order(one.pool), one.label))]
    return table(["Pool", *(_heading(group, groups) for group in columns)], rows, "overview")


def _heading(group: Group, groups: list[Group]) -> Html:
    name = _name(group, groups)
    has_grown = any(series.slowdown.capacity for series in group.series)
    details = (*group.formats, *[group.slots] * (not has_grown), *group.machine.reserve_notes)
    model = group.machine.title.partition(", ")[2] * (name == group.machine.short_title)
    return heading(name, ", ".join(filter(None, (model, *details))))


def _cell(group: Group, label: str) -> Html:
    series = next((one for one in group.series if one.label == label), None)
    if series is None:
        return tag("div", wording.MISSING, class_="cell")
    share, shown = (count / (group.furthest or 1)
                    for count in (series.slowdown.safe or 0, group.seen_at_point(series)))
    is_best = series is advice.best(group) and advice.keeps_up(series) and len(group.series) > 1
    return tag("div", tag("b", series.slowdown_text,
                          "†" * (_has_daggers(group) and group.is_past_sprites(series)),
                          class_=series.change.slowdown.kind if series.change else "neither"),
               tag("small", _remark(group, series)), class_="cell" + " best" * is_best,
               style=f"--shown:{shown:.1%};--share:{share:.1%};--colour:{series.look.colour}")


def _remark(group: Group, series: Series) -> str:
    """Pools that were never late have the same point, so their loads tell them apart."""
    if not group.emulated:
        return f"{wording.figure(series.last.per_bullet)} {group.unit} a bullet"
    point = series.slowdown
    seen = wording.seen(group, series)
    if seen and (point.capacity or not point.is_lower_bound):
        return seen.removesuffix(" · ")
    return seen + wording.load_at(group, series)
