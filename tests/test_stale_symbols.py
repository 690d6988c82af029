"""Edits one instruction of an example, and gives the new binary the old list of symbols.

A seeded sample runs by default. With EVERY_EDIT=1 all of them do; add -s to see the counts.
"""
import os
import random
import re
import shutil
import subprocess
from collections import Counter

import pytest

from conftest import ROOT

SAMPLE = 12
Z80 = ["nop", "ld a, #1", "ld hl, #1", "ld ix, #1"]
M68K = ["nop", "move.w #1, %d0", "move.l #1000, %d0", "move.l #1000, 0xFF8000"]


def run(folder, command):
    return subprocess.run(command.split(), cwd=folder, check=True, capture_output=True,
                          text=True).stdout


def addresses(pattern, text):
    return {one["name"]: int(one["hex"], 16) for one in re.finditer(pattern, text, re.M)}


class Pasmo:
    """examples/game-built"""
    instruction = r"^(\w+:|)\s+(?!equ|org|d[bws]\b)[a-z].*"
    fillers = [filler.replace("#", "") for filler in Z80]
    source, binary = "shots.asm", "shots.rom"

    def prepare(self, bench):
        shutil.copytree(ROOT / "examples/game-built", bench.folder, dirs_exist_ok=True)

    def build(self, folder):
        run(folder, "pasmo shots.asm shots.rom shots.sym")
        return (folder / "shots.sym").read_text()

    def routines(self, symbols):
        return addresses(r"^(?P<name>\w+)\s+EQU 0(?P<hex>4\w+)H", symbols)


class Sdcc:
    """The game's own file in examples/two-pools, as SDCC translates it."""
    instruction = r"^()\t[a-z]+(\s.*)?$"
    fillers = Z80
    source, binary = "game.asm", "game.rom"

    def prepare(self, bench):
        shutil.copytree(ROOT / "examples/two-pools", bench.folder, dirs_exist_ok=True)
        run(bench.folder, f"make msx OUT=. BULLETBENCH={bench.program}")
        shutil.copytree(bench.folder / "msx", bench.folder, dirs_exist_ok=True)

    def build(self, folder):
        run(folder, "sdasz80 -go game.rel game.asm")
        run(folder, "sdldz80 -nf game.lk")
        run(folder, "makebin -s 32768 -o 16384 game.ihx game.rom")
        return (folder / "game.noi").read_text()

    def routines(self, symbols):
        return addresses(r"^DEF (?P<name>_\w+) 0x(?P<hex>[4-7]\w{3})$", symbols)


class Gcc:
    """The same as gcc translates it."""
    instruction = r"^()\t[a-z][a-z.]+(\s.*)?$"
    fillers = M68K
    source, binary = "game.s", "game.bin"

    def prepare(self, bench):
        shutil.copytree(ROOT / "examples/two-pools", bench.folder, dirs_exist_ok=True)
        said = run(bench.folder, f"make megadrive OUT=. BULLETBENCH={bench.program}")
        flags = re.search(r"m68k-linux-gnu-gcc .*? -nostdlib", said)[0] + " -Imegadrive"
        others = sorted(bench.folder.glob("megadrive/**/*.[cs]"))
        run(bench.folder, f"{flags} -S game.c")
        run(bench.folder, f"{flags} -r -o rest.o megadrive.c " + " ".join(
            f"-x {'c' if path.suffix == '.c' else 'assembler-with-cpp'} {path}"
            for path in [bench.folder / "megadrive.s", bench.folder / "start.s", *others]))

    def build(self, folder):
        run(folder, "m68k-linux-gnu-as -m68000 game.s -o game.o")
        run(folder, "m68k-linux-gnu-ld -T megadrive.ld game.o rest.o -o game.elf")
        run(folder, "m68k-linux-gnu-objcopy -O binary --pad-to 0x20000 game.elf game.bin")
        return run(folder, "m68k-linux-gnu-nm -n game.elf")

    def routines(self, symbols):
        return addresses(r"^(?P<hex>\w+) [Tt] (?P<name>\S+)", symbols)


def edits_of(example, lines):
    """Each is a line's index and its new text: removed, replaced, or with one more before it."""
    for index, line in enumerate(lines):
        if found := re.match(example.instruction, line):
            label = found[1]
            yield index, label
            for filler in example.fillers:
                yield index, f"{label}\t{filler}"
                yield index, f"{label}\t{filler}\n{line[len(label):]}"


@pytest.mark.sweep
@pytest.mark.parametrize("example", [Pasmo(), Sdcc(), Gcc()], ids=lambda one: type(one).__name__)
def test_an_old_list_is_refused_if_an_edit_has_moved_a_routine(fast_bench, example):
    bench = fast_bench
    example.prepare(bench)
    lines = (bench.folder / example.source).read_text().splitlines()
    old = example.build(bench.folder)
    edits = list(edits_of(example, lines))
    if "EVERY_EDIT" not in os.environ:
        edits = random.Random(1).sample(edits, SAMPLE)

    def is_refused(symbols):
        bench.write("list.txt", symbols)
        said = bench("time", example.binary, "absent", "--symbols", "list.txt", code=2).stderr
        assert "another build" in said or '"absent"' in said, said
        return "another build" in said

    counts, wrong = Counter(), []
    for index, text in edits:
        bench.write(example.source, "\n".join([*lines[:index], text, *lines[index + 1:], ""]))
        try:
            new = example.build(bench.folder)
        except subprocess.CalledProcessError:  # a short jump no longer reaches
            continue
        has_moved = example.routines(new) != example.routines(old)
        counts["moved" if has_moved else "in place"] += 1
        if is_refused(new):
            wrong.append((index + 1, text, "its own list is refused"))
        if has_moved and not is_refused(old):
            wrong.append((index + 1, text, "the old list is taken"))
    print(dict(counts), *wrong, sep="\n")
    assert counts["moved"] > 0 and not wrong
