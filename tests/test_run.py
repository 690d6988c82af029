"""What `run` measures, and the files that it writes."""
import csv
import json
import math
import os
import pty
import re
import subprocess

import pytest

from broken_pools import ARRAY, MOVE, edited
from conftest import ROOT

CLASSIC = ["parallel-arrays", "array-scan", "array-padded", "malloc-list", "static-freelist",
           "struct-argument"]
SCENARIOS = ["steady", "ring", "spiral", "aimed", "churn", "bomb", "fragmented", "diagonal"]

GAME = ROOT / "examples/game-from-sources/shots.ini"
FREE = "*bullet = bullets[--count];"

EMPTY_68000 = """
        .globl pool_init, pool_spawn, pool_move, pool_hit
pool_hit: moveq #0, d0
pool_init:
pool_spawn:
pool_move: rts
"""
EMPTY_Z80 = """
        .area _CODE
_pool_hit:: ld de, #0
_pool_init::
_pool_spawn::
_pool_move:: ret
"""


def each(option, values):
    return [word for value in values for word in (option, value)]


def by_pool(rows):
    return {row["pool"]: row for row in rows}


@pytest.mark.parametrize("cflags", ["-O0", "-O2"])
@pytest.mark.parametrize("machine, source, call_and_return", [
    ("x68000", EMPTY_68000, 20 + 16),  # jsr (xxx).l, rts
    ("msx", EMPTY_Z80, 17 + 10 + 2),  # call, ret, and a wait on each
])
def test_the_glue_costs_nothing(bench, machine, source, call_and_return, cflags):
    row, = bench.rows("--machine", machine, "--pool", bench.write("empty.s", source),
                      "--bullets", 0, "--cflags", cflags)
    assert row["move"]["mean"] == row["frame"]["max"] == row["init"] == call_and_return


def test_the_classic_pools_cost_what_their_designs_imply(fast_bench):
    rows = by_pool(fast_bench.rows(*each("--pool", CLASSIC), "--bullets", 256))
    assert all(row["verified"] and row["unit"] == "cycles" for row in rows.values())
    assert 400 <= rows["struct-argument"]["move"]["mean"] / 256 <= 480
    assert rows["array-scan"]["spawn"]["max"] > 20 * rows["static-freelist"]["spawn"]["max"]
    assert rows["malloc-list"]["free"]["mean"] > rows["static-freelist"]["free"]["mean"] > 0
    assert rows["array-scan"]["ram_bytes"] == 22 * 256
    assert rows["array-padded"]["ram_bytes"] == 32 * 256
    assert rows["malloc-list"]["ram_bytes"] > 26 * 256


@pytest.mark.parametrize("machine, number_format", [("msx", "8.8"), ("msx", "16.16"),
                                                    ("megadrive", "int"), ("host", "16.16")])
def test_every_classic_pool_runs(fast_bench, machine, number_format):
    rows = fast_bench.rows(*each("--pool", CLASSIC), "--machine", machine, "--format",
                           number_format, "--capacity", 16, "--bullets", 8)
    assert [row["pool"] for row in rows] == CLASSIC
    for row in rows:
        assert row["verified"] and row["code_bytes"] > 0
        assert all(0 < row[call]["mean"] <= row[call]["max"] for call in ("move", "hit", "frame"))
        assert row["spawn"]["count"] > 0


