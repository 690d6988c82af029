"""`watch` on games that depend on what MAME's saved states leave out."""
import shutil

import pytest

import games
from test_watch import LIVE, function, headless, watch

pytestmark = pytest.mark.emulators


def watch_ramp(bench, *macros):
    """The result, and how many times MAME was started."""
    games.build(bench.folder, "x68000", "MOST=20", *macros)
    starts = bench.write("starts", "")
    mame = bench.write("mame", '#!/bin/sh\necho >> "$STARTS"\nexec "$REAL_MAME" "$@"\n')
    mame.chmod(0o700)
    bench.environment |= {"BULLETBENCH_MAME": str(mame), "STARTS": str(starts),
                          "REAL_MAME": shutil.which("mame", path=headless(bench)["PATH"])}
    return watch(bench, "x68000", *LIVE), len(starts.read_text())


def test_a_game_is_traced_from_states_if_they_hold_it_and_else_from_its_start(bench):
    timed, from_states = watch_ramp(bench, "TIMER_D")  # some are saved with an interrupt waiting
    assert timed["late_frames"] == 0
    assert function(timed, "on_timer")["calls"] == pytest.approx(180317 / 11500, abs=0.5)

    counting, from_start = watch_ramp(bench, "COUNTS_IN_PATTERNS")
    assert function(counting, "delay")["worst_cycles"] == pytest.approx(
        1.03 * 10 * (800 + len(counting["frames"])), rel=0.02)
    assert from_start == from_states + 2  # the two that trace were started again
