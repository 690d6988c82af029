"""A slowdown point is one that a game can reach: it pays for the display, lasts, and is live."""
import csv
import json

import pytest

from broken_pools import ARRAY, MOVE, edited
from conftest import ROOT

STEADY = (ROOT / "bench/scenario/built-in/steady.ini").read_text()
FLOOD = "[emitter]\ncount = 12\nperiod = 4\nspread = 256\nkind = 3\n"
TRICKLE = "[emitter]\ncount = 10%\nperiod = 40\nspread = 256\nkind = 5\n"
STALL = "static uint16_t moves;\nif (++moves == 3000) for (volatile long i = 0; i < 9999; i++) {}\n"


def point(bench, *arguments):
    return bench.results("--brief", *arguments)["summary"][0]["slowdown"]


def test_the_point_is_the_first_count_that_is_late_in_a_minute_of_play(fast_bench):
    arguments = ["--pool", "array-scan", "--capacity", 72, "--reserve", "62%"]
    found = point(fast_bench, *arguments)
    minute = fast_bench.write("minute.ini", STEADY.replace("]\n", "]\nframes = 3328\n", 1))
    first_late = [next(row["bullets"] for row in fast_bench.rows(*arguments, "--brief", *longer)
                       if row["late_frames"]) for longer in (["--scenario", minute], [])]
    assert found["late"] == found["safe"] + 1 == first_late[0] < first_late[1]
    assert point(fast_bench, *arguments, "--bullets", 2, "--slowdown") == found


def test_a_late_count_below_some_that_hold_is_found(fast_bench):
    """With this seed 54 bullets have one late frame in the minute, and 55 to 57 have none."""
    arguments = ["--machine", "megadrive", "--pool", "hand-scan", "--capacity", 64, "--seed", 15,
                 "--reserve", "85.6%"]
    churn = (ROOT / "bench/scenario/built-in/churn.ini").read_text()
    minute = fast_bench.write("minute.ini", churn.replace("]\n", "]\nframes = 3596\n", 1))
    late = {row["bullets"]: row["late_frames"] > 0 for row in fast_bench.rows(
        *arguments, "--brief", "--scenario", minute, "--bullets", "50:58")}
    first = min(count for count in late if late[count])
    assert not late[first + 1], "the pool has changed, so this needs another seed"
    assert point(fast_bench, *arguments, "--scenario", "churn", "--bullets", 1,
                 "--slowdown")["late"] == first


def test_no_minute_is_claimed_for_a_scenario_that_replays_a_log(bench):
    bench.write("log.csv", "frame,x,y,type,angle\n0,50,50,8,0\n")
    mixed = bench.write("mixed.ini", "[scenario]\nlog = log.csv\n" + TRICKLE)
    arguments = ["--pool", "dense", "--scenario", mixed, "--bullets", 8]
    assert "seconds" not in point(bench, *arguments)
    assert "minute" not in bench("run", *arguments).stdout


@pytest.mark.parametrize("arguments, text", [
    (["--bullets", "1,80,256"], "80..255"), (["--bullets", 256], "<256"),
    (["--bullets", "0:16:8"], "16+"), (["--bullets", 0, "--reserve", "100%"], "always")])
def test_a_point_among_counts_that_were_not_measured_says_so(fast_bench, arguments, text):
    assert point(fast_bench, "--pool", "array-scan", *arguments)["text"] == text


def test_a_stall_late_in_the_minute_is_found_and_shown(bench):
    bench.write("stalls.c", edited(ARRAY, MOVE, MOVE + STALL))
    arguments = ["--pool", "stalls.c", "--bullets", 4]
    document = bench.results(*arguments)
    row, = document["results"]
    assert (row["late_frames"], row["play"]["late_frames"]) == (0, 1)
    found = document["summary"][0]["slowdown"]
    assert (found["text"], found["timeline"]["late"]) == ("<4", [2999])
    assert document["summary"][0]["worst_load"] > 1
    assert "OVER THE LIMIT" in bench("run", *arguments, "--limit-load", "90%", code=3).stderr


