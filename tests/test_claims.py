"""The rules of thumb: that verdicts follow the figures, and that the page is current."""
import re

import pytest

from conftest import ROOT

PAGE = ROOT / "docs" / "claims.md"
EMULATED = "--machine", "x68000", "--machine", "msx"

CLAIM = """/* claim-title: {title}
 * claim-variants: plain, tricky
 * claim-expects: {expects}
 * claim-inputs: 50
 */
#include "claim.h"
volatile int16_t value, waste;
void claim_prepare(uint16_t input) {{ value = input; }}
int32_t claim_result(void) {{ return value; }}
void claim_run(void)
{{
#ifdef VARIANT_TRICKY
    {tricky}
#else
    {plain}
#endif
}}
"""
QUICK = "value++;"
SLOW = "value++; waste = 1; waste = 2;"


def claim(bench, plain=QUICK, tricky=QUICK, expects="tricky < plain", title="A trick helps"):
    return bench.write("mine.c", CLAIM.format(plain=plain, tricky=tricky, expects=expects,
                                              title=title))


def row(output, label):
    return re.split(r" {2,}", re.search(rf"^  {re.escape(label)}  +(.*)", output, re.M)[1])


@pytest.mark.parametrize("plain, tricky, verdict", [
    (SLOW, QUICK, "holds"), (QUICK, SLOW, "backfires"), (QUICK, QUICK, "no difference")])
def test_swapping_a_pair_flips_its_verdict(bench, plain, tricky, verdict):
    output = bench("claims", claim(bench, plain, tricky), *EMULATED).stdout
    assert row(output, "tricky < plain") == [verdict] * 4


def test_a_cost_is_the_routines_own_cycles(bench):
    output = bench("claims", claim(bench, "", '__asm__("nop");'), *EMULATED, "--code").stdout
    # rts is 16 and nop 4; on an MSX, ret is 11 and nop 5.
    assert row(output, "plain")[1::2] == ["16", "11"]
    assert row(output, "tricky")[1::2] == ["20", "16"]
    assert re.search(r"claim_run: +claim_run:\n +rts +nop\n +rts\n", output)


@pytest.mark.parametrize("machine", ["x68000", "msx", "host"])
def test_a_pair_that_disagrees_gets_no_verdict(bench, machine):
    done = bench("claims", claim(bench, tricky="value += value == 49 ? 2 : 1;"),
                 "--machine", machine, code=1)
    assert "1 of 50 inputs; for input 49, plain gives 50 and tricky gives 51" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("tricky, verdict", [("value += 1;", "holds"), ("value--;", "backfires")])
def test_results_may_themselves_be_on_trial(bench, tricky, verdict):
    expects = "tricky agrees with plain"
    output = bench("claims", claim(bench, tricky=tricky, expects=expects)).stdout
    assert row(output, expects) == [verdict] * 6
    assert all(".." in cell for cell in row(output, "plain")[4:])


@pytest.mark.parametrize("machine", ["x68000", "host"])
def test_a_crash_is_reported(bench, machine):
    done = bench("claims", claim(bench, tricky="*(volatile int *)8 = 1;"), "--machine", machine,
                 code=1)
    assert f"mine.c: tricky on {machine} at -O0" in done.stderr


def pool_claim(bench, variants, expects):
    return bench.write("claims/pools.claim", "claim-title: Pools\nclaim-figure: move\n"
                       f"claim-capacity: 16\nclaim-variants: {variants}\nclaim-expects: {expects}")


def test_a_claim_about_pools_has_the_figures_of_run(bench):
    path = pool_claim(bench, "few=array-scan@2, array-scan", "few < array-scan, few > array-scan")
    output = bench("claims", path, "--machine", "x68000").stdout
    rows = bench.rows("--pool", "array-scan", "--capacity", 16, "--bullets", "2,16")
    for name, measured in zip(["few", "array-scan"], rows):
        assert row(output, name)[1] == f"{measured['move']['mean']:,.0f}"
    assert row(output, "few < array-scan") == ["holds"] * 2
    assert row(output, "few > array-scan") == ["backfires"] * 2


