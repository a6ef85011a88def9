"""Runs `check-op-params fuzz`, and what it saves."""
import json
import os
import re
from pathlib import Path

from tool import execute, run

FLAGS = ["--", f"-I{Path(__file__).parent}", "-DCOP_PROFILE=cop_profile_generic"]


def report(*arguments, status=(0, 1), flags=FLAGS, **options):
    return json.loads(run("fuzz", "--format", "json", *arguments, *flags, status=status, **options).stdout)


def crashes(*arguments, **options):
    """Holds that there is no other finding."""
    found = report(*arguments, **options)["diagnostics"]
    assert all(each["rule"] == "op-params-crash" for each in found), found
    return found


def build_saved(path, *more):
    """Runs the command that the file gives, and returns the program."""
    path = Path(path).resolve()
    command = re.search(r"check-op-params cc .*", path.read_text())[0]
    execute("bash", "-c", f'{command} -w "$@"', "bash", *more, cwd=path.parent)
    return path.parent / "a.out"


def fails_by_itself(crash, *more):
    """Whether the saved call gets past its guard, and a sanitizer then stops it."""
    environment = {name: value for name, value in os.environ.items() if not name.endswith("SAN_OPTIONS")}
    said = execute(build_saved(crash["reproducer"], *more), status=(0, 1), env=environment).stderr
    return "Sanitizer" in said and "(E800" not in said
