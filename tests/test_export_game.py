"""examples/two-pools shows, pixel for pixel, the picture that its rules lead to."""
import math
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, replace

import pytest

from conftest import ROOT

GAME = ROOT / "examples/two-pools"
SHIP, BOSS_LEFT, BOSS_RIGHT, SEED, PETAL, SHOT = range(1, 7)
SPEEDS = {SEED: 1, PETAL: 1.5, SHOT: 4}

MAME_SCRIPT = """
local frames = 0
emu.register_frame_done(function()
    frames = frames + 1
    if frames == 800 then manager.machine.video:snapshot(); os.exit(0) end
end)
"""

# The BIOS's logo takes the first few seconds. openMSX 20 can draw only with OpenGL.
OPENMSX_SCRIPT = """
set renderer none; set sound_driver null; set throttle off; set save_settings_on_exit off
after time 20 {
    if {[catch {set renderer SDL}]} {set renderer SDLGL-PP}
    set throttle on
    after time 0.3 {screenshot -raw ./picture.png; exit}
}
"""


@dataclass
class Bullet:
    x: int
    y: int
    shape: int
    angle: int
    wait: int = 0
    turns: int = 0


def think(bullet):
    """What it turns into: itself, or its children."""
    wait = 8 if bullet.turns < 6 else 0
    angles = [6] if bullet.turns > 0 else [-72, -36, 0, 36]
    return [replace(bullet, shape=PETAL, angle=bullet.angle + turn, wait=wait,
                    turns=bullet.turns + 1) for turn in angles]


