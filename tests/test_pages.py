"""The pages of `watch` and of two files: their first screens in a browser, and their charts."""
import json
import sys
from pathlib import Path

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from conftest import ROOT
from plots_fixture import result_file
from test_report import resize, start_browser

sys.path.insert(0, str(ROOT))

from plots import changes, files, rendering, report, sheet, watch  # noqa: E402
from plots.fields import Field  # noqa: E402
from plots.identity import identify  # noqa: E402
from plots.reading import read_results  # noqa: E402

SLOW = ["It slows down: 20 of 137 frames were late, between 2.30 and 2.97 s, and 20 refreshes were "
        "lost. The worst load is 104.4%.",
        "It is the bullets: the game keeps up with 119, and is first late with 120. It is mostly "
        "slowed from 121 up. The count does not explain 2 of the late frames.",
        "The function to blame is move_bullets: 124,030 cycles in a late frame, and 60,030 in an "
        "ordinary one. In the worst frame it is Copy16x16ImageFromRAMToVRAM_with_a_long_name.",
        "The video chip left out 2.5% of the sprites, in whole or part: up to 15 at once, at 1 s."]
FINE = ["No slowdown: none of 49 frames was late. The worst load is 45.7%.",
        "It had up to 50 bullets. By extrapolation, it has room for about 119.",
        "The dearest function is move_bullets: 25,030 cycles in a frame."]
FIRST_SCREEN = """
return [...document.querySelectorAll("h1, p, tbody tr")].filter((node) => {
  const box = node.getBoundingClientRect();
  return box.height && box.bottom <= innerHeight && box.right <= innerWidth;
}).map((node) => node.innerText.replace(/\\s+/g, " "));
"""


def released_play():
    """Of a game that gains a bullet a frame, each of 1,000 cycles, on top of 8,506."""
    return json.loads((ROOT / "tests/released/watch.json").read_text())


def slow_play():
    file = released_play()
    file["watch"] |= {"answer": SLOW, "lost_refreshes": 20, "notes": []}
    return file


def fine_play():
    file = slow_play()
    play = file["watch"]
    play |= {"answer": FINE, "late_frames": 0, "lost_refreshes": 0, "frames": play["frames"][:49],
             "load": {"mean": 0.27, "max": 0.457}}
    play["slowdown"] |= {"seen": False, "extrapolated": True}
    play["traced"]["late"]["frames"] = 0
    return file


def field(file):
    return Field(file, Path("results.json"))


def open_page(browser, bench, *plotted):
    """With no charts, which are most of `plot`'s time. The older file is first."""
    names = [bench.write(f"{place}.json", json.dumps(file)) for place, file in enumerate(plotted)]
    new, *old = map(field, reversed(plotted))
    results, *older = map(read_results, (new, *old))
    identify(results, *older)
    comparison = older and changes.read(
        field(json.loads(bench("compare", *names, "--json", "-").stdout)), older[0], results)
    drawn = {stem: {} for stem in ("watch", *files.stems(results.groups))}
    game = watch.read(new, *old) if new["watch"] else None
    page = report.page(results, game, comparison or None, drawn, None)
    browser.get(bench.write("report.html", page).as_uri())


def first_screens(browser):
    """From the title on."""
    for size in ((1280, 800), (390, 844)):
        resize(browser, *size)
        assert browser.execute_script("return document.documentElement.scrollWidth") <= size[0]
        yield [text for text in browser.execute_script(FIRST_SCREEN) if text != "bulletbench"]


def test_the_first_screens_hold_the_answer(fast_bench):
    with start_browser() as browser:
        open_page(browser, fast_bench, slow_play())
        for title, *lines in first_screens(browser):
            assert (title, lines[:4]) == ("ramp.rom slows down", SLOW)
            assert lines[4].startswith("The worst frame runs 4.4% over, which is 5,584 cycles.")

        open_page(browser, fast_bench, fine_play())
        for title, *lines in first_screens(browser):
            assert (title, lines[:3]) == ("No slowdown in ramp.rom", FINE)
            assert f"54.3% of its time left, which is {128006 - 58506:,} cycles" in lines[3]
            assert "A load is the share" in lines[3]

        open_page(browser, fast_bench, released_play())
        for title, first, _, third, *_ in first_screens(browser):
            assert title == "ramp.rom slows down" and first.startswith("20 of 137 frames were late")
            assert third.startswith("The dearest function is move_bullets")

        open_page(browser, fast_bench, slow_play(), fine_play())
        for title, _, *lines in first_screens(browser):
            assert title.startswith("Before and after: ramp.rom")
            assert lines[:4] == [f"Before: {SLOW[0]}", f"After: {FINE[0]}", *FINE[1:]]
            assert any(line.startswith("late frames 20 0") for line in lines)

        open_page(browser, fast_bench, *(
            fast_bench.results("--pool", "array-scan", "--capacity", 8, "--bullets", 8, "--cflags",
                               flags, "--scenario", "aimed") for flags in ("-O2", "-O0")))
        for title, verdict, *lines in first_screens(browser):
            assert title.startswith("Before and after") and "got worse" in verdict
            assert any(line.startswith("array-scan") and "✗" in line for line in lines)


def chart_words(*plays):
    sheet.set_style()
    game = watch.read(*map(field, plays))
    return [text.get_text() for draw in watch.CHARTS.values() if (drawn := draw(game, sheet.WIDE))
            for text in drawn.figure.texts]


def test_only_a_late_games_charts_show_it_as_late():
    signs = {"late", "late frames", "first late with 120"}
    assert signs <= set(chart_words(slow_play()))
    words = chart_words(fine_play())
    assert "room for about 119" in words and not signs & set(words)
    assert {"Before: 20 of 137 frames were late", "After: None of 49 frames was late"} <= set(
        chart_words(fine_play(), slow_play()))


def test_a_game_that_never_waits_is_not_said_to_keep_up():
    file = fine_play()
    file["watch"] |= {"pace": 0, "load": {"mean": None, "max": None}}
    assert watch.headline(watch.read(field(file))) == "ramp.rom on Mega Drive, NTSC"
    assert "in time" not in chart_words(file)


@pytest.mark.parametrize("chart", ["slowdown", "shares"])
def test_on_a_phone_no_upright_line_crosses_a_pools_name(chart):
    pools = {"a-pool-with-a-long-name": 2000, "array-scan": 900, "static-freelist": 200}
    results = read_results(field(result_file(pools, machine="msx")))
    identify(results)
    sheet.set_style()
    figure = rendering.CHARTS[chart](results.groups[0], sheet.NARROW).figure
    renderer = FigureCanvasAgg(figure).get_renderer()
    names = [text.get_window_extent(renderer) for text in figure.texts if text.get_text() in pools]
    lines = [line.get_window_extent(renderer) for line in figure.axes[0].lines
             if line.is_dashed() and len(set(line.get_xdata())) == 1]
    assert len(names) == 3 and any(name.x0 < line.x0 < name.x1 for name in names for line in lines)
    assert not any(name.overlaps(line) for name in names for line in lines)
