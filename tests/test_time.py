"""`time`, against counts worked out from the Motorola and Zilog tables.

The MSX adds one cycle to each opcode fetch, so two to a prefixed instruction.
"""
import json
import re

import pytest

from conftest import ROOT

M68K = """\
        .globl  add, multiply, words, trash, odd
add:    move.l  4(sp), d0       | 16
        add.l   8(sp), d0       | 18
        rts                     | 16
multiply:
        mulu.w  d1, d0          | 38, and 2 for each 1 in d1
        rts
words:  move.w  4(sp), d0       | 12
        sub.w   6(sp), d0       | 12
        rts
trash:  moveq   #1, d7          | 4
        rts
odd:    move.w  0x500001, d0
        rts
count:  moveq   #9, d1          | 4
loop:   dbra    d1, loop        | 10 nine times, and then 14
        rts
spin:   bra.s   spin
"""
Z80 = """\
        .area   _CODE
local:  ld      b, a            ; 5
again:  djnz    again           ; 14 each time, and the last 9
        ret                     ; 11
_add::  add     hl, de          ; 12
        ex      de, hl          ; 5
        ret
bare::  sub     a, l            ; 5
        ret
_unrolled:
        .rept   4
        neg                     ; 10
        .endm
        ret
_third::
        pop     hl              ; 11
        pop     de              ; 11
        jp      (hl)            ; 5
_quiet:: di                     ; 5
        ret
_trash:: ld     ix, #0          ; 16
        ret
_wild:: ld      (0), a
_spin:: jr      _spin
table:  .db     1, 2, 3
late:   .rept   2
        nop
        .endm
        ld      (1), a
        ret
"""
C = """\
#include <stdint.h>
#include "beside.h"
void nothing(void) {}
int8_t negate(int8_t a) { return -a; }
uint32_t same(uint32_t a) { return a; }
uint64_t widest(uint64_t a) { return a; }
static int32_t mix(int32_t a, int16_t b, uint8_t c) { return a * b + c + BESIDE; }
int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
void store(int a) { *(volatile int *)0 = a; }
void spin(void) { for (;;); }
int old_style() { return 1; }
#ifndef __SDCC
int older(a, b) int a, b; { return a + b; }
#endif
int variable;
"""
MSX = ("--machine", "msx")


@pytest.fixture(autouse=True)
def sources(bench):
    bench.write("m68k.s", M68K)
    bench.write("z80.s", Z80)
    bench.write("my code.c", C)
    bench.write("beside.h", "#define BESIDE 1\n")


def timed(bench, *arguments):
    return json.loads(bench("time", *arguments, "--json", "-").stdout)


@pytest.mark.parametrize("call, cycles, size, value", [
    ("m68k.s add -5 0x10", 50, 10, 11),
    ("m68k.s multiply d0=3 d1=0xFF", 38 + 16 + 16, 4, 765),
    ("m68k.s words 2:16 7:16 --returns i16", 40, 10, -5),
    ("m68k.s count d0=0", 4 + 90 + 14 + 16, 8, 0),
    ("z80.s add 1000 -1 --machine msx", 28, 3, 999),
    ("z80.s _add 0x10002:32 --returns u32 --machine msx", 28, 3, 0x20003),
    ("z80.s bare 1:8 3:8 --returns i8 --machine msx", 16, 2, -2),
    ("z80.s _bare a=1 l=3 --returns u8 --machine msx", 16, 2, 254),
    ("z80.s third 1 2 -3 --machine msx", 27, 3, -3),
    ("z80.s local 10:8 --returns u8 --machine msx", 5 + 9 * 14 + 9 + 11, 4, 10),
    ("z80.s unrolled a=7 --returns u8 --machine msx", 51, 9, 7),
])
def test_assembly_costs_what_the_tables_say(bench, call, cycles, size, value):
    result = timed(bench, *call.split())
    assert (result["cycles"], result["bytes"], result["value"]) == (cycles, size, value)
    assert result["note"] is None


