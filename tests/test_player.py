"""The player: its proof, its cost, and the files made for it."""
import re

import pytest

from conftest import ROOT

PLAYER = ROOT / "core" / "player"
MACHINE_FOR = {"fast.z80.s": "msx", "classic.z80.s": "msx", "portable.c": "x68000"}


def altered(bench, name, old="", new="", speeds=(64, 45)):
    """A copy of a version, with one change and one speed."""
    text = (PLAYER / name).read_text()
    assert old in text
    bench.write("speeds.h", "PLAYER_SPEED(%d, %d)\n" % speeds)
    bench.write("speeds.inc", "  PLAYER_SPEED %d, %d\n" % speeds)
    return bench.write(name, text.replace(old, new, 1))


def verify(bench, path, *options, machine=None, code):
    return bench("verify", "--player-file", path, "--machine", machine or MACHINE_FOR[path.name],
                 *options, code=code)


def test_every_version_is_right_on_every_cpu(fast_bench):
    output = fast_bench("verify", "--player").stdout
    rows = re.findall(r"(\w+) +(\w+) .* 64/45, 256/181, 614/434 +([\d,]+) +ok", output)
    assert {row[:2] for row in rows} == {
        ("fast", "msx"), ("classic", "msx"), ("portable", "msx"), ("portable", "x68000"),
        ("portable", "host")}
    assert all(int(row[2].replace(",", "")) > 3 * 9 * 176 * 256 for row in rows)
    assert "up to a speed of 8192" in output


@pytest.mark.sweep
@pytest.mark.parametrize("name, old, new, complaint", [
    ("fast.z80.s", "<U,  <U,  <UR, <UR", "<U,  <U,  <R, <UR", "keys up-right and joystick up:"),
    ("fast.z80.s", "ld      a, #LAST_PIXEL", "ld      a, #LAST_PIXEL + 1", "expected (0x"),
    ("fast.z80.s", "        or      a, a\n        ADVANCE", "        ADVANCE", "expected (0x"),
    ("classic.z80.s", "; player-merge: or", "", "keys up and joystick up-right:"),
    ("classic.z80.s", "        .rept   7", "        .rept   6", "at speed"),
    # Each of these two counts on a register that the BIOS may change.
    ("classic.z80.s", "        push    af\n", "        ld b, a\n ld a, #1\n call GTSTCK\n"
     " push bc\n", "at speed 64"),
    ("classic.z80.s", "        ENTRY_FOR_C", "_player_move::", "it changed ix"),
    ("classic.z80.s", "ld      a, #1 ", "ld      a, #2 ", "keys none and joystick up"),
    ("portable.c", "PLAYER_START_X << 8", "87 << 8", "player_init left it at (0x5700"),
    # Right at every shipped speed, and wrong only at the limit.
    ("portable.c", "FIRST_WRAPPED_PIXEL = 224", "FIRST_WRAPPED_PIXEL = 225", "at speed 8192"),
], ids=["merge", "edge", "carry", "or", "padding", "register", "ix", "device",
        "start", "limit"])
def test_a_broken_version_is_caught(fast_bench, name, old, new, complaint):
    done = verify(fast_bench, altered(fast_bench, name, old, new), code=1)
    assert complaint in done.stderr


def test_code_linked_off_a_page_boundary_stops_at_once(bench):
    source = altered(bench, "fast.z80.s", "readers:\n", " .dw 0\nreaders:\n")
    assert "player_is_misaligned" in verify(bench, source, code=1).stderr


@pytest.mark.parametrize("machine", ["host", "x68000"])
def test_one_wrong_position_in_the_open_is_found(bench, machine):
    source = altered(bench, "portable.c", "    player.y = clamp(",
                     "    player.y += player.y == 0x1234 && step->dx == -64;\n player.y = clamp(")
    assert "0x1234), keys" in verify(bench, source, machine=machine, code=1).stderr


def test_every_pair_finds_a_fault_that_needs_one_position_and_one_pair(fast_bench):
    source = altered(fast_bench, "portable.c", "    player.x = clamp(",
                     "    player.x += player.x == 0x1234 && player_read_stick(0) == 2 &&"
                     " player_read_stick(1) == 6;\n player.x = clamp(")
    done = verify(fast_bench, source, "--every-pair", machine="host", code=1)
    assert "from (0x1234" in done.stderr
    assert "keys up-right and joystick down-left" in done.stderr


def test_a_crash_on_the_host_is_a_failure(bench):
    source = altered(bench, "portable.c", "&player.speed->steps", "&((PlayerSpeed *)8)->steps")
    assert "FAILED portable on host" in verify(bench, source, machine="host", code=1).stderr


@pytest.mark.parametrize("name, machine", [*MACHINE_FOR.items(), ("portable.c", "msx")])
def test_a_table_too_fast_for_the_clamp_does_not_build(bench, name, machine):
    done = verify(bench, altered(bench, name, speeds=(8193, 5793)), machine=machine, code=2)
    assert "speed_is_too_fast_for_the_clamp" in done.stderr


@pytest.mark.parametrize("speed, complaint", [
    ("8193", "too fast for the clamp: above 8192"), ("0", "--speed"), ("64,fast", "fast"),
    ("", "no value")])
def test_the_generator_refuses_a_bad_speed(bench, speed, complaint):
    assert complaint in bench("player", "--speed", speed, "--out", "out", code=2).stderr
    assert not (bench.folder / "out").exists()


def test_the_shipped_speeds_are_the_generators_own(bench):
    bench("player", "--out", "out")
    for name in "speeds.h", "speeds.inc":
        assert (bench.folder / "out" / name).read_text() == (PLAYER / name).read_text()


def test_the_listing_and_the_symbols_agree_with_the_binary(bench):
    bench("player", "--speed", "8192,300", "--out", "out")
    out = bench.folder / "out"
    symbols = {name: int(value, 16) for name, value in
               re.findall(r"(\w+): equ (\w+)", (out / "player.sym").read_text())}
    table = 7 + symbols["player_speed_8192"] - 0xC000
    assert (out / "player.bin").read_bytes()[table:] == b"".join(
        step.to_bytes(2, "little") for step in (5793, 8192))
    state, listing = symbols["player"], (out / "player.bas").read_text()
    assert f"DEFUSR=&H{symbols['player_usr']:X}" in listing
    assert f"(PEEK(&H{state + 1:X}),PEEK(&H{state + 3:X}))" in listing
    high, low = divmod(symbols["player_speed_8192"], 256)
    assert f"POKE &H{state + 4:X},&H{low:X}:POKE &H{state + 5:X},&H{high:X}" in listing


def test_costs_are_in_the_result_file(bench):
    arguments = "--machine", "msx", "--machine", "host", "--pool", "array-scan", "--bullets", 1
    costs = {(cost["version"], cost["machine"]): cost
             for cost in bench.results(*arguments, "--player")["player"]}
    fast, classic = costs["fast", "msx"], costs["classic", "msx"]
    assert (fast["unclamped"], fast["max"], fast["unit"]) == (277, 327, "cycles")
    assert (classic["mean"], classic["max"]) == (551, 611)
    assert costs["portable", "host"]["unit"] == "ns"


def test_options_for_pools_are_refused(bench):
    assert "takes only" in bench("verify", "--player", "--pool", "array-scan", code=2).stderr
