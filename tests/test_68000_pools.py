"""The 68000's pools in assembly: tuned's short cuts are exact, and where it leads.

Emulated cycles are counted, so nothing here is timed.
"""
import random
from collections import defaultdict

import pytest

from conftest import ROOT

STRAIGHT = ("steady", "ring", "churn", "bomb", "aimed", "spiral", "diagonal", "fragmented",
            "dogfight")
STEERED = ("accelerating", "curving", "homing", "splitting")


def scenarios(names):
    return [word for name in names for word in ("--scenario", name)]


def frames_by_pool(rows):
    found = defaultdict(dict)
    for row in rows:
        found[row["scenario"]][row["pool"]] = row
    return found


def boxes_that_drift(rng):
    """A box runs at the fastest pace that tuned still watches, and now and then faster."""
    left, top, size, dx, dy = 100, 100, 7, 6, 6
    while True:
        if rng.random() < 0.1:
            dx, dy = rng.choice((-6, 6)), rng.choice((-6, 6))
        dx = 6 if left < -10 else -6 if left > 260 else dx
        dy = 6 if top < -10 else -6 if top > 210 else dy
        pace = 1 if rng.random() < 0.97 else rng.choice((2, 9))
        left, top = left + pace * dx, top + pace * dy
        size = size if rng.random() < 0.97 else rng.choice((0, 7, 30, 63, 64))
        box = (left, top, left + size, top + size)
        if rng.random() < 0.04:
            yield []
        yield [box] if rng.random() < 0.95 else [box, (left - 40, top, left, top + 40)]


def boxes_in_crowds(rng):
    """Counts on both sides of the one at which tuned builds its index, and of every height."""
    while True:
        corners = [(rng.randint(-40, 300), rng.randint(-120, 280))
                   for _ in range(rng.choice((0, 3, 4, 7, 12, 12)))]
        yield [(left, top, left + rng.choice((0, 40)), top + rng.choice((0, 1, 1, 17, 96, 97)))
               for left, top in corners]


