"""`--strategy` and `--with`: how they are read, recorded and compared."""

import threading
from dataclasses import replace

import pytest

from conformance.commands import main
from conformance.commands.qualify.waivers import draft_waivers
from conformance.commands.run.launch import script_specs
from conformance.errors import SetupError
from conformance.interface.framework import Recipe
from conformance.interface.registry import find_framework
from conformance.interface.tracing import collective, tracer
from conformance.interface.training import Model
from conformance.results.cells import Cell
from conformance.results.known_issues import issue_of, read_known_issues
from conformance.results.merging import read_and_merge
from conformance.results.pairing import choose_target, pair_targets
from conformance.targets.environments import Environment
from conformance.targets.requirements import amended, with_needs_of
from conformance.targets.specs import parse_specs
from tests.samples import lines_of, result

ENTRY = '[[issue]]\ncases = ["a.py"]\nversions = "2"\nstatus = "wrong"\nreason = "Why."\n'


def specs_of(text, **options):
    return parse_specs([text], use_current=False, **options)


def under(strategy, status="pass", version="2"):
    label = f"f=={version}" if strategy == "ddp" else f"f=={version}:{strategy}"
    return result(status, version=version, target=label, strategy=strategy)


def stored(path, *results):
    runs = (lines_of([result], {"strategy": result.strategy}) for result in results)
    path.write_text("".join(f"{line}\n" for lines in runs for line in lines))
    return path


def issues_with(tmp_path, line):
    (tmp_path / "known.toml").write_text(ENTRY + line)
    return read_known_issues(tmp_path / "known.toml")


def test_each_framework_runs_the_named_strategies_that_it_has():
    specs = specs_of("torch,oneflow", strategies=[" FSDP, ddp,", "fsdp"])
    assert [spec.key for spec in specs] == ["torch==2.13.0:fsdp", "torch==2.13.0", "oneflow==0.9.0"]


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        ("torch", {"strategies": ["fsdq"]}, "no target has 'fsdq'; torch has ddp, fsdp, hsdp"),
        ("torch,oneflow", {"strategies": ["fsdp"]}, "names none for oneflow"),
        ("torch", {"strategies": [","]}, "names none for torch"),
        ("", {"strategies": ["fsdp"]}, "name a framework"),
        ("torch", {"requirements": ["numpy=1"]}, "takes one requirement"),
        ("torch", {"requirements": ["--index-url=x"]}, "takes one requirement"),
        ("torch", {"requirements": ["Torch==2.1.2"]}, "cannot choose torch itself"),
        (
            "torch",
            {"requirements": ["a @ https://u:secret@a.invalid/a"]},
            "not from a URL",
        ),
        ("torch", {"requirements": ["numpy"], "pythons": ["python3"]}, "installs nothing"),
    ],
)
def test_mistakes_are_named(text, options, complaint):
    with pytest.raises(SetupError, match=complaint) as caught:
        specs_of(text, **options)
    assert "secret" not in str(caught.value)


def test_requirements_make_another_environment_and_strategies_do_not():
    def folder(**options):
        return Environment.of(specs_of("torch", **options)[0]).folder

    assert folder(strategies=["fsdp"]) == folder() != folder(requirements=["numpy<2"])
    assert folder(requirements=["NumPy < 2", "six"]) == folder(requirements=["six", "numpy<2"])


def test_a_requirement_replaces_the_recipes_own():
    recipe = Recipe(requirements=("numpy<2", "six"), optional=("lightning", "torchvision"))
    changed = amended(recipe, ["lightning==2.5.6", "numpy==2.0"])
    assert changed.requirements == ("six", "lightning==2.5.6", "numpy==2.0")
    assert changed.optional == ("torchvision",)


def test_the_torch_beneath_a_stack_brings_what_it_needs():
    recipe = amended(Recipe(requirements=("torch==2.13.0",)), ["torch==2.1.2", "numpy==1.24"])
    needs = with_needs_of(find_framework("torch"), recipe).requirements
    assert sorted(needs) == ["numpy==1.24", "setuptools<80", "torch==2.1.2"]


@pytest.mark.parametrize(
    ("torch", "is_old"), [("<2.3", True), ("==2.1.*", True), ("==2.*", False), (">=2.1", False)]
)
def test_a_range_of_torch_brings_what_its_newest_needs(torch, is_old):
    recipe = with_needs_of(find_framework("torch"), Recipe(requirements=(f"torch{torch}",)))
    assert ("numpy<2" in recipe.requirements) == is_old


def test_a_script_has_no_strategy():
    assert script_specs(["deepspeed==0.19.0"], [])[0].key == "deepspeed==0.19.0"


