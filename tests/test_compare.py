import copy
import json

import pytest

from conftest import ROOT

# The least that the first release of schema 1 promised. It must always open.
OLD = {
    "schema": 1,
    "context": {"compilers": {"m68k": "gcc 12"}, "machines": {"x68000": {"refresh_hz": 55}},
                "seed": 1},
    "results": [{"machine": "x68000", "pool": "mine", "scenario": "steady", "format": "16.16",
                 "cflags": "-O2", "capacity": 256, "bullets": 80, "unit": "cycles",
                 "verified": True, "spawn": {"mean": 100, "max": 200},
                 "move": {"mean": 1000, "max": 1000}, "free": {"mean": 50, "max": 50},
                 "frame": {"mean": 1100, "p99": 1200, "max": 1200},
                 "load": {"mean": 0.1, "max": 0.2}, "fps": 55.46}],
}


def changed(document, **fields):
    result = copy.deepcopy(document)
    result["results"][0].update(fields)
    return result


def compare(bench, old, new, *options, code=0):
    done = bench("compare", bench.write("old.json", json.dumps(old)),
                 bench.write("new.json", json.dumps(new)), *options, code=code)
    return done.stdout + done.stderr


def test_changes_come_largest_first(bench):
    said = compare(bench, OLD, changed(OLD, spawn={"mean": 110, "max": 100},
                                       move={"mean": 1010, "max": 1000}))
    assert said.index("-50.0%  spawn.max") < said.index("+10.0%  spawn.mean") < said.index("+1.0%")
    assert "rose: 2; that fell: 1" in said


@pytest.mark.parametrize("mean, code", [(1020, 0), (1021, 3), (500, 0)])
def test_the_limit_gates_on_rises(bench, mean, code):
    said = compare(bench, OLD, changed(OLD, move={"mean": mean, "max": 1000}), "--limit", "2",
                   code=code)
    assert f"over the limit of 2%: {code // 3}" in said


@pytest.mark.parametrize("low, high, code, says", [
    (104, 140, 0, "no clear difference: 1"),
    (106, 140, 0, "over the limit of 2%: 0"),
    (110, 140, 3, "over the limit of 2%: 1"),
])
def test_on_the_host_the_intervals_must_agree(bench, low, high, code, says):
    old = changed(OLD, unit="ns", frame={"mean": 100, "max": 100, "low": 95, "high": 105})
    new = changed(old, frame={"mean": 120, "max": 900, "low": low, "high": high})
    assert says in compare(bench, old, new, "--limit", "2%", code=code)


def test_it_says_what_differs_and_which_rows_are_alone(bench):
    new = changed(OLD, cflags="-Os", move={"mean": 2000, "max": 1000})
    new["context"] = {"compilers": {"m68k": "gcc 13"}, "machines": {"x68000": {"refresh_hz": 60}}}
    new["results"].append({**OLD["results"][0], "pool": "other"})
    said = compare(bench, OLD, new, "--limit", "2", "--same-compilers")
    for part in ('compiler for m68k: "gcc 12", now "gcc 13"', "flags: -O2, now -Os",
                 "machine x68000, refresh_hz: 55, now 60", "only in the new run",
                 "other on x68000", "the limit was not applied"):
        assert part in said
    assert "only in the old run" in compare(bench, new, OLD)


def test_markdown_keeps_a_name_as_text(bench):
    old = changed(OLD, pool="<b>_a|b_")
    said = compare(bench, old, changed(old, move={"mean": 2000, "max": 1000}), "--markdown")
    assert "| +100.0% | move.mean | 1,000 | 2,000 | cycles | 80 | \\<b\\>\\_a\\|b\\_ on" in said


def test_nothing_in_common_or_a_wrong_pool_does_not_pass(bench):
    assert "no rows in common" in compare(bench, OLD, changed(OLD, bullets=81), code=2)
    failed = {**OLD, "failures": [{**OLD["results"][0], "pool": "other", "reason": "it hung"}]}
    assert "it hung" in compare(bench, OLD, failed, "--limit", "2", code=1)
    skipped = {**OLD, "results": [], "skipped": [{**OLD["results"][0], "reason": "too large"}]}
    assert "too large" in compare(bench, OLD, skipped, "--limit", "2", code=1)


@pytest.mark.parametrize("text, says", [
    ('{"schema": 1,\n"results": [}', "bad.json:2: this is not valid JSON"),
    ('{"schema": 2, "results": []}', "needs a newer bulletbench"),
    ('{"benchmarks": []}', "not a result file"),
    ('{"schema": 1, "results": [3]}', "result 1 has no valid"),
])
def test_a_bad_file_is_named(bench, text, says):
    bench.write("bad.json", text)
    assert says in bench("compare", "bad.json", "bad.json", code=2).stderr


def test_stored_results_open(bench):
    reference = ROOT / "results/reference.json"
    assert "rose: 0" in bench("compare", reference, reference).stdout
    assert "report.html" in bench("plot", bench.write("old.json", json.dumps(OLD)),
                                  "--out", "charts").stdout
