"""pool_touch: that verify catches wrong ones, and that a game can use it."""
import re
import shlex
import shutil
import subprocess

import pytest

from broken_pools import STEERING, edited
from conftest import ROOT

TOUCH_BUILD = ["--cflags", "-O2 -DPOOL_TOUCH=1"]
ASK = "        if (touch(touched))\n"
WRONG_SHOT = "pool_touch handed over a wrong shot"
WRONG_CALLS = "pool_touch called the game"

# What is replaced in the plain pool, by what, and what verify then says.
BUGS = {
    "stale-state": ("touched->state = touched->step = 0;", "touched->step = 0;", WRONG_SHOT),
    "wait-one-short": (ASK, "Shot copy = *touched; copy.wait -= copy.wait > 1; if (touch(&copy))",
                       WRONG_SHOT),
    "no-fraction": (ASK, "Shot copy = *touched; copy.y &= ~1; if (touch(&copy))", WRONG_SHOT),
    "handed-over-twice": ("*touched = shots[count];", "*touched = shots[count], left++;",
                          WRONG_CALLS),
    "stops-at-the-first": ("        freed++;", "        if (freed++) break;", WRONG_CALLS),
    "frees-the-last-instead": ("*touched = shots[count];", ";", "pool_(move queued|touch|graze)"),
    "counts-the-kept": (ASK, "freed += touched->wait == 2;" + ASK, "returned the wrong count"),
    "keeps-only-for-1": (ASK, "if (touch(touched) == 1)", "returned the wrong count"),
    "changes-a-kept-bullet": (ASK + "            continue;",
                              "if (touch(touched)) { touched->vx &= ~1; continue; }", "pool_"),
}


@pytest.mark.sweep
@pytest.mark.parametrize("name", BUGS)
def test_a_wrong_touch_is_caught_and_replayed(fast_bench, name):
    old, new, says = BUGS[name]
    fast_bench.write("wrong.c", edited(STEERING, old, new))
    report = fast_bench("verify", "--pool", "wrong.c", "--machine", "x68000", "--format", "16.16",
                        "--capacity", 12, *TOUCH_BUILD, code=1).stdout
    assert re.search(rf"frame \d+: .*{says}", report), report
    assert "    pool_touch(" in report
    replay = shlex.split(re.search("To replay it: bulletbench (.*)", report)[1])
    fast_bench(*replay, code=1)
    fast_bench(*[ROOT / STEERING if word == "wrong.c" else word for word in replay])


@pytest.mark.sweep
@pytest.mark.parametrize("pool, machine, number_format, part, old, new", [
    ("hand-scan.m68k.S", "x68000", "16.16", "hand-scan.m68k.S",
     "movem.l (%sp)+, %d1-%d2/%a0-%a1", "movem.l (%sp)+, %d0/%d2/%a0-%a1"),
    ("hand-scan.m68k.S", "x68000", "16.16", "hand-scan.m68k.S",
     "%a0-%a1\n        tst.b   %d0", "%a0-%a1\n        tst.w   %d0"),
    ("hand-scan.z80.s", "msx", "8.8", "hand-scan/steering.z80.s",
     "call    2$\n        pop     iy", "call    2$\n        pop     hl"),
    ("tuned.m68k.S", "x68000", "16.16", "tuned-68000/words.m68k.S",
     "1:      sub.l   %a0, %d0", "1:      sub.w   %a0, %d0"),
], ids=["loses-d1", "tests-a-word", "loses-iy", "a-planned-bullet-is-ahead"])
def test_a_wrong_touch_in_assembly_is_caught(fast_bench, pool, machine, number_format, part, old,
                                             new):
    shutil.copytree(ROOT / "core/pools", fast_bench.folder / "pools")
    fast_bench.write(f"pools/{part}", edited(f"core/pools/{part}", old, new))
    report = fast_bench("verify", "--pool", f"pools/{pool}", "--machine", machine, "--format",
                        number_format, "--capacity", 64, *TOUCH_BUILD, code=1).stdout
    assert re.search(r"frame \d+: pool_touch", report), report


