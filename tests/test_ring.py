"""The X68000's multiplexer. `run` itself refuses a picture with a wrong sprite or no ship."""
import re

import pytest
from broken_pools import ARRAY, MOVE, edited
from conftest import ROOT

RING = (ROOT / "core" / "display" / "ring.m68k.S").read_text()
SCATTERED = """[scenario]
warm_up = 2
frames = 24
[emitter]
x = random
y = random
angle = random
count = {}
hold = yes
"""
# They all stay on the same 16 lines, each at its own x.
LEVEL_ROW = "frame,x,y,type,angle\n" + "".join(f"0,{20 + x},100,1,0\n" for x in range(200)) + \
            "30,0,0,1,0\n"


def ring_alone(bench, *arguments):
    """What the ring hides, on a chip with no limit for a line."""
    profile = bench.write("alone.ini", "[machine]\nlike = x68000-ring\nsprites_per_line = 128\n")
    bench.write("scattered.ini", SCATTERED.format("100%"))
    return bench.rows("--machine", profile, *arguments)


def test_scattered_bullets_are_all_whole(bench):
    """With the ship and the 34 markers, 92 bullets fill the ring once, and 134 one group more."""
    rows = ring_alone(bench, "--pool", "tuned", "--scenario", "scattered.ini", "--capacity", 512,
                      "--bullets", "0,1,91,92,93,134,135,400")
    assert [row["hidden"]["share"] for row in rows] == [0] * 8
    assert rows[0]["display_ram_bytes"] <= 16 << 10


def test_no_table_crosses_into_the_next_64_kb(bench):
    """Two tables this large cannot lie side by side without doing so."""
    row, = ring_alone(bench, "--pool", "dense", "--scenario", "scattered.ini", "--capacity", 4096,
                      "--bullets", 300)
    assert row["hidden"]["share"] == 0


@pytest.mark.parametrize("bullets, is_whole", [(100, True), (200, False)])
def test_the_games_own_sprites_may_come_and_go_and_outnumber_the_slots(bench, bullets, is_whole):
    keeps = "void move_all(void);\nvoid display_keep(void);\n" + MOVE + \
            "static int frame; move_all(); if (++frame % 3 == 0) display_keep(); }\n" \
            "void move_all(void) {"
    bench.write("keeps.c", edited(ARRAY, MOVE, keeps))
    row, = ring_alone(bench, "--pool", "keeps.c", "--scenario", "scattered.ini",
                      "--bullets", bullets)
    assert (row["hidden"]["share"] == 0) == is_whole
    assert row["hidden"]["longest"] <= 1


def test_a_crowded_band_loses_its_bullets_in_turn(bench):
    """array-scan keeps its order, so the turns are the ring's own."""
    bench.write("row.csv", LEVEL_ROW)
    row, = ring_alone(bench, "--pool", "array-scan", "--scenario", "row.csv")
    assert row["hidden"]["unseen"] > 0.2
    assert row["hidden"]["longest"] <= 2


def pictures(bench, machine, pool, code=0):
    bench.write("scattered.ini", SCATTERED.format(400))
    report = bench("crosscheck", "--machine", machine, "--pool", pool, "--capacity", 512,
                   "--scenario", "scattered.ini", code=code).stdout
    row = re.search(r"^  pictures.*\n.* (\d+) of (\d+) +(\d+) +(\d+)", report, re.M)
    return [int(cell) for cell in row.groups()]


@pytest.mark.emulators
@pytest.mark.parametrize("pool, late", [("tuned", 0), ("struct-argument", 4)])
def test_mame_shows_every_bullet_and_a_late_frame_shows_them_again(bench, pool, late):
    assert pictures(bench, "x68000-ring", pool) == [4, 4, 4, late]


@pytest.mark.emulators
def test_a_picture_that_only_mame_can_see_to_be_wrong_differs(bench):
    """Our model of the chip does not know that this turns the MFP's raster interrupt off."""
    start = "routine display_show\n"
    assert start in RING
    bench.write("ring.m68k.S", RING.replace(start, start + "clr.b 0xE88007\n"))
    bench.write("mine.ini", "[machine]\nlike = x68000\n[display]\ncode = ring.m68k.S\n")
    assert pictures(bench, "mine.ini", "tuned", code=1)[:2] == [0, 4]
