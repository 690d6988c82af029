"""`verify` against wrong steering pools that nobody thought of. See mutants.py."""
import random
import subprocess

import pytest

from broken_pools import CALL, STEERING, STORE, edited
from conftest import ROOT
from mutants import WANTS_ALL, chosen, mutants

TEXT = (ROOT / STEERING).read_text()

# The mutants that behave as the pool does.
EQUIVALENT = {
    "it only holds 0 or 1": [
        "10:8 `uint8_t` to `int8_t`", "12:8 `uint8_t` to `int8_t`", "59:8 `uint8_t` to `int8_t`",
        "100:8 `uint8_t` to `int8_t`"],
    "only the name is looked for": ["15:41 `1` to `0`", "15:41 `1` to `2`"],
    "the count never passes the capacity": ["25:15 `==` to `>=`"],
    "it is only compared with 0": ["26:20 `1` to `2`"],
    "it is unsigned": ["51:24 `!=` to `>`", "51:45 `==` to `<=`", "52:45 `==` to `<=`",
                       "132:27 `==` to `<=`"],
    "what is drawn is in the field": ["67:18 `int16_t` to `uint16_t`",
                                      "67:29 `int16_t` to `uint16_t`"],
    "a negative pixel is then past the far edge": ["88:9 `int16_t` to `uint16_t`"],
    "the left side is never the larger": ["93:18 `!=` to `<`", "110:44 `!=` to `<`",
                                          "137:18 `!=` to `<`"],
}
RIGHT = [name for names in EQUIVALENT.values() for name in names]

# The cheapest first. The others have code of their own in the pool.
BUILDS = [("x68000", "16.16", 256), ("megadrive", "16.16", 12), ("msx-wide", "8.8", 12)]

FIELD_BITS = {"x": 25, "y": 25, "vx": 32, "vy": 32, "pattern": 16, "attr": 16, "wait": 8, "step": 8,
              "state": 16}
FIRE = "void pool_fire(const Shot *shot)\n{\n"
HIT = "uint16_t pool_hit(const PoolBox *box)\n{\n"
GRAZE = "uint16_t pool_graze(const PoolBox *box)\n{\n"
MOVE = "void pool_move(void)\n{\n"


def lost_bits():
    """One bit of one field is lost as a shot is stored, or keeps its value through a think."""
    for field, bits in FIELD_BITS.items():
        for bit in range(bits):
            mask = f"(1UL << {bit})"
            yield f"fire-{field}-{bit}", edited(
                STEERING, STORE, f"{STORE} shots[count - 1].{field} &= ~{mask};")
            yield f"think-{field}-{bit}", edited(
                STEERING, CALL, f"{{ uint32_t was = shot->{field}; {CALL} "
                                f"shot->{field} ^= (shot->{field} ^ was) & {mask}; }}")


def limits():
    """Something that the contract leaves open stops working at a number up to the capacity."""
    for most in [4, 16, 100, 254]:
        over = f"++used > {most}"
        for name, old, new in [
                ("children-of-a-think", CALL,
                 f"{{ used = count; {CALL} if (count - used > {most}) count--; }}"),
                ("children-of-a-move", "if (was_full)",
                 f"if (was_full || count - parents > {most})"),
                ("thinks", CALL, f"if (!({over})) {CALL}"),
                ("deaths", CALL, f"is_dead[i] = !bullet_think(shot) && !({over});"),
                ("shots", FIRE, f"{FIRE}if (shot->wait && {over}) return;"),
                ("hits", HIT, f"{HIT}if ({over}) return 0;"),
                ("grazes", GRAZE, f"{GRAZE}if ({over}) return 0;")]:
            text = edited(STEERING, old, new).replace(MOVE, MOVE + "used = 0;")
            yield f"{name}-{most}", "static int used;\n" + text


def sample(pools, count):
    pools = dict(pools)
    names = pools if WANTS_ALL else random.Random(1).sample(list(pools), count)
    return [pytest.param(pools[name], id=name) for name in names]


def verify(bench, text, builds):
    bench.write("mutant.c", text)
    for machine, number_format, capacity in builds:
        done = subprocess.run([bench.program, "verify", "--pool", "mutant.c", "--machine", machine,
                               "--format", number_format, "--capacity", str(capacity)], text=True,
                              cwd=bench.folder, env=bench.environment, capture_output=True,
                              timeout=600)
        if done.returncode != 0:
            break
    return done


@pytest.mark.sweep
@pytest.mark.parametrize("mutant", chosen(TEXT, sample=5, seed=6), ids=str)
def test_only_equivalent_mutants_pass(fast_bench, mutant):
    done = verify(fast_bench, mutant.text, BUILDS)
    if str(mutant) in RIGHT:
        assert done.returncode == 0, done.stdout + done.stderr
    elif done.returncode == 2 and ("error" in done.stderr or "bullet_think" not in mutant.text):
        pytest.skip("it does not compile, or is no longer a pool that steers")
    else:
        assert done.returncode == 1, done.stdout + done.stderr


def test_the_equivalent_mutants_exist():
    assert set(RIGHT) <= set(map(str, mutants(TEXT)))


@pytest.mark.parametrize("text", sample(lost_bits(), 3) + sample(limits(), 2))
def test_mutants_with_a_lost_bit_or_a_limit_are_caught(fast_bench, text):
    done = verify(fast_bench, text, BUILDS[:1])
    assert done.returncode == 1, done.stdout + done.stderr
