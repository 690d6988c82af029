"""The plot command as a user meets it: files written, the report's answer, and bad input."""

import json
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

from conftest import ROOT, Bench
from plots_fixture import result_file, text_of

POOLS = {"array-scan": 629, "dense": 231}
AWKWARD_NAMES = ["$x^2$ $\\bad$", "<script>alert(1)</script>", "_hidden", "弾幕プール",
                 'v="10.12345"']
FAILURES = {"schema": 1, "results": [],
            "failures": [{"machine": "msx", "pool": "mine", "reason": "hung in pool_move"}]}


def plot(folder, *files, options=(), code=0):
    """Each file is JSON to be written, or raw bytes."""
    bench = Bench(folder, ROOT / "build/sanitized/bulletbench")
    texts = (file if isinstance(file, bytes) else json.dumps(file) for file in files)
    names = [bench.write(f"{index}.json", text).name for index, text in enumerate(texts)]
    return bench("plot", *names, "--out", "out", *options, code=code)


def output(folder, *files, options=()):
    assert plot(folder, *files, options=options).stderr == ""
    return folder / "out"


def chart_text(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


def report_text(out):
    return text_of((out / "report.html").read_text())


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
    assert {"210", "256+", "28 fps", "load 121% at 256", "128 hardware sprites"} <= set(
        chart_text(usual / "x68000-slowdown.svg"))
    assert {"budget", "121%", "62.0%"} <= set(chart_text(usual / "x68000-frame-cost.svg"))
    assert {"211 bullets: 12 late", "256 bullets: none late"} <= set(
        chart_text(usual / "x68000-timeline.svg"))


def test_an_operation_that_never_happened_is_not_drawn(usual):
    panels = [text.split(":")[0] for text in chart_text(usual / "x68000-operations.svg")
              if ": one" in text]
    assert panels == ["spawn", "move", "free"]


def test_report_answers_first_and_needs_no_other_file(usual):
    assert ("Use dense It moves at least 256 bullets on the X68000. The video chip shows at most "
            "128") in report_text(usual)[:250]
    links = re.findall(r'(?:src|srcset|href)="(.{5})', (usual / "report.html").read_text())
    assert links.count("data:") == 2 * 6 + 1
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
    assert "The fastest is array-scan" in report_text(out)
    assert "at 80 bullets" in chart_text(out / "x68000-frame-cost.svg")


def test_names_stay_text(tmp_path):
    pools = dict.fromkeys([*AWKWARD_NAMES, "bell\a"], 300)
    out = output(tmp_path, result_file(pools, (0, 64)), options=["--replay", "--pool", "弾幕プール"])
    for chart in out.glob("*.svg"):
        assert {*AWKWARD_NAMES, "bell\\x07"} <= set(chart_text(chart)), chart.name
    page = (out / "report.html").read_text()
    assert "<script>alert" not in page and "&lt;script&gt;alert(1)" in page


def test_two_files_show_before_and_after(tmp_path):
    newer = result_file({"mine": 400, "worse": 900, "new": 500})
    out = output(tmp_path, result_file({"mine": 800, "worse": 450, "gone": 500}, cflags="-O0"),
                 newer)
    assert {"50.0% less", "100.0% more"} <= set(chart_text(out / "x68000-change.svg"))
    assert "128 → 256+" in chart_text(out / "x68000-slowdown.svg")
    page = (out / "report.html").read_text()
    for words in ('"gain">✓ 50.0% less', '"loss">✗ 100.0% more', '"loss">✗ 256+ → 128',
                  "flags: -O0, now -O2", "only in the older file", "only in the newer file"):
        assert words in page


def test_the_files_of_time_are_drawn_and_compared(tmp_path):
    def timed(cycles):
        entry = {"function": "fire", "machine": "msx", "cflags": "-O2", "cycles": cycles}
        return entry | {"results": [entry]}

    out = output(tmp_path, timed(400), timed(300))
    assert {"msx -O2", "300"} <= set(chart_text(out / "time-cycles.svg"))
    assert "fire on msx, -O2 cycles 400 300 ✓ 25.0% less" in report_text(out)


def test_a_file_of_failures_still_gets_a_report(tmp_path):
    out = output(tmp_path, FAILURES)
    assert "mine msx hung in pool_move" in report_text(out)


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "0.json").symlink_to("out/report.html")
    assert "out/report.html: is an input" in plot(tmp_path, FAILURES, code=2).stderr
    assert [path.read_text()[:9] for path in (tmp_path / "out").iterdir()] == ['{"schema"']


def with_row(**changes):
    file = result_file(POOLS)
    file["results"][1] |= changes
    return file


@pytest.mark.parametrize("files, options, message", [
    ([], ["absent.json"], "absent.json"),
    ([b"\x89PNG\xff\xfe"], [], "0.json"),
    ([[1, 2]], [], "0.json:1: this is not a result file"),
    ([{"schema": 1, "results": []}], [], "0.json: holds no results"),
    ([with_row(frame=None)], [], 'result 2 has no valid "frame.mean"'),
    ([with_row(fps="fast")], [], "results[1].fps must be a number"),
    ([with_row(bullets=-1)], [], "results[1].bullets must be 0 or more"),
    ([with_row(timeline={"cost": [1], "load": ["x"]})], [], "timeline.load[0] must be a number"),
    ([with_row()], ["--out", "0.json"], "0.json: not a folder"),
    ([with_row()], ["--out", ""], "name the folder"),
    ([with_row(live={"max": 3})], [], "results[1].live.mean is missing"),
    ([with_row()], ["--pool", "dense"], "add --replay"),
    ([with_row()], ["--replay", "--pool", "dens"], "there is: dense, array-scan"),
    ([with_row()], ["--replay", "--machine", "msx"], "no machine msx to replay; there is: x68000"),
])
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, files, options, message):
    done = plot(tmp_path, *files, options=options, code=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert message in done.stderr
    assert not (tmp_path / "out").exists()
