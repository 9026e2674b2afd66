"""Tell a faulty adapter or environment from a faulty framework, and say what to write next."""

import argparse
import textwrap

from conformance.commands.cli.arguments import (
    add_one_target,
    add_options,
    cluster_options_of,
    named_spec,
    prepare,
)
from conformance.commands.cli.exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from conformance.commands.cli.output import write
from conformance.errors import SetupError
from conformance.plugin.options import rank_counts
from conformance.reports.blocks import counted
from conformance.reports.diagnosis import rank_evidence
from conformance.results.redaction import printable
from conformance.targets.cluster_options import OPTIONS as CLUSTER_FLAGS

from .roadmap import next_steps
from .stages import Checkup, Party, StageResult

EXAMPLE = "ddp-conformance check --framework jax"
_CONCLUSIONS = {
    Party.ADAPTER: (
        "The adapter is at fault, unless the framework fails even in one process. Verdicts reached"
        " through it mean nothing yet."
    ),
    Party.ENVIRONMENT: "The environment is at fault. This says nothing about the framework.",
    Party.FRAMEWORK: (
        "All before it works, so this points to the framework. Make sure that the adapter's one"
        " call is the documented one, and confirm it in a script of your own."
    ),
    Party.UNKNOWN: (
        "Time ran out, which blames nobody. The machine may be slow, or the ranks may wait at an"
        " address or for a peer that does not exist. Their stacks show which."
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_one_target(parser)
    add_options(parser, ["--nproc", *CLUSTER_FLAGS])


def run(options: argparse.Namespace) -> int:
    cluster_options = cluster_options_of(options)
    counts = rank_counts(options.nproc)
    spec = named_spec(options)
    write("ok       The adapter loads\n")
    try:
        target = prepare(spec, cluster_options)
        target.require_devices(max(counts))
    except SetupError as error:
        write(f"FAILED   The framework imports: {printable(str(error))}\n\n")
        write(f"{_CONCLUSIONS[Party.ENVIRONMENT]}\n")
        return NO_VERDICT
    write(f"ok       The framework imports: {target.build}\n")
    checkup = Checkup(target, cluster_options.world_sizes(counts))
    party, not_run = None, 0
    for result in checkup.results():
        write(target.redactor()(_text(result)))
        party = result.party
        if result.fault:
            not_run += 1
    if party:
        write(f"\n{_CONCLUSIONS[party]}\n")
        return DEFECT if party is Party.FRAMEWORK else NO_VERDICT
    if not_run:
        write(f"\nNothing failed, but {counted(not_run, 'check')} could not run yet.\n")
    else:
        write("\nThe adapter works, as far as it goes.\n")
    for number, (purpose, names) in enumerate(next_steps(target.framework, checkup.omitted)):
        line = f"{'Then' if number else 'Next'}, for {purpose}: {', '.join(names)}"
        write(textwrap.fill(line, 100, subsequent_indent="    ") + "\n")
    return ALL_WELL


def _text(result: StageResult) -> str:
    fault = result.fault
    if not fault:
        return f"ok       {result.stage}\n"
    if not result.party:
        return f"not run  {result.stage}: {fault.summary}\n"
    evidence = [line for rank in fault.ranks if not rank.set_aside for line in rank_evidence(rank)]
    lines = [*fault.details.splitlines(), *evidence]
    return f"FAILED   {result.stage}: {fault}\n" + "".join(f"    {line}\n" for line in lines)
