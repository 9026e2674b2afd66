"""No secret reaches a result or a page, and hiding one changes no verdict."""

import base64
import json
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.commands import main
from conformance.commands.run.invocation import CommandLine
from conformance.interface.events import Attached, Printed
from conformance.results.redaction import Redactor, printable, shortened
from conformance.supervisor.history.events import Began, Source
from conformance.supervisor.history.history_file import VARIABLE, HistoryFile, read_events
from tests.cli import CLI, run

VARIABLES = {
    "HF_TOKEN": "hf_Zq81mWv0xLk3Jr7TbN5cYd2E",
    "DB_PASS": "tr0ub4dor",
    "GITHUB_PAT": "ghp7Hs2",
    "SSH_PRIVATE_KEY": "-----BEGIN-----\nb3Blbn\nNzaC1r\n-----END-----",
    "ODD_PASSWORD": "back\\slsh'q\"",
    "SHORT_PASS": "x9z",
    "PLAIN": "an-ordinary-value",
}
ARGUMENTS = ["--hf", VARIABLES["PLAIN"], "--password", "s3same", "db.password=0pen-up", "--pw=q7"]
PARTS = [
    "Zq81m",
    "Yd2E",
    "tr0ub",
    "ghp7",
    "b3Blbn",
    "NzaC1r",
    "slsh",
    "x9z",
    "an-ordinary",
    "s3same",
]
PARTS += ["0pen-up", "=q7", "half/pw", "qu3ry"]
SCRIPT = f"""
import os, sys
print(sys.argv, {{name: os.environ[name] for name in {list(VARIABLES)}}})
token = os.environ["HF_TOKEN"]
print(token[:6] + "\\x1b[1m" + token[6:], "pg://me:half" + "/pw@127.0.0.1/?api_key=qu" + "3ry")
raise ValueError("." * 260 + token)
"""
TESTS = """
import os

def token(rank):
    return {"token": os.environ["HF_TOKEN"]}

def test_cut_by_pytest(world):
    assert world.run(token)[0]["token"] == "other"

def test_set_by_the_test(world, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "tr0ub" + "le-in-a-test")
    assert world.run(token) == []

def test_observed(world):
    world.observe(["none", "an-ordinary"[:2], os.environ["MODE"], *world.run(token)])

def test_known(world):
    assert not world.run(token), "the sums differ"
"""
KNOWN = """[[issue]]
cases = "*::test_known"
versions = ">0"
status = "wrong"
summary_contains = "sums differ"
reason = "They do."
"""


def leaks_in(folder):
    stored = "".join(path.read_text() for path in folder.rglob("*.*"))
    return [part for part in PARTS if part in stored]


def test_a_script_leaks_nothing(quick, tmp_path):
    (tmp_path / "job.py").write_text(SCRIPT)
    options = [*quick.options, "--launcher=none", "--report-dir=out", "job.py", *ARGUMENTS]
    variables = {**VARIABLES, VARIABLE: "out/histories"}
    assert run(CLI, "run", *options, cwd=tmp_path, env=variables).code == 1
    assert list(tmp_path.glob("out/histories/*.jsonl"))
    assert leaks_in(tmp_path / "out") == []
    command = json.loads((tmp_path / "out/results.jsonl").read_text().splitlines()[1])["command"]
    assert command == [
        "job.py",
        "--hf",
        "$PLAIN",
        "--password",
        "****",
        "db.password=****",
        "--pw=****",
    ]


def test_tests_leak_nothing_and_keep_their_verdicts(quick, tmp_path):
    (tmp_path / "test_it.py").write_text(TESTS)
    (tmp_path / "known.toml").write_text(KNOWN)
    variables = {**VARIABLES, "PROXY_AUTH": "none", "MODE": "diverges", "MY_KEY": "sums"}
    options = [*quick.options, "test_it.py", "--no-confirm", "--known-issues=known.toml"]
    ended = run(CLI, "test", *options, cwd=tmp_path, env=variables, report=tmp_path / "out")
    assert leaks_in(tmp_path / "out") == []
    assert ended.results["test_observed"]["observation"][:3] == ["none", "an", "diverges"]
    known = ended.results["test_known"]
    assert (known["summary"], known["known_issue"]["as_recorded"]) == ("the $MY_KEY differ", True)
    lines = (tmp_path / "out/results.jsonl").read_text().splitlines()
    (tmp_path / "one.jsonl").write_text(
        "\n".join([lines[0], json.dumps(known), '{"type": "footer"}'])
    )
    audit = [str(tmp_path / "one.jsonl"), f"--file={tmp_path / 'known.toml'}"]
    assert main(["known-issues", *audit]) == 0


def test_a_bundled_observation_is_never_redacted(quick, tmp_path):
    options = [*quick.options, "--case=test_mismatched_shapes"]
    ended = run(CLI, "test", *options, env={"MY_SECRET": "unnoticed"}, report=tmp_path)
    assert ended.results["test_mismatched_shapes"]["summary"] == "unnoticed"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.text("QXZJ\\\n'\"/é", min_size=8, max_size=40).filter(
        lambda s: sum(map(s.count, "QXZJ")) > 5
    ),
    st.sampled_from(
        [str, repr, ascii, json.dumps, lambda s: repr(repr(s)), lambda s: repr(s.encode())]
    ),
)
def test_a_secret_is_found_however_it_is_escaped(secret, show):
    redacted = Redactor(environ={"A_PASS": secret})(f"it is {show(secret)} today")
    assert not set("QXZJ") & set(redacted)
    assert redacted.startswith("it is ") and redacted.endswith(" today")


