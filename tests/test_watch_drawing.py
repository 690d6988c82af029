"""`watch` where the emulator cannot draw."""
import subprocess

import pytest

import games

pytestmark = pytest.mark.emulators


def test_openmsx_without_egl_answers_and_names_the_package(fast_bench):
    """Debian's openmsx does not depend on libegl1, and needs it to draw from version 19 on."""
    games.build(fast_bench.folder, "msx", "WAIT_HALT")
    unloadable = fast_bench.write("libraries/libEGL.so.1", "")
    fast_bench.environment["LD_LIBRARY_PATH"] = str(unloadable.parent)
    command = ("watch", "game.rom", "--machine", "msx", "--seconds", 4)
    assert fast_bench(*command).stdout.startswith("It slows down")
    if "openMSX 18." in subprocess.check_output(["openmsx", "-v"], text=True):
        fast_bench(*command, "--screenshot", "screen.png")
    else:
        assert "libegl1" in fast_bench(*command, "--screenshot", "screen.png", code=2).stderr
