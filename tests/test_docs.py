"""The manual's examples run, its links lead somewhere, and its figures are the measured ones."""
import re
import subprocess
import sys

import pytest

from conftest import ROOT

sys.path.insert(0, str(ROOT))
from plots import figures  # noqa: E402
from plots.fields import InputError  # noqa: E402

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def examples_in(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", filter(examples_in, PAGES), ids=lambda page: page.name)
def test_the_examples_run(fast_bench, page):
    """A page's examples run in order, in a folder that looks like the checkout."""
    for name in ("bench", "core", "docs", "examples", "targets", "tests", "results/reference.json"):
        link = fast_bench.folder / name
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(ROOT / name)
    (fast_bench.folder / "build").mkdir()
    (fast_bench.folder / "build/bulletbench").symlink_to(fast_bench.program)
    path = f"{fast_bench.program.parent}:{fast_bench.environment['PATH']}"
    for example in examples_in(page):
        done = subprocess.run(["bash", "-e"], input=example, cwd=fast_bench.folder, text=True,
                              capture_output=True, env={**fast_bench.environment, "PATH": path})
        assert done.returncode == 0, example + done.stdout + done.stderr


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_every_picture_is_on_a_page():
    manual = "".join(page.read_text() for page in PAGES)
    assert [picture.name for picture in ROOT.glob("docs/images/*")
            if f"images/{picture.name})" not in manual] == []


def test_the_readme_quotes_the_answer_that_the_walk_checks():
    answer = re.search(r"^\$ bulletbench watch .*?\n(.+?)```", (ROOT / "README.md").read_text(),
                       re.M | re.S)
    assert answer[1] in (ROOT / "docs/watch-walk.md").read_text()


def test_no_generated_table_is_stale():
    for page, text in figures.filled(PAGES, ROOT / "results").items():
        assert page.read_text() == text, f"{page.name} needs `make figures`"


def test_each_block_is_filled_and_the_rest_of_its_page_is_kept(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("".join(f"<!-- figures: {name} -->\nstale\n<!-- end of figures -->\nkept\n"
                            for name in figures.BLOCKS))
    text = figures.filled([page], ROOT / "results")[page]
    assert "stale" not in text
    assert text.count("kept\n") == text.count("\n| --- ") == len(figures.BLOCKS)


@pytest.mark.parametrize("block, says", [
    ("<!-- figures: rings -->\n<!-- end of figures -->\n", "page.md:2: rings is not one of"),
    ("<!-- figures: ring -->\nProse.\n<!-- figures: rotation -->\n<!-- end of figures -->\n",
     "page.md:2: ring has no <!-- end of figures -->")])
def test_a_block_that_is_badly_marked_is_named(tmp_path, block, says):
    page = tmp_path / "page.md"
    page.write_text("# Title\n" + block)
    with pytest.raises(InputError, match=says):
        figures.filled([page], ROOT / "results")


def test_every_command_has_help_with_an_example(bench):
    commands = re.findall(r"^  (\w+) ", bench("--help").stdout, re.M)
    assert len(commands) == 14
    for command in commands:
        assert re.search(rf"[Ee]xample.*\s+bulletbench {command}", bench(command, "--help").stdout)
    version = bench("--version").stdout.split()[1]
    assert f"## {version}" in (ROOT / "CHANGELOG.md").read_text()
