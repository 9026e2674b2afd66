"""Which options each command takes from pyproject.toml.

pytest reads the same file as the commands, and must tell their options from a typo without
importing them. A test keeps this table in step with their parsers.
"""

from .options import NO_CONFIG, OPTIONS

_TARGET = "framework target-python strategy with nproc"
_DEVICES = "device backend vendor-plugin share-devices"
_CLUSTER = f"hosts interface {_DEVICES} no-private-network"
_SELECTION = "case exclude level quick thorough"
_NAMES = {
    "test": " ".join(flag.removeprefix("--") for flag in OPTIONS if flag != NO_CONFIG),
    "run": f"""framework target-python nproc hosts interface {_DEVICES} report-dir known-issues
        launcher patience time-limit no-divergence-check strict record against compare
        tolerance""",
    "qualify": f"""{_TARGET} {_CLUSTER} {_SELECTION} results baseline baseline-target gate
        regressions-only waivers draft-waivers report-dir launcher isolate repeat examples
        known-issues patience busy-patience start-limit case-limit teardown-limit
        speed speed-peer speed-batches speed-image speed-bytes speed-rounds max-slowdown""",
    "matrix": "known-issues format output",
    "diff": "old-target new-target strategy case exclude uses verbose format",
    "trend": "by case exclude known-issues format output",
    "bisect": f"framework strategy with nproc {_CLUSTER} good bad releases launcher repeat",
    "repro": f"{_TARGET} {_DEVICES} no-private-network output force",
    "fuzz": f"""{_TARGET} {_DEVICES} no-private-network seed minutes report-dir known-issues
        no-bundled-issues""",
    "list": f"framework strategy left-out {_SELECTION}",
    "explain": "framework uses verbose results strategy known-issues",
    "known-issues": "file update no-bundled-issues",
    "targets": "all with",
    "check": f"{_TARGET} {_CLUSTER}",
    "completion": "",
}
OPTIONS_OF_COMMANDS = {command: names.split() for command, names in _NAMES.items()}
#: These answer one question, which the targets and cases that are shared for running would distort.
NOT_SHARED = {"diff": ("strategy", "case", "exclude"), "explain": ("framework", "strategy")}
