#include "launcher/guard.h"

#include <string.h>

#include "findings/edits.h"
#include "launcher/children.h"
#include "libclang/engine.h"
#include "libclang/parse.h"
#include "model/markers.h"
#include "rules/rules.h"
#include "stubs/guard.h"
#include "stubs/sites.h"
#include "support/path.h"

#define SEPARATOR "cop_next_guard_"

typedef struct {
    Op *op;
    Extent body; /* between its braces */
} Splice;

typedef struct {
    Arena *arena;
    const Invocation *invocation;
    const Input *input;
    const Text *text;
    Toolchain toolchain;
    Parsed parsed;
    VEC(Splice) splices;
    Guarded result;
} Work;

bool needs_checking(Arena *arena, const Text *preprocessed)
{
    Markers markers = markers_in(arena, preprocessed->data, preprocessed->size);
    EACH (marker, markers) {
        if (marker->is_annotation || marker->is_stub)
            return true;
    }
    return false;
}

PRINTF(2, 3) static void fail(Work *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *why = vformat_string(work->arena, format, arguments);
    va_end(arguments);
    PUSH(work->arena, work->result.findings.failures,
         format_string(work->arena,
                       "%s: its ops cannot be guarded: %s; 'check-op-params inject' writes guards "
                       "into the source",
                       work->input->path, why));
}

/* A definition in a dialect that Clang lacks would pass for one in another file. */
static void check_for_unread_definitions(Work *work)
{
    Map names = {0};
    EACH (op, work->parsed.unit->ops) {
        if (!(*op)->definition && equal((*op)->name, (*op)->first->key))
            map_add(work->arena, &names, (*op)->name);
    }
    Source whole = {.text = work->text->data, .size = work->text->size};
    PUSH(work->arena, whole.skipped, (Extent){0, whole.size});
    Declarators unread = inactive_definitions(work->arena, &whole, &names);
    EACH (definition, unread)
        fail(work, "Clang cannot read the definition of '%s'",
             span_string(work->arena, definition->name));
}

static void find_splices(Work *work)
{
    Unit *unit = work->parsed.unit;
    EACH (each, unit->ops) {
        Op *op = *each;
        bool is_broken = has_broken_declaration(op);
        if (!op->definition || (op->has_error && !is_broken) || unit->is_disabled ||
            stubs_in(unit, op->definition).count > 0)
            continue;
        size_t begin = is_broken ? 0 : parsed_body_offset(&work->parsed, op->definition);
        Lexer lexer = lexer_over(work->text->data + begin, work->text->size - begin);
        if (begin > 0 && lexer_skip_group(&lexer))
            PUSH(work->arena, work->splices,
                 (Splice){op, {begin, (size_t)(lexer.next - work->text->data) - 1}});
        else
            PUSH(work->arena, work->result.findings.diagnostics,
                 unguarded_error(unit, op,
                                 "Clang cannot read its definition; write its stub with "
                                 "'check-op-params inject'"));
    }
}

/* The compiler's preprocessor opens the guards' macros, each onto one line. */
static Strings expand_guards(Work *work)
{
    Arena *arena = work->arena;
    Unit *unit = work->parsed.unit;
    Strings command = invocation_command(arena, work->invocation, 0), guards = {0};
    Text input = {.arena = arena}, output, errors;
    if (!work->toolchain.own_include) {
        fail(work, "check_op_params.h is not installed beside the tool");
        return guards;
    }
    EACH (site, work->splices)
        text_format(&input, SEPARATOR " COP_RUN_(%s);\n", guard_of(unit, site->op)->expanded);
    add_words(arena, &command, "-E", "-P", "-undef", "-nostdinc", "-w", "-include",
              path_join(arena, work->toolchain.own_include, "check_op_params/guard.h"), "-x",
              work->input->language, "-", NULL);
    if (unit->profile && *unit->profile)
        add_words(arena, &command, format_string(arena, "-DCOP_PROFILE=%s", unit->profile), NULL);
    if (!capture_child(arena, &command, &input, &output, &errors)) {
        fail(work, "the compiler did not expand their guards: %s", errors.data);
        return guards;
    }
    for (char *c = output.data; (c = strpbrk(c, "\r\n"));)
        *c = ' ';
    for (char *at = strstr(output.data, SEPARATOR); at;) {
        PUSH(arena, guards, at + strlen(SEPARATOR));
        *at = '\0';
        at = strstr(LAST(guards), SEPARATOR);
    }
    if (guards.count != work->splices.count)
        fail(work, "the compiler did not expand their guards");
    return guards;
}

