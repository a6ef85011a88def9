#include "libclang/parse.h"

#include <string.h>

#include "contract/syntax/annotation.h"
#include "libclang/bundle.h"
#include "libclang/engine.h"
#include "libclang/imports.h"
#include "libclang/preamble.h"
#include "libclang/reading.h"
#include "libclang/shared_ops.h"
#include "stubs/sites.h"
#include "support/file.h"
#include "support/path.h"

static const Reader READER = {
    read_signature,   read_body,     read_details,           read_fields, read_initializer,
    read_globals,     read_identity, has_no_stub_or_op_call, read_span,   read_addressed_functions,
    read_enumerators, read_scope};

/* Clang's stdatomic.h defers to a later one, but cannot compile GCC's macros. This text takes the
 * place of GCC's, and has Clang's do the work itself. */
static const char ATOMIC_SHIM[] = "#pragma push_macro(\"__STDC_HOSTED__\")\n"
                                  "#undef __STDC_HOSTED__\n"
                                  "#define __STDC_HOSTED__ 0\n"
                                  "#undef __CLANG_STDATOMIC_H\n"
                                  "#include <stdatomic.h>\n"
                                  "#pragma pop_macro(\"__STDC_HOSTED__\")\n";

const char *take_string(Arena *arena, CXString string)
{
    const char *text = clang_getCString(string), *copy = copy_string(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

const CXCursor *keep_cursor(Arena *arena, CXCursor cursor)
{
    CXCursor *kept = NEW(arena, CXCursor);
    *kept = cursor;
    return kept;
}

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    CursorList *collector = data;
    if (!clang_isPreprocessing(cursor.kind))
        PUSH(collector->arena, collector->cursors, cursor);
    return CXChildVisit_Continue;
}

Cursors children_of(Arena *arena, CXCursor cursor)
{
    CursorList collector = {.arena = arena};
    clang_visitChildren(cursor, collect, &collector);
    return collector.cursors;
}

static Strings arguments_of(Arena *arena, const ParseRequest *request)
{
    static const char *const LOAD[] = {"-Xclang", "-fno-validate-pch", "-Xclang", "-include-pch",
                                       "-Xclang"};
    Strings arguments = {0};
    EACH (flag, request->flags->general) {
        if (!request->is_strict || !equal(*flag, "-w"))
            PUSH(arena, arguments, *flag);
    }
    if (request->is_strict)
        PUSH(arena, arguments, "-Werror=implicit-function-declaration");
    if (request->skips_templates)
        PUSH(arena, arguments, "-fdelayed-template-parsing");
    if (!request->preamble) {
        EACH (flag, request->flags->prelude)
            PUSH(arena, arguments, *flag);
        return arguments;
    }
    for (size_t i = 0; i < COUNT(LOAD); i++)
        PUSH(arena, arguments, LOAD[i]);
    PUSH(arena, arguments, request->preamble->path);
    if (request->imports.count > 0)
        PUSH(arena, arguments, "-include" IMPORTS_HEADER);
    return arguments;
}

static const char *text_to_parse(Arena *arena, const ParseRequest *request)
{
    const Buffer *main = &request->main;
    const char *text =
        request->preamble ? without_opening(arena, main, request->preamble) : main->text;
    if (!request->flags->language->is_cxx ||
        !is_module_interface(&(Source){.text = text, .size = main->size}))
        return text;
    char *copy = copy_bytes(arena, text, main->size);
    Lexer lexer = lexer_over(copy, main->size);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_is(token, "export") && !token_is(lexer_peek(&lexer), "module") &&
            !token_is(lexer_peek(&lexer), "import"))
            memcpy(copy + (token.text - copy), EXPORT_STAND_IN, token.size);
    }
    return copy;
}

