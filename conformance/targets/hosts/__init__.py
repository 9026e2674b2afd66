"""The machines that ranks run on: this one, and others through ssh or srun."""
