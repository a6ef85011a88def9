# RUN: %python %s
# UNSUPPORTED: sanitizers
"""Past each limit comes a refusal that names it, under a cap on memory and processor time."""
import resource
from pathlib import Path

from tool import HEAD, run


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (512 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def refused(message, *arguments, status=2, **options):
    done = run(*arguments, status=status, preexec_fn=cap, **options)
    assert message in done.stdout + done.stderr, done.stderr


Path("op.c").write_text(HEAD + f"CHECK_OP_PARAMS({', '.join(['UNCHECKED'] * 50000)}) int op(int n);")
refused("limit of 256 kinds", "check", "op.c", status=1)

with open("op.c", "wb") as huge:
    huge.truncate(2**40)
refused("limit of 64 MiB", "check", "op.c")
refused("limit of 64 MiB", "lsp", status=1, input=b"Content-Length: 1000000000000\r\n\r\n" + b" " * 2**20)

Path("op.c").write_text("")
for depth in range(17):
    Path(f"{depth}.rsp").write_text(f"@{depth + 1}.rsp" if depth < 16 else "-DX")
run("check", "op.c", "--", "@1.rsp")
refused("limit of 16 levels", "check", "op.c", "--", "@0.rsp")
for depth in range(16):
    Path(f"{depth}.rsp").write_text(f"@{depth + 1}.rsp " * 50)
refused("limit of 1024 files", "check", "op.c", "--", "@1.rsp")

config = Path(".check-op-params.yaml")
config.write_text("#" * 2**20)
run("check", "op.c")
config.write_text("#" * (2**20 + 1))
refused("limit of 1 MiB", "check", "op.c")
config.write_text("exclude: " + "[" * 500000)
refused("limit of 32 levels", "check", "op.c")
config.write_text("exclude:\n- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99)))
refused("must be a string", "check", "op.c")