/* Markers would keep unused functions alive under Clang. Line markers within one must stay. */
static void blank_markers(Arena *arena, char *text, size_t size)
{
    Markers markers = markers_in(arena, text, size);
    EACH (marker, markers) {
        Lexer lexer =
            lexer_over(text + marker->extent.begin, marker->extent.end - marker->extent.begin);
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
             token = lexer_next(&lexer)) {
            if (token.kind != TOKEN_DIRECTIVE)
                memset(text + (token.text - text), ' ', token.size);
        }
    }
}

static void add_insertion(Arena *arena, Diagnostic *all, size_t offset, const char *text)
{
    PUSH(arena, all->edits,
         (Edit){.place = {.path = "", .begin.offset = offset, .end.offset = offset}, .text = text});
}

/* The body gets a block of its own, so that whatever must come first in a block still does. */
static void splice(Work *work, const Strings *guards)
{
    Arena *arena = work->arena;
    Diagnostic all = {0}, *one = &all;
    for (size_t i = 0; i < guards->count; i++) {
        Extent body = work->splices.items[i].body;
        add_insertion(arena, &all, body.begin,
                      format_string(arena, body.begin < body.end ? "%s{" : "%s", guards->items[i]));
        if (body.begin < body.end)
            add_insertion(arena, &all, body.end, "}");
    }
    FileChanges changes = combine_fixes(arena, &(Diagnostics){&one, 1, 1});
    Text *text = &work->result.text;
    *text = apply_edits(arena, work->text->data, (Extent){0, work->text->size},
                        changes.count ? changes.items->edits.items : NULL,
                        changes.count ? changes.items->edits.count : 0);
    blank_markers(arena, text->data, text->size);
    work->result.is_changed = guards->count > 0;
}

static void check_and_splice(Work *work)
{
    Configs configs;
    configs_open(&configs, rule_id_at);
    Settings settings = {.route = ROUTE_COMPILE,
                         .configs = &configs,
                         .warnings_as_errors = work->invocation->warnings_are_errors &&
                                               !work->invocation->hides_warnings};
    Findings findings = check_unit(work->parsed.unit, &settings);
    EACH (diagnostic, findings.diagnostics) {
        (*diagnostic)->edits.count = 0;
        if ((*diagnostic)->level == LEVEL_ERROR || !work->invocation->hides_warnings)
            PUSH(work->arena, work->result.findings.diagnostics, *diagnostic);
    }
    EACH (failure, findings.failures)
        PUSH(work->arena, work->result.findings.failures, copy_string(work->arena, *failure));
    configs_close(&configs);

    if (work->parsed.problem)
        check_for_unread_definitions(work);
    find_splices(work);
    Strings guards = work->splices.count > 0 ? expand_guards(work) : (Strings){0};
    if (guards.count == work->splices.count)
        splice(work, &guards);
}

static void parse_and_guard(void *data)
{
    Work *work = data;
    Arena *arena = work->arena;
    Command command = {.directory = path_absolute(arena, "."),
                       .arguments = invocation_command(arena, work->invocation, FOR_COMPILER)};
    Flags flags = flags_for_preprocessed(arena, &work->toolchain, &command, work->input->language);
    ParseRequest request = {.flags = &flags,
                            .main = {"/check-op-params-input", work->text->data, work->text->size},
                            .is_preprocessed = true};
    work->parsed = parse(arena, &request);
    if (work->parsed.is_fatal)
        fail(work, "%s", work->parsed.problem);
    else
        check_and_splice(work);
    parsed_close(&work->parsed);
}

Guarded guard_preprocessed(Arena *arena, const Invocation *invocation, const Input *input,
                           const Text *preprocessed)
{
    Work work = {.arena = arena, .invocation = invocation, .input = input, .text = preprocessed};
    toolchain_open(&work.toolchain);
    engine_run(parse_and_guard, &work);
    toolchain_close(&work.toolchain);
    return work.result;
}
