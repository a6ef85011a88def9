/* Turns the addresses of a stack into places in the source. */
#include <inttypes.h>

#include "fuzz/running/build.h"
#include "fuzz/running/crashes.h"
#include "fuzz/running/workshop.h"
#include "support/file.h"
#include "support/json.h"
#include "support/path.h"

/* The libraries that are linked in have no lines, or none in a file that is here. */
static void add_frames(Arena *arena, const json_t *symbols, StackFrames *frames)
{
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        const json_t *symbol = json_array_get(symbols, i);
        const char *path = json_string_value(json_object_get(symbol, "FileName")),
                   *function = json_string_value(json_object_get(symbol, "FunctionName"));
        json_int_t line = json_integer_value(json_object_get(symbol, "Line")),
                   column = json_integer_value(json_object_get(symbol, "Column"));
        if (path && function && line > 0 && *path == '/' && file_exists(path))
            PUSH(arena, *frames,
                 (StackFrame){path_real(arena, path), copy_string(arena, function), (unsigned)line,
                              (unsigned)column});
    }
}

/* A stack has the addresses to return to, and the byte before each is of the call. */
StackFrames frames_of(Runner *runner, const CallOutcome *outcome)
{
    Arena *arena = &runner->arena;
    Strings command = {0};
    add_words(arena, &command, llvm_tool(arena, "llvm-symbolizer"), "--output-style=JSON",
              "--functions=short", "--obj", runner->program, NULL);
    for (size_t i = 0; i < outcome->frame_count; i++)
        PUSH(arena, command, format_string(arena, "0x%" PRIx64, outcome->frames[i] - 1));
    json_t *answers = json_loads(run_tool(arena, &command, runner->folder).output, 0, NULL);
    StackFrames outwards = {0}, inwards = {0};
    for (size_t i = 0; i < json_array_size(answers); i++)
        add_frames(arena, json_object_get(json_array_get(answers, i), "Symbol"), &outwards);
    json_decref(answers);
    const char *drivers = path_parent(arena, path_real(arena, runner->program));
    for (size_t i = outwards.count; i-- > 0;) {
        if (!path_is_within(drivers, outwards.items[i].path))
            PUSH(arena, inwards, outwards.items[i]);
    }
    return inwards;
}
