"""`profile`: its parts add up to `run`'s figure, and other tools read its files."""
import json
import re
import subprocess

import pytest

from conftest import ROOT

# With no bullets these are correct pools. The cycles are from the Zilog tables plus one for each
# opcode fetch, and from the Motorola tables.
Z80_TRICKS = """\
        .area   _DATA
buffer: .ds     8
saved:  .ds     2
        .area   _CODE
_pool_init::
        ld      hl, #template
        ld      de, #buffer
        ld      bc, #5
        ldir
_pool_spawn::
        ret
_pool_hit::
        ld      de, #0
        ret
pop_data:
        pop     iy              ; 16
        di                      ; 5
        ld      (saved), sp     ; 22
        ld      sp, #buffer     ; 11
        pop     hl              ; 11
        ld      sp, (saved)     ; 22
        ei                      ; 5
        jp      (iy)            ; 10
template:
        nop                     ; 5
        call    leaf            ; 18
        ret                     ; 11
        .db     0x21            ; data, which a disassembler would run into the next instruction
leaf:   pop     hl              ; 11
        jp      (hl)            ; 5
_pool_move::
        call    pop_data        ; 18
        call    buffer          ; 18
        jp      _finish         ; 11
_finish::
        call    leaf            ; 18
        ret                     ; 11
"""
M68K_TRICKS = """\
        .globl  pool_init, pool_spawn, pool_hit, pool_move, finish
        .lcomm  buffer, 8
pool_init:
        move.l  #0x4E714E75, buffer     | nop, rts: 20
pool_spawn:
pool_hit:
        moveq   #0, d0
        rts
pop_data:
        move.l  (sp)+, a0       | 12
        move.l  sp, a1          | 4
        lea     buffer, sp      | 12
        move.l  (sp)+, d0       | 12
        move.l  a1, sp          | 4
        jmp     (a0)            | 8
leaf:   rts                     | 16
recurse:
        subq.w  #1, d0          | 4
        beq.s   1f              | 8, or 10 if taken
        bsr.s   recurse         | 18
1:      rts                     | 16
pool_move:
        bsr.w   pop_data        | 18
        jsr     buffer          | 20
        pea     back(pc)        | 16
        bra.w   leaf            | 10
back:   moveq   #3, d0          | 4
        bsr.w   recurse         | 18
        bra.w   finish          | 10
finish: rts                     | 16
"""
# Each callee resumes its caller past a word of data: one changes its return address on the stack,
# and one pops it. The cycles of step_over, pop_over and with_data follow the source.
DATA_AFTER_CALLS = {
    "megadrive": ("""\
        .globl  pool_init, pool_spawn, pool_hit, pool_move
pool_init:
pool_spawn:
pool_hit:
        moveq   #0, d0
        rts
pool_move:
        bsr.w   with_data
        rts
step_over:
        addq.l  #2, (sp)        | 20
        rts                     | 16
pop_over:
        move.l  (sp)+, a0       | 12
        jmp     2(a0)           | 10
with_data:
        bsr.w   step_over       | 18
        .word   7
        nop                     | 4
        bsr.w   pop_over        | 18
        .word   7
        nop                     | 4
        rts                     | 16
""", 36, 22, 60),
    "msx": ("""\
        .area   _CODE
_pool_init::
_pool_spawn::
_pool_hit::
        ld      de, #0
        ret
_pool_move::
        call    with_data
        ret
step_over:
        ex      (sp), hl        ; 20
        inc     hl              ; 7
        inc     hl              ; 7
        ex      (sp), hl        ; 20
        ret                     ; 11
pop_over:
        pop     hl              ; 11
        inc     hl              ; 7
        inc     hl              ; 7
        jp      (hl)            ; 5
with_data:
        call    step_over       ; 18
        .dw     7
        nop                     ; 5
        call    pop_over        ; 18
        .dw     7
        nop                     ; 5
        ret                     ; 11
""", 65, 30, 57),
}


def profile_of(bench, *arguments):
    return json.loads(bench("profile", *arguments, "--json", "-").stdout)


def functions_of(profile):
    return {f["name"]: (f["self"], f["inclusive"], f["calls"]) for f in profile["functions"]}


