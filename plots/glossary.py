"""What the report's pools, formats and figures are, for a reader who is new to them."""

from . import tables
from .markup import Html, folded, join, table, tag
from .model import BUILT_IN_POOLS, Results, teaching_order

TUTORIALS = BUILT_IN_POOLS[:BUILT_IN_POOLS.index("pointer-table")]
ORIGINS = dict.fromkeys(TUTORIALS, "the tutorials") | {
    "pointer-table": "SGDK", "hand-scan": "typical games", "dense": "bulletbench",
    "tuned": "bulletbench"}
FORMATS = {
    "16.16": "A position has 32 bits: 16 for the pixel and 16 for the fraction of a pixel.",
    "10.6": "A position has 16 bits: 10 for the pixel and 6 for the fraction. It is SGDK's fix16.",
    "8.8": "A position has 16 bits: 8 for the pixel and 8 for the fraction. It is quick on a Z80, "
           "but the field can be at most 256 pixels wide.",
    "int": "A position is a whole pixel, so speeds and angles are coarse."}
TERMS = (
    ("Slowdown point", "The most live bullets with no late frame. It is a limit of the CPU, "
     "and the video chip may show fewer. A plus sign means that no count "
     "that was measured was late. A range means that the counts inside it were not measured."),
    ("Hidden", "The share of live bullets that the video chip leaves out in whole or part, by its "
     "limits for a screen and a line. The rest are seen whole. The ship goes first, and then the "
     "bullets in the pool's order. A game's other sprites would hide more."),
    ("Load", "The share of one refresh that a frame needs. Above 100% the frame is late, and the "
     "game waits for the next refresh."),
    ("Handover", "Some pools leave the display code more to do: submitting each sprite to the "
     "library, or converting it for the video chip. Ranks and speed-ups include that cost."),
    ("Counted", "A pool's cycles are those of every instruction of its calls, run in an emulator. "
     "They are exact, and the same on every run."),
    ("Timed", "The host's figures are nanoseconds, and they vary. Where two 95% intervals overlap, "
     "there is no clear difference."),
    ("Derived", "No call only frees a bullet, so a pool is moved with and without a few "
     "bullets that leave, and the difference is shared among them. A ~ marks an earlier release's "
     "estimate."),
    ("Cost a bullet", "The pool's calls in the mean frame, divided by the mean number of live "
     "bullets."),
    (tables.MODELLED, "The display's cost, the reserve for the rest of the game and memory "
     "overhead come from the machine's profile. Loads, frames a second and slowdown points rest "
     "on that model."),
    ("Unchecked", "Code with this label moves bullets by its own rules, so nothing has judged "
     "whether it is right. Every other figure comes from frames whose sprites and hits equalled "
     "the reference model's."))


def _definitions(terms: list[tuple[str, str]]) -> Html:
    return tag("dl", *(join((tag("dt", term), tag("dd", text))) for term, text in terms))


def pools_and_formats(results: Results) -> Html:
    pools = {series.pool: series for group in results.groups for series in group.series}
    used = {name for group in results.groups for name in group.formats}
    return join((
        tag("p", "A pool is the code that stores a game's bullets, and that spawns, moves and "
            "frees them. Its slots are the most that it can hold.",
            " The tutorials' pools are the steps by which X68000 shooter tutorials teach the "
            "subject." * any(name in TUTORIALS for name in pools)),
        table(["Pool", "What it is", "Design from"],
              ([name + " (unchecked)" * (not pools[name].checked),
                results.pool_summaries.get(name, ""), ORIGINS.get(name, "you")]
               for name in sorted(pools, key=teaching_order)), "prose plain"),
        _definitions([(f"The {name} format", text) for name, text in FORMATS.items()
                      if name in used])))


def method(results: Results) -> Html:
    skipped = folded("What was skipped", tables.absences(results.skipped))
    every = [series for group in results.groups for series in group.series]
    needed = {"Handover": any(series.last.handover for series in every),
              "Hidden": any(series.last.hidden for series in every),
              "Timed": not all(group.emulated for group in results.groups),
              "Unchecked": not all(series.checked for series in every)}
    terms = [(term, text) for term, text in TERMS if needed.get(term, True)]
    return join((_definitions(terms), folded("The machines", tables.machines(results)),
                 folded("The compilers", tables.context(results)),
                 skipped if results.skipped else ""))
