"""Sprite rotation on the MSX and the Mega Drive, and the MSX2's colour table."""
import itertools
import os
import shutil
import subprocess

import pytest
from conftest import ROOT

# The machine, and the sprites that it draws on a line and in all.
MACHINES = [("msx-rotation", 4, 32), ("msx2-rotation", 8, 32), ("megadrive-rotation", 20, 80)]
FRAMES = 24

# It turns its bullets round in every frame, which would undo a reversal of the queue.
TURNING_POOL = (ROOT / "core" / "new_pool.c").read_text().replace(
    "void pool_move(void)\n{", """void pool_move(void)
{
    for (uint16_t a = 0, b = count; a + 1 < b; a++) {
        static Bullet first;
        first = bullets[a];
        bullets[a] = bullets[--b];
        bullets[b] = first;
    }""")


def falling(places, ship_y=170, frames=FRAMES):
    """Bullets of two colours that fall slowly from these places, fired in a mixed order."""
    mixed = sorted(places, key=lambda place: (place[0] * 37 + place[1] * 11) % 64)
    return (f"[scenario]\nframes = {frames}\nwarm_up = 2\n[speeds]\n1 = 1/32\n2 = 1/32\n"
            f"[player]\nx = 2\ny = {ship_y}\nwidth = 1\nheight = 1\n") + "".join(
        f"[emitter {n}]\nx = {x}\ny = {y}\nkind = {1 + n % 2}\nangle = 64\nperiod = 1000\n"
        for n, (x, y) in enumerate(mixed))