@pytest.mark.parametrize("call, cycles, note", [
    ("m68k.s trash", 20, "it changed d7"),
    ("z80.s trash --machine msx", 27, "it changed ix"),
    ("z80.s quiet --machine msx", 16, "interrupts disabled"),
])
def test_a_fragment_that_breaks_the_convention_is_timed_with_a_note(bench, call, cycles, note):
    assert note in bench("time", *call.split(), "--json", "out.json").stdout
    assert json.loads((bench.folder / "out.json").read_text())["cycles"] == cycles


def test_c_costs_only_its_own_instructions(bench):
    result = timed(bench, "my code.c", "nothing", "--machine", "megadrive", *MSX)
    assert [(r["machine"], r["cycles"], r["bytes"], r["value"]) for r in result["results"]] == [
        ("megadrive", 16, 2, None), ("msx", 11, 1, None)]
    assert result["cycles"] == 16
    assert result["results"][1]["frame_share"] == pytest.approx(11 / 59736, rel=1e-3)
    # move.l 4(sp),d0 and rts; and at -O0 also link (16) and unlk (12).
    result = timed(bench, "my code.c", "same", 1, "--cflags=-O2", "--cflags=-O0")
    assert [r["cycles"] for r in result["results"]] == [32, 60]


@pytest.mark.parametrize("call, value", [
    ("negate 5", -5),
    ("same -1", 0xFFFFFFFF),
    ("widest 0xFFFFFFFFFFFFFFFF", "18446744073709551615"),
    ("mix -70000 -3 0xff", 210256),
    ("fib 10", 55),
    ("old_style", 1),
])
def test_c_arguments_and_results_follow_the_prototype(bench, call, value):
    result = timed(bench, "my code.c", *call.split(), "--machine", "x68000", *MSX)
    assert [r["value"] for r in result["results"]] == [value, value]


def test_recursion_is_counted_to_the_outermost_return(bench):
    two, three, four = (timed(bench, "my code.c", "fib", n, "--cflags=-O0")["cycles"]
                        for n in (2, 3, 4))
    leaf = timed(bench, "my code.c", "fib", 1, "--cflags=-O0")["cycles"]
    assert four - three - two == three - two - leaf > 0


def test_a_function_may_use_the_sprite_queue(bench):
    bench.write("put.c", '#include "pool.h"\n'
                         "void put(void) { sprite_put(1, 2, 3, 4); }\n")
    # Four of pea, jsr, lea to clean up, and rts.
    callee = timed(bench, ROOT / "core/sprite_put.m68k.S", "sprite_put", 1, 2, 3, 4)["cycles"]
    assert timed(bench, "put.c", "put")["cycles"] == callee + 4 * 16 + 20 + 8 + 16


def test_the_table_has_a_row_for_each_machine(bench):
    lines = bench("time", "my code.c", "same", -2, "--machine", "x68000", *MSX).stdout.splitlines()
    assert [line.split() for line in lines[2:]] == [
        ["x68000", "-O2", "32", "0.018%", "6", "4294967294"],
        ["msx", "-O2", "11", "0.018%", "1", "4294967294"]]


