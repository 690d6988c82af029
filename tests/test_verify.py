import re
import shlex
import subprocess
from pathlib import Path

import pytest

from broken_pools import (ARRAY, ASM_68000, ASM_Z80, BUGS, LUCKY_BUGS, STEERING, STEERING_BUGS,
                          edited)
from conftest import ROOT

DEFAULT_FORMATS = {"x68000": "16.16", "megadrive": "16.16", "host": "16.16", "msx": "8.8",
                   "msx-wide": "8.8"}


@pytest.mark.sweep
@pytest.mark.parametrize("name", BUGS)
def test_a_broken_pool_is_caught_shrunk_and_replayed(bench, name):
    if name.startswith("sdcc-") and b" 4.2." not in subprocess.check_output(["sdcc", "--version"]):
        pytest.skip("the bug is SDCC 4.2's")
    catch_shrink_and_replay(bench, name, BUGS[name])


@pytest.mark.sweep
@pytest.mark.parametrize("name", LUCKY_BUGS)
def test_a_pool_that_works_by_luck_is_caught_shrunk_and_replayed(fast_bench, name):
    catch_shrink_and_replay(fast_bench, name, LUCKY_BUGS[name])


@pytest.mark.sweep
@pytest.mark.parametrize("name", STEERING_BUGS)
def test_a_broken_pool_that_steers_is_caught_shrunk_and_replayed(fast_bench, name):
    catch_shrink_and_replay(fast_bench, name, STEERING_BUGS[name])


def catch_shrink_and_replay(bench, name, bug):
    pool = bench.write(name + Path(bug.base).suffix, edited(bug.base, bug.old, bug.new))
    report = bench("verify", "--pool", pool.name, "--machine", bug.machine,
                   "--format", bug.format or DEFAULT_FORMATS[bug.machine],
                   "--capacity", bug.capacity, code=1).stdout

    assert re.search(bug.says, report), report
    assert re.search(r"frame \d+: pool_", report)
    assert len(re.findall(r"^    (pool_|// and)", report, re.M)) <= bug.lines, report

    replay = shlex.split(re.search("To replay it: bulletbench (.*)", report)[1])
    assert re.search(bug.says, bench(*replay, code=1).stdout)
    right_pool = [ROOT / bug.base if word == pool.name else word for word in replay]
    assert "1 right, 0 wrong" in bench(*right_pool).stdout


@pytest.mark.sweep
@pytest.mark.parametrize("machine, level", [("x68000", "-O2"), ("msx", "-O2"), ("host", "-O0")])
def test_every_built_in_pool_is_right(fast_bench, machine, level):
    """The host's are built with sanitizers, which are slow to optimise and see no more for it."""
    report = fast_bench("verify", "--machine", machine, "--format", DEFAULT_FORMATS[machine],
                        "--cflags", level).stdout
    assert int(re.search(r"(\d+) right, 0 wrong", report)[1]) >= 9


@pytest.mark.sweep
@pytest.mark.parametrize("like, capacity, pools", [
    ("megadrive", 1, []),
    ("host", 7, ["dense", "tuned"]),
    ("msx", 1, ["tuned", "hand-scan"]),
    ("msx", 7, ["tuned", "hand-scan", "dense"]),
])
def test_small_pools_are_right_in_the_widest_narrow_field(fast_bench, like, capacity, pools):
    fast_bench.write("flat.ini",
                     f"[machine]\nlike = {like}\nfield_max_x = 239\nfield_max_y = 100\n")
    report = fast_bench("verify", "--machine", "flat.ini", "--capacity", capacity, "--seed",
                        capacity + 1, "--format", "8.8", "--cflags", "-O0",
                        *(word for pool in pools for word in ("--pool", pool))).stdout
    assert int(re.search(r"(\d+) right, 0 wrong", report)[1]) >= (2 * len(pools) or 9)


def test_a_new_pool_is_right_everywhere_and_is_not_overwritten(fast_bench):
    fast_bench("new", "mine")
    assert "9 right, 0 wrong" in fast_bench("verify", "--pool", "mine.c").stdout
    fast_bench.write("mine.c", "my work")
    assert "already exists" in fast_bench("new", "mine.c", code=2).stderr
    assert (fast_bench.folder / "mine.c").read_text() == "my work"


@pytest.mark.parametrize("machine, number_format", [("host", "10.6"), ("msx-wide", "8.8")])
def test_the_plain_pool_that_steers_is_right(bench, machine, number_format):
    report = bench("verify", "--pool", ROOT / STEERING, "--machine", machine, "--format",
                   number_format, "--capacity", 12).stdout
    assert re.search(r"steering .* ok\n", report)


def test_a_pool_with_its_field_written_in_is_right_on_that_field(fast_bench):
    fast_bench.write("fixed.c", re.sub("FIELD_MAX_.", "272", (ROOT / ARRAY).read_text()))
    fast_bench("verify", "--pool", "fixed.c", "--machine", "x68000", "--format", "16.16",
               "--capacity", 4)


@pytest.mark.parametrize("pool, machines", [(ASM_68000, ["x68000", "megadrive"]),
                                            (ASM_Z80, ["msx"])])
def test_assembly_is_checked_on_its_own_cpu_and_format(fast_bench, pool, machines):
    report = fast_bench("verify", "--pool", ROOT / pool).stdout
    for machine in machines:
        assert re.search(rf"{machine} +{DEFAULT_FORMATS[machine]} .* ok\n", report)
    assert f"{len(machines)} right, 0 wrong" in report


def test_a_declared_rounding_is_followed(bench):
    text = (ROOT / ARRAY).read_text().replace("FIXED_TO_PIXEL", "DIVIDED")
    bench.write("divides.c", "// pool-rounding: toward-zero\n#define DIVIDED(p) ((p) / FIXED_ONE)\n"
                + text)
    bench("verify", "--pool", "divides.c", "--machine", "x68000", "--format", "16.16")


def test_a_saved_failure_also_fails_run(bench):
    bench.write("edge.c", edited(ARRAY, "x > FIELD_MAX_X", "x >= FIELD_MAX_X"))
    bench("verify", "--pool", "edge.c", "--machine", "x68000", "--out", "saved", code=1)
    document = bench.results("--pool", "edge.c", "--scenario", "saved/edge.failure.ini", code=1)
    assert document["results"] == []
    assert "expected (x 272" in document["failures"][0]["reason"]
