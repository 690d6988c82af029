"""docs/watch-walk.md's commands run, and answer as the page says."""
import re
import shutil
import subprocess

import pytest

from conftest import ROOT

pytestmark = pytest.mark.emulators

PAGE = (ROOT / "docs/watch-walk.md").read_text()
STEPS = re.findall(r"^```shell\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", PAGE, re.M | re.S)
END_OF_STEP = "-- end of step --"


def shell(bench, script):
    path = f"{bench.program.parent}:{bench.environment['PATH']}"
    return subprocess.run(["bash", "-e"], input=script, cwd=bench.folder, text=True, timeout=600,
                          capture_output=True, env={**bench.environment, "PATH": path})


def lines_of(text, with_figures):
    lines = [" ".join(line.split()) for line in text.splitlines()]
    return lines if with_figures else [re.sub(r"\d+([,.]\d+)*", "N", line) for line in lines]


def test_the_walk_answers_as_printed(fast_bench):
    shutil.copytree(ROOT / "examples", fast_bench.folder / "examples",
                    ignore=shutil.ignore_patterns("game.bin", "game.elf"))
    script = "".join(f"{commands}echo '{END_OF_STEP}'\n" for commands, _ in STEPS)
    done = shell(fast_bench, script)
    assert done.returncode == 0, done.stdout + done.stderr

    gcc = shell(fast_bench, "m68k-linux-gnu-gcc -dumpversion").stdout.strip()
    has_the_pages_tools = gcc == "12" and "MAME 0.251" in done.stdout
    assert sum(answer != "" for _, answer in STEPS) == 3
    for (_, answer), printed in zip(STEPS, done.stdout.split(END_OF_STEP)):
        for line in lines_of(answer, has_the_pages_tools):
            # Other figures can earn a line one more sentence.
            assert any(one == line if has_the_pages_tools else one.startswith(line)
                       for one in lines_of(printed, has_the_pages_tools)), printed

    # The last step's limit must stop the game as it was before the fix.
    slow = shell(fast_bench, f"cd examples/shooter\nmake\n{STEPS[-1][0]}")
    assert slow.returncode == 3 and "OVER THE LIMIT" in slow.stderr
