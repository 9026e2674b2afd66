"""What the events of a job add up to: all that a checker may look at."""
