"""What a result file says, arranged as the charts need it: groups of series of rows."""

from dataclasses import dataclass, field
from typing import NamedTuple

OPERATIONS = ("spawn", "move", "free", "hit")
SHARES = ("spawn", "move", "think", "hit", "display", "reserve")
BUILT_IN_POOLS = ("parallel-arrays", "array-scan", "array-padded", "malloc-list",
                  "static-freelist", "struct-argument", "pointer-table", "hand-scan", "dense",
                  "tuned")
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


class LeftOut(NamedTuple):
    """Timeline indexes in which the video chip leaves out part of a track's bullet, or all."""
    track: float
    first: float
    last: float
    wholly: float


class Hidden(NamedTuple):
    share: float  # of the live bullets: those that the video chip leaves out in whole or part
    longest: int  # frames in a row in which one was wholly unseen
    unseen: float = 0  # the share that is wholly unseen


class RowFigure(NamedTuple):
    """A column of the report's tables, as bench/results/figures.c describes it."""
    name: str
    columns: str  # the group that it stands in
    label: str
    sublabel: str
    modelled: bool
    is_share: bool = False


class Row(NamedTuple):
    """One pool at one bullet count. `costs` lacks the operations that never happened."""
    bullets: int
    live: float  # the mean number moved a frame
    frame: Cost
    costs: dict[str, Cost]
    load: Cost  # of the scenario's own frames
    worst_load: float | None  # of the whole play, which is a minute; None if that was not played
    fps: float
    shares: dict[str, float]
    ram_bytes: int | None
    timeline: Timeline | None
    tracks: list[Track]
    handover: float  # the part of the display's share that submits or converts the sprites
    refused: int  # spawns that the full pool had no room for
    figures: dict[str, float]  # in a series' last row, by a RowFigure's name; 0 if missing
    hidden: Hidden | None
    left_out: list[LeftOut]

    @property
    def per_bullet(self) -> float:
        return self.for_one_bullet(self.frame.mean)

    @property
    def per_shown_bullet(self) -> float:
        return self.for_one_bullet(self.frame.mean + self.handover)

    def for_one_bullet(self, frame_cost: float) -> float:
        return frame_cost / (self.live or 1)


class Slowdown(NamedTuple):
    text: str
    safe: int | None  # the largest measured count up to which no frame is late
    late: int | None  # the smallest count with a late frame
    seconds: float | None = None  # how long `safe` was played for
    capacity: int | None = None  # of the larger build in which the point was found
    timeline: Timeline | None = None  # around the first late frame
    counts_frames: bool = False  # a recording has no count to vary, so it counts late frames
    safe_load: float | None = None  # the worst in the minute at `safe`
    late_load: float | None = None
    hidden: Hidden | None = None  # in the minute at `safe`

    @property
    def is_known(self) -> bool:
        return self.counts_frames or self.safe is not None or self.late is not None

    @property
    def is_lower_bound(self) -> bool:
        return not self.counts_frames and self.safe is not None and self.late is None

    @property
    def is_range(self) -> bool:
        return self.safe is not None and self.late is not None and self.late > self.safe + 1


class Look(NamedTuple):
    colour: str = "#777777"
    marker: str = "o"
    dashes: tuple[float, ...] = ()


class Verdict(NamedTuple):
    """How a figure changed, as `compare` puts it."""
    text: str
    kind: str  # "gain", "loss" or "neither"


class Change(NamedTuple):
    verdict: Verdict
    slowdown: Verdict
    bullets: int | None  # the largest count in both files
    per_bullet: tuple[float, float] | None  # at that count, before and after
    hidden: Verdict | None = None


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
    has_display_code: bool
    bullets_shown: int  # at most; 0 for any number

    @property
    def short_title(self) -> str:
        return self.title.partition(",")[0]

    @property
    def reserved_text(self) -> str:
        return f"{self.reserved * 100:.3g}%"

    @property
    def reserve_notes(self) -> list[str]:
        """To go wherever the machine is named, lest its figures be read as its real limit."""
        return [f"{self.reserved_text} reserved"] if self.reserved else []


