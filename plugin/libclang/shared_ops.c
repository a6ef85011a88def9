#include "libclang/shared_ops.h"

#include <stdatomic.h>

#include "contract/meaning/contract.h"
#include "contract/meaning/layouts.h"
#include "libclang/reading.h"
#include "model/globals.h"
#include "stubs/sites.h"

typedef struct {
    size_t declarations;
    atomic_bool is_judged;
} SharedOp;

/* A name that the opening's annotations use. */
typedef struct {
    const char *name;
    size_t declarations;
} UsedName;

typedef struct SharedOps {
    Map by_key;
    VEC(UsedName) used_names;
    Map barred_words;   /* to a guest: macros that annotate, and names beside unused annotations */
    Strings essentials; /* what any op may need: those names, the tensor types and their views */
    bool takes_guests;  /* else a file's findings on the preamble may be its own */
    atomic_bool is_opening_judged;
} SharedOps;

static size_t count_declarations(const Op *op)
{
    size_t count = 0;
    for (const Function *function = op->first; function; function = function->next)
        count++;
    return count;
}

static void add_essential(Arena *keep, SharedOps *ops, Unit *unit, const char *name)
{
    const Function *user = unit->ops.items[0]->first;
    Overloads tags = find_global(unit, user, name, true);
    if (tags.count > 0) {
        CXType type = clang_getCursorType(*(const CXCursor *)LAST(tags)->node->native);
        PUSH(keep, ops->essentials, take_string(keep, clang_getTypeSpelling(type)));
    }
    if (find_global(unit, user, name, false).count > 0)
        PUSH(keep, ops->essentials, name);
}

static void record_needs(Arena *keep, SharedOps *ops, Unit *unit)
{
    for (size_t i = 0; unit->ops.count > 0 && i < unit->tensor_types.count; i++)
        layout_of(unit, unit->tensor_types.items[i].type);
    NameSearches searches = searches_in(unit);
    EACH (search, searches) {
        UsedName used = {copy_string(keep, search->name),
                         count_globals_named(unit->native, search->name)};
        PUSH(keep, ops->used_names, used);
        if (used.declarations > 0 && !unit->is_cxx)
            add_essential(keep, ops, unit, used.name);
    }
    EACH (own, unit->tensor_types) {
        const char *name = own->view ? own->view : own->annotation->function->name;
        if (own->view)
            PUSH(keep, ops->essentials, format_string(keep, "cop_type_%s_", name));

        /* An import finds one declaration, and layouts on the same line have the same name. */
        ops->takes_guests &= own->view || !has_string(&ops->essentials, name);
        PUSH(keep, ops->essentials, copy_string(keep, name));
    }
}

static void record_words(Arena *keep, SharedOps *ops, Unit *unit)
{
    const Sites *sites = sites_of(unit);
    EACH (site, sites->all) {
        if (!unit_has_annotation_at(unit, site->span))
            map_add(keep, &ops->barred_words, span_string(unit->arena, site->declarator.name));
    }
    EACH (macro, sites->macros)
        map_add(keep, &ops->barred_words, *macro);

    /* A name of C++ may have overloads and scopes, so it cannot be imported. */
    EACH (op, unit->ops) {
        if (unit->is_cxx)
            map_add(keep, &ops->barred_words, (*op)->name);
    }
}

/* Whether a function that is not in one of these sources declares, guards or calls an op. */
static bool deals_with_ops(Unit *unit, const Map *sources, bool counts_declarations)
{
    EACH (each, unit->functions) {
        Function *function = *each;
        if (function->span.source && map_get(sources, function->span.source->path))
            continue;
        if ((function->op && counts_declarations) ||
            (function->is_definition && may_have_stub_or_op_call(unit, function)))
            return true;
    }
    return false;
}

SharedOps *shared_ops_of(Arena *keep, Unit *unit)
{
    SharedOps *ops = NEW(keep, SharedOps);
    EACH (op, unit->ops) {
        if ((*op)->definition || !resolution_of(unit, *op)->contract)
            continue;
        SharedOp *shared = NEW(keep, SharedOp);
        shared->declarations = count_declarations(*op);
        map_put(keep, &ops->by_key, (*op)->first->key, shared);
    }
    ops->takes_guests =
        ops->by_key.count == unit->ops.count && !deals_with_ops(unit, &(Map){0}, false);

    /* A view in a system header is found by its place, which an import does not have. */
    EACH (own, unit->tensor_types)
        ops->takes_guests &= !has_foreign_view(own);
    record_needs(keep, ops, unit);
    record_words(keep, ops, unit);
    return ops;
}

/* Whether the rest of the unit declares none of the names that the shared ops use. */
static bool keeps_meaning(const SharedOps *ops, const Unit *unit)
{
    Reading *reading = unit->native;
    EACH (used, ops->used_names) {
        if (count_globals_named(reading, used->name) !=
            (reading->skips_preamble ? 0 : used->declarations))
            return false;
    }
    return true;
}

static const SharedOps *ops_shared_with(const Preamble *preamble, const Unit *unit)
{
    return preamble && preamble->ops && keeps_meaning(preamble->ops, unit) ? preamble->ops : NULL;
}

