"""What a result file says, arranged as the charts need it: groups of series of rows."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

OPERATIONS = ("spawn", "move", "free", "hit")
SHARES = ("spawn", "move", "hit", "display", "reserve")
BUILT_IN_POOLS = ("parallel-arrays", "array-scan", "array-padded", "malloc-list",
                  "static-freelist", "struct-argument", "pointer-table", "dense", "tuned")
BURSTY_BELOW = 0.9  # the mean number of live bullets over the row's count


class Cost(NamedTuple):
    mean: float
    max: float
    p99: float | None
    interval: tuple[float, float] | None  # 95%, of the mean; host only
    approximate: bool = False


class Timeline(NamedTuple):
    first_frame: int
    cost: list[float]
    load: list[float]


class Track(NamedTuple):
    """A bullet shown on timeline indexes first..last."""
    first: float
    last: float
    x: float
    y: float
    vx: float
    vy: float
    kind: float


class Row(NamedTuple):
    """One pool at one bullet count. `costs` lacks the operations that never happened."""
    bullets: int
    live: float  # the mean number moved a frame
    frame: Cost
    costs: dict[str, Cost]
    load: Cost
    fps: float
    budget: float | None
    shares: dict[str, float]
    code_bytes: int | None
    ram_bytes: int | None
    timeline: Timeline | None
    tracks: list[Track]

    @property
    def per_bullet(self) -> float:
        return self.for_one_bullet(self.frame.mean)

    def for_one_bullet(self, frame_cost: float) -> float:
        return frame_cost / (self.live or 1)


class Slowdown(NamedTuple):
    text: str
    safe: int | None  # the largest measured count up to which no frame is late
    late: int | None  # the smallest count with a late frame

    @property
    def counts_frames(self) -> bool:
        """A recording has no count to vary, so its answer is a number of late frames."""
        return bool(re.fullmatch(r"(none|\d+) late", self.text))


class Look(NamedTuple):
    colour: str = "#777777"
    marker: str = "o"
    dashes: tuple[float, ...] = ()


@dataclass
class Series:
    """One build of one pool, over rising bullet counts."""
    pool: str
    cflags: str
    capacity: int
    rows: list[Row]
    slowdown: Slowdown
    speedup: float | None = None
    is_baseline: bool = False
    tied_with_next: bool = False
    label: str = ""
    look: Look = Look()
    before: "Series | None" = None

    @property
    def last(self) -> Row:
        return self.rows[-1]

    @property
    def peak_load(self) -> float:
        return max(row.load.max for row in self.rows)

    @property
    def worst_spawn(self) -> float | None:
        return max((row.costs["spawn"].max for row in self.rows if "spawn" in row.costs),
                   default=None)

    def before_and_after(self) -> tuple[Row, Row] | None:
        """Both files' rows at the largest count that they share."""
        older = {row.bullets: row for row in self.before.rows} if self.before else {}
        return next(((older[row.bullets], row) for row in reversed(self.rows)
                     if row.bullets in older), None)


class Machine(NamedTuple):
    name: str
    title: str
    refresh_hz: float | None
    cycles_per_frame: float | None
    memory_overhead: float | None
    reserved: float  # the share of a frame kept for the rest of the game
    sprite_limit: int
    field_size: tuple[int, int]
    note: str

    @property
    def reserved_text(self) -> str:
        return f"{self.reserved * 100:.3g}%"

    @property
    def reserve_notes(self) -> list[str]:
        """To go wherever the machine is named, lest its figures be read as its real limit."""
        return [f"{self.reserved_text} reserved"] if self.reserved else []


@dataclass
class Group:
    """The series that can be compared with each other, fastest first."""
    machine: Machine
    scenario: str
    format: str
    unit: str
    series: list[Series] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, str, str]:
        return self.machine.name, self.scenario, self.format

    @property
    def emulated(self) -> bool:
        return self.unit == "cycles"

    @property
    def title(self) -> str:
        return " · ".join((self.machine.title, *self.machine.reserve_notes, self.scenario,
                           self.format))

    @property
    def baseline(self) -> Series | None:
        return next((series for series in self.series if series.is_baseline), None)

    @property
    def bursty(self) -> bool:
        """Whether a count is only the peak, with far fewer bullets in most frames."""
        return any(series.slowdown.counts_frames
                   or series.last.live < BURSTY_BELOW * series.last.bullets
                   for series in self.series)

    @property
    def most_bullets(self) -> int:
        return max(series.last.bullets for series in self.series)

    @property
    def has_one_count(self) -> bool:
        return all(series.rows[0].bullets == self.most_bullets for series in self.series)


class Absence(NamedTuple):
    """A pool that has no figures, and why."""
    machine: str
    pool: str
    setting: str
    reason: str


class PlayerCost(NamedTuple):
    machine: str
    version: str
    unit: str
    mean: float
    max: float


@dataclass
class Results:
    version: str
    seed: str
    compilers: dict[str, str]
    groups: list[Group]
    skipped: list[Absence]
    failures: list[Absence]
    player: list[PlayerCost]
    before: "Results | None" = None


def teaching_order(pool: str) -> tuple[int, str]:
    """Sort key: the built-in pools as they are taught, then users' pools by name."""
    return BUILT_IN_POOLS.index(pool) if pool in BUILT_IN_POOLS else len(BUILT_IN_POOLS), pool