@dataclass
class Series:
    """One build of one pool, over rising bullet counts."""
    machine: Machine
    pool: str
    cflags: str
    capacity: int
    rows: list[Row]
    slowdown: Slowdown
    checked: bool
    worst_load: float  # at the largest count, in a minute of play if one was played
    game_notes: list[str] | None = None  # only for a game's own code: what was left uncounted
    speedup: float | None = None
    is_baseline: bool = False
    tied_with_next: bool = False
    label: str = ""
    look: Look = Look()
    before: "Series | None" = None
    change: Change | None = None

    @property
    def last(self) -> Row:
        return self.rows[-1]

    @property
    def has_whole_plays(self) -> bool:
        """An older file's rows have only their first few seconds."""
        return self.last.worst_load is not None

    def worst_load_of(self, row: Row) -> float | None:
        if row is self.last:
            return self.worst_load
        return row.worst_load if self.has_whole_plays else row.load.max

    @property
    def worst_loads(self) -> dict[int, float]:
        """By count, with the two counts on either side of the slowdown point."""
        loads = {row.bullets: load for row in self.rows
                 if (load := self.worst_load_of(row)) is not None}
        point = self.slowdown
        for count, load in ((point.safe, point.safe_load), (point.late, point.late_load)):
            if (count is not None and load and not point.capacity
                    and self.rows[0].bullets <= count < self.last.bullets):
                loads[count] = max(load, loads.get(count, 0))
        return dict(sorted(loads.items()))

    @property
    def slowdown_text(self) -> str:
        return self.change.slowdown.text if self.change else self.slowdown.text

    @property
    def worst_spawn(self) -> float | None:
        return max((row.costs["spawn"].max for row in self.rows if "spawn" in row.costs),
                   default=None)


@dataclass
class Group:
    """The series that can be compared with each other, fastest first."""
    machine: Machine
    scenario: str
    format: str
    unit: str
    scenario_summary: str
    figures: list[RowFigure]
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
                           *self.formats, self.slots))

    @property
    def formats(self) -> list[str]:
        """Its format, or none if it holds only games, which have formats of their own."""
        return [self.format] if any(one.game_notes is None for one in self.series) else []

    @property
    def slots(self) -> str:
        sizes = sorted({series.capacity for series in self.series})
        return f"{sizes[0]:,}{f' to {sizes[-1]:,}' * (len(sizes) > 1)} slots"

    @property
    def tests_hits(self) -> bool:
        """Whether its frames include collision, as a game's do."""
        return any(series.last.shares.get("hit") for series in self.series)

    @property
    def recorded(self) -> bool:
        return all(series.slowdown.counts_frames for series in self.series)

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
    def furthest(self) -> int:
        """The largest count that a row or a slowdown point stands at."""
        return max(self.most_bullets, *(series.slowdown.safe or 0 for series in self.series))

    def is_past_sprites(self, series: Series) -> bool:
        """Whether its slowdown point is more bullets than the video chip has sprites, with no
        display code to make up for that."""
        return (0 < self.machine.sprite_limit < (series.slowdown.safe or 0)
                and not self.machine.has_display_code)

    def seen_at_point(self, series: Series) -> float:
        """How many are drawn whole. The share is of the mean frame, which is not as full as the
        point, so the table's size still applies. An older file has nothing but that."""
        safe, hidden = series.slowdown.safe or 0, series.slowdown.hidden
        return min(safe * (1 - (hidden.share if hidden else 0)), self.machine.bullets_shown or safe)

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


class Routine(NamedTuple):
    """A function that `time` counted, on one machine and with one set of flags."""
    function: str
    label: str
    cycles: float
    least: float | None
    most: float | None
    code_bytes: int | None
    frame_share: float | None
    look: Look = Look("#0077BB")


@dataclass
class Results:
    version: str
    seed: str
    compilers: dict[str, str]
    groups: list[Group]
    skipped: list[Absence]
    failures: list[Absence]
    player: list[PlayerCost]
    routines: list[Routine]
    pool_summaries: dict[str, str]


def teaching_order(pool: str) -> tuple[int, str]:
    """Sort key: the built-in pools as they are taught, then users' pools by name."""
    return BUILT_IN_POOLS.index(pool) if pool in BUILT_IN_POOLS else len(BUILT_IN_POOLS), pool
