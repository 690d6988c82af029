"""What `export` adds round a pool: a margin, pictures by angle, animation and SGDK's table."""
import json
import math
import re

import pytest

FRAMES, PICTURES, MARGIN = 40, [8, 12, 16, 20, 24, 28], 16

# Each frame adds to a sum what the video chip would show, and what the calls return.
GAME = """
#include "foe.h"
static foe_Sprite table[foe_ROOM];
static unsigned short sum;
static void note(int x, int y, int what) { sum += (x + 50) * (y + 50u) + 7 * what; }
static short pixel(foe_fixed position) { return foe_PIXEL(position + foe_FIXED(32)) - 32; }

unsigned char foe_think(foe_Shot *shot)
{
    note(pixel(shot->x), pixel(shot->y), 1);
    shot->x = foe_FIXED(-3);
    foe_fire(shot);
    return 0;
}

static unsigned char touch(const foe_Shot *shot)
{
    note(pixel(shot->x), pixel(shot->y), shot->pattern);
    return 0;
}

unsigned short play(void)
{
    static const foe_Shot seed = {foe_FIXED(9), foe_FIXED(30), 0, foe_FIXED(-1), 3, 0, 5};
    static const foe_Box hit = {-12, -16, -10, 4}, touched = {10, -9, 30, -8};
    static const foe_Box all = {-100, -100, 32767, 32767};
    foe_init();
    foe_fire(&seed);
    for (unsigned char frame = 0; frame < FRAMES; frame++) {
        foe_spawn(frame % 4 * 6 - 5, 2, frame % 3 ? 1 : 2, frame * 37);
        if (frame == 0)
            foe_spawn(foe_MAX_X - 3, foe_MAX_Y - 9, 2, 32);
        foe_Sprite *end = foe_move_into(table);
        sum += 3 * foe_hit(&hit);
        sum += 5 * foe_touch(&touched, touch);
        sum += 11 * foe_graze(&all);
        foe_animate(table, end, 12, 16, frame % 4 * 4);
        for (foe_Sprite *r = table; r != end; r++)
            note(SHOWN, r->pattern);
        sum *= 3;
    }
    return sum;
}
"""


def expected_sum(left, last_x, last_y, shift):
    """The same play, in the screen's own coordinates."""
    def note(bullet, what):
        return ((bullet[0] >> shift) + 50) * ((bullet[1] >> shift) + 50) + 7 * what

    def inside(*box):
        return [bullet for bullet in bullets if box[0] <= bullet[0] >> shift <= box[2]
                and box[1] <= bullet[1] >> shift <= box[3]]

    def spawned(x, y, kind, angle):
        turn = 2 * math.pi * angle / 256
        picture = PICTURES[int(angle / 256 * len(PICTURES) + 0.5) % len(PICTURES)]
        return [x << shift, y << shift, int(math.cos(turn) * kind * 2 ** shift),
                int(math.sin(turn) * kind * 2 ** shift), picture if kind == 1 else 4]

    seed = [9 << shift, 30 << shift, 0, -1 << shift, 3]
    total, bullets, freed = 0, [seed, spawned(last_x - 3, last_y - 9, 2, 32)], set()
    for frame in range(FRAMES):
        bullets.append(spawned(frame % 4 * 6 - 5, 2, 1 if frame % 3 else 2, frame * 37 % 256))
        if frame == 4:
            total += note(seed, 1)
            seed[:2] = -3 << shift, seed[1] - seed[3]  # its child is drawn before it moves
        for bullet in bullets:
            bullet[:2] = bullet[0] + bullet[2], bullet[1] + bullet[3]
        bullets = inside(-left, -MARGIN, last_x, last_y)
        for bullet in bullets:
            pattern = bullet[4]
            total += note(bullet, 12 + (pattern - 12 + frame * 4) % 16 if 12 <= pattern < 28
                          else pattern)
        hit, touched = inside(-12, -16, -10, 4), inside(10, -9, 30, -8)
        freed |= {"hit" for _ in hit} | {"touched" for _ in touched}
        bullets = [bullet for bullet in bullets if bullet not in hit + touched]
        total += 3 * len(hit) + sum(5 + note(bullet, bullet[4]) for bullet in touched)
        total = (total + 11 * len(bullets)) * 3 % 65536
    assert freed == {"hit", "touched"}
    return total


def export(bench, *arguments, code=0):
    return bench("export", "--prefix", "foe", "--capacity", 48, "--out", ".", *arguments, code=code)


def result_of(bench, machine, game):
    """What the game's play() returns on that machine's CPU."""
    bench.write("game.c", game)
    source, = bench.folder.glob("foe.[cs]")
    if source.suffix == ".s" and machine != "msx":
        source = source.rename(source.with_suffix(".S"))
    done = bench("time", "game.c", "play", "--machine", machine, "--source", source,
                 "--source", "foe_extras.c", "--json", "-")
    return json.loads(done.stdout)["results"][0]["value"]


