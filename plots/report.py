"""report.html: the answer first, then each machine's charts and tables. It needs no other file."""

from itertools import takewhile
from pathlib import Path

from . import tables, wording
from .markup import Html, image, join, tag
from .model import Group, Results, Series
from .sheet import Picture

STYLE = Path(__file__).with_name("report.css")
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(results: Results, anchors: list[str], charts: list[dict[str, Picture]],
         replay: bytes | None) -> bytes:
    head = tag("head", tag("meta", charset="utf-8"),
               tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
               tag("meta", **{"http-equiv": "Content-Security-Policy"}, content=POLICY),
               tag("title", "Bullets before slowdown · bulletbench"),
               tag("style", Html(STYLE.read_text(encoding="utf-8"))))
    parts = [_answer(results, anchors)]
    if results.failures:
        parts.append(_section("Failures", "failures", tables.absences(results.failures)))
    if results.before:
        parts.append(_section("Before and after", "changes",
                              tables.changes(results, results.before)))
    if replay:
        parts.append(_section("See the slowdown", "replay", tag(
            "p", image(replay, "image/gif", "Two pools side by side, each at its own speed"))))
    parts += map(_group_section, results.groups, anchors, charts)
    if results.player:
        parts.append(_section("One move of the player", "player", tables.player(results)))
    parts.append(_method(results))
    body = tag("body", tag("main", *parts))
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n".encode()


def _section(title: str, anchor: str, *content: str) -> Html:
    return tag("section", tag("h2", title), *content, id=anchor)


def _answer(results: Results, stems: list[str]) -> Html:
    parts = [tag("p", "bulletbench", class_="brand"), tag("h1", "Bullets before slowdown")]
    if results.failures:
        parts.append(tag("p", tag("a", wording.plural(len(results.failures), "failure"),
                                  href="#failures"),
                         ": a pool that fails has no figures here.", class_="alert"))
    for scenario in dict.fromkeys(group.scenario for group in results.groups):
        chosen = [(group, f"on-{stem}") for group, stem in zip(results.groups, stems)
                  if group.scenario == scenario]
        groups = [group for group, _ in chosen]
        recorded = all(series.slowdown.counts_frames for group in groups for series in group.series)
        lead = ("How many frames are late" if recorded
                else "The most bullets that each pool moves without a late frame")
        parts += [tag("p", lead, ", in the scenario ", tag("b", scenario), ".", class_="lead"),
                  tag("div", *(_advice(*one) for one in chosen), class_="advice"),
                  tables.overview(groups, [anchor for _, anchor in chosen])]
    if results.groups:
        reserved = any(group.machine.reserved for group in results.groups)
        parts.append(tag(
            "p", "A plus sign: never late, up to the largest count measured. A range: the counts "
            "in between were not measured. ",
            "Reserved: the share of each frame kept for the rest of the game. " * reserved,
            tag("span", "Small figures: cost a bullet. ", class_="wide"),
            "Pool cycles are counted; slowdown points are ", tables.MODELLED, " (",
            tag("a", "method", href="#method"), ").", class_="note"))
    return tag("header", *parts)


def best(group: Group) -> Series:
    """The fastest pool, unless a spike makes it late at a count that another gets through."""
    def outlasted(series: Series) -> bool:
        late = series.slowdown.late
        return late is not None and any(other.slowdown.safe is not None
                                        and other.slowdown.safe >= late for other in group.series)

    return next((series for series in group.series if not outlasted(series)), group.series[0])


def _build_like(model: Series, pool: str, group: Group) -> Series | None:
    """The pool's build with the same flags and capacity, or else the nearest and fastest."""
    builds = sorted((series for series in group.series if series.pool == pool),
                    key=lambda one: (one.cflags != model.cflags, one.capacity != model.capacity))
    return builds[0] if builds else None


def _advice(group: Group, anchor: str) -> Html:
    winner = best(group)
    rest = group.series[group.series.index(winner):]
    tied = rest[1:1 + len(list(takewhile(lambda series: series.tied_with_next, rest)))]
    point = winner.slowdown.text
    facts = [point if "late" in point else f"{point} bullets"]
    if group.baseline:
        alike = _build_like(winner, group.baseline.pool, group)
        rival = alike if alike and alike is not winner else group.baseline
        if rival is not winner and winner.speedup and rival.speedup:
            facts.append(f"{winner.speedup / rival.speedup:.1f}× the speed of {rival.label}")
    if tied:
        facts.append(f"no clear difference from {tied[0].label}")
    portable = _build_like(winner, "dense", group)
    if winner.pool == "tuned" and portable:
        facts.append(f"in portable C, {portable.label}: {portable.slowdown.text}")
    verb = "Use " if len(group.series) > 1 else "Only "
    setting = group.machine.title, *group.machine.reserve_notes, group.format
    return tag("a", tag("small", " · ".join(setting)),
               tag("strong", verb, tables.pool_name(winner)),
               tag("span", *(tag("span", fact) for fact in facts), class_="facts"),
               href=f"#{anchor}")


def _group_section(group: Group, stem: str, charts: dict[str, Picture]) -> Html:
    figures = (tag("figure", image(picture.svg, "image/svg+xml", picture.description),
                   tabindex="0") for picture in charts.values())
    return _section(
        group.title, f"on-{stem}",
        tag("p", "Fastest first, each at its largest count. ", wording.load_provenance(group),
            class_="note"),
        tables.ranking(group), tag("p", "Tap a chart to enlarge it.", class_="note narrow"),
        *figures, tag("h3", f"Each operation at the largest count, in {group.unit}"),
        tables.operations(group))


def _method(results: Results) -> Html:
    terms = (
        ("Counted", "A pool's cycles: every instruction of its calls, run in an emulator. They "
         "are exact and the same on every run. Nothing was run on real hardware."),
        ("Timed", "Nanoseconds on the host. They vary; where two 95% intervals overlap, there is "
         "no clear difference."),
        ("Derived", "The cost of free, since no call does only that. A ~ marks a figure that is "
         "approximate. Cost a bullet is the mean frame over the mean number of bullets moved."),
        (tables.MODELLED, "The display's cost, the reserve for the rest of the game and memory "
         "overhead come from the machine's profile. So the budget, load, frames a second and "
         "slowdown points rest on that model. Load is the share of one refresh that a frame "
         "needs; above 100% the frame is late and waits for the next refresh."),
        ("Checked", "Every figure comes from frames whose sprites and hits equalled the "
         "reference model's."))
    skipped = [tag("h3", "Skipped"), tables.absences(results.skipped)] if results.skipped else []
    return _section("Method", "method",
                    tag("dl", *(join((tag("dt", term), tag("dd", text))) for term, text in terms)),
                    tag("h3", "Machines"), tables.machines(results),
                    tag("h3", "Compilers"), tables.context(results), *skipped)
