"""A plugin after which a rank outlives SIGINT, so that its launcher has to kill it."""

import signal

signal.signal(signal.SIGINT, signal.SIG_IGN)
