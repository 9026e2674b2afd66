"""Puts a job into a network namespace, where the ports that its ranks open reach nobody else.

As a script, it takes the job's folder, enters, and runs the rest of its arguments as a command.
It needs the standard library alone.
"""

from __future__ import annotations

import ctypes
import fcntl
import os
import socket
import struct
import sys
from pathlib import Path

#: `CLONE_NEW…` flags, by their names in /proc. The user namespace gives the right to the others.
_USER, _OTHERS = {"user": 0x10000000}, {"net": 0x40000000, "uts": 0x04000000}
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1
_CAPABILITY_VERSION = 0x20080522
_OF_OTHER_NETWORKS = ("NCCL_COMM_ID", "NCCL_NET", "NCCL_SOCKET_FAMILY", "UCX_NET_DEVICES")
_libc = ctypes.CDLL(None, use_errno=True)


def enter(folder: str) -> None:
    """The first of a job's reapers makes the namespaces, and leaves a link for the others."""
    link, own_user = Path(folder, "namespaces"), _identity("/proc/self/ns/user")
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if link.is_symlink():
            _join(link)
        else:
            _create()
            link.symlink_to(f"/proc/{os.getpid()}/ns")
    finally:
        os.close(lock)
    if os.getuid() and _identity("/proc/self/ns/user") != own_user:
        # A forked rank would keep all rights over the namespace, and over its user's files.
        _call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))


def on_loopback(variables: dict[str, str]) -> dict[str, str]:
    """A cluster's settings name network cards and addresses that a private network lacks."""
    return {
        name: "lo" if name.endswith("_IFNAME") else value
        for name, value in variables.items()
        if name not in _OF_OTHER_NETWORKS
    }


def _create() -> None:
    user, group, others = os.geteuid(), os.getegid(), sum(_OTHERS.values())
    if _libc.unshare(others):
        _call("unshare", _USER["user"] | others)
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        fcntl.ioctl(handle, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
    # Frameworks look the host's name up and bind its address, and neither would work in here.
    socket.sethostname("localhost")


def _join(namespaces: Path) -> None:
    for name in (*_USER, *_OTHERS):
        if _identity(namespaces / name) != _identity(f"/proc/self/ns/{name}"):
            with (namespaces / name).open() as namespace:
                _call("setns", namespace.fileno(), 0)


def _identity(namespace: str | Path) -> int:
    return Path(namespace).stat().st_ino


def _call(function: str, *arguments: int | bytes) -> None:
    if getattr(_libc, function)(*arguments):
        number = ctypes.get_errno()
        raise OSError(number, f"{function}: {os.strerror(number)}")


if __name__ == "__main__":
    try:
        enter(sys.argv[1])
        socket.gethostbyname(socket.gethostname())
    except OSError as error:
        sys.exit(error.strerror)
    if command := sys.argv[2:]:
        os.execv(command[0], command)
