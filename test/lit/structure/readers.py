# REQUIRES: plugins
# RUN: %python %s
"""libclang and the plugin read the same model and the same flow graphs, from every C and C++ file that we have."""
import difflib
import json
import os
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path

from tool import STAGE, execute

SOURCE, BUILD = Path(os.environ["SOURCE"]), Path(os.environ["BUILD"])
TESTS = SOURCE / "test/lit"
COMMON = [f"-I{STAGE}/include", f"-I{TESTS}/support", "-DCOP_READER_MUTES_="]
PLUGIN = ["clang", f"-fplugin={STAGE}/lib/CheckOpParams.so", "-fplugin-arg-check_op_params-dump", "-fsyntax-only", "-w"]

# The project's own sources take nearly all of the time.
files = {}
for entry in [] if os.environ["COP_SHORT_TESTS"] else json.loads((BUILD / "compile_commands.json").read_text()):
    if "/plugin/clang/" in entry["file"]:
        continue  # UnifiedSource.cpp has them.
    words = shlex.split(entry["command"])
    files[Path(entry["file"])] = [word for before, word in zip(words, words[1:])
                                  if re.match("-[DI]|-std=|-isystem", word) or before == "-isystem"]
own_sources = len(files)
files.update({path: [] for path in TESTS.rglob("*.c*")})
whole = set(files)
for test in TESTS.rglob("*.test"):
    if "\n#--- " in test.read_text() and "Clang crashed" not in test.read_text():
        folder = Path(test.parent.name + "-" + test.stem)
        execute("split-file", test, folder)
        files.update({path: [] for path in folder.rglob("*") if path.suffix in (".c", ".cpp")})


def functions(dump):
    return re.split(r"^(?=\S)", dump, flags=re.M)


def compare(path):
    """Returns the differences, or None for a part of a test that does not compile by itself."""
    flags = [*COMMON, *files[path], *(["-std=c++17"] if path.suffix == ".cpp" else [])]
    ours = execute("check-op-params", "dump", path, *flags, status=(0, 2))
    theirs = execute(*PLUGIN, *flags, path, status=(0, 1))
    if ours.returncode or theirs.returncode:
        assert path not in whole or TESTS in path.parents, f"{path}: {ours.stderr}{theirs.stderr}"
        return None
    pairs = zip_longest(functions(ours.stdout), functions(theirs.stdout), fillvalue="")

    # Before LLVM 17, libclang cannot name every operator in a macro, and the dump says so.
    return [line for one, other in pairs if "unnamed operator" not in one
            for line in difflib.unified_diff(one.splitlines(), other.splitlines(), str(path), one.partition("\n")[0],
                                             n=0)]


with ThreadPoolExecutor(os.cpu_count()) as pool:
    results = [result for result in pool.map(compare, files) if result is not None]
differences = [line for result in results for line in result]
print("\n".join(differences))
inputs, compared = len(files) - own_sources, len(results) - own_sources
assert not differences and compared > .8 * inputs, (compared, inputs)
