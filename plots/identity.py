"""Gives each series its label and look."""

from itertools import cycle

from .model import BUILT_IN_POOLS, Group, Look, Results, Series

# Paul Tol's "muted" scheme, made for colour-blind readers. Pools whose curves nearly coincide
# get colours far apart in lightness, and no pool is told by its colour alone.
BUILT_IN_LOOKS = dict(zip(BUILT_IN_POOLS, (
    Look("#DDCC77", "s"), Look("#882255", "o"), Look("#88CCEE", "D"), Look("#999933", "v"),
    Look("#CC6677", "^"), Look("#44AA99", "P"), Look("#AA4499", "X"), Look("#56657A", "<"),
    Look("#117733", "p"), Look("#332288", "*"))))
OWN_COLOURS = ("#EE7733", "#0077BB", "#555555", "#EE3377", "#8C510A")
OWN_MARKERS = ("h", ">", "<", "d")
BUILD_DASHES = ((), (5, 1.5), (4, 1.2, 1, 1.2), (2.5, 2.5))


def identify(*files: Results) -> None:
    groups = [group for file in files for group in file.groups]
    own = sorted({series.pool for group in groups for series in group.series}
                 - set(BUILT_IN_POOLS))
    looks = BUILT_IN_LOOKS | {pool: Look(colour, marker) for pool, colour, marker
                              in zip(own, cycle(OWN_COLOURS), cycle(OWN_MARKERS))}
    for group in groups:
        for pool in {series.pool for series in group.series}:
            builds = sorted(_builds(group, pool), key=lambda one: (one.capacity, one.cflags))
            for series, dashes in zip(builds[::-1], cycle(BUILD_DASHES)):
                series.label = _label(series, builds)
                series.look = looks[pool]._replace(dashes=dashes)


def _builds(group: Group, pool: str) -> list[Series]:
    return [series for series in group.series if series.pool == pool]


def _label(series: Series, builds: list[Series]) -> str:
    """The pool's name, and only what tells this build from its others."""
    words = [series.pool]
    if len({build.cflags for build in builds}) > 1:
        own = [flag for flag in series.cflags.split()
               if not all(flag in build.cflags.split() for build in builds)]
        words += own or series.cflags.split()
    if len({build.capacity for build in builds}) > 1:
        words.append(f"({series.capacity} slots)")
    return " ".join(words) + " (unchecked)" * (not series.checked)