def test_only_a_pool_that_names_it_is_built_with_it(fast_bench):
    text = (ROOT / STEERING).read_text()
    fast_bench.write("without.c", text[:text.index("#if POOL_TOUCH")])
    pools = ["--pool", "without.c", "--pool", ROOT / STEERING, "--machine", "x68000",
             "--format", "16.16", "--capacity", 12]
    builds = re.findall(r"(\w+) +x68000 +16.16 +(\w+) .* ok", fast_bench("verify", *pools).stdout)
    assert builds == [("without", "steering"), ("plain_steering", "steering"),
                      ("plain_steering", "touch")]
    results = fast_bench.results(*pools, "--scenario", "touching", "--bullets", 12, "--brief")
    assert [row["pool"] for row in results["results"]] == ["plain_steering"]
    assert "pool_touch" in results["skipped"][0]["reason"]


@pytest.mark.sweep
@pytest.mark.parametrize("machine", ["megadrive", "msx"])
def test_an_empty_box_costs_tuned_about_what_a_graze_does(fast_bench, machine):
    scenario = (ROOT / "bench/scenario/built-in/steady.ini").read_text()
    for call in ["touch", "graze"]:
        fast_bench.write(f"{call}.ini", f"{scenario}\n[{call}]\nx = -20\n")
    touch, graze = fast_bench.rows("--machine", machine, "--pool", "tuned", "--bullets", 64,
                                   "--scenario", "touch.ini", "--scenario", "graze.ini", "--brief")
    assert abs(touch["hit"]["mean"] - graze["hit"]["mean"]) < 60


@pytest.mark.parametrize("line, says", [("touch = 0, 0, 9, 9, 256", "from 0 to 255"),
                                        ("touch = 0, 0, 9, 9", "5")])
def test_a_bad_touch_event_is_refused(fast_bench, line, says):
    fast_bench.write("bad.ini", f"[events]\nmove = 0\n{line}\n")
    done = fast_bench("run", "--scenario", "bad.ini", code=2)
    assert re.search(f"bad.ini:3: .*{says}", done.stderr)


def test_a_rom_refuses_a_touch(fast_bench):
    done = fast_bench("rom", "--machine", "megadrive", "--pool", "tuned", "--scenario", "touching",
                      "--out", "game.bin", code=2)
    assert "cannot play a touch" in done.stderr


BOMB = """
#include <stdio.h>
#include "enemy.h"
#include "item.h"

unsigned char enemy_think(enemy_Shot *shot) { return 1; }

static unsigned char to_item(const enemy_Shot *shot)
{
    if (shot->pattern == 7)
        return 1;
    item_spawn(enemy_PIXEL(shot->x), enemy_PIXEL(shot->y), 1, 64);
    return 0;
}

int main(void)
{
    static enemy_Sprite table[enemy_ROOM + item_ROOM];
    enemy_init();
    item_init();
    enemy_spawn(10, 20, 1, 0);
    enemy_spawn(30, 40, 2, 0);
    enemy_move_into(table);
    printf("%d freed\\n", enemy_touch(&(enemy_Box){0, 0, 99, 99}, to_item));
    enemy_Sprite *end = item_move_into(enemy_move_into(table));
    for (enemy_Sprite *sprite = table; sprite < end; sprite++)
        printf("%d at %d, %d\\n", sprite->pattern, sprite->x, sprite->y);
}
"""


def test_a_bomb_turns_one_pools_bullets_into_anothers_items(fast_bench):
    export = ["export", "--machine", "host", "--pool", "dense", "--out", "."]
    fast_bench(*export, "--prefix", "enemy", "--steering", *TOUCH_BUILD, "--kind", "2,5,0",
               "--kind", "3,7,0")
    fast_bench(*export, "--prefix", "item", "--kind", "1,9,0")
    fast_bench.write("game.c", BOMB)
    subprocess.run(["cc", "game.c", "enemy.c", "item.c"], cwd=fast_bench.folder, check=True)
    assert subprocess.check_output([fast_bench.folder / "a.out"], text=True).splitlines() == [
        "1 freed", "7 at 36, 40", "9 at 12, 21"]
