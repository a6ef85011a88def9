#include "analysis/flow/library.h"

#include <string.h>

static uint64_t digest_of(const Code *code, uint64_t digest)
{
    const char *name = code->callee ? code->callee->key : code->name;
    const uint64_t parts[] = {digest, code->kind, code->op, (uint64_t)code->number,
                              name ? hash_bytes(name, strlen(name)) : 0};
    digest = hash_bytes(parts, sizeof parts);
    for (size_t i = 0; i < code->count; i++)
        digest = digest_of(code->operands[i], digest);
    return digest;
}

static void add_digest(Routine *routine)
{
    for (size_t i = 0; i < routine->block_count; i++) {
        const RoutineBlock *block = &routine->blocks[i];
        EACH (code, block->codes)
            routine->digest = digest_of(*code, routine->digest);
        if (block->code)
            routine->digest = digest_of(block->code, routine->digest);
    }
}

Exports exports_of(Unit *unit)
{
    Exports exports = {0};
    Map *siblings = NEW(&exports.arena, Map), seen = {0};
    VEC(Function *) waiting = {0};
    EACH (each, unit->functions) {
        Function *function = *each;
        if (function->is_definition && function->is_external && !function->is_member &&
            !function->is_broken && map_add(unit->arena, &seen, function->key))
            PUSH(unit->arena, waiting, function);
    }
    while (waiting.count > 0) {
        Function *function = waiting.items[--waiting.count];
        Routine *routine = routine_of(&exports.arena, unit, function);
        routine->siblings = siblings;
        add_digest(routine);
        map_put(&exports.arena, siblings, routine->key, routine);
        if (function->is_external)
            PUSH(&exports.arena, exports.externals, routine);
        EACH (callee, routine->callees) {
            Function *definition = definition_of(unit_function(unit, (*callee)->key));
            if (definition && !definition->is_broken &&
                map_add(unit->arena, &seen, definition->key))
                PUSH(unit->arena, waiting, definition);
        }
    }
    return exports;
}

void library_add(Library *library, const Exports *exports)
{
    PUSH(&library->arena, library->units, exports->arena);
    EACH (routine, exports->externals) {
        const char *key = (*routine)->key;
        Routines *bodies =
            map_slot(&library->arena, &library->externals, key, strlen(key), sizeof *bodies);
        bool is_new = true;
        EACH (body, *bodies)
            is_new = is_new && (*body)->digest != (*routine)->digest;
        if (is_new)
            PUSH(&library->arena, *bodies, *routine);
    }
}

Routines library_bodies(const Library *library, const char *key)
{
    const Routines *bodies = library ? map_get(&library->externals, key) : NULL;
    return bodies ? *bodies : (Routines){0};
}

const Routine *library_find(const Library *library, const char *key)
{
    Routines bodies = library_bodies(library, key);
    return bodies.count == 1 ? bodies.items[0] : NULL;
}

void library_free(Library *library)
{
    EACH (arena, library->units)
        arena_free(arena);
    arena_free(&library->arena);
    *library = (Library){0};
}
