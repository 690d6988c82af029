"""The Z80's assembly pools: the settings that change their code, and their speed targets."""
import pytest

STRAIGHT = ("steady", "ring", "spiral", "aimed", "churn", "bomb", "fragmented", "diagonal")
STEERED = ("accelerating", "curving", "homing", "splitting")


def measure(bench, machine, count, scenarios, pools, *options):
    """The rows of pools that are as large as the count, by scenario and pool."""
    chosen = [word for scenario in scenarios for word in ("--scenario", scenario)]
    chosen += [word for pool in pools for word in ("--pool", pool)]
    rows = bench.rows("--machine", machine, "--bullets", count, "--capacity", count, "--brief",
                      *chosen, *options)
    assert len(rows) == len(scenarios) * len(pools)
    return {(row["scenario"], row["pool"]): row for row in rows}


def own_cost(row):
    """Of a live bullet in a frame, less the game's thinking."""
    return (row["frame"]["mean"] - row["shares"].get("think", 0)) / row["live"]["mean"]


@pytest.mark.sweep
@pytest.mark.parametrize("pool, like, last_row, capacity, masked", [
    ("tuned", "msx-wide", 210, 9, 500),  # an odd height, and a window after every bullet
    ("tuned", "msx", 191, 9, 783),  # three slots use all of the time that is allowed
    ("tuned", "msx-wide", 191, 9, 948),  # and so do three steered bullets
    ("tuned", "msx", 239, 165, 3200),  # with steering, more bullets than slots
    ("hand-scan", "msx-wide", 210, 5, 3200)])
def test_each_form_of_the_code_is_right(fast_bench, pool, like, last_row, capacity, masked):
    fast_bench.write("mine.ini", f"[machine]\nlike = {like}\nfield_max_y = {last_row}\n")
    done = fast_bench("verify", "--machine", "mine.ini", "--pool", pool, "--capacity", capacity,
                      "--cflags", f"-DPOOL_MASKED_MAX={masked}")
    assert "3 right, 0 wrong" in done.stdout


def test_a_masking_limit_that_cannot_be_kept_is_refused(fast_bench):
    done = fast_bench("run", "--machine", "msx", "--pool", "tuned", "--bullets", 1,
                      "--cflags", "-DPOOL_MASKED_MAX=499", code=2)
    assert "POOL_MASKED_MAX_must_be_at_least_500" in done.stderr


@pytest.mark.sweep
@pytest.mark.parametrize("count", [16, 32])
def test_tuned_beats_hand_scan_in_every_mean_and_worst_frame(fast_bench, count):
    scenarios = STRAIGHT + STEERED
    rows = measure(fast_bench, "msx-wide", count, scenarios, ("tuned", "hand-scan"))
    losses = [(scenario, figure) for scenario in scenarios for figure in ("mean", "max")
              if rows[scenario, "tuned"]["frame"][figure]
              >= rows[scenario, "hand-scan"]["frame"][figure]]
    assert losses == []


def test_the_costs_of_a_bullet_on_the_whole_screen(fast_bench):
    rows = measure(fast_bench, "msx-wide", 32, ("steady", "aimed"), ("tuned", "hand-scan"))
    assert own_cost(rows["aimed", "tuned"]) <= 240
    assert own_cost(rows["steady", "hand-scan"]) <= 295


def test_tuned_wins_the_dogfight(fast_bench):
    rows = measure(fast_bench, "msx-wide", 24, ("dogfight",), ("tuned", "hand-scan", "dense"))
    assert min(rows, key=lambda key: rows[key]["frame"]["max"]) == ("dogfight", "tuned")


@pytest.mark.sweep
@pytest.mark.parametrize("pool", ["tuned", "dense"])
def test_steering_adds_nothing_to_the_move_of_a_straight_bullet(fast_bench, pool):
    """Bullets that stand still, so that the only difference between two counts is their moves."""
    fast_bench.write("still.ini", "[speeds]\n1 = 0\n[emitter]\ncount = 100%\nhold = yes\n")
    added = []
    for steering in (0, 1):
        few, many = fast_bench.rows("--machine", "msx", "--pool", pool, "--scenario", "still.ini",
                                    "--capacity", 16, "--bullets", "8,16", "--brief",
                                    "--cflags", f"-DPOOL_STEERING={steering}")
        added.append(many["move"]["max"] - few["move"]["max"])
    assert added[0] == added[1] > 0
