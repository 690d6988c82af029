"""dense and tuned keep their lead. Emulated cycles are counted, so nothing here is timed."""
from collections import defaultdict

import pytest

from conftest import ROOT

FAST = ("dense", "tuned")
HARD_SCENARIOS = ("ring", "churn", "bomb", "aimed")


def repeated(option, values):
    return [word for value in values for word in (option, value)]


def whole_cost(row):
    """The mean frame, with what the game then pays to submit the pool's sprites."""
    return row["frame"]["mean"] + row["shares"]["handover"]


def leads(rows, cost_of):
    """For each scenario and count: each fast pool's speed-up over the best classic pool in C."""
    costs = defaultdict(dict)
    for row in rows:
        costs[row["scenario"], row["bullets"]][row["pool"]] = cost_of(row)
    found = {}
    for case, by_pool in costs.items():
        classic = [cost for pool, cost in by_pool.items() if pool not in (*FAST, "hand-scan")]
        assert len(classic) == 7
        found[case] = {pool: min(classic) / by_pool[pool] for pool in FAST}
    return found


@pytest.mark.sweep
@pytest.mark.parametrize("machine, dense, tuned", [
    ("x68000", 1.2, 1.4), ("x68000-patched", 2, 3), ("msx", 2, 5)])
def test_the_mean_frame_beats_every_classic_pool(fast_bench, machine, dense, tuned):
    rows = fast_bench.rows("--machine", machine, "--bullets", 256, "--brief")
    lead = leads(rows, whole_cost)["steady", 256]
    assert lead["dense"] >= dense and lead["tuned"] >= tuned


def test_the_z80_moves_a_bullet_in_220_cycles(fast_bench):
    row, = fast_bench.rows("--machine", "msx", "--pool", "tuned", "--bullets", 256, "--brief")
    assert row["move"]["mean"] <= 220 * 256


@pytest.mark.sweep
@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_the_worst_frame_beats_every_classic_pool(fast_bench, machine):
    rows = fast_bench.rows("--machine", machine, *repeated("--scenario", HARD_SCENARIOS),
                           "--bullets", "8,32,256", "--brief")
    found = leads(rows, lambda row: row["load"]["max"])
    assert len(found) == 12
    assert {case: lead for case, lead in found.items() if min(lead.values()) <= 1} == {}


@pytest.mark.sweep
@pytest.mark.parametrize("machine", ["x68000-patched", "msx"])
def test_each_step_towards_dense_is_a_gain(fast_bench, machine):
    steps = sorted(ROOT.glob("examples/steps/*.c"))
    rows = fast_bench.rows("--machine", machine, "--bullets", 256, "--brief",
                           *repeated("--pool", ["struct-argument", *steps, "dense"]))
    costs = [whole_cost(row) for row in rows]
    assert len(set(costs)) == 5 and costs == sorted(costs, reverse=True)


@pytest.mark.sweep
@pytest.mark.parametrize("flags", ["-O0", "-O0 '-D__builtin_cpu_supports(feature)=0'"])
def test_the_hosts_tuned_is_right_with_and_without_avx2(fast_bench, flags):
    """With and without steering, on a wide field, with a last vector that is not full."""
    fast_bench.write("wide.ini", "[machine]\nlike = host\nfield_max_x = 255\nfield_max_y = 15\n")
    done = fast_bench("verify", "--machine", "wide.ini", "--pool", "tuned", "--capacity", 67,
                      "--cflags", flags, "--format", "8.8")
    assert "3 right, 0 wrong" in done.stdout and done.stderr == ""


def test_dense_saves_the_mega_drives_conversion(fast_bench):
    rows = fast_bench.rows("--machine", "megadrive", "--pool", "dense", "--pool", "array-scan",
                           "--bullets", 80, "--brief")
    display = {row["pool"]: row["shares"]["display"] for row in rows}
    assert display["array-scan"] - display["dense"] > 80 * 80