def tool(bench, *arguments):
    done = subprocess.run(arguments, cwd=bench.folder, text=True, capture_output=True, check=True)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("machine, pool, scenario, cflags", [
    ("x68000", "array-scan", "steady", "-O2"),
    ("x68000", "malloc-list", "bomb", "-O0"),
    ("x68000", "struct-argument", "aimed", "-Os"),
    ("megadrive", "tuned", "aimed", "-O2"),
    ("msx", "tuned", "bomb", "-O2"),
    ("msx", "malloc-list", "bomb", "-O2"),
    ("msx", "struct-argument", "aimed", "-O0"),
])
def test_every_view_adds_up_to_the_frame_that_run_reports(bench, machine, pool, scenario, cflags):
    options = ["--machine", machine, "--pool", pool, "--scenario", scenario, "--bullets", 12,
               f"--cflags={cflags}"]
    profile = profile_of(bench, *options)
    [row] = bench.rows(*options)
    frame = profile["cycles"]
    assert frame == pytest.approx(row["frame"]["mean"], abs=0.006)
    for view, key in ("functions", "self"), ("lines", "cycles"), ("instructions", "cycles"):
        assert sum(part[key] for part in profile[view]) == pytest.approx(frame, abs=1e-4)
    functions = functions_of(profile)
    roots = [figures[1] for name, figures in functions.items() if name.startswith("harness_")]
    assert sum(roots) == pytest.approx(frame, abs=1e-4)
    assert functions["harness_move"][1:] == (pytest.approx(row["move"]["mean"], abs=0.006), 1)
    assert not any(part["text"] in ("nop", "rts", "ret") for part in profile["instructions"]
                   if part["function"].startswith("harness_"))


def test_calls_outside_any_frame_are_left_out(bench):
    bench.write("calls.ini", "[events]\nspawn = 50 50 1 0\nmove = 1\nspawn = 9 9 1 0\n")
    profile = profile_of(bench, "--scenario", "calls.ini")
    assert profile["cycles"] == bench.rows("--scenario", "calls.ini", "--pool",
                                           "array-scan")[0]["frame"]["mean"]
    assert functions_of(profile)["pool_spawn"][2] == 1


def test_z80_call_graph_survives_assembly_tricks(bench):
    bench.write("tricks.s", Z80_TRICKS)
    profile = profile_of(bench, "--machine", "msx", "--pool", "tricks.s", "--bullets", 0)
    assert functions_of(profile) == {
        "harness_move": (18, 262, 1), "pool_move": (47, 244, 1), "pop_data": (102, 102, 1),
        "(code in RAM)": (34, 50, 1), "leaf": (32, 32, 2), "finish": (29, 45, 1)}
    listing = [(part["text"].split(" 0x")[0], part["cycles"], part["line"])
               for part in profile["instructions"] if part["function"] in ("leaf", "(code in RAM)")]
    assert listing == [("pop hl", 22, 29), ("jp (hl)", 10, 30),
                       ("nop", 5, None), ("call", 18, None), ("ret", 11, None)]


def test_68000_call_graph_survives_assembly_tricks(bench):
    bench.write("tricks.s", M68K_TRICKS)
    options = ["--pool", "tricks.s", "--bullets", 0]
    assert functions_of(profile_of(bench, *options, "--gmon", "gmon", "--elf", "elf")) == {
        "harness_move": (20, 342, 1), "pool_move": (96, 322, 1), "pop_data": (52, 52, 1),
        "(code in RAM)": (20, 20, 1), "leaf": (16, 16, 1), "recurse": (122, 122, 3),
        "finish": (16, 16, 1)}
    assert sum(cycles for cycles, _ in gprof_flat(bench).values()) == 342 * 256


@pytest.mark.parametrize("machine", DATA_AFTER_CALLS)
def test_a_return_past_data_ends_the_call(bench, machine):
    source, step_over, pop_over, with_data = DATA_AFTER_CALLS[machine]
    bench.write("data.s", source)
    functions = functions_of(
        profile_of(bench, "--machine", machine, "--pool", "data.s", "--bullets", 0))
    assert functions["step_over"] == (step_over, step_over, 1)
    assert functions["pop_over"] == (pop_over, pop_over, 1)
    assert functions["with_data"] == (with_data, with_data + step_over + pop_over, 1)


