"""Chooses a rendezvous port that no other run on this machine will choose."""

import errno
import random
import socket

from ..interface.rendezvous import LOOPBACK

#: Below the range from which Linux numbers outgoing connections.
_PORTS = range(20_000, 32_000)


class Port:
    """The framework binds the port itself, much later, so a name in a shared namespace holds it.

    Some frameworks bind with SO_REUSEPORT: two worlds on one port would mix without an error.
    """

    def __init__(self) -> None:
        for self.number in random.SystemRandom().sample(_PORTS, 200):
            self._claim = socket.socket(socket.AF_UNIX)
            try:
                self._claim.bind(f"\0ddp-conformance-port-{self.number}")
                with socket.socket() as trial:
                    trial.bind((LOOPBACK, self.number))
                return
            except OSError as error:
                self._claim.close()
                if error.errno != errno.EADDRINUSE:
                    raise
        raise OSError(errno.EADDRINUSE, "no free port for the rendezvous")

    def release(self) -> None:
        self._claim.close()
