"""Building, sharing and removing environments, and one clear message for each bad request."""

import fcntl
import hashlib
import os
import signal
import subprocess
import sys

import pytest
from packaging.version import Version

from conformance.targets import pip_settings, pythons
from conformance.targets.releases import releases_between
from conformance.targets.specs import Interpreter, parse_specs
from tests.cli import CLI, PYTEST, ROOT, run, wait_until
from tests.wheels import Tiny, register_adapter, write_wheel


@pytest.fixture
def tiny(tmp_path):
    """The variables under which the package `tiny` can be built, in an empty cache."""
    register_adapter(tmp_path / "site", "tiny", "tests.wheels:Tiny")
    write_wheel(tmp_path / "links", Tiny.module, "1.0")
    write_wheel(tmp_path / "links", Tiny.module, "2.0", tag="py3-none-win_amd64")
    write_wheel(tmp_path / "links", Tiny.module, "3.0", "raise ImportError('libfoo.so is missing')")
    return {
        "PYTHONPATH": f"{tmp_path / 'site'}:{ROOT}",
        "PIP_FIND_LINKS": f"{tmp_path / 'links'} {tmp_path / 'missing'}",
        "DDP_CONFORMANCE_CACHE": str(tmp_path / "a cache"),
    }


def assert_one_message(ended, words):
    messages = [line for line in ended.output.splitlines() if line.startswith(("ERROR", "Exit"))]
    assert len(messages) == 1, ended.output
    assert words in messages[0]
    assert "Traceback" not in ended.output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--framework=padle"], "Did you mean 'paddle'?"),
        (["--framework=paddle=3"], "write NAME, NAME==VERSION or NAME@FILE.whl"),
        (["--framework=paddle==new"], "not a version number"),
        (["--framework=paddle,oneflow==0.7.0"], "placeholder"),
        (["--framework=paddle@nowhere.whl"], "no wheel file"),
        (["--framework=paddle", "--nproc", "0"], "--nproc needs a whole number of 1 or more"),
        (["--framework=paddle", "--nproc", "2,x"], "not 'x'"),
        (["--framework=paddle", "--patience=nan"], "seconds above 0"),
        (["--framework=paddle", "--report-dir=README.md"], "cannot write the results"),
        (["--framework=paddle", "--target-python=/nowhere"], "no Python interpreter"),
        (["--framework=paddle", f"--target-python={sys.executable}"], "does not have paddle"),
        (["--framework=tiny==9.9"], "does not exist on the package index"),
        (["--framework=tiny==2.0"], "no wheel for this platform"),
        (["--framework=tiny==3.0"], "libfoo.so is missing"),
        ([], "name one, as in --framework=paddle"),
        (["-n1"], "name one, as in --framework=paddle"),
    ],
    ids=lambda value: (
        " ".join(value).replace(sys.executable, "") if isinstance(value, list) else ""
    ),
)
def test_bad_requests(tiny, arguments, words):
    ended = run(PYTEST, "suites/test_gradients.py", *arguments, env=tiny)
    assert ended.code == pytest.ExitCode.USAGE_ERROR
    assert_one_message(ended, words)


def test_an_unreachable_index_is_named_without_its_password(tiny):
    index = {"PIP_INDEX_URL": "http://me:hunter2@127.0.0.1:9/simple", "UV_HTTP_RETRIES": "0"}
    ended = run(CLI, "targets", "prepare", "tiny", env={**tiny, **index})
    assert ended.code == 2
    assert_one_message(ended, "cannot reach the package index")
    assert "127.0.0.1:9" in ended.output
    assert "hunter2" not in ended.output


