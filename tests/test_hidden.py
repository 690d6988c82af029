"""What the video chip leaves out: in results, tables and charts, and on the full emulators."""
import csv
import json
import os
import shutil
import subprocess
from collections import Counter

import pytest

# The bullets fall side by side from the top, and are still far above the ship when it ends.
WALL = "[scenario]\nframes = 20\nwarm_up = 0\n" + "".join(
    f"[emitter {x}]\nx = {x}\ny = 8\nkind = 1\nangle = 64\ncount = 1\nperiod = 1000\n"
    for x in range(20, 140, 20))


def wall(bench, *arguments, profile=""):
    bench.write("wall.ini", WALL)
    bench.write("mine.ini", "[machine]\nlike = msx\n" + profile)
    return bench("run", "--machine", "mine.ini", "--pool", "dense", "--scenario", "wall.ini",
                 "--capacity", 8, *arguments).stdout


@pytest.mark.parametrize("profile, unseen", [
    ("", 2), ("sprites_per_line = 8", 0), ("sprites_per_line = 8\nsprites_shown = 4", 3)])
def test_a_line_and_a_table_hold_only_so_many_with_the_ship_first(bench, profile, unseen):
    table = wall(bench, "--json", "wall.json", "--csv", "wall.csv", profile=profile)
    row, = json.loads((bench.folder / "wall.json").read_text())["results"]
    assert row["hidden"] == pytest.approx(
        {"share": unseen / 6, "unseen": unseen / 6, "longest": 20 * (unseen > 0)}, abs=1e-6)
    assert [span[1:] for span in row["left_out"]] == [[0, 19, 1]] * unseen
    line, = csv.DictReader((bench.folder / "wall.csv").open())
    assert float(line["hidden_share"]) == row["hidden"]["share"]
    assert (f"{unseen / 6:.1%}" in table) == ("hidden" in table) == (unseen > 0)


def test_hiding_more_fails_the_gate_and_is_shown(bench):
    from PIL import Image
    wall(bench, "--json", "old.json", profile="sprites_per_line = 5")
    wall(bench, "--json", "new.json")
    found = json.loads(bench("compare", "old.json", "new.json", "--limit", 16, "--json", "-",
                             code=3).stdout)
    assert [one["figure"] for one in found["changes"] if one["over_limit"]] == ["hidden.share"]
    assert found["series"][0]["hidden"] == {"text": "16.7%, 20 frames → 33.3%, 20 frames",
                                            "verdict": "loss"}
    bench("compare", "old.json", "new.json", "--limit", 17)
    bench("plot", "old.json", "new.json", "--out", "report", "--replay")
    report = (bench.folder / "report" / "report.html").read_text()
    assert "→ 33.3%" in report and "leaves out 33.3% of them" in report
    colours = Image.open(bench.folder / "report" / "replay.gif").convert("RGB").getcolors()
    assert (0x4A, 0x54, 0x68) in [colour for _, colour in colours]


def test_the_slowdown_point_has_its_own_figure_and_the_host_has_none(fast_bench):
    def point(*arguments):
        summary, = fast_bench.results("--machine", "msx", "--pool", "dense", "--capacity", 64,
                                      "--scenario", "aimed", "--reserve", "40%",
                                      *arguments)["summary"]
        return summary["slowdown"]

    searched = point("--bullets", "8,64", "--slowdown")
    assert 8 < searched["safe"] < 64 and searched["hidden"]["share"] > 0
    assert point("--bullets", f"{searched['safe']},64")["hidden"] == searched["hidden"]
    row, = fast_bench.rows("--machine", "host", "--pool", "dense", "--scenario", "steady",
                           "--bullets", 1)
    assert row["hidden"] is None


# A ROM draws an enemy where a quarter of the bullets come from, and `run` has only the ship, so
# they come from anywhere. The MSX's ship stands on line 175 while nothing is pressed.
FRAMES, WARM_UP = 96, 64
FANS = (f"[scenario]\nframes = {FRAMES}\nwarm_up = {WARM_UP}\n"
        "[player]\ny = 175\nwidth = 1\nheight = 1\nsway = 30%\nsway_period = 90\n") + "".join(
    f"[emitter {n}]\nx = random\ny = {6 + 3 * n}%\nkind = {3 + n % 2}\nangle = player\n"
    f"count = 12%\nspread = 60\nstart = {2 * n}\nperiod = 30\n" for n in range(5))

