"""`verify --same-as` on games: wrong rewrites are caught, and fair ones pass."""
import re
import shutil
import subprocess

import pytest

import mutants
from conftest import ROOT

GAME = ROOT / "examples" / "game-from-sources"
COMMAND = ("verify", "--pool", "new/shots.ini", "--same-as", "old/shots.ini")
SOURCE = "src/shots.c"

HIT = """
int shots_hit(short left, short right)
{
    int hits = 0;
    for (int i = 0; i < SHOTS_MAX; i++)
        hits += shots[i].active && shots[i].x >= left && shots[i].x < right;
    return hits;
}

void shots_draw(void)"""
WITH_HIT = [(SOURCE, "\nvoid shots_draw(void)", HIT),
            ("shots.ini", "\n[live]", "hit = shots_hit(left << 6, right << 6)\n[live]")]
WITH_LEVEL = [(SOURCE, "short player_x,", "short level, player_x,"),
              (SOURCE, "shot->speed_y++;", "shot->speed_y += level > 9 ? 2 : 1;"),
              ("shots.ini", "spawn =", "move = (level = 1)\nspawn =")]


def edit(folder, edits):
    for name, before, after in edits:
        text = (folder / name).read_text()
        assert before in text
        (folder / name).write_text(text.replace(before, after))


def versions(bench, rewrite, both=(), game=GAME):
    for name in ("old", "new"):
        shutil.copytree(game, bench.folder / name)
        edit(bench.folder / name, both)
    edit(bench.folder / "new", rewrite)


