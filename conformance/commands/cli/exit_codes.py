"""What every subcommand exits with."""

ALL_WELL = 0
DEFECT = 1
#: Also for bad usage.
NO_VERDICT = 2
