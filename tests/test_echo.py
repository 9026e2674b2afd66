"""The ranks' output, as it is shown while they run."""

from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.jobs.echo import Echo

OUTPUT = "hello from é\r\n1 %\r2 %\nno end".encode()


@settings(derandomize=True)
@given(st.sets(st.integers(1, len(OUTPUT) - 1)))
def test_lines_stay_whole_however_they_arrive(cuts):
    shown = []
    echo = Echo(shown.append, str)
    for start, end in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True):
        echo("a", OUTPUT[start:end])
    echo.flush()
    assert shown == ["[a] hello from é\n", "[a] 1 %\n", "[a] 2 %\n", "[a] no end\n"]
