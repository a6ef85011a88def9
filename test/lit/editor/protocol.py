# RUN: %python %s
"""Bad messages get the specification's errors, and the server goes on."""
from client import Client, at, codes, uri
from tool import HEAD, RELU

client = Client()
assert client.request("textDocument/hover", {})["error"]["code"] == -32002
assert client.request("initialize", 7)["error"]["code"] == -32602
client.initialize()
assert client.request("initialize", {})["error"]["code"] == -32600
assert client.request("no/such", {})["error"]["code"] == -32601
for body, code in [(b"{not json", -32700), (b'"\xff"', -32700), (b"[]", -32600), (b'{"id": 1}', -32600),
                   (b" " * (64 * 2**20 + 1), -32600)]:
    client.send(body)
    assert client.receive()["error"]["code"] == code, body[:20]
client.write(b"Content-Length: many\r\n\r\n")
assert client.receive()["error"]["code"] == -32700

client.notify("textDocument/didOpen", {"textDocument": {"uri": "untitled:1", "text": ""}})
client.notify("textDocument/didChange", [])
assert codes(client.open("op.c", HEAD + RELU)) == ["missing-stub"]
document = {"textDocument": {"uri": uri("op.c")}}
for params in [{}, document, {**document, "position": at(-1, 0)}]:
    assert client.request("textDocument/hover", params)["error"]["code"] == -32602
assert client.ask("hover", "op.c", position=at(10**12, 10**12)) is None

client.notify("textDocument/didClose", document)
assert client.receive()["params"]["diagnostics"] == []
client.request("shutdown", None)
assert client.request("no/such", {})["error"]["code"] == -32600
client.server.stdin.close()
assert client.server.wait() == 0

client = Client()
client.write(b"Content-Length: 10\r\n\r\n{")
client.server.stdin.close()
assert client.server.wait() == 1
