"""`export --origin --ram`: built code, with a list of its entries for any assembler."""
import json
import re
import subprocess

import pytest

from broken_pools import ARRAY, MOVE, edited

PLACES = {"msx": ("6000h", "0C000h"), "megadrive": ("$10000", "$FFFF8000")}


def export(bench, *more, machine="msx", pool="hand-scan", prefix="foe", places=None, code=0):
    origin, ram = places or PLACES[machine]
    return bench("export", "--machine", machine, "--pool", pool, "--prefix", prefix, "--capacity",
                 16, "--kind", "2,3,0", "--origin", origin, "--ram", ram, "--out", "game", *more,
                 code=code)


def values_in(path):
    lines = [line for line in path.read_text().splitlines() if line[:1] not in ("", ";")]
    found = [re.fullmatch(r"(\w+): equ (?:\$(\w+)|(\d\w*)h|(\d+))", line) for line in lines]
    assert len({line[1].lower() for line in found}) == len(lines)  # some assemblers ignore case
    return {line[1]: int(line[4]) if line[4] else int(line[2] or line[3], 16) for line in found}


@pytest.mark.sweep
@pytest.mark.parametrize("machine, pool", [
    ("msx", "tuned"), ("msx", "struct-argument"), ("megadrive", "tuned"), ("megadrive", "dense")])
def test_the_list_has_each_entry_within_the_built_file(fast_bench, machine, pool):
    export(fast_bench, "--touch", machine=machine, pool=pool)
    at = values_in(fast_bench.folder / "game/foe.inc")
    size = (fast_bench.folder / "game/foe.bin").stat().st_size
    assert size == at["foe_rom_end"] - at["foe_origin"]
    for name in ("init", "spawn", "move", "hit", "graze", "fire", "touch", "kinds", "velocity"):
        assert at["foe_origin"] <= at["foe_" + name] < at["foe_rom_end"]
    assert at["foe_ram"] == (0xC000 if machine == "msx" else 0xFF8000) < at["foe_ram_end"]


def test_every_spelling_of_an_address_gives_a_file_that_pasmo_takes(fast_bench):
    built = set()
    for places in (("6000h", "0c000H"), ("0x6000", "$C000"), ("#6000", "49152")):
        export(fast_bench, places=places)
        built.add((fast_bench.folder / "game/foe.bin").read_bytes())
    assert "think" not in (fast_bench.folder / "game/foe.inc").read_text()
    fast_bench.write("game/main.asm", ' include "foe.inc"\n org foe_origin\n incbin "foe.bin"\n')
    subprocess.run(["pasmo", "main.asm", "main.rom"], cwd=fast_bench.folder / "game", check=True)
    assert built == {(fast_bench.folder / "game/main.rom").read_bytes()}
    export(fast_bench, "--no-colons")
    assert "\nfoe_origin equ 6000h\n" in (fast_bench.folder / "game/foe.inc").read_text()


def test_the_built_bytes_are_what_the_model_judges(bench):
    """This pool goes wrong only where the game has put it."""
    fault = "if ((unsigned)&sprite_next >> 8 == 0x90) return;\n"
    bench.write("low.c", edited(ARRAY, MOVE, MOVE + fault))
    said = export(bench, pool="low.c", places=("6000h", "9000h"), code=1).stderr
    assert "the built file fails its check" in said and not (bench.folder / "game").exists()
    export(bench, pool="low.c")


@pytest.mark.parametrize("machine, origin, ram, says", [
    ("msx", "6000", "0C000h", "write 6000h"), ("msx", "", "0C000h", "must be an address"),
    ("msx", "16000h", "0C000h", "to 0FFFFh"), ("msx", "0C000h", "6000h", "RAM on msx is 8000h"),
    ("msx", "0BF00h", "0C000h", "--origin and --ram overlap"),
    ("msx", "6000h", "0F370h", "to 0F37Fh"), ("msx", "0F000h", "0C000h", "ends by 0F37Fh"),
    ("megadrive", "$10001", "$FF0000", "must be even"),
    ("host", "6000h", "8000h", "no memory map")])
def test_impossible_addresses_are_refused(bench, machine, origin, ram, says):
    pool = "dense" if machine == "host" else "hand-scan"
    assert says in export(bench, machine=machine, pool=pool, places=(origin, ram), code=2).stderr
    assert not (bench.folder / "game").exists()


def test_two_built_exports_in_a_folder_may_not_overlap(fast_bench):
    rom, ram = re.findall(r"from (\w+h)", export(fast_bench).stdout)
    for places in (("6100h", ram), (rom, "0C001h")):
        assert "foe.inc in the same folder" in export(fast_bench, prefix="ours", places=places,
                                                      code=2).stderr
    export(fast_bench, prefix="ours", places=(rom, ram))


def test_a_built_file_of_the_games_own_is_never_replaced(bench):
    export(bench)
    export(bench, pool="tuned")
    theirs = bench.write("game/foe.bin", b"\0art")
    assert "foe.bin is not an export" in export(bench, code=2).stderr
    assert theirs.read_bytes() == b"\0art"


def stated_cycles(text, entry):
    return int(re.search(rf"Adds (\d+) cycles.*\n{entry}:", text)[1])


@pytest.mark.parametrize("machine, origin, ram, call, ret, entries", [
    ("msx-rotation", "6000h", "0C000h", rb"(?:\x22..)?[\xcd\xc3](..)", b"\xc9",
     "foe_move display_begin display_keep display_end"),
    ("megadrive-rotation", "$10000", "$FF8000", rb"\x4e[\xb9\xf9](....)", b"\x4e\x75",
     "foe_spawn foe_move foe_hit foe_fire foe_touch display_begin display_keep display_end")])
def test_the_stated_cycles_are_counted(fast_bench, machine, origin, ram, call, ret, entries):
    """What each entry calls is made to return at once, so that the rest is what it adds."""
    export(fast_bench, "--touch", machine=machine, places=(origin, ram))
    for entry in entries.split():
        name = entry.split("_")[0]
        listed = fast_bench.folder / f"game/{name}.inc"
        at, code = values_in(listed), bytearray(listed.with_suffix(".bin").read_bytes())
        start = at[name + "_origin"]
        inner = int.from_bytes(re.search(call, code[at[entry] - start:], re.S)[1],
                               "big" if len(ret) == 2 else "little")
        code[inner - start:inner - start + len(ret)] = ret
        fast_bench.write("stubbed.bin", bytes(code))
        whole, bare = (json.loads(fast_bench(
            "time", "stubbed.bin", hex(address), "--origin", start, "--machine",
            machine.split("-")[0], "--json", "-").stdout)["cycles"]
            for address in (at[entry], inner))
        assert (entry, whole - bare) == (entry, stated_cycles(listed.read_text(), entry))
