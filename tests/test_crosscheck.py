"""`crosscheck`. The marked tests need the emulators, and `make test-emulators` runs them."""
import os
import re
import shutil
import subprocess

import pytest

from broken_pools import ARRAY, MOVE, edited

emulators = pytest.mark.emulators

SHORT = """[scenario]
warm_up = 2
frames = 30
[player]
y = 55%
width = 12
height = 12
[emitter]
kind = 4
angle = random
count = 100%
hold = yes
"""


def crosscheck(bench, machine, pool, *arguments, code=0):
    bench.write("short.ini", SHORT)
    return bench("crosscheck", "--machine", machine, "--pool", pool, "--scenario", "short.ini",
                 *arguments, code=code).stdout


def cells_under(heading, report):
    """The first row of a table, with whole numbers as numbers."""
    row = re.search(rf"^  {heading}.*\n(.*)", report, re.M)[1]
    return [int(cell.replace(",", "")) if re.fullmatch(r"[\d,]+", cell) else cell
            for cell in re.split(r"\s{2,}", row.strip())]


def pool_with(bench, code):
    """A right pool that runs this code before each move."""
    return bench.write("mine.c", edited(ARRAY, MOVE, MOVE + code + "\n")).name


def script_as(bench, variable, text):
    program = bench.write("emulator", "#!/bin/sh\n" + text + "\n")
    program.chmod(0o755)
    bench.environment[variable] = str(program)


def installed(name):
    return shutil.which(name, path=os.environ["PATH"] + ":/usr/games")


@pytest.mark.parametrize("machine, variable, package", [
    ("x68000", "BULLETBENCH_MAME", "package mame"),
    ("megadrive", "BULLETBENCH_BLASTEM", "package blastem"),
    ("msx", "BULLETBENCH_OPENMSX", "packages openmsx, cbios and libegl1"),
])
def test_a_missing_emulator_names_its_package(bench, machine, variable, package):
    bench.environment[variable] = "no-such-emulator"
    done = bench("crosscheck", "--machine", machine, code=2)
    assert "no-such-emulator is not installed" in done.stderr and package in done.stderr
    assert done.stdout == ""


def test_an_emulator_that_runs_nothing_is_no_pass(bench):
    script_as(bench, "BULLETBENCH_BLASTEM", "echo 'no video device' >&2")
    said = bench("crosscheck", "--machine", "megadrive", "--pool", "dense", "--capacity", 8,
                 code=2).stderr
    assert "ended without running the ROM" in said and "no video device" in said


def test_a_game_that_stops_early_is_a_disagreement(bench):
    script_as(bench, "BULLETBENCH_BLASTEM", "echo frame 00; echo frame 01")
    report = crosscheck(bench, "megadrive", "dense", "--capacity", 8, code=1)
    assert "crashed or hung after 1 frame" in report


def test_the_host_has_no_emulator(bench):
    assert "no ROM for host" in bench("crosscheck", "--machine", "host", code=2).stderr


@emulators
@pytest.mark.parametrize("machine, pool, tolerance", [
    ("x68000", "array-scan", 0.01), ("megadrive", "malloc-list", 0.005), ("msx", "tuned", 0),
    ("x68000-xvi", "tuned", 0.01), ("megadrive-pal", "tuned", 0.005), ("msx-pal", "dense", 0),
])
def test_each_machine_agrees(bench, machine, pool, tolerance):
    report = crosscheck(bench, machine, pool, "--capacity", 64)
    _, _, bullets, alike, counted, expected, theirs, *_ = cells_under("sprites and cycles", report)
    assert (bullets, alike) == (48, "32 of 32")
    assert counted > 32 * 48 * 50 and abs(theirs - expected) <= tolerance * expected
    _, _, _, predicted, found, _ = cells_under("slowdown point", report)
    assert 0 < predicted < 64 and abs(found - predicted) <= 2
    if machine.startswith("msx"):
        _, alike, ours, theirs, _ = cells_under("player", report)
        assert alike == "1818 of 1818" and ours == theirs != "88, 175"


@emulators
def test_an_msx_still_agrees_when_its_keys_would_start_to_repeat(fast_bench):
    fast_bench.write("long.ini", SHORT.replace("frames = 30", "frames = 1000"))
    report = fast_bench("crosscheck", "--machine", "msx", "--pool", "hand-scan", "--capacity", 48,
                        "--scenario", "long.ini").stdout
    assert cells_under("slowdown point", report)[-1] == "ok"


