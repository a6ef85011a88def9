# RUN: %python %s
"""Neither threads nor shared preambles change the findings."""
import os
import shutil
from random import Random

from generate import project
from tool import run

project(Random(3), 48, is_faulty=True)

# These two folders have no headers, and find a's through -I.
for folder in ["c", "d"]:
    shutil.copytree("b", folder, ignore=shutil.ignore_patterns("*.h"))


def report(jobs, **variables):
    done = run("check", ".", "--format=json", "--rule=missing-annotation=warning", f"-j{jobs}", "--", "-Ia",
               status=1, env={**os.environ, **variables})
    return done.stdout, done.stderr


# With nowhere to save a preamble, every file gets a plain parse.
plain = report(1, TMPDIR="/nowhere")
os.mkdir(".temporary")
os.utime(".temporary", (0, 0))
for jobs in [1, 2, 7]:
    assert report(jobs, TMPDIR=".temporary") == plain, jobs
assert os.stat(".temporary").st_mtime > 0 and os.listdir(".temporary") == []
