#include "launcher/blind.h"

#include <string.h>

#include "commands/includes.h"
#include "contract/syntax/annotation.h"
#include "libclang/engine.h"
#include "stubs/guard.h"
#include "stubs/sites.h"
#include "support/file.h"
#include "support/path.h"

static void add_annotated_names(Arena *arena, Source *source, Map *names)
{
    Lexer lexer = lexer_over(source->text, source->size);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_is(token, ANNOTATION_MACRO) && lexer_accept(&lexer, "(")) {
            lexer_skip_group(&lexer);
            map_add(arena, names, span_string(arena, next_declarator(source, lexer).name));
        }
    }
}

static bool lacks_stub(Arena *arena, const char *path, const Flags *flags, Map *names)
{
    Source *main = source_of_text(arena, path);
    if (source_contains(main, ANNOTATION_MACRO) && !source_contains(main, STUB_MACRO))
        return true;
    InclusionCache cache = {0};
    Inclusions inclusions = inclusions_from(arena, &cache, path, flags);
    VEC(Source *) sources = {0};
    PUSH(arena, sources, main);
    EACH (inclusion, inclusions) {
        if (inclusion->path)
            PUSH(arena, sources, source_of_text(arena, copy_string(arena, inclusion->path)));
    }
    arena_free(&cache.arena);

    EACH (source, sources)
        add_annotated_names(arena, *source, names);
    EACH (source, sources) {
        Declarators definitions = inactive_definitions(arena, *source, names);
        EACH (definition, definitions) {
            if (!definition->has_stub)
                return true;
        }
    }
    return false;
}

/* Forced includes come first. After -x, any operand is a source. */
static Strings inputs_of(Arena *arena, const Strings *command)
{
    Strings forced = {0}, sources = {0};
    bool has_language = false;
    for (size_t i = 1; i < command->count; i++) {
        const char *word = command->items[i], *before = command->items[i - 1];
        has_language = has_language || starts_with(word, "-x");
        if (equal(before, "-include"))
            PUSH(arena, forced, word);
        else if (*word != '-' && !takes_value(before) && (has_language || language_of_file(word)))
            PUSH(arena, sources, word);
    }
    add_all(arena, &forced, &sources);
    return forced;
}

bool defines_op_without_stub(Arena *arena, const Strings *command)
{
    if (has_string(command, "-DCOP_DISABLE") || has_string(command, "-DCOP_DISABLE=1"))
        return false;
    Command whole = {.directory = path_absolute(arena, "."), .arguments = *command};
    Toolchain toolchain;
    engine_start();
    toolchain_open(&toolchain, engine_accepts);
    bool is_found = false;
    Map names = {0};
    Strings paths = inputs_of(arena, command);
    EACH (word, paths) {
        whole.file = path_absolute(arena, *word);
        Flags flags = flags_for(arena, &toolchain, &whole, &(Config){0}, whole.file);
        is_found = is_found || lacks_stub(arena, whole.file, &flags, &names);
    }
    toolchain_close(&toolchain);
    return is_found;
}

Strings likely_results(Arena *arena, const Strings *command)
{
    Strings named = {0}, objects = {0};
    for (size_t i = 1; i < command->count; i++) {
        const char *word = command->items[i], *name = path_name(word);
        if (equal(command->items[i - 1], "-o"))
            PUSH(arena, named, word);
        else if (language_of_file(word) && has_string(command, "-c"))
            PUSH(arena, objects,
                 format_string(arena, "%.*so", (int)(strlen(name) - strlen(path_extension(name))),
                               name));
    }
    return named.count > 0 ? named : objects;
}