def script(boxes, seed):
    """The fastest bullets come last, since the watch allows for the top speed so far."""
    rng = random.Random(seed)
    lines = ["[speeds]", "1 = 0.9", "2 = 2", "3 = 16", "[events]"]
    for frame, frames_boxes in zip(range(3000), boxes(rng)):
        for _ in range((2, 4, 10)[frame // 1000]):
            lines.append(f"spawn = {rng.randint(-2, 272)}, {rng.randint(-2, 223)}, "
                         f"{1 + frame // 1000}, {rng.randrange(0, 256, 8)}")
        lines.append(f"move = {frame % 3}")
        lines += ["hit = {}, {}, {}, {}".format(*box) for box in frames_boxes]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("machine, number_format", [("x68000", "16.16"), ("megadrive", "10.6")])
def test_tuneds_short_cuts_miss_no_bullet(fast_bench, machine, number_format):
    files = [fast_bench.write(f"{boxes.__name__}.ini", script(boxes, seed=1))
             for boxes in (boxes_that_drift, boxes_in_crowds)]
    rows = fast_bench.rows("--machine", machine, "--format", number_format, "--pool", "tuned",
                           "--capacity", 100, *scenarios(files), "--brief")
    assert [(row["verified"], row["live"]["max"]) for row in rows] == [(True, 100)] * 2


def whole_cost(row):
    """The mean frame, with what the game then pays to submit or convert the pool's sprites."""
    return row["frame"]["mean"] + row["shares"]["handover"]


def against(bench, rival, names, machine, number_format, count):
    found = frames_by_pool(bench.rows(
        "--machine", machine, "--format", number_format, "--pool", "tuned", "--pool", rival,
        *scenarios(names), "--bullets", count, "--capacity", count, "--brief"))
    assert len(found) == len(names)
    return {name: (rows["tuned"], rows[rival]) for name, rows in found.items()}


@pytest.mark.sweep
@pytest.mark.parametrize("machine, number_format, count", [
    ("x68000-patched", "16.16", 16), ("x68000-patched", "16.16", 80),
    ("megadrive", "10.6", 16), ("megadrive", "10.6", 80)])
def test_tuned_beats_hand_scan_in_the_mean_and_the_worst_frame(fast_bench, machine, number_format,
                                                               count):
    found = against(fast_bench, "hand-scan", STRAIGHT + STEERED, machine, number_format, count)
    assert [name for name, (tuned, rival) in found.items()
            if whole_cost(tuned) >= whole_cost(rival)
            or tuned["load"]["max"] >= rival["load"]["max"]] == []


def test_with_stock_xsp_tuned_leads_only_in_the_dogfight(fast_bench):
    """hand-scan hands each sprite over from its registers, and tuned needs a second loop."""
    found = against(fast_bench, "hand-scan", STRAIGHT + STEERED, "x68000", "16.16", 32)
    assert {rival["shares"]["handover"] for _, rival in found.values()} == {0}
    assert [name for name, (tuned, rival) in found.items()
            if whole_cost(tuned) < whole_cost(rival)] == ["dogfight"]


def test_a_sprite_from_registers_costs_what_xsp_set_asm_does(fast_bench):
    """`time` counts 132 cycles for the routine in XSP's released sample."""
    done = fast_bench("time", ROOT / "core/sprite_put.m68k.S", "sprite_put_registers", "d0=10",
                      "d1=10", "--machine", "x68000")
    assert done.stdout.splitlines()[2].split()[:2] == ["x68000", "132"]


def test_the_dogfight_leaves_no_slot_empty(fast_bench):
    rows = fast_bench.rows("--machine", "megadrive", "--pool", "hand-scan", "--capacity", 40,
                           "--scenario", "dogfight", "--brief")
    assert rows[-1]["live"]["max"] == 40


@pytest.mark.sweep
@pytest.mark.parametrize("machine, number_format, lead", [
    ("x68000", "16.16", 1.15), ("x68000-patched", "16.16", 1.6), ("megadrive", "10.6", 1.7)])
def test_tuned_steers_faster_than_struct_argument(fast_bench, machine, number_format, lead):
    """Its lead is least with few bullets."""
    found = against(fast_bench, "struct-argument", STEERED, machine, number_format, 16)
    assert min(whole_cost(rival) / whole_cost(tuned) for tuned, rival in found.values()) >= lead


def test_a_burst_of_spawns_costs_hand_scan_the_same_for_each(fast_bench):
    rows = fast_bench.rows("--machine", "x68000", "--pool", "hand-scan", "--scenario", "bomb",
                           "--bullets", "16,256", "--brief")
    assert rows[0]["spawn"]["max"] == rows[1]["spawn"]["max"]


def test_a_mega_drive_bullet_takes_150_cycles_a_frame(fast_bench):
    row, = fast_bench.rows("--machine", "megadrive", "--pool", "tuned", "--format", "10.6",
                           "--scenario", "aimed", "--bullets", 80, "--capacity", 80, "--brief")
    assert row["frame"]["mean"] <= 150 * row["live"]["mean"]


def test_an_x68000_keeps_up_with_256_aimed_bullets(fast_bench):
    row, = fast_bench.rows("--machine", "x68000", "--pool", "tuned", "--scenario", "aimed",
                           "--bullets", 256, "--brief")
    assert (row["live"]["max"], row["late_frames"]) == (256, 0)


def test_straight_bullets_pay_nothing_for_steering(fast_bench):
    """A build that can steer costs a little more for each call, and the same for each bullet."""
    rows = fast_bench.rows("--machine", "x68000", "--pool", "tuned", "--bullets", "64,256",
                           "--cflags=-DPOOL_STEERING=0", "--cflags=-DPOOL_STEERING=1", "--brief")
    extra = defaultdict(float)
    for row in rows:
        extra[row["bullets"]] += row["frame"]["mean"] * (1 if "=1" in row["cflags"] else -1)
    assert 0 < extra[64] < 150 and extra[256] == pytest.approx(extra[64], abs=1)