def line(count, y=40, width=190):
    return [(8 + n * (width - 8) // count, y) for n in range(count)]


def lines(count, each):
    return [(x + row, 16 * row) for row in range(-(-count // each))
            for x, _ in line(each, width=180)][:count]


def run(bench, machine, scenario, pool="dense"):
    """The turning pool cannot have all 256 columns."""
    narrow = "field_max_x = 239" if machine.startswith("msx2") else ""
    bench.write("mine.ini", f"[machine]\nlike = {machine}\n{narrow}\n")
    bench.write("falling.ini", scenario)
    bench.write("turning.c", TURNING_POOL)
    row, = bench.rows("--machine", "mine.ini", "--pool", pool, "--scenario", "falling.ini",
                      "--capacity", 200)
    return row


def longest(*arguments):
    return run(*arguments)["hidden"]["longest"]


@pytest.mark.parametrize("machine, per_line, _", MACHINES)
def test_twice_a_lines_limit_shows_in_every_other_frame_whatever_the_pools_order(
        fast_bench, machine, per_line, _):
    assert longest(fast_bench, machine, falling(line(2 * per_line)), "turning.c") == 1
    assert longest(fast_bench, machine.removesuffix("-rotation"),
                   falling(line(2 * per_line))) == FRAMES


@pytest.mark.parametrize("machine, per_line, _", MACHINES)
@pytest.mark.parametrize("rows", [[40], [47, 48], [44, 45, 46, 47, 48, 49]])
def test_a_larger_crowd_takes_turns_wherever_it_lies(fast_bench, machine, per_line, _, rows):
    crowd = [(x, rows[n % len(rows)]) for n, (x, _) in enumerate(line(3 * per_line))]
    spans = run(fast_bench, machine, falling(crowd))["left_out"]
    lost = {(track, frame) for track, first, last, _ in spans for frame in range(first, last + 1)}
    assert lost and not any(all((track, frame + later) in lost for later in range(8))
                            for track, frame in lost)


@pytest.mark.parametrize("machine, per_line, _", MACHINES)
def test_the_ships_line_takes_turns_in_the_room_that_the_ship_leaves(
        fast_bench, machine, per_line, _):
    assert longest(fast_bench, machine, falling(line(2 * per_line - 1), ship_y=40)) == 2


@pytest.mark.parametrize("machine, bullets, each, most", [
    ("msx-rotation", 40, 4, 2), ("msx2-rotation", 62, 7, 2), ("msx2-rotation", 80, 8, 2),
    ("megadrive-rotation", 158, 16, 1), ("megadrive-rotation", 200, 20, 2)])
def test_an_overfull_table_takes_turns(fast_bench, machine, bullets, each, most):
    assert 1 <= longest(fast_bench, machine, falling(lines(bullets, each))) <= most


def test_a_full_line_and_a_full_table_together_starve_no_bullet(fast_bench):
    """The line is in the half of the table that only one direction reaches."""
    right = [(x + 130, y) for x, y in lines(120, 15)]
    scenario = falling(line(30, y=140, width=120) + right)
    assert longest(fast_bench, "megadrive-rotation", scenario, "turning.c") == 3


@pytest.mark.parametrize("machine", ["msx-rotation", "msx2", "msx2-rotation", "megadrive-rotation"])
def test_any_count_from_none_to_a_full_pool_is_drawn_rightly(bench, machine):
    """`run` checks each frame's table against the queue, with the ship first."""
    bench.write("growing.ini", "[scenario]\nframes = 100\nwarm_up = 0\n[speeds]\n1 = 0.2\n"
                "[emitter]\nx = random\ny = random\nangle = random\nstart = 2\ncount = 1\n")
    row, = bench.rows("--machine", machine, "--pool", "dense", "--scenario", "growing.ini",
                      "--capacity", 90)
    assert row["verified"] and row["live"]["max"] > 80


def test_an_msx2_pays_for_a_slots_colours_only_when_they_change(fast_bench):
    def display(pool):
        return run(fast_bench, "msx2", falling([(20, 20), (60, 60)]), pool)["shares"]["display"]

    rows, out = 16, 12
    assert 2 * rows * out < display("turning.c") - display("dense") < 2 * 500


# Each script takes a picture in each of several refreshes running, once the ROM is under way.
PICTURES = 12
OPENMSX = ("openmsx -machine {} -carta game.bin -romtype page12 -script script", f"""
source drawing.tcl
set save_settings_on_exit off; set sound_driver null; set throttle off
proc too_fast {{args}} {{close [open too-fast w]}}
proc take {{number}} {{
    if {{$number == {PICTURES}}} exit
    screenshot -raw ./$number.png
    after frame "take [incr number]"
}}
after time 9 {{
    set VDP.too_fast_vram_access_callback too_fast
    start_drawing
    after time 0.2 {{after frame {{take 0}}}}
}}
""")
MAME = ("mame {} -cart game.bin -noreadconfig -video none -sound none -nothrottle -skip_gameinfo "
        "-snapshot_directory . -snapview native -autoboot_delay 0 -autoboot_script script "
        "-seconds_to_run 20", f"""
local number = -90
emu.register_frame_done(function()
    if number == {PICTURES} then os.exit(0) end
    if number >= 0 then manager.machine.screens:at(1):snapshot(number .. ".png") end
    number = number + 1
end)
""")
# The emulator, its machine, and the middle of a sprite at 0, 0 in its pictures.
SCREENS = {"msx": (OPENMSX, "C-BIOS_MSX1_JP", (39, 32)),
           "msx2": (OPENMSX, "C-BIOS_MSX2_JP", (39, 22)),
           "megadrive": (MAME, "genesis", (7, 7))}


def photograph(bench, machine, pool, places):
    """For each bullet, its middle's colour in each picture."""
    from PIL import Image
    (command, script), model, (left, top) = SCREENS[machine.removesuffix("-rotation")]
    bench.write("falling.ini", falling(places, frames=900).replace("1/32", "1/256"))
    bench("rom", "--machine", machine, "--pool", pool, "--scenario", "falling.ini",
          "--capacity", len(places), "--out", "game.bin")
    bench.write("script", script)
    shutil.copy(ROOT / "targets/games/emulators/runtime/drawing.tcl", bench.folder)
    subprocess.run(command.format(model).split(), cwd=bench.folder, capture_output=True, timeout=90,
                   env={"HOME": str(bench.folder), "PATH": os.environ["PATH"] + ":/usr/games",
                        "SDL_VIDEODRIVER": "offscreen" if command == OPENMSX[0] else "dummy",
                        "SDL_AUDIODRIVER": "dummy", "TMPDIR": "."})
    assert not (bench.folder / "too-fast").exists()
    pictures = [Image.open(bench.folder / f"{n}.png").convert("RGB") for n in range(PICTURES)]
    return [[picture.getpixel((left + x, top + y + 1)) for picture in pictures] for x, y in places]


@pytest.mark.emulators
@pytest.mark.parametrize("machine, pool, places, unseen", [
    ("msx", "tuned", line(8), PICTURES), ("msx-rotation", "tuned", line(8), 1),
    ("msx-rotation", "hand-scan", line(10), 2), ("msx-rotation", "dense", lines(40, 4), 2),
    ("msx2", "tuned", lines(24, 8), 0), ("msx2", "tuned", line(16), PICTURES),
    ("msx2-rotation", "tuned", line(16) + line(12, y=190), 1),
    ("megadrive-rotation", "tuned", line(40, width=310), 1),
    ("megadrive-rotation", "tuned", lines(150, 15), 1),
    ("megadrive-rotation", "struct-argument", lines(150, 15), 1)])
def test_on_the_emulators_each_bullet_takes_its_turn_in_its_own_colour(
        fast_bench, machine, pool, places, unseen):
    runs = [0]
    for colours in photograph(fast_bench, machine, pool, places):
        is_lit = [colour[0] > 180 for colour in colours]
        runs += [len(list(run)) for lit, run in itertools.groupby(is_lit) if not lit]
        assert len(set(itertools.compress(colours, is_lit))) <= 1
    assert max(runs) == unseen


@pytest.mark.emulators
@pytest.mark.parametrize("machine", ["msx-rotation", "msx2", "msx2-rotation", "megadrive-rotation"])
def test_the_emulators_slow_down_where_the_counted_cycles_say(fast_bench, machine):
    report = fast_bench("crosscheck", "--machine", machine, "--pool", "tuned",
                        "--scenario", "aimed")
    assert "slowdown point" in report.stdout and "The emulators agree" in report.stdout
