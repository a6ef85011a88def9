"""Each test starts in an empty folder of its own, outside the checkout, with the tools in PATH."""
import atexit
import glob
import os
import shutil
import subprocess
import sys
import tempfile

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]

here = os.path.join(config.source_dir, "test", "lit")
stage = os.path.join(config.build_dir, "stage")
plugin = os.path.join(stage, "lib", "CheckOpParams.so")

# In the checkout, a test would find its build's compile_commands.json.
work = tempfile.mkdtemp(prefix="check-op-params-tests-")
atexit.register(shutil.rmtree, work, ignore_errors=True)

config.name = "check-op-params"
config.suffixes = [".c", ".cpp", ".test", ".py"]
config.excludes = ["support", "lit.cfg.py"]
config.test_source_root = here
config.test_exec_root = work
config.test_format = lit.formats.ShTest(
    execute_external=True,
    preamble_commands=["exec 9>&2", "BASH_XTRACEFD=9", "mkdir -p %t.d", "cd %t.d"])

config.environment.update(
    PATH=os.pathsep.join([f"{stage}/bin", f"{here}/support", f"{config.llvm_root}/bin", os.environ["PATH"]]),
    PKG_CONFIG_PATH=f"{stage}/lib/pkgconfig", PYTHONPATH=f"{here}/support", PYTHONDONTWRITEBYTECODE="1",
    HOME=work, LC_ALL="C.UTF-8", STAGE=stage, SOURCE=config.source_dir, BUILD=config.build_dir,
    COP_SHORT_TESTS=os.environ.get("COP_SHORT_TESTS", ""),
    # ASan and TSan would take the crashes that libclang recovers from.
    ASAN_OPTIONS="handle_segv=0:exitcode=99", UBSAN_OPTIONS="exitcode=99",
    TSAN_OPTIONS="handle_segv=0:ignore_noninstrumented_modules=1")

config.substitutions += [
    ("%unpack", "split-file %s %t.parts && cp -a %t.parts/. ."),
    ("%python", sys.executable),
    ("%examples", os.path.join(config.source_dir, "docs", "examples")),
    ("%cflags", f"-I{stage}/include -I{here}/support"),
    ("%strict", "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Werror"),
    ("%libs", f"-L{stage}/lib -lcheck_op_params"),
    ("%plugin", plugin),
    ("%tidy", os.path.join(stage, "lib", "CheckOpParamsTidy.so")),
    ("%lint", "front-ends.sh"),
]

if os.path.exists(plugin):
    config.available_features.add("plugins")
if config.sanitizers:
    config.available_features.add("sanitizers")


def offer(feature, is_present, what):
    if is_present:
        config.available_features.add(feature)
    elif os.environ.get("COP_REQUIRE_ALL_TESTS"):
        lit_config.fatal(f"the tests need {what}")
    else:
        print(f"Skipped: the tests that need {what}.")


def has_neovim(program):
    question = '+if has("nvim-0.11") | quit | else | cquit | endif'
    return program and subprocess.run([program, "--clean", "--headless", question], check=False).returncode == 0


neovim = os.environ.get("COP_NVIM") or shutil.which("nvim")
config.substitutions.append(("%nvim", neovim or "nvim"))
offer("neovim", has_neovim(neovim), "Neovim 0.11 or later")
for program in ["arm-none-eabi-gcc", "ccache", "sccache", "meson", "pre-commit", "dpkg-shlibdeps", "man"]:
    offer(program, shutil.which(program), program)

code_server, chromium = os.environ.get("COP_CODE_SERVER") or shutil.which("code-server"), shutil.which("chromium")
config.substitutions += [("%code_server", code_server or "code-server"), ("%chromium", chromium or "chromium")]
offer("vscode", code_server and chromium and os.path.isdir(f"{config.source_dir}/plugin/lsp/vscode/node_modules"),
      "code-server, Chromium and a run of './dev vsix'")

others = [path for path in glob.glob("/usr/lib/llvm-*/bin/clang") if f"-{config.llvm_major}/" not in path]
config.environment["OTHER_CLANGS"] = " ".join(others)
if others:
    config.available_features.add("other-clang")
