"""The member `watch` of a result file."""

import base64
import io
from typing import NamedTuple

from PIL import Image

from . import wording
from .fields import Field

LARGEST_PICTURE = 2048


class Frame(NamedTuple):
    time: float
    load: float  # or its length in refreshes, if the load is not known
    live: int | None
    late: bool


class Spent(NamedTuple):
    """Cycles a frame in a function or a line: in ordinary frames, and in the late or worst ones."""
    label: str
    ordinary: float
    other: float


class Line(NamedTuple):
    base: float
    per_bullet: float
    r_squared: float


class Watch(NamedTuple):
    game: str
    machine: str
    provenance: str
    seconds: float
    budget: float
    answer: list[str]
    has_load: bool
    waits_at_all: bool  # a game that never waits has no pace, and so no frame of it is late
    catches_up: bool  # its late frames lose it no refresh
    counted: str  # "bullet" or "sprite"
    frames: list[Frame]
    left_out: list[tuple[float, float, str]]  # from and to, in seconds, and why
    line: Line | None
    slowdown: int | None  # the first count that is late
    extrapolated: bool
    functions: list[Spent]
    lines: list[Spent]
    traced: tuple[int, int]  # ordinary and late frames
    culprit: str | None
    main_loops: list[str]
    waits: list[str]
    notes: list[str]
    screenshot: Image.Image | None
    before: "Watch | None"

    @property
    def title(self) -> str:
        return f"{self.game} on {self.machine}"

    @property
    def late_frames(self) -> int:
        return sum(frame.late for frame in self.frames)

    @property
    def other_name(self) -> str:
        return "late" if self.traced[1] else "worst"

    @property
    def worst(self) -> Frame:
        return max(reversed(self.frames), key=lambda frame: frame.load)


def tally(frames: list[Frame]) -> str:
    late = sum(frame.late for frame in frames)
    return (f"{f'{late:,}' if late else 'None'} of {wording.plural(len(frames), 'frame')} "
            f"{'were' if late > 1 else 'was'} late")


def _older_answer(watch: Field, frames: list[Frame]) -> list[str]:
    """The first release stored no sentences, and never asked whether the bullets were the cause."""
    if not frames:
        return ["The load is not known.", ""]
    late = sum(frame.late for frame in frames)
    count = watch["slowdown"]["late"].optional(Field.count)
    functions = sorted(watch["functions"].items(), key=lambda one: -one["cycles"].amount())
    bullets = wording.plural(count or 0, "bullet")
    return [f"{tally(frames)}, and the worst load was "
            f"{max(frame.load for frame in frames):.1%}.",
            "" if count is None else f"The fewest in a late frame were {bullets}." if late else
            f"By extrapolation, slowdown would begin at about {bullets}.",
            *(f"The dearest function is {one['name'].text()}: {one['cycles'].amount():,.0f} cycles "
              "in an ordinary frame." for one in functions[:1])]


def _left_out(watch: Field) -> list[tuple[float, float, str]]:
    refresh = watch["cycles_per_refresh"].amount() / max(watch["emulator"]["clock_hz"].amount(), 1)
    gaps = [(one, one["seconds"].amount(), one["why"].text()) for one in watch["left_out"].items()]
    gaps += [(one, one["refreshes"].amount() * refresh, "taken for loading")
             for one in watch["loading"].items()]
    return [(one["time"].amount(), one["time"].amount() + length, why) for one, length, why in gaps]


def read(top: Field, older: Field | None = None) -> Watch:
    watch = top["watch"]
    machine = watch["machine"].text()
    is_paired = older and older["watch"]["machine"].value == machine
    emulator, fit, slowdown = watch["emulator"], watch["fit"], watch["slowdown"]
    traced = (watch["traced"]["ordinary"]["frames"].count(),
              watch["traced"]["late"]["frames"].count())
    other = "late_cycles" if traced[1] else "worst_cycles"
    has_load = bool(watch["load"]["max"])
    frames = [Frame(frame["time"].amount(), frame["load" if has_load else "refreshes"].amount(),
                    frame["live"].optional(Field.count), frame["late"].flag())
              for frame in watch["frames"].items() if frame["late"]]
    answer = [sentence.text() for sentence in watch["answer"].items()]
    return Watch(
        game=watch["game"].text(),
        machine=top["context"]["machines"][machine]["title"].text("") or machine,
        provenance=f"Counted by the clock of {emulator['name'].text()} "
                   f"{emulator['version'].text()}.",
        seconds=max(watch["seconds"].amount(), 0.1),
        budget=max(watch["budget"].amount(), 1),
        answer=answer if len(answer) > 1 else _older_answer(watch, frames),
        has_load=has_load,
        waits_at_all=watch["pace"].value != 0,
        catches_up=watch["lost_refreshes"].value == 0,
        counted="sprite" if watch["counted"].text("") == "sprites" else "bullet",
        frames=frames,
        left_out=_left_out(watch),
        line=Line(fit["base"].number(), watch["per_bullet"].number(), fit["r_squared"].number())
        if fit else None,
        slowdown=slowdown["late"].optional(Field.count),
        extrapolated=bool(slowdown["extrapolated"].optional(Field.flag)),
        functions=[_spent(one, one["name"].text(), other) for one in watch["functions"].items()],
        lines=[_spent(one, f"{one['file'].text()}:{one['line'].count()}", other)
               for one in watch["lines"].items()],
        traced=traced,
        culprit=watch["cause"]["function"].optional(Field.text),
        main_loops=[loop["text"].text() for loop in watch["main_loops"].items()],
        waits=[wait["text"].text() for wait in watch["waits"].items()],
        notes=[note.text() for note in watch["notes"].items()],
        screenshot=watch["screenshot"].optional(_picture),
        before=read(older) if older and is_paired else None)


def _spent(item: Field, name: str, other: str) -> Spent:
    apart = item["interrupt"].flag() and "interrupt" not in name
    return Spent(name + " (interrupt)" * apart, item["cycles"].amount(), item[other].amount())


def _picture(field: Field) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(base64.b64decode(field.text())), formats=["PNG"])
        if max(picture.size) <= LARGEST_PICTURE:
            return picture.convert("RGB")
    except (ValueError, OSError, Image.DecompressionBombError):
        pass
    field.fail("a screenshot in PNG format, as base64")
