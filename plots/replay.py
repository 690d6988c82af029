"""An animated GIF of two pools side by side, each as fast as its measured frames allow."""

import io
import math
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from matplotlib import font_manager
from PIL import Image, ImageColor, ImageDraw, ImageFont

from . import wording
from .fields import InputError
from .model import Group, LeftOut, Series, Track

STEP_MS = 40
MOST_STEPS = 150
MOST_BYTES = 600_000
TRACKED_FRAMES = 600
SIDE, GAP, TOP, FOOT = 320, 16, 62, 74
PAGE, FIELD, TEXT, DIM = "#14171f", "#04050a", "#f2f4f8", "#98a2b3"
FINE, SLOW = "#88ccee", "#ff8a5c"
KIND_COLOURS = ("#ffe08a", "#88ccee", "#ff9db0", "#7fe0c0", "#d9a7ff", "#ffb070", "#c8e67a", TEXT)
GHOST = "#4a5468"
HIDING_KEY = "Half a bullet is cut by the video chip, and a grey ring is wholly unseen"


class Runner(NamedTuple):
    label: str
    bullets: str
    tracks: list[Track]
    finishes: list[int]  # the refresh at which each frame is done
    left_out: list[LeftOut]

    def frame_at(self, refresh: float) -> int:
        return min(bisect_right(self.finishes, refresh), len(self.finishes) - 1)


class Race(NamedTuple):
    title: str
    refresh_hz: float
    field_size: tuple[int, int]
    runners: list[Runner]

    @property
    def height(self) -> int:
        """Of a field on the picture."""
        return min(SIDE, 5 + round((SIDE - 5) * self.field_size[1] / self.field_size[0]))

    @property
    def hides(self) -> bool:
        return any(runner.left_out for runner in self.runners)

    @property
    def description(self) -> str:
        names = " beside ".join(f"{runner.label} with {runner.bullets}" for runner in self.runners)
        return (f"The replay shows {names}, in real time. A pool whose frames are late falls "
                "behind." + f" {HIDING_KEY}." * self.hides)


def choose(groups: list[Group], pools: list[str], wanted: tuple[str | None, ...]) -> Race:
    """`wanted` is a machine, scenario and format, each None for any."""
    for index, kind in enumerate(("machine", "scenario", "format")):
        if wanted[index] is not None:
            known = dict.fromkeys(group.key[index] for group in groups)
            groups = [group for group in groups if group.key[index] == wanted[index]]
            if not groups:
                raise InputError(f"no {kind} {wanted[index]} to replay; "
                                 f"there is: {', '.join(known)}")
    playable = [(group, ranked) for group in groups if (ranked := [
        series for series in group.series if series.last.timeline and series.last.tracks])]
    if not playable:
        raise InputError("nothing to replay: these results hold no bullet tracks")
    group, ranked = next((one for one in playable
                          if all(_named(one[1], pool) for pool in pools)), playable[0])
    rate = group.machine.refresh_hz or max(row.fps for one in ranked for row in one.rows) or 60
    return Race(group.title, rate, group.machine.field_size,
                [_runner(group, series) for series in _pair(ranked, pools, group)])


def _named(ranked: list[Series], name: str) -> Series | None:
    return next((series for series in ranked if name in (series.pool, series.label)), None)


def _pair(ranked: list[Series], pools: list[str], group: Group) -> list[Series]:
    chosen = []
    for name in pools:
        series = _named(ranked, name)
        if series is None:
            raise InputError(f"no pool {name} to replay on {group.machine.name}; "
                             f"there is: {', '.join(one.label for one in ranked)}")
        chosen.append(series)
    chosen = chosen or [ranked[-1]]
    rivals = [series for series in (ranked[0], ranked[-1]) if series is not chosen[0]]
    return (chosen + rivals)[:2]


def _runner(group: Group, series: Series) -> Runner:
    row = series.last
    loads = row.timeline.load[:TRACKED_FRAMES] if row.timeline else []
    return Runner(series.label, wording.bullets(group, row.bullets), row.tracks,
                  list(accumulate(max(1, math.ceil(load)) for load in loads)), row.left_out)


def animate(race: Race) -> bytes:
    backdrop = _backdrop(race)
    refreshes_a_step = race.refresh_hz * STEP_MS / 1000
    first_home = min(runner.finishes[-1] for runner in race.runners)
    steps = min(MOST_STEPS, math.ceil(first_home / refreshes_a_step))
    while True:
        images = (_image(race, backdrop, step * refreshes_a_step, steps * refreshes_a_step)
                  for step in range(steps))
        gif = io.BytesIO()
        next(images).save(gif, "GIF", save_all=True, append_images=images, duration=STEP_MS,
                          loop=0, optimize=False)
        if gif.tell() <= MOST_BYTES or steps == 1:
            return gif.getvalue()
        # Drawn again, not cut, so that the progress bars still reach their end.
        steps = max(1, int(steps * 0.97 * MOST_BYTES / gif.tell()))


