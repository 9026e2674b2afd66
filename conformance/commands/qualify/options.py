"""The options of `qualify`, and the combinations that make no sense."""

import argparse
import math
import re
from pathlib import Path

from conformance.commands.cli.arguments import (
    add_one_target,
    add_options,
    add_test_options,
    cluster_options_of,
    value_of,
    whole_number,
)
from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.plugin.options import LIMITS, count, rank_counts_or_auto, seconds
from conformance.targets.cluster_options import OPTIONS as CLUSTER_FLAGS
from conformance.targets.specs import Spec

from .bandwidth import SMALLEST

_LIMITS = [flag for flag, _ in LIMITS.values()]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_one_target(parser, "the candidate")
    add(
        "--results",
        type=user_path,
        action="append",
        metavar="PATH",
        help="judge this file or folder of results, and do not run the candidate; may be repeated",
    )
    add(
        "--baseline",
        action="append",
        help="a target as for --framework, a wheel, an interpreter, or results as for --results",
    )
    add(
        "--baseline-target",
        metavar="LABEL",
        help="one of the targets in the baseline's results file",
    )
    add(
        "--gate",
        choices=("full", "regressions"),
        default="full",
        help="full: must cases and regressions",
    )
    add(
        "--regressions-only",
        dest="gate",
        action="store_const",
        const="regressions",
        help="the same as --gate regressions",
    )
    add(
        "--waivers",
        type=user_path,
        action="append",
        metavar="FILE",
        help="the defects that you have decided to ship with; may be repeated",
    )
    add(
        "--draft-waivers",
        type=user_path,
        metavar="FILE",
        help="write a waiver for each defect that rejects",
    )
    add(
        "--report-dir",
        type=user_path,
        default=Path("qualification"),
        metavar="DIR",
        help="default: qualification",
    )
    add("-n", dest="workers", type=whole_number, metavar="N", help="run this many worlds at once")
    add_test_options(
        parser, "--launcher", "--isolate", "--repeat", "--examples", "--known-issues", *_LIMITS
    )
    add_options(parser, ["--nproc", "--case", "--exclude", "--level", "--quick", "--thorough"])
    add_options(parser, CLUSTER_FLAGS)
    parser.set_defaults(launcher=None, repeat=None, examples=None)
    add = parser.add_argument_group("speed").add_argument
    add(
        "--speed",
        action="store_true",
        help="also time a ResNet-50 step, the loader and collectives",
    )
    add(
        "--speed-peer",
        action="append",
        metavar="TARGET",
        help="time this target too, such as another framework",
    )
    add("--speed-batches", type=_batch_sizes, default="1,2,4", metavar="N,N", help="default: 1,2,4")
    add(
        "--speed-image",
        type=whole_number,
        default=224,
        metavar="PIXELS",
        help="the images' side (default: 224)",
    )
    add(
        "--speed-bytes",
        type=_byte_count,
        default="4M",
        metavar="SIZE",
        help="the largest collective, up to 4G (default: 4M)",
    )
    add("--speed-rounds", type=whole_number, default=3, metavar="N", help="default: 3")
    add(
        "--max-slowdown",
        type=_percent,
        metavar="PERCENT",
        help="reject a candidate that is slower than this",
    )


def check_options(options: argparse.Namespace, spec: Spec, is_baseline_stored: bool) -> None:
    """Before any long work."""
    world_sizes(options)
    if options.gate == "regressions" and not options.baseline:
        raise SetupError("the gate on regressions needs a --baseline")
    if options.draft_waivers and options.draft_waivers.exists():
        raise SetupError(f"--draft-waivers: {options.draft_waivers} exists, and would be lost")
    if (options.speed_peer or options.max_slowdown is not None) and not options.speed:
        raise SetupError("--speed-peer and --max-slowdown need --speed")
    if options.speed and (options.results or is_baseline_stored):
        raise SetupError("--speed runs both sides in turn, so neither can be a results file")
    if options.speed and (beneath := spec.framework.beneath):
        raise SetupError(f"--speed would time {beneath}'s wrapper, and not {spec.framework.name}")
    if options.max_slowdown is not None and not options.baseline:
        raise SetupError("--max-slowdown needs a --baseline")
    if options.speed and options.speed_image < 33:
        raise SetupError("--speed-image must be 33 or more, or batch norm sees a single value")
    only_for_runs = (options.launcher, options.isolate, options.repeat, options.examples)
    for flag, text in (("--repeat", options.repeat), ("--examples", options.examples)):
        count(flag, text or "1")
    for flag in _LIMITS:
        if (text := value_of(options, flag)) is not None:
            seconds(flag, text)
    if options.results and any(only_for_runs):
        raise SetupError("--launcher, --isolate, --repeat and --examples cannot apply to --results")


def world_sizes(options: argparse.Namespace) -> tuple[list[int], bool]:
    """And whether each case is to get as many ranks as it needs."""
    counts, fits_sizes = rank_counts_or_auto(options.nproc)
    return cluster_options_of(options).world_sizes(counts), fits_sizes


def _batch_sizes(text: str) -> list[int]:
    return list(dict.fromkeys(map(whole_number, text.split(","))))


def _byte_count(text: str) -> int:
    found = re.fullmatch(r"(\d{1,10}) ?(?:([KMG])I?)?B?", text.strip().upper())
    size = int(found[1]) * 1024 ** " KMG".index(found[2] or " ") if found else 0
    if not SMALLEST <= size <= 2**32:
        raise argparse.ArgumentTypeError(f"needs a size from 8 to 4G, such as 64M, not {text!r}")
    return size


def _percent(text: str) -> float:
    try:
        percent = float(text.strip().removesuffix("%"))
    except ValueError:
        percent = math.nan
    if not 0 <= percent < math.inf:
        raise argparse.ArgumentTypeError(f"needs a percentage of 0 or more, not {text!r}")
    return percent