def test_late_frames_and_one_frame_cost_what_run_says(bench):
    bench.write("bursts.ini", "[events]\n" + "".join(
        "spawn = 50 50 1 0\n" * spawns + "move = 1\n" for spawns in (1, 60, 0, 0, 70, 0)))
    options = ["--scenario", "bursts.ini", "--pool", "array-scan"]
    [row] = bench.rows(*options)
    frames = [profile_of(bench, *options, "--frame", frame) for frame in range(6)]
    assert [functions_of(frame).get("pool_spawn", (0, 0, 0))[2] for frame in frames] == [
        1, 60, 0, 0, 70, 0]
    assert max(frame["cycles"] for frame in frames) == row["frame"]["max"]
    late = profile_of(bench, *options, "--late")
    assert late["frames"] == row["late_frames"] == 2
    assert late["total_cycles"] == frames[1]["cycles"] + frames[4]["cycles"]
    assert "the late frames, 2 of 6.\nThe busiest is frame 4," in bench(
        "profile", *options, "--late").stdout


def test_a_frame_is_looked_for_in_a_minute_of_play(bench):
    options = ["profile", "--pool", "dense", "--bullets", 2]
    text = bench(*options, "--late").stdout
    frame = re.search(r"None of 3,328 frames is late.* --frame (\d+) shows it", text)[1]
    assert f"Figures are for frame {frame}," in bench(*options, "--frame", frame).stdout
    assert "Figures are for frame 3000," in bench(*options, "--frame", 3000).stdout


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_an_inlined_function_is_totalled_by_name(bench, machine):
    source = (ROOT / "core/pools/array-scan.c").read_text()
    bench.write("mine.c", source.replace("void pool_move(void)\n{", """volatile char first, second;
static inline void note(void)
{
    first = 1;
    second = 2;
}
void pool_move(void)
{
    note();
    second = first;
    note();"""))
    options = ["--machine", machine, "--pool", "mine.c", "--bullets", 1]
    profile = profile_of(bench, *options)
    [note] = [function for function in profile["inlined"] if function["name"] == "note"]
    its_lines = [line for line in profile["lines"] if line["text"] in ("first = 1;", "second = 2;")]
    assert note["self"] == note["inclusive"] == sum(line["cycles"] for line in its_lines) > 60
    assert "note" not in functions_of(profile)
    text = bench("profile", *options, "--function", "note").stdout
    assert re.search(r"\d  note +pool_move$", text, re.M)
    assert "first = 1;" in text and "second = first;" not in text


@pytest.mark.sweep
@pytest.mark.parametrize("machine", ["megadrive", "msx"])
def test_a_profile_follows_bullets_that_think(bench, machine):
    options = ["--machine", machine, "--pool", ROOT / "tests/pools/plain_steering.c",
               "--scenario", "homing", "--bullets", 8, "--capacity", 40]
    profile = profile_of(bench, *options)
    [row] = bench.rows(*options)
    functions = functions_of(profile)
    assert profile["cycles"] == pytest.approx(row["frame"]["mean"], abs=0.006)
    assert functions["bullet_think"][1] == pytest.approx(row["shares"]["think"], rel=1e-3)
    assert functions["harness_fire"][2] == functions["pool_fire"][2] > 0


def test_a_built_game_with_no_symbols_has_functions_named_by_address(bench):
    code = bytes.fromhex("21 00 c0 34 c9"  # 4010 fire: ld hl,count; inc (hl); ret
                         "cd 1c 40 cd 21 40 c9"  # 4015 move: call 401c; call 4021; ret
                         "af 32 00 c0 c9"  # 401c: xor a; ld (count),a; ret
                         "18 fe")  # 4021: a loop for ever, which is stubbed
    bench.write("game.rom", (b"AB\x21\x40".ljust(16, b"\0") + code).ljust(0x4000, b"\0"))
    bench.write("game.ini", "[code]\nbinary = game.rom\n[calls]\ninit = 0x401C()\n"
                "spawn = 0x4010()\nmove = 0x4015()\n[live]\ncount = 0xC000:8\ncapacity = 8\n"
                "[stubs]\n0x4021 = nothing, 100 cycles\n")
    bench.write("once.ini", "[events]\nspawn = 50 50 1 0\nmove = 1\n")
    options = ["--pool", "game.ini", "--scenario", "once.ini"]
    profile = profile_of(bench, *options)
    assert functions_of(profile) == {"sub_4010": (34, 34, 1), "sub_4015": (47, 177, 1),
                                     "sub_401C": (30, 30, 1), "sub_4021": (100, 100, 1)}
    assert profile["instructions"][-1]["text"] == "(stub)"
    text = bench("profile", *options).stdout
    assert "unchecked" in text and "By source line" not in text


