"""The rules behind the charts: names, labels, layout, advice and the replay's clock."""

import re
import sys
from itertools import combinations
from pathlib import Path

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from plots_fixture import merged, result_file, text_of

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from plots import (advice, cost_charts, files, labels, rendering, replay, report,  # noqa: E402
                   sheet, wording)
from plots.fields import Field  # noqa: E402
from plots.identity import identify  # noqa: E402
from plots.model import BUILT_IN_POOLS, Change, Slowdown, Verdict  # noqa: E402
from plots.reading import read_results  # noqa: E402
from plots.slowdown_chart import measured_runs, rates  # noqa: E402
from plots.timeline_chart import MOST_STEPS, peaks  # noqa: E402

ONE = {"dense": 231}


def results_of(*parts):
    results = read_results(Field(merged(*parts), Path("results.json")))
    identify(results)
    return results


def groups_of(*parts):
    return results_of(*parts).groups


def report_of(*parts):
    """The report's words, without the time that its charts would take."""
    results = results_of(*parts)
    no_charts = {stem: {} for stem in files.stems(results.groups)}
    return text_of(report.page(results, None, None, no_charts, None).decode())


def chart_texts(file, *names):
    """Each chart's words. It is laid out but not drawn, which takes far longer."""
    group, = groups_of(file)
    sheet.set_style()
    return {name: [text.get_text() for text in drawn.figure.findobj(Text)]
            for name in names or rendering.CHARTS
            if (drawn := rendering.CHARTS[name](group, sheet.WIDE))}


def test_unchecked_code_and_a_reserve_are_stated_in_every_chart_and_table():
    file = result_file({"shots": 100, "dense": 231}, (0, 64))
    for row in file["results"][:2]:
        row["verified"] = False
    machines = file["context"]["machines"]
    machines["x68000"] = machines["x68000"] | {"reserve_cycles": 0.4 * 180317 / 1.03}
    assert ["shots (unchecked)" in texts and "40% reserved" in " ".join(texts)
            for texts in chart_texts(file).values()] == [True] * 6
    text = report_of(file)
    assert text.count("shots") == text.count("shots (unchecked)") == 6
    assert "40% of each frame is reserved" in text[:text.index("The most bullets")]
    assert "180,317 cycles 40% reserved" in text


def test_a_bursty_count_is_a_peak_and_cost_is_for_a_live_bullet():
    file = result_file({"a": 100}, (24,))
    file["results"][0]["live"] = {"mean": 5, "max": 24}
    assert re.search(r"a 24\+ 24 [\d.]+% 485 ", report_of(file))  # a mean frame of 2,425 cycles
    charts = chart_texts(file, "slowdown", "frame-cost", "operations", "shares", "timeline")
    assert ["up to 24 bullets" in text and "at 24" not in text
            for text in map(" ".join, charts.values())] == [True] * 5


def test_an_approximate_free_is_marked_in_the_table_and_not_drawn():
    file = result_file({"noisy": 100, "firm": 300})
    for row in file["results"][1:6]:
        row["free"]["approximate"] = True
    chart = chart_texts(file, "operations")["operations"]
    assert (chart.count("noisy"), chart.count("firm")) == (2, 3)
    assert "Free is derived, not counted" in " ".join(chart)
    assert "as approximate: noisy, firm (some counts)." in " ".join(chart)
    assert re.findall(r"~\d+", report_of(file)) == ["~25"]


@pytest.mark.parametrize("most, is_past", [(32, False), (33, True)])
def test_a_point_past_the_machines_sprites_does_not_read_as_on_screen(most, is_past):
    file = result_file({"a": 100, "b": 200}, (0, most), "msx")
    text = report_of(file)
    assert ("The video chip shows at most 32 of them" in text[:300]) == is_past
    daggers = re.findall(rf"{most}\+ ?†", text)
    assert (len(daggers), text.count("† The CPU")) == (4 * is_past, 2 * is_past)
    assert ("multiplexing" in " ".join(chart_texts(file, "slowdown")["slowdown"])) == is_past