def test_the_csv_has_the_worst_load_of_the_minute_or_none(fast_bench):
    fast_bench.write("stalls.c", edited(ARRAY, MOVE, MOVE + STALL))
    fast_bench("run", "--pool", "stalls.c", "--capacity", 12, "--csv", "r.csv")
    with open(fast_bench.folder / "r.csv") as file:
        rows = list(csv.DictReader(file))
    played = [row for row in rows if row["load_max"] or row["late_frames"]]
    assert len(rows) == 13 and [row["bullets"] for row in played] == ["0", "1", "8", "12"]
    assert all(float(row["load_max"]) > 1 and row["late_frames"] == "1" for row in played)


def test_the_csv_ends_with_the_slowdown_point_of_each_rows_pool(fast_bench):
    document = fast_bench.results("--machine", "msx", "--pool", "dense", "--pool", "pointer-table",
                                  "--capacity", 24, "--bullets", "8,16", "--grow", "--csv", "r.csv")
    points = {line["pool"]: line["slowdown"] for line in document["summary"]}
    with open(fast_bench.folder / "r.csv") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 4 and points["dense"]["safe"] > 24 > points["pointer-table"]["safe"]
    assert list(rows[0]).index("shares_handover") == 36 and list(rows[0])[43] == "slowdown_text"
    for row in rows:
        found = points[row["pool"]]
        assert [row["slowdown_" + name] for name in ("text", "safe", "late", "capacity")] == [
            str(found.get(name, "")) for name in ("text", "safe", "late", "capacity")]
        assert float(row["slowdown_safe_load"]) == found["safe_load"] <= 1
        assert float(row["slowdown_hidden_share"]) == found["hidden"]["share"] > 0


def test_the_phase_of_the_interrupt_changes_no_figure(fast_bench):
    """`aimed` fires in every sixth frame, which at one phase always misses the dear one."""
    def measure(interrupt):
        fast_bench.write("phase.ini", f"[machine]\nlike = msx\ninterrupt = {interrupt}\n")
        document = fast_bench.results("--brief", "--machine", "phase.ini", "--pool", "dense",
                                      "--scenario", "aimed", "--capacity", 48, "--bullets", 24,
                                      "--reserve", "30%", "--slowdown")
        return document["results"][0], document["summary"][0]

    (row, summary), other = measure("0 0 9000"), measure("9000 0 0")
    assert (row, summary) == other and summary["slowdown"]["late"]
    dearest, mean = measure("9000"), measure("3000")
    assert (summary["worst_load"], summary["slowdown"]) == (dearest[1]["worst_load"],
                                                            dearest[1]["slowdown"])
    assert row["load"]["mean"] == pytest.approx(mean[0]["load"]["mean"])


def test_a_pool_that_keeps_up_when_full_is_grown_to_find_its_point(fast_bench):
    arguments = ["--pool", "dense", "--machine", "megadrive", "--bullets", 80, "--reserve", "65%"]
    document = fast_bench.results(*arguments, "--capacity", "sprites", "--grow")
    grown = document["summary"][0]["slowdown"]
    assert document["results"][0]["capacity"] == 80 < grown["safe"] < grown["capacity"]
    assert point(fast_bench, *arguments, "--capacity", grown["capacity"],
                 "--slowdown")["text"] == grown["text"]


def test_a_pool_is_grown_to_the_largest_that_fits(fast_bench):
    fast_bench.write("small.ini", "[machine]\nlike = megadrive\nram = 12K\n")
    arguments = ["--pool", "dense", "--machine", "small.ini", "--bullets", 16, "--capacity"]
    grown = point(fast_bench, *arguments, 16, "--grow")
    assert grown["text"] == f"{grown['capacity']}+"
    assert "RAM" in fast_bench("run", *arguments, grown["capacity"] + 16, code=2).stderr