# Its move has a path for a leaver that is short enough to count by hand.
COUNTED_POOL = r"""/* pool-formats: int */
#include "pool.h"
#define TEXT(x) #x
#define NUMBER(x) TEXT(x)
typedef struct { int16_t x, y, vx, vy, type; } Bullet;
Bullet bullets[POOL_CAPACITY];
int16_t count, moves;
void pool_init(void) { count = moves = 0; }
void pool_spawn(int16_t x, int16_t y, uint8_t type, uint8_t angle) {
    const Velocity *v = &bullet_velocity[type][angle];
    if (count < POOL_CAPACITY) bullets[count++] = (Bullet){x, y, v->x, v->y, type};
}
void keep(const Bullet *b) {
    sprite_put(b->x, b->y, bullet_kinds[b->type].pattern, bullet_kinds[b->type].attr);
    bullets[count++] = *b;
}
void dawdle(void) { for (volatile int16_t i = ++moves * 37 & 255; i > 0; i--) {} }
uint16_t pool_hit(const PoolBox *box) {
    int16_t all = count;
    count = 0;
    for (Bullet *b = bullets; b < bullets + all; b++)
        if (b->x < box->left || b->x > box->right || b->y < box->top || b->y > box->bottom)
            bullets[count++] = *b;
    return all - count;
}
__asm__(".text; .globl pool_move; pool_move: jsr dawdle; movem.l %d2/%a2,-(%sp)\n"
        "lea bullets,%a2; move.w count,%d2; clr.w count; bra.s 4f\n"
        "1: move.w 4(%a2),%d0; add.w %d0,(%a2); move.w 6(%a2),%d0; add.w %d0,2(%a2)\n"
        "cmpi.w #" NUMBER(FIELD_MAX_X) ",(%a2); bhi.s 2f\n"
        "cmpi.w #" NUMBER(FIELD_MAX_Y) ",2(%a2); bhi.s 2f\n"
        "pea (%a2); jsr keep; addq.l #4,%sp; bra.s 3f\n"
        "2: .fill 25, 2, 0x4E71\n"
        "3: lea 10(%a2),%a2\n"
        "4: dbra %d2,1b; movem.l (%sp)+,%d2/%a2; rts");
"""


def test_free_is_the_cost_that_was_built_in_however_the_moves_vary(fast_bench):
    adds, by_a_side, by_an_end, nops, loop = 52, 12 + 10, 12 + 8 + 16 + 10, 25 * 4, 8 + 10
    rows = fast_bench.rows("--pool", fast_bench.write("counted.c", COUNTED_POOL), "--format", "int",
                           *each("--scenario", ("steady", "churn", "aimed")), "--bullets", "8,48")
    assert [row["free"]["mean"] for row in rows] == 6 * [
        adds + (by_a_side + by_an_end) / 2 + nops + loop]


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_free_is_steady_in_a_pool_whose_moves_are_not(fast_bench, machine):
    rows = fast_bench.rows("--pool", "tuned", "--machine", machine, "--bullets", "32,64,100,128")
    costs = [row["free"]["mean"] for row in rows]
    assert 0 < max(costs) < 1.5 * min(costs)


def test_results_are_the_same_for_any_jobs_and_name_no_path(bench, fast_bench):
    arguments = ["run", "--machine", "x68000", "--machine", "msx", "--pool", "array-scan",
                 "--pool", ROOT / ARRAY, "--capacity", 8, "--reserve", "45%", "--json", "-"]
    first = fast_bench(*arguments, "--jobs", 1).stdout
    assert first == bench(*arguments, "--jobs", 5).stdout
    assert first != fast_bench(*arguments, "--seed", 2).stdout
    assert str(ROOT) not in first and str(bench.folder) not in first


def test_threads_that_share_one_search_find_the_same_point(bench, fast_bench):
    arguments = ["run", "--pool", "array-scan", "--scenario", "aimed", "--capacity", 32,
                 "--bullets", 32, "--reserve", "80%", "--slowdown", "--json", "-"]
    alone = fast_bench(*arguments, "--jobs", 1).stdout
    assert 0 < json.loads(alone)["summary"][0]["slowdown"]["safe"] < 32
    assert alone == bench(*arguments, "--jobs", 3).stdout