def test_a_wrong_pool_gets_no_verdict(bench):
    source = (ROOT / "core" / "pools" / "struct-argument.c").read_text()
    bench.write("claims/wrong.c", source.replace("sprite.x = x;", "sprite.x = x + 1;"))
    path = pool_claim(bench, "array-scan, mine=wrong.c", "mine < array-scan")
    assert "wrong on x68000" in bench("claims", path, "--machine", "x68000", code=1).stderr


@pytest.mark.parametrize("old, new, complaint", [
    ("tricky < plain", "tricky < plane", 'mine.c:3: there is no variant "plane"'),
    ("tricky < plain", "tricky beats plain", 'mine.c:3: expected "A < B"'),
    ("plain, tricky", "plain, plain", 'mine.c:2: two variants are named "plain"'),
    ("VARIANT_TRICKY", "VARIANT_TRICK", "mine.c:2: the code never tests VARIANT_TRICKY"),
    ("claim-inputs: 50", "claim-inputs: 65537", "mine.c:4: inputs"),
    ("claim-inputs: 50", "claim-timed: 2", "mine.c:4: there are only 1 inputs"),
    ("claim-inputs", "claim-input", 'mine.c:4: unknown key "input"'),
    ("claim-title", "title", 'no "claim-title:" line'),
    ("claim_run", "claim_ran", "does not define claim_run"),
    ("value++;", "value+;", "mine.c:15"),
])
def test_a_bad_claim_file_gets_a_clear_error(bench, old, new, complaint):
    path = claim(bench)
    path.write_text(path.read_text().replace(old, new))
    assert complaint in bench("claims", path, "--machine", "x68000", code=2).stderr


def test_claims_are_chosen_by_number_or_name(bench):
    output = bench("claims", "diagonal-speed", 10, "--machine", "msx").stdout
    assert re.findall(r"^(\d+)\. ", output, re.M) == ["12", "10"]
    assert row(output, "diagonal") == ["6,364"] * 2
    assert "not tried: it is about x68000" in output
    assert 'unknown claim "99"' in bench("claims", 99, code=2).stderr


def test_a_title_stays_text_on_the_page(bench):
    page = bench("claims", claim(bench, title="<b>a | b</b>"), "--machine", "x68000",
                 "--markdown", "-", "--code").stdout
    assert "<b>" not in page and "## \\<b\\>a \\| b" in page
    assert "plain and tricky (the same code)" in page


def test_the_pages_example_is_a_working_claim(bench):
    page = (ROOT / "docs" / "writing-claims.md").read_text()
    example = re.search(r"```c\n(.*?)```", page, re.S)[1]
    output = bench("claims", bench.write("example.c", example), "--machine", "x68000").stdout
    shift, multiply = (int(row(output, name)[1]) for name in ("shift", "multiply"))
    verdict = "holds" if shift < multiply else "backfires" if shift > multiply else "no difference"
    assert row(output, "shift < multiply")[1] == verdict


def without_the_host(page):
    page = re.sub(r"^- host: .*\n", "", page, flags=re.M)
    return re.sub(r"^.* host -O2 \|\n(?:\|.*\n)+",
                  lambda table: re.sub(r"(?: [^|\n]* \|){2}$", "", table[0], flags=re.M),
                  page, flags=re.M)


@pytest.mark.long
def test_the_page_is_current(fast_bench):
    fresh = fast_bench("claims", *EMULATED, "--markdown", "-").stdout
    page = PAGE.read_text()
    assert len(re.findall(r"^\| \d+\. ", fresh, re.M)) >= 13
    explained = re.findall(r"^\*\*(\d+)\. ", fresh, re.M)
    assert "13" in explained and "12" not in explained  # only the claims that fail
    assert str(ROOT) not in fresh
    if any(compiler not in page for compiler in re.findall(r"^- \w+: .*", fresh, re.M)):
        pytest.skip("docs/claims.md was made with other compilers")
    is_current = without_the_host(page).rstrip() == fresh.rstrip()
    assert is_current, "docs/claims.md is out of date: run make claims"
