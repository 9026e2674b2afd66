"""Reads the stacks that processes have dumped, and tells whose code they are in."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from conformance.interface.events import Place
from conformance.interface.places import is_installed
from conformance.results.result import THREAD_HEADING
from conformance.supervisor.history.events import STACKS
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState
from conformance.supervisor.jobs.findings import Request
from conformance.supervisor.jobs.paths import without_copies

_FRAME = re.compile(r'File "(.*)", line (\d+)')
_PROCESS_CODE = "multiprocessing/process.py"
_QUEUE_CODE = re.compile(r"/multiprocessing/(queues|connection|synchronize)\.py$")
_THREAD_ID = re.compile(r"hread (0x[0-9a-f]+)")


def request(
    history: History, what: str, processes: Iterable[ProcessState], age: float = 0
) -> Request | None:
    """For those of whom the history has no such evidence, or only older than `age`."""
    sources = [
        process.source
        for process in processes
        if what not in process.evidence or history.now - process.evidence[what][0] > age
    ]
    return Request(what, sources) if sources else None


def dump_of(process: ProcessState) -> str:
    """That of its crash, or else the one that it gave since it last spoke."""
    dump = without_copies(process.stacks.text())
    crash = dump.rfind("Fatal Python error")
    if crash >= 0:
        return dump[crash:]
    return dump if STACKS in process.evidence else ""


def frames_by_thread(process: ProcessState) -> dict[int, list[Place]]:
    """By Python's id for each thread, outermost frame first. The main thread comes last."""
    threads = THREAD_HEADING.split(dump_of(process))
    return {
        int(found[1], 16): _frames(thread)
        for thread in threads
        if (found := _THREAD_ID.search(thread))
    }


def busy_workers(history: History, process: ProcessState) -> Iterator[tuple[Place, ...]]:
    """The frames of its forked children, unless they wait for work. Outermost first."""
    for thread in THREAD_HEADING.split(without_copies(process.worker_stacks.text())):
        frames = _frames(thread)
        # Those before the child's start are its parent's, from the moment of the fork.
        starts = [n for n, (file, _) in enumerate(frames) if file.endswith(_PROCESS_CODE)]
        childs_frames = tuple(frames[starts[-1] + 1 :]) if starts else ()
        files = [file for file, _ in childs_frames]
        is_in_users_code = any(is_users(history, file) for file in files)
        if files and (is_in_users_code or not any(map(_QUEUE_CODE.search, files))):
            yield childs_frames


def library_frame(history: History, process: ProcessState) -> Place | None:
    """The innermost one of a library, such as a trainer, that the user's last line has called."""
    if process.inside:
        return process.inside.library
    inner = itertools.takewhile(
        lambda place: not is_users(history, place[0]), main_frames(process)[::-1]
    )
    foreign = (
        place
        for place in inner
        if not (is_frameworks(history, place[0]) or is_ours(history, place[0]))
    )
    return next((place for place in foreign if "-packages/" in place[0]), None)


def main_frames(process: ProcessState) -> Sequence[Place]:
    if process.raised:
        return process.raised.frames
    return next(reversed(frames_by_thread(process).values()), [])


def is_frameworks(history: History, file: str) -> bool:
    locations = tuple(f"{process.framework_folder}/" for process in history.processes.values())
    return f"{file}/".startswith(locations)  # a framework may be a single file


def is_ours(history: History, file: str) -> bool:
    return file.startswith(tuple(history.job.our_folders))


def is_users(history: History, file: str) -> bool:
    return not (is_installed(file) or is_ours(history, file) or is_frameworks(history, file))


def waits_in_framework(history: History, process: ProcessState) -> bool:
    """Whether its wait is the framework's, and not one that the user's code chose."""
    frames = main_frames(process)
    return bool(process.inside or (frames and is_frameworks(history, frames[-1][0])))


def is_exiting(history: History, process: ProcessState) -> bool:
    """A world's rank has then given its last answer. Of a script, only its stack tells."""
    if not history.job.is_script:
        return history.request.is_last and process.answer is not None
    if process.inside or not process.is_followed or STACKS not in process.evidence:
        return False
    files = [file for file, _ in main_frames(process)]
    if not files:  # Python has shut down, or else the dump never came
        return bool(process.finished or process.asked_to_exit)
    # runpy runs an installed module under -m.
    is_at_work = any("runpy" in file or is_users(history, file) for file in files)
    return not (is_at_work or _runs_a_target(files))


def _runs_a_target(files: Sequence[str]) -> bool:
    """`Process._bootstrap` is in `Process.run`, whose target may be a library's loop."""
    pairs = itertools.pairwise(files)
    return any(outer == inner and outer.endswith(_PROCESS_CODE) for outer, inner in pairs)


def _frames(thread: str) -> list[Place]:
    return [(_unescape(file), int(line)) for file, line in reversed(_FRAME.findall(thread))]


def _unescape(file: str) -> str:
    """faulthandler writes only ASCII."""
    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U([0-9a-f]{8}))"
    return re.sub(escape, lambda match: chr(int(match[match.lastindex or 0], 16)), file)