def test_load_and_fps_follow_the_profile(fast_bench):
    row, = fast_bench.rows("--pool", "array-scan", "--bullets", 180, "--reserve", 1000)
    timeline = row["timeline"]
    for cost, sprites, load in zip(timeline["cost"], timeline["sprites"], timeline["load"]):
        assert load == pytest.approx((cost + 13980 + 250 * sprites + 1000) * 1.03 / 180317, 1e-5)
    refreshes = sum(map(math.ceil, timeline["load"]))
    assert 256 < refreshes < 512
    assert row["fps"] == pytest.approx(55.458 * 256 / refreshes, abs=0.001)
    assert row["late_frames"] == len(timeline["late"]) == refreshes - 256


def test_a_reserve_in_percent_adds_that_much_load(bench):
    arguments = ["--pool", "malloc-list", "--bullets", 8]
    plain, reserved = bench.rows(*arguments) + bench.rows(*arguments, "--reserve", "40%")
    assert reserved["load"]["max"] - plain["load"]["max"] == pytest.approx(0.4, abs=1e-5)


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_each_scenario_scales_to_the_count(fast_bench, machine):
    rows = fast_bench.rows("--machine", machine, "--pool", "struct-argument", "--bullets", 48,
                           *each("--scenario", SCENARIOS))
    assert [row["scenario"] for row in rows] == SCENARIOS
    for row in rows:
        assert 44 <= max(row["timeline"]["sprites"]) <= 48, row["scenario"]
    assert rows[SCENARIOS.index("aimed")]["hit"]["count"] == 256
    assert rows[SCENARIOS.index("bomb")]["timeline"]["sprites"].count(0) > 50


def test_the_tutorials_first_steps_run(bench):
    row, = bench.rows("--pool", "parallel-arrays", "--format", "int", "--capacity", 1,
                      "--scenario", "diagonal", "--bullets", 1)
    assert {(track[4], track[5]) for track in row["tracks"]} == {(4, 4)}


def test_pairings_that_cannot_work_are_listed(bench):
    document = bench.results("--machine", "x68000", "--machine", "msx", "--format", "8.8",
                             "--pool", "array-padded", "--pool", "parallel-arrays",
                             "--capacity", 700, "--bullets", 1)
    assert [(row["machine"], row["pool"]) for row in document["results"]] == [
        ("msx", "parallel-arrays")]
    reasons = {(skip["machine"], skip["pool"]): skip["reason"] for skip in document["skipped"]}
    assert "reaches 272" in reasons["x68000", "array-padded"]
    assert re.match(r"core/pools/array-padded.c:\d+: the image is too large",
                    reasons["msx", "array-padded"])


@pytest.mark.parametrize("statement, says", [("*(volatile int *)0 = 1;", "crash: Segmentation"),
                                             ("for (;;) {}", "runaway call")])
def test_on_the_host_a_crash_or_hang_spares_the_other_pools(bench, statement, says):
    bench.write("bad.c", edited(ARRAY, MOVE, MOVE + statement + "\n"))
    document = bench.results("--machine", "host", "--pool", "bad.c", "--pool", "static-freelist",
                             "--bullets", 8, code=1)
    row, = document["results"]
    assert (row["pool"], row["unit"]) == ("static-freelist", "ns")
    assert row["frame"]["low"] <= row["frame"]["mean"] <= row["frame"]["high"]
    assert re.search(says + r".*in pool_move \(bad\.c:\d+\)", document["failures"][0]["reason"])


def test_the_table_ranks_the_pools_and_is_plain_in_a_pipe(bench):
    done = bench("run", "--pool", "array-scan", "--pool", "struct-argument", "--bullets", "8,32")
    assert re.search(r"\n  struct-argument .*x +32\+.*\n  array-scan .* 1\.00x", done.stdout)
    assert "times as fast as array-scan" in done.stdout
    assert "\033" not in done.stdout and done.stderr == ""


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_style(bench, no_color):
    reader, terminal = pty.openpty()
    subprocess.run([bench.program, "run", "--pool", "array-scan", "--bullets", "8"], check=True,
                   stdout=terminal, stderr=terminal,
                   env={**bench.environment, "TERM": "xterm", "NO_COLOR": no_color})
    shown = os.read(reader, 65536)
    while b"modelled." not in shown:
        shown += os.read(reader, 65536)
    os.close(reader)
    os.close(terminal)
    assert b"counting cycles: 100%" in shown
    assert (b"\033[1m" in shown) == (no_color == "")


