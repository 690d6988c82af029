"""Building a user's file: paths, the cache, compile errors and faults."""
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from broken_pools import ARRAY, ASM_68000, ASM_Z80, MOVE, edited
from conftest import ROOT

AWKWARD = "弾 幕's \"pool\" $(touch injected) `x`"
NOPS = MOVE + '#include "nops.h"\n#if NOPS\n__asm__("nop");\n#endif\n'


def move_cost(bench, *arguments):
    return [row["move"]["mean"] for row in bench.rows(*arguments, "--bullets", 1)]


@pytest.mark.sweep
@pytest.mark.parametrize("machine, source", [("x68000", ARRAY), ("msx", ARRAY), ("host", ARRAY),
                                             ("x68000", ASM_68000), ("msx", ASM_Z80)])
def test_paths_with_spaces_quotes_and_japanese_work(bench, machine, source):
    include = '#include "設定 1.h"\n' if source == ARRAY else ""
    bench.write(f"{AWKWARD}/設定 1.h", "static inline int own(void) { return 1; }\n")
    pool = bench.write(f"{AWKWARD}/{AWKWARD}{source[-2:]}", include + (ROOT / source).read_text())
    bench.environment["XDG_CACHE_HOME"] = str(bench.folder / f"cache {AWKWARD}")
    rows = bench.rows("--machine", machine, "--pool", pool, "--pool", "array-scan", "--bullets", 2)
    assert [row["pool"] for row in rows] == [AWKWARD, "array-scan"]
    assert not list(bench.folder.rglob("injected"))


@pytest.mark.parametrize("machine, nop_cycles", [("x68000", 4), ("msx", 5)])
def test_a_changed_header_or_flag_is_never_served_from_the_cache(bench, machine, nop_cycles):
    bench.write("src/mine.c", edited(ARRAY, MOVE, NOPS))
    arguments = ["--machine", machine, "--pool", "src/mine.c", "--cflags"]
    bench.write("inc/nops.h", "#define NOPS 0\n")
    plain, = move_cost(bench, *arguments, "-Iinc")
    bench.write("inc/nops.h", "#define NOPS 1\n")
    slower, = move_cost(bench, *arguments, "-Iinc")
    assert slower >= plain + nop_cycles
    bench.write("src/nops.h", "/* hides the other */\n")
    assert move_cost(bench, *arguments, "-Iinc", "--cflags", "-Iinc -DNOPS=1") == [plain, slower]


@pytest.mark.parametrize("machine, source, label", [("x68000", ASM_68000, "\npool_move:\n"),
                                                    ("msx", ASM_Z80, "\n_pool_move::\n")])
def test_an_assemblers_include_is_not_served_from_the_cache(bench, machine, source, label):
    bench.write("src/mine.s", edited(source, label, label + ' .include "extra.inc"\n'))
    costs = []
    for extra in ("\n", " nop\n"):
        bench.write("src/extra.inc", extra)
        costs += move_cost(bench, "--machine", machine, "--pool", "src/mine.s")
    assert costs[1] - costs[0] in (4, 5)


def test_a_change_in_our_own_files_is_not_served_from_the_cache(fast_bench):
    for folder in ("core", "targets", "bench"):
        shutil.copytree(ROOT / folder, fast_bench.folder / folder)
    fast_bench.program = shutil.copy(fast_bench.program, fast_bench.folder)
    before, = move_cost(fast_bench, "--pool", "array-scan")
    source = "core/sprite_put.m68k.S"
    label = "\nsprite_put:\n"
    fast_bench.write(source, edited(source, label, label + '#include "extra.h"\n'))
    for nops in (1, 2):
        fast_bench.write("core/extra.h", " nop\n" * nops)
        after, = move_cost(fast_bench, "--pool", "array-scan")
        assert after == pytest.approx(before + 4 * nops, abs=0.1)


def test_runs_at_once_share_an_empty_cache(bench):
    bench.environment["XDG_CACHE_HOME"] = str(bench.folder / "cache")
    arguments = ["--machine", "x68000", "--machine", "msx", "--pool", "hand-scan"]
    with ThreadPoolExecutor(3) as threads:
        costs = list(threads.map(lambda _: move_cost(bench, *arguments), range(3)))
    assert costs == 3 * [move_cost(bench, *arguments)]
    assert not list(bench.folder.glob("cache/bulletbench/scratch*"))


@pytest.mark.parametrize("machine", ["x68000", "msx", "host"])
def test_a_compile_error_is_the_compilers_own(bench, machine):
    bench.write("my pool.c", '#include "pool.h"\n\nint x = undeclared;\n')
    said = bench("run", "--machine", machine, "--pool", "my pool.c", code=2).stderr
    assert re.search(r"my pool\.c:3:.*error.*undeclared", said)
    bench.write("part.c", '#include "pool.h"\nvoid pool_init(void) {}\n')
    assert "pool_move" in bench("run", "--machine", machine, "--pool", "part.c", code=2).stderr


