# RUN: %python %s
"""The first screen of the README shows what its example gives."""
import os
import re
import shutil
from pathlib import Path

from tool import STAGE, execute, run

SOURCE = Path(os.environ["SOURCE"])
shutil.copy(SOURCE / "docs/examples/contracts/matmul.c", ".")
said = run("check", "matmul.c", "--analyze", "--", "-DMISTAKE").stdout
run("cc", "gcc", "matmul.c", f"-I{STAGE}/include", f"-L{STAGE}/lib", "-lcheck_op_params")
said += execute("./a.out").stdout
shown = re.findall(r"^matmul[.:].*", (SOURCE / "README.md").read_text(), re.M)
assert len(shown) == 5 and all(line in said for line in shown), said
