/* The command: its help, and the choice among its subcommands. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "libclang/engine.h"
#include "lsp/server.h"

static const char HELP[] =
    "Checks the CHECK_OP_PARAMS annotations of C operators, and guards the operators.\n"
    "\n"
    "usage: " PROGRAM " check  [PATH...] [OPTION...] [-- COMPILER_FLAGS]\n"
    "       " PROGRAM " fuzz   [PATH...] [OPTION...] [-- COMPILER_FLAGS]\n"
    "       " PROGRAM " infer  [PATH...] [OPTION...] [-- COMPILER_FLAGS]\n"
    "       " PROGRAM " inject [PATH...] [OPTION...] [-- COMPILER_FLAGS]\n"
    "       " PROGRAM " list   [PATH...] [OPTION...] [-- COMPILER_FLAGS]\n"
    "       " PROGRAM " explain [RULE | KIND | CODE]\n"
    "       " PROGRAM " cc [ccache] COMPILER ARGS...\n"
    "       " PROGRAM " lsp\n"
    "\n"
    "  check    report what is wrong\n"
    "  fuzz     run each op on calls that its contract accepts, and report crashes\n"
    "  infer    write an annotation and a stub for each op that has none\n"
    "  inject   write or refresh the stub of each op\n"
    "  list     show each op, its kinds and whether it is guarded\n"
    "  explain  describe a rule, kind, key, function or error code; alone, list them\n"
    "  cc       run a compiler so that it guards every op, with sources untouched\n"
    "  lsp      serve an editor, on standard input and output\n"
    "\n"
    "A PATH is a file or a folder. With none, all of compile_commands.json is taken.\n"
    "\n"
    "options:\n"
    "  -p BUILD_DIR          where compile_commands.json is (default: looked for)\n"
    "  -j N                  threads (default: one per core)\n"
    "  --query-driver GLOB   also ask these compilers for their target and headers\n"
    "  --rule ID=LEVEL       set rules to off, warning or error; ID may be a glob\n"
    "  --analyze             check: also hold each op's body to its contract\n"
    "  --tighten             check --analyze, fuzz: write the clauses that are missing\n"
    "  --fix                 check: apply the certain fixes, and add missing stubs\n"
    "  --format FORMAT       check, fuzz: text (default), json, sarif, github, gitlab;\n"
    "                        list: text (default) or json\n"
    "  --baseline FILE       check, fuzz: hide the findings that FILE records\n"
    "  --write-baseline FILE check, fuzz: record today's findings in FILE\n"
    "  --warnings-as-errors  check, fuzz: let warnings fail the run\n"
    "  --diff                infer, inject, --tighten: write nothing, and print a patch\n"
    "  --ops GLOB            infer, fuzz: these functions are the ops; may repeat\n"
    "  --calls N             fuzz: accepted calls for each op (default: 10000)\n"
    "  --seed N              fuzz: another seed makes other calls (default: 1)\n"
    "  --with FILE           fuzz: link FILE too, and let it make arguments; may repeat\n"
    "  --save DIR            fuzz: keep each driver, and each crash as a C file\n"
    "  --place PLACE         infer: annotate the prototype (default) or the definition\n"
    "  --verbose             infer: say why each function is passed over\n"
    "  --help, --version\n"
    "\n"
    "exit status: 0, no error; 1, errors found (with --diff, changes too); 2, the job\n"
    "could not be done.\n";

static int command_lsp(Arena *arena, const Strings *arguments)
{
    Strings globs = {0};
    long client = 0;
    EACH (argument, *arguments) {
        if (starts_with(*argument, "--query-driver="))
            PUSH(arena, globs, strchr(*argument, '=') + 1);
        else if (starts_with(*argument, "--clientProcessId="))
            client = strtol(strchr(*argument, '=') + 1, NULL, 10);
        else if (equal(*argument, "--clientProcessId") && argument != &LAST(*arguments))
            client = strtol(*++argument, NULL, 10);
        else if (!equal(*argument, "--stdio"))
            return complain("lsp takes only --stdio, --clientProcessId=PID and "
                            "--query-driver=GLOB, not '%s'",
                            *argument);
    }
    return serve_editor(&globs, (pid_t)client);
}

static const struct {
    const char *name;
    int (*run)(Arena *arena, const Strings *arguments);
} COMMANDS[] = {{"check", command_check}, {"infer", command_infer},     {"inject", command_inject},
                {"list", command_list},   {"explain", command_explain}, {"cc", command_cc},
                {"lsp", command_lsp},     {"dump", command_dump},       {"fuzz", command_fuzz}};

static void exit_without_memory(void)
{
    fputs(PROGRAM ": error: out of memory\n", stderr);
    _exit(STATUS_FAILED);
}

static bool wants_help(const char *command, const Strings *arguments)
{
    size_t own = equal(command, "cc") && arguments->count > 0 ? 1 : arguments->count;
    for (size_t i = 0; i < own && !equal(arguments->items[i], "--"); i++) {
        if (is_one_of(arguments->items[i], "-h --help"))
            return true;
    }
    return is_one_of(command, "-h --help help");
}

static int dispatch(Arena *arena, const char *command, const Strings *arguments)
{
    if (wants_help(command, arguments)) {
        fputs(HELP, stdout);
        return STATUS_CLEAN;
    }
    if (equal(command, "--version")) {
        printf(PROGRAM " " COP_VERSION " (%s)\n", engine_version(arena));
        return STATUS_CLEAN;
    }
    for (size_t i = 0; i < COUNT(COMMANDS); i++) {
        if (equal(command, COMMANDS[i].name))
            return COMMANDS[i].run(arena, arguments);
    }
    return complain(
        "unknown command '%s'; expected check, fuzz, infer, inject, list, explain, cc or lsp",
        command);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs(HELP, stderr);
        return STATUS_FAILED;
    }
    arena_on_exhaustion(exit_without_memory);

    /* A write past a size limit, or to a closed pipe, then fails and is reported. A compiler that
     * `cc` runs keeps the usual signals. */
    if (!equal(argv[1], "cc")) {
        signal(SIGXFSZ, SIG_IGN);
        signal(SIGPIPE, SIG_IGN);
    }

    Arena arena = {0};
    Strings arguments = {0};
    for (int i = 2; i < argc; i++)
        PUSH(&arena, arguments, argv[i]);
    int status = dispatch(&arena, argv[1], &arguments);
    arena_free(&arena);
    if (fflush(stdout) != 0 || ferror(stdout))
        return errno == EPIPE ? STATUS_FAILED
                              : complain("cannot write the report: %s", strerror(errno));
    return status;
}
