"""Hands the user's pip settings on to uv, which reads only its own. uv's own win."""

import configparser
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import tomli

from conformance.errors import SetupError
from conformance.folders import home_folder


def uv_variables(environ: Mapping[str, str]) -> dict[str, str]:
    """The environment for uv. Variables, unlike arguments, keep credentials out of `ps`."""
    pip, uv = pip_settings(environ), _uv_settings(environ)
    variables = dict(environ)
    indexes = uv.get("index", [])
    has_default = "index-url" in uv or any(index.get("default") for index in indexes)
    if "index-url" in pip and not has_default and "UV_INDEX_URL" not in environ:
        variables.setdefault("UV_DEFAULT_INDEX", pip["index-url"])
    for name, variable, separator in (
        ("extra-index-url", "UV_EXTRA_INDEX_URL", " "),
        ("find-links", "UV_FIND_LINKS", ","),
        ("trusted-host", "UV_INSECURE_HOST", " "),
    ):
        named = (_expanded(place, environ) for place in pip.get(name, "").split())
        places = [place for place in named if _is_there(name, place)]
        if places:
            variables[variable] = separator.join(filter(None, [environ.get(variable), *places]))
    if "extra-index-url" in pip and "index-strategy" not in uv:
        # As pip does. uv would stop at the first index that has any version of a package.
        variables.setdefault("UV_INDEX_STRATEGY", "unsafe-best-match")
    # In pip, the variables of Requests win over its own setting.
    if (
        bundle := environ.get("REQUESTS_CA_BUNDLE")
        or environ.get("CURL_CA_BUNDLE")
        or pip.get("cert")
    ):
        bundle = _expanded(bundle, environ)
        variables.setdefault("SSL_CERT_DIR" if Path(bundle).is_dir() else "SSL_CERT_FILE", bundle)
    for name, variable in (
        ("client-cert", "SSL_CLIENT_CERT"),
        ("proxy", "ALL_PROXY"),
        ("retries", "UV_HTTP_RETRIES"),
    ):
        if name in pip:
            variables.setdefault(variable, _expanded(pip[name], environ))
    if seconds := pip.get("timeout", pip.get("default-timeout")):
        variables.setdefault("UV_HTTP_TIMEOUT", seconds.partition(".")[0])
    return variables


def uv_flags(environ: Mapping[str, str]) -> list[str]:
    """The settings for which uv has no variable."""
    no_index = pip_settings(environ).get("no-index", "").lower() in ("1", "true", "yes", "on")
    return ["--no-index"] if no_index else []


def pip_settings(environ: Mapping[str, str]) -> dict[str, str]:
    """What `pip install` would use: its files in rising precedence, then its variables."""
    parser = configparser.RawConfigParser()
    for path in _pip_files(environ):
        try:
            parser.read(path, encoding="utf-8-sig")
        except (configparser.Error, UnicodeDecodeError) as error:
            line = f", line {error.lineno}" if hasattr(error, "lineno") else ""
            raise SetupError(f"pip's settings in {path}{line} cannot be read") from None
    sections = [parser[name] for name in ("global", "install") if name in parser]
    pairs = [pair for section in sections for pair in section.items()]
    pairs += [(name[4:], value) for name, value in environ.items() if name.startswith("PIP_")]
    return {name.lower().replace("_", "-"): value.strip() for name, value in pairs if value.strip()}


def _pip_files(environ: Mapping[str, str]) -> list[Path]:
    chosen = environ.get("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return []
    home, system, user = _config_folders(environ)
    files = [*(folder / "pip/pip.conf" for folder in system), Path("/etc/pip.conf")]
    if not (chosen and Path(chosen).exists()):
        files += [home / ".pip/pip.conf", user / "pip/pip.conf"]
    return [*files, Path(sys.prefix, "pip.conf"), *([Path(chosen)] if chosen else [])]


def _uv_settings(environ: Mapping[str, str]) -> dict[str, Any]:
    _, system, user = _config_folders(environ)
    files = [folder / "uv/uv.toml" for folder in (Path("/etc"), *system, user)]
    for folder in reversed([Path.cwd(), *Path.cwd().parents]):
        files += [folder / "pyproject.toml", folder / "uv.toml"]
    if chosen := environ.get("UV_CONFIG_FILE"):
        files = [Path(chosen)]
    settings: dict[str, Any] = {}
    if environ.get("UV_NO_CONFIG"):
        return settings
    for path in files:
        try:
            table = tomli.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError, RecursionError):
            continue  # absent, or uv itself will say what is wrong with it
        if path.name == "pyproject.toml":
            table = table.get("tool", {}).get("uv", {})
        settings.update({**table, **table.get("pip", {})})
    return settings


def _config_folders(environ: Mapping[str, str]) -> tuple[Path, list[Path], Path]:
    home = Path(environ.get("HOME") or home_folder())
    system = [Path(folder) for folder in (environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")]
    return home, system, Path(environ.get("XDG_CONFIG_HOME") or home / ".config")


def _expanded(place: str, environ: Mapping[str, str]) -> str:
    """pip expands a `~` at the start of a path, and uv does not."""
    if place.partition("/")[0] == "~" and environ.get("HOME"):
        return environ["HOME"] + place[1:]
    return os.path.expanduser(place)  # noqa: PTH111 (it leaves an unknown user's as it is)


def _is_there(setting: str, place: str) -> bool:
    """pip passes over a local folder that is missing, where uv would stop."""
    url = urlsplit(place)
    is_local = setting != "trusted-host" and url.scheme in ("", "file")
    return not is_local or Path(unquote(url.path)).exists()
