"""Display code behind a pool: what is counted, and that a wrong picture gets no figure."""
import json
import math

import pytest
from conftest import ROOT

PLAIN = (ROOT / "tests" / "display" / "plain.m68k.S").read_text()
RUN = ["--pool", "dense", "--scenario", "short.ini", "--capacity", 16, "--bullets", 8]
# With no hit box to stand on, the ship is at y = 231: it has lines 215 to 230.
SCENARIO = "[scenario]\nframes = 6\nwarm_up = 2\n" \
           "[emitter]\nangle = random\ncount = 100%\nhold = yes\n"


def machine(bench, display="", like="x68000", keys="", **code):
    """A profile for the plain display code, with these lines put in it."""
    source = PLAIN
    for place, lines in code.items():
        assert f"/* {place.upper()} */" in source
        source = source.replace(f"/* {place.upper()} */", lines)
    bench.write("short.ini", SCENARIO)
    bench.write("board/mine.S", source)
    profile = f"[machine]\nlike = {like}\n{keys}\n[display]\ncode = mine.S\n{display}\n"
    return ["--machine", bench.write("board/mine.ini", profile)]


def at_line(line):
    return f"move.w #{40 + 2 * line}, RASTER"


def test_every_cycle_is_counted_as_motorolas_tables_have_it(bench):
    row, = bench.rows(*machine(bench, "per_sprite = 16\nbase = 7", show=at_line(100)), *RUN)
    sprites = 1 + row["live"]["mean"]
    call = 20 + 16
    begin, keep = call + 28, call
    end = call + 28 + 128 * (24 + 22 + 10 + 8 + 10) + 4 + sprites * (20 + 24 - 2)
    show = 44 + 40 + call + 32 + 256 * (20 + 10) + 4 + 20 + 44 + 20
    interrupt = 44 + 20
    waits = 7 + 128 * 16
    assert row["shares"]["display"] == pytest.approx(
        begin + keep + end + show + interrupt + waits, abs=0.1)
    assert row["load"]["mean"] == pytest.approx(
        (row["frame"]["mean"] + row["shares"]["display"]) * 1.03 / 180317, abs=1e-4)
    assert row["hidden"]["share"] == 0
    assert row["budget"] < 180317 / 1.03 - row["shares"]["display"] + 0.1


def test_an_interrupt_comes_only_if_the_beam_has_still_to_reach_its_raster(bench):
    def cost(second):
        options = machine(bench, show=at_line(100), interrupt=at_line(second))
        return bench.rows(*options, *RUN)[0]["shares"]["display"]

    assert cost(102) - cost(99) == pytest.approx(44 + 20 + 20)


def test_a_late_frame_pays_for_the_picture_in_each_of_its_refreshes(bench):
    row, = bench.rows(*machine(bench, "base = 100000", keys="reserve = 170000"), *RUN)
    assert math.ceil(row["load"]["max"]) == 2
    assert row["fps"] == pytest.approx(55.458 / 3, abs=0.01)


def test_the_profile_has_the_display_code_and_agrees_with_run(bench):
    options = ["--machine", "x68000-ring", "--pool", "dense", "--scenario", "aimed",
               "--bullets", 200]
    no_waits = bench.write("dry.ini", "[machine]\nlike = x68000\n[display]\ncode = Ring\n")
    row, = bench.rows("--machine", no_waits, *options[2:])
    profile = json.loads(bench("profile", *options, "--json", "-").stdout)
    assert profile["cycles"] == pytest.approx(
        row["frame"]["mean"] + row["shares"]["display"], abs=0.1)
    assert {"display_end", "display_show", "display_interrupt"} <= {
        function["name"] for function in profile["functions"]}
    assert any(line["file"].endswith("ring.m68k.S") for line in profile["lines"])


SWAP = "move.l SPRITE_RAM, %d0; move.l SPRITE_RAM + 8, SPRITE_RAM; move.l %d0, SPRITE_RAM + 8; " \
       "move.l SPRITE_RAM + 4, %d0; move.l SPRITE_RAM + 12, SPRITE_RAM + 4; " \
       "move.l %d0, SPRITE_RAM + 12"