@emulators
def test_the_speed_is_given_core_against_core(fast_bench):
    report = crosscheck(fast_bench, "x68000", "dense", "--capacity", 64, "--speed")
    _, ours, all_of_mame, its_core, ratio = cells_under("emulated MHz", report)
    if its_core != "-":  # a newer MAME's core cannot be timed apart
        assert its_core > all_of_mame
        assert float(ratio[:-1]) == pytest.approx(ours / its_core, rel=0.01, abs=0.06)


@emulators
@pytest.mark.parametrize("machine, pool, number_format", [
    ("megadrive", "tuned", "10.6"), ("msx-wide", "hand-scan", "8.8")])
def test_bullets_that_steer_agree(fast_bench, machine, pool, number_format):
    report = fast_bench("crosscheck", "--machine", machine, "--pool", pool, "--capacity", 24,
                        "--format", number_format, "--scenario", "homing",
                        "--scenario", "splitting").stdout
    rows = re.findall(rf"^  {pool}, steering +\w+ +18 +(\d+) of (\d+) .* ok", report, re.M)
    assert len(rows) == 2 and all(alike == frames and int(frames) > 200 for alike, frames in rows)


@emulators
@pytest.mark.parametrize("machine, clock", [
    ("x68000", 10500000), ("megadrive", 7300000), ("msx", 4000000)])
def test_a_wrong_clock_is_caught(bench, machine, clock):
    bench.write("wrong.ini", f"[machine]\nlike = {machine}\nclock = {clock}\n")
    report = crosscheck(bench, "wrong.ini", "dense", "--capacity", 64, code=1)
    way = "later" if machine == "megadrive" else "sooner"
    assert re.search(rf"DIFFERS dense.* slows down \d+ bullets {way} than predicted", report)
    assert f"The profile's clock is {clock:,} Hz" in report


@emulators
@pytest.mark.parametrize("profile", [
    "like = msx\nm1_wait = 0", "like = megadrive\nmemory_overhead = 0.8%"])
def test_a_wrong_cycle_count_is_caught(bench, profile):
    bench.write("wrong.ini", f"[machine]\n{profile}\n")
    report = crosscheck(bench, "wrong.ini", "dense", "--capacity", 64, code=1)
    assert "the cycles differ" in report
    assert cells_under("sprites and cycles", report)[3] == "32 of 32"


# What MAME 0.251 and BlastEm charge for each, less the real cost, with d0 = 0x1234 and d1 = 3.
TIMING_ERRORS = {
    "andi.l #255,%d0": (-2, -2),
    "addq.w #1,%a1": (-4, 0),
    "bset #3,%d0; bclr #3,%d0; bchg #3,%d0": (6, 6),
    "bset %d1,%d0; bclr %d1,%d0; bchg %d1,%d0": (6, 6),
    "mulu.w %d1,%d0; muls.w #0,%d0": (12 + 16, 0),
    "move.l #12345,%d0; divu.w %d1,%d0; move.l #12345,%d0; divs.w #3,%d0": (10 + 14, 0),
}


@emulators
@pytest.mark.parametrize("instructions", TIMING_ERRORS)
def test_each_known_timing_error_is_as_listed(fast_bench, instructions):
    code = f"move.l #0x1234,%d0; moveq #3,%d1; .rept 1000; {instructions}; .endr"
    pool = pool_with(fast_bench, f'__asm__("{code.replace("%", "%%")}" ::: "d0", "d1", "a1");')
    fast_bench.write("once.ini", "[events]\nmove =\n")
    for machine, overhead, error in zip(("x68000", "megadrive"), (1, 130 / 128),
                                        TIMING_ERRORS[instructions]):
        report = fast_bench("crosscheck", "--machine", machine, "--pool", pool,
                            "--scenario", "once.ini").stdout
        counted, expected, theirs = cells_under("sprites and cycles", report)[3:6]
        if re.search(r"MAME 0\.(25[3-9]|2[6-9]|[3-9])", report):
            error = 0
        assert round((theirs / overhead - counted) / 1000) == error
        assert abs(theirs - expected) < 20


# Our own Z80 has nothing on its ports, so these pass `run` and go wrong only on a whole MSX.
ON_AN_MSX = "static __sfr __at(0xA8) slots; if (slots != 0xFF) "


