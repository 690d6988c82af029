"""Charts, the report and the replay, all made from result files and nothing else."""

import gc

# A large result file is a million objects with no cycles, which the default would scan many times.
gc.set_threshold(100_000)
