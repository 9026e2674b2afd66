"""What some cases rely on, and only some frameworks and strategies have.

An adapter can refuse a call that it sees. These it cannot see on any one rank, so it declares them.
"""

from enum import Enum


class Feature(Enum):
    #: Making a model data-parallel copies rank 0's values to the other ranks.
    FIRST_BROADCAST = "a broadcast on wrapping"
    #: Gradients stay with the parameters, and add up until they are cleared.
    KEPT_GRADIENTS = "gradients that are kept"
    #: In one step, ranks may have batches of different shapes or take different paths.
    OWN_PROGRAMS = "steps that differ by rank"
    #: Each rank holds the whole model, so it can read, save or run it while the others do not.
    REPLICAS = "a whole copy of the model on each rank"
    #: A wrapper is an object around the model, which can be dropped while the model goes on.
    WRAPPER = "a wrapper around the model"
