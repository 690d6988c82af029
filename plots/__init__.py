"""Charts, the report and the replay, all made from result files and nothing else."""
