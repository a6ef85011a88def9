# RUN: %python %s
"""Follows the page on adopting the tool, step by step, and holds the library to what the page shows."""
import os
import re
import shutil
from pathlib import Path

from tool import execute, run

DOCS = Path(os.environ["SOURCE"], "docs")
STEPS = (DOCS / "adopting.md").read_text().partition("## 6.")[0]
shutil.copytree(DOCS / "examples/tiny", ".", dirs_exist_ok=True)


def squeezed(text):
    return "".join(text.split())


said = ""
for note, language, text in re.findall(r"(?:<!-- ([^\n]*) -->\n)?```(\w*)\n(.*?)```", STEPS, re.S):
    action, _, subject = note.partition(": ")
    if language == "sh":
        done = execute("bash", "-e", "-c", text, status=1 if "--diff" in text else 0)
        said = done.stdout + done.stderr
    elif action == "append":
        Path(subject).write_text(Path(subject).read_text() + text)
    elif action == "insert":
        name, anchor = subject.split(", after: ")
        Path(name).write_text(Path(name).read_text().replace(anchor + "\n", f"{anchor}\n{text}", 1))
    elif action == "gives":
        assert squeezed(text) in squeezed(Path(subject).read_text()), Path(subject).read_text()
    elif not language:
        assert text in said, said

assert "100% tests passed" in said and "(E800" not in said, said
run("check", "--analyze", "--warnings-as-errors")
assert run("infer", "--diff").stdout == ""