@pytest.mark.parametrize("machine", ["x68000", "host"])
def test_a_games_usual_flags_headers_and_names_work(bench, machine):
    headers = "".join(f"#include <{name}.h>\n" for name in ("limits", "stdio", "inttypes", "math"))
    bench.write("mine.c", headers + "int read = INT_MAX, write;\n" + (ROOT / ARRAY).read_text())
    flags = ["", "-s -ffunction-sections -Wl,--gc-sections -fwhole-program", "-std=gnu89 -Wall"]
    rows = bench.rows("--machine", machine, "--pool", "mine.c", "--bullets", 2,
                      *(word for one in flags for word in ("--cflags", one)))
    assert [row["cflags"] for row in rows] == flags


def test_what_the_z80_cannot_measure_rightly_is_refused(bench):
    bench.write("bss.s", edited(ASM_Z80, "_DATA", "_BSS"))
    assert "bss.s: it uses the area _BSS" in bench(
        "run", "--machine", "msx", "--pool", "bss.s", code=2).stderr
    assert "calling convention" in bench(
        "run", "--machine", "msx", "--cflags", "--sdcccall 0", code=2).stderr


def test_a_declaration_may_share_its_line_with_japanese(bench):
    bench.write("mine.c", "/* pool-cpus: z80 */ /* 全弾 */\n" + (ROOT / ARRAY).read_text())
    assert "not written for m68k" in bench("run", "--pool", "mine.c", code=2).stderr


def test_a_heap_too_small_for_the_capacity_is_not_the_pools_fault(bench):
    document = bench.results("--machine", "msx", "--pool", "malloc-list", "--pool", "dense",
                             "--capacity", 700, "--bullets", 1)
    assert "do not hold 700 bullets" in document["skipped"][0]["reason"]


def test_a_failure_names_its_file_but_no_folder(bench):
    pool = bench.write("deep (1)/bad.c", edited(ARRAY, MOVE, MOVE + "__builtin_trap();\n"))
    reason = bench.results("--pool", pool, "--bullets", 0, code=1)["failures"][0]["reason"]
    assert re.search(r"in pool_move \(bad\.c:\d+\)", reason)


RECURSE = ("static int deep(int n) { volatile char room[40]; room[0] = n;"
           " return deep(n + 1) + room[0]; }\n")


@pytest.mark.sweep
@pytest.mark.parametrize("machine, before, statement, says", [
    ("x68000", "", "*(volatile int32_t *)((char *)bullets + count + 1);", "odd"),
    ("x68000", "", '__asm__("nop; .word 0x49C0");', "illegal instruction"),  # a 68020's extb.l
    ("x68000", "", "count = 1000U / count;", "division by zero"),
    ("x68000", "", "count = 99999 / *(volatile int32_t *)bullets;", "division by zero"),
    ("msx", "", "extern void __itoa(int, char *, char); __itoa(5, (char *)bullet_kinds, 10);",
     "to ROM"),
    ("x68000", "", "__builtin_trap();", "trap"),
    ("x68000", "", "*(volatile char *)0xF00000;", "outside the machine's memory"),
    ("x68000", "", "*(volatile char *)bullet_kinds = 1;", "write to ROM"),
    ("x68000", "", "for (;;) {}", "runaway call"),
    ("x68000", RECURSE, "deep(0);", "stack overflow"),
    ("x68000", "", "volatile char big[100000]; big[0] = 1;", "stack overflow"),
    ("msx", "", "*(volatile char *)bullet_kinds = 1;", "write to ROM"),
    ("msx", "", "((volatile char *)bullets)[-1] = 1;", "outside its own memory"),
    ("msx", "", "while (*(volatile uint16_t *)&count == 0) {}", "runaway call"),
    ("msx", "", '__asm__("halt");', "HALT"),
    ("msx", RECURSE, "deep(0);", "stack overflow"),
])
def test_a_fault_gives_its_cause_function_and_line(bench, machine, before, statement, says):
    text = edited(ARRAY, MOVE, before + MOVE + statement + "\n")
    bench.write("bad.c", text)
    said = bench("run", "--machine", machine, "--pool", "bad.c", "--bullets", 0, code=1).stderr
    assert re.search(says + r".* at pc 0x", said, re.I), said
    function, line = re.search(r"(\w+)[.\w]* \(bad\.c:(\d+)\)", said).groups()
    wanted = text[:text.index(before or statement)].count("\n") + 1
    assert function == ("deep" if before else "pool_move")
    # A stack frame is made at the function's opening brace, a line or two above.
    assert 0 <= wanted - int(line) <= (2 if says == "stack overflow" else 0), said


@pytest.mark.parametrize("machine, declaration, memory", [
    ("msx", "char table[20000];", "RAM"),
    ("msx", "const char table[30000] = {1};", "ROM"),
    ("megadrive", "char table[100000];", "RAM"),
])
def test_an_image_too_large_names_the_line(bench, machine, declaration, memory):
    bench.write("big.c", "\n\n" + declaration + "\n" + (ROOT / ARRAY).read_text())
    said = bench("run", "--machine", machine, "--pool", "big.c", code=2).stderr
    assert re.search(rf"big\.c:3: the image is too large for {machine}.* of {memory}.* table", said)
