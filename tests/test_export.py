"""`export`: what it writes builds in a game, and is what `run` measured."""
import math
import re
import struct
import subprocess

import pytest

from broken_pools import ARRAY, MOVE, edited
from conftest import ROOT

# The flags of SGDK's release build, and of xdev68k's examples.
SGDK = ("-DSGDK_GCC -m68000 -Wall -Wextra -fno-builtin -ffunction-sections -fdata-sections "
        "-fms-extensions -O3 -fno-web -fno-gcse -fomit-frame-pointer -flto -ffat-lto-objects "
        "-nostdinc").split()
SGDK_ASSEMBLY = ["-x", "assembler-with-cpp", "-Wa,--register-prefix-optional,--bitwise-or"]
XDEV68K = ("-m68000 -Os -Wall -Wextra -fcall-used-d2 -fcall-used-a2 -finput-charset=cp932 "
           "-fverbose-asm -nostdinc").split()

# Takes the names that SGDK's and MSXgl's headers take, in the ways that they take them.
LIBRARY_HEADER = """
typedef char s8;
typedef unsigned char u8, bool;
typedef unsigned long u32;
#define int8_t s8
#define uint8_t u8
#define uint32_t u32
#define NULL 0
typedef struct { u8 w, h; } Box, Pool, Sprite, Shot, Velocity;
"""

GAME = """
enemy_Sprite table[enemy_ROOM + shots_ROOM];
unsigned char enemy_think(enemy_Shot *shot) { enemy_fire(shot); return 0; }
int main(void)
{
    static const enemy_Box box = {0, 0, 9, 9};
    enemy_init();
    shots_init();
    enemy_spawn(50, 60, 1, 0);
    shots_spawn(70, 80, 1, 64);
    shots_spawn(70, 90, 1, 64);
    void *end = shots_move_into(enemy_move_into(table));
    return (enemy_Sprite *)end - table + enemy_hit(&box) + enemy_graze(&box);
}
"""


