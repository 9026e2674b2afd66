"""Options in pyproject.toml, and their completion in a shell."""

import pytest

from conformance.commands import main
from conformance.commands.cli.parser import parser_of
from conformance.plugin.command_options import OPTIONS_OF_COMMANDS
from tests.cli import CLI, PYTEST, ROOT, run
from tests.samples import result, store

HEADING = "[tool.ddp-conformance]\n"


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    """Runs a command in a subfolder of a project that has this file."""
    (tmp_path / "sub").mkdir()
    monkeypatch.chdir(tmp_path / "sub")

    def project(text, *words, encoding="utf-8"):
        (tmp_path / "pyproject.toml").write_text(text, encoding)
        try:
            code = main(words)
        except SystemExit as error:
            code = error.code
        return code, *capsys.readouterr()

    return project


def test_every_option_of_every_command_can_be_configured():
    only_typed = {"-h", "--help", "--no-config", "--command"}
    for command, parser in parser_of()[1].items():
        flags = {flag for flag in parser._option_string_actions if flag.startswith("--")}
        assert flags - only_typed == {f"--{name}" for name in OPTIONS_OF_COMMANDS[command]}


def test_a_commands_table_and_then_the_command_line_win(project):
    text = f'{HEADING}level = "must"\ncase = ["test_import.py", "test_buffers.py"]\nrepeat = 2\n'
    assert " should " not in project(text, "list")[1]
    text += '[tool.ddp-conformance.list]\nlevel = ["should"]\n'
    code, lines, errors = project(text, "list")
    assert (code, " must " in lines) == (0, False)
    assert "Options from ../pyproject.toml: --level=should --case=test_import.py" in errors
    assert " should " not in project(text, "list", "--level", "must")[1]
    assert project(text, "list", "--no-config")[1] == project("", "list")[1]


@pytest.mark.parametrize(
    ("line", "command", "words"),
    [
        ('level = "may"', ["list"], ["--level=may"]),
        ("quick = true\nthorough = true", ["list"], ["--quick", "--thorough"]),
        ('format = "pdf"', ["matrix", "out"], ["--format=pdf"]),
        ('framework = "padle"', ["qualify"], ["--framework=padle"]),
        ('framework = ["torch", "jax"]', ["qualify"], ["--framework=torch", "--framework=jax"]),
        ("case_limit = -1", ["qualify", "--framework=torch"], ["--case-limit=-1"]),
        ('nproc = 0\nframework = "torch"', ["run", "-m", "a", "--nproc=2"], ["--nproc=0"]),
    ],
)
def test_the_errors_are_those_of_the_command_line(project, line, command, words):
    if command[0] == "run":
        words.append("--framework=torch")
    code, _, errors = project(HEADING + line, *command)
    assert (code, errors.splitlines()[-1]) == (
        2,
        project("", command[0], *words, *command[1:])[2].splitlines()[-1],
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"{HEADING}nprocs = 2", "has no option 'nprocs'. Did you mean nproc?"),
        ("[tool.ddp-conformance.diff]\nquick = true", ".diff] has no option 'quick'"),
        (f'{HEADING}quick = "no"', "quick must be true or false"),
        (f"{HEADING}level = true", "level must be a text, a number or a list"),
        (f"{HEADING}test = 1", "under the heading [tool.ddp-conformance.test]"),
        ("[tool.ddp_conformance]\nquick = true", "under the heading [tool.ddp-conformance]"),
        (f"{HEADING}\nlevel = must", "pyproject.toml, line 3"),
    ],
)
def test_a_mistake_in_the_file_is_named(project, text, problem):
    code, _, errors = project(text, "list")
    assert (code, problem in errors) == (2, True), errors


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_as_windows_saves_it(project, encoding):
    text = f'{HEADING}case = "test_import.py"\n'
    assert project(text.replace("\n", "\r\n"), "list", encoding=encoding) == project(text, "list")


def test_the_example_in_the_docs(project):
    text = (ROOT / "docs/running.md").read_text().partition("```toml\n")[2].partition("```")[0]
    assert (
        "ci/known_issues.toml: No such file"
        in project(text, "explain", "test_all_reduce_dtypes")[2]
    )


def test_the_command_line_overrides_an_option_that_contradicts_it(project):
    assert "test_sweeps.py" in project(f"{HEADING}quick = true", "list", "--thorough", "int16")[1]


def test_another_tools_damaged_file_is_ignored(project):
    assert project("[tool.other\né", "list", "--quick", encoding="latin-1")[0] == 0


def test_a_path_begins_at_the_file(project, tmp_path):
    stored = store(tmp_path / "r.jsonl", [result()])
    assert project('[tool.ddp-conformance.matrix]\noutput = "m.md"', "matrix", str(stored))[0] == 0
    assert (tmp_path / "m.md").exists()


def test_pytest_reads_it_and_a_qualifications_runs_do_not(quick, tmp_path):
    framework = quick.options[0].partition("=")[2]
    table = '[tool.ddp-conformance.test]\nnproc = 1\nreport-dir = "out"\nshard = "1/1"\n'
    (tmp_path / "pyproject.toml").write_text(f'{HEADING}framework = "{framework}"\n{table}')
    (tmp_path / "test_own.py").write_text("def test_a(world):\n    assert world.run(int) == [0]\n")
    ended = run(PYTEST, "-p", "conformance.plugin", "-n1", cwd=tmp_path)
    assert (ended.code, ended.output.count("Options from")) == (0, 1), ended.output
    assert (tmp_path / "out/results.jsonl").exists()
    assert run(CLI, "qualify", "--case=*::test_three_sgd_steps", cwd=tmp_path).code == 0
    assert '"shard": null' in (tmp_path / "qualification/candidate/results.jsonl").read_text()


@pytest.mark.parametrize(
    ("typed", "completed"),
    [("tre", "trend"), ("qualify --regr", "--regressions-only"), ("trend --by ver", "version")],
)
def test_bash_completes(project, tmp_path, typed, completed):
    (tmp_path / "completion.sh").write_text(project("", "completion", "bash")[1])
    lines = [
        "source completion.sh",
        f"COMP_WORDS=(ddp-conformance {typed}); COMP_CWORD={len(typed.split())}",
        '$(complete -p ddp-conformance | grep -o "_shtab[a-z_]*") 2>/dev/null',
        'echo "${COMPREPLY[@]}"',
    ]
    assert run(["bash", "-c", "\n".join(lines)], cwd=tmp_path).output.strip() == completed