@cache
def _font(size: int, family: str = "DejaVu Sans", weight: str = "normal") -> ImageFont.FreeTypeFont:
    wanted = font_manager.FontProperties(family=[family], weight=weight)
    return ImageFont.truetype(font_manager.findfont(wanted), size)


def _write(draw: ImageDraw.ImageDraw, at: tuple[int, int], text: str, size: int, colour: str,
           room: int = SIDE) -> None:
    # Pillow does not fall back from font to font.
    font = _font(size, "IPAexGothic" if max(text, default="") >= "\u2e80" else "DejaVu Sans")
    text = text[:200]
    while font.getlength(text) > room:
        text = text[:-2] + "…"
    draw.text(at, text, colour, font, anchor="ls")


def _left(index: int) -> int:
    return GAP + index * (SIDE + GAP)


def _backdrop(race: Race) -> Image.Image:
    """All that stands still, as a palette image with room for the moving parts' colours."""
    image = Image.new("RGB", (_left(len(race.runners)), TOP + race.height + FOOT + 36 * race.hides),
                      PAGE)
    draw = ImageDraw.Draw(image)
    room = image.width - 2 * GAP
    _write(draw, (GAP, 22), race.title, 12, DIM, room)
    _write(draw, (GAP, image.height - 12), "Played at the speed each pool's modelled load allows",
           11, DIM, room)
    _write(draw, (GAP, image.height - 28), HIDING_KEY * race.hides, 11, DIM, room)
    for index, runner in enumerate(race.runners):
        left = _left(index)
        _write(draw, (left, TOP - 11), runner.label, 18, TEXT,
               SIDE - 20 - min(round(_font(13).getlength(runner.bullets)), SIDE // 2))
        draw.text((left + SIDE, TOP - 11), runner.bullets, DIM, _font(13), anchor="rs")
        draw.rectangle((left, TOP, left + SIDE - 1, TOP + race.height - 1), FIELD)
        base = TOP + race.height
        draw.rectangle((left, base + 8, left + SIDE - 1, base + 12), FIELD)
    return image.quantize(16, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def _image(race: Race, backdrop: Image.Image, refresh: float, last_refresh: float) -> Image.Image:
    image = backdrop.copy()
    for colour in (*KIND_COLOURS, FINE, SLOW, DIM, GHOST):
        image.palette.getcolor(ImageColor.getrgb(colour), image)  # one palette for every step
    draw = ImageDraw.Draw(image)
    furthest = max(runner.frame_at(last_refresh) for runner in race.runners) or 1
    for index, runner in enumerate(race.runners):
        left, frame = _left(index), runner.frame_at(refresh)
        wholly = {span.track: span.wholly for span in runner.left_out
                  if span.first <= frame <= span.last}
        _draw_bullets(draw, left, runner.tracks, wholly, frame, (SIDE - 5) / max(race.field_size))
        fps = _recent_rate(runner, frame) * race.refresh_hz
        slow = fps < race.refresh_hz
        colour, base = SLOW if slow else FINE, TOP + race.height
        draw.rectangle((left, base + 8, left + (SIDE - 1) * frame // furthest, base + 12), colour)
        draw.text((left, base + 35), f"{fps:.1f} fps, {'slowdown' if slow else 'full speed'}",
                  colour, _font(15, weight="bold"), anchor="ls")
        draw.text((left + SIDE, base + 35), f"frame {frame}", DIM, _font(13), anchor="rs")
        if race.hides:
            unseen = sum(map(bool, wholly.values()))
            draw.text((left, base + 55), f"{unseen} unseen, {len(wholly) - unseen} cut", DIM,
                      _font(13), anchor="ls")
    return image


def _recent_rate(runner: Runner, frame: int) -> float:
    """Frames a refresh, over a few frames so that the figure can be read."""
    first = max(0, frame - 15)
    start = runner.finishes[first - 1] if first else 0
    return (frame - first + 1) / (runner.finishes[frame] - start)


def _draw_bullets(draw: ImageDraw.ImageDraw, left: int, tracks: list[Track],
                  wholly: dict[float, float], frame: int, scale: float) -> None:
    """`wholly` has the tracks that are left out. The unseen go underneath."""
    for number, track in sorted(enumerate(tracks), key=lambda one: not wholly.get(one[0])):
        if track.first <= frame <= track.last:
            age = frame - track.first
            x = round((track.x + track.vx * age) * scale)
            y = round((track.y + track.vy * age) * scale)
            if 0 <= x <= SIDE - 5 and 0 <= y <= SIDE - 5:
                box = (left + x, TOP + y, left + x + 4, TOP + y + 4)
                colour = KIND_COLOURS[int(track.kind - 1) % len(KIND_COLOURS)]
                if number not in wholly:
                    draw.ellipse(box, colour)
                    continue
                draw.ellipse(box, outline=GHOST)
                if not wholly[number]:
                    draw.chord(box, 180, 360, colour)