@pytest.mark.parametrize("call, messages", [
    (("m68k.s", "odd"), ("odd", "m68k.s:13")),
    (("m68k.s", "spin"), ("runaway", "m68k.s:18")),
    (("z80.s", "wild", *MSX), ("null pointer", "z80.s:23")),
    (("z80.s", "late", *MSX), ("null pointer", "z80.s:29")),
    (("z80.s", "spin", *MSX), ("runaway", "z80.s:24")),
    (("my code.c", "store", 1), ("null pointer", "my code.c:9")),
    (("my code.c", "store", 1, *MSX), ("null pointer", "my code.c:9")),
    (("my code.c", "spin"), ("no return after 10000 cycles", "my code.c:10")),
])
def test_a_fault_names_its_line(bench, call, messages):
    done = bench("time", *call, "--max-cycles", 10000, code=1)
    assert all(message in done.stderr for message in messages), done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("call, message", [
    (("my code.c", "negat", 1), 'did you mean "negate"'),
    (("my code.c", "negat", 1, *MSX), 'did you mean "negate"'),
    (("my code.c", "variable"), "unknown function"),
    (("my code.c", "a;b"), 'unexpected ";b"'),
    (("my code.c", "negate"), "negate takes more arguments than the 0 given"),
    (("my code.c", "negate", 1, 2, *MSX), "negate takes fewer arguments than the 2 given"),
    (("my code.c", "old_style", 1), "takes fewer arguments"),
    (("my code.c", "older", 1), "takes more arguments"),
    (("my code.c", "negate", "1:8"), "widths are for assembly"),
    (("my code.c", "negate", "1.5"), "is not an integer"),
    (("my code.c", "nothing", "--machine", "host"), "needs an emulated machine"),
    (("my code.c", "nothing", "--jsno", "x"), "unknown option --jsno"),
    (("my code.c", "nothing", "--json", "my code.c"), "my code.c"),
    (("my code.c",), "usage"),
    (("missing.c", "f"), "missing.c"),
    (("m68k.s", "multipy"), 'did you mean "multiply"'),
    (("m68k.s", "malloc"), "unknown function"),
    (("m68k.s", "add", "hl=1"), 'unknown register "hl"'),
    (("z80.s", "add", 65536, *MSX), "does not fit 16 bits"),
    (("z80.s", "add", 1, "l=2", *MSX), "two arguments go in register "),
    (("z80.s", "add", *[1] * 40, *MSX), "more than 64 bytes of stack"),
    (("z80.s", "ad", *MSX), "did you mean"),
])
def test_bad_input_is_refused(bench, call, message):
    assert message in bench("time", *call, code=2).stderr


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_a_fragment_with_no_return_is_not_timed(bench, machine):
    bench.write("open.s", "f: nop\n nop\n")
    done = bench("time", "open.s", "f", "--machine", machine, code=1)
    assert "no return, in f (open.s:2)" in done.stderr


def test_a_last_jump_to_the_library_is_no_missing_return(bench):
    bench.write("tail.s", "f: jmp __mulsi3\n")
    assert timed(bench, "tail.s", "f", 6, -7)["value"] == -42


def test_labels_that_differ_by_an_underscore_are_kept_apart(bench):
    bench.write("twins.s", "f: ret\n_f: nop\n ret\n .area _HOME\n_g:: nop\n nop\n ret\n")
    assert [timed(bench, "twins.s", name, *MSX)["cycles"] for name in ("f", "_f", "g")] == [
        11, 16, 21]


def test_a_compile_error_is_in_the_terms_of_the_file(bench):
    bench.write("broken.c", "int f(void)\n{\n    return missing;\n}\n")
    assert "broken.c:3" in bench("time", "broken.c", "f", code=2).stderr


GAME = {
    "game.c": """\
#include <string.h>
#include "pool.h"
extern int other(int), score, table[], (*hook)(void);
int twice(int a) { return a + a; }
int calls(int a) { return other(a) + 1; }
int reads(int a) { return a ? score : 7; }
void writes(int i) { table[i] = 1; }
void clears(int n) { memset(table, 0, n); }
int tail(int a) { return other(a); }
int put(void) { sprite_put(1, 2, 3, 4); return 5; }
int scale(int a) { return a * 1.5f; }
void null(void) { *(volatile int *)0 = 1; }
int main(void) { return twice(4); }
""",
    "game68.s": """\
twice:  move.l  4(sp), d0       | not score
        bmi     other
        add.l   d0, d0
        rts
calls:  bsr     other
        rts
reads:  move.w  score, d0
        rts
counts: moveq   #COUNT, d0
        rts
""",
    "game80.s": """\
twice:  add     hl, hl          ; not score
        jp      c, other
        ex      de, hl
        ret
calls:  call    other
        ret
reads:  ld      de, (_score)
        ret
counts: ld      b, #COUNT
        ret
""",
}


@pytest.fixture
def game(bench):
    for name, text in GAME.items():
        bench.write(name, text)
    return bench


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_undefined_names_do_not_change_the_cost_of_c_that_leaves_them_alone(game, machine):
    game.write("whole.c", '#include "game.c"\nint score, table[4];\n'
                          "int other(int a) { return a; }\n")
    for call, value in ("twice 3", 6), ("reads 0", 7), ("put", 5), ("main", 8):
        part, whole = (timed(game, name, *call.split(), "--machine", machine)
                       for name in ("game.c", "whole.c"))
        assert part == whole and part["value"] == value


