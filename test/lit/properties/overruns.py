# RUN: %python %s
"""On random loop nests, `overrun` reports just what AddressSanitizer shows.

After --tighten, no call overruns an op whose contract was too lax, and every call that worked with
work to do still works.
"""
from random import Random

from nests import CALLS, outcomes, write_nests
from tool import diagnostics, run

COUNT = 40
flaws = write_nests(Random(5), COUNT)
before = outcomes(COUNT)
faulty = {n for n in range(COUNT) if "o" in before[n]}
reported = {int(found["op"][2:]) for found in diagnostics("ops.c", "--analyze") if found["rule"].endswith("overrun")}
assert reported == faulty and COUNT / 3 < len(faulty) < COUNT, (reported, faulty)

run("check", "ops.c", "--analyze", "--tighten")
for n, after in enumerate(outcomes(COUNT)):
    assert "o" not in after if flaws[n] == "lax" else after == before[n], n
    assert all(old != "w" or new == "w" or 0 in call[:3] for call, old, new in zip(CALLS, before[n], after)), n
