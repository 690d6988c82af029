"""The best pool on each machine, with the conditions that this holds under."""

import shlex

from . import wording
from .markup import Html, join, tag
from .model import BUILT_IN_POOLS, Group, Series
from .tables import pool_name


def leads(groups: list[Group]) -> list[Group]:
    """Each machine's group that is most like a game: with collision, in a pool of the machine's
    own size, and then in the format that does best."""
    def unlikeness(group: Group) -> tuple[bool, int, int, float]:
        winner = best(group)
        return (not group.tests_hits, abs(winner.capacity - group.machine.sprite_limit),
                scenarios.index(group.scenario), winner.last.per_shown_bullet)

    scenarios = [group.scenario for group in groups]
    return [min((group for group in groups if group.machine.name == name), key=unlikeness)
            for name in dict.fromkeys(group.machine.name for group in groups)]


def keeps_up(series: Series) -> bool:
    point = series.slowdown
    if point.counts_frames:
        return point.late is None and not series.last.refused
    return bool(point.safe)


def best(group: Group) -> Series:
    """The fastest pool, unless it is late at a count that another gets through."""
    def outlasted(series: Series) -> bool:
        late = series.slowdown.late
        return late is not None and any(other.slowdown.safe is not None
                                        and other.slowdown.safe >= late for other in group.series)

    able = list(filter(keeps_up, group.series)) or group.series
    return next((series for series in able if not outlasted(series)), able[0])


def no_hit_test(group: Group) -> str:
    """A game's own code may test for hits inside its move."""
    if group.tests_hits:
        return " ".join(f"{series.label} calls no separate hit test." for series in group.series
                        if not series.last.shares.get("hit"))
    return ("It has no hit test, so a game's frame would cost more."
            if any(series.checked for series in group.series) else "It calls no separate hit test.")


def conditions(group: Group) -> str:
    sprites = group.machine.sprite_limit
    return " ".join(filter(None, (
        wording.scenario(group),
        no_hit_test(group),
        f"{'Each' if len(group.series) > 1 else 'The'} pool has {group.slots}"
        + f", in the {group.format} format" * len(group.formats) + ".",
        f"The video chip has {sprites:,} sprites." if sprites else "",
        f"{group.machine.reserved_text} of each frame is reserved for the rest of the game."
        if group.machine.reserved else "",
        *(f"In {series.pool}, {note}." for series in group.series
          for note in series.game_notes or ()))))


def always_late(group: Group) -> str:
    """Why a pool can be late with no bullets, if any is."""
    if not any(series.slowdown.late == 0 for series in group.series):
        return ""
    sprites = group.machine.sprite_limit
    smaller = any(series.capacity > sprites > 0 for series in group.series)
    return (f"A pool marked “always” is late even when it is empty, because visiting {group.slots} "
            "takes longer than the time that it has."
            + f" With --capacity {sprites}, it may well keep up." * smaller)


def _build_like(model: Series, pool: str, group: Group) -> Series | None:
    """The pool's build with the same flags and capacity, or else the nearest and fastest."""
    builds = sorted((series for series in group.series if series.pool == pool),
                    key=lambda one: (one.cflags != model.cflags, one.capacity != model.capacity))
    return builds[0] if builds else None


def most(series: Series, noun: str) -> str:
    """The slowdown point, as it stands in a sentence."""
    safe = series.slowdown.safe or 0
    return ("at least " * (series.slowdown.late != safe + 1)
            + (wording.plural(safe, noun) if noun else f"{safe:,}"))


def ties(group: Group, winner: Series) -> list[str]:
    after = group.series[group.series.index(winner) + 1:][:winner.tied_with_next]
    return [f"There is no clear difference from {other.label}." for other in after]


def _reach(group: Group, series: Series) -> tuple[str, str]:
    """What it does on the screen, and what only the CPU could do."""
    point = series.slowdown
    if point.counts_frames:
        return "No frame is late.", ""
    amount = most(series, "bullet") + (f" in {point.capacity:,} slots" if point.capacity else "")
    if group.is_past_sprites(series):
        return (f"It keeps up with all {group.machine.sprite_limit:,} hardware sprites.",
                f"The CPU could move {amount}, but showing them takes multiplexing or flicker.")
    return f"It moves {amount} with no late frame.", ""


def _times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 2 else 1}f}×"


def _rivals(group: Group, winner: Series) -> list[Series]:
    """The baseline with the winner's flags; and the runner-up, since the baseline is a low bar."""
    if not group.baseline:
        return []
    alike = _build_like(winner, group.baseline.pool, group)
    baseline = alike if alike and alike is not winner else group.baseline
    slower = group.series[group.series.index(winner) + 1:]
    runner_up = [series for series in slower if series.pool not in (winner.pool, baseline.pool)]
    return [series for series in (*runner_up[:1], baseline) if series is not winner]


def _facts(group: Group, winner: Series) -> list[str]:
    on_screen, cpu_only = _reach(group, winner)
    facts = [on_screen]
    if group.emulated and winner.worst_load <= 1:
        facts.append(f"With {wording.bullets(group, winner.last.bullets)}, its worst frame "
                     f"leaves {wording.left(winner.worst_load)} of the time free.")
    if winner.last.hidden and winner.last.hidden.share:
        facts.append(f"With {wording.bullets(group, winner.last.bullets)}, the video chip leaves "
                     f"out {wording.hidden(winner.last.hidden)}.")
    ratios = [f"{_times(winner.speedup / rival.speedup)} as fast as {rival.label}"
              for rival in _rivals(group, winner) if winner.speedup and rival.speedup]
    if ratios:
        facts.append(f"It is {', and '.join(ratios)}.")
    return facts + ties(group, winner) + [cpu_only] * bool(cpu_only)


def how_to_get(group: Group, winner: Series) -> Html:
    if winner.pool not in BUILT_IN_POOLS or not group.emulated or not winner.checked:
        return Html()
    options = {"pool": winner.pool, "machine": group.machine.name, "format": group.format,
               "capacity": str(winner.capacity), "prefix": "shots", "out": "src"}
    words = (join((" ", tag("span", f"--{name} {shlex.quote(value)}")))
             for name, value in options.items())
    return tag("p", "To get it: ", tag("code", "bulletbench export", *words), class_="note")


def card(group: Group) -> Html:
    winner = best(group)
    if keeps_up(winner):
        verdict = [tag("strong", pool_name(winner), " is the best here" * (len(group.series) > 1)),
                   tag("p", " ".join(_facts(group, winner))), how_to_get(group, winner)]
    elif not winner.slowdown.is_known:
        verdict = [tag("strong", "The fastest is ", pool_name(winner))]
    else:
        verdict = [tag("strong", "No pool keeps up"),
                   tag("p", f"The fastest is {winner.label}: {winner.slowdown.text}.")]
    return tag("article", *verdict, class_="advice")
