"""Random programs of training steps, against one process. `--examples` says how many."""

import random

from conformance import Feature, Linear, Network, Sweep, must, needs
from conformance.interface.refusals import Unsupported
from conformance.programs.operations import check
from conformance.programs.trainings import Training

#: For each factor, the wrapper's option that it turns on.
OPTIONS = {"search": "find_unused", "buckets": "small_buckets", "gradients": "gradient_views"}


def available_options(rank):
    """An option that the framework lacks is left out, so that the rest is still tried."""
    found = {}
    for factor, option in OPTIONS.items():
        try:
            rank.build(Network(head=Linear(1, 1))).wrap(**{option: True})
            found[factor] = option
        except Unsupported:
            continue
    return found


def complaint_about(world, program):
    try:
        check(world, program)
    except AssertionError as error:
        return str(error)
    return None


@must("Any small model, with any of the wrapper's options, learns what one process learns.")
@needs(heavy=True)
def test_random_models(world, example_seeds):
    loops = "two_forwards uneven_rows" if world.has(Feature.OWN_PROGRAMS) else "two_forwards"
    factors = {"layer": "layer_norm twice", "loop": loops, **world.run(available_options)[0]}
    sweep = Sweep(Training(), **factors)
    for seed in example_seeds:
        program = sweep.draw(random.Random(seed), length=1 + seed % 3, changes=len(factors))
        if complaint_about(world, program):
            smallest = sweep.shrink(program, lambda one: bool(complaint_about(world, one)))
            raise AssertionError(
                f"seed {seed} shrinks to [{sweep.label(smallest)}]"
                f"\n{complaint_about(world, smallest)}"
            )
