"""What crosses to another host: code that is never stale, and messages among a shell's chatter."""

import pytest

from conformance.errors import SetupError
from conformance.targets.hosts import code_sync
from conformance.targets.hosts.agent import copies, wire
from conformance.targets.hosts.host import Host


class WithOlderFile(Host):
    name = "beta"

    def __init__(self, path):
        self.path = path

    def ask(self, function, *args):
        if function is copies.has_the_same:
            return str(self.path) not in args[1]
        return function(*args)


@pytest.mark.parametrize("name", ["train.py", "configs/small.yaml"])
def test_a_stale_file_is_never_used_in_place(tmp_path, monkeypatch, name):
    project = tmp_path / "project"
    for path in (project / name, *(project / f"a/deep/{n}.jpg" for n in range(20))):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("new")
    host, prefix = WithOlderFile(project / name), str(tmp_path / "copy")
    assert code_sync.CodeSync(host, prefix).carry(str(project)) == f"{prefix}{project}"
    monkeypatch.setattr(code_sync, "_MOST_ENTRIES", 10)
    with pytest.raises(SetupError, match="is not on beta as it is here, and is too large"):
        code_sync.CodeSync(host, prefix).carry(str(project))


def test_a_login_script_may_print_anything():
    chatter = b"Activated ddp-conformance 0.1.0\n\xff no line break"
    assert wire.Lines().feed(chatter + wire.line("returned", 0)) == [("returned", 0)]