def test_a_game_has_no_format_of_ours_and_keeps_its_notes():
    file = result_file({"shots": 100})
    assert "16.16" in report_of(file)
    file["context"]["pools"] = {"shots": {"game_notes": ["these stubs cost only a return: beep"]}}
    text = report_of(file)
    assert "16.16" not in text and "In shots, these stubs cost only a return: beep." in text


def test_the_host_has_no_slowdown_chart_unless_it_slows_down():
    assert [list(chart_texts(result_file({"a": cost}, machine="host"), "slowdown"))
            for cost in (1, 100_000)] == [[], ["slowdown"]]


def test_file_names_are_short_safe_and_distinct():
    groups = groups_of(result_file(ONE, machine="host"),
                       *(result_file(ONE, machine="msx", format=kind) for kind in ("8.8", "16.16")),
                       *(result_file(ONE, scenario=name) for name in ("../a b", "A/B", "弾", "幕")))
    assert files.stems(groups) == ["msx-8.8", "msx-16.16", "x68000-a-b", "x68000-a-b-2",
                                   "x68000-unnamed", "x68000-unnamed-2", "host"]


def test_a_pool_keeps_its_colour_and_builds_are_told_apart():
    first, second = groups_of(result_file({"mine": 300, "dense": 200}, cflags="-g -O2"),
                              result_file({"mine": 900}, cflags="-g -O0"),
                              result_file({"mine": 300, "also": 1}, machine="msx"))
    assert [series.label for series in first.series] == ["dense", "mine -O2", "mine -O0"]
    mine = [series.look for series in first.series + second.series if series.pool == "mine"]
    assert len({look.colour for look in mine}) == 1 and mine[0].dashes != mine[1].dashes
    assert len({series.look.colour for series in first.series + second.series}) == 3


def test_advice_passes_over_a_fast_pool_that_spikes():
    file = result_file({"spiky": 200, "steady": 300})
    assert advice.best(groups_of(file)[0]).pool == "spiky"
    file["summary"][0]["slowdown"] = {"text": "64", "safe": 64, "late": 65}
    assert advice.best(groups_of(file)[0]).pool == "steady"


def test_each_machine_gets_one_recommendation_from_the_frame_most_like_a_game():
    game = result_file({"mine": 300, "dense": 400}, (0, 32), "msx", scenario="aimed", capacity=32)
    for row in game["results"]:
        row["shares"]["hit"] = 1
    game["context"]["scenarios"] = {"aimed": {"summary": "fans aimed at the player"}}
    text = report_of(game, *(result_file({"tuned": 100, "dense": 400}, machine="msx", format=name)
                             for name in ("8.8", "16.16")))
    assert text.count("Use ") == 1
    answer = text[text.index("Use "):text.index("The most bullets")]
    for words in ("Use mine", "“aimed”: fans aimed at the player", "The game does nothing else"):
        assert words in answer
    assert "32 slots" in text[:text.index("Your own")] and "has 32 sprites" in text
    assert "no hit test" not in answer and "no hit test" in text


def test_machines_that_disagree_share_one_recommendation():
    late = result_file({"a": 900, "b": 901}, machine="msx")
    text = report_of(result_file({"a": 100, "b": 200}), result_file({"a": 200, "b": 100}, (0, 32),
                                                                    machine="msx"))
    assert "Use a on the X68000; b on the MSX They move at least 256 bullets" in text
    for line in late["summary"]:
        line["slowdown"] = {"text": "always", "safe": None, "late": 0}
    text = report_of(result_file({"a": 100, "b": 200}), late)
    assert "Use a on the X68000 It moves" in text and "No pool keeps up on the MSX." in text


def test_a_recommended_built_in_pool_comes_with_its_command():
    assert "bulletbench export --pool dense --machine x68000" in report_of(result_file(ONE))


def test_no_pool_is_recommended_when_all_are_late():
    file = result_file({"array-padded": 2000, "array-scan": 2100}, machine="msx")
    for line in file["summary"]:
        line["slowdown"] = {"text": "always", "safe": None, "late": 0}
    text = report_of(file)
    assert "Use " not in text and "No pool keeps up" in text and "--capacity 32" in text


