# RUN: %python %s
"""The server suits clients that declare little, keep many files open, or send odd text."""
import resource
import subprocess

from client import Client, at, codes
from tool import HEAD, RELU

BAD = HEAD + RELU.replace(", REQUIRED_OUTPUT", "")
WHOLE = {"start": at(0, 0), "end": at(9, 0)}

resource.setrlimit(resource.RLIMIT_NOFILE, (100, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
client = Client()
assert client.initialize(textDocument={})["codeActionProvider"] is False
for number in range(60):
    (found,) = client.open(f"f{number}.c", BAD)
    assert "relatedInformation" not in found and "\nnote: add a kind" in found["message"]
assert all("version" not in published for published in client.published.values())
assert isinstance(client.ask("hover", "f0.c", position=at(1, 18))["contents"], str)
assert client.ask("codeAction", "f0.c", range=WHOLE, context={"diagnostics": []}) == []
assert all("preselect" not in item and item["kind"] <= 18 for item in client.ask("completion", "f0.c",
                                                                                 position=at(1, 16)))
client.close()

editor = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
client = Client(["check-op-params", "lsp", f"--clientProcessId={editor.pid}"])
client.initialize()
client.open("op.c", HEAD + RELU)
assert codes(client.change("op.c", "// \ud83d \\\\ud83d \udc00 \U0001f600\n" + BAD)) == ["arity"]

# The mark is one character of the first line.
with open("compile_flags.txt", "w") as flags:
    flags.write("-include\ncheck_op_params.h\n")
(found,) = client.change("op.c", "\ufeffCHECK_OP_PARAMS(UNCHECKD) int op(int n);\n")
assert found["range"] == {"start": at(0, 17), "end": at(0, 25)}, found
client.edit("op.c", {"range": found["range"], "text": "UNCHECKED"})
assert client.diagnostics("op.c") == []

editor.communicate()
assert client.server.wait() == 1
