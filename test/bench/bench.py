"""usage: bench.py PREFIX [NAME | BUILD_DIR]...

Measures an installed Release build beside what it replaces. A BUILD_DIR holds the compile database of a
library to measure on.
"""
import json
import os
import re
import shlex
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

from measure import INCLUDES, best_times, llvm, package, peak_mib, project, run, source

HERE = Path(__file__).resolve().parent


def check(*arguments: object) -> Callable[[], object]:
    return lambda: run("check-op-params", "check", *arguments)


def each_file(folder: Path, command: Callable[[str, list[str]], list[str]]) -> Callable[[], object]:
    """One process for each entry of the database, given its file and its flags."""
    def job() -> None:
        for entry in json.loads((folder / "compile_commands.json").read_text()):
            words = entry.get("arguments") or shlex.split(entry["command"])
            os.chdir(entry["directory"])
            run(*command(entry["file"], [word for word in words[1:] if word != "-Werror"]))
    return job


def database(folder: Path) -> None:
    tidy = [llvm("clang-tidy"), f"--load={package('--variable=tidy_module')[0]}", "--checks=-*,op-params-*"]
    clang = llvm("clang")
    one, two, *others = best_times([
        check("-p", folder, "-j1"), check("-p", folder, "-j2"),
        each_file(folder, lambda _, flags: [clang, "-fsyntax-only", *flags]),
        each_file(folder, lambda _, flags: ["gcc", "-fsyntax-only", *flags]),
        each_file(folder, lambda file, _: [*tidy, "-p", str(folder), file])], 3)
    print(f"check, one thread: {one:.2f} s; a second core is {one / two:.2f} times as fast")
    for name, seconds in zip(["clang -fsyntax-only", "gcc -fsyntax-only", "clang-tidy with our module"], others):
        print(f"  as a share of {name}, per file: {one / seconds:.3f}")


def speed() -> None:
    database(project("project", 200)[0].parent)


def growth() -> None:
    Path("small.c").write_text(source("op", 2000, loops=0))
    Path("large.c").write_text(source("op", 20000, loops=0))
    project("few", 100)
    project("many", 1000)
    small, large, few, many = best_times(
        [check("small.c"), check("large.c"), check("-j1", "-p", "few"), check("-j1", "-p", "many")], 3)
    print(f"ten times the ops: {large / small:.1f} times the time; ten times the files: {many / few:.1f}")
    peaks = [peak_mib("check-op-params", "check", "-j1", "-p", folder, "--rule", "missing-stub=off")
             for folder in ["few", "many"]]
    print(f"peak memory: {peaks[0]:.0f} MiB for 100 files, {peaks[1]:.0f} MiB for 1,000")


def compile_time() -> None:
    for name in ["bare.c", "stubbed.c"]:
        Path(name).write_text(source("op", 8))
    run("check-op-params", "inject", "stubbed.c")
    flags = ["-O2", "-c", *package("--cflags")]
    clang, plugin = llvm("clang"), f"-fplugin={package('--variable=plugin')[0]}"
    times = best_times([lambda: run(clang, plugin, *flags, "bare.c"), lambda: run(clang, *flags, "stubbed.c"),
                        lambda: run("check-op-params", "cc", "gcc", *flags, "bare.c"),
                        lambda: run("gcc", *flags, "stubbed.c")], 10)
    print(f"against compiling committed stubs: plugin {times[0] / times[1]:.2f}, launcher {times[2] / times[3]:.2f}")


def instructions(mode: str) -> float:
    def total(calls: int) -> int:
        run("valgrind", "--tool=callgrind", "--callgrind-out-file=counts", "./guard_cost", mode, calls)
        return int(re.findall(r"^summary: (\d+)", Path("counts").read_text(), re.M)[0])
    return (total(20000) - total(10000)) / 10000


def guard_cost(file: str) -> None:
    calls, modes = 10**7, ["guarded", "by-hand", "bare"]
    run("check-op-params", "cc", "gcc", "-O2", HERE / file, *package("--cflags", "--libs"), "-o", "guard_cost")
    guarded, by_hand, bare = best_times([lambda mode=mode: run("./guard_cost", mode, calls) for mode in modes], 15)
    counts = [instructions(mode) for mode in modes]
    print(f"a guard: {(guarded - bare) / calls * 1e9:.1f} ns and {counts[0] - counts[2]:.0f} instructions; "
          f"by hand: {(by_hand - bare) / calls * 1e9:.1f} ns and {counts[1] - counts[2]:.0f}; "
          f"a whole call's ratio: {guarded / by_hand:.2f}")


def guard() -> None:
    guard_cost("guard_cost.c")


def clauses() -> None:
    guard_cost("clause_cost.c")


def own_tensor() -> None:
    guard_cost("own_tensor_cost.c")


