#include "model/globals.h"

#include <string.h>

struct Globals {
    Map by_name;     /* of Declared, by scope and name */
    Map by_identity; /* of functions */
    size_t count;
    NameSearches searches;
};

typedef struct {
    Unit *unit;
    size_t last_seen; /* the number of the last global that is declared by then */
    Map searched;     /* scopes, since `using` may lead in a circle */
} Lookup;

typedef struct {
    Overloads overloads;
    bool is_searched;
} Declared;

static Declared *declared_as(Unit *unit, const char *qualified)
{
    return map_slot(unit->arena, &unit->globals->by_name, qualified, strlen(qualified),
                    sizeof(Declared));
}

void unit_add_global(Unit *unit, Global global)
{
    Arena *arena = unit->arena;
    if (!unit->globals)
        unit->globals = NEW(arena, struct Globals);
    Global *added = NEW(arena, Global);
    *added = global;
    added->number = global.comes_first ? 0 : ++unit->globals->count;
    const char *key =
        *global.scope ? format_string(arena, "%s%s", global.scope, global.name) : global.name;
    Declared *same = declared_as(unit, key);
    PUSH(arena, same->overloads, added);
    if (global.identity)
        *MAP_SLOT(arena, &unit->globals->by_identity, global.identity, Global) = *added;
}

static const Overloads *declared_in(const Lookup *lookup, const char *scope, const char *name)
{
    Arena *arena = lookup->unit->arena;
    struct Globals *globals = lookup->unit->globals;
    Declared *found = declared_as(lookup->unit, format_string(arena, "%s%s", scope, name));
    if (!found->is_searched && *name)
        PUSH(arena, globals->searches, (NameSearch){scope, name});
    found->is_searched = true;
    return &found->overloads;
}

NameSearches searches_in(const Unit *unit)
{
    return unit->globals ? unit->globals->searches : (NameSearches){0};
}

static void search_scope(Lookup *lookup, const char *scope, const char *name, Overloads *found)
{
    Arena *arena = lookup->unit->arena;
    if (!map_add(arena, &lookup->searched, format_string(arena, "%s%s", scope, name)))
        return;
    const Overloads *own = declared_in(lookup, scope, name), *used = declared_in(lookup, scope, "");
    EACH (global, *own) {
        if ((*global)->number <= lookup->last_seen)
            PUSH(arena, *found, *global);
    }
    EACH (global, *used) {
        if ((*global)->number <= lookup->last_seen)
            search_scope(lookup, (*global)->inner, name, found);
    }
}

/* "a::" for "a::b::", and NULL for "". */
static const char *scope_around(Arena *arena, const char *scope)
{
    size_t size = strlen(scope);
    if (size == 0)
        return NULL;
    for (size -= strlen("::"); size > 0 && scope[size - 1] != ':';)
        size--;
    return copy_bytes(arena, scope, size);
}

static Overloads of_wanted_kind(const Lookup *lookup, const Overloads *all, bool is_tag)
{
    Overloads tags = {0}, others = {0};
    EACH (global, *all) {
        if ((*global)->kind == GLOBAL_TAG)
            PUSH(lookup->unit->arena, tags, *global);
        else if ((*global)->node)
            PUSH(lookup->unit->arena, others, *global);
    }
    return is_tag || (others.count == 0 && lookup->unit->is_cxx) ? tags : others;
}

/* Follows the rest of a qualified name from a scope. */
static Overloads search_path(Lookup *lookup, const char *scope, const Strings *path, bool is_tag)
{
    Overloads found = {0};
    EACH (name, *path) {
        found = (Overloads){0};
        lookup->searched = (Map){0};
        if (scope)
            search_scope(lookup, scope, *name, &found);
        scope = NULL;
        EACH (global, found)
            scope = (*global)->inner ? (*global)->inner : scope;
    }
    return of_wanted_kind(lookup, &found, is_tag);
}

/* Sets `*scope` to that of the function. */
static Lookup start_lookup(Unit *unit, const Function *function, const Strings *path,
                           const char **scope)
{
    EACH (name, *path)
        unit->reader->globals(unit, *name);
    if (!unit->globals)
        unit->globals = NEW(unit->arena, struct Globals);
    const void *identity = unit->reader->identity(function);
    const Global *own = MAP_GET(&unit->globals->by_identity, identity);
    *scope = own ? own->scope : "";

    /* Within a class, a body sees the members that follow it. */
    bool is_bounded = own && function->is_definition && !function->is_member;
    return (Lookup){.unit = unit, .last_seen = is_bounded ? own->number : SIZE_MAX};
}

Overloads find_global(Unit *unit, const Function *function, const char *name, bool is_tag)
{
    Strings path = split_at(unit->arena, name, ':');
    const char *scope = NULL;
    Lookup lookup = start_lookup(unit, function, &path, &scope);
    Overloads found = {0};
    for (scope = *name == ':' ? "" : scope; scope && found.count == 0;
         scope = scope_around(unit->arena, scope))
        found = search_path(&lookup, scope, &path, is_tag);
    return found;
}

Overloads find_by_argument(Unit *unit, const Function *function, const char *name, const Type *type)
{
    while (type->category == TYPE_POINTER)
        type = type->target;
    const char *tag = type_tag(type), *colon = memrchr(tag, ':', strcspn(tag, "<"));
    Strings path = split_at(unit->arena, name, ':');
    const char *scope = NULL;
    Lookup lookup = start_lookup(unit, function, &path, &scope);
    if (!colon || path.count != 1)
        return (Overloads){0};
    return search_path(&lookup, copy_bytes(unit->arena, tag, (size_t)(colon + 1 - tag)), &path,
                       false);
}