# Each script notes the table that the ROM had in the chip in every refresh. It then stops the CPU
# and photographs each table with the sprites as thin bars side by side, so that none covers
# another. Only their lines and their order decide what is left out, and those stay as they were.
OPENMSX_SCRIPT = """
source drawing.tcl
set save_settings_on_exit off; set sound_driver null; set throttle off
set tables {}
proc note {} {
    binary scan [debug read_block VRAM 0x1B00 128] cu* table
    lappend ::tables $table
    puts $::notes "[debug read {VDP status regs} 0] $table"
    if {[llength $::tables] < $::env(REFRESHES)} return
    close $::notes
    debug remove_bp $::blank
    debug write_block memory 0xC000 [binary format c* {0xF3 0x18 0xFE}]
    reg pc 0xC000
    debug write_block VRAM 0 [string repeat \\0 0x1B00]
    debug write_block VRAM 0x3800 [string repeat \\xF0 16][string repeat \\0 16]
    start_drawing
    after time 0.2 {show $::env(FIRST)}
}
proc show {number} {
    if {$number == [llength $::tables]} exit
    for {set slot 0} {$slot < 32} {incr slot} {
        set y [lindex $::tables $number [expr {4 * $slot}]]
        debug write_block VRAM [expr {0x1B00 + 4 * $slot}] \\
            [binary format c* [list $y [expr {8 * $slot}] 0 15]]
    }
    after time 0.04 "screenshot -raw ./$number.png; show [expr {$number + 1}]"
}
set notes [open tables.txt w]
set blank [debug set_bp 0x38 {[debug read {VDP regs} 1] == 0xE2 && [pc_in_game]} note]
proc pc_in_game {} {expr {[debug read VRAM 0x1B00] == 175}}
"""

MAME_SCRIPT = """
local cpu, vdp = manager.machine.devices[":maincpu"], manager.machine.devices[":gen_vdp"]
local bus, vram = cpu.spaces["program"], emu.item(vdp.items["0/m_vram"])
local notes, tables = io.open("tables.txt", "w"), {}
local number, wait = tonumber(os.getenv("FIRST")), 0
local function write(address, words)
    bus:write_u32(0xC00004, 0x40000000 | (address & 0x3FFF) << 16 | address >> 14)
    for _, word in ipairs(words) do bus:write_u16(0xC00000, word) end
end
local function note()
    local words = {}
    for i = 1, 320 do words[i] = vram:read(0xD800 // 2 + i - 1) end
    if words[1] == 0 then return end
    tables[#tables + 1] = words
    notes:write("0 ", table.concat(words, " "), "\\n"):flush()
end
local function show()
    bus:write_u16(0xFFFFF0, 0x60FE)
    cpu.state["SR"].value, cpu.state["PC"].value = 0x2700, 0xFFFFF0
    local art, words = {}, tables[number + 1]
    for i = 1, 128 do art[i] = (i > 64 and i <= 96 and i % 2 == 1) and 0x3330 or 0 end
    write(0, art)
    for slot = 0, 79 do
        write(0xD800 + 8 * slot, {words[4 * slot + 1], words[4 * slot + 2], 4, 128 + 4 * slot})
    end
end
emu.register_frame_done(function()
    if #tables < tonumber(os.getenv("REFRESHES")) then return note() end
    if wait == 0 then show() end
    wait = (wait + 1) % 4
    if wait == 0 then
        manager.machine.screens:at(1):snapshot(number .. ".png")
        number = number + 1
        if number == #tables then os.exit(0) end
    end
end)
"""


def msx_table(numbers):
    records = [numbers[at:at + 4] for at in range(0, 128, 4)]
    count = next((slot for slot, record in enumerate(records) if record[0] == 208), 32)
    return [(slot, x, y, pattern) for slot, (y, x, pattern, _) in enumerate(records[:count])]


def mega_drive_table(numbers):
    table, slot = [], 0
    while not table or (slot != 0 and len(table) < 80):
        y, link, pattern, x = numbers[4 * slot:4 * slot + 4]
        table.append((slot, (x & 511) - 128, (y & 511) - 128, pattern))
        slot = link & 0x7F
    return table


OPENMSX = {"program": "openmsx", "script": OPENMSX_SCRIPT, "read": msx_table, "video": "offscreen",
           "arguments": "-machine C-BIOS_MSX1_JP -carta game.bin -romtype page12 -script script",
           "corner": (32, 24), "pitch": 8, "top": 1, "lines": 192}
MAME = {"program": "mame", "script": MAME_SCRIPT, "read": mega_drive_table, "video": "dummy",
        "arguments": "genesis -cart game.bin -noreadconfig -video none -sound none -nothrottle "
        "-skip_gameinfo -snapshot_directory . -snapview native -autoboot_delay 0 "
        "-autoboot_script script -seconds_to_run 60",
        "corner": (0, 0), "pitch": 4, "top": 0, "lines": 224}


