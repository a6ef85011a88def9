# RUN: %python %s
"""list --format json gives each contract as data."""
import json
from pathlib import Path

from tool import HEAD, run

Path("op.c").write_text(HEAD + """#define MOST 8
struct node { cop_tensor *in; };
CHECK_OP_PARAMS(REQUIRED_POINTER, REQUIRED_ATTR_LIST_INT(length = n), REQUIRED_ATTR_INT(min = 1, max = MOST),
                x = REQUIRED_INPUT(at = node->in, rank = 4), where = n != 3, on_failure = -1)
int tile(struct node *node, const int *repeats, int n) { return 0; }
CHECK_OP_PARAMS(REQUIRED_ATTR_STR(value = {"a\\"b"})) void named(const char *mode);
CHECK_OP_PARAMS(NO_KIND) int broken(int, float b);
""")


def subject(name, type_, kind, **clauses):
    return {"name": name, "type": type_, "kind": kind, "clauses": [{"key": k, "value": v} for k, v in clauses.items()]}


run("inject", "op.c", status=1)
listed = json.loads(run("list", "op.c", "gone.c", "--format", "json", status=2).stdout)
tile, named, broken = listed["ops"]
assert listed["version"] == 1 and len(listed["failures"]) == 1
assert tile == {
    "name": "tile", "file": "op.c", "line": 6, "guarded": True, "state": "stub", "result": "int",
    "params": [subject("node", "struct node *", "REQUIRED_POINTER"),
               subject("repeats", "const int *", "REQUIRED_ATTR_LIST_INT", length="n"),
               subject("n", "int", "REQUIRED_ATTR_INT", min="1", max="MOST")],
    "parts": [subject("x", "cop_tensor *", "REQUIRED_INPUT", at="node->in", rank="4")],
    "where": ["n != 3"], "on_failure": "-1"}, tile
assert (named["guarded"], named["state"]) == (False, "declared only")
assert named["params"] == [subject("mode", "const char *", "REQUIRED_ATTR_STR", value='{"a\\"b"}')]
assert broken["params"] == [subject(None, "int", None), subject("b", "float", None)]
assert "list expects text or json" in run("list", "op.c", "--format", "sarif", status=2).stderr
