"""Prints the functions that the framework exports for communication, unless they are watched."""

import importlib
import inspect
import sys

MODULES = {
    "torch": ["distributed", "distributed._functional_collectives"],
    "paddle": ["distributed", "distributed.communication.stream"],
    "oneflow": ["comm"],
}
SIGNS = {"group", "process_group", "src", "dst", "p2p_op_list"}

for module in MODULES[sys.argv[1]]:
    for name, function in list(vars(importlib.import_module(f"{sys.argv[1]}.{module}")).items()):
        if inspect.isroutine(function) and not name.startswith(("_", "legacy_")):
            code = getattr(function, "__code__", None)
            communicates = module == "comm" or (
                code and SIGNS & {*inspect.signature(function).parameters}
            )
            if communicates and not (code and code.co_name == "watched"):
                print("unwatched:", name)