def photograph(folder, emulator):
    """For each measured frame, the status register and each bullet's (x, y, fate) in the table."""
    from PIL import Image
    from conftest import ROOT
    (folder / "script").write_text(emulator["script"])
    shutil.copy(ROOT / "targets/games/emulators/runtime/drawing.tcl", folder)
    program = shutil.which(emulator["program"], path=os.environ["PATH"] + ":/usr/games")
    subprocess.run([program, *emulator["arguments"].split()], cwd=folder, capture_output=True,
                   env={"HOME": str(folder), "TMPDIR": ".", "SDL_VIDEODRIVER": emulator["video"],
                        "SDL_AUDIODRIVER": "dummy", "FIRST": str(WARM_UP),
                        "REFRESHES": str(WARM_UP + FRAMES)}, timeout=300)
    left, top = emulator["corner"]
    for number, line in list(enumerate((folder / "tables.txt").read_text().splitlines()))[WARM_UP:]:
        status, *numbers = map(int, line.split())
        picture = Image.open(folder / f"{number}.png").convert("L")
        sprites = []
        for slot, x, y, pattern in emulator["read"](numbers):
            rows = range(y + emulator["top"], min(y + emulator["top"] + 16, emulator["lines"]))
            lit = [picture.getpixel((left + emulator["pitch"] * slot + 1, top + row)) > 150
                   for row in rows]
            fate = "whole" if all(lit) else "cut" if any(lit) else "unseen"
            sprites.append((x, y, pattern, fate))
        drawn = {sprite[:3] for sprite in sprites if sprite[3] != "unseen"}
        yield status, [(*sprite[:2], "cut" if sprite[3] == "unseen" and sprite[:3] in drawn
                        else sprite[3]) for sprite in sprites[1:]]


def claims(row, frame):
    """Each live bullet's track, position and fate, as the result file has them."""
    fates = {track: "unseen" if wholly else "cut"
             for track, first, last, wholly in row["left_out"] if first <= frame <= last}
    return [(track, x + vx * (frame - first), y + vy * (frame - first), fates.get(track, "whole"))
            for track, (first, last, x, y, vx, vy, _) in enumerate(row["tracks"])
            if first <= frame <= last]


@pytest.mark.emulators
@pytest.mark.parametrize("machine, emulator, pool, bullets", [
    ("msx", OPENMSX, "tuned", 28), ("msx", OPENMSX, "hand-scan", 44),
    ("megadrive", MAME, "tuned", 130), ("megadrive", MAME, "hand-scan", 78),
    ("msx-rotation", OPENMSX, "tuned", 40), ("megadrive-rotation", MAME, "hand-scan", 100)])
def test_the_emulators_pictures_lack_just_what_is_said_to_be_hidden(fast_bench, machine, emulator,
                                                                    pool, bullets):
    fast_bench.write("fans.ini", FANS)
    options = ("--machine", machine, "--pool", pool, "--scenario", "fans.ini", "--bullets", bullets,
               "--capacity", bullets + 2)
    row, = fast_bench.rows(*options)
    fast_bench("rom", *options, "--out", "game.bin")
    totals, runs, longest = Counter(), Counter(), 0
    for frame, (status, table) in enumerate(photograph(fast_bench.folder, emulator)):
        claimed = claims(row, frame)
        # Nothing is left out of a bullet that is below the picture.
        last = emulator["lines"] - emulator["top"]
        table = [one for one in table if one[1] < last] + [
            (int(x), int(y), "whole") for _, x, y, _ in claimed if y >= last]
        # One that is not in the table is unseen, unless another is drawn in its very place.
        places = [(int(x), int(y)) for _, x, y, fate in claimed if fate != "unseen"]
        seen = Counter(fate for _, _, fate in table)
        twins = len(places) - seen["whole"] - seen["cut"]
        assert 0 <= twins <= len(places) - len(set(places)), frame
        seen += Counter(cut=twins, unseen=len(claimed) - len(table) - twins)
        assert Counter(fate for *_, fate in claimed) == seen, frame
        for x, y, fate in table:
            assert any(abs(x + 0.5 - one[1]) < 0.7 > abs(y + 0.5 - one[2]) and one[3] == fate
                       for one in claimed), (frame, x, y, fate)
        if emulator is OPENMSX:
            assert bool(status & 0x40) == any(fate != "whole" for _, _, fate in table), frame
        runs = Counter({track: runs[track] + 1 for track, *_, fate in claimed if fate == "unseen"})
        totals, longest = totals + seen, max([longest, *runs.values()])
    print(machine, pool, dict(totals), longest)
    assert frame == FRAMES - 1 and totals["cut"] > 0
    assert row["hidden"] == pytest.approx(
        {"share": 1 - totals["whole"] / totals.total(), "longest": longest,
         "unseen": totals["unseen"] / totals.total()}, abs=1e-6)