def display_cost(bench, machine, pool, bullets):
    """The cycles that are charged in the mean frame, and its sprites."""
    row, = bench.rows("--machine", machine, "--pool", pool, "--bullets", bullets)
    sprites = row["timeline"]["sprites"]
    return row["shares"]["display"], sum(sprites) / len(sprites)


@pytest.mark.parametrize("machine, pool, bullets, base, each", [
    ("x68000", "struct-argument", 16, 8133, 164.4),
    ("x68000", "dense", 16, 8133, 164.4 + 180),
    ("x68000-patched", "dense", 16, 8133, 164.4),
    ("megadrive", "struct-argument", 16, 400, 19.1 + 82.8),
    ("megadrive", "struct-argument", 96, 400 + 80 * (19.1 + 82.8), 0),
    ("megadrive", ROOT / "tests/pools/plain_steering.c", 16, 400, 19.1)])
def test_the_display_charges_for_what_the_pool_left_undone(fast_bench, machine, pool, bullets, base,
                                                           each):
    cycles, sprites = display_cost(fast_bench, machine, pool, bullets)
    assert cycles == pytest.approx(base + each * sprites, abs=0.01)


def test_the_speed_up_includes_what_a_pool_leaves_to_the_display(bench):
    document = bench.results("--pool", "array-scan", "--pool", "dense", "--bullets", 16)
    scan, dense = document["results"]
    assert (scan["shares"]["handover"], round(dense["shares"]["handover"] / 16, -1)) == (0, 180)
    assert document["summary"][0]["speedup"] == pytest.approx(
        scan["frame"]["mean"] / (dense["frame"]["mean"] + dense["shares"]["handover"]), 1e-4)


def test_the_mega_drives_field_is_its_screen(bench):
    context = bench.results("--machine", "megadrive", "--pool", "dense", "--bullets", 0)["context"]
    machine = context["machines"]["megadrive"]
    assert (machine["field_max_x"], machine["field_max_y"]) == (319, 223)


def test_a_pattern_that_does_not_fit_is_never_called_on_time(bench):
    arguments = ["run", "--pool", "dense", "--capacity", 24, "--scenario",
                 bench.write("flood.ini", FLOOD)]
    said = bench(*arguments, "--json", "r.json", "--limit-load", "100%", code=3)
    document = json.loads((bench.folder / "r.json").read_text())
    row, = document["results"]
    assert (row["late_frames"], row["spawn"]["count"]) == (0, 12 * 64)
    assert row["refused"] == 12 * 64 - len(row["tracks"]) > 0
    assert document["summary"][0]["slowdown"]["text"] == f"{row['refused']} refused"
    assert f"refused {row['refused']} spawns" in said.stdout and "none late" not in said.stdout


def test_counts_are_live_bullets(fast_bench):
    document = fast_bench.results("--pool", "dense", "--capacity", 64, "--scenario",
                                  fast_bench.write("trickle.ini", TRICKLE))
    counts = [row["bullets"] for row in document["results"]]
    last = document["results"][-1]
    assert counts == sorted(set(counts))
    assert last["asked"] == 64 > 2 * last["bullets"] == 2 * max(last["timeline"]["sprites"])
    assert document["summary"][0]["slowdown"]["safe"] < 32


def test_bullets_that_are_always_there_are_counted(bench):
    crowd = bench.write("crowd.ini", TRICKLE + "[emitter crowd]\ncount = 20\nhold = yes\n")
    assert point(bench, "--pool", "dense", "--scenario", crowd, "--bullets", 0,
                 "--reserve", "99%")["text"] == "<20"


def test_the_load_limit_is_an_absolute_budget(bench):
    arguments = ["run", "--pool", "dense", "--bullets", 8, "--reserve", "70%", "--limit-load"]
    bench(*arguments, "80%")
    assert "OVER THE LIMIT of 75%: dense on x68000" in bench(*arguments, "75%", code=3).stderr
    assert "such as 80%" in bench(*arguments, "0.8", code=2).stderr
