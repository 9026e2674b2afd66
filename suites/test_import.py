"""Before any rank can train, a script has to get past its imports."""

import os
import subprocess
import sys

from conformance import assert_equal, must, needs

#: A lone process must not think that it is one of the world's ranks.
KEPT_VARIABLES = ("PATH", "HOME", "TMPDIR", "LANG", "LC_", "LD_", "PYTHON")
NO_TEST = 77
PROGRAM = """
import sys
if "zlib" in (*sys.builtin_module_names, *sys.modules):
    sys.exit({no_test})
import {module}, zlib
assert zlib.decompress(zlib.compress(b"ab" * 99)) == b"ab" * 99
"""


def import_first(rank, module):
    """Ranks have long had zlib, so a new interpreter tries it, and rank 0 shares its fate."""
    if rank.index:
        return 0
    program = PROGRAM.format(module=module, no_test=NO_TEST)
    variables = {
        name: value for name, value in os.environ.items() if name.startswith(KEPT_VARIABLES)
    }
    code = subprocess.call([sys.executable, "-c", program], env=variables)
    if code < 0:
        os.kill(os.getpid(), -code)
    return code


@must("The framework can be a script's first import, and the standard library's zlib still works.")
@needs(slow=True)
def test_framework_before_zlib(world):
    codes = world.run(import_first, world.module)
    if codes[0] == NO_TEST:
        world.skip("this Python has zlib before any import")
    assert_equal(codes, 0, "the script's exit code")
