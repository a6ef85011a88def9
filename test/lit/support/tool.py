"""Runs check-op-params, for the tests that are written in Python."""
import json
import os
import subprocess

HEAD = "#include <check_op_params.h>\n"
RELU = ("CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT)\n"
        "int relu(const cop_tensor *x, cop_tensor *y)\n{\n    return 0;\n}\n")
STAGE = os.environ.get("STAGE", "")


def execute(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, check=False, **options)
    done.stdout, done.stderr = (data.decode(errors="surrogateescape") for data in (done.stdout, done.stderr))
    allowed = status if isinstance(status, tuple) else (status,)
    assert done.returncode in allowed, f"{command}: status {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def run(*arguments, **options):
    return execute("check-op-params", *arguments, **options)


def diagnostics(*arguments):
    return json.loads(run("check", "--format", "json", *arguments, status=(0, 1)).stdout)["diagnostics"]