def last_picture(width, height, shift, capacity):
    """Each sprite's x, y and shape when the boss is beaten."""
    def moved(bullet):
        turn, speed = 2 * math.pi * (bullet.angle % 256) / 256, SPEEDS[bullet.shape] * 2 ** shift
        return replace(bullet, x=bullet.x + int(math.cos(turn) * speed),
                       y=bullet.y + int(math.sin(turn) * speed))

    def inside(bullets, left, top, right, bottom):
        return [bullet for bullet in bullets
                if left <= bullet.x >> shift <= right and top <= bullet.y >> shift <= bottom]

    middle, ship_y, period = (width - 1) // 2, height - 25, {24: 32, 64: 8, 256: 3}[capacity]
    enemies, shots, health, frame = [], [], 6, 0
    while health > 0:
        boss_x = middle + 32 - abs((frame + 33) % 128 - 64)
        if frame % 12 == 0 and len(shots) < 4:
            shots.append(Bullet(middle << shift, ship_y << shift, SHOT, 192))
        if frame % period == 0 and len(enemies) < capacity:
            angle = 40 + 16 * (frame // period % 4)
            enemies.append(Bullet(boss_x << shift, 16 << shift, SEED, angle, wait=40))
        grown = [think(bullet) if bullet.wait == 1 else [replace(bullet, wait=bullet.wait - 1)]
                 for bullet in enemies]
        children = [child for family in grown if len(family) > 1 for child in family]
        children *= len(enemies) + len(children) <= capacity
        enemies = [moved(family[0]) for family in grown if len(family) == 1] + children
        enemies = inside(enemies, 0, 0, width - 1, height - 1)
        shots = inside(map(moved, shots), 0, 0, width - 1, height - 1)
        sprites = [(bullet.x >> shift, bullet.y >> shift, bullet.shape)
                   for bullet in enemies + shots]
        on_ship = inside(enemies, middle - 2, ship_y - 2, middle + 2, ship_y + 2)
        on_boss = inside(shots, boss_x - 8, 12, boss_x + 8, 20)
        enemies = [bullet for bullet in enemies if bullet not in on_ship]
        shots = [bullet for bullet in shots if bullet not in on_boss]
        health += len(on_ship) - len(on_boss)
        frame += 1
    return [(middle, ship_y, SHIP), (boss_x - 4, 16, BOSS_LEFT), (boss_x + 4, 16, BOSS_RIGHT),
            *sprites]


def pixels_of(sprites, width, height):
    """For each pixel that is drawn, the shapes that lie on it."""
    rows = re.findall(r"\{(0x.*)\}", (GAME / "game.c").read_text())
    pixels = {}
    for x, y, shape in sprites:
        for down, bits in enumerate(rows[shape - 1].split(", ")):
            for across in range(8):
                if (int(bits, 16) << across & 0x80 and 0 <= x + across < width
                        and 0 <= y + down < height):
                    pixels.setdefault((x + across, y + down), set()).add(shape)
    return pixels


def build(bench, machine, *settings, source=GAME):
    done = subprocess.run(["make", "-C", source, machine, f"BULLETBENCH={bench.program}",
                           f"OUT={bench.folder}", *settings], text=True, capture_output=True,
                          env={**bench.environment, "MAKEFLAGS": ""}, timeout=300)
    assert done.returncode == 0 and "warning" not in done.stdout + done.stderr, done.stderr
    return bench.folder / machine


def photograph(folder, program, *arguments):
    from PIL import Image
    video = "offscreen" if program == "openmsx" else "dummy"
    subprocess.run([shutil.which(program, path=os.environ["PATH"] + ":/usr/games"), *arguments],
                   env={"HOME": str(folder), "TMPDIR": ".", "SDL_VIDEODRIVER": video,
                        "SDL_AUDIODRIVER": "dummy"}, cwd=folder, capture_output=True, timeout=300)
    return Image.open(folder / "picture.png").convert("RGB")


def photograph_on_mame(folder, *arguments):
    (folder / "script.lua").write_text(MAME_SCRIPT)
    return photograph(folder, "mame", *arguments, *(
        "-noreadconfig -video none -sound none -nothrottle -skip_gameinfo -snapshot_directory . "
        "-snapname picture -snapview native -autoboot_delay 0 -autoboot_script script.lua "
        "-seconds_to_run 20").split())


def check_picture(picture, corner, size, sprites, sprites_a_line):
    width, height = size
    crowded = {line for line in range(height)
               if sum(y <= line < y + 8 for _, y, _ in sprites) > sprites_a_line}
    expected = {place: shapes for place, shapes in pixels_of(sprites, *size).items()
                if place[1] not in crowded}
    seen = {(x, y): picture.getpixel((corner[0] + x, corner[1] + y))
            for x in range(width) for y in range(height) if y not in crowded}
    assert {place for place, colour in seen.items() if max(colour) > 40} == set(expected)
    colours = [{seen[place] for place, shapes in expected.items() if shapes == {shape}}
               for shape in (SHIP, BOSS_LEFT, SEED, PETAL, SHOT)]
    assert all(len(found) == 1 for found in colours) and len(set.union(*colours)) == 5


@pytest.mark.emulators
@pytest.mark.parametrize("enemy, shots", [("tuned", "dense"), ("dense", "tuned")])
def test_the_mega_drive_shows_the_right_picture(fast_bench, enemy, shots):
    folder = build(fast_bench, "megadrive", f"ENEMY_POOL={enemy}", f"SHOTS_POOL={shots}")
    picture = photograph_on_mame(folder, "genesis", "-cart", "game.bin")
    check_picture(picture, (0, 0), (320, 224), last_picture(320, 224, 16, 64), 20)


@pytest.mark.emulators
@pytest.mark.parametrize("enemy, shots", [("tuned", "dense"), ("hand-scan", "struct-argument")])
def test_the_x68000_shows_more_sprites_than_its_chip_has(fast_bench, enemy, shots):
    folder = build(fast_bench, "x68000", f"ENEMY_POOL={enemy}", f"SHOTS_POOL={shots}")
    picture = photograph_on_mame(folder, "x68000", "-bios", "ipl10", "-rompath", "..")
    on_screen = [(x - 16, y - 16, shape) for x, y, shape in last_picture(273, 273, 16, 256)]
    assert len(on_screen) > 150
    check_picture(picture.resize((256, 256), 0), (0, 0), (256, 256), on_screen, 32)


def check_msx_picture(folder):
    (folder / "script.tcl").write_text(OPENMSX_SCRIPT)
    picture = photograph(folder, "openmsx", "-machine", "C-BIOS_MSX1_JP", "-carta", "game.rom",
                         "-script", "script.tcl")
    one_line_lower = [(x, y + 1, shape) for x, y, shape in last_picture(256, 192, 8, 24)]
    check_picture(picture, (32, 24), (256, 192), one_line_lower, 4)


@pytest.mark.emulators
@pytest.mark.parametrize("target", ["msx", "msx-pasmo"])
@pytest.mark.parametrize("enemy, shots", [("tuned", "dense"), ("hand-scan", "tuned")])
def test_the_msx_shows_the_right_picture(fast_bench, target, enemy, shots):
    check_msx_picture(build(fast_bench, target, f"ENEMY_POOL={enemy}", f"SHOTS_POOL={shots}"))


@pytest.mark.emulators
def test_built_rotation_shows_the_right_picture(fast_bench):
    """game.asm, with the display code in place of its own upload, and the table moved."""
    makefile = (GAME / "Makefile").read_text().replace("msx-wide", "wide.ini --sprite-table 1C00h")
    game = (GAME / "game.asm").read_text()
    for old, new in [
            (r' +include "shots.inc"\n', r'\g<0> include "display.inc"\n'),
            (r" +call shots_init\n", r"\g<0> ld bc, 3805h\n call 47h\n di\n call display_init\n"),
            (r" +ld hl, sprites\n( +call draw_.*\n)",
             r" call display_begin\n\1 push hl\n call display_keep\n pop hl\n"),
            (r"(?s)show: .*?LDIRVM", "show: call display_end\n ei\n halt\n di\n jp display_show"),
            (r' +incbin "shots.bin"\n', r'\g<0> incbin "display.bin"\n')]:
        game, count = re.subn(old, new, game)
        assert count == 1
    fast_bench.write("Makefile", makefile)
    fast_bench.write("m68k.mk", (GAME / "m68k.mk").read_text())
    fast_bench.write("game.asm", game)
    fast_bench.write("wide.ini", "[machine]\nlike = msx-rotation\nfield_max_x = 255\n")
    check_msx_picture(build(fast_bench, "msx-pasmo", source=fast_bench.folder))