enum CXErrorCode run_clang(Reading *reading, bool visits_preamble, CXIndex *index,
                           CXTranslationUnit *tu)
{
    Arena *arena = reading->arena;
    const ParseRequest *request = &reading->request;
    const Buffer *main = &request->main;
    VEC(struct CXUnsavedFile) files = {0};
    PUSH(arena, files,
         (struct CXUnsavedFile){main->path, text_to_parse(arena, request), main->size});
    EACH (buffer, request->unsaved)
        PUSH(arena, files, (struct CXUnsavedFile){buffer->path, buffer->text, buffer->size});
    if (request->imports.count > 0) {
        const char *text = imports_text(arena, &request->imports);
        PUSH(arena, files, (struct CXUnsavedFile){IMPORTS_HEADER, text, strlen(text)});
    }
    const char *gcc_headers = request->flags->target->gcc_headers;
    if (gcc_headers)
        PUSH(arena, files,
             (struct CXUnsavedFile){format_string(arena, "%s/stdatomic.h", gcc_headers),
                                    ATOMIC_SHIM, sizeof ATOMIC_SHIM - 1});

    unsigned options = request->lacks_record || request->is_preprocessed
                           ? 0
                           : CXTranslationUnit_DetailedPreprocessingRecord;
    if (request->is_for_preamble)
        options |= CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization;
    if (request->flags->language->is_dialect)
        options |= CXTranslationUnit_KeepGoing;
    if (request->skips_templates)
        options |= CXTranslationUnit_Incomplete;
    if (request->skips_bodies)
        options |= CXTranslationUnit_SkipFunctionBodies;
    Strings arguments = arguments_of(arena, request);
    *index = clang_createIndex(!visits_preamble, 0);
    return clang_parseTranslationUnit2(*index, main->path, arguments.items, (int)arguments.count,
                                       files.items, (unsigned)files.count, options, tu);
}

static bool counts(const Reading *reading, CXDiagnostic diagnostic, bool in_system_headers)
{
    Arena *arena = reading->arena;
    enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
    if (severity != CXDiagnostic_Error || reading->request.is_strict)
        return severity >= CXDiagnostic_Error;
    return (in_system_headers ||
            !clang_Location_isInSystemHeader(clang_getDiagnosticLocation(diagnostic))) &&
           !starts_with(take_string(arena, clang_getDiagnosticOption(diagnostic, NULL)), "-W");
}

static void find_problem(Reading *reading, Parsed *parsed, bool in_system_headers)
{
    unsigned count = clang_getNumDiagnostics(reading->tu);
    for (unsigned i = 0; i < count && !parsed->is_fatal; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(reading->tu, i);
        parsed->is_fatal = clang_getDiagnosticSeverity(diagnostic) == CXDiagnostic_Fatal;
        if (parsed->is_fatal ||
            (!parsed->problem && counts(reading, diagnostic, in_system_headers)))
            parsed->problem =
                take_string(reading->arena,
                            clang_formatDiagnostic(diagnostic, CXDiagnostic_DisplaySourceLocation |
                                                                   CXDiagnostic_DisplayColumn));
        clang_disposeDiagnostic(diagnostic);
    }
}

static void read_unit(Reading *reading, const ParseRequest *request)
{
    Unit *unit = reading->unit = unit_new(reading->arena, &READER, reading);
    const Buffer *main = &request->main;
    unit->is_cxx = request->flags->language->is_cxx;
    if (request->is_preprocessed) {
        reading->preprocessed = NEW(reading->arena, Source);
        *reading->preprocessed =
            (Source){.path = main->path, .text = main->text, .size = main->size};
        read_declarations(reading);
        read_unmatched_markers(reading);
        return;
    }
    unit_add_source(unit, path_real(reading->arena, main->path), main->text, main->size);
    if (request->preamble)
        preamble_seed(request->preamble, unit, request->is_guest);
    if (request->is_guest)
        unit->sites = NEW(reading->arena, Sites);
    reading->imports = read_imports(reading);
    read_sources(reading);
    read_declarations(reading);
}

static bool has_broken_op(const Unit *unit)
{
    EACH (op, unit->ops) {
        if (has_broken_declaration(*op))
            return true;
    }
    return false;
}

/* Clang 14 takes no [[attribute]] after one of GNU's, which is what an annotation is to it. */
static const char *with_advice(Arena *arena, const char *problem)
{
    return ends_with(problem, "an attribute list cannot appear here")
               ? format_string(arena, "%s; " ATTRIBUTE_ORDER_ADVICE, problem)
               : problem;
}

