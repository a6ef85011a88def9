#include "launcher/review.h"

#include <string.h>

#include "contract/syntax/annotation.h"
#include "libclang/engine.h"
#include "libclang/parse.h"
#include "model/markers.h"
#include "rules/rules.h"
#include "stubs/sites.h"
#include "stubs/stub_edit.h"
#include "support/path.h"

typedef struct {
    Arena *arena;
    Review *review;
    Command command;
    const char *target;
    Toolchain toolchain;
    Parsed parsed;
} Work;

void review_fail(Arena *arena, Review *review, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *why = vformat_string(arena, format, arguments);
    va_end(arguments);
    PUSH(arena, review->findings.failures,
         format_string(arena,
                       "%s: its ops cannot be guarded: %s; 'check-op-params inject' writes guards "
                       "into the source, and Clang's -fplugin=CheckOpParams.so reaches into macros",
                       review->job->source, why));
}

/* A definition in a dialect that Clang lacks would pass for one in another file. */
static void check_for_unread_definitions(Work *work)
{
    Map names = {0};
    EACH (op, work->parsed.unit->ops) {
        if (!(*op)->definition && equal((*op)->name, (*op)->first->key))
            map_add(work->arena, &names, (*op)->name);
    }
    Source whole = {.text = work->review->text.data, .size = work->review->text.size};
    PUSH(work->arena, whole.skipped, (Extent){0, whole.size});
    Declarators unread = inactive_definitions(work->arena, &whole, &names);
    EACH (definition, unread)
        review_fail(work->arena, work->review, "Clang cannot read the definition of '%s'",
                    span_string(work->arena, definition->name));
}

/* Returns false if no body opens at `offset`. */
static bool find_braces(const Text *text, size_t offset, OpenBody *body)
{
    Lexer lexer = lexer_over(text->data + offset, text->size - offset);
    Token token = lexer_next(&lexer);
    if (token_brace(token) != 1)
        return false;
    body->open = (size_t)(token.text - text->data);
    Lexer opening = lexer;
    body->needs_block = !skip_body_opening(NULL, &opening) || opening.next != lexer.next;
    for (int depth = 1; depth > 0 && token.kind != TOKEN_END; depth += token_brace(token))
        token = lexer_next(&lexer);
    body->close = (size_t)(token.text - text->data);
    return token.kind != TOKEN_END;
}

static int compare_bodies(const void *first, const void *second)
{
    const OpenBody *a = first, *b = second;
    return (a->open > b->open) - (a->open < b->open);
}

static void find_open_bodies(Work *work)
{
    Unit *unit = work->parsed.unit;
    Review *review = work->review;
    EACH (each, unit->ops) {
        Op *op = *each;
        if (!needs_guard_in_compile(unit, op))
            continue;
        OpenBody body = {.op = op->name};
        if (guard_of(unit, op) &&
            find_braces(&review->text, parsed_body_offset(op->definition), &body)) {
            body.arguments = guard_of(unit, op)->expanded;
            PUSH(work->arena, review->bodies, body);
        } else {
            PUSH(work->arena, review->findings.diagnostics,
                 unguarded_error(unit, op,
                                 "Clang cannot read its definition; write its stub with "
                                 "'check-op-params inject'"));
        }
    }
    SORT(review->bodies, compare_bodies);
}

static void check(Work *work)
{
    Review *review = work->review;
    const CompileJob *job = review->job;
    Configs configs;
    configs_open(&configs, rule_id_at);
    Settings settings = {.route = ROUTE_COMPILE,
                         .configs = &configs,
                         .warnings_as_errors = job->warnings_are_errors && !job->hides_warnings};
    Findings findings = check_unit(work->parsed.unit, &settings);
    EACH (diagnostic, findings.diagnostics) {
        (*diagnostic)->edits.count = 0;
        if ((*diagnostic)->level == LEVEL_ERROR || !job->hides_warnings)
            PUSH(work->arena, review->findings.diagnostics, *diagnostic);
    }
    EACH (failure, findings.failures)
        PUSH(work->arena, review->findings.failures, copy_string(work->arena, *failure));
    configs_close(&configs);

    review->profile = work->parsed.unit->profile ? work->parsed.unit->profile : "";
    if (work->parsed.problem)
        check_for_unread_definitions(work);
    find_open_bodies(work);
}

static void parse_and_check(void *data)
{
    Work *work = data;
    Arena *arena = work->arena;
    Review *review = work->review;
    Flags flags = flags_for_preprocessed(arena, &work->toolchain, &work->command, work->target,
                                         review->job->language);
    ParseRequest request = {
        .flags = &flags,
        .main = {"/check-op-params-input", review->text.data, review->text.size},
        .is_preprocessed = true};
    const UserFile *source = review->source;
    if (source->is_read_once)
        PUSH(arena, request.unsaved,
             (Buffer){equal(source->path, STANDARD_INPUT) ? "<stdin>" : source->path,
                      source->original.data, source->original.size});
    work->parsed = parse(arena, &request);
    review->is_doubtful = work->parsed.problem != NULL;
    if (work->parsed.is_fatal)
        review_fail(arena, review, "%s", work->parsed.problem);
    else
        check(work);
    parsed_close(&work->parsed);
}

/* For a source that shows no annotation. NULL if it simply has none. */
static const char *how_markers_were_lost(const Review *review, size_t markers)
{
    if (markers == 0 && strstr(review->text.data, "cop_marker_"))
        return review->job->is_preprocessed ? "it was preprocessed without the launcher"
                                            : "__attribute__ is defined away";
    return strstr(review->source->original.data, "define " ANNOTATION_MACRO "(")
               ? "it defines " ANNOTATION_MACRO " itself"
               : NULL;
}

void review_job(Arena *arena, Review *review, const Strings *command, const char *target)
{
    bool needs_check = false;
    Markers markers = markers_in(arena, review->text.data, review->text.size);
    EACH (marker, markers)
        needs_check = needs_check || marker->is_annotation || marker->stub;
    const char *loss = needs_check || review->job->hides_warnings
                           ? NULL
                           : how_markers_were_lost(review, markers.count);
    if (loss)
        PUSH(arena, review->findings.cautions,
             format_string(
                 arena, "%s: %s, so its annotations are lost and an op with no stub is not guarded",
                 review->job->source, loss));
    if (!needs_check)
        return;

    Work work = {.arena = arena,
                 .review = review,
                 .command = {.directory = path_absolute(arena, "."), .arguments = *command},
                 .target = target};
    engine_start();
    toolchain_open(&work.toolchain, engine_accepts);
    engine_run(parse_and_check, &work);
    toolchain_close(&work.toolchain);
}