@pytest.mark.parametrize("length", range(6, 27))
def test_a_secret_that_we_cut_is_found(length):
    secret = VARIABLES["HF_TOKEN"]
    assert Redactor(environ={"HF": secret})(shortened(secret, length)) == "$HF..."


def test_ordinary_words_stay():
    text = "http://127.0.0.1:80/a?b=1 wrote to me@example.invalid: 1 pass, none wrong, 2048 gpt2"
    variables = {"USE_AUTH": "1", "PROXY_AUTH": "none", "COMPASS": "pass", "PWD": "/"}
    arguments = ["--max-tokens", "2048", "--tokenizer", "gpt2", "--passes", "wrong"]
    assert Redactor(environ=variables, arguments=arguments)(text) == printable(text)


#: Ways to pass a secret, which `@` stands for. The neutral ones hold only what is no plain word.
NAMED = [
    "--token=@",
    "--api-keys first @",
    "--set wandb.key @",
    "--set=wandb.key @",
    "+db.password=@",
    "--opts user=me,password=@",
    "--opts a=b;Pwd=@;c=d",
    "--db 'host=db password=@ port=5'",
    "--header 'Authorization: Bearer @'",
    "--header 'X-Api-Key: @'",
    "--extra '--verbose --password @'",
    "--login me:@",
    "--url https://example.invalid/data?sig=@&a=b",
    """--config '{"lr": 0.1, "auth": {"values": ["@"]}}'""",
    """--config "{'api_key': '@'}" """,
]
NEUTRAL = ["@", "--hf @", "-p@", "--hf=@", "id=@", "--ids a,@", """--config '{"id": "@"}'"""]
NEUTRAL += ["--hook https://example.invalid/@/x", "--out runs/@"]
WORDS = st.text("qxzj", min_size=6, max_size=12)
TOKENS = st.from_regex(r"[QXZ]{2}[0-9]{1,3}[qxzQXZ]{5,30}", fullmatch=True)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.tuples(st.sampled_from(NAMED), WORDS | TOKENS) | st.tuples(st.sampled_from(NEUTRAL), TOKENS),
    st.text("abc", max_size=3),
    st.booleans(),
)
def test_no_argument_leaks_whole_or_in_parts(passing, user, is_shell_line):
    form, secret = passing
    words = ["--model", "resnet50", *shlex.split(form.replace("@", secret)), "--lr", "1e-3"]
    given = [shlex.join(["python", *words])] if is_shell_line else ["python", *words]
    redact = Redactor(environ={}, arguments=CommandLine(given).arguments)
    command = " ".join(map(redact.keeping_paths, given))
    assert command.startswith("python --model resnet50 ") and command.endswith(" --lr 1e-3")
    for text in (
        command,
        redact(repr(words)),
        redact(f"using {secret}"),
        redact(f"{secret[:5]}..."),
    ):
        assert secret[:4] not in text and secret[-4:] not in text
    login = base64.b64encode(f"{user}:{secret}".encode()).decode()
    assert login[-9:-3] not in redact(login)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STORAGE", "AccountName=me;AccountKey=@"),
        ("API_KEYS", "first,@"),
        ("HF_TOKENS", "@"),
        ("DOCKER_AUTH_CONFIG", '{"auths": {"example.invalid": {"auth": "@"}}}'),
        ("XLA_FLAGS", "--dump --remote_token=@"),
    ],
)
def test_a_part_of_a_variable_is_masked(name, value):
    redact = Redactor(keep=["XLA_FLAGS"], environ={name: value.replace("@", "opensesame")})
    assert "sesame" not in redact.secrets_only("parsed: opensesame")


def test_a_secret_from_elsewhere_is_masked_where_it_is_labelled():
    text = "{'api_key': 'ab12cd34ef'}, Bearer ab12cd34ef, sorted(names, key=len)"
    assert Redactor(environ={})(text) == "{'api_key': '****'}, Bearer ****, sorted(names, key=len)"


def test_harmless_arguments_stay_and_doubtful_ones_shred_no_words(tmp_path):
    harmless = (
        "--lr 1e-3 --model resnet50 --backend=gloo --betas 0.9,0.999 --device cuda:0 -v --opt AdamW"
        " --name bert-base-uncased --per_device_train_batch_size 8 model.layers=q_proj,v_proj"
        f" -m my_package.training.main --data {tmp_path} --out {tmp_path}/new/last.pt --seed -1"
        " --rdzv-backend c10d --init env:// --log-level WARNING"
    )
    doubtful = [
        "--note",
        "the checkpoint is new",
        '--config={"learning_rate": 0.1, "id": "x9Y8z7"}',
    ]
    doubtful += ["--wrapper", "DistributedDataParallelOfMine"]
    redact = Redactor(environ={}, arguments=[*harmless.split(), *doubtful])
    text = f"{harmless}: the checkpoint of DistributedDataParallel has learning_rate 0.1"
    assert redact(text) == text
    assert list(map(redact, doubtful)) == ["--note", "****", "--config=****", "--wrapper", "****"]


def test_a_history_masks_a_secret_that_arrives_in_pieces_and_keeps_our_words(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    redactor = Redactor(environ={}, arguments=["--token", "ab12cd", "--password", "rank"])
    with HistoryFile(Began(1), lambda: redactor) as file:
        for event in (Attached("rank", 0, 0), Printed(b"a\nab1"), Printed(b"2cd\nlast")):
            file.add(Source(0, 0), event)
    _, attached, *printed = (event for _, event in read_events(next(tmp_path.iterdir())))
    assert attached.role == "rank"
    assert b"".join(event.data for event in printed) == b"a\n****\nlast"
