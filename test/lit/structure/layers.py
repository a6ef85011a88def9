# RUN: %python %s
"""Includes point one way, Clang stays in its two folders, and each file says what it is for."""
import os
import re
from pathlib import Path

PLUGIN = Path(os.environ["SOURCE"], "plugin")
LAYERS = ["support", "model", "findings", "contract", "analysis", "stubs", "rules", "commands", "libclang", "project",
          "fuzz"]
ALLOWED = {layer: LAYERS[:number + 1] for number, layer in enumerate(LAYERS)}
ALLOWED.update({front: [*LAYERS, front] for front in ["cli", "launcher", "lsp"]})
ALLOWED["clang"] = [*LAYERS[:LAYERS.index("commands")], "clang"]

# Within a layer, too, a folder includes only from those before it.
ROOMS = ["contract/syntax", "contract/meaning", "contract/checks", "analysis/flow", "analysis/symbolic",
         "analysis/summaries", "analysis/contracts", "analysis/calls", "analysis/trials", "analysis/remedies",
         "analysis/faults", "analysis/infer", "fuzz/calls", "fuzz/harness", "fuzz/plan", "fuzz/running", "fuzz/texts",
         "fuzz/mending"]

# The command starts the other two front ends.
STARTS = {("cli/main.c", "lsp/server.h"), ("cli/command_cc.c", "launcher/launcher.h")}

sources = [path for path in PLUGIN.rglob("*")
           if path.suffix in (".c", ".h", ".cpp") and "node_modules" not in path.parts]
assert {path.relative_to(PLUGIN).parts[0] for path in sources} == set(ALLOWED)
for path in sources:
    name, text = path.relative_to(PLUGIN), path.read_text()
    folder = name.parts[0]
    for included in re.findall(r'^#include "(\w+/.*)"', text, re.M):
        assert included.split("/")[0] in ALLOWED[folder] or (str(name), included) in STARTS, f"{name}: {included}"
        room, other = str(name.parent), included.rpartition("/")[0]
        assert room not in ROOMS or other not in ROOMS[ROOMS.index(room) + 1:], f"{name}: {included}"
    assert folder == "libclang" or "#include <clang-c/" not in text, name
    assert folder == "clang" or not re.search(r"#include <(clang|llvm)/", text), name
    header = path.with_suffix(".h")
    assert text.startswith("/*") or (header.exists() and header.read_text().startswith("/*")), name
