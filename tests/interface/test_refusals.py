"""`unsupported` needs a refusal that the adapter recognises exactly."""

import ast
import contextlib
import re
import warnings

import pytest

from conformance.interface import refusals
from conformance.interface.refusals import Unsupported
from tests.cli import ROOT

#: The text, or the name of the constant, that is given as the pattern.
PATTERN = re.compile(r"""(?:refusal\(\s*(?:\(.*?\)|[\w.]+),|switching_off\()\s*r?(".*?"|\w+),""")


def test_no_adapter_takes_any_message_for_a_refusal():
    sources = [path.read_text() for path in ROOT.glob("adapters/*/*.py")]
    patterns = [pattern for source in sources for pattern in PATTERN.findall(source)]
    assert len(patterns) == len(re.findall(r"\b(refusal|switching_off)\(", "".join(sources)))
    texts = [pattern.strip('"') for pattern in patterns]
    assert [text for text in texts if re.search(text, "") or re.search(text, "A bug.")] == []


def test_an_outside_adapter_may_still_refuse_by_type_alone():
    with pytest.raises(Unsupported), refusals.refusal(KeyError, "", "it has none"):
        raise KeyError


@pytest.mark.parametrize(("text", "is_refusal"), [("Disabling it.", True), ("Deprecated.", False)])
def test_only_the_named_warning_is_a_refusal(text, is_refusal):
    outcome = pytest.raises(Unsupported) if is_refusal else contextlib.nullcontext()
    with outcome, refusals.switching_off("^Disabling", "it is off"):
        warnings.warn(text, stacklevel=1)


@pytest.mark.parametrize(
    ("module", "constant", "text"),
    [
        ("group", "_LACKING", "Unconvertible NCCL type Short"),
        ("group", "_LACKING", "Tensors for P2P must be non-overlapping and dense"),
        ("arithmetic", "_REFUSED", "Please explicitly redistribute the tensor instead."),
        ("arithmetic", "_REFUSED", "It cannot be performed without redistribution, which is"),
        ("arithmetic", "_REFUSED", "aten.native_dropout.default with Partial is not supported yet"),
        ("arithmetic", "_REFUSED", "when there is padding for tensor parallel convolution."),
    ],
)
def test_what_only_nccl_or_torch_2_11_says_is_a_refusal(module, constant, text):
    source = ast.parse((ROOT / f"adapters/torch/{module}.py").read_text())
    assigned = {x.targets[0].id: x.value for x in source.body if isinstance(x, ast.Assign)}
    assert re.search(ast.literal_eval(assigned[constant]), text)
