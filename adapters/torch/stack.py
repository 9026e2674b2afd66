"""What the training stacks on top of torch have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conformance.interface.features import Feature, Subject
from conformance.interface.framework import Framework, Recipe
from conformance.interface.nodes import DDP, Node
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing

from . import Torch
from .transformers_zoo import ZOO

if TYPE_CHECKING:
    from conformance.interface.spelling import Spelling

    from .loops import TorchFitter
    from .pipelines import StackFeeder
    from .stack_trainer import StackTrainer


class Stack(Torch):
    """A fitter, a feeder and a trainer of real models are all that its ranks add to torch's."""

    beneath = "torch"
    subjects: tuple[Subject, ...] = tuple(x for x in Subject if x is not Subject.CORE)
    sweep_words = ""
    zoo = ZOO
    api_names = {}
    strategies = Framework.strategies
    lacks = {Feature.TOKEN_AVERAGING: "it leaves the loss to the script"}
    inherits_known_issues = False
    warm_up_seconds = 2  # for importing the zoo
    #: Its first release of 2024. Those before it get a torch of their time.
    first_of_2024: tuple[int, ...]
    #: Later releases of these could fail a case, and the stack would get the blame.
    zoo_packages: tuple[str, ...] = ("transformers<5.27.2", "peft<0.22.1")
    data_packages: tuple[str, ...] = ("datasets<5.2.1", "torchdata<0.11.1")

    def words_under(self, strategy: str) -> str:
        return self.sweep_words

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        torch = Torch.default_version if release >= self.first_of_2024 else "2.1.2"
        return Recipe(
            size="up to 0.4 GB, beside a torch that is shared",
            requirements=(f"torch=={torch}", *self.requirements(release)),
            optional=(*self.zoo_packages, *self.data_packages),
        )

    def requirements(self, release: tuple[int, ...]) -> tuple[str, ...]:
        """What a release needs besides torch, and does not ask for itself."""
        return ()

    def variables(self, node: Node) -> dict[str, str]:
        """Arrow, which `datasets` imports, would start a thread, and so prevent forking."""
        quiet = {"JE_ARROW_MALLOC_CONF": "background_thread:false"} if node.backend else {}
        return {**super().variables(node), **quiet}

    def spelling(self, strategy: str) -> Spelling:
        """Only for starting the scripts of known issues. A loop cannot be printed."""
        return super().spelling(DDP)

    def describe(self) -> tuple[str, str | None]:
        self.preload()
        return Framework.describe(self)

    def preload(self) -> None:
        super().preload()
        self.fitter_class()

    def load(self, index: int, node: Node) -> Rank:
        from .rank import StackRank

        return StackRank(index, node, self)

    def fitter_class(self) -> type[TorchFitter]:
        """Import the stack."""
        raise NotImplementedError

    def trainer_class(self, strategy: str) -> type[StackTrainer]:
        """Its route for real models."""
        raise Missing(f"the adapter does not implement {type(self).__name__}.trainer_class()")

    def feeder_class(self) -> type[StackFeeder]:
        """Its route for data."""
        raise Missing(f"the adapter does not implement {type(self).__name__}.feeder_class()")
