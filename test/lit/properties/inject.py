# RUN: %python %s
"""inject changes only stubs, equals its patch, and changes nothing the second time."""
import re
from random import Random

from generate import project
from tool import execute, run

paths = project(Random(1), 24, is_faulty=False)
before = [path.read_bytes() for path in paths]
patch = run("inject", "--diff", ".", status=1).stdout.encode(errors="surrogateescape")
execute("git", "apply", input=patch)
patched = [path.read_bytes() for path in paths]
execute("git", "apply", "--reverse", input=patch)

run("inject", ".")
assert [path.read_bytes() for path in paths] == patched
assert run("inject", "--diff", ".").stdout == ""
for old, new in zip(before, patched):
    assert new.count(b"COP_GUARD") >= 3
    assert new.count(b"\r\n") == (new.count(b"\n") if b"\r\n" in old else 0)
    pieces = re.split(rb"\s*COP_GUARD\(.*?\);\s*", new, flags=re.S)
    assert re.fullmatch(rb"\s*".join(map(re.escape, pieces)), old), new
