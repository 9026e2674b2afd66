"""The rules: functions from a history to a finding. None does I/O or reads a clock."""
