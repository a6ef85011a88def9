# RUN: %python %s
"""Code actions, completion, hover and inlay hints."""
from client import Client, at, codes, uri
from tool import HEAD, RELU

client = Client()
client.initialize()
client.open("op.c", "")


def after_action(text, line, title):
    client.change("op.c", text)
    actions = client.ask("codeAction", "op.c", range={"start": at(line, 0), "end": at(line, 0)},
                         context={"diagnostics": []})
    (action,) = [action for action in actions if action["title"].startswith(title)]
    edits = reversed(action["edit"]["changes"][uri("op.c")])
    client.edit("op.c", *[{"range": edit["range"], "text": edit["newText"]} for edit in edits])
    return codes(client.diagnostics("op.c"))


def offered(text):
    before, after = text.split("|")
    client.change("op.c", before + after)
    items = client.ask("completion", "op.c", position=at(before.count("\n"), len(before.split("\n")[-1])))
    return [item["label"] for item in sorted(items, key=lambda item: item.get("sortText", ""))]


assert after_action(HEAD + RELU.replace("REQUIRED_INPUT", "OPTIONAL_INPUT"), 1, "Change") == ["missing-stub"]
DIVIDES = "CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_ATTR_INT)\nint op(const cop_tensor *x, int n) { return %s; }\n"
assert after_action(HEAD + DIVIDES % "8 / n", 2, "Add `where = n != 0`") == ["missing-stub"]
assert after_action(HEAD + DIVIDES % "*(int *)x->data", 2, "Add `dtype = int32`") == ["missing-stub", "body-overrun"]
assert after_action(HEAD + RELU, 2, "Add the stub") == []
assert after_action(HEAD + RELU, 2, "Suppress op-params-missing-stub") == []
assert after_action(HEAD + RELU.replace("    return", "    COP_GUARD(old);\n    return"), 4, "Refresh") == []
assert after_action(HEAD + RELU.split("\n", 1)[1], 1, "Add an inferred") == ["missing-stub"]

SCALE = "\nint scale(const cop_tensor *x, cop_tensor *y, float factor, const char *kernel_name);\n"
assert offered(HEAD + "CHECK_OP_PARAMS(|)" + SCALE)[:2] == ["REQUIRED_INPUT", "OPTION_INPUT"]
assert offered(HEAD + "CHECK_OP_PARAMS(REQUIRED_INPUT, RE|" + SCALE)[0] == "REQUIRED_OUTPUT"
assert offered(HEAD + "CHECK_OP_PARAMS(UNCHECKED,\n UNCHECKED, |,\n UNCHECKED)" + SCALE)[0] == "REQUIRED_ATTR_FLOAT"
assert offered(HEAD + "CHECK_OP_PARAMS(REQUIRED_ATTR_STR(|))" + SCALE) == ["value", "where", "at"]
assert "float16" in offered(HEAD + "CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = {int8, |}))" + SCALE)
assert "rank" in offered(HEAD + "CHECK_OP_PARAMS(REQUIRED_INPUT, where = x.|)" + SCALE)
SHAPED = (HEAD + "CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [rows, _]), REQUIRED_OUTPUT(shape = [%s]), "
          "UNCHECKED, UNCHECKED)")
assert {"rows", "factor", "window"} <= set(offered(SHAPED % "2, |" + SCALE))
client.change("op.c", SHAPED % "rows" + SCALE)
assert "its shape matches [rows, _]" in client.ask("hover", "op.c", position=at(1, 20))["contents"]["value"]
assert "bound by the shape of 'x'" in client.ask("hover", "op.c", position=at(1, 77))["contents"]["value"]
assert offered(HEAD + RELU.replace("return", "|return")) == []

LAID_OUT = (HEAD + "struct size { int h, w; };\nstruct image { struct size *size; };\n"
            "COP_TENSOR_LAYOUT(struct image, %s);")
assert offered(LAID_OUT % "shape = [], |") == ["shape", "dtype", "format", "data"]
assert offered(LAID_OUT % "shape = [self->|]") == ["size"]
assert offered(LAID_OUT % "shape = [self->size->h, self->size->|]") == ["h", "w"]
assert {"self", "NHWC"} <= set(offered(LAID_OUT % "shape = [], format = |"))
assert codes(client.diagnostics("op.c")) == ["contract"]
assert "dims[:rank]" in client.ask("hover", "op.c", position=at(3, 34))["contents"]["value"]
assert "'self' points to the tensor" in client.ask("hover", "op.c", position=at(3, 2))["contents"]["value"]

for profile, limit in [("", "rank: 0 to 8"), ("#define COP_PROFILE cop_profile_generic", "rank: 0 to 32")]:
    client.change("op.c", profile + "\n" + HEAD + RELU)
    assert limit in client.ask("hover", "op.c", position=at(2, 20))["contents"]["value"]
assert client.ask("hover", "op.c", position=at(3, 1)) is None
hints = client.ask("inlayHint", "op.c", range={"start": at(0, 0), "end": at(99, 0)})
assert [(hint["position"], hint["label"]) for hint in hints] == [(at(2, 16), "x:"), (at(2, 32), "y:")]
client.close()
