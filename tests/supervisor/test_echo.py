"""The ranks' output, as it is shown while they run."""

from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.supervisor.jobs.echo import Echo

OUTPUT = "hello from é\r\n1 %\r2 %\nno end".encode()


@settings(derandomize=True)
@given(st.sets(st.integers(1, len(OUTPUT) - 1)))
def test_lines_stay_whole_however_they_arrive(cuts):
    shown = []
    echo = Echo(shown.append, str)
    for start, end in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True):
        echo("a", OUTPUT[start:end])
    echo.flush()
    assert shown == ["[a] hello from é\n", "[a] 2 %\n", "[a] no end\n"]


def test_a_terminal_shows_a_bar_as_it_moves_and_other_lines_above_it():
    shown = []
    echo = Echo(shown.append, str, width=10)
    for process, data in [("a", b"\r1 % of all"), ("b", b"news\n"), ("a", b"\r2 %"), ("a", b"\n")]:
        echo(process, data)
    drawn = "".join(shown).split("\r\x1b[K")
    assert drawn == ["", "[a] 1 % o", "[b] news\n", "[a] 2 %", "[a] 2 %\n"]


def test_a_bar_below_another_keeps_to_one_line():
    shown = []
    Echo(shown.append, str)("a", b"".join(b"\n\r%d %%\x1b[A" % n for n in range(9)) + b"\rend\n")
    assert shown == ["[a] \n", "[a] end\n"]