def run(folder, *arguments):
    """The output of a command that must succeed without a warning."""
    done = subprocess.run(arguments, cwd=folder, text=True, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def export(bench, machine, pool, prefix, *more):
    """The source file's path."""
    kinds = () if "--kind" in more else ("--kind", "2,3,0")
    bench("export", "--machine", machine, "--pool", pool, "--prefix", prefix, "--capacity", 16,
          "--out", "game", *kinds, *more)
    source, = (path for path in (bench.folder / "game").glob(prefix + ".*") if path.suffix != ".h")
    return source


def export_two(bench, machine, enemy, shots):
    sources = [export(bench, machine, enemy, "enemy", "--steering"),
               export(bench, machine, shots, "shots")]
    ours = '#include "enemy.h"\n#include "shots.h"\n'
    bench.write("game/main.c", ours + LIBRARY_HEADER + GAME)
    bench.write("game/other.c", LIBRARY_HEADER + ours + "enemy_Box other;\n")
    assert len(list((bench.folder / "game").iterdir())) == 6
    return bench.folder / "game", sources


def as_a_pool(bench, source, original):
    """The export, less its tables and with the contract's names, so that `run` can call it."""
    names = {"think": "bullet_think", "velocity": "bullet_velocity", "kinds": "bullet_kinds",
             "sprite_next": "sprite_next"}
    text = re.split(r"^.*The tables: ", source.read_text(), flags=re.M)[0]
    text = text.replace('#include "mine.h"', source.with_suffix(".h").read_text())
    text = re.sub(r"^(__attribute__\S* )?mine_Sprite \*mine_sprite_next;", "", text, flags=re.M)
    text = re.sub(r"mine_(?!sprite_put)([a-z]\w*)", lambda name: names.get(
        name[1], "pool_" + name[1]), text)
    pool = (ROOT / "core/pools" / original).read_text()
    declarations = re.findall(r"pool-(?!steering)\w+: .*", pool)
    text = re.sub(r"pool-(\w+:)", r"\1", text)
    is_z80 = original.endswith(".z80.s")
    text = "".join(f"; {line}\n" if is_z80 else f"/*\n * {line}\n */\n"
                   for line in declarations) + text
    return bench.write("exported" + (".S" if original.endswith(".S") else source.suffix), text)


@pytest.mark.sweep
@pytest.mark.parametrize("machine, file, scenario", [
    ("megadrive", "tuned.m68k.S", "splitting"), ("x68000", "tuned.m68k.S", "aimed"),
    ("megadrive", "dense.c", "aimed"), ("x68000", "struct-argument.c", "splitting"),
    ("msx-wide", "tuned.z80.s", "splitting"), ("msx", "array-scan.c", "aimed"),
    ("x68000-ring", "array-scan.c", "aimed"),
])
def test_an_exports_cycles_are_runs(fast_bench, machine, file, scenario):
    pool = file.split(".")[0]
    steering = ["--steering"] if scenario == "splitting" else []
    exported = as_a_pool(fast_bench, export(fast_bench, machine, pool, "mine", *steering), file)
    ours, theirs = fast_bench.rows("--machine", machine, "--scenario", scenario, "--capacity", 16,
                                   "--bullets", 12, "--pool", pool, "--pool", exported)
    assert ours["pool"] != theirs["pool"] and ours["frame"]["mean"] > 500
    for cost in ("init", "spawn", "move", "hit", "frame"):
        assert ours[cost] == theirs[cost]


def global_names(folder, source):
    listing = run(folder, "m68k-linux-gnu-nm", "-g", source.with_suffix(".o"))
    return {line.split()[-1] for line in listing.splitlines()}


@pytest.mark.sweep
@pytest.mark.parametrize("enemy, shots", [("tuned", "tuned"), ("dense", "struct-argument")])
def test_two_exports_link_under_sgdks_flags(bench, enemy, shots):
    folder, sources = export_two(bench, "megadrive", enemy, shots)
    for source in sources:
        run(folder, "m68k-linux-gnu-gcc", *SGDK, *(SGDK_ASSEMBLY if source.suffix == ".s" else []),
            "-c", source)
        assert {name.split("_")[0] for name in global_names(folder, source)} == {source.stem}
    bench.write("game/library.s", ".globl memcpy\nmemcpy: rts\n")
    run(folder, "m68k-linux-gnu-gcc", *SGDK, "main.c", "other.c", "enemy.o", "shots.o", "library.s",
        "-static", "-nostdlib", "-Wl,--entry=main,-Tbss=0xE0FF0000,--gc-sections,-z,noexecstack")


def test_an_x68000s_assembly_has_only_what_xdev68ks_converter_takes(bench):
    folder, (enemy, shots) = export_two(bench, "x68000", "tuned", "dense")
    run(folder, "m68k-linux-gnu-gcc", *XDEV68K, "-c", "main.c", "other.c", enemy, shots)
    statements = {line.split()[0] for line in enemy.read_text().splitlines() if line[:1] == "\t"}
    assert statements <= {".text", ".section", ".align", ".even", ".globl", ".word", ".long",
                          ".byte", ".zero"}
    relocations = run(folder, "m68k-linux-gnu-objdump", "-r", "enemy.o")
    assert set(re.findall(r"R_68K_\w+", relocations)) == {"R_68K_32"}  # Human68k has no others


def test_two_exports_link_under_sdcc(fast_bench):
    folder, (enemy, shots) = export_two(fast_bench, "msx-wide", "tuned", "dense")
    run(folder, "sdasz80", "-o", "-l", "-s", enemy)
    for source in ("main.c", "other.c", shots):
        assert run(folder, "sdcc", "-mz80", "--opt-code-speed", "-c", source) == ""
    assert run(folder, "sdcc", "-mz80", "main.rel", "other.rel", "enemy.rel", "shots.rel") == ""
    for name in ("enemy", "shots"):
        symbols = re.findall(r"^S _(?!_)(\w+) ", (folder / f"{name}.rel").read_text(), re.M)
        assert {symbol.split("_")[0] for symbol in symbols} == {name}


def test_two_exports_fill_one_table_in_turn(bench):
    folder, sources = export_two(bench, "host", "dense", "array-scan")
    bench.write("game/show.c", """
        #include <stdio.h>
        #include "enemy.h"
        extern enemy_Sprite table[];
        __attribute__((destructor)) static void show(void)
        {
            for (int i = 0; i < 3; i++)
                printf("%d,%d,%d ", table[i].x, table[i].y, table[i].pattern);
        }""")
    run(folder, "gcc", "-Wall", "-Wextra", "main.c", "show.c", *sources)
    done = subprocess.run([folder / "a.out"], text=True, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (3, "52,60,3 70,82,3 70,92,3 ")


def test_every_name_in_the_header_has_the_prefix(bench):
    header = export(bench, "megadrive", "struct-argument", "foe", "--steering").with_suffix(".h")
    code = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
    assert "#include" not in code
    names = re.findall(r"^#define (\w+)", code, re.M)
    code = re.sub(r"^#(.*\\\n)*.*|struct \{.*(\n .*)*\n\}", "", code, flags=re.M)
    names += re.findall(r"(\w+)(?:\(.*\)|\[.*\])?;", re.sub(r"\(.*\)", "", code))
    assert len(names) > 20 and [name for name in names if not name.startswith("foe_")] == []


@pytest.mark.parametrize("pool, name, shift, layout", [
    ("tuned", "16.16", 16, ">512i"), ("dense", "10.6", 6, ">512h")])
def test_the_tables_hold_the_kinds_asked_for(bench, pool, name, shift, layout):
    source = export(bench, "megadrive", pool, "foe", "--format", name,
                    "--kind", "0.75,0x2005,0x500", "--kind", "5.66,7,0")
    run(source.parent, "m68k-linux-gnu-gcc", "-x", "c" if pool == "dense" else "assembler-with-cpp",
        source, "-nostdlib", "-static", "-Wl,-Ttext=0,--entry=0,--build-id=none,-z,noexecstack")
    run(source.parent, "m68k-linux-gnu-objcopy", "-Obinary", "-j.text", "-j.rodata", "a.out", "rom")
    rom = (source.parent / "rom").read_bytes()
    at = {line.split()[2]: int(line.split()[0], 16)
          for line in run(source.parent, "m68k-linux-gnu-nm", "a.out").splitlines()}
    assert struct.unpack_from(">6H", rom, at["foe_kinds"]) == (0, 0, 0x2005, 0x500, 7, 0)
    for kind, speed in enumerate((0.75, 5.66), 1):
        row = struct.unpack_from(layout, rom, at["foe_velocity"] + kind * struct.calcsize(layout))
        assert row == tuple(int(part(2 * math.pi * angle / 256) * speed * 2 ** shift)
                            for angle in range(256) for part in (math.cos, math.sin))


def test_a_users_pool_takes_its_headers_settings_and_names_along(bench):
    bench.write("inc/extra.h", b"\xef\xbb\xbf#pragma once\r\nint tally; /* counts */\r\n")
    bench.write("mine.c", edited(ARRAY, MOVE, """
#include "extra.h"
#include "extra.h"
#if STEP == 3 /* settled
#endif */
#define CHOSEN 3
#elif defined __GNUC__
#define CHOSEN 4
#endif
#if __GNUC__ >= 99
#define FUTURE
#endif
#ifdef FUTURE
#error kept
#endif
#if STEP != 3
#error dropped
#endif
""" + MOVE + "tally += CHOSEN;\n"))
    source = export(bench, "x68000", "mine.c", "foe", "--cflags", "-Iinc -DSTEP=3")
    text = source.read_text()
    assert "foe_tally += CHOSEN" in text and "#define STEP 3" in text
    assert "#error kept" in text and "#error dropped" not in text
    run(source.parent, "m68k-linux-gnu-gcc", *XDEV68K, "-c", source)


def test_only_an_unedited_export_is_replaced(bench):
    arguments = ("export", "--pool", "dense", "--prefix", "foe", "--out", "game")
    assembly = export(bench, "x68000", "tuned", "foe")
    header = assembly.with_suffix(".h")
    header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
    source = export(bench, "x68000", "dense", "foe")
    assert source.suffix == ".c" and not assembly.exists()
    for text in (source.read_text().replace("0x3", "0x4"), "int my_own_work;\n"):
        source.write_text(text)
        assert "foe.c is not an export, or has been edited" in bench(*arguments, code=2).stderr
        assert source.read_text() == text and "CAPACITY 16" in header.read_text()


@pytest.mark.parametrize("arguments, code, says", [
    (["--prefix", "2fast"], 2, "starts names in C"),
    (["--prefix", "../up"], 2, "starts names in C"),
    (["--pool", "dense", "--pool", "tuned"], 2, "one value of --pool"),
    (["--kind", "1,2"], 2, "a speed, a pattern and an attr"),
    (["--kind", "17,0,0"], 2, "must be from 0 to 16"),
    (["--kind", "1,0,0"] * 9, 2, "at most 8 kinds"),
    (["--machine", "megadrive", "--kind", "1,0,5"], 2, "size times 256"),
    (["--machine", "msx-wide", "--pool", "array-scan"], 2, "wide"),
    (["--pool", "array-scan", "--steering"], 2, "steer"),
    (["--pool", "peeks.c"], 2, "peeks.c: the pool uses sprite_queue"),
    (["--pool", "wrong.c"], 1, "nothing was exported.*frame"),
])
def test_what_cannot_be_exported_is_refused(bench, arguments, code, says):
    bench.write("wrong.c", edited(ARRAY, "x > FIELD_MAX_X", "x > FIELD_MAX_X - 140"))
    bench.write("peeks.c", edited(ARRAY, MOVE, MOVE + "if (sprite_next < sprite_queue) return;\n"))
    said = bench("export", "--prefix", "foe", "--capacity", 16, "--out", "game", *arguments,
                 code=code).stderr
    assert re.search(says, said) and not (bench.folder / "game").exists()


@pytest.mark.sweep
@pytest.mark.parametrize("machine, prefix, theirs, says", [
    ("megadrive", "pool", None, "SGDK's pool.h"),
    ("x68000", "String", None, "C library's string.h"),
    ("megadrive", "sprite", None, "sprite.h"), ("megadrive", "foe", "res/foe.res", "res/foe.res"),
    ("msx", "tile", None, "MSXgl's tile.h"), ("x68000", "foe", "inc/FOE.H", "own inc/FOE.H"),
    ("x68000", "foe", "src/Foe.c", "own src/Foe.c"), ("x68000", "foe", "lib/foe.h", "lib/foe.h")])
def test_a_name_that_would_hide_a_header_is_refused(bench, machine, prefix, theirs, says):
    for name in filter(None, (theirs, theirs and "include/my_foe.h")):
        bench.write(name, "int theirs;\n")
    arguments = ("export", "--machine", machine, "--pool", "hand-scan", "--capacity", 16,
                 "--cflags", "-Ilib", "--out", "src", "--prefix")
    said = bench(*arguments, prefix, code=2).stderr
    assert says in said and not (bench.folder / "src" / f"{prefix}.h").exists()
    assert said.split()[-1] == ("my_foe2" if theirs else "my_" + prefix)
    bench(*arguments, said.split()[-1])


def test_a_name_that_a_game_has_exported_before_stays_allowed(bench):
    export(bench, "x68000", "hand-scan", "pool")
    assert "megadrive" in export(bench, "megadrive", "hand-scan", "pool").read_text()