@emulators
@pytest.mark.parametrize("code, says", [
    (ON_AN_MSX + "bullets[0].x += 256;", "the sprites differ, first in frame 0"),
    (ON_AN_MSX + "for (;;);", "crashed or hung after 1 frame"),
    ('__asm__("ld bc,#0x4098\\n ld hl,#_sprite_queue\\n otir");', "too fast for an MSX1"),
])
def test_what_only_a_whole_machine_shows_is_caught(bench, code, says):
    assert says in crosscheck(bench, "msx", pool_with(bench, code), "--capacity", 16, code=1)


@emulators
def test_a_ship_that_ignores_the_joystick_is_caught(bench):
    script_as(bench, "BULLETBENCH_OPENMSX", 'inputs=$(echo "$inputs" | sed "s/\\(.\\)./\\10/g")\n'
              f'exec {installed("openmsx")} "$@"')
    assert "the ship is off the model's path" in crosscheck(bench, "msx", "dense", code=1)


@emulators
def test_a_pool_that_is_always_late_is_not_called_a_match(fast_bench):
    report = crosscheck(fast_bench, "msx", "array-scan", "--capacity", 256, "--bullets", 4)
    assert cells_under("slowdown point", report)[3:] == [
        "always", "always", "alike, but with no point to compare"]


@emulators
def test_initialised_data_reaches_ram(bench):
    pool = pool_with(bench, "static volatile long key = 0x12340000; if (key != 0x12340000) return;")
    report = crosscheck(bench, "megadrive", pool, "--capacity", 16)
    assert cells_under("sprites and cycles", report)[3] == "32 of 32"


@emulators
def test_the_written_rom_boots_and_starts_again_at_its_end(bench):
    bench.write("short.ini", SHORT)
    bench("rom", "--machine", "megadrive", "--pool", "dense", "--scenario", "short.ini",
          "--out", "game.bin")
    output = subprocess.run([installed("blastem"), "-t", "-b", "400", "game.bin"], text=True,
                            cwd=bench.folder, env={"HOME": str(bench.folder)}, timeout=300,
                            capture_output=True).stdout
    calls = [frame.count("TIMER") for frame in output.split("MESSAGE")[1:]]
    lap = 1 + 32
    assert calls[:2] == [1, 77 + 2]  # pool_init; then the spawns, a move and a hit
    assert calls[:4 * lap] == 4 * calls[:lap]


@emulators
def test_an_x68000s_scan_line_is_the_vendors(fast_bench):
    """A real machine sets the register's lowest bit, so it would run 0x2E at 53 Hz."""
    fast_bench("rom", "--pool", "dense", "--out", "x68000/iplrom.dat")
    fast_bench.write("x68000/cgrom.dat", bytes(768 << 10))
    fast_bench.write("tap.lua", """
        local memory = manager.machine.devices[":maincpu"].spaces["program"]
        tap = memory:install_write_tap(0xE80000, 0xE80001, "line", function(_, value)
            print(string.format("R00 = %X", value)); io.stdout:flush()
        end)""")
    output = subprocess.run([installed("mame"), *(
        "x68000 -bios ipl10 -rompath . -noreadconfig -video none -sound none -nothrottle "
        "-skip_gameinfo -autoboot_delay 0 -autoboot_script tap.lua -seconds_to_run 1").split()],
        text=True, cwd=fast_bench.folder, env={"HOME": str(fast_bench.folder)}, timeout=300,
        capture_output=True).stdout
    assert re.findall(r"R00 = (\w+)", output) == ["2D"]


@emulators
def test_screenshots_show_the_game_and_nothing_else_is_left(bench):
    from PIL import Image
    for variable in ("HOME", "TMPDIR", "XDG_CACHE_HOME"):
        (bench.folder / variable).mkdir()
        bench.environment[variable] = str(bench.folder / variable)
    crosscheck(bench, "x68000", "dense", "--machine", "megadrive", "--machine", "msx",
               "--capacity", 32, "--screenshots", "shots")

    cache = bench.folder / "XDG_CACHE_HOME"
    assert [path.name for path in cache.iterdir()] == ["bulletbench"]
    assert not list(cache.glob("bulletbench/scratch*"))
    shutil.rmtree(cache)
    pictures = ["shots/megadrive.png", "shots/msx.png", "shots/x68000.png"]
    assert sorted(str(path.relative_to(bench.folder)) for path in bench.folder.rglob("*")) == [
        "HOME", "TMPDIR", "short.ini", "shots", *pictures]
    for picture in pictures:
        pixels = Image.open(bench.folder / picture).convert("RGB").getdata()
        gold = sum(red > 180 and green > 120 and blue < 140 for red, green, blue in pixels)
        assert 200 < gold < len(pixels) / 10, picture