def test_prepare_list_and_remove(tiny, tmp_path):
    command = [*CLI, "targets", "prepare", "tiny"]
    builders = [
        subprocess.Popen(command, env={**os.environ, **tiny}, stderr=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    progress = "".join(builder.communicate()[1] for builder in builders)
    assert [builder.returncode for builder in builders] == [0, 0]
    assert progress.count("Building an environment for tiny==1.0 (about 60 MB)") == 1

    wheel = next((tmp_path / "links").glob("*-1.0-*"))
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    assert f"wheel {digest[:10]}" in run(CLI, "targets", env=tiny).output
    with next((tmp_path / "a cache/environments").glob(".*.use")).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        assert_one_message(run(CLI, "targets", "remove", "tiny", env=tiny), "in use")
    assert run(CLI, "targets", "remove", "tiny", env=tiny).code == 0
    assert "none yet" in run(CLI, "targets", env=tiny).output


def test_a_killed_build_is_never_used(tiny, tmp_path):
    command = [*CLI, "targets", "prepare", "tiny"]
    builder = subprocess.Popen(command, env={**os.environ, **tiny}, start_new_session=True)
    assert wait_until(lambda: list(tmp_path.glob("a cache/environments/*/bin/python")), 60)
    os.killpg(builder.pid, signal.SIGKILL)
    builder.wait()
    assert "unfinished" in run(CLI, "targets", env=tiny).output
    ended = run(command, env=tiny)
    assert ended.code == 0
    assert "Building an environment" in ended.output


@pytest.mark.exhaustive
def test_two_wheels_of_one_version_are_two_targets(tiny, tmp_path):
    wheels = [write_wheel(tmp_path / name, Tiny.module, "4.0rc1", f"# {name}") for name in "ab"]
    ended = run(CLI, "targets", "prepare", *(f"tiny@{wheel}" for wheel in wheels), env=tiny)
    for wheel in wheels:
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        assert f"tiny==4.0rc1@{digest[:8]} is ready" in ended.output


def test_spellings_of_one_target_are_merged():
    specs = parse_specs(["PyTorch, PaddlePaddle == 2.6.2,", "torch==2.13"], use_current=False)
    assert [spec.key for spec in specs] == ["torch==2.13.0", "paddle==2.6.2"]


def test_the_current_interpreter_is_used_if_it_has_the_framework(tmp_path, monkeypatch):
    (tmp_path / "paddle.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    bare, pinned = parse_specs(["paddle,paddle==2.6.2"])
    assert isinstance(bare, Interpreter)
    assert str(bare.python) == sys.executable
    assert not isinstance(pinned, Interpreter)


def test_pip_settings_reach_uv_and_uvs_own_win(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = tmp_path / "pip.conf"
    config.write_bytes(
        b"\xef\xbb\xbf[global]\r\nindex_url = https://a.invalid/%40\r\n"
        b"extra-index-url =\r\n  https://b.invalid\r\n  file:///missing\r\n"
        b"[install]\r\nno-index = yes\r\n"
    )
    environ = {
        "HOME": str(tmp_path),
        "PIP_CONFIG_FILE": str(config),
        "PIP_FIND_LINKS": str(tmp_path),
    }
    variables = pip_settings.uv_variables({**environ, "UV_FIND_LINKS": "/own"})
    assert variables["UV_DEFAULT_INDEX"] == "https://a.invalid/%40"
    assert variables["UV_EXTRA_INDEX_URL"] == "https://b.invalid"
    assert variables["UV_FIND_LINKS"] == f"/own,{tmp_path}"
    assert pip_settings.uv_flags(environ) == ["--no-index"]
    (tmp_path / "uv.toml").write_text('[[index]]\nurl = "https://c.invalid"\ndefault = true')
    assert "UV_DEFAULT_INDEX" not in pip_settings.uv_variables(environ)


def test_pips_paths_and_certificates_mean_what_they_do_in_pip(tmp_path):
    (tmp_path / "wheels").mkdir()
    settings = "[global]\nfind-links = ~/wheels ~/missing\ncert = ~/ca.pem\nclient-cert = ~/me.pem"
    (tmp_path / "pip.conf").write_text(settings)
    environ = {"HOME": str(tmp_path), "PIP_CONFIG_FILE": str(tmp_path / "pip.conf")}
    variables = pip_settings.uv_variables(environ)
    assert [variables[name] for name in ("UV_FIND_LINKS", "SSL_CERT_FILE", "SSL_CLIENT_CERT")] == [
        str(tmp_path / name) for name in ("wheels", "ca.pem", "me.pem")
    ]
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        assert pip_settings.uv_variables({**environ, name: "/a.pem"})["SSL_CERT_FILE"] == "/a.pem"
    assert pip_settings.uv_variables({**environ, name: str(tmp_path)})["SSL_CERT_DIR"] == str(
        tmp_path
    )


@pytest.mark.parametrize("place", ["bin", ".pyenv/versions/3.77.1/bin", "miniforge3/envs/old/bin"])
def test_pythons_are_found_on_path_in_pyenv_and_in_conda(tmp_path, monkeypatch, place):
    for folder, program in ((".pyenv/shims", "exit 127"), (place, "echo CPython 3 77")):
        path = tmp_path / folder / "python3.77"
        path.parent.mkdir(parents=True)
        path.write_text(f"#!/bin/sh\n{program}\n")
        path.chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f"{tmp_path}/.pyenv/shims:{tmp_path}/bin")
    monkeypatch.delenv("PYENV_ROOT", raising=False)
    assert pythons.installed_pythons()["3.77"] == str(path)


def test_releases_are_listed_whichever_python_they_need(tmp_path, monkeypatch):
    for version, python in {"1.1": ">=3.10", "1.2": ">=3.8", "1.3": ">=3.12"}.items():
        write_wheel(tmp_path, Tiny.module, version, python=python)
    monkeypatch.setenv("UV_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    found = releases_between(Tiny(), Version("1.0"), Version("2.0"))
    assert list(map(str, found)) == ["1.1", "1.2", "1.3"]


def test_a_namespace_package_is_installed_only_with_its_distribution(tmp_path, monkeypatch):
    (tmp_path / "jax").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    assert not isinstance(parse_specs(["jax"])[0], Interpreter)
    (tmp_path / "jax-1.dist-info").mkdir()
    (tmp_path / "jax-1.dist-info/METADATA").write_text("Name: jax\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)  # which also empties the import caches
    assert isinstance(parse_specs(["jax"])[0], Interpreter)
