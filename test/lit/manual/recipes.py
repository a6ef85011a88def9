# RUN: %python %s
"""The steps that the manual gives for GitHub end as it says, in the shell that GitHub uses."""
import json
import os
import re
from pathlib import Path

from tool import HEAD, RELU, execute

DOCS = Path(os.environ["SOURCE"]) / "docs"
PAGE = (DOCS / "ci.md").read_text() + (DOCS / "fuzzing.md").read_text()


def steps(name):
    return re.findall(r"^- run: (.*)", re.search(f"<!-- recipe: {name} -->\n```yaml\n(.*?)```", PAGE, re.S)[1], re.M)


def step(command, status):
    return execute("bash", "-e", "-c", command, status=status)


Path("build").mkdir()
Path("build/compile_commands.json").write_text(
    json.dumps([{"directory": os.getcwd(), "file": "op.c", "arguments": ["cc", "-c", "op.c"]}]))
(annotate, decide), (scan,) = steps("annotations"), steps("scanning")

Path("op.c").write_text(HEAD + "".join(RELU.replace("relu", f"op{n}").replace("_INPUT", "") for n in range(12)))
assert step(annotate, 0).stdout.startswith("::error file=op.c,")
assert step(decide, 1).stdout.count(": error: ") == 12
step(scan, 0)
assert json.loads(Path("ops.sarif").read_text())["runs"][0]["invocations"][0]["executionSuccessful"]

Path("op.c").write_text('#include "gone.h"\n')
assert "gone.h" in step(scan, 1).stderr

Path("op.c").write_text((DOCS / "examples/demo/add.c").read_text())
assert step(*steps("fuzzing"), 1).stdout.startswith("::error file=op.c,") and Path("crashes/add-crash-1.c").exists()