def first_answer(bench):
    """"same", "differs", or the error. It does not wait for a difference to be cut down."""
    with subprocess.Popen([bench.program, *COMMAND], cwd=bench.folder, env=bench.environment,
                          text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        line = process.stdout.readline()
        process.kill()
        found = re.search(r"\b(same|differs)\b", line)
        return found[1] if found else process.stderr.read()


@pytest.mark.sweep
@pytest.mark.parametrize("before, after, says", [
    ("shot->x >= PIXELS(320)", "shot->x >= PIXELS(319)", "number of bullets differs"),
    ("drawn, SHOT_TILE,", "drawn, SHOT_TILE + (drawn == 3),", r"first at sprite_table \+ 21"),
    ("shot->x - player_x", "shot->x - PIXELS(160)", r'(?s)set = 1, .*"set = 1" sets player_x'),
    ("play_sound(SOUND_FIRE);", "", r"expected: play_sound\(3\)\s+got: +nothing more"),
])
def test_a_difference_is_cut_down_and_can_be_replayed(fast_bench, before, after, says):
    versions(fast_bench, [(SOURCE, before, after)])
    output = fast_bench(*COMMAND, code=1).stdout
    assert re.search(says, output), output
    assert 1 <= len(re.findall(r"^    (spawn|move|hit)", output, re.M)) <= 8
    replay = re.search(r"To replay it: bulletbench (.*)", output)[1].split()
    assert re.search(says, fast_bench(*replay, code=1).stdout)


@pytest.mark.parametrize("command", ["run", "verify"])
def test_a_pool_does_not_take_a_set_for_an_init(fast_bench, command):
    (fast_bench.folder / "set.ini").write_text("[events]\nset = 1, 9\nmove = 0\n")
    done = fast_bench(command, "--pool", "dense", "--machine", "megadrive", "--scenario", "set.ini",
                      code=2)
    assert "set.ini: only verify --same-as on game files" in done.stderr


@pytest.mark.sweep
@pytest.mark.parametrize("both, before, after", [
    (WITH_HIT, "return hits;", "return 0;"),
    (WITH_HIT, "shots[i].x < right", "shots[i].x <= right"),
    (WITH_LEVEL, "level > 9", "level > 10"),
    ([], "play_sound(SOUND_HURT)", "play_sound(SOUND_FIRE)"),
    ([], "void shots_init(void)\n{", "void shots_init(void)\n{ return;"),
    ([], "SHOTS_MAX; i++)\n        shots[i]", "SHOTS_MAX + 1; i++)\n        shots[i]"),
    ([], "SHOTS_MAX; i++) {\n        Shot", "SHOTS_MAX + 1; i++) {\n        Shot"),
    ([], "shot->y < 0", "shot->y <= 0"),
    ([], "shot->speed_y++;", "shot->speed_y += 1 + (shot->x == 12345);"),
    ([], "int drawn = 0;", "static int frame; int drawn = ++frame > 3000;"),
    ([], "SHOTS_MAX; i++) {\n        if (!shots", "SHOTS_MAX - 1; i++) {\n        if (!shots"),
])
def test_a_wrong_rewrite_is_caught(fast_bench, both, before, after):
    versions(fast_bench, [(SOURCE, before, after)], both)
    assert first_answer(fast_bench) == "differs"


def test_a_fair_rewrite_passes_and_its_limits_are_named(fast_bench):
    versions(fast_bench, [
        (SOURCE, "return across *", "return across > -REACH && across < REACH && across *"),
        (SOURCE, "short x, y, speed_x, speed_y;", "short y, x, speed_x, speed_y;"),
        (SOURCE, "(Shot){x, y,", "(Shot){y, x,"),
        (SOURCE, "int shots_hit", "short shots_hit"),
        (SOURCE, "    int drawn = 0;", "if (shot_count == 999) play_sound(1);\nint drawn = 0;"),
        ("shots.ini", "[output]", "[output]\nvary = player_y, 0, 223 << 6")], WITH_HIT)
    output = fast_bench(*COMMAND).stdout
    assert "player_x from 0 to 20480" in output and "player_y from 0 to 14272" in output
    assert re.search(r"old version that went both ways: (\d+) of the \1 reached", output), output
    assert re.search(r"taken at 0x\w+, in shots_draw \(new/src/shots.c:\d+\)", output)
    assert "outside [output]: shots\n" in output and "Not compared" not in output


def test_assembly_names_the_registers_to_compare(bench, fast_bench):
    versions(bench, [("shots.asm", "ld e, 12", "ld e, 13")],
             [("shots.ini", "[output]", "[stubs]\nWRTPSG = nothing\n[output]")],
             ROOT / "examples" / "game-built")
    for name in ("old", "new"):
        subprocess.run(["pasmo", "shots.asm", "shots.rom", "shots.sym"], cwd=bench.folder / name,
                       check=True)
    assert re.search("Not compared: .*the arguments of WRTPSG", fast_bench(*COMMAND).stdout)
    edit(bench.folder / "new", [("shots.ini", "[output]", "[output]\nvalue = WRTPSG, a, e")])
    assert "got:      WRTPSG(8, 13)" in bench(*COMMAND, code=1).stdout


@pytest.mark.parametrize("line, says", [
    ("value = nobody, d0", "nobody is under neither"),
    ("value = play_sound", "give a function and its registers"),
    ("value = play_sound, hl", "hl"),
    ("vary = player_x, 5, 1", "its least value and its greatest"),
    ("vary = lives, 1, 5", "both game files must set it"),
])
def test_a_bad_output_line_is_refused(bench, line, says):
    versions(bench, [("shots.ini", "[output]", "[output]\n" + line)])
    assert re.search(f"new/shots.ini:20: .*{says}", bench(*COMMAND, code=2).stderr)


# These change nothing that a caller can see.
EQUIVALENT = {
    "src/shots.c:27:68 `1` to `2`",  # a flag that is only tested against 0
    "src/shots.c:35:8 `int` to `signed char`",  # it holds 0 or 1
    "src/shots.c:50:9 `int` to `signed char`",  # the same
    "src/trig.c:6:5 `short` to `char`",  # 0 to 127
    "src/trig.c:7:5 `short` to `char`",  # 0 to 64
    "src/trig.c:8:18 `<` to `<=`",  # the height at 128 is 0
    "src/trig.c:8:20 `128` to `129`",  # the same
}


@pytest.mark.sweep
@pytest.mark.parametrize("name, sample", [(SOURCE, 6), ("src/trig.c", 2)])
def test_mutants_of_the_example_are_caught(fast_bench, name, sample):
    versions(fast_bench, [])
    answers = {}
    for mutant in mutants.chosen((GAME / name).read_text(), sample):
        fast_bench.write("new/" + name, mutant.text)
        answers[f"{name}:{mutant}"] = first_answer(fast_bench)
    assert "differs" in answers.values()
    assert [key for key, answer in answers.items()
            if answer != "differs" and "error" not in answer and key not in EQUIVALENT] == []