/* Closes a parse whose shortcut did not hold, and does it again with one shortcut fewer. */
static Parsed parse_again(Arena *arena, Parsed *failed)
{
    ParseRequest plainer = failed->reading->request;
    if (plainer.preamble)
        preamble_note_outcome(plainer.preamble, false);
    plainer.imports = (Strings){0};
    if (plainer.is_guest)
        plainer.is_guest = false;
    else if (plainer.preamble)
        plainer.preamble = NULL;
    else
        plainer.skips_templates = false;
    parsed_close(failed);
    return parse(arena, &plainer);
}

static bool preamble_holds(Reading *reading)
{
    const Preamble *preamble = reading->request.preamble;
    if (preamble && preamble->bundle)
        return !has_broken_op(reading->unit) && bundle_changes_nothing(preamble->bundle, reading);
    return !reading->request.is_guest ||
           (guest_holds(preamble, reading->unit) && !reading->lacks_declaration);
}

Parsed parse(Arena *arena, const ParseRequest *request)
{
    Reading *reading = NEW(arena, Reading);
    *reading =
        (Reading){.arena = arena,
                  .request = *request,
                  .skips_preamble = request->is_guest ||
                                    (request->preamble && !request->preamble->has_declarations)};
    Parsed parsed = {.reading = reading};
    if (request->main.size > MIB / 8 && !request->is_preprocessed)
        engine_expect_large_unit();
    enum CXErrorCode code =
        run_clang(reading, !reading->skips_preamble, &reading->index, &reading->tu);
    if (code == CXError_Success)
        find_problem(reading, &parsed, false);
    else
        parsed.problem =
            code == CXError_Crashed ? "Clang crashed on it" : "Clang refused its flags";

    /* A failure is reported from a plain parse, so that it never depends on the shortcut. */
    bool may_cause_errors = request->is_guest || (request->preamble && request->preamble->bundle) ||
                            (request->skips_templates && !request->is_for_preamble);
    if ((request->preamble && (parsed.is_fatal || code != CXError_Success)) ||
        (parsed.problem && may_cause_errors))
        return parse_again(arena, &parsed);
    if (parsed.is_fatal && request->flags->target->advice)
        parsed.problem =
            format_string(arena, "%s; %s", parsed.problem, request->flags->target->advice);
    parsed.is_fatal = parsed.is_fatal || code != CXError_Success;
    if (code == CXError_Success) {
        read_unit(reading, request);
        parsed.unit = reading->unit;
        if (!preamble_holds(reading))
            return parse_again(arena, &parsed);
        if (!parsed.problem && has_broken_op(parsed.unit))
            find_problem(reading, &parsed, true);
        if (parsed.problem && !request->is_preprocessed)
            parsed.problem = with_advice(arena, parsed.problem);
        parsed.unit->has_errors = parsed.problem && !request->is_preprocessed;
    }
    return parsed;
}

void parsed_close(Parsed *parsed)
{
    if (parsed->reading) {
        clang_disposeTranslationUnit(parsed->reading->tu);
        clang_disposeIndex(parsed->reading->index);
        clang_disposeTranslationUnit(parsed->reading->whole_tu);
        clang_disposeIndex(parsed->reading->whole_index);
    }
    *parsed = (Parsed){0};
}

bool parsed_is_in_doubt(const Parsed *parsed)
{
    const Reading *reading = parsed->reading;
    const Preamble *preamble = reading->request.preamble;
    if (!preamble || !(preamble->bundle || reading->request.is_guest))
        return false;
    bool is_in_doubt = reading->lacks_declaration;
    NameSearches searches = searches_in(parsed->unit);
    for (size_t i = 0; preamble->bundle && i < searches.count; i++)
        is_in_doubt |= bundle_may_declare(preamble->bundle, searches.items[i]);
    preamble_note_outcome(preamble, !is_in_doubt);
    return is_in_doubt;
}

size_t parsed_body_offset(const Function *definition)
{
    return offset_of(clang_getCursorLocation(body_cursor(definition)));
}
