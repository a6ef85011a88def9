"""A small LSP client, for the tests and the benchmark."""
import json
import subprocess
import threading
from pathlib import Path

ABLE = {"publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {}, "isPreferredSupport": True},
        "completion": {"completionItem": {"preselectSupport": True}, "completionItemKind": {"valueSet": [10, 20]}},
        "hover": {"contentFormat": ["plaintext"]}}


class Client:
    def __init__(self, command=("check-op-params", "lsp")):
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.requests, self.versions, self.published = 0, {}, {}
        # A server that never answers ends the test, instead of hanging it.
        self.watchdog = threading.Timer(120, self.server.kill)
        self.watchdog.daemon = True
        self.watchdog.start()

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method, params, **more):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def receive(self, wanted=lambda message: True):
        while True:
            header = self.server.stdout.readline()
            assert header.startswith(b"Content-Length: "), header
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(int(header.split()[1])))
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            if wanted(message):
                return message

    def request(self, method, params):
        self.requests += 1
        self.notify(method, params, id=self.requests)
        return self.receive(lambda message: message.get("id") == self.requests and "method" not in message)

    def initialize(self, **capabilities):
        capabilities.setdefault("textDocument", ABLE)
        result = self.request("initialize", {"processId": None, "capabilities": capabilities})["result"]
        self.notify("initialized", {})
        return result["capabilities"]

    def ask(self, method, name, **params):
        return self.request("textDocument/" + method, {"textDocument": {"uri": uri(name)}, **params})["result"]

    def diagnostics(self, name, wanted=lambda found: True):
        while True:
            latest = self.published.get(uri(name))
            is_current = latest and latest.get("version", self.versions[name]) == self.versions[name]
            if is_current and wanted(latest["diagnostics"]):
                return latest["diagnostics"]
            self.receive()

    def open(self, name, text):
        self.versions[name] = 1
        self.notify("textDocument/didOpen",
                    {"textDocument": {"uri": uri(name), "languageId": "c", "version": 1, "text": text}})
        return self.diagnostics(name)

    def edit(self, name, *changes, **more):
        self.versions[name] += 1
        self.notify("textDocument/didChange", {"textDocument": {"uri": uri(name), "version": self.versions[name]},
                                               "contentChanges": changes, **more})

    def change(self, name, text):
        self.edit(name, {"text": text})
        return self.diagnostics(name)

    def close(self):
        self.request("shutdown", None)
        self.notify("exit", None)
        assert self.server.wait() == 0


def uri(name):
    return Path(name).resolve().as_uri()


def at(line, character):
    return {"line": line, "character": character}


def codes(found):
    return [diagnostic.get("code", "").removeprefix("op-params-") for diagnostic in found]
