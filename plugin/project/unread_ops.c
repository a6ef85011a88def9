#include "project/unread_ops.h"

#include <string.h>

#include "commands/language.h"
#include "stubs/sites.h"
#include "support/path.h"

/* Macros often write a function's label. So any mention counts, but for one that only refers. */
#define REFERRING "call callq jmp jmpq b bl blx br j jal tail extern import la adr adrp ldr"

static Strings names_in_assembly(Arena *arena, const Source *source, const Map *names)
{
    Strings found = {0};
    Lexer lexer = lexer_over(source->text, source->size);
    Token previous = {TOKEN_END, "", 0};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        const char *name = token_string(arena, token);
        name += *name == '_' && !map_get(names, name);
        const char *gap = previous.text + previous.size;
        bool is_mnemonic = (previous.kind == TOKEN_END || token_is(previous, ":") ||
                            memchr(gap, '\n', (size_t)(token.text - gap))) &&
                           !token_is(lexer_peek(&lexer), ":");
        if (map_get(names, name) && !is_mnemonic &&
            !is_one_of(token_string(arena, previous), REFERRING))
            PUSH(arena, found, name);
        previous = token;
    }
    return found;
}

static Strings names_without_stub(Arena *arena, Source *source, const Map *names)
{
    Strings found = {0};
    Declarators definitions = inactive_definitions(arena, source, names);
    EACH (definition, definitions) {
        if (!definition->has_stub)
            PUSH(arena, found, span_string(arena, definition->name));
    }
    return found;
}

static Diagnostic *finding_for(Arena *arena, const ListedOp *op, const char *path)
{
    Diagnostic *diagnostic = NEW(arena, Diagnostic);
    *diagnostic = (Diagnostic){
        .rule = RULE_MISSING_STUB,
        .level = op->missing_stub,
        .place = op->place,
        .message = format_string(arena,
                                 "op '%s' is not guarded: it is defined in %s, which cannot be "
                                 "read as C or C++; annotate a C function that calls it",
                                 op->name, path_name(path)),
        .op = op->name};
    return diagnostic;
}

void report_unread_ops(Arena *arena, const OpList *ops, const Strings *paths, Findings *findings)
{
    Map declared = {0}, reported = {0};
    EACH (op, ops->all) {
        if ((*op)->state == OP_DECLARED && (*op)->missing_stub != LEVEL_OFF)
            map_put(arena, &declared, (*op)->name, *op);
    }
    Strings sorted = {0};
    add_all(arena, &sorted, paths);
    sort_strings(&sorted);
    for (size_t i = 0; declared.count > 0 && i < sorted.count; i++) {
        Arena scratch = {0};
        const char *path = sorted.items[i];
        Source *source = source_of_text(&scratch, path);
        Strings names = language_of_file(path) ? names_without_stub(&scratch, source, &declared)
                                               : names_in_assembly(&scratch, source, &declared);
        EACH (name, names) {
            if (map_add(arena, &reported, *name))
                PUSH(arena, findings->diagnostics,
                     finding_for(arena, map_get(&declared, *name), path));
        }
        arena_free(&scratch);
    }
}
