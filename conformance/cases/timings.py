"""What `qualify --speed` runs in ranks: one ResNet-50 for every framework, and a data loader."""

from __future__ import annotations

import time
from typing import Any, Iterator

import numpy as np

from conformance.interface.data import Sampling
from conformance.interface.networks import (
    Array,
    Conv,
    ImageNorm,
    Layer,
    Linear,
    MaxPool,
    Network,
    Relu,
)
from conformance.interface.rank import Rank

CLASSES = 1000
LOADER_SAMPLES, LOADER_BATCH = 256, 16
#: The width and the number of bottleneck blocks of each stage.
_STAGES = ((64, 3), (128, 4), (256, 6), (512, 3))
#: Small enough to keep every value normal: infinities and denormals change a CPU's speed.
_LEARNING_RATE = 1e-7


def resnet50() -> Network:
    layers: dict[str, Layer] = {"relu": Relu(), "pool": MaxPool()}

    def add(name: str, conv: Conv) -> None:
        layers.update({name: conv, f"{name}_norm": ImageNorm(conv.outputs)})

    add("stem", Conv(3, 64, size=7, stride=2))
    channels = 64
    for name, width, stride in _blocks():
        add(f"{name}_in", Conv(channels, width))
        add(f"{name}_middle", Conv(width, width, size=3, stride=stride))
        add(f"{name}_out", Conv(width, 4 * width))
        if channels != 4 * width:
            add(f"{name}_skip", Conv(channels, 4 * width, stride=stride))
        channels = 4 * width
    return Network(_forward, **layers, head=Linear(channels, CLASSES))


def _blocks() -> Iterator[tuple[str, int, int]]:
    for stage, (width, count) in enumerate(_STAGES):
        for block in range(count):
            yield f"stage{stage}_block{block}", width, 2 if stage and not block else 1


def _forward(net: Any, images: Any) -> Any:
    def unit(name: str, value: Any) -> Any:
        return getattr(net, f"{name}_norm")(getattr(net, name)(value))

    value = net.pool(net.relu(unit("stem", images)))
    for name, _, _ in _blocks():
        inner = net.relu(unit(f"{name}_middle", net.relu(unit(f"{name}_in", value))))
        skip = unit(f"{name}_skip", value) if hasattr(net, f"{name}_skip") else value
        value = net.relu(unit(f"{name}_out", inner) + skip)
    return net.head(value.mean([2, 3]))


def time_steps(rank: Rank, batch_sizes: list[int], side: int, steps: int) -> list[float]:
    """Seconds for one DDP step at each batch size, after one that warms up."""
    model = rank.build(resnet50()).wrap()
    optimizer = model.optimizer(_LEARNING_RATE)
    generator = np.random.RandomState(rank.index)
    seconds = []
    for size in batch_sizes:
        images = generator.randn(size, 3, side, side).astype("float32")
        targets = generator.randn(size, CLASSES).astype("float32")
        # From one loss to a later one, which holds whole steps even where the rest runs behind.
        moments = []
        for _ in range(steps + 1):
            optimizer.clear()
            loss = model.backward(images, targets)
            moments.append(time.perf_counter())
            optimizer.step()
        assert np.isfinite(loss), "the timed model has overflowed"
        seconds.append((moments[-1] - moments[0]) / steps)
    return seconds


def augmented_image(index: int) -> Array:
    """As much work as decoding, cropping, flipping and normalising a photograph."""
    pixels = np.random.RandomState(index).randint(0, 256, (256, 256, 3), "uint8")
    crop = pixels[16:240, 239:15:-1].transpose(2, 0, 1).astype("float32")
    return np.ascontiguousarray((crop - crop.mean()) / crop.std())


def time_loader(rank: Rank, workers: int) -> float:
    """Seconds for one epoch, with the start of its workers."""
    size = LOADER_SAMPLES * rank.world_size
    loader = rank.loader(Sampling(size, LOADER_BATCH, workers=workers, sample=augmented_image))
    began = time.perf_counter()
    loader.epoch()
    return time.perf_counter() - began