def stack() -> None:
    """A matrix product on a user's type, for Cortex-M4."""
    examples = HERE.parents[1] / "docs/examples/own_tensor"
    gcc = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-Os", "-ffunction-sections", "-fdata-sections",
           *package("--cflags")]
    run(*gcc, "-DCOP_FREESTANDING", "-c", *(HERE.parents[1] / "lib").glob("*/*.c"))
    run("arm-none-eabi-ar", "rcs", "runtime.a", *Path().glob("*.o"))

    def sizes(*flags: str) -> list[int]:
        run(*gcc, *flags, "-fstack-usage", "-c", "op.c")
        run(*gcc, "-nostartfiles", "-Wl,--gc-sections,-e,op,--defsym=kernel=0", "op.o", "runtime.a", "-o", "image")
        return [int(re.findall(r":op\t(\d+)", Path("op.su").read_text())[0]),
                *(int(run("arm-none-eabi-size", file).splitlines()[1].split()[0]) for file in ["op.o", "image"])]
    for name, flags in [("blob", []), ("blob", ["-DCOP_NO_MESSAGES"]), ("planes", [])]:
        params = f"(const struct {name} *a, const struct {name} *b, struct {name} *y)"
        Path("op.c").write_text(
            f'#include "{examples / name}.h"\nint kernel{params};\nCHECK_OP_PARAMS(REQUIRED_INPUT(shape = [m, k]), '
            f"REQUIRED_INPUT(shape = [k, n]), REQUIRED_OUTPUT(shape = [m, n]))\n"
            f"int op{params}\n{{\n    return kernel(a, b, y) + 1;\n}}\n")
        run("check-op-params", "inject", "op.c")
        added = [ours - none for ours, none in zip(sizes(*flags), sizes("-DCOP_DISABLE"))]
        print(name, *flags, "adds {} bytes of frame, {} of code and {} to the program".format(*added))


def small_op(number: int, has_faults: bool) -> str:
    axis, guard, divisor = (number % 3, "", f"(mode + {number % 2})") if has_faults else (number % 2, " && bias", "2")
    return (f"CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2), OPTION_INPUT, REQUIRED_ATTR_INT)\n"
            f"int op{number}(const cop_tensor *x, const cop_tensor *bias, int mode)\n{{\n    int sum = 0;\n"
            f"    for (int i = 0; i < x->shape.data[{axis}]; i++)\n"
            f"        sum += bias && i % 2 ? (int)bias->shape.size : i;\n"
            f"    return mode == {number}{guard} ? (int)bias->dtype : sum / {divisor};\n}}\n")


def analyze() -> None:
    clang, flags = llvm("clang"), package("--cflags")
    for has_faults in (False, True):
        Path("ops.c").write_text(INCLUDES + "".join(small_op(number, has_faults) for number in range(600)))
        ours, theirs = best_times([check("ops.c", "--analyze"), lambda: run(clang, "--analyze", *flags, "ops.c")], 3)
        print(f"--analyze, with {'faults' if has_faults else 'no fault'}: {ours:.2f} s; "
              f"Clang's analyzer: {theirs:.2f} s; as a share: {ours / theirs:.2f}")


def size() -> None:
    Path("ops.c").write_text(source("op", 100, loops=0).replace(INCLUDES, "#include <check_op_params.h>\n"))
    run("check-op-params", "inject", "ops.c")
    runtime = sorted((HERE.parents[1] / "lib").glob("*/*.c"))
    for prefix, flags in [("", ["-O2"]), ("arm-none-eabi-", ["-Os", "-mcpu=cortex-m4", "-DCOP_FREESTANDING"])]:
        def text_bytes(*arguments: object) -> int:
            run(prefix + "gcc", *flags, "-fno-ipa-icf", *package("--cflags"), "-r", "-nostdlib", *arguments,
                "-o", "all.o")
            return int(run(prefix + "size", "all.o").splitlines()[1].split()[0])
        if shutil.which(prefix + "gcc"):
            per_op = (text_bytes("ops.c") - text_bytes("ops.c", "-DCOP_DISABLE")) / 100
            print(f"{prefix}gcc {' '.join(flags[:2])}: {per_op:.0f} bytes an op, "
                  f"{text_bytes(*runtime)} for the runtime")


def editor() -> None:
    sys.path.append(str(HERE.parent / "lit" / "support"))
    from client import Client
    path = project("edited", 1)[0]
    text, medians = path.read_text(), []
    for command, edits in [(["check-op-params", "lsp"], 1000), ([llvm("clangd"), "--log=error"], 100)]:
        client, times, memory = Client(command), [], []
        client.initialize()
        client.open(path, text)
        for edit in range(edits):
            start = time.perf_counter()
            # clangd waits a little after an edit unless it is asked not to.
            client.edit(path, {"text": text.replace("norm > 1", f"norm > {edit + 2}")}, wantDiagnostics=True)
            client.diagnostics(path)
            times.append(time.perf_counter() - start)
            memory.append(int(Path(f"/proc/{client.server.pid}/statm").read_text().split()[1]) / 256)
        client.close()
        medians.append(statistics.median(times))
        print(f"{Path(command[0]).name}: {medians[-1] * 1000:.1f} ms from edit to diagnostics; "
              f"{memory[10]:.0f} MiB after 10 edits, {memory[-1]:.0f} MiB after {edits}")
    print(f"  as a share of clangd: {medians[0] / medians[1]:.2f}")


BENCHMARKS = {"speed": speed, "growth": growth, "compile": compile_time, "guard": guard, "clauses": clauses,
              "own-tensor": own_tensor, "stack": stack, "analyze": analyze, "size": size, "editor": editor}


def main() -> None:
    prefix, names, start = Path(sys.argv[1]).resolve(), sys.argv[2:] or list(BENCHMARKS), Path.cwd()
    os.environ["PATH"] = f"{prefix}/bin:{os.environ['PATH']}"
    os.environ["PKG_CONFIG_PATH"] = f"{prefix}/lib/pkgconfig"
    for name in names:
        if name not in BENCHMARKS and not (start / name / "compile_commands.json").exists():
            sys.exit(f"'{name}' is neither a build folder nor one of: {' '.join(BENCHMARKS)}")
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            if name in BENCHMARKS:
                BENCHMARKS[name]()
            else:
                database((start / name).resolve())


if __name__ == "__main__":
    main()
