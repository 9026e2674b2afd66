"""What is recorded about a build, a rank and a case."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from conformance.interface.nodes import DDP

from .signatures import Signature, signature_for
from .status import Status

Dataclass = TypeVar("Dataclass")
#: Where each thread begins in the stack of a rank that did not raise.
THREAD_HEADING = re.compile(r"^(?=(?:Current thread|Thread) 0x)", re.MULTILINE)
_END_OF_SENTENCE = re.compile(r"(?<=[.!?]) (?=[A-Z`])")


def first_sentence(reason: str) -> str:
    """That of a known issue's reason says what happens, and the rest why."""
    return _END_OF_SENTENCE.split(reason)[0]


@dataclass(frozen=True)
class Build:
    """What tells two builds of one version apart. A source build has no distribution."""

    distribution: str | None
    version: str
    commit: str | None
    wheel_sha256: str | None
    python: str
    numpy: str
    #: For a stack, the framework that it runs on, and its version.
    beneath: str = ""

    def __str__(self) -> str:
        commit = [f"commit {self.commit[:10]}"] if self.commit else []
        wheel = [f"wheel {self.wheel_sha256[:10]}"] if self.wheel_sha256 else []
        release = f"{self.distribution or 'source build'} {self.version}"
        if self.beneath:
            release += f" on {self.beneath}"
        return ", ".join([release, *commit, *wheel, f"Python {self.python}", f"NumPy {self.numpy}"])


@dataclass(frozen=True)
class RankReport:
    """One rank at the moment of the verdict."""

    index: int
    state: str
    location: str = ""
    stack: str = ""
    native_stack: str = ""
    output: str = ""
    #: It failed only because a peer had.
    set_aside: bool = False
    #: Empty for the machine that ran the tests.
    host: str = ""

    @property
    def name(self) -> str:
        name = f"rank {self.index}" if self.index >= 0 else "a process"
        return f"{name} on {self.host}" if self.host else name

    @property
    def headline(self) -> str:
        aside = "   (set aside: it followed from the first fault)" if self.set_aside else ""
        return f"{self.state}   {self.location}".rstrip() + aside


@dataclass(frozen=True)
class KnownMatch:
    """The known issue that covers a result's case and target."""

    status: str
    reason: str
    #: Whether the result is the one that was recorded.
    as_recorded: bool
    link: str | None = None
    workaround: str | None = None
    #: The defect does not show in every run, so a pass proves little.
    is_race: bool = False
    #: Where the framework itself admits to this limit.
    documented: str | None = None
    #: The release that it was recorded for, if nobody has done so for the result's own.
    carried_from: str | None = None
    #: Results of earlier suites have neither.
    id: str = field(default="", compare=False)
    title: str = field(default="", compare=False)

    @property
    def cause(self) -> str:
        documented = f" (Documented: {self.documented})" if self.documented else ""
        carried = f" (Cause carried over from {self.carried_from}.)" if self.carried_from else ""
        return self.reason + documented + carried


@dataclass(frozen=True)
class ResultWarning:
    """A likely mistake that can also be intended. It leaves the status as it is."""

    kind: str
    text: str


