"""Runs the harness as a user would, but built with ASan and UBSan."""
import json
import os
import subprocess
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

# The files with the longest tests go first, so that the workers end together.
FIRST = ["test_verify", "test_install", "test_docs", "test_claims", "test_fast_pools",
         "test_report", "test_plots", "test_z80_pools"]

QUICK_CASE_PERIOD = 4


@pytest.hookimpl(tryfirst=True)  # before -m picks tests by their marks
def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        if item.get_closest_marker("sweep") and cases[item.function] % QUICK_CASE_PERIOD:
            item.add_marker("long")
        cases[item.function] += 1
    items.sort(key=lambda item: (FIRST + [item.path.stem]).index(item.path.stem))


class Bench:
    """bulletbench, run in one test's own folder. Tests share a cache of compiled images."""

    def __init__(self, folder, program):
        self.folder = folder
        self.program = program
        self.environment = {
            **os.environ,
            "XDG_CACHE_HOME": str(ROOT / "build" / "test-cache"),
            # Not 1, which would pass for "a pool is wrong".
            "ASAN_OPTIONS": "exitcode=99",
            "UBSAN_OPTIONS": "exitcode=99",
        }

    def __call__(self, *arguments, code=0, **options):
        done = subprocess.run([self.program, *map(str, arguments)], cwd=self.folder, text=True,
                              env=self.environment, capture_output=True, timeout=600, **options)
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def results(self, *arguments, code=0):
        """The result document of a `run`."""
        return json.loads(self("run", *arguments, "--json", "-", code=code).stdout)

    def rows(self, *arguments):
        return self.results(*arguments)["results"]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path, ROOT / "build" / "sanitized" / "bulletbench")


@pytest.fixture
def fast_bench(tmp_path):
    """The release build, for the few tests that emulate a great deal."""
    return Bench(tmp_path, ROOT / "build" / "bulletbench")
