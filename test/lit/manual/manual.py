# RUN: %python %s
"""The manual names all that the product has, and quotes only examples that the tests run."""
import os
import re
from pathlib import Path

from tool import HEAD, RELU, run

SOURCE = Path(os.environ["SOURCE"])
PAGES = [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]
LISTING = run("explain").stdout


def page(name):
    return (SOURCE / "docs" / name).read_text()


def anchors(path):
    titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


rules = re.findall(r"^  (op-params-\S+) +(\w+)", LISTING, re.M)
sections = dict(zip(["error", "warning", "off"], re.split(r"^## .*", page("rules.md"), flags=re.M)[1:]))
assert len(rules) == page("rules.md").count("\n### ")
for rule, level in rules:
    assert f"### {rule}\n" in sections[level], rule
    assert (SOURCE / "test/lit/rules" / (rule.removeprefix("op-params-") + ".c")).exists(), rule

kinds, codes = re.findall(r"^  ([A-Z_]+) ", LISTING, re.M), re.findall(r"^  E(\d+)", LISTING, re.M)
assert kinds and [kind for kind in kinds if f"`{kind}`" not in page("kinds.md")] == []
assert codes and codes == re.findall(r"^\| (\d{5}) ", page("runtime.md"), re.M)

options = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", run("--help").stdout))
assert options
for text in [page("command-line.md"), (SOURCE / "plugin/share/check-op-params.1").read_text().replace("\\-", "-"),
             (SOURCE / "plugin/share/check-op-params.bash").read_text()]:
    assert options <= set(re.findall(r"--?[a-z][a-z-]*", text)), text[:40]

for name in re.findall(r"^\w.*?\b(cop_\w*[a-z0-9])[(;]", (SOURCE / "lib/check_op_params.h").read_text(), re.M):
    assert name in page("runtime.md"), name

for path in PAGES:
    for example, code in re.findall(r"<!-- example: (\S+) -->\n```\w*\n(.*?)```", path.read_text(), re.S):
        assert code in (SOURCE / example).read_text(), f"{path.name}: {example}"
    for link, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / link if link else path
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path.name}: {link}#{anchor}"

config = re.search(r"<!-- config -->\n```yaml\n(.*?)```", page("command-line.md"), re.S)[1]
Path(".check-op-params.yaml").write_text(config)
Path("op.c").write_text(HEAD + RELU.replace("*x", "*sink"))
assert "op-params-param-name" in run("check", "op.c").stdout

for example in ["scale.c", "planes.h"]:
    run("check", SOURCE / "docs/examples/own_tensor" / example, "--warnings-as-errors")