def test_the_summary_decides_rank_slowdown_and_ties():
    file = result_file({"a": 1.0, "b": 1.01}, machine="host")
    file["summary"].reverse()
    file["summary"][0] |= {"tied_with_next": True,
                           "slowdown": {"text": "300", "safe": 300, "late": 301, "capacity": 320}}
    text = report_of(file)
    assert "Use b It moves 300 bullets on the host. There is no clear difference from a." in text
    assert "It moves 300 bullets in 320 slots with no late frame." in text


@pytest.mark.parametrize("point, says", [({"text": "96 late", "late": 200}, "No pool keeps up"),
                                         ({"text": "none late", "safe": 200}, "No frame is late")])
def test_a_recorded_scenario_is_answered_in_late_frames(point, says):
    file = result_file({"a": 900, "b": 901}, counts=(200,), scenario="boss")
    for line in file["summary"]:
        line["slowdown"] = point
    assert "how many frames are late" in report_of(file) and says in report_of(file)


@pytest.mark.parametrize("point, counts_frames", [({"text": "reworded", "late_frames": 0}, True),
                                                  ({"text": "96 late"}, False)])
def test_a_recording_is_known_by_its_numbers_and_not_its_words(point, counts_frames):
    file = result_file({"a": 900}, counts=(200,))
    file["summary"][0] |= {"worst_load": 0.5, "slowdown": point | {"safe": 200}}
    assert read_results(Field(file, Path("results.json"))).groups[0].recorded == counts_frames


@pytest.mark.parametrize("stated", [{"baseline_cflags": "-O0"}, {}])
def test_the_baseline_is_named_in_full_and_the_answer_compares_like_flags(stated):
    file = merged(result_file({"dense": 100, "array-scan": 400}, (80,)),
                  result_file({"array-scan": 1600}, (80,), cflags="-O0"))
    for line, speedup in zip(file["summary"], (16, 4, 1)):
        line |= stated | {"baseline": "array-scan", "speedup": speedup}
    text = report_of(file)
    assert "4.0× as fast as array-scan -O2" in text
    assert "Speed-up over array-scan -O0" in text and "16.00×" in text


def test_a_reason_for_skipping_is_given_once():
    skips = [{"machine": machine, "pool": pool, "format": "8.8", "reason": "the field is too wide"}
             for machine in ("host", "x68000") for pool in BUILT_IN_POOLS]
    assert report_of(result_file(ONE) | {"skipped": skips}).count("the field is too wide") == 1


def test_a_point_is_over_the_budget_only_if_a_frame_was_late():
    """On the MSX the dearest frame need not be one with the long interrupt."""
    file = result_file({"a": 100}, (0, 32), "msx")
    file["results"][1] |= {"budget": 1000, "load": {"mean": 0.9, "max": 0.99}}
    group, = groups_of(file)
    sheet.set_style()
    lines = cost_charts.draw_frame_cost(group, sheet.WIDE).figure.axes[0].lines
    assert (lines[0].get_ydata()[-1], lines[-2].get_ydata()[0]) == (0.99, 1)


def test_labels_move_only_as_far_as_they_must():
    assert labels.spread([1, 5, 5, 5, 9], 1, 0, 10) == [1, 4, 5, 6, 9]
    assert labels.spread([0, 0, 10, 10], 1, 0, 10) == [0, 1, 9, 10]


@pytest.mark.parametrize("machine, paper", [("x68000", sheet.WIDE), ("msx", sheet.NARROW)])
def test_no_text_overlaps_or_leaves_the_sheet_when_curves_coincide(machine, paper):
    pools = dict.fromkeys([*BUILT_IN_POOLS, "a-long-name-" * 9], 900) | {"tuned": 140}
    group = groups_of(result_file(pools, machine=machine))[0]
    group.series[1].before = group.series[0]
    group.series[1].change = Change(Verdict("543% more", "loss"), Verdict("256+ → 128", "loss"),
                                    256, (140, 900))
    sheet.set_style()
    for name, draw in rendering.CHARTS.items():
        figure = draw(group, paper).figure
        renderer = FigureCanvasAgg(figure).get_renderer()
        boxes = [(text.get_text(), text.get_window_extent(renderer)) for text in figure.texts]
        assert [text for text, box in boxes
                if figure.bbox.count_contains(box.corners()) < 4] == [], name
        assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2)
                if one.overlaps(other)] == [], name


