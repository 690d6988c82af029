"""`export` for a machine with display code: one copy of it, for all the pools in the folder."""
import re

import pytest

from conftest import ROOT
from test_export import SGDK, SGDK_ASSEMBLY, XDEV68K, run
from test_export_built import values_in

GAME = """
#include "display.h"
#include "enemy.h"
#include "shots.h"
int main(void)
{
    display_init();
    display_begin();
    display_keep();
    display_sprite_next = shots_move_into(enemy_move_into(display_sprite_next));
    display_end();
    display_show();
    return display_OWN_SPRITES;
}
"""


def export(bench, machine, prefix, capacity, *more, code=0):
    return bench("export", "--machine", machine, "--pool", "hand-scan", "--prefix", prefix,
                 "--capacity", capacity, "--kind", "1,2,0", "--out", "game", *more, code=code)


def export_two(bench, machine):
    export(bench, machine, "enemy", 20)
    export(bench, machine, "shots", 4)
    bench.write("game/main.c", GAME)
    assert "the pools' 24 bullets" in (bench.folder / "game/display.h").read_text()
    return bench.folder / "game"


@pytest.mark.parametrize("machine, source, flags, settings", [
    ("x68000-ring", "ring", XDEV68K, ["-DDISPLAY_RING=1"]),
    ("megadrive-rotation", "rotation", SGDK + SGDK_ASSEMBLY,
     ["-DSPRITE_LAYOUT=3", "-DFIELD_MAX_X=319", "-DFIELD_MAX_Y=223"])])
def test_a_68000s_display_code_is_exported_as_it_is(bench, machine, source, flags, settings):
    folder = export_two(bench, machine)
    gcc = ("m68k-linux-gnu-gcc", "-m68000")
    run(folder, *gcc, *flags, "-c", "display.s", "enemy.s", "shots.s")
    run(folder, *gcc, "-Wall", "-Wextra", "main.c", "display.o", "enemy.o", "shots.o", "-static",
        "-nostdlib", "-Wl,--entry=main,-z,noexecstack")
    run(folder, *gcc, f"-I{ROOT}/core", "-DPOOL_CAPACITY=24", *settings, "-c",
        ROOT / f"core/display/{source}.m68k.S", "-o", "original.o")
    link = ("m68k-linux-gnu-ld", "-Ttext=0x1000", "-Tbss=0x8000", "--entry=0", "-znoexecstack")
    run(folder, *link, "display.o", "-o", "display")
    names = run(folder, "m68k-linux-gnu-nm", "display")
    variables = re.findall(r"(\w+) B display_(sprite_\w+)", names)
    run(folder, *link, *(f"--defsym={name}=0x{at}" for at, name in variables), "original.o", "-o",
        "original")
    for name in ("display", "original"):
        run(folder, "m68k-linux-gnu-objcopy", "-Obinary", "-j.text", name, name + ".bin")
    ours, original = ((folder / name).read_bytes() for name in ("display.bin", "original.bin"))
    assert ours == original and len(ours) > 500
    assert ("display_interrupt" in (folder / "display.h").read_text()) == (source == "ring")


def test_an_msxs_display_code_links_under_sdcc(fast_bench):
    folder = export_two(fast_bench, "msx2-rotation")
    for name in ("display", "enemy", "shots"):
        run(folder, "sdasz80", "-o", name + ".s")
    assert run(folder, "sdcc", "-mz80", "main.c", "display.rel", "enemy.rel", "shots.rel") == ""
    assert re.search(r"_display_sprite_queue:\s+.ds 384\n", (folder / "display.s").read_text())


@pytest.mark.parametrize("machine, first, second", [
    ("msx-rotation", ("4400h", "0C000h"), ("6000h", "0D000h")),
    ("x68000-ring", ("$10000", "$80000"), ("$20000", "$90000"))])
def test_built_display_code_lies_after_the_last_pool(fast_bench, machine, first, second):
    for prefix, (origin, ram) in (("shots", second), ("enemy", first)):
        export(fast_bench, machine, prefix, 8, "--origin", origin, "--ram", ram)
    shots, display = (values_in(fast_bench.folder / f"game/{name}.inc")
                      for name in ("shots", "display"))
    assert display["display_origin"] == shots["shots_rom_end"]
    assert display["display_ram"] == shots["shots_ram_end"]
    assert {"display_" + name for name in ("init", "begin", "keep", "end", "show")} < set(display)


def test_the_display_code_can_take_another_name(bench):
    bench.write("game/display.c", "int theirs;\n")
    said = export(bench, "x68000-ring", "foe", 8, code=2).stderr
    assert said.endswith("--display-prefix my_display\n")
    said = export(bench, "x68000-ring", "foe", 8, "--display-prefix", "foe", code=2).stderr
    assert "both be named foe" in said
    export(bench, "x68000-ring", "foe", 8, "--display-prefix", "ring")
    assert "void ring_begin(void);" in (bench.folder / "game/ring.h").read_text()


def test_pools_with_different_records_cannot_share_display_code(bench):
    export(bench, "megadrive-rotation", "enemy", 20)
    said = bench("export", "--machine", "megadrive-rotation", "--pool", "array-scan", "--prefix",
                 "shots", "--capacity", 4, "--out", "game", code=2).stderr
    assert "shots and enemy write different kinds of sprite record" in said


def test_the_chips_table_can_be_moved_where_it_is_in_vram(bench):
    export(bench, "megadrive-rotation", "enemy", 20, "--sprite-table", "$F400")
    assert "#define DISPLAY_TABLE 0xF400" in (bench.folder / "game/display.s").read_text()
    for machine, says in (("x68000-ring", "fixed place"), ("megadrive", "has none")):
        assert says in export(bench, machine, "enemy", 20, "--sprite-table", "$F400", code=2).stderr


@pytest.mark.parametrize("machine, first, second, file", [
    ("megadrive-rotation", (), (), "display.s"),
    ("msx2-rotation", ("--origin", "4400h", "--ram", "0C000h"),
     ("--origin", "6000h", "--ram", "0D000h"), "display.bin")])
def test_a_later_export_keeps_the_tables_address(fast_bench, machine, first, second, file):
    def display_after(*table):
        export(fast_bench, machine, "shots", 4, *second, *table)
        return (fast_bench.folder / "game" / file).read_bytes()

    export(fast_bench, machine, "enemy", 20, *first, "--sprite-table", "7600h")
    assert display_after() == display_after("--sprite-table", "7600h") != display_after(
        "--sprite-table", "1E00h")
