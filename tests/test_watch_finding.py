"""`watch` finds the main loop and the waits of games that hide them. See games/ramp.m68k.S."""
import pytest

import games
from test_watch import LIVE, check_ramp, watch


@pytest.mark.emulators
@pytest.mark.parametrize("macros", [("WAIT_VIDEO", "UNROLLED"), ("WAIT_IN_TASK",),
                                    ("WAIT_VIDEO", "COPIED_TEST")])
def test_a_frame_is_one_step_of_the_game(bench, macros):
    games.build(bench.folder, "megadrive", *macros)
    check_ramp(watch(bench, "megadrive", *LIVE), "megadrive")


@pytest.mark.emulators
def test_a_wait_is_found_however_late_the_game_comes_to_it(bench):
    games.build(bench.folder, "megadrive", "WAIT_IN_THREE_PLACES", "MOST=110")
    result = watch(bench, "megadrive", *LIVE, seconds=2.3)
    assert len(result["waits"]) == 3
    assert result["load"]["max"] == pytest.approx(0.94, abs=0.02)
