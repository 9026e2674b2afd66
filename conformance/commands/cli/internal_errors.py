"""Says that we have failed ourselves. It imports little, since importing may be what failed."""

import contextlib
import os
import resource
import sys
from collections.abc import Iterator

from .exit_codes import NO_VERDICT


def memory_hint() -> str:
    """A sentence to append to a failure's message, if the process's memory is limited."""
    for kind, flag in ((resource.RLIMIT_AS, "-v"), (resource.RLIMIT_DATA, "-d")):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            return f" `ulimit {flag}` allows {limit >> 20:,} MB of memory, which may be too little."
    return ""


def show_traceback(error: Exception) -> None:
    """Where the lack of memory is plain, the place at which it ran out helps nobody."""
    if isinstance(error, MemoryError) or "failed to map segment" in str(error):
        print("There is not enough memory.", file=sys.stderr)
        return
    import traceback

    # An exception may quote a rank, whose control characters a terminal would obey.
    text = "".join(traceback.format_exception(error))
    shown = (sign if sign.isprintable() or sign == "\n" else ascii(sign)[1:-1] for sign in text)
    print("".join(shown), file=sys.stderr)


def announce_failure() -> None:
    with contextlib.suppress(Exception):
        message = f"ERROR: ddp-conformance itself failed, so there is no verdict.{memory_hint()}"
        print(message, file=sys.stderr, flush=True)


@contextlib.contextmanager
def catching_native_exits() -> Iterator[None]:
    """NumPy's OpenBLAS calls C's `exit(1)` when it gets no memory, which Python never hears of."""
    import ctypes

    libc, is_watching = ctypes.CDLL(None), True
    if not hasattr(libc, "gnu_get_libc_version"):  # no other C library can remove a handler again
        yield
        return

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p)  # type: ignore[untyped-decorator]
    def on_exit(_: object) -> None:
        if is_watching:
            try:
                announce_failure()
            finally:
                os._exit(NO_VERDICT)

    owner = ctypes.cast(on_exit, ctypes.c_void_p)
    libc["__cxa_atexit"](on_exit, None, owner)
    try:
        yield
    finally:
        is_watching = False
        libc["__cxa_finalize"](owner)  # it calls the handler, and removes it
