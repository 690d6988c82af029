"""A game can take core/ and nothing else, with each of the three compilers."""
import re
import shutil
import struct
import subprocess

import pytest

from conftest import ROOT

SHIFTS = {"16.16": 16, "8.8": 8, "int": 0}

# A pool that saves the table which the harness filled from the reference model.
TABLE_SAVER = """
#include <stdio.h>
#include "pool.h"
#define pool_init dense_init
#include "pools/dense.c"
#undef pool_init
void pool_init(void)
{
    FILE *file = newest == NULL ? fopen("%s", "wb") : NULL;
    if (file != NULL) {
        fwrite(bullet_velocity, sizeof bullet_velocity, 1, file);
        fclose(file);
    }
    dense_init();
}
"""


def run(folder, *arguments):
    """The output of a command that must succeed without a warning."""
    done = subprocess.run(arguments, cwd=folder, text=True, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.delenv("MAKEFLAGS", raising=False)
    monkeypatch.delenv("CFLAGS", raising=False)
    shutil.copytree(ROOT / "examples/copy-in", tmp_path / "game")
    shutil.copytree(ROOT / "core", tmp_path / "game/core")
    return tmp_path / "game"


def make(game, cpu, pool):
    run(game, "make", cpu, f"POOL={pool}", "CORE=core", "OUT=out")


@pytest.mark.parametrize("pool", ["pointer-table.c", "dense.c", "tuned.host.c"])
def test_the_game_plays_alike_with_each_pool(game, pool):
    make(game, "host", pool)
    assert run(game, "out/game") == "13 hits, and at most 191 sprites\n"


@pytest.mark.parametrize("pool", ["dense.c", "tuned.m68k.S", "tuned.host.c"])
def test_the_game_links_for_the_68000_with_no_library(game, pool):
    """tuned.host.c is here as proof that it builds for a CPU other than x86."""
    make(game, "m68k", pool)
    symbols = run(game, "m68k-linux-gnu-nm", "out/game.elf")
    assert " T pool_move" in symbols and " R bullet_velocity" in symbols


@pytest.mark.parametrize("pool", ["dense.c", "tuned.z80.s"])
def test_the_game_links_for_the_z80_with_its_tables_in_rom(game, pool):
    make(game, "z80", pool)
    addresses = dict(re.findall(r"DEF _(\w+) (\w+)", (game / "out/game.noi").read_text()))
    for name in ("pool_move", "bullet_velocity", "bullet_kinds"):
        assert int(addresses[name], 16) < 0x8000
    assert int(addresses["sprite_queue"], 16) >= 0xC000


def compiled_by_gcc(folder, prefix, shift):
    run(folder, f"{prefix}gcc", "-ffreestanding", "-fdata-sections", f"-DFIXED_SHIFT={shift}", "-c",
        ROOT / "core/bullet_kinds.c")
    run(folder, f"{prefix}objcopy", "-Obinary", "-j.rodata.bullet_velocity", "bullet_kinds.o",
        "bin")
    return (folder / "bin").read_bytes()


def compiled_by_sdcc(folder, shift):
    """The file's first object is the table."""
    run(folder, "sdcc", "-mz80", "--no-std-crt0", "--code-loc", "0", f"-DFIXED_SHIFT={shift}",
        ROOT / "core/bullet_kinds.c")
    run(folder, "makebin", "bullet_kinds.ihx", "bin")
    return (folder / "bin").read_bytes()


@pytest.mark.parametrize("name, shift", SHIFTS.items())
def test_each_compiler_works_out_the_reference_models_velocities(fast_bench, name, shift):
    folder = fast_bench.folder
    fast_bench.write("saver.c", TABLE_SAVER % (folder / "model"))
    fast_bench.write("small.ini", "[machine]\nlike = host\nfield_max_x = 99\nfield_max_y = 99\n")
    fast_bench("run", "--machine", "small.ini", "--pool", "saver.c", "--format", name,
               "--bullets", 1)
    layout = f"{9 * 256 * 2}{'i' if shift == 16 else 'h'}"
    model = struct.unpack("=" + layout, (folder / "model").read_bytes())
    assert model[8 * 512] == int(5.66 * 2 ** shift)
    assert struct.unpack("=" + layout, compiled_by_gcc(folder, "", shift)) == model
    assert struct.unpack(">" + layout, compiled_by_gcc(folder, "m68k-linux-gnu-", shift)) == model
    assert struct.unpack_from("<" + layout, compiled_by_sdcc(folder, shift)) == model
