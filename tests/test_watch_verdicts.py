"""`watch` on a few seeded games, each with a trait that is easy to misjudge. See games/plan.py."""
import json

import pytest

from games.plan import draw_plan, step_at
from games.truth import find_truth
from games.verdicts import mistakes, true_exit_code, watch_arguments

PLAIN = {"pace": 1, "other_pace": 1, "title": 0, "pause": 0, "loading": 0,
         "switches_to_50_hz": False}
GAMES = {
    "work in the interrupt": dict(machine="msx", wait="interrupt", trouble="ramp", uses_bios=True),
    "counter cleared late": dict(machine="msx", wait="cleared_late", trouble="spikes", pace=2,
                                 other_pace=2),
    "two halts": dict(machine="msx", wait="halt", trouble="none", pace=2, other_pace=2, pause=25),
    "switch to 50 Hz": dict(machine="msx", wait="halt", trouble="none", title=70,
                            switches_to_50_hz=True),
    "long DMA": dict(machine="megadrive", wait="flag", trouble="dma", reads_vectors=True),
    "spikes": dict(machine="megadrive", wait="video", trouble="spikes", loading=12),
    "catching up": dict(machine="megadrive", wait="catch_up", trouble="spikes"),
}
SEEDS = {
    "a race that only the faster CPU wins": 31137,
    "two marks in one loop": 31177,
    "on time by a few cycles": 31184,
    "a blank on the step into the wait": 56009,
    "a wait that calls a background task": 42094,
    "interrupts within the work of an interrupt": 50033,
    "a long job in an interrupt, which the next ones break into": 60012,
    "a wait that only a later scene has to wait in": 60044,
    "a loop of work that ends just after an interrupt by chance": 90046,
    "start-up that overruns a pace which the game goes on to keep": 100161,
}


@pytest.mark.emulators
@pytest.mark.parametrize("name", [*GAMES, *SEEDS])
def test_the_verdict_is_the_games_own(bench, name):
    plan = draw_plan(SEEDS[name]) if name in SEEDS else draw_plan(name, **{**PLAIN, **GAMES[name]})
    plan.build(bench.folder)
    truth = find_truth(plan, bench.folder)
    assert (truth.late_frames > 0) == (plan.trouble != "none")
    assert (truth.lost_refreshes > 0) == (plan.trouble != "none" and plan.wait != "catch_up")
    bench(*watch_arguments(plan, truth), code=true_exit_code(truth))
    result = json.loads((bench.folder / "watch.json").read_text())["watch"]
    assert list(mistakes(plan, truth, result)) == []
    assert result["load"] is not None
    assert result["cycles_per_refresh"] == pytest.approx(plan.refresh, abs=1)


@pytest.mark.emulators
@pytest.mark.parametrize("machine", ["msx", "megadrive"])
@pytest.mark.parametrize("wait", ["halt", "counter", "nested_interrupt"])
def test_a_game_too_light_for_the_slowest_cpu_has_its_true_load(bench, machine, wait):
    plan = draw_plan("light", **{**PLAIN, "pace": 2, "other_pace": 2}, machine=machine, wait=wait,
                     trouble="none", uses_bios=False, music=0, draw=1)
    plan.steps = [step_at(plan, 0.22 * plan.refresh / plan.budget(2), 2)] * 40
    plan.build(bench.folder)
    truth = find_truth(plan, bench.folder)
    bench(*watch_arguments(plan, truth))
    result = json.loads((bench.folder / "watch.json").read_text())["watch"]
    assert result["load"] is not None
    assert list(mistakes(plan, truth, result)) == []
