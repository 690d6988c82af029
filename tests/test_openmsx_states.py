"""How our scripts put openMSX back to a saved state."""
import os
from pathlib import Path

import pytest

from games.truth import run_plainly

BOOT = Path(__file__).parent.parent / "targets/games/emulators/runtime/boot.tcl"
SCRIPT = """
set renderer none; set sound_driver null; set throttle off; set save_settings_on_exit off
source boot.tcl
set loads 0
set stale 0
proc tick {load} {
    if {$load == $::loads} {after time 0.0005 [list tick $load]} else {incr ::stale}
}
proc load_again {} {
    load_state ./first.state
    tick [incr ::loads]
    if {$::loads < 20} {
        after time 0.002 {after realtime 0 load_again}
    } else {
        set file [open stale.txt w]; puts $file $::stale; close $file; exit
    }
}
after time 0.1 {store_machine [machine] ./first.state; after realtime 0 load_again}
"""


@pytest.mark.emulators
def test_no_timer_outlives_its_machine(tmp_path):
    (tmp_path / "boot.tcl").symlink_to(BOOT)
    (tmp_path / "loads.tcl").write_text(SCRIPT)
    run_plainly(tmp_path, os.environ.get("BULLETBENCH_OPENMSX", "openmsx"),
                "-machine", "C-BIOS_MSX1_JP", "-script", "loads.tcl")
    assert (tmp_path / "stale.txt").read_text() == "0\n"
