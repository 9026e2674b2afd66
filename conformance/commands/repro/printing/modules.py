"""Writes a network down as a class of the framework's."""

import inspect
import textwrap
from types import SimpleNamespace
from typing import Any

from conformance.interface.networks import Network, Recompute

from .code import Code, source
from .transcript import Transcript


class PrintedModule:
    """Its `forward` grows a branch for each set of plain arguments that it is called with."""

    def __init__(self, transcript: Transcript, network: Network) -> None:
        self._script, self.network = transcript, network
        self.name = transcript.new_name("Net")
        self._definition = transcript.add("")
        self._parameters: dict[str, None] = {}
        self._branches: dict[str, list[str]] = {}
        self._define()

    def note_call(self, output: Code, inputs: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """What the forward returns, with parts of `output` in place of its tensors."""
        signature = inspect.signature(self.network.own_forward or (lambda net, x: x))
        _, *given = signature.bind(None, *inputs, **named).arguments.items()
        self._parameters |= dict.fromkeys(name for name, _ in given)
        plain = {
            name: value for name, value in given if isinstance(value, int | float | str | None)
        }
        values = {name: plain.get(name, _parts(Code(name), value)) for name, value in given}
        calls: list[str] = []
        net = SimpleNamespace(**{name: self._layer(name, calls) for name in self.network.layers})
        forward = self.network.own_forward
        result = forward(net, **values) if forward else self.network.forward(net, *values.values())
        condition = " and ".join(f"{name} == {source(value)}" for name, value in plain.items())
        self._branches[condition] = _body(source(result), calls)
        self._define()
        return _parts(output, result)

    def _layer(self, name: str, calls: list[str]) -> Any:
        layer = self.network.layers[name]
        if not isinstance(layer, Recompute):
            return _Layer(f"self.{name}", calls)

        def recompute(function: Any, x: Code) -> Code:
            if not isinstance(function, Code):
                function = Code(f"lambda x: {function(Code('x'))}")
            return self._script.spell("Recompute", function=function, tensor=x, **vars(layer))

        return recompute

    def _define(self) -> None:
        script, network = self._script, self.network
        layers = [
            f"self.{name} = {script.spell(type(layer).__name__, **vars(layer))}"
            for name, layer in network.layers.items()
            if not isinstance(layer, Recompute)
        ]
        ties = [
            f"self.{layer}.weight = self.{owner}.weight" for layer, owner in network.tied.items()
        ]
        lines = ["def __init__(self):", *_indented(["super().__init__()", *layers, *ties])]
        if self._branches:
            first, *others = self._parameters
            header = ", ".join(["self", first, *(f"{name}=None" for name in others)])
            lines += ["", f"def forward({header}):", *_indented(self._forward())]
        self._definition.lines = [
            f"class {self.name}({script.spell('Module')}):",
            *_indented(lines),
            "",
        ]

    def _forward(self) -> list[str]:
        *guarded, (_, last) = sorted(self._branches.items(), reverse=True)
        return [line for test, body in guarded for line in (f"if {test}:", *_indented(body))] + last


class _Layer(Code):
    def __init__(self, text: str, calls: list[str]) -> None:
        super().__init__(text)
        self._calls = calls

    def __call__(self, *given: Any, **named: Any) -> Any:
        result = super().__call__(*given, **named)
        self._calls.append(str(result))
        return result


def _body(result: str, calls: list[str]) -> list[str]:
    """A layer's output that is used twice gets a name, so that the layer runs once."""
    lines = [f"return {result}"]
    for call in reversed(calls):
        if "".join(lines).count(call) > 1:
            name = f"hidden{len(lines) if len(lines) > 1 else ''}"
            lines = [f"{name} = {call}", *(line.replace(call, name) for line in lines)]
    return lines


def _parts(code: Code, value: Any) -> Any:
    """Plain containers stay what they are, so that they can be unpacked."""
    if type(value) is dict:
        return {key: _parts(code[key], item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_parts(code[n], item) for n, item in enumerate(value))
    return code


def _indented(lines: list[str]) -> list[str]:
    return [textwrap.indent(line, "    ") for line in lines]
