"""What the benchmarks share."""
import json
import os
import subprocess
import time
from pathlib import Path
from typing import Callable, Sequence

INCLUDES = "".join(f"#include <{name}.h>\n" for name in ["math", "stdlib", "string", "check_op_params"])


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL).stdout


def package(*query: str) -> list[str]:
    return run("pkg-config", *query, "check-op-params").split()


def llvm(program: str) -> str:
    return f"{package('--variable=llvm_bindir')[0]}/{program}"


def best_times(jobs: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Runs the jobs in turns, so that each meets the same noise, and keeps the best time of each."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def source(name: str, ops: int, loops: int = 30) -> str:
    body = "".join(f"    for (size_t d = 0; d < x->shape.size; d++)\n"
                   f"        norm += fabs((double)x->shape.data[d] - {step});\n" for step in range(loops))
    return INCLUDES + "".join(
        "CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME)\n"
        f"int {name}_{number}(const cop_tensor *x, cop_tensor *y, const char *kernel_name)\n"
        f"{{\n    double norm = 0;\n{body}    return norm > 1;\n}}\n" for number in range(ops))


def project(folder: str, files: int) -> list[Path]:
    """Writes files of four ops each, and their compile database."""
    root = Path(folder).resolve()
    root.mkdir(exist_ok=True)
    paths = [root / f"op{number}.c" for number in range(files)]
    for path in paths:
        path.write_text(source(path.stem, 4))
    (root / "compile_commands.json").write_text(json.dumps(
        [{"directory": str(root), "file": path.name, "arguments": ["cc", *package("--cflags"), "-c", path.name]}
         for path in paths]))
    return paths


def peak_mib(*command: str) -> float:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return os.wait4(process.pid, 0)[2].ru_maxrss / 1024
