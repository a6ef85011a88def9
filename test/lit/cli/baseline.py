# RUN: %python %s
"""A baseline hides what it recorded, through edits, and nothing else."""
import json
import os
import resource
from pathlib import Path

from tool import HEAD, diagnostics, run

DIVIDES = "CHECK_OP_PARAMS(REQUIRED_ATTR_INT(max = 9))\nint old(int n)\n{\n    return 64 / n;\n}\n"
CALLS = "void f(void)\n{\n    old(10);\n    old(11);\n}\n"
OPTIONS = ["--analyze", "--rule", "missing-stub=off"]
SOURCE, KNOWN = Path("src/op.c"), Path("known.json")


def write(*more, **options):
    return run("check", "src", *OPTIONS, "--write-baseline", KNOWN, *more, **options)


def new_in(text, *more):
    SOURCE.write_bytes(text.encode())
    return [(each["rule"][10:], each["line"]) for each in diagnostics("src", *OPTIONS, "--baseline", KNOWN, *more)]


for folder in ["src", ".git"]:
    Path(folder).mkdir()
SOURCE.write_text(HEAD + DIVIDES + CALLS)
done = write("--warnings-as-errors")
assert not done.stdout and "3 written to known.json" in done.stderr
recorded = KNOWN.read_text()

# Users have stored this. It must never change.
ENTRY = '  {"file": "src/op.c", "op": "old", "param": "n", "rule": "op-params-%s", "fingerprint": "%s-1"}'
ENTRIES = [("argument", "dbd325f1d3ef1bee"), ("argument", "e475d6f1d8d157ad"), ("body-divisor", "46f91b8eeb4a27d7")]
STORED = '{"version": 1, "findings": [\n' + ",\n".join(ENTRY % each for each in ENTRIES) + "\n]}\n"
assert recorded.replace(', "found": []', "").replace(', "found": ["n"]', "") == STORED, recorded
KNOWN.write_text(STORED)
assert new_in(HEAD + DIVIDES + CALLS) == []
KNOWN.write_text(recorded)

# Each format has the same fingerprints.
stored = sorted(entry["fingerprint"] for entry in json.loads(recorded)["findings"])
gitlab, sarif = (json.loads(run("check", "src", *OPTIONS, "--format", name).stdout) for name in ["gitlab", "sarif"])
assert sorted(issue["fingerprint"] for issue in gitlab) == stored
assert sorted(each["partialFingerprints"]["checkOpParams/v1"] for each in sarif["runs"][0]["results"]) == stored
assert sorted(each["fingerprint"] for each in diagnostics("src", *OPTIONS)) == stored
assert (gitlab[0]["severity"], gitlab[0]["location"]) == ("minor", {"path": "src/op.c", "lines": {"begin": 5}})

# Edits elsewhere, another layout, another folder.
assert new_in("\ufeff" + (HEAD + "\n\n" + DIVIDES.replace("64", "128") + CALLS).replace("\n", "\r\n")) == []
assert new_in(HEAD + DIVIDES + CALLS.replace("    old(1", "\told (1"), "--warnings-as-errors") == []
assert "3 hidden by the baseline" in run("check", "op.c", *OPTIONS, "--baseline", "../known.json", cwd="src").stderr
assert new_in(HEAD + DIVIDES.replace("old", "fresh") + DIVIDES + CALLS) == [("body-divisor", 5)]
assert new_in(HEAD + DIVIDES + CALLS.replace("{", "{\n    old(12);")) == [("argument", 9)]
assert new_in(HEAD + DIVIDES + CALLS + CALLS.replace(" f(", " g(")) == [("argument", 14), ("argument", 15)]

# An error that leaves an op unguarded is neither recorded nor hidden.
SOURCE.write_text(HEAD + DIVIDES.replace("int n", "int n, int m"))
assert "op-params-arity" in write(status=1).stdout and json.loads(KNOWN.read_text())["findings"] == []
KNOWN.write_text(json.dumps({"version": 1, "findings": diagnostics("src")}))
assert new_in(SOURCE.read_text()) == [("arity", 3)]
assert new_in(SOURCE.read_text(), "--rule", "arity=warning").count(("arity", 3)) == 1
SOURCE.write_text(HEAD + DIVIDES)
write("--rule", "missing-stub=warning")
assert new_in(HEAD + DIVIDES, "--rule", "missing-stub=error") == [("missing-stub", 3)]

KNOWN.write_bytes(("\ufeff" + recorded.replace("\n", "\r\n\r\n")).encode())
assert new_in(HEAD + DIVIDES + CALLS) == []

CONFLICT = recorded.replace("[\n", "[\n<<<<<<< ours\n")
for text, cause, is_replaced in [("", "not valid JSON", True), (CONFLICT, "not valid JSON at line 2", True),
                                 ('{"version": 2}', "it has version 2", False), ("[]", "it is no baseline", False),
                                 ('{"version": 1, "findings": [7]}', 'finding 1 has no "fingerprint"', True),
                                 ("<<<<<<< ours\n" + recorded, "not valid JSON", True),
                                 ('{"findings": []}', "it is no baseline", False), (DIVIDES, "not valid JSON", False)]:
    KNOWN.write_text(text)
    done = run("check", "src", "--baseline", KNOWN, status=2)
    assert f"known.json: cannot use the baseline: {cause}" in done.stderr, done.stderr
    write(status=0 if is_replaced else 2)
    assert KNOWN.read_text() == (recorded if is_replaced else text)
assert "gone.json: cannot use the baseline: No such" in run("check", "src", "--baseline", "gone.json", status=2).stderr

# Whole or not at all.
KNOWN.write_text(CONFLICT)
assert "known.json: not written: it would lack" in write("gone.c", status=2).stderr
full = write(status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
assert "known.json: not written: File too large" in full.stderr
assert KNOWN.read_text() == CONFLICT and sorted(os.listdir()) == [".git", "known.json", "src"]
assert "no/b.json: not written: No such" in run("check", "src", "--write-baseline", "no/b.json", status=2).stderr
os.symlink("nowhere.json", "link.json")
assert "it is a link" in run("check", "src", "--write-baseline", "link.json", status=2).stderr
report = run("check", "src", "--baseline", "gone.json", "--format", "json", status=2).stdout
assert "gone.json" in json.loads(report)["failures"][0]
