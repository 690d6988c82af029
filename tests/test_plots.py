"""The plot command as a user meets it: files written, the report's answer, and bad input."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

from plots_fixture import merged, result_file

ROOT = Path(__file__).resolve().parent.parent
POOLS = {"array-scan": 629, "dense": 231}
AWKWARD_NAMES = ["$x^2$ $\\bad$", "<script>alert(1)</script>", "_hidden", "弾幕プール"]


def plot(folder, *files, options=()):
    """Each file is JSON to be written, or raw bytes."""
    names = [f"{index}.json" for index in range(len(files))]
    for name, file in zip(names, files):
        (folder / name).write_bytes(file if isinstance(file, bytes) else json.dumps(file).encode())
    return subprocess.run([sys.executable, "-P", "-B", "-m", "plots", *names, "--out", "out",
                           *options], cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)},
                          capture_output=True, text=True)


def output(folder, *files, options=()):
    done = plot(folder, *files, options=options)
    assert (done.returncode, done.stderr) == (0, "")
    return folder / "out"


def chart_text(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


def report_text(out):
    page = (out / "report.html").read_text()
    return " ".join(re.sub("<[^>]*>", " ", page[page.index("<body>"):]).split())


def usual_file():
    return result_file(POOLS, counts=(0, 128, 210, 211, 256))


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return output(tmp_path_factory.mktemp("plots"), usual_file(), options=["--replay"])


def test_writes_every_chart_and_nothing_else(usual):
    charts = ("slowdown", "frame-cost", "operations", "shares", "timeline", "memory")
    assert {path.name for path in usual.iterdir()} == {"report.html", "replay.gif"} | {
        f"x68000-{chart}.{kind}" for chart in charts for kind in ("png", "svg")}
    assert Image.open(usual / "x68000-slowdown.png").width == 1440


def test_two_runs_give_the_same_bytes_whatever_the_matplotlibrc(usual, tmp_path):
    (tmp_path / "matplotlibrc").write_text("figure.facecolor: pink\ntext.usetex: True\n")
    again = output(tmp_path, usual_file(), options=["--replay"])
    assert [path.name for path in usual.iterdir()
            if path.read_bytes() != (again / path.name).read_bytes()] == []


def test_charts_mark_slowdown_points_budget_and_sprite_limit(usual):
    assert {"210", "256+", "27.7 fps at 256", "128 hardware sprites"} <= set(
        chart_text(usual / "x68000-slowdown.svg"))
    assert {"budget", "162,282", "59,598"} <= set(chart_text(usual / "x68000-frame-cost.svg"))
    assert {"211 bullets: 12 late", "256 bullets: none late"} <= set(
        chart_text(usual / "x68000-timeline.svg"))


def test_an_operation_that_never_happened_is_not_drawn(usual):
    panels = [text.split(":")[0] for text in chart_text(usual / "x68000-operations.svg")
              if ": one" in text]
    assert panels == ["spawn", "move", "free"]


def test_report_answers_first_and_needs_no_other_file(usual):
    assert "Use dense 256+ bullets" in report_text(usual)[:250]
    links = re.findall(r'(?:src|href)="(.{5})', (usual / "report.html").read_text())
    assert links.count("data:") == 7
    assert all(link == "data:" or link[0] == "#" for link in links)


def test_replay_is_small_and_runs_in_real_time(usual):
    assert (usual / "replay.gif").stat().st_size <= 600_000
    gif = Image.open(usual / "replay.gif")
    duration = sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))
    assert duration == pytest.approx(96 / 55.458 * 1000, abs=40)


def test_the_minimal_schema_plots(tmp_path):
    zero = {"mean": 0, "max": 0}
    out = output(tmp_path, {
        "schema": 1, "context": {"compilers": {}, "machines": {}, "seed": 1},
        "results": [{"machine": "x68000", "pool": "array-scan", "scenario": "steady",
                     "format": "16.16", "cflags": "-O2", "capacity": 256, "bullets": 80,
                     "unit": "cycles", "verified": True, "spawn": zero, "move": zero, "free": zero,
                     "frame": zero | {"p99": 0}, "load": zero, "fps": 55.46}]})
    assert sorted(path.stem for path in out.glob("*.png")) == [
        "x68000-frame-cost", "x68000-operations", "x68000-slowdown"]
    assert "80+" in chart_text(out / "x68000-slowdown.svg")
    assert "at 80 bullets" in chart_text(out / "x68000-frame-cost.svg")


def test_names_stay_text(tmp_path):
    pools = dict.fromkeys([*AWKWARD_NAMES, "bell\a\ud800"], 300)
    out = output(tmp_path, result_file(pools), options=["--replay", "--pool", "弾幕プール"])
    for chart in out.glob("*.svg"):
        assert {*AWKWARD_NAMES, "bell\\x07\\ud800"} <= set(chart_text(chart)), chart.name
    page = (out / "report.html").read_text()
    assert "<script" not in page and "&lt;script&gt;alert(1)" in page


def test_the_summary_decides_rank_slowdown_and_ties(tmp_path):
    file = result_file({"a": 1.0, "b": 1.01}, machine="host")
    file["summary"] = [
        file["results"][0] | {"pool": pool, "tied_with_next": pool == "b",
                              "slowdown": {"text": "300+", "safe": 256, "late": None}}
        for pool in "ba"]
    out = output(tmp_path, file)
    assert "Use b 300+ bullets no clear difference from a" in report_text(out)
    assert "budget" not in chart_text(out / "host-frame-cost.svg")


def test_a_recorded_scenario_is_answered_in_late_frames(tmp_path):
    file = result_file({"a": 900}, counts=(200,), scenario="boss")
    file["summary"] = [file["results"][0] | {"slowdown": {"text": "96 late", "late": 200}}]
    text = report_text(output(tmp_path, file))
    assert "How many frames are late" in text and "Only a 96 late Pool" in text


def test_two_files_show_before_and_after(tmp_path):
    out = output(tmp_path, result_file({"mine": 800, "gone": 500}, cflags="-O0"),
                 result_file({"mine": 400, "new": 500}))
    assert "50.0% less" in chart_text(out / "x68000-change.svg")
    assert "128..191 → 256+ · peak load" in " ".join(chart_text(out / "x68000-slowdown.svg"))
    for words in ("-O0 → -O2", "only in the older file", "only in the newer file"):
        assert words in report_text(out)


def test_unverified_figures_are_not_shown(tmp_path):
    wrong = result_file({"wrong": 10})
    wrong["results"][2]["verified"] = False
    out = output(tmp_path, merged(result_file(POOLS), wrong))
    assert "wrong" not in chart_text(out / "x68000-slowdown.svg")
    assert "1 failure" in report_text(out) and "Use dense" in report_text(out)


def test_a_file_of_failures_still_gets_a_report(tmp_path):
    out = output(tmp_path, {"schema": 1, "results": [], "failures": [
        {"machine": "msx", "pool": "mine", "reason": "hung in pool_move"}]})
    assert "mine msx hung in pool_move" in report_text(out)


@pytest.mark.parametrize("stated", [{"baseline_cflags": "-O0"}, {}])
def test_the_baseline_is_named_in_full_and_the_answer_compares_like_flags(tmp_path, stated):
    file = merged(result_file({"dense": 100, "array-scan": 400}, (80,)),
                  result_file({"array-scan": 1600}, (80,), cflags="-O0"))
    file["summary"] = [row | stated | {"baseline": "array-scan", "speedup": speedup,
                                       "slowdown": {"text": "80+", "safe": 80}}
                       for row, speedup in zip(file["results"], (16, 4, 1))]
    text = report_text(output(tmp_path, file))
    assert "Use dense 80+ bullets 4.0× the speed of array-scan -O2" in text
    assert "Speed-up over array-scan -O0" in text and "16.00×" in text


def test_a_bursty_count_is_a_peak_and_cost_is_for_a_live_bullet(tmp_path):
    file = result_file({"a": 100}, (24,))
    file["results"][0]["live"] = {"mean": 5, "max": 24}
    out = output(tmp_path, file)
    assert "a 24+ 485 cycles" in report_text(out)  # a mean frame of 2,425 cycles
    for chart in ("slowdown", "frame-cost", "operations", "shares", "timeline"):
        text = " ".join(chart_text(out / f"x68000-{chart}.svg"))
        assert "up to 24 bullets" in text and "at 24" not in text, chart


def test_an_approximate_free_is_marked_in_the_table_and_not_drawn(tmp_path):
    file = result_file({"noisy": 100, "firm": 300})
    for row in file["results"][1:6]:
        row["free"]["approximate"] = True
    out = output(tmp_path, file)
    chart = chart_text(out / "x68000-operations.svg")
    assert (chart.count("noisy"), chart.count("firm")) == (2, 3)
    assert "Free is derived, not counted" in " ".join(chart)
    assert "as approximate: noisy, firm (some counts)." in " ".join(chart)
    assert re.findall(r"~\d+", report_text(out)) == ["~25"]


def test_a_reserve_is_stated_wherever_the_machine_is(tmp_path):
    file = result_file(POOLS)
    machines = file["context"]["machines"]
    machines["x68000"] = machines["x68000"] | {"reserve_cycles": 0.4 * 180317 / 1.03}
    out = output(tmp_path, result_file(POOLS), file)
    text = report_text(out)
    assert "40% reserved" in text[:text.index("Use dense")]
    assert "0% → 40% reserved" in text and "180,317 cycles 40% reserved" in text
    assert ["40% reserved" in " ".join(chart_text(chart))
            for chart in out.glob("*.svg")] == [True] * 7


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "1.json").symlink_to("out/report.html")
    done = plot(tmp_path, with_row(), with_row())
    assert done.returncode == 2 and "out/report.html: is an input" in done.stderr
    assert [path.read_text()[:9] for path in (tmp_path / "out").iterdir()] == ['{"schema"']


def test_help_is_laid_out_as_the_man_page_needs(tmp_path):
    lines = plot(tmp_path, options=["--help"]).stdout.splitlines()
    assert [line for line in lines if line.endswith(":")] == [
        "Usage:", "Help Options:", "Application Options:", "Example:"]
    assert [line.split()[0] for line in lines if line.startswith("  --")] == [
        "--out=DIR", "--replay", "--pool=NAME", "--machine=NAME", "--scenario=NAME",
        "--format=NAME"]


def with_row(**changes):
    file = result_file(POOLS)
    file["results"][1] |= changes
    return file


@pytest.mark.parametrize("files, options, message", [
    ([], ["absent.json"], "absent.json: No such file or directory"),
    ([b'{"schema": 1,\n"results": ['], [], "0.json:2: not valid JSON"),
    ([b"\x89PNG\xff\xfe"], [], "0.json: not a JSON result file"),
    ([[1, 2]], [], "0.json: not a result file"),
    ([{"schema": 2}], [], "0.json: schema 2 needs a newer bulletbench"),
    ([{"schema": 1, "results": []}], [], "0.json: holds no results"),
    ([with_row(frame=None)], [], "results[1].frame.mean is missing"),
    ([with_row(fps=float("nan"))], [], "results[1].fps must be a number"),
    ([with_row(bullets=-1)], [], "results[1].bullets must be 0 or more"),
    ([with_row(timeline={"cost": [1], "load": ["x"]})], [], "timeline.load[0] must be a number"),
    ([with_row()], ["--out", "0.json"], "0.json: not a folder"),
    ([with_row()], ["--out", ""], "--out: the name is empty"),
    ([with_row(live={"max": 3})], [], "results[1].live.mean is missing"),
    ([with_row()], ["--pool", "dense"], "add --replay"),
    ([with_row()], ["--replay", "--pool", "dens"], "there is: dense, array-scan"),
    ([with_row()], ["--replay", "--machine", "msx"], "no machine msx to replay; there is: x68000"),
])
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, files, options, message):
    done = plot(tmp_path, *files, options=options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert not (tmp_path / "out").exists()
