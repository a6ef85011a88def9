#include "analysis/infer/uses.h"

#include "support/file.h"

typedef struct {
    size_t braces, conditionals; /* that are open, within a body */
    size_t begin;
    bool may_leave;
} Nesting;

static void note_directive(Arena *arena, Token directive, size_t offset, Nesting *nesting,
                           Extents *found)
{
    Lexer words = lexer_in_directive(directive);
    const char *word = token_string(arena, lexer_next(&words));
    if (starts_with(word, "if") && nesting->braces > 0) {
        nesting->begin =
            nesting->conditionals == 0 && !nesting->may_leave ? offset : nesting->begin;
        nesting->conditionals++;
    } else if (equal(word, "endif") && nesting->conditionals > 0) {
        nesting->conditionals--;
        if (nesting->conditionals == 0 && !nesting->may_leave)
            PUSH(arena, *found, (Extent){nesting->begin, offset});
    }
}

/* The branches of an #if may each open a brace, so one that starts its line ends the body. */
static Extents find_conditional_code(Arena *arena, const Source *source)
{
    Extents found = {0};
    Nesting nesting = {0};
    Lexer lexer = lexer_over(source->text, source->size);
    bool opens_scope = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        size_t offset = (size_t)(token.text - source->text);
        if (token.kind == TOKEN_DIRECTIVE)
            note_directive(arena, token, offset, &nesting, &found);
        nesting.may_leave |=
            nesting.conditionals > 0 && (token_is(token, "return") || token_is(token, "goto"));
        nesting.braces += token_brace(token) == 1 && (nesting.braces > 0 || !opens_scope);
        opens_scope = token_is(token, "namespace") || token.kind == TOKEN_STRING ||
                      (opens_scope && token.kind == TOKEN_WORD);
        if (token_brace(token) != -1 || nesting.braces == 0)
            continue;
        nesting.braces--;
        if (nesting.braces > 0 && token.text[-1] != '\n')
            continue;
        if (nesting.may_leave || nesting.conditionals > 0)
            PUSH(arena, found, (Extent){nesting.begin, offset});
        nesting = (Nesting){0};
    }
    return found;
}

static bool is_conditional(Unit *unit, Spot site)
{
    Map *cache = &analysis_of(unit)->conditional_code;
    Extents *extents = site.path ? map_get(cache, site.path) : NULL;
    if (!extents && site.path) {
        const Source *source = map_get(&unit->sources_by_path, site.path);
        if (!source || !source->text) {
            Contents other = file_read(unit->arena, site.path, MAX_SOURCE_SIZE);
            Source *read = NEW(unit->arena, Source);
            *read = (Source){.text = other.data, .size = other.size};
            source = read;
        }
        extents = NEW(unit->arena, Extents);
        *extents = find_conditional_code(unit->arena, source);
        map_put(unit->arena, cache, site.path, extents);
    }
    for (size_t i = 0; extents && i < extents->count; i++) {
        if (extents->items[i].begin <= site.begin && site.begin < extents->items[i].end)
            return true;
    }
    return false;
}

bool depends_on_flags(Unit *unit, const Event *event)
{
    return event && (is_conditional(unit, event->site) || depends_on_flags(unit, event->inner));
}

/* Whether it names the variable outside any branch. A loop counts as running. */
static bool surely_names(const Node *node, const Variable *variable)
{
    if (node->kind == NODE_IF || node->kind == NODE_CONDITIONAL)
        return surely_names(node->condition, variable) ||
               (node->otherwise && surely_names(node->then, variable) &&
                surely_names(node->otherwise, variable));
    if (node->kind == NODE_SWITCH || node->op == OPERATOR_AND || node->op == OPERATOR_OR)
        return surely_names(node->children.items[0], variable);
    EACH (child, node->children) {
        if (surely_names(*child, variable))
            return true;
    }
    return node->kind == NODE_NAME && node->variable == variable;
}

/* The local that the statement declares with a value that holds the site, or NULL. */
static const Variable *loaded_at(Unit *unit, const Node *statement, Spot site)
{
    for (size_t i = 0; statement->kind == NODE_DECLARATION && i < statement->children.count; i++) {
        Node *local = statement->children.items[i];
        Span span = local->value ? node_details(unit, local->value)->span : (Span){0};
        if (span.source && equal(span.source->path, site.path) && span.begin <= site.begin &&
            site.begin < span.end)
            return local->variable;
    }
    return NULL;
}

/* Whether a statement uses it, other than to set a local that none does. */
static bool is_used(const Node *body, const Variable *variable, size_t depth)
{
    enum { DEEPEST = 4 };
    EACH (statement, body->children) {
        if ((*statement)->kind != NODE_DECLARATION && surely_names(*statement, variable))
            return true;
        for (size_t i = 0;
             (*statement)->kind == NODE_DECLARATION && i < (*statement)->children.count; i++) {
            const Node *local = (*statement)->children.items[i];
            if (depth < DEEPEST && surely_names(local, variable) &&
                is_used(body, local->variable, depth + 1))
                return true;
        }
    }
    return false;
}

bool only_loads(Unit *unit, Function *definition, const Event *read)
{
    const Node *body = body_of(unit, definition);
    EACH (statement, body->children) {
        const Variable *local = loaded_at(unit, *statement, read->site);
        if (local)
            return !is_used(body, local, 0);
    }
    Function *callee = read->inner ? definition_of(unit_function(unit, read->callee)) : NULL;
    return callee && !callee->is_broken && only_loads(unit, callee, read->inner);
}