def test_a_stub_for_an_undefined_name_has_that_name(bench):
    bench.write("code.c", "short count; void draw(void);\n"
                "void fire(void) { count++; }\nvoid move(void) { draw(); count = 0; }\n")
    bench.write("game.ini", "[code]\nsource = code.c\n[calls]\nspawn = fire()\nmove = move()\n"
                "[live]\ncount = count:16\ncapacity = 8\n[stubs]\ndraw = nothing, 100 cycles\n")
    bench.write("once.ini", "[events]\nspawn = 50 50 1 0\nmove = 1\n")
    profile = profile_of(bench, "--pool", "game.ini", "--scenario", "once.ini", "--gmon", "gmon",
                         "--elf", "elf")
    assert functions_of(profile)["draw"] == (100, 100, 1)
    assert gprof_flat(bench)["move"][0] == functions_of(profile)["move"][1]


def test_default_output_has_three_views_on_two_screens(bench):
    options = ["profile", "--pool", "malloc-list", "--bullets", 20]
    text = bench(*options).stdout
    assert len(text.splitlines()) < 90
    assert re.search(r"\d  malloc +pool_spawn$", text, re.M)
    assert re.search(r"malloc-list.c:\d+ +bullet->position_x \+= bullet->velocity_x;", text)
    assert re.search(r"20 +[0-9a-f]+ +add\.l \d+\(a\d\),d\d", text)
    assert text.count("(the rest)") == 2
    everything = bench(*options, "--all").stdout
    assert "(the rest)" not in everything and "jsr 0x" in everything and "<malloc>" in everything
    one = bench(*options, "--function", "malloc").stdout
    assert "heap.c:" in one and "malloc-list.c:" not in one


def test_run_time_helpers_are_counted(bench):
    source = (ROOT / "core/pools/array-scan.c").read_text()
    bench.write("mine.c", source.replace("void pool_move(void)\n{", (
        "volatile long product = 3;\nvoid pool_move(void)\n{\n    product *= product;")))
    for machine, helper in ("x68000", "__mulsi3"), ("msx", "_mullong"):
        profile = profile_of(bench, "--machine", machine, "--pool", "mine.c", "--bullets", 1)
        own, _, calls = functions_of(profile)[helper]
        assert calls == 1 and own > 100


def test_a_z80_loop_test_is_charged_to_the_loop(bench):
    profile = profile_of(bench, "--machine", "msx", "--scenario", "churn", "--bullets", 12)
    runs = {line["text"][:15]: line["runs"] for line in profile["lines"]
            if line["function"] == "pool_spawn"}
    calls = functions_of(profile)["pool_spawn"][2]
    assert runs["void pool_spawn"] == calls < runs["for (int i = 0;"]


def gprof_flat(bench, gprof="m68k-linux-gnu-gprof"):
    """Each function's own time, and its calls."""
    text = tool(bench, gprof, "--brief", "--flat-profile", "elf", "gmon")
    rows = [line.split() for line in text.splitlines() if re.match(r" *\d+\.\d\d ", line)]
    return {row[-1]: (float(row[2]), int(row[3]) if len(row) > 4 else None) for row in rows}


def test_gprof_reads_the_68000_profile(bench):
    profile = profile_of(bench, "--pool", "malloc-list", "--bullets", 40, "--gmon", "gmon",
                         "--elf", "elf")
    frames, flat = profile["frames"], gprof_flat(bench)
    assert max(part["cycles"] for part in profile["instructions"]) * frames > 65535
    assert flat == {
        name: (round(own * frames), None if name.startswith("harness_") else round(calls * frames))
        for name, (own, _, calls) in functions_of(profile).items()}