def test_assembly_that_leaves_undefined_names_alone_is_timed(game):
    assert timed(game, "game68.s", "twice", 3)["cycles"] == 16 + 12 + 8 + 16
    assert timed(game, "game80.s", "twice", 3, *MSX)["cycles"] == 12 + 11 + 5 + 11


@pytest.mark.sweep
@pytest.mark.parametrize("machine, assembly", [("x68000", "game68.s"), ("msx", "game80.s")])
@pytest.mark.parametrize("is_c, call, line, name", [
    (True, "calls 1", 5, "other"),
    (True, "reads 1", 6, "score"),
    (True, "writes 3000", 7, "table"),
    (True, "clears 9", 8, "table"),
    (True, "tail 1", 9, "other"),
    (False, "twice -1", 2, "other"),
    (False, "calls", 5, "other"),
    (False, "reads", 7, "score"),
    (False, "counts", 9, "COUNT"),
])
def test_using_an_undefined_name_is_refused(game, machine, assembly, is_c, call, line, name):
    source = "game.c" if is_c else assembly
    done = game("time", source, *call.split(), "--machine", machine, code=2)
    # A newer SDCC's memset has taken its caller off the stack by then.
    assert re.search(rf'({source}:{line}\)|: memset) uses "{name}", which no source', done.stderr)
    assert done.stdout == ""


def test_floating_point_is_timed_only_where_the_library_has_it(game):
    message = game("time", "game.c", "scale", 4, code=2).stderr
    assert "(game.c:11) needs the compiler's floating-point helper \"__floatsisf\"" in message
    assert timed(game, "game.c", "scale", 4, *MSX)["value"] == 6


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_undefined_names_hide_no_other_error(game, machine):
    assert "null pointer" in game("time", "game.c", "null", "--machine", machine, code=1).stderr
    assert "does not define it" in game("time", "game.c", "other", 1, "--machine", machine,
                                        code=2).stderr


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_an_undefined_name_is_known_through_a_pointer(bench, machine):
    bench.write("hook.c", "extern void far_away(void);\nextern int sp;\n"
                          "void (*hook)(void) = far_away;\nvoid go(void) { hook(); sp = 1; }\n")
    assert 'hook.c:4) uses "far_away"' in bench("time", "hook.c", "go", "--machine", machine,
                                                code=2).stderr


@pytest.mark.parametrize("machine, text", [
    ("x68000", "COUNT = MOST - 1\nf: move.w #COUNT, d0\n rts\n"),
    ("x68000", ".macro go\n moveq #MOST, d0\n.endm\nf: go\n rts\n"),
    ("x68000", "f: move.w table, d0\n rts\ntable: .word MOST\n"),
    ("x68000", "f: bra.s MOST\n"),
    ("msx", ".macro go\n ld b, #1\n ld c, #>MOST\n.endm\nf: ld a, #<other\ng: go\n ret\n"),
    ("msx", "f: ld a, (table)\n ret\ntable: .db MOST\n"),
])
def test_an_undefined_constant_is_noticed_however_it_is_reached(bench, machine, text):
    bench.write("f.s", text)
    entry = "g" if "g:" in text else "f"
    assert 'uses "MOST"' in bench("time", "f.s", entry, "--machine", machine, code=2).stderr


def test_two_globals_that_differ_by_an_underscore_are_kept_apart(bench):
    bench.write("twins.s", "move:: ret\n_move:: nop\n ret\n")
    assert [timed(bench, "twins.s", name, *MSX)["cycles"] for name in ("move", "_move")] == [11, 16]


def test_z80_assembly_gives_its_variables_their_first_values(bench):
    bench.write("f.s", " .area _DATA\n .ds 2\nn: .db 3\n .area _CODE\nf: ld a, (hl)\n ret\n")
    assert timed(bench, "f.s", "f", "hl=n", "--returns", "u8", *MSX)["value"] == 3


def test_the_bios_runs_where_it_is_called(bench):
    # SNSMAT gives a row of the keyboard, with a 1 for each key that is up.
    bench.write("f.s", "f: ld a, #8\n call 0x0141\n ret\n .rept 200\n inc b\n .endm\n ret\n")
    result = timed(bench, "f.s", "f", "--returns", "u8", *MSX)
    assert result["value"] == 0xFF and 8 + 18 + 11 < result["cycles"] < 200


