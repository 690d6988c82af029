"""The rules behind the charts: names, labels, layout, advice and the replay's clock."""

import json
import sys
from itertools import combinations
from pathlib import Path

import pytest

from plots_fixture import merged, result_file

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from plots import files, labels, rendering, replay, report, sheet, wording  # noqa: E402
from plots.identity import identify  # noqa: E402
from plots.model import BUILT_IN_POOLS, Slowdown  # noqa: E402
from plots.reading import read_results  # noqa: E402
from plots.slowdown_chart import measured_runs, rates  # noqa: E402
from plots.timeline_chart import MOST_STEPS, peaks  # noqa: E402

ONE = {"dense": 231}


@pytest.fixture
def groups_of(tmp_path):
    def read(*parts):
        (tmp_path / "results.json").write_text(json.dumps(merged(*parts)))
        results = read_results(tmp_path / "results.json")
        identify(results)
        return results.groups
    return read


def test_file_names_are_short_safe_and_distinct(groups_of):
    groups = groups_of(result_file(ONE, machine="host"),
                       *(result_file(ONE, machine="msx", format=kind) for kind in ("8.8", "16.16")),
                       *(result_file(ONE, scenario=name) for name in ("../a b", "A/B", "弾", "幕")))
    assert files.stems(groups) == ["msx-8.8", "msx-16.16", "x68000-a-b", "x68000-a-b-2",
                                   "x68000-unnamed", "x68000-unnamed-2", "host"]


@pytest.mark.parametrize("counts, expected", [
    ((0, 210, 211), Slowdown("210", 210, 211)), ((80, 256), Slowdown("80..255", 80, 256)),
    ((0, 80), Slowdown("80+", 80, None)), ((240, 256), Slowdown("<240", None, 240))])
def test_slowdown_points_without_a_summary(groups_of, counts, expected):
    assert groups_of(result_file({"a": 629}, counts))[0].series[0].slowdown == expected


def test_a_pool_keeps_its_colour_and_builds_are_told_apart(groups_of):
    first, second = groups_of(result_file({"mine": 300, "dense": 200}, cflags="-g -O2"),
                              result_file({"mine": 900}, cflags="-g -O0"),
                              result_file({"mine": 300, "also": 1}, machine="msx"))
    assert [series.label for series in first.series] == ["dense", "mine -O2", "mine -O0"]
    mine = [series.look for series in first.series + second.series if series.pool == "mine"]
    assert len({look.colour for look in mine}) == 1 and mine[0].dashes != mine[1].dashes
    assert len({series.look.colour for series in first.series + second.series}) == 3


def test_advice_passes_over_a_fast_pool_that_spikes(groups_of):
    file = result_file({"spiky": 200, "steady": 300})
    assert report.best(groups_of(file)[0]).pool == "spiky"
    file["results"][2]["load"]["max"] = 1.5
    assert report.best(groups_of(file)[0]).pool == "steady"


def test_labels_move_only_as_far_as_they_must():
    assert labels.spread([1, 5, 5, 5, 9], 1, 0, 10) == [1, 4, 5, 6, 9]
    assert labels.spread([0, 0, 10, 10], 1, 0, 10) == [0, 1, 9, 10]


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_no_text_overlaps_or_leaves_the_sheet_when_curves_coincide(groups_of, machine):
    pools = dict.fromkeys([*BUILT_IN_POOLS, "a-long-name-" * 9], 900) | {"tuned": 140}
    group = groups_of(result_file(pools, machine=machine))[0]
    group.series[1].before = group.series[0]
    sheet.set_style()
    for name, draw in rendering.CHARTS.items():
        figure = draw(group).figure
        boxes = [(text.get_text(), text.get_window_extent(figure.canvas.get_renderer()))
                 for text in figure.texts]
        assert [text for text, box in boxes
                if figure.bbox.count_contains(box.corners()) < 4] == [], name
        assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2)
                if one.overlaps(other)] == [], name


def test_the_frame_rate_is_full_at_a_slowdown_point_that_has_no_row(groups_of):
    series = groups_of(result_file({"a": 629}, (80, 256)))[0].series[0]
    series.slowdown = Slowdown("210", 210, 211)
    assert rates(series, 55.458) == [(210, 55.458), (256, 27.729)]


def test_no_rate_is_drawn_across_a_wide_gap():
    assert measured_runs([(160, 55), (161, 54), (176, 28), (256, 28)], 256) == [
        [(160, 55), (161, 54), (176, 28)], [(256, 28)]]


@pytest.mark.parametrize("chart", ["memory", "slowdown"])
def test_no_name_stands_among_the_points_or_the_older_curves(groups_of, chart):
    group = groups_of(*(result_file({"mine": cost, "dense": cost + 5}, cflags=f"-O{level}")
                        for level, cost in enumerate((900, 610, 600, 600))))[0]
    group.series[0].before = group.series[-1]
    sheet.set_style()
    figure = rendering.CHARTS[chart](group).figure
    renderer = figure.canvas.get_renderer()
    assert [text.get_text() for text in figure.texts
            if text.get_window_extent(renderer).overlaps(figure.axes[0].bbox)] == []


def test_a_long_timeline_keeps_its_one_spike():
    loads = [0.5] * 300_001
    loads[123_457] = 1.2
    edges, heights = peaks(loads)
    assert len(heights) == MOST_STEPS and edges[-1] == len(loads)
    assert [edges[step] <= 123_457 < edges[step + 1]
            for step in (heights > 1).nonzero()[0]] == [True]


def test_a_late_pool_replays_at_half_speed(groups_of):
    groups = groups_of(result_file(ONE, machine="host"),
                       result_file({"fast": 200, "middling": 300, "slow": 700}))
    race = replay.choose(groups, [], (None, None, None))
    assert [(runner.label, runner.frame_at(60)) for runner in race.runners] == [
        ("slow", 30), ("fast", 60)]


def test_a_replay_is_cut_to_its_size_limit(groups_of, monkeypatch):
    race = replay.choose(groups_of(result_file({"fast": 200, "slow": 700})), [], (None,) * 3)
    limit = len(replay.animate(race)) // 2
    monkeypatch.setattr(replay, "MOST_BYTES", limit)
    assert 0.8 * limit < len(replay.animate(race)) <= limit


def test_figures_as_text():
    assert list(map(wording.figure, (180317.4, 43.82, 0.01234, 0, None))) == [
        "180,317", "43.8", "0.0123", "0", "–"]
    assert list(map(wording.percent, (0.000002, 0.99996, 1, 1.00002, 1.2))) == [
        "<0.1%", "99.9%", "100%", "100.1%", "120%"]