def test_gprof_sees_the_variants_that_gcc_makes_of_a_function(bench):
    source = (ROOT / "core/pools/array-scan.c").read_text()
    bench.write("mine.c", source.replace("void pool_move(void)\n{", """
        volatile int seen, plain;
        static __attribute__((noinline)) void note(const int *value) { seen = *value; }
        void pool_move(void) { int value = plain; note(&value);"""))
    profile = profile_of(bench, "--pool", "mine.c", "--bullets", 1, "--gmon", "gmon",
                         "--elf", "elf")
    assert gprof_flat(bench)["note_isra_0"] == (functions_of(profile)["note.isra.0"][0] * 256, 256)


@pytest.mark.parametrize("machine", ["x68000", "msx"])
def test_callgrind_annotate_reads_the_profile(bench, machine):
    profile = profile_of(bench, "--machine", machine, "--pool", "malloc-list", "--bullets", 12,
                         "--callgrind", "out")
    for inclusive, column in ("no", 0), ("yes", 1):
        text = tool(bench, "callgrind_annotate", f"--inclusive={inclusive}", "--threshold=100",
                    "--auto=no", "out")
        figures = {name: int(cycles.replace(",", "")) for cycles, name in
                   re.findall(r"^ *([\d,]+) \(.*?\) +(?:\S+:)?(\w+)", text, re.M)}
        assert figures.pop("PROGRAM") == profile["total_cycles"]
        assert figures == {name: round(own[column] * profile["frames"])
                           for name, own in functions_of(profile).items()}
    annotated = tool(bench, "callgrind_annotate", "out")
    assert re.search(r"\d \(.*%\) +bullet->position_x \+=", annotated)


def test_the_host_is_sampled_by_gprof(bench):
    text = bench("profile", "--machine", "host", "--bullets", 8, "--seconds", 0.2, "--gmon", "gmon",
                 "--elf", "elf").stdout
    assert "Flat profile:" in text and "Call graph" in text
    flat = gprof_flat(bench, "gprof")
    assert 7.5 < flat["sprite_put"][1] / flat["pool_move"][1] <= 8


@pytest.mark.parametrize("machine", ["x68000", "host"])
def test_a_wrong_pool_gets_no_profile(bench, machine):
    source = (ROOT / "core/pools/array-scan.c").read_text()
    bench.write("wrong.c", source.replace("position_x += ", "position_x -= "))
    done = bench("profile", "--machine", machine, "--pool", "wrong.c", "--bullets", 4, "--gmon",
                 "gmon", code=1)
    assert done.stdout == "" and "pool_move queued" in done.stderr
    assert not (bench.folder / "gmon").exists()


@pytest.mark.parametrize("arguments, message", [
    ("--machine msx --gmon out", "cannot read the Z80 code of msx; use --callgrind"),
    ("--machine msx --elf out", "cannot read the Z80 code"),
    ("--machine host --callgrind out", "--callgrind needs counted cycles"),
    ("--bullets 1,2 --gmon out", "--gmon holds one profile, and these options ask for 2"),
    ("--gmon out --elf out", "two outputs name the same file"),
    ("--bullets 1 --function pool_mvoe", 'did you mean "pool_move"'),
    ("--bullets 1 --function pool_hit", "did not run in what was profiled; try a scenario with"),
    ("--bullets 1 --function pool_hit --machine msx", "such as --scenario aimed"),
    ("--bullets 1 --function pool_init", "pool_init is in the image, but did not run"),
    ("--late --frame 40", "--late and --frame each choose the frames"),
    ("--machine host --late", "--late needs counted cycles"),
    ("--bullets 1 --pool dense --frame 5", "the measured frames of this scenario are 32 to 3359"),
    ("--bullets 1 --pool dense --late --json out", "there is no profile to write. None of"),
    ("--seconds 0", "--seconds"),
])
def test_what_cannot_work_is_refused(bench, arguments, message):
    assert message in bench("profile", *arguments.split(), code=2).stderr
    assert not (bench.folder / "out").exists()