HIDE_SHIP = "clr.w SPRITE_RAM + 6"
WAIT_TWO_LINES = "move.w %d0, -(%sp); move.w #120, %d0; 3: dbra %d0, 3b; move.w (%sp)+, %d0; "
FAULTS = {
    "that is not one of the frame's": {"show": "addq.w #1, SPRITE_RAM + 8"},
    "twice": {"show": "move.l table + 8, SPRITE_RAM + 800; move.l table + 12, SPRITE_RAM + 804"},
    "is missing from the video chip's table": {"show": HIDE_SHIP},
    "is behind a sprite that was queued later": {"show": f"tst.w table + 14; beq.s 3f; {SWAP}; 3:"},
    "for only some of its lines": {"show": at_line(229), "interrupt": HIDE_SHIP},
    "turned off while the picture is drawn": {"show": at_line(9), "interrupt": "clr.w 0xEB0808"},
    "an interrupt must not change a1": {"show": at_line(9), "interrupt": "addq.l #2, %a1"},
    "display_end: ": {"end": "clr.w SPRITE_RAM"},
    # The table is not the picture's any more by the time that the interrupt reads it.
    "not one of the frame's": {"show": at_line(9),
                               "interrupt": "move.l table + 8, SPRITE_RAM + 8"},
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_wrong_picture_gets_no_figure(bench, message):
    done = bench("run", *machine(bench, **FAULTS[message]), *RUN, code=1)
    assert "display code mine: " in done.stdout + done.stderr
    assert message in done.stdout + done.stderr
    assert "pool-motion" not in done.stderr


@pytest.mark.parametrize("like", ["msx", "megadrive"])
def test_what_goes_through_a_port_is_checked_too(bench, like):
    source = (ROOT / "tests" / "display" / "ports.c").read_text()
    bench.write("short.ini", SCENARIO)
    bench.write("mine.ini", f"[machine]\nlike = {like}\n[display]\ncode = ports.c\n")
    bench.write("ports.c", source)
    row, = bench.rows("--machine", "mine.ini", *RUN)
    assert row["hidden"]["unseen"] < 1
    bench.write("ports.c", source.replace("SHIFT = 0", "SHIFT = 1"))
    done = bench("run", "--machine", "mine.ini", *RUN, code=1)
    assert "is not one of the frame's" in done.stdout + done.stderr


def test_a_margin_does_not_hide_the_last_rows(bench):
    bench.write("wide.ini", "[machine]\nlike = megadrive-rotation\nmargin = 32\n")
    row, = bench.rows("--machine", "wide.ini", "--pool", "dense", "--scenario", "aimed",
                      "--capacity", 16, "--bullets", 8)
    assert row["hidden"]["share"] == 0


def test_a_write_lands_on_the_line_that_the_counted_cycles_give(bench):
    bench("run", *machine(bench, show=at_line(230), interrupt=HIDE_SHIP), *RUN)
    bench("run", *machine(bench, show=at_line(228), interrupt=WAIT_TWO_LINES + HIDE_SHIP), *RUN)


def test_verify_makes_frames_late_so_that_the_last_picture_must_be_kept(bench):
    options = machine(bench, show="clr.w table + 6")
    bench("run", *options, *RUN)
    done = bench("verify", *options, "--pool", "dense", "--format", "16.16", "--scenario",
                 "short.ini", code=1)
    assert "is missing from the video chip's table" in done.stdout


def test_a_pools_own_fault_is_still_the_pools(bench):
    source = (ROOT / "core" / "pools" / "array-scan.c").read_text()
    start = "void pool_move(void)\n{"
    assert start in source
    crash = "static int moves; if (++moves == 5) *(volatile char *)0xEB0000 = 0;"
    bench.write("crashes.c", source.replace(start, start + crash))
    done = bench("run", *machine(bench), "--pool", "crashes.c", *RUN[2:], code=1)
    assert "frame 4: pool_move: " in done.stdout + done.stderr
    assert "pool-motion: own" in done.stderr


@pytest.mark.parametrize("text, message", [
    ("like = x68000\n[display]\ncode = rng", ':4: unknown m68k display code "rng"; did you mean'),
    ("like = x68000\n[display]\ncode = none.S", ":4: there is no file none.S"),
    ("like = host\n[display]\ncode = ring", ":4: display code needs a video chip"),
    ("like = x68000-ring\ncpu = z80\nram = 8K\nstack = 1K", ":1: display code needs a video chip"),
    ("like = x68000\n[display]\ncode = ring\nsubmit = 1", ":5: submit does not go with code"),
    ("like = x68000\n[display]\ncode = ring\n[display]", ":5: a profile with display code has"),
])
def test_a_bad_profile_is_refused(bench, text, message):
    bench.write("bad.ini", f"[machine]\n{text}\n")
    assert "bad.ini" + message in bench("run", "--machine", "bad.ini", code=2).stderr


def test_a_games_own_code_is_refused(bench):
    bench.write("game.c", "int live; void fire(void) { live++; } void step(void) {}\n")
    bench.write("game.ini", "[code]\nsource = game.c\n[calls]\nspawn = fire()\nmove = step()\n"
                            "[live]\ncount = live:32\ncapacity = 8\n")
    done = bench("run", "--machine", "x68000-ring", "--pool", "game.ini", code=2)
    assert "cannot run behind it" in done.stderr
