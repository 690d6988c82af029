"""report.html: the answer first, then each machine's charts and tables. It needs no other file."""

import base64
import hashlib
from pathlib import Path
from typing import NamedTuple

from . import advice, changes, files, glossary, overview, picker, tables, watch, wording
from .markup import Html, chart, folded, image, join, section, tag
from .model import Group, Results
from .sheet import Picture

STYLES = sorted(Path(__file__).parent.glob("*.css"))
SCRIPT_HASH = base64.b64encode(hashlib.sha256(picker.SCRIPT.encode()).digest()).decode()
POLICY = ("default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
          f"script-src 'sha256-{SCRIPT_HASH}'")


class Part(NamedTuple):
    """A section, and its line in the contents."""
    title: str
    anchor: str
    content: Html


class Replay(NamedTuple):
    gif: bytes
    description: str


def page(results: Results, game: watch.Watch | None, comparison: changes.Comparison | None,
         drawn: dict[str, dict[str, Picture]], replay: Replay | None) -> bytes:
    title = _title(results, game, is_compared=comparison is not None)
    leads = advice.leads(results.groups)
    parts = []
    if results.failures:
        parts.append(Part("Failures", "failures", tables.absences(results.failures)))
    if comparison:
        parts.append(Part("Before and after", "changes", changes.section(results, comparison)))
    if game:
        figures = {name: chart(picture) for name, picture in drawn["watch"].items()}
        parts.append(Part("Frame by frame", "watch", watch.section(game, figures)))
    if results.routines:
        parts.append(Part(results.routines[0].function, "time", join((
            tables.routines(results.routines), *map(chart, drawn["time"].values())))))
    if results.groups:
        parts += _pool_parts(results, leads, comparison, drawn, replay)

    head = tag("head", tag("meta", charset="utf-8"),
               tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
               tag("meta", **{"http-equiv": "Content-Security-Policy"}, content=POLICY),
               tag("title", f"{title} · bulletbench"),
               tag("style", *(Html(style.read_text(encoding="utf-8")) for style in STYLES)))
    contents = tag("nav", *(tag("a", part.title, href=f"#{part.anchor}") for part in parts),
                   **{"aria-label": "Contents"})
    header = tag("header", tag("p", "bulletbench", class_="brand"), tag("h1", title),
                 changes.answer(results, comparison) if comparison else "",
                 watch.answer(game) if game else
                 join((_failures(results), _answer(leads, is_compared=comparison is not None),
                       contents)))
    body = tag("body", tag("main", header, *(section(*part) for part in parts)))
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n".encode()


def _title(results: Results, game: watch.Watch | None, *, is_compared: bool) -> str:
    if game:
        return f"Before and after: {game.title}" if is_compared else watch.headline(game)
    subject = "cycles of a routine" if results.routines else "bullets before slowdown"
    return f"Before and after: {subject}" if is_compared else subject.capitalize()


def _anchor(index: int) -> str:
    return f"machine-{index + 1}"


def _headline(leads: list[Group]) -> list[Group]:
    """Nothing slows down on the host, so it leads only if it is alone."""
    return [group for group in leads if group.emulated] or leads


def _answer(leads: list[Group], *, is_compared: bool) -> Html:
    """With two files, the table of changes has every figure."""
    headline = _headline(leads)
    if not headline:
        return Html()
    return join((overview.recommendation(headline, _anchor(0)),
                 "" if is_compared else overview.tables(headline)))


def _failures(results: Results) -> Html:
    return tag("p", tag("a", wording.plural(len(results.failures), "failure"), href="#failures"),
               ": a pool that fails has no figures here.",
               class_="alert") if results.failures else Html()


def _pool_parts(results: Results, leads: list[Group], comparison: changes.Comparison | None,
                drawn: dict[str, dict[str, Picture]], replay: Replay | None) -> list[Part]:
    headline = _headline(leads)
    others = [group for group in results.groups if not any(group is lead for lead in headline)]
    pictures = {group.key: drawn[stem]
                for group, stem in zip(results.groups, files.stems(results.groups))}
    gone = comparison.gone if comparison else None
    parts = [Part("Your own bullet count", "your-count", picker.section(headline + others, gone)),
             Part("The pools and formats", "pools", glossary.pools_and_formats(results))]
    if slowing := [group for group in others if group.emulated]:
        parts.append(Part("Other scenarios and sizes", "others",
                          overview.tables(slowing, with_conditions=True)))
    if replay:
        parts.append(Part("See the slowdown", "replay", join((
            tag("p", replay.description), image(replay.gif, "image/gif", replay.description)))))
    for index, lead in enumerate(leads):
        rest = (folded(group.title, _figures(group, pictures[group.key]), class_="group")
                for group in results.groups
                if group.machine.name == lead.machine.name and group is not lead)
        parts.append(Part(lead.machine.title, _anchor(index),
                          join((advice.card(lead), _figures(lead, pictures[lead.key]), *rest))))
    if results.player:
        parts.append(Part("The player", "player", folded(
            "The cost of one move of the player's ship", tables.player(results))))
    return parts + [Part("Method", "method", glossary.method(results))]


def _figures(group: Group, pictures: dict[str, Picture]) -> Html:
    first = ("change", "slowdown" if group.emulated else "frame-cost")
    later = (chart(picture) for name, picture in pictures.items() if name not in first)
    return join((
        tag("p", advice.conditions(group), " ", advice.always_late(group)),
        *(chart(pictures[name]) for name in first if name in pictures),
        folded("The ranking, and the cost of each operation",
               tag("p", "The fastest pool is first, and each is at its largest count. ",
                   wording.load_provenance(group), class_="note"),
               tables.ranking(group), tag("h3", f"Each operation, in {group.unit}"),
               tables.operations(group)),
        folded("More charts", *later)))