@pytest.mark.parametrize(
    ("line", "covered"),
    [
        ("", "ddp fsdp hsdp"),
        ('strategy = "DDP"', "ddp"),
        ('strategy = ["fsdp", "hsdp"]', "fsdp hsdp"),
    ],
)
def test_an_entry_covers_the_strategies_that_it_names(tmp_path, line, covered):
    (issue,) = issues_with(tmp_path, line)
    names = ("ddp", "fsdp", "hsdp")
    assert [
        name for name in names if issue.applies_to.covers(Cell.of(under(name)))
    ] == covered.split()


def test_several_strategies_in_one_text_are_refused(tmp_path):
    with pytest.raises(SetupError, match="line 6: strategy 'fsdp,hsdp' is not one name"):
        issues_with(tmp_path, 'strategy = "fsdp,hsdp"')


def test_a_refusal_outdates_only_an_entry_that_names_the_strategy(tmp_path):
    assert not issue_of(issues_with(tmp_path, ""), under("fsdp", "unsupported"))
    assert issue_of(issues_with(tmp_path, ""), under("ddp", "unsupported"))
    assert issue_of(issues_with(tmp_path, 'strategy = "fsdp"'), under("fsdp", "unsupported"))


def test_one_strategy_does_not_rewrite_the_record_of_another(tmp_path, capsys):
    issues_with(tmp_path, "")
    results = stored(tmp_path / "results", under("fsdp"))
    assert main(["known-issues", str(results), f"--file={tmp_path}/known.toml", "--update"]) == 2
    assert "narrow it with strategy" in capsys.readouterr().err
    assert (tmp_path / "known.toml").read_text() == ENTRY


def test_drafts_name_the_strategy(tmp_path):
    results = stored(tmp_path / "results", under("fsdp", "hang"))
    (tmp_path / "new.toml").touch()
    main(["known-issues", str(results), f"--file={tmp_path}/new.toml", "--update"])
    assert read_known_issues(tmp_path / "new.toml")[0].applies_to.strategy == ("fsdp",)
    assert 'strategy = "fsdp"' in draft_waivers([under("fsdp", "hang")])
    assert 'strategy = "ddp"' in draft_waivers([replace(under("ddp", "hang"), framework="torch")])


def test_releases_are_compared_strategy_by_strategy(tmp_path):
    old = read_and_merge([stored(tmp_path / "old", under("ddp"), under("fsdp"))])
    new = read_and_merge(
        [stored(tmp_path / "new", *(under(s, version="3") for s in ("fsdp", "ddp")))]
    )
    pairs = [(pair.old_label, pair.new_label) for pair in pair_targets(old, new)[0]]
    assert pairs == [("f==2", "f==3"), ("f==2:fsdp", "f==3:fsdp")]
    assert list(choose_target(old, "f", "old", "fsdp").setups) == ["f==2:fsdp"]
    assert list(choose_target(old, "F:fsdp", "old").setups) == ["f==2:fsdp"]


def test_a_release_is_qualified_against_a_baseline_of_its_own_strategy(tmp_path, capsys):
    def qualify(candidate, *baseline):
        for name, results in (("new", [candidate]), ("old", baseline)):
            stored(tmp_path / f"{name}.jsonl", *(replace(x, framework="torch") for x in results))
        files = [f"--results={tmp_path}/new.jsonl", f"--baseline={tmp_path}/old.jsonl"]
        options = ["--case=a.py", "--regressions-only", f"--report-dir={tmp_path}/out"]
        return main(["qualify", "--framework=torch", *files, *options])

    assert qualify(under("fsdp", "wrong"), under("ddp", "wrong"), under("fsdp")) == 1
    assert qualify(under("ddp", "wrong"), under("fsdp", "unsupported")) == 2
    assert "has fsdp, and the candidate ddp" in capsys.readouterr().err


def test_a_stack_is_not_timed_through_the_wrapper_beneath(tmp_path, capsys):
    assert main(["qualify", "--framework=deepspeed", "--speed", f"--report-dir={tmp_path}"]) == 2
    assert "would time torch's wrapper" in capsys.readouterr().err


def test_a_comparison_across_strategies_says_so(tmp_path):
    old, new = (read_and_merge([stored(tmp_path / s, under(s))]) for s in ("ddp", "fsdp"))
    (comparison,), _ = pair_targets(old, new)
    assert comparison.confounders() == ["The two sides also differ in strategy: ddp against fsdp."]


def test_an_adapter_can_declare_a_local_method_collective(monkeypatch):
    class Sharded(Model):
        @collective
        def weights(self):
            return {}

        def buffers(self):
            return {}

    class Vendor(Sharded):
        def weights(self):
            return {}

    events = []
    monkeypatch.setattr(tracer, "emit", events.append)
    monkeypatch.setattr(tracer, "_thread", threading.get_ident())
    Sharded().weights(), Sharded().buffers(), Vendor().weights()
    assert [event.in_step for event in events[::2]] == [True, False, True]
