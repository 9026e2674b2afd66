"""What the commands share: their parser, their arguments, their output and their exit codes."""
