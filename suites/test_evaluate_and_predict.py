"""High-level evaluation counts every row once, also if the ranks do not divide the data set."""

import numpy as np

from conformance import assert_close, must, needs, observe, should
from conformance.cases import reference
from conformance.cases.promises import about, when_porting
from conformance.interface.features import Subject

from .workloads import LEARNING_RATE, PLAIN, batch

BATCH_SIZE = 2


def outputs_for(inputs):
    return reference.forward(PLAIN, PLAIN.weights(), inputs)


def evaluate(rank, inputs, labels):
    return np.float32(rank.fitter(PLAIN, LEARNING_RATE).accuracy(inputs, labels, BATCH_SIZE))


def assert_accuracy(world, rows):
    """Only the first row is right, and it is the one that padding repeats."""
    inputs = batch(0, rows=rows)[0]
    labels = outputs_for(inputs).argmin(1)
    labels[0] = 1 - labels[0]
    assert_close(world.run(evaluate, inputs, labels), 1 / rows, "accuracy")


@must("Every rank gets the accuracy over the whole data set.")
@about(Subject.FIT)
def test_accuracy(world):
    assert_accuracy(world, 2 * BATCH_SIZE * world.size)


@should("Samples that are repeated to even out the ranks do not count in the accuracy.")
@about(Subject.FIT)
def test_accuracy_with_padding(world):
    assert_accuracy(world, 2 * BATCH_SIZE * world.size + 1)


def predict(rank, inputs):
    return rank.fitter(PLAIN, LEARNING_RATE).predict(inputs, BATCH_SIZE)


def by_first_column(rows):
    return rows[np.argsort(rows[:, 0])]


def assert_predictions(world, rows):
    inputs = batch(0, rows=rows)[0]
    parts = world.run(predict, inputs)
    found = parts if len(parts[0]) >= rows else [np.concatenate(parts)]
    expected = by_first_column(outputs_for(inputs))
    assert_close([by_first_column(part) for part in found], expected, "predictions, sorted")


@must("Predict gives each row's output once: on every rank, or shared out among them.")
@about(Subject.FIT)
def test_predictions(world):
    assert_predictions(world, 2 * BATCH_SIZE * world.size)


@should("Samples that are repeated to even out the ranks are not among the predictions.")
@about(Subject.FIT)
def test_predictions_with_padding(world):
    assert_predictions(world, 2 * BATCH_SIZE * world.size + 1)


@observe("Does predict give a rank all rows, or its share?")
@needs(ranks=2)
@about(Subject.FIT)
@when_porting("Add or remove your own gathering.")
def test_who_gets_the_predictions(world):
    inputs = batch(0, rows=BATCH_SIZE * world.size)[0]
    world.observe("all rows" if len(world.run(predict, inputs)[0]) == len(inputs) else "its share")
