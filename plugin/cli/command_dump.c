/* check-op-params dump [--bodies] FILE [FLAG...]: for people who work on the checker, so the help
 * omits it. */
#include "analysis/dump.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "libclang/engine.h"
#include "project/pipeline.h"
#include "support/file.h"
#include "support/path.h"

int command_dump(Arena *arena, const Strings *all_arguments)
{
    bool of_bodies = all_arguments->count > 0 && equal(all_arguments->items[0], "--bodies");
    const Strings *arguments =
        of_bodies ? &(Strings){all_arguments->items + 1, all_arguments->count - 1, 0}
                  : all_arguments;
    if (arguments->count == 0)
        return complain("dump needs a file, and then takes compiler flags");
    Command command = {.directory = path_absolute(arena, "."),
                       .file = path_absolute(arena, arguments->items[0]),
                       .added = {arguments->items + 1, arguments->count - 1, 0}};
    Contents contents = file_read_text(arena, command.file, MAX_SOURCE_SIZE);
    Toolchain toolchain;
    engine_start();
    toolchain_open(&toolchain, engine_accepts);

    Requests requests = {0};
    const char *problem =
        contents.problem
            ? contents.problem
            : requests_for_file(arena, &toolchain, &(Config){0}, &(Commands){&command, 1, 1},
                                (Buffer){command.file, contents.data, contents.size}, &requests);
    Parsed parsed =
        requests.count > 0 ? parse(arena, requests.items) : (Parsed){.problem = problem};
    if (parsed.unit && !parsed.problem)
        fputs((of_bodies ? dump_bodies : dump_unit)(parsed.unit, path_real(arena, command.file)),
              stdout);
    int status = parsed.problem ? complain("%s: %s", command.file, parsed.problem) : STATUS_CLEAN;
    parsed_close(&parsed);
    toolchain_close(&toolchain);
    return status;
}
