"""What an adapter says about its framework before the framework is imported."""

from __future__ import annotations

import importlib
import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Callable, ContextManager, Mapping

from .features import Feature, Subject
from .nodes import DDP, Devices, Node
from .rank import Rank
from .refusals import Missing
from .rendezvous import master_variables
from .watching import Watcher
from .wrapping import NeutralOptions
from .zoo import Zoo

if TYPE_CHECKING:
    from .spelling import Spelling


@dataclass(frozen=True)
class Recipe:
    """How to build an environment for one release. NumPy and pytest are always added."""

    size: str = "size unknown"
    python: str = ">=3.8"
    requirements: tuple[str, ...] = ()
    #: Left out where no version fits the release or imports beside it, which skips some cases.
    #: Each is a requirement whose name is also the name that Python imports.
    optional: tuple[str, ...] = ()
    build_constraints: tuple[str, ...] = ()


class UnusableRelease(Exception):
    """The index has this version, but it is not a working framework."""


class Framework(ABC):
    """The class that an entry point of the group `ddp_conformance.adapters` names.

    The controller imports its module, so that module must not import the framework.
    A `known_issues.toml` beside it holds the framework's recorded defects. Besides the first four
    attributes, only `load` is required. Other methods either have a usual way, or make the cases
    that need them `skipped`; one that raises `Unsupported` makes them that.
    """

    name: str
    #: The name that Python imports.
    module: str
    #: The distributions that provide the module. Releases are installed from the first.
    distributions: tuple[str, ...]
    default_version: str
    aliases: tuple[str, ...] = ()
    #: Why the framework does not have each of these. Cases that rely on one are `unsupported`.
    lacks: Mapping[Feature, str] = {}
    #: Its ways of being data-parallel, each with what it lacks besides. The first is the default.
    strategies: Mapping[str, Mapping[Feature, str]] = {DDP: {}}
    #: The wrapper's options that never change a result. The sweeps cross each with their factors.
    neutral_options: Mapping[str, Mapping[str, Any]] = {}
    #: The bundled cases about anything else are out of its scope, and leave its column empty.
    subjects: tuple[Subject, ...] = tuple(x for x in Subject if x is not Subject.LOOP)
    #: The words of the data and crash sweeps that only some frameworks have, and it has.
    sweep_words: str = ""
    #: By a feature of `--uses`, what a script calls for it. Reports on porting name these.
    api_names: Mapping[str, str] = {}
    #: The architectures that `Rank.small_model` builds.
    zoo = Zoo()
    #: The strategies under which ranks can hold different experts of a real model.
    expert_strategies: tuple[str, ...] = ()
    #: For a training stack, the name of the framework that it runs on.
    beneath: str = ""
    #: The modules between the two, whose versions results record too.
    between: tuple[str, ...] = ()
    #: For one that is published only as source, the variables to build it with.
    build_variables: Mapping[str, str] | None = None
    #: For an adapter that extends another: whether that one's known issues hold for it too.
    inherits_known_issues = True
    #: Patterns of inherited variables that would disturb a launch.
    launch_variables: tuple[str, ...] = ()
    #: Patterns of variables that change the framework's behaviour. Results record them.
    settings: tuple[str, ...] = ()
    #: What its ranks communicate through on a CPU.
    cpu_backend: str = "default"
    #: By kind of device, the variable that hides all but some. Without one, worlds take turns.
    visibility_variables: Mapping[str, str] = {"cuda": "CUDA_VISIBLE_DEVICES"}
    #: Whether importing it dials rank 0, on the port that the launcher was given.
    connects_on_import = False
    #: Whether a process that has only run `preload` can be forked into any rank of any world.
    can_fork = False
    #: Whether a linear layer's weight has a row for each input, and not for each output.
    transposes_linear_weights = False
    #: About how many seconds new ranks spend on compiling again what used ones have kept.
    warm_up_seconds: float = 0
    #: The names of idle threads that it starts late and never ends. Others cost a case its world.
    kept_threads: tuple[str, ...] = ()
    #: Matches what a rank raises or prints because a peer went away.
    lost_peer: str = r"Connection (reset|closed) by peer|Broken pipe"

    def lacks_under(self, strategy: str) -> Mapping[Feature, str]:
        return {**self.strategies[strategy], **self.lacks}

    def subjects_under(self, strategy: str) -> tuple[Subject, ...]:
        """Data is loaded alike under every strategy, so only the first has those cases."""
        is_first = strategy == next(iter(self.strategies))
        return tuple(x for x in self.subjects if is_first or x is not Subject.DATA)

    def uses_under(self, strategy: str) -> tuple[str, ...]:
        """The features of `--uses` that a strategy brings with it."""
        return () if strategy == DDP else ("sharding",)

    def strategy_beneath(self, strategy: str) -> str | None:
        """For a stack: the strategy of the framework beneath that it goes through, if any."""
        return strategy

    def words_under(self, strategy: str) -> str:
        return self.sweep_words

    def has_words(self, strategy: str, *words: str) -> bool:
        return set(self.words_under(strategy).split()).issuperset(words)

    def options_under(self, strategy: str) -> NeutralOptions:
        """The neutral options, for an adapter whose strategies have different ones."""
        return self.neutral_options

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        """The environment for a release such as `(2, 6, 2)`, or `UnusableRelease`."""
        return Recipe()

    def ports(self, world_size: int) -> int:
        """How many ports in a row a world listens on, beginning with the node's."""
        return 1

    def variables(self, node: Node) -> dict[str, str]:
        """Variables for every process on a host, such as those that keep it on one interface."""
        return {}

    def cache_variables(self, folder: str) -> dict[str, str]:
        """Variables that keep its compiler's work there. The folder belongs to this one build."""
        return {}

    def log_variables(self, folder: str) -> dict[str, str]:
        """Variables that send the framework's own log files there, and not to the user's folder."""
        return {}

    def rank_variables(self, index: int, node: Node) -> dict[str, str]:
        """The variables that the framework's launcher would give this rank."""
        return master_variables(index, node)

    def launcher(self, node: Node) -> list[str]:
        """The arguments between `python` and a script that start this host's ranks."""
        raise Missing(f"the adapter does not implement {type(self).__name__}.launcher()")

    def restarting_launcher(self, node: Node, rendezvous: str) -> ContextManager[list[str]]:
        """As `launcher`, with one restart. It is entered in a rank, and may start a service."""
        raise Missing(f"the adapter does not implement {type(self).__name__}.restarting_launcher()")

    def spelling(self, strategy: str) -> Spelling | None:
        """How `repro` writes the framework's calls. Without it, `repro` writes a zipapp."""
        return None

    # This and the rest run in the target's interpreter.
    def describe(self) -> tuple[str, str | None]:
        """Import the framework, and return its version and commit."""
        return str(importlib.import_module(self.module).__version__), None

    def survey(self, node: Node) -> Devices:
        """Look for the node's kind of device and its backend. `Unsupported` says what is wrong."""
        raise Missing(f"the adapter does not implement {type(self).__name__}.survey()")

    def preload(self) -> None:
        """Import what most ranks need, without connecting, computing or starting a thread."""
        importlib.import_module(self.module)

    def fork(self) -> int:
        """Fork a process that has run `preload`, as `os.fork` does."""
        return os.fork()

    def launched_index(self) -> int:
        """The index that the launcher gave this process."""
        return int(os.environ["RANK"])

    @abstractmethod
    def load(self, index: int, node: Node) -> Rank:
        """Import the framework and return this rank, not yet connected."""

    def spawn(self, worker: Callable[..., Any], node: Node, *args: Any) -> None:
        """Call `worker(index, *args)` for this host's ranks, through the spawn function."""
        raise Missing(f"the adapter does not implement {type(self).__name__}.spawn()")

    def watch(self, watcher: Watcher) -> None:
        """Have a user's script, which has just imported the framework, report to the watcher."""
        raise Missing(f"the adapter does not implement {type(self).__name__}.watch()")