def test_the_exports_carry_the_same_figures_and_no_formulas(bench):
    bench.write('=1+1, "x".c', (ROOT / ARRAY).read_text())
    bench("run", "--pool", '=1+1, "x".c', "--bullets", 8, "--json", "r.json", "--csv", "r.csv",
          "--frames", "f.csv", "--google-benchmark", "new/g.json")
    row, = json.loads((bench.folder / "r.json").read_text())["results"]
    line, = csv.DictReader((bench.folder / "r.csv").read_text().splitlines())
    assert (line["pool"], line["cflags"]) == ('\'=1+1, "x"', "'-O2")
    assert float(line["frame_mean"]) == row["frame"]["mean"]
    frames = csv.DictReader((bench.folder / "f.csv").read_text().splitlines())
    assert [int(frame["cost"]) for frame in frames] == row["timeline"]["cost"]
    benchmark = json.loads((bench.folder / "new/g.json").read_text())["benchmarks"][0]
    assert benchmark["name"].endswith("/frame/8") and benchmark["time_unit"] == "ns"
    assert (benchmark["cycles"], benchmark["iterations"]) == (row["frame"]["mean"], 256)
    assert benchmark["real_time"] == benchmark["cpu_time"] == pytest.approx(
        100 * row["frame"]["mean"])


def test_google_benchmark_names_pair_across_flags_and_differ_within_a_file(fast_bench):
    def names(*flags):
        said = fast_bench("run", "--machine", "megadrive", "--pool", "dense", "--pool", GAME,
                          "--bullets", 1, *each("--cflags", flags), "--google-benchmark",
                          "-").stdout
        return [benchmark["name"] for benchmark in json.loads(said)["benchmarks"]
                if "/move/" in benchmark["name"]]

    assert names() == names("-O0")
    assert len(set(names("-O2", "-O0"))) == 4


def test_a_game_is_given_no_hit_test_or_format_that_it_lacks(bench):
    said = bench("run", "--pool", GAME, "--bullets", 1, "--json", "r.json").stdout
    document = json.loads((bench.folder / "r.json").read_text())
    assert document["results"][0]["hit"]["count"] == 0 and "16.16" not in said
    assert "play_sound" in document["context"]["pools"]["shots"]["game_notes"][0]
    assert "shots (unchecked) calls no separate hit test" in bench(
        "run", "--pool", GAME, "--pool", "dense", "--bullets", 1, "--scenario", "aimed").stdout


def test_an_earlier_run_can_be_merged_unless_it_clashes(bench):
    arguments = ["--pool", "dense", "--bullets", 1]
    bench("run", *arguments, "--scenario", "aimed", "--json", "first.json")
    both = bench.results(*arguments, "--merge", "first.json")
    assert [line["scenario"] for line in both["summary"]] == ["aimed", "steady"]
    assert set(both["context"]["scenarios"]) == {"aimed", "steady"}
    for clash, says in ((["--scenario", "aimed"], "also has aimed"), (["--seed", 2], "same seed"),
                        (["--reserve", 9], "x68000")):
        assert says in bench("run", *arguments, *clash, "--merge", "first.json", "--json", "-",
                             code=2).stderr


def test_thinking_is_a_share_of_the_move(bench):
    straight, steered = bench.rows("--pool", ROOT / "tests/pools/plain_steering.c", "--bullets", 8,
                                   "--scenario", "steady", "--scenario", "curving")
    assert straight["shares"]["think"] == 0 < steered["shares"]["think"] < steered["shares"]["move"]
