"""Before and after. `compare` pairs the series and judges each change; this only shows them."""

from typing import NamedTuple

from .fields import Field
from .markup import Html, folded, heading, join, table, tag
from .model import Change, Group, Results, Series, Verdict
from .reading import Key, key_of
from .tables import MODELLED, pool_name
from .wording import MISSING, figure, plural

MARKS = {"gain": "✓ ", "loss": "✗ "}  # so that neither is told by its colour alone
UNJUDGED = {"vanished": "has no figures to compare in the newer file.",
            "other_work": "was given other work, so no figure of it is a gain."}

GAME_FIGURES = {"load.mean": "mean load", "load.max": "worst load", "late_frames": "late frames",
                "lost_refreshes": "lost refreshes", "per_bullet": "cost a bullet",
                "slowdown": heading("slowdown point", "extrapolated where no frame was late")}
MOST_UNFOLDED = 8


class Changed(NamedTuple):
    of: str
    name: str
    old: float
    new: float
    unit: str
    bullets: int | None
    verdict: Verdict


class Comparison(NamedTuple):
    differences: list[str]
    gone: list[tuple[Group, Series]]
    worse: list[Changed]  # what `compare --limit 0` fails, each figure at its worst count
    unjudged: list[str]  # what passes no limit, and why
    others: list[Changed]


def read(comparison: Field, older: Results, newer: Results) -> Comparison:
    """Also gives each newer series its `before` and its `change`."""
    olds, news = ({Key(*group.key, series.pool, series.cflags, series.capacity): (group, series)
                   for group in file.groups for series in group.series} for file in (older, newer))
    gone = dict(olds)
    for pair in comparison["series"].items():
        (_, series), (_, before) = news[key_of(pair["new"])], olds[key_of(pair["old"])]
        gone.pop(key_of(pair["old"]), None)
        costs = (pair["before"].amount(), pair["after"].amount()) if pair["bullets"] else None
        series.before = before
        series.change = Change(_verdict(pair["cost"]), _verdict(pair["slowdown"]),
                               pair["bullets"].optional(Field.count), costs,
                               pair["hidden"].optional(_verdict))
    worse: dict[tuple[str, str], Changed] = {}
    others = []
    for entry in comparison["changes"].items():  # the largest comes first
        one = Changed(entry["of"].text(), entry["figure"].text(), entry["old"].number(),
                      entry["new"].number(), entry["unit"].text(),
                      entry["bullets"].optional(Field.count), _verdict(entry))
        if entry["over_limit"].flag():
            worse.setdefault((one.of, one.name), one)
        elif not newer.groups:  # the series' tables say more than a list of every figure would
            others.append(one)
    unjudged = [f"{name.text()} {why}" for member, why in UNJUDGED.items()
                for name in comparison[member].items()]
    return Comparison([text.text() for text in comparison["differences"].items()],
                      list(gone.values()), list(worse.values()), unjudged, others)


def _verdict(entry: Field) -> Verdict:
    return Verdict(entry["text"].text(), entry["verdict"].text())


def _marked(verdict: Verdict) -> Html:
    return tag("span", MARKS.get(verdict.kind, ""), verdict.text, class_=verdict.kind)


def answer(results: Results, comparison: Comparison) -> Html:
    """Whether the gate would pass, for the top of the page."""
    troubles = [f"{plural(len(comparison.worse), 'figure')} got worse"] * bool(comparison.worse)
    if unjudged := len(comparison.unjudged) + len(results.failures):
        troubles.append(f"{plural(unjudged, 'result')} cannot be compared")
    if not troubles:
        return tag("p", _marked(Verdict("Nothing got worse.", "gain")))
    return tag("p", tag("a", ", and ".join(troubles), href="#changes"), ".", class_="alert")


def _figures(figures: list[Changed], results: Results) -> Html:
    def cells(one: Changed) -> list[str]:
        return [_amount(one, one.old), _amount(one, one.new), _marked(one.verdict)]

    if not (results.groups or results.routines):  # they are all of the one game that was watched
        return table(["Figure", "Before", "After", "Change"],
                     ([GAME_FIGURES.get(one.name, one.name), *cells(one)] for one in figures),
                     "figures game")
    return table(["Of", "Figure", "Before", "After", "Change", "Bullets"],
                 ([one.of, one.name, *cells(one), figure(one.bullets)] for one in figures))


def _amount(one: Changed, value: float) -> str:
    if "load" in one.name:
        return f"{value:.1%}"
    number = f"{value:.3f}" if one.unit == "refreshes" and value % 1 else figure(value)
    return number if one.name.endswith(one.unit) else f"{number} {one.unit}".replace(" %", "%")


def section(results: Results, comparison: Comparison) -> Html:
    """Each machine, scenario and format, what the gate fails, and how the runs differ."""
    parts = []
    titles = {group.key: " · ".join((group.machine.title, group.scenario, *group.formats))
              for group in (*(group for group, _ in comparison.gone), *results.groups)}
    rows: dict[tuple[str, str, str], list[list[str]]] = {
        group.key: [_row(series, group.unit) for series in group.series]
        for group in results.groups}
    for group, series in comparison.gone:
        rows.setdefault(group.key, []).append(
            [pool_name(series), _marked(Verdict("only in the older file", "loss")),
             series.slowdown.text, f"{figure(series.last.per_shown_bullet)} {group.unit}", MISSING,
             figure(series.last.bullets)])
    headings = ["Pool", "Cost", heading("Slowdown point", MODELLED), heading("Before", "a bullet"),
                heading("After", "a bullet"), "Bullets"]
    for key, cells in rows.items():
        parts += [tag("h3", titles[key]), table(headings, cells, "figures pairs")]
    parts += [tag("p", _marked(Verdict(text, "loss"))) for text in comparison.unjudged]
    if len(comparison.worse) > MOST_UNFOLDED:
        parts.append(folded(f"What got worse: {plural(len(comparison.worse), 'figure')}",
                            _figures(comparison.worse, results)))
    elif comparison.worse:
        parts += [tag("h3", "What got worse"), _figures(comparison.worse, results)]
    if comparison.others:
        parts += [tag("h3", "Other changes")] * bool(comparison.worse)
        parts.append(_figures(comparison.others, results))
    if comparison.differences:
        parts += [tag("p", "The two runs differ in more than the code:"),
                  tag("ul", *(tag("li", text) for text in comparison.differences))]
    return join(parts or [tag("p", "No figure changed.")])


def _row(series: Series, unit: str) -> list[str]:
    change = series.change
    if change is None:
        return [pool_name(series), "only in the newer file", series.slowdown.text, MISSING,
                f"{figure(series.last.per_shown_bullet)} {unit}", figure(series.last.bullets)]
    costs = [f"{figure(cost)} {unit}" for cost in change.per_bullet or ()] or [MISSING] * 2
    hidden = (tag("small", "hidden: ", _marked(change.hidden)),) if change.hidden else ()
    return [pool_name(series), join((_marked(change.verdict), *hidden)), _marked(change.slowdown),
            *costs, figure(change.bullets)]
