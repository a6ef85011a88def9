# RUN: %python %s
"""--fix reaches a fixed point, and reports what a plain check then would."""
from random import Random

from generate import project
from tool import STAGE, diagnostics, execute

paths = project(Random(2), 16, is_faulty=True)
options = [".", "--rule", "missing-annotation=warning"]
assert any(found["fixes"] for found in diagnostics(*options))
left = diagnostics("--fix", *options)
fixed = [path.read_bytes() for path in paths]
assert {found["rule"] for found in left} <= {"op-params-arity", "op-params-inactive-op"}
assert left == diagnostics(*options) == diagnostics("--fix", *options)
assert fixed == [path.read_bytes() for path in paths]
execute("gcc", "-fsyntax-only", f"-I{STAGE}/include", *paths)