def test_the_frame_rate_is_full_at_a_slowdown_point_that_has_no_row():
    series = groups_of(result_file({"a": 629}, (80, 256)))[0].series[0]
    series.slowdown = Slowdown("210", 210, 211)
    assert rates(series, 55.458) == [(210, 55.458), (256, 27.729)]


def test_the_frame_cost_crosses_the_budget_at_the_slowdown_point(fast_bench):
    file = fast_bench.results("--brief", "--pool", "array-scan", "--capacity", 72, "--bullets",
                              "0:72:6", "--reserve", "62%", "--slowdown")
    group, = groups_of(file)
    curve, = cost_charts.frame_curves(group, group.series)
    point = group.series[0].slowdown
    assert {point.safe, point.safe + 1} < set(curve.counts) and 6 not in curve.counts
    assert [load > 1 for load in curve.values] == [count > point.safe for count in curve.counts]
    assert curve.values[-1] == file["summary"][0]["worst_load"] > group.series[0].last.load.max


def test_an_older_files_worst_loads_are_drawn_and_called_short():
    group, = groups_of(result_file(ONE))
    assert cost_charts.frame_curves(group, group.series)[0].counts == [0, 64, 128, 192, 256]
    assert "a few seconds" in wording.length_of_play(group)


def test_no_rate_is_drawn_across_a_wide_gap():
    assert measured_runs([(160, 55), (161, 54), (176, 28), (256, 28)], 256) == [
        [(160, 55), (161, 54), (176, 28)], [(256, 28)]]


def test_no_name_stands_among_the_points_of_speed_against_ram():
    group = groups_of(*(result_file({"mine": cost, "dense": cost + 5}, cflags=f"-O{level}")
                        for level, cost in enumerate((900, 610, 600, 600))))[0]
    sheet.set_style()
    figure = rendering.CHARTS["memory"](group, sheet.WIDE).figure
    renderer = FigureCanvasAgg(figure).get_renderer()
    assert [text.get_text() for text in figure.texts
            if text.get_window_extent(renderer).overlaps(figure.axes[0].bbox)] == []


def test_a_long_timeline_keeps_its_one_spike():
    loads = [0.5] * 300_001
    loads[123_457] = 1.2
    edges, heights = peaks(loads)
    assert len(heights) == MOST_STEPS and edges[-1] == len(loads)
    assert [edges[step] <= 123_457 < edges[step + 1]
            for step in (heights > 1).nonzero()[0]] == [True]


def test_a_late_pool_replays_at_half_speed():
    groups = groups_of(result_file(ONE, machine="host"),
                       result_file({"fast": 200, "middling": 300, "slow": 700}))
    race = replay.choose(groups, [], (None, None, None))
    assert [(runner.label, runner.frame_at(60)) for runner in race.runners] == [
        ("slow", 30), ("fast", 60)]


def test_a_replay_is_cut_to_its_size_limit(monkeypatch):
    race = replay.choose(groups_of(result_file({"fast": 200, "slow": 700})), [], (None,) * 3)
    limit = len(replay.animate(race)) // 2
    monkeypatch.setattr(replay, "MOST_BYTES", limit)
    assert 0.8 * limit < len(replay.animate(race)) <= limit


def test_figures_as_text():
    assert list(map(wording.figure, (180317.4, 43.82, 0.01234, 0, None))) == [
        "180,317", "43.8", "0.0123", "0", "–"]
    assert list(map(wording.percent, (0.000002, 0.99996, 1, 1.00002, 1.2))) == [
        "<0.1%", "99.9%", "100%", "100.1%", "120%"]


def test_the_charts_know_the_built_in_pools_in_the_order_that_they_are_listed(bench):
    pools = bench("list").stdout.split("\n\n")[0]
    assert re.findall(r"^  (\S+)", pools, re.M) == ["name", *BUILT_IN_POOLS]
