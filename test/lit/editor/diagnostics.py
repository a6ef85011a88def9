# RUN: %python %s
"""Diagnostics follow buffers, headers, the database and the config."""
import json
import os
import shutil
from pathlib import Path

from client import Client, at, codes
from tool import HEAD, RELU

SHORT = RELU.replace(", REQUIRED_OUTPUT", "")
NAME = "算 子.c"

for encodings, column in [([], 50), (["utf-16", "utf-8"], 54)]:
    client = Client()
    client.initialize(general={"positionEncodings": encodings})
    (found,) = client.open(NAME, (HEAD + SHORT.replace("int", "/*算😀*/ int")).replace("\n", "\r\n"))
    assert found["range"] == {"start": at(2, column), "end": at(2, column + 1)}, found
    client.edit(NAME, {"range": {"start": at(2, column - 14), "end": at(2, column + 1)}, "text": ""})
    assert codes(client.diagnostics(NAME)) == ["missing-stub"]
    client.close()
assert not Path(NAME).exists()

client = Client()
client.initialize()
client.open("op.c", "")
for size in range(len(RELU)):
    assert len(client.change("op.c", HEAD + RELU[:size])) <= 1, RELU[:size]
(found,) = client.change("op.c", '#include "absent.h"\n' + HEAD + SHORT)
assert "not checked" in found["message"] and "absent.h" in found["message"]
Path("absent.h").write_text("")
client.diagnostics("op.c", lambda found: codes(found) == ["arity"])
assert "not checked" in client.change("op.c", SHORT)[0]["message"]

annotation, definition = RELU.split("\n", 1)
prototype = HEAD + annotation + definition.split("\n")[0] + ";\n"
Path("api.h").write_text(prototype)
for _ in range(2):
    assert codes(client.change("op.c", '#include "api.h"\n' + definition)) == ["missing-stub"]
Path("api.h").write_text(prototype.replace(", REQUIRED_OUTPUT", ""))
client.diagnostics("op.c", lambda found: codes(found) == ["arity"])
assert client.open("api.h", prototype) == []
client.diagnostics("op.c", lambda found: codes(found) == ["missing-stub"])

Path(".check-op-params.yaml").write_text("rules: {op-params-missing-stub: error}")
client.diagnostics("op.c", lambda found: [each["severity"] for each in found] == [1])
Path("compile_commands.json").write_text(json.dumps(
    [{"directory": os.getcwd(), "file": "op.c", "command": "cc -DCOP_AUTO_INJECT -c op.c"}]))
client.diagnostics("op.c", lambda found: found == [])
Path(".check-op-params.yaml").write_text("\nrule: 1")
client.diagnostics("op.c", lambda found: found and ".yaml:2: unknown key" in found[0]["message"])
client.close()

# A config that is saved during an analysis: here by the compiler, as the server asks it for its folders.
compiler = Path("bin/cc").resolve()
compiler.parent.mkdir()
compiler.write_text('#!/bin/sh\n'
                    f'echo "rules: {{op-params-missing-stub: error}}" > "{os.getcwd()}/.check-op-params.yaml"\n'
                    f'exec {shutil.which("cc")} "$@"\n')
compiler.chmod(0o755)
Path(".check-op-params.yaml").unlink()
Path("compile_commands.json").write_text(json.dumps(
    [{"directory": os.getcwd(), "file": "op.c", "arguments": [str(compiler), "-c", "op.c"]}]))
client = Client(["check-op-params", "lsp", f"--query-driver={compiler}"])
client.initialize()
client.open("op.c", HEAD + RELU)
client.diagnostics("op.c", lambda found: [each["severity"] for each in found] == [1])
client.close()
