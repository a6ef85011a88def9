"""Random projects, from a seeded generator."""
from pathlib import Path

PARAMS = [("REQUIRED_INPUT", "const cop_tensor *{}"), ("OPTION_OUTPUT", "cop_tensor *{}"),
          ("DYNAMIC_INPUT(length = 2)", "const cop_tensor *{}[]"), ("REQUIRED_ATTR_INT", "size_t {}"),
          ("OPTION_ATTR_FLOAT", "const double *{}"), ("REQUIRED_ATTR_LIST_INT", "cop_int_list {}"),
          ("REQUIRED_POINTER", "void (*{})(void)"), ("UNCHECKED", "long double {}")]
BODIES = ["\n{\n\treturn 0;\n}", " { return 0; }", " {// 算子\n  return 0;\n}", "{/* a\n b */return 0;}",
          "\n{\n#if 1\n    return 0;\n#endif\n}", "\n{\n    __label__ out;\n    out: return 0;\n}"]
OPENINGS = ["", '#include "config.h"\n', '#define WIDE 1\n#include "config.h"\n', '#include "twice.h"\n' * 2]
CONFIG = ("#include <check_op_params.h>\n#ifndef WIDE\n#define WIDE {}\n#endif\n"
          "typedef enum {{ OK, BAD }} status;\nCOP_FAILURE_VALUE(status, BAD);\n"
          "#if WIDE\nCHECK_OP_PARAMS() static status wide(void) {{ return OK; }}\n#endif\n")
TWICE = ("#ifdef SEEN\n#include <check_op_params.h>\n"
         "CHECK_OP_PARAMS() static int second(void) { return 0; }\n#endif\n#define SEEN\n")


def op(random, name, is_faulty):
    params = random.choices(PARAMS, k=random.randrange(1, 5))
    annotation = f"CHECK_OP_PARAMS({', '.join(kind for kind, _ in params)})\n"
    if is_faulty:
        annotation = random.choice([annotation, "", annotation.replace("OPTION_", "OPTIONAL_"),
                                    annotation.replace("(", "(UNCHECKED, ", 1), annotation.replace("length", "len")])
    declared = ", ".join(form.format(f"p{index}") for index, (_, form) in enumerate(params))
    return f"{annotation}{random.choice(['int', 'void *', 'bool'])} {name}({declared}){random.choice(BODIES)}\n"


def project(random, count, is_faulty):
    """Writes sources in two folders that each have a config.h, and returns their paths."""
    paths = []
    for wide, folder in enumerate([Path("a"), Path("b")]):
        folder.mkdir()
        (folder / "config.h").write_text(CONFIG.format(wide))
        (folder / "twice.h").write_text(TWICE)
        for number in range(count // 2):
            text = OPENINGS[number % len(OPENINGS)] + "#include <check_op_params.h>\n"
            text += "".join(op(random, f"{folder}{number}_{k}", is_faulty) for k in range(3))
            text += f"#if WIDE\n{op(random, f'{folder}{number}_wide', is_faulty)}#endif" + random.choice(["", "\n"])
            paths.append(folder / f"op {number}.c")
            paths[-1].write_bytes(text.replace("\n", random.choice(["\n", "\r\n"]))
                                  .encode(random.choice(["utf-8", "utf-8-sig", "gbk"])))
    return paths