@pytest.mark.sweep
@pytest.mark.parametrize("machine, pool, number_format, last, shown", [
    ("megadrive", "tuned", "10.6", (319, 223), "(r->x & 511) - 128, (r->y & 511) - 128"),
    ("x68000", "struct-argument", "16.16", (256, 256), "r->x - 16, r->y - 16"),
    ("msx", "tuned", "8.8", (191, 191),
     "r->x - (r->attr & 128) / 4, r->y > 216 ? r->y - 256 : r->y"),
])
def test_the_chip_shows_bullets_where_the_game_put_them(fast_bench, machine, pool, number_format,
                                                        last, shown):
    export(fast_bench, "--machine", machine, "--pool", pool, "--format", number_format,
           "--margin", MARGIN, "--steering", "--touch", "--animate",
           "--kind", f"1,{':'.join(map(str, PICTURES))},0", "--kind", "2,4,0")
    game = GAME.replace("FRAMES", str(FRAMES)).replace("SHOWN", shown)
    shift = int(number_format.split(".")[1])
    assert result_of(fast_bench, machine, game) == expected_sum(MARGIN, *last, shift)


# Stands in for SGDK. Its chain has a gap, a hidden sprite and a step back, as 1.65's may.
SGDK_GAME = """
#include "foe.h"
foe_Sprite vdpSpriteCache[80] = {
    [0] = {0, 0, 7}, [7] = {150, 5, 2, 70, 151}, [2] = {0, 0, 3}, [3] = {160, 1, 0, 30, 161}};
static const foe_Sprite *sent;
static unsigned short sent_to, sent_words;
unsigned short VDP_getScreenWidth(void) { return 256; }
unsigned short VDP_getSpriteListAddress(void) { return 0xF400; }
unsigned char DMA_queueDma(unsigned char vram, void *from, unsigned short to, unsigned short words,
                           unsigned short step)
{
    sent = from, sent_to = vram == 0 && step == 2 ? to : 0, sent_words = words;
    return 1;
}

#define CHECK(truth) if (!(truth)) return __LINE__
int play(void)
{
    static foe_Sprite table[foe_ROOM];
    foe_init();
    for (int bullets = 0; bullets < 70; bullets++) {
        foe_show(table, foe_move_into(table));
        int count = bullets < 62 ? bullets + 2 : 64;
        CHECK(sent_to == 0xF400 && sent_words == 4 * count && vdpSpriteCache[3].link == 0);
        CHECK(sent[0].pattern == 70 && sent[0].size == 5 && sent[1].y == 160 && sent[1].x == 161);
        for (int i = 0; i < count; i++) {
            CHECK(sent[i].link == (i + 1) % count);
            CHECK(i < 2 || (sent[i].size == 5 && sent[i].pattern == 9 && sent[i].y == 128 + 50));
        }
        foe_spawn(bullets, 50, 1, 0);
    }
    vdpSpriteCache[0].link = 0;
    foe_show(table, table);
    CHECK(sent_words == 4 && sent[0].y == 0 && sent[0].link == 0);
    return 0;
}
"""


def test_one_call_sends_sgdks_sprites_and_then_the_pools(fast_bench):
    export(fast_bench, "--machine", "megadrive", "--sgdk", "--kind", "1,9,0x500", "--capacity", 80)
    assert ".macro" in (fast_bench.folder / "foe.s").read_text()  # the source, not assembled words
    assert result_of(fast_bench, "megadrive", SGDK_GAME) == 0


def test_a_profiles_margin_widens_the_field_and_reaches_the_export(fast_bench):
    bench = fast_bench
    bench.write("mine.ini", "[machine]\nlike = msx-wide\nmargin = 8\n")
    machine = bench.results("--machine", "mine.ini", "--pool", "tuned", "--scenario", "aimed",
                            "--bullets", 4)["context"]["machines"]["mine"]
    assert (machine["field_max_x"], machine["field_max_y"]) == (255, 199)
    assert "no margin on the left" in export(bench, "--machine", "mine.ini").stderr
    header = (bench.folder / "foe.h").read_text()
    assert re.findall(r"#define foe_M.._. (.*)", header) == ["(-0)", "(-8)", "255", "191"]
    export(bench, "--machine", "mine.ini", "--margin", 0)
    assert not (bench.folder / "foe_extras.c").exists()


def test_display_code_passes_its_check_with_a_margin(fast_bench):
    export(fast_bench, "--machine", "megadrive-rotation", "--margin", 16, "--kind", "1,1,0")
    assert "the field's corner is at 112, 112" in (fast_bench.folder / "foe.h").read_text()


@pytest.mark.parametrize("arguments, says", [
    (["--margin", "33"], "--margin.* from 0 to 32"),
    (["--machine", "x68000", "--margin", "8"], "fixes it at 16"),
    (["--machine", "x68000", "--sgdk"], "--sgdk needs"),
    (["--kind", "1,2:3,0"], "needs --steering"),
    (["--kind", "1,2:3,0:1:2"], "2 patterns, but 3 attrs"),
    (["--kind", "1,2:,0"], "--kind's pattern"),
    (["--kind", "1," + "2:" * 64 + "2,0"], "over 64 pictures"),
])
def test_bad_extras_are_refused(bench, arguments, says):
    assert re.search(says, export(bench, *arguments, code=2).stderr)
    assert not list(bench.folder.glob("foe*"))
