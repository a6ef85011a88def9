# RUN: %python %s
"""Users' text stays text in each format."""
import json
from pathlib import Path

from tool import HEAD, run

NAME = "my ops/a,b:%\n算.c"
Path("my ops").mkdir()
Path(NAME).write_bytes(HEAD.encode() + '/*😀*/CHECK_OP_PARAMS(OPTIONAL_INPUT) int a(cop_tensor *x);\n'.encode()
                       + b'CHECK_OP_PARAMS("{0} 100% \xb5") int b(int x);\n')


def report(name):
    return run("check", "--format", name, NAME, "gone.c", status=2).stdout


found = json.loads(report("json"))
first, second = found["diagnostics"]
assert found["version"] == 1 and found["failures"] == ["gone.c: not checked: No such file or directory"]
assert (first["file"], first["line"], first["column"], first["op"], first["param"]) == (NAME, 2, 25, "a", None)
assert [(fix["column"], fix["end_column"], fix["text"]) for fix in first["fixes"]] == [(25, 39, "OPTION_INPUT")]
assert "{0} 100% \ufffd" in second["message"]

(sarif,) = json.loads(report("sarif"))["runs"]
first, second = sarif["results"]
place = first["locations"][0]["physicalLocation"]
assert place["artifactLocation"]["uri"] == "my%20ops/a%2Cb%3A%25%0A%E7%AE%97.c"
assert place["region"] == {"startLine": 2, "startColumn": 23, "endLine": 2, "endColumn": 37}
assert sarif["tool"]["driver"]["rules"][first["ruleIndex"]]["id"] == first["ruleId"]
assert first["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "OPTION_INPUT"}
assert "{{0}}" in second["message"]["text"] and not sarif["invocations"][0]["executionSuccessful"]

first, second, failure = report("github").splitlines()
assert first.startswith("::error file=my ops/a%2Cb%3A%25%0A算.c,line=2,") and "100%25" in second
assert failure.startswith("::error title=check-op-params::gone.c")
assert "a,b:%<0A>算.c:3:17: error: unknown kind '\"{0} 100% <B5>\"'" in report("text")
