"""Before any rank can train, a script has to get past its imports."""

import os
import subprocess
import sys

from conformance import assert_equal, must

#: A lone process must not think that it is one of the world's ranks.
KEPT_VARIABLES = ("PATH", "HOME", "TMPDIR", "LANG", "LC_", "LD_", "PYTHON")


def import_first(rank, module):
    """Ranks have long had zlib, so a new interpreter tries it, and rank 0 shares its fate."""
    if rank.index:
        return 0
    program = f"import {module}, zlib; assert zlib.decompress(zlib.compress(b'ab' * 99))[-1] == 98"
    variables = {
        name: value for name, value in os.environ.items() if name.startswith(KEPT_VARIABLES)
    }
    code = subprocess.call([sys.executable, "-c", program], env=variables)
    if code < 0:
        os.kill(os.getpid(), -code)
    return code


@must("The framework can be a script's first import, and the standard library's zlib still works.")
def test_framework_before_zlib(world):
    assert_equal(world.run(import_first, world.module), 0, "the script's exit code")
