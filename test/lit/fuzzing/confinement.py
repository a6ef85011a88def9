# RUN: %python %s
"""An op runs in a folder of its own, and neither that nor a child outlives the command."""
import os
import signal
import subprocess
import time
from pathlib import Path

from fuzzing import crashes
from tool import HEAD

TEMPORARY = Path("temporary").resolve()
TEMPORARY.mkdir()
ENVIRONMENT = {**os.environ, "TMPDIR": str(TEMPORARY)}


def processes_within():
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] if os.readlink(link).startswith(str(TEMPORARY)) else []
        except OSError:
            pass
    return found


Path("op.c").write_text(HEAD + """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int writes(int n) { FILE *log = fopen("log", "w"); printf("%d\\n", n + getchar()); return fclose(log); }
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0))
int is_greedy(int n) { char *all = malloc(n * 4096L + 1); if (all) all[n * 4096L] = 1; free(all); return 0; }
""")
assert crashes("op.c", "--calls", "300", env=ENVIRONMENT) == []
assert not Path("log").exists() and not list(TEMPORARY.iterdir())

Path("op.c").write_text(HEAD + """#include <fcntl.h>
#include <unistd.h>
CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int waits(int n) { if (fork() == 0) creat("started", 0600); for (;;) pause(); }
""")
tool = subprocess.Popen(["check-op-params", "fuzz", "op.c"], env=ENVIRONMENT,
                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
while not list(TEMPORARY.glob("*/*/started")):
    assert tool.poll() is None
    time.sleep(.02)
assert processes_within()
tool.send_signal(signal.SIGINT)
assert tool.wait() == -signal.SIGINT and not list(TEMPORARY.iterdir())
for _ in range(500):
    time.sleep(.01 if processes_within() else 0)
assert not processes_within()
