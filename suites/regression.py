"""A linear model of any size, whose inputs are split among several layers.

Its loss is convex, so a run forgets its roundings and can be compared with NumPy's at any length.
No gradient vanishes beside the others, however large the layers are.
"""

import numpy as np

from conformance import Linear, Network


class Regression(Network):
    """Each layer takes so many of the input's columns, and their outputs are added."""

    def __init__(self, widths, outputs):
        layers = {f"part{n}": Linear(width, outputs) for n, width in enumerate(widths)}
        super().__init__(**layers)
        ends = np.cumsum(widths).tolist()
        self.columns = {name: slice(end - n, end) for name, n, end in zip(layers, widths, ends)}
        self.inputs, self.outputs = sum(widths), outputs

    def forward(self, net, inputs):
        first, *others = (getattr(net, name)(inputs[:, at]) for name, at in self.columns.items())
        return sum(others, first)

    def samples(self, count, seed=0, spread=1):
        """Inputs, and targets with this standard deviation."""
        generator = np.random.RandomState(seed)
        inputs, targets = generator.randn(count, self.inputs), generator.randn(count, self.outputs)
        return inputs.astype("float32"), (spread * targets).astype("float32")

    def expected_outputs(self, weights, inputs):
        inputs = inputs.astype("float64")
        return sum(
            inputs[:, at] @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
            for name, at in self.columns.items()
        )

    def expected_gradients(self, weights, inputs, targets):
        upstream = 2 * (self.expected_outputs(weights, inputs) - targets) / targets.size
        gradients = {}
        for name, at in self.columns.items():
            gradients[f"{name}.weight"] = upstream.T @ inputs[:, at].astype("float64")
            gradients[f"{name}.bias"] = upstream.sum(0)
        return gradients


class Watched(Network):
    """For a loop, which builds its model itself: each forward ends in `watch(inputs, outputs)`."""

    def __init__(self, network, watch, seed=0):
        super().__init__(**network.layers)
        self._network, self._watch, self._seed = network, watch, seed

    def forward(self, net, inputs):
        outputs = self._network.forward(net, inputs)
        self._watch(inputs, outputs)
        return outputs

    def weights(self, seed=0):
        return self._network.weights(self._seed + seed)


def fit_and_record(rank, network, data, rate, loop, seed=0):
    """The numbers of each batch's samples, the model's outputs for them, and its last weights."""
    numbers = {tuple(row[:2].tolist()): number for number, row in enumerate(data[0])}
    batches, outputs = [], []

    def record(batch_inputs, batch_outputs):
        batches.append([numbers.get(tuple(row[:2]), -1) for row in batch_inputs.tolist()])
        outputs.append(batch_outputs.tolist())

    rank.random.seed(100 + rank.index)  # as in new processes, no two are alike
    weights = rank.fitter(Watched(network, record, seed), rate).train(*data, loop)
    return batches, [np.array(rows, "float32") for rows in outputs], weights


def samples_by_epoch(batches, epochs):
    """From each rank's batches, to each epoch's samples of each rank."""
    shares = [np.array_split(np.concatenate(of_rank), epochs) for of_rank in batches]
    return list(zip(*shares))


def replay(network, data, batches, rate, accumulation=1):
    """What one process computes from each rank's batches: their outputs, and the last weights."""
    (inputs, targets), batches = data, np.array(batches)
    weights = {name: value.astype("float64") for name, value in network.weights().items()}
    outputs = []
    for start in range(0, batches.shape[1], accumulation):
        window = batches[:, start : start + accumulation]
        rows = window.ravel()
        outputs.append(network.expected_outputs(weights, inputs[rows]).reshape(*window.shape, -1))
        gradients = network.expected_gradients(weights, inputs[rows], targets[rows])
        for name, gradient in gradients.items():
            weights[name] -= rate * gradient
    return list(np.concatenate(outputs, axis=1)), weights