@dataclass(frozen=True, slots=True)  # with a dictionary, each would take 1.5 kB more
class Result:
    case: str
    target: str
    framework: str
    version: str
    nproc: int
    status: Status
    summary: str
    level: str | None = None
    promise: str | None = None
    launcher: str = "direct"
    #: The `nproc` ranks are spread evenly over so many.
    hosts: int = 1
    device: str = "cpu"
    backend: str = ""
    strategy: str = DDP
    seconds: float = 0.0
    details: str = ""
    culprit: int | None = None
    ranks: tuple[RankReport, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[ResultWarning, ...] = ()
    #: Libraries or calls that the adapter used where a reader would not assume them.
    routes: tuple[str, ...] = ()
    stands_in: str | None = None
    observation: Any = None
    #: How often each status came up in the attempts that count.
    attempts: dict[str, int] = field(default_factory=dict)
    flaky: bool = False
    known_issue: KnownMatch | None = None
    #: That of another release, which fails in the same way. It changes no exit code.
    carried_over: KnownMatch | None = None
    #: Whether the case makes sense at this rank count. If not, its skip leaves no gap.
    applies: bool = True
    #: The file of a test that is not bundled.
    file: str | None = None
    #: A user's script and its arguments.
    command: tuple[str, ...] = ()
    #: Known issues that the evidence from a script resembles.
    likely_issues: tuple[str, ...] = ()
    #: Every failure has one, also one that is the answer of an `observe` case.
    signature: Signature | None = None
    #: If it is `unsupported`: a recorded release in which it works.
    lost_from: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "signature", signature_for(self))

    @property
    def key(self) -> tuple[str, str, int]:
        """Its cell of the matrix."""
        return self.case, self.target, self.nproc

    @property
    def line(self) -> str:
        """Its target without the version, so the same from one release to the next."""
        strategy = f":{self.strategy}" if self.strategy != DDP else ""
        device = f" on {self.device}" if self.device != "cpu" else ""
        hosts = f", {self.hosts} hosts" if self.hosts > 1 else ""
        return self.framework + strategy + device + hosts

    @property
    def release(self) -> str:
        """The version without its local part, such as `+cpu`."""
        return self.version.partition("+")[0]

    @property
    def is_on_devices_or_hosts(self) -> bool:
        return self.device != "cpu" or self.hosts > 1

    @property
    def was_retried_in_vain(self) -> bool:
        """It was seen once, and the attempt to confirm it gave no verdict."""
        return self.attempts.get(self.status.value) == 1 and len(self.attempts) > 1

    @property
    def has_verdict(self) -> bool:
        return self.status.is_verdict

    @property
    def behaviour(self) -> str:
        """What must be equal for two targets to behave alike."""
        return f"= {self.summary}" if self.status is Status.OBSERVED else self.status.value

    @property
    def is_race(self) -> bool:
        """A known issue says that another run may well give another status."""
        return bool(self.known_issue and self.known_issue.is_race)

    @property
    def is_as_recorded(self) -> bool:
        return self.recorded_issue is not None

    @property
    def recorded_issue(self) -> KnownMatch | None:
        """The known issue, if it explains this result."""
        return self.known_issue if self.known_issue and self.known_issue.as_recorded else None

    @property
    def explanation(self) -> KnownMatch | None:
        return self.recorded_issue or self.carried_over

    @property
    def is_unexpected(self) -> bool:
        """A defect that nobody recorded, lost support, or a record that no longer holds."""
        if self.is_as_recorded or not self.has_verdict:
            return False
        return self.status.is_defect or bool(self.known_issue or self.lost_from)

    def to_json(self) -> dict[str, Any]:
        nested = {
            "status": self.status.value,
            "signature": self.signature and self.signature.to_json(),
            "ranks": tuple(map(asdict, self.ranks)),
            "warnings": tuple(map(asdict, self.warnings)),
            "known_issue": self.known_issue and asdict(self.known_issue),
            "carried_over": self.carried_over and asdict(self.carried_over),
        }
        return {name: getattr(self, name) for name in self.__dataclass_fields__} | nested

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        nested = {
            "status": Status(data["status"]),
            "signature": data.get("signature") and Signature.from_json(data["signature"]),
            "ranks": tuple(from_known_keys(RankReport, rank) for rank in data.get("ranks", ())),
            "warnings": tuple(from_known_keys(ResultWarning, x) for x in data.get("warnings", ())),
        }
        for key in ("notes", "routes", "command", "likely_issues"):
            nested[key] = tuple(data.get(key, ()))
        for key in ("known_issue", "carried_over"):
            nested[key] = data.get(key) and from_known_keys(KnownMatch, data[key])
        return from_known_keys(cls, {**data, **nested})


def from_known_keys(kind: type[Dataclass], data: dict[str, Any]) -> Dataclass:
    """A later release may add keys without changing the format version."""
    names = kind.__dataclass_fields__  # type: ignore[attr-defined]
    return kind(**{name: value for name, value in data.items() if name in names})