/* NULL unless the op is shared, and its unit adds nothing to it. */
static SharedOp *shared_op(const SharedOps *ops, const Op *op)
{
    SharedOp *shared = ops ? map_get(&ops->by_key, op->first->key) : NULL;
    return shared && shared->declarations == count_declarations(op) ? shared : NULL;
}

void pass_over_judged_ops(const Preamble *preamble, Unit *unit)
{
    const SharedOps *ops = ops_shared_with(preamble, unit);
    EACH (op, unit->ops) {
        SharedOp *shared = shared_op(ops, *op);
        (*op)->is_judged = shared && shared->is_judged;
    }
}

void mark_ops_as_judged(const Preamble *preamble, Unit *unit)
{
    const SharedOps *ops = ops_shared_with(preamble, unit);
    EACH (op, unit->ops) {
        SharedOp *shared = shared_op(ops, *op);
        if (shared)
            shared->is_judged = true;
    }
}

/* The ops that some texts name. */
typedef struct {
    Strings names;
    Map seen;
    bool has_barred_word;
} NamedOps;

static void find_named_ops(Arena *arena, const SharedOps *ops, Lexer lexer, NamedOps *named)
{
    lexer.in_directive = true;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind != TOKEN_WORD)
            continue;
        named->has_barred_word |= map_get_bytes(&ops->barred_words, token.text, token.size) != NULL;
        if (map_get_bytes(&ops->by_key, token.text, token.size) &&
            map_add(arena, &named->seen, token_string(arena, token)))
            PUSH(arena, named->names, token_string(arena, token));
    }
}

void plan_guest(Arena *arena, ParseRequest *request)
{
    const SharedOps *ops = request->preamble ? request->preamble->ops : NULL;
    if (!ops || !ops->is_opening_judged || !preamble_mostly_holds(request->preamble))
        return;
    NamedOps named = {0};
    find_named_ops(arena, ops, lexer_over(request->main.text, request->main.size), &named);
    request->is_guest = !named.has_barred_word;
    if (!request->is_guest || named.names.count == 0)
        return;
    EACH (name, ops->essentials) {
        if (map_add(arena, &named.seen, *name))
            PUSH(arena, request->imports, *name);
    }
    EACH (name, named.names)
        PUSH(arena, request->imports, *name);
}

/* The paths of those that the unit has only through its preamble. */
static Map shared_sources_of(const Preamble *preamble, Unit *unit)
{
    Map shared = {0};
    EACH (kept, preamble->sources) {
        const Source *source = map_get(&unit->sources_by_path, kept->path);
        if (source->inclusions == kept->inclusions)
            map_add(unit->arena, &shared, source->path);
    }
    return shared;
}

static NamedOps named_outside(const SharedOps *ops, Unit *unit, const Map *shared_sources)
{
    NamedOps named = {0};
    const ParseRequest *request = &((const Reading *)unit->native)->request;
    EACH (source, unit->sources) {
        bool is_searched = request->is_guest && source == unit->sources.items;
        if (!is_searched && !(*source)->is_system && !map_get(shared_sources, (*source)->path))
            find_named_ops(unit->arena, ops, lexer_for(*source), &named);
    }

    /* What `plan_guest` found in the main file. */
    EACH (name, request->imports) {
        if (map_get(&ops->by_key, *name))
            PUSH(unit->arena, named.names, *name);
    }
    return named;
}

/* Whether the unit has all of the preamble's declarations of the op. */
static bool is_imported(const SharedOps *ops, const Op *op, const Map *shared_sources)
{
    const SharedOp *shared = map_get(&ops->by_key, op->first->key);
    size_t count = 0;
    for (const Function *each = shared ? op->first : NULL; each; each = each->next)
        count += each->span.source && map_get(shared_sources, each->span.source->path);
    return shared && count == shared->declarations;
}

bool guest_holds(const Preamble *preamble, Unit *unit)
{
    const SharedOps *ops = ops_shared_with(preamble, unit);
    if (!ops)
        return false;
    Map shared_sources = shared_sources_of(preamble, unit);
    NamedOps named = named_outside(ops, unit, &shared_sources);
    EACH (name, named.names) {
        const Function *function = unit_function(unit, *name);
        if (!function || !function->op)
            return false;
    }
    EACH (op, unit->ops) {
        if (!is_imported(ops, *op, &shared_sources))
            return false;
    }

    /* Macros can do what the text does not show, and no rule looks for calls in a unit with no op.
     */
    return !named.has_barred_word &&
           (unit->ops.count > 0 || !deals_with_ops(unit, &shared_sources, true));
}

void mark_opening_as_judged(const Preamble *preamble, Unit *unit)
{
    const SharedOps *ops = ops_shared_with(preamble, unit);
    if (!ops || !ops->takes_guests || ops->is_opening_judged)
        return;
    Map shared_sources = shared_sources_of(preamble, unit);
    if (guest_holds(preamble, unit) &&
        !(unit->is_cxx && deals_with_ops(unit, &shared_sources, true)))
        preamble->ops->is_opening_judged = true;
}
