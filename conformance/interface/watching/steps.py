"""Follows a script's forwards, backwards and optimizer steps, and reports on each model."""

from __future__ import annotations

import math
import time
import weakref
from collections import deque
from typing import TYPE_CHECKING, Any, Iterable, Iterator, NamedTuple

from conformance.interface import events
from conformance.interface.events import Held, Overflowed, Shuffled, Stepped
from conformance.interface.reading import Part
from conformance.interface.signatures import MESSAGE, Signature

from .batches import Epochs, contents_of, leaves_of
from .fingerprints import Replica, Replicas, digest_of, fingerprint, is_finite
from .naming import names_of
from .origins import Origin
from .sketcher import MOST_OPTIMIZERS, Sketcher

if TYPE_CHECKING:
    from . import Watcher

_MOST_LOSSES = 256


class _Model(NamedTuple):
    """A replica, during one step."""

    replica: Replica
    #: Its parameters by name, and those of them that must be the same on every rank.
    named: dict[str, Any]
    shared: dict[str, Any]
    is_wrapped: bool


class Steps:
    """An adapter calls its methods through `Watcher.aside`, or from a hook of the watcher's."""

    def __init__(self, watcher: Watcher, checks: bool, records: bool) -> None:
        self._watcher, self._checks = watcher, checks
        self.replicas = Replicas()
        self.epochs = Epochs(watcher.place)
        self.sketcher = Sketcher(watcher) if records else None
        #: A library has seeded all ranks alike, without being asked to.
        self.is_seeded_alike = False
        self.count = 0
        self._passes = 0
        #: By optimizer, its tensors that no wrapper holds: their names by id, and their replica.
        self._unwrapped: weakref.WeakKeyDictionary[Any, tuple[dict[int, str], Replica]]
        self._unwrapped, self._namings = weakref.WeakKeyDictionary(), 0
        self._stepped: weakref.WeakSet[Any] = weakref.WeakSet()
        #: The ids of parameters that held NaN or infinity before any step, as a mask may.
        self._exempt: set[int] = set()
        self._losses: deque[Any] = deque(maxlen=_MOST_LOSSES)
        self._has_gradients = self._is_split = False

    def forward(self, module: Any, batch: Any, will_average: bool) -> None:
        """A wrapper is about to run its module for training."""
        replica, reader = self.replicas.of(module), self._watcher.reader
        if not (replica and self._may_check()):
            return
        self._report_skipped_step(module, replica)
        replica.will_average |= will_average
        replica.forward_place = self._watcher.place()
        replica.random_states = [] if self.is_seeded_alike else reader.random_states(module)
        contents = contents_of(batch, reader)
        if contents is None or replica.batches is None:
            replica.batches = None
            return
        arrays, rest = contents
        replica.batches = digest_of(
            [ascii((replica.batches, rest)).encode(), *map(fingerprint, arrays)]
        )
        replica.has_finite_inputs &= all(map(is_finite, arrays))

    def forwarded(self, module: Any) -> None:
        replica = self.replicas.of(module)
        if replica and replica.random_states:
            drawn = self._watcher.reader.drawn_from(module, replica.random_states)
            replica.randomness = digest_of([replica.randomness.encode(), *drawn])
            replica.random_states = []

    def called(self, module: Any, batch: Any) -> None:
        """With gradients on, the script calls a module, wrapped or not. Only a recording asks."""
        reader = self._watcher.reader
        has_parameters = any(True for _ in reader.named_parameters(module))
        if self.sketcher and has_parameters and module.training and reader.can_read():
            self.sketcher.fed(batch)

    def backward(self, losses: Any) -> None:
        """It is about to begin."""
        reader = self._watcher.reader
        self._passes += 1
        for _, replica in self.replicas:
            if replica.will_average:
                replica.passes += 1
                replica.is_due, replica.will_average = True, False
        if not self._may_check():
            return
        tensors = (loss for loss in leaves_of(losses) if isinstance(loss, reader.tensor_class))
        for part in filter(None, map(reader.part, tensors)):
            if math.prod(part.tensor.shape) == 1:
                self._losses.append(reader.kept(part.tensor))

    def backwarded(self, *_args: Any, **_named: Any) -> None:
        self._has_gradients = True

    def fetched(self, loader: Any) -> None:
        """A loader's iterator has given a batch."""
        self.epochs.fetched(loader, self._passes)

    def communicates(self, signature: Signature, origin: Origin) -> None:
        """Ranks that pass activations or shards around each hold a piece of one model."""
        kind, terms = signature.kind, signature.terms
        shape = terms.get("shape") or terms.get("own shape") or ()
        moves_activations = len(shape) > 1 and not self._has_gradients and "root" not in terms
        moves_shards = kind in ("all_gather", "reduce_scatter") and not origin.framework
        is_large = math.prod(shape) > 1
        self._is_split |= is_large and (kind == MESSAGE or moves_activations or moves_shards)

    def before(self, parameters: Iterable[Any], optimizer: Any) -> None:
        """An optimizer is about to update these."""
        if not self._watcher.is_attached or (optimizer in self._stepped and not self.sketcher):
            return
        trained = self._trainable(parameters)
        if self.sketcher:
            self._watcher.locate()
            self.sketcher.before(trained, optimizer)
        if self._checks and optimizer not in self._stepped:
            self._stepped.add(optimizer)
            for model in self._models(trained, optimizer):
                if not model.replica.steps:
                    digests, overflowed = self._read(model, trained)
                    model.replica.start = digest_of(digests.values())
                    self._exempt.update(id(model.named[name]) for name in overflowed)

    def after(self, parameters: Iterable[Any], optimizer: Any) -> None:
        self.count += 1
        if not (self._watcher.is_attached and (self._checks or self.sketcher)):
            return
        reader = self._watcher.reader
        trained = self._trainable(parameters) if optimizer else {id(p): p for p in parameters}
        settings = reader.settings(optimizer) if optimizer else []
        if self.sketcher and optimizer:
            self.sketcher.after(trained, optimizer, settings)
        if self._checks:
            has_finite_loss = all(map(is_finite, reader.arrays(list(self._losses))))
            state = self._sampled(map(reader.part, reader.state(optimizer))) if optimizer else ""
            for model in self._models(trained, optimizer):
                self._report(model, trained, settings, state, has_finite_loss)
        self._losses.clear()
        self._has_gradients = self._is_split = False

    def finish(self) -> None:
        if self._may_check():
            for module, replica in self.replicas:
                self._report_skipped_step(module, replica)

    def _may_check(self) -> bool:
        return self._checks and self._watcher.is_attached and self._watcher.reader.can_read()

    def _trainable(self, parameters: Iterable[Any]) -> dict[int, Any]:
        trainable = filter(self._watcher.reader.is_trainable, parameters)
        return {id(parameter): parameter for parameter in trainable}

    def _models(self, trained: dict[int, Any], optimizer: Any) -> Iterator[_Model]:
        """Those that hold a trained tensor. The tensors outside all wrappers make one more."""
        rest = dict(trained)
        for module, replica, named in self.replicas.holding(trained.values(), self._parameters):
            for key in map(id, named.values()):
                rest.pop(key, None)
            yield _Model(replica, named, dict(self._watcher.parameters(module)), is_wrapped=True)
        if rest and optimizer:
            yield from self._outside(list(rest.values()), optimizer)

    def _parameters(self, module: Any) -> list[tuple[str, Any]]:
        """All of them, if the adapter has a reader."""
        watcher = self._watcher
        return list(watcher.reader.named_parameters(module)) or list(watcher.parameters(module))

    def _outside(self, tensors: list[Any], optimizer: Any) -> Iterator[_Model]:
        reader, by_id = self._watcher.reader, {id(tensor): tensor for tensor in tensors}
        names, replica = self._unwrapped.get(optimizer) or ({}, Replica())
        if names.keys() != by_id.keys():
            if self._namings == MOST_OPTIMIZERS:
                return
            self._namings += 1
            names, replica = self._unwrapped[optimizer] = names_of(tensors, reader), Replica()
        named = {name: by_id[key] for key, name in names.items()}
        # Other tensors, such as an input that is being perturbed, are each rank's own.
        parameters = (name for name in named if isinstance(named[name], reader.parameter_class))
        parts = {name: reader.part(named[name]) for name in parameters}
        shared = {name: named[name] for name, part in parts.items() if part and part.shape is None}
        yield _Model(replica, named, shared, is_wrapped=False)

    def _key(self, model: _Model) -> tuple[Any, ...]:
        replica = model.replica
        if not replica.key:
            shapes = [] if model.is_wrapped else [tuple(x.shape) for x in model.shared.values()]
            replica.key = self.replicas.new_key(replica.ranks, (list(model.named), shapes))
        return replica.key

    def _read(self, model: _Model, trained: dict[int, Any]) -> tuple[dict[str, bytes], list[str]]:
        """The fingerprints of its shared parameters, and the trained ones that are not finite."""
        tensors = {**self._readable(model, trained), **model.shared}
        digests, overflowed = {}, []
        for name, values in zip(tensors, self._watcher.memories(list(tensors.values()))):
            if name in model.shared:
                digests[name] = fingerprint(values)
            if id(model.named[name]) in trained and not is_finite(values):
                overflowed.append(name)
        return digests, overflowed

    def _readable(self, model: _Model, trained: dict[int, Any]) -> dict[str, Any]:
        """This rank's part of each trained parameter that is not shared."""
        names = (name for name in model.named if id(model.named[name]) in trained)
        unshared = (name for name in names if name not in model.shared)
        parts = ((name, self._watcher.reader.part(model.named[name])) for name in unshared)
        return {name: part.tensor for name, part in parts if part}

    def _sampled(self, parts: Iterable[Part | None]) -> str:
        samples = self._watcher.reader.samples([part.tensor for part in parts if part])
        return digest_of(sample.tobytes() for sample in samples)

    def _report(
        self,
        model: _Model,
        trained: dict[int, Any],
        settings: list[dict[str, Any]],
        state: str,
        has_finite_loss: bool,
    ) -> None:
        watcher, replica = self._watcher, model.replica
        key, place = self._key(model), watcher.place()
        replica.steps += 1
        digests, overflowed = self._read(model, trained)
        # An adapter that gives no settings cannot read gradients either.
        stepped = [x for x in model.shared.values() if id(x) in trained] if settings else []
        evidence = {
            events.START: replica.start if replica.steps == 1 else "",
            events.GRADIENTS: self._sampled(map(watcher.reader.gradient, stepped)),
            events.STATE: state,
            events.BATCHES: replica.batches or "",
            events.RANDOMNESS: replica.randomness,
        }
        event = Stepped(
            model=key,
            step=replica.steps,
            fingerprints=digests,
            place=place,
            time=time.monotonic(),
            evidence=evidence,
            settings=settings,
            size=len(model.named),
            shards=len(self._readable(model, trained)),
            passes=replica.passes,
            forward_place=replica.forward_place,
            is_wrapped=model.is_wrapped,
            is_split=self._is_split,
        )
        watcher.emit(event)
        if not replica.has_overflowed:
            self._report_overflow(model, overflowed, has_finite_loss)
        if epoch := self.epochs.take():
            watcher.emit(Shuffled(key, *epoch))
        replica.begin_step()

    def _report_overflow(self, model: _Model, names: list[str], has_finite_loss: bool) -> None:
        watcher, replica = self._watcher, model.replica
        names = [n for n in names if not (has_finite_loss and id(model.named[n]) in self._exempt)]
        parts = filter(None, (watcher.reader.gradient(model.named[name]) for name in names))
        gradients = watcher.reader.arrays([part.tensor for part in parts])
        is_fine = {
            "inputs": replica.has_finite_inputs or has_finite_loss,  # a model may mask its NaN
            "loss": has_finite_loss,
            "gradients": all(map(is_finite, gradients)),
        }
        if names or not has_finite_loss:
            replica.has_overflowed = bool(names)
            causes = tuple(what for what in is_fine if not is_fine[what])
            facts = tuple(names), causes, watcher.place(), time.monotonic()
            watcher.emit(Overflowed(replica.key, replica.steps, *facts))

    def _report_skipped_step(self, module: Any, replica: Replica) -> None:
        """Its peers may have taken a step that this rank has left out."""
        if replica.is_due:
            replica.is_due = False
            named, shared = dict(self._parameters(module)), dict(self._watcher.parameters(module))
            model = _Model(replica, named, shared, is_wrapped=True)
            digests, _ = self._read(model, {})
            self._watcher.emit(Held(self._key(model), replica.steps, digests, replica.passes))