def test_a_read_of_ram_that_nothing_set_is_told(bench):
    bench.write("f.s", "f: ld a, (0xE000)\n ret\n")
    assert "nothing had set, at 0xE000" in timed(bench, "f.s", "f", *MSX)["note"]
    result = timed(bench, "f.s", "f", "--setup", "0xE000:8 = 9", "--returns", "u8", *MSX)
    assert (result["value"], result["note"]) == (9, None)


def test_a_fault_that_the_compiler_made_is_laid_at_its_door(bench):
    bench.write("f.c", "struct SHAPE { char a, b, c; } tags[4];\n"
                       "void copy(int i) { tags[i] = tags[3]; }\n"
                       "short cast(int i) { return *(short *)(&tags[0].a + i); }\n")
    said = bench("time", "f.c", "copy", 1, code=2).stderr
    assert "f.c:2) is valid C, but m68k-linux-gnu-gcc" in said and "aligned(2)" in said
    bench("time", "f.c", "copy", 1, "--cflags=-DSHAPE=__attribute__((aligned(2)))")
    assert "odd address" in bench("time", "f.c", "cast", 1, code=1).stderr


SHOTS = """\
static unsigned char count, lives[8];
void sound(void);
static void fire(unsigned char life) { lives[count++] = life; sound(); }
unsigned char last(const unsigned char *table) { return table[count - 1]; }
void age(void)
{
    for (unsigned char i = 0; i < count; i++)
        if (--lives[i] == 0)
            lives[i--] = lives[--count];
}
"""


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_the_setup_is_not_counted_and_labels_are_arguments(bench, machine):
    bench.write("shots.c", SHOTS)
    call = ("shots.c", "last", "lives", "--machine", machine)
    fired = timed(bench, *call, "--stub", "sound", "--setup", "fire(5)", "--setup", "fire(6)")
    stored = timed(bench, *call, "--setup", "(count:8 = 2, lives + 1:8 = 6)")
    assert fired["value"] == stored["value"] == 6 and fired["cycles"] == stored["cycles"]
    assert 'set-up: fire (shots.c:3) uses "sound"' in bench(
        "time", *call, "--setup", "fire(5)", code=2).stderr


def test_a_game_file_gives_the_code_the_stubs_and_the_init(bench):
    bench.write("game/shots.c", SHOTS)
    bench.write("game/shots.ini", "[code]\nmachine = msx\nsource = shots.c\n"
                                  "[calls]\ninit = fire(7)\n[stubs]\nsound = 0\n")
    result = timed(bench, "game/shots.ini", "last", "lives")
    assert (result["machine"], result["value"]) == ("msx", 7)


def test_several_calls_give_the_least_the_mean_and_the_most(bench):
    # Each call goes round once more than the last, for 18 cycles.
    bench.write("f.s", "f: moveq #0, d0\n move.w n, d0\n bra.s 2f\n1: subq.l #1, d1\n"
                       "2: dbra d0, 1b\n addq.w #1, n\n rts\n .data\nn: .word 0\n")
    first = timed(bench, "f.s", "f")["cycles"]
    result = timed(bench, "f.s", "f", "--calls", 4)
    assert (result["least"], result["cycles"], result["most"]) == (first, first + 27, first + 54)


def test_the_profile_adds_up_to_the_call(bench):
    call = ("my code.c", "mix", 3, 4, 5, "--profile", "--calls", 2)
    result = timed(bench, *call)
    assert {function["name"] for function in result["functions"]} == {"mix", "__mulsi3"}
    assert sum(function["self"] for function in result["functions"]) == result["cycles"]
    assert "my code.c:7" in bench("time", *call).stdout


def test_its_json_goes_through_compare(bench):
    for name, count in ("old", 1), ("new", 2):
        bench.write("f.s", "f:" + count * " nop\n" + " rts\n")
        bench("time", "f.s", "f", "--json", f"{name}.json")
    assert "+20" in bench("compare", "old.json", "new.json", "--limit", "5%", code=3).stdout
    bench("compare", "new.json", "old.json", "--limit", "5%")
