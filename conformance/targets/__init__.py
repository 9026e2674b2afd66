"""From `--framework=paddle==2.6.2` to an interpreter that has that build."""
