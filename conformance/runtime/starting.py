"""What the entry script does at module level, for each way of starting a world."""

from __future__ import annotations

import importlib
import json
import multiprocessing
import os
import pickle
import platform
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any, Callable

import numpy as np

from conformance.interface.framework import Framework
from conformance.interface.nodes import Node
from conformance.interface.places import location_of
from conformance.interface.refusals import Missing, Unsupported

from .calls import Call, ModuleLevel
from .channel import Channel
from .exceptions import describe
from .gpus import cuda_uuids
from .server import Server

#: How a spawned child serves, once its spawn function has told it which rank it is.
_serve: Callable[[int], Any]


def framework_of(plan: dict[str, Any]) -> Framework:
    module, name = plan["framework"]
    framework: Framework = getattr(importlib.import_module(module), name)()
    return framework


def node_of(plan: dict[str, Any]) -> Node:
    return Node(**plan["node"])


def run(plan: dict[str, Any], folder: Path, descriptors: tuple[int, int, int] | None) -> None:
    """`descriptors` lead to the supervisor. Only ranks have them."""
    framework = framework_of(plan)
    if plan["start"] == "describe":
        answer = {"build": _describe_build(framework)}
        answer.update(_survey(framework, node_of(plan)) if plan["surveys"] else {})
        (folder / "answer.json").write_text(json.dumps(answer))
    elif descriptors is None:
        _spawn(framework, plan, folder)
    else:
        line, log, stacks = descriptors
        server = Server(Channel(line, log), stacks, plan["own_folders"])
        if plan["start"] in ("direct", "native"):
            server.serve(framework, framework.launched_index(), node_of(plan))
        else:
            _await_index(server, framework, plan, folder)


def _await_index(server: Server, framework: Framework, plan: dict[str, Any], folder: Path) -> None:
    global _serve

    def serve(index: int) -> Any:
        return server.serve(framework, index, node_of(plan))

    _serve = serve
    try:
        server.prepared = _run_module_level(framework, plan, folder)
    except Exception as error:
        server.report(error)
        raise


def _run_module_level(
    framework: Framework, plan: dict[str, Any], folder: Path
) -> tuple[Callable[..., Any], list[Any]] | None:
    if not (folder / "call.pickle").exists():  # the ranks will be sent their calls
        return None
    call = Call(*pickle.loads((folder / "call.pickle").read_bytes()))
    fn, args = call.unpack()
    return fn, [
        call.for_any_rank(arg.fn)(framework.load(0, node_of(plan)), *arg.args)
        if isinstance(arg, ModuleLevel)
        else arg
        for arg in args
    ]


def _spawn(framework: Framework, plan: dict[str, Any], folder: Path) -> None:
    """Be the parent of a spawned world. It has no channel, so its exception goes in a file."""
    try:
        _run_module_level(framework, plan, folder)
        if plan["start"] == "spawn":
            framework.spawn(_worker, node_of(plan), *plan["arguments"])
        else:
            _spawn_with_standard_library(framework, plan)
    except Exception as error:
        (folder / "parent.json").write_text(json.dumps(describe(error, plan["own_folders"])))
        raise


def _spawn_with_standard_library(framework: Framework, plan: dict[str, Any]) -> None:
    context, children = multiprocessing.get_context("spawn"), []
    for index in node_of(plan).ranks:
        os.environ.update(framework.rank_variables(index, node_of(plan)))
        children.append(context.Process(target=_worker, args=(index, *plan["arguments"])))
        children[-1].start()
    for child in children:
        child.join()
    sys.exit(any(child.exitcode for child in children))


def _worker(index: int, *arguments: str) -> Any:
    sys.argv[1:] = arguments
    return _serve(index)


def _describe_build(framework: Framework) -> dict[str, Any]:
    from importlib import metadata  # slow to import, and ranks do not need it

    version, commit = framework.describe()
    build = {"distribution": None, "version": version, "commit": commit, "wheel_sha256": None}
    imported = Path(location_of(framework.module))
    for name in framework.distributions:
        for found in metadata.distributions(name=name):
            # A distribution that is merely installed may be shadowed by a source build.
            if Path(str(found.locate_file(imported.name))).resolve() == imported.resolve():
                origin = json.loads(found.read_text("direct_url.json") or "{}")
                digest = origin.get("archive_info", {}).get("hashes", {}).get("sha256")
                build.update(distribution=name, version=found.version, wheel_sha256=digest)
    beneath = map(importlib.import_module, filter(None, (framework.beneath, *framework.between)))
    build["beneath"] = " and ".join(f"{module.__name__} {module.__version__}" for module in beneath)
    return {**build, "python": platform.python_version(), "numpy": np.__version__}


def _survey(framework: Framework, node: Node) -> dict[str, Any]:
    for plugin in node.plugins:
        try:
            importlib.import_module(plugin)
        except Exception as error:
            return {
                "refusal": f"the plugin {plugin} does not import: {type(error).__name__}: {error}"
            }
    try:
        devices = asdict(framework.survey(node))
    except (Unsupported, Missing) as refusal:
        return {"refusal": str(refusal)}
    if node.device == "cuda" and len(uuids := cuda_uuids()) == devices["count"]:
        devices["identities"] = uuids
    return {"devices": devices}
