#include "rules/check.h"

#include "contract/syntax/annotation.h"
#include "findings/suppress.h"

static const Config *config_of(const Settings *settings, Source *source)
{
    if (!source->config)
        source->config = config_for(settings->configs, source->path);
    return source->config;
}

const Config *config_at(Check *check, Span span)
{
    return span.source ? config_of(check->settings, span.source) : NULL;
}

bool is_foreign(Unit *unit, const Settings *settings, Source *source)
{
    return !source || source->is_system ||
           (settings->only_files && !map_get(settings->only_files, source->path)) ||
           config_excludes(unit->arena, config_of(settings, source), source->path);
}

static Level level_in_file(const Settings *settings, const Rule *rule, Source *source)
{
    if (!source || source->is_system)
        return LEVEL_OFF;
    Level level = level_in(&settings->levels, rule->id);
    level = level ? level : level_in(&config_of(settings, source)->levels, rule->id);
    level = level ? level : level_in(&settings->default_levels, rule->id);
    return level ? level : rule->level;
}

bool is_on_in(Check *check, Span span)
{
    return level_in_file(check->settings, check->rule, span.source) != LEVEL_OFF &&
           !is_foreign(check->unit, check->settings, span.source);
}

bool is_any_on(const Settings *settings, const char *prefix, Source *source)
{
    for (size_t i = 0; rule_at(i); i++) {
        if (starts_with(rule_id_at(i), prefix) && !equal(rule_id_at(i), RULE_BODY_SKIPPED) &&
            level_in_file(settings, rule_at(i), source) != LEVEL_OFF)
            return true;
    }
    return false;
}

Level level_at(Unit *unit, const Settings *settings, const Rule *rule, Span span)
{
    Level level = level_in_file(settings, rule, span.source);
    if (level == LEVEL_OFF || is_foreign(unit, settings, span.source) ||
        is_suppressed(unit->arena, span.source, span.begin, rule->id) ||
        is_suppressed_by_macro(unit, span, rule->id))
        return LEVEL_OFF;
    return settings->warnings_as_errors ? LEVEL_ERROR : level;
}

/* A route that guards must not leave a definition unguarded in silence, whatever the user turned
 * off. `unguarded` may be NULL. */
static Level level_of(Check *check, Span span, const Function *unguarded)
{
    const Settings *settings = check->settings;
    if (unguarded && (settings->route == ROUTE_COMPILE ||
                      (settings->route == ROUTE_INJECT &&
                       !is_foreign(check->unit, settings, unguarded->span.source))))
        return LEVEL_ERROR;
    return level_at(check->unit, settings, check->rule, span);
}

/* The definition that a finding of the rule in hand leaves unguarded, or NULL. */
static const Function *definition_at_stake(const Check *check)
{
    return check->op && concerns_guards(check->rule) ? check->op->definition : NULL;
}

bool is_reported_at(Check *check, Span span)
{
    return level_of(check, span, definition_at_stake(check)) != LEVEL_OFF;
}

PRINTF(4, 0)
static Diagnostic *add_diagnostic(Check *check, const Function *unguarded, Span span,
                                  const char *format, va_list arguments)
{
    Diagnostic *diagnostic = NEW(check->arena, Diagnostic);
    diagnostic->rule = check->rule->id;
    diagnostic->level = level_of(check, span, unguarded);
    diagnostic->op = check->op ? check->op->name : unguarded ? unguarded->name : NULL;
    check->error_reported = check->error_reported || diagnostic->level == LEVEL_ERROR;
    if (diagnostic->level != LEVEL_OFF) {
        diagnostic->message = vformat_string(check->arena, format, arguments);
        diagnostic->place = place_of(check->arena, span);
        PUSH(check->arena, check->findings.diagnostics, diagnostic);
    }
    return diagnostic;
}

Diagnostic *report(Check *check, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic =
        add_diagnostic(check, definition_at_stake(check), span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

Diagnostic *report_unguarded(Check *check, const Function *definition, Span span,
                             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add_diagnostic(check, definition, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

Diagnostic *report_param(Check *check, Function *function, size_t index, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *rest = vformat_string(check->arena, format, arguments);
    va_end(arguments);

    const Param *param = &signature_of(check->unit, function)->params.items[index];
    const char *name = *param->name ? format_string(check->arena, "'%s'", param->name)
                                    : format_string(check->arena, "%zu", index + 1);
    Diagnostic *diagnostic = report(check, param->span.source ? param->span : function->span,
                                    "parameter %s of '%s' %s", name, function->name, rest);
    diagnostic->param = *param->name ? param->name : NULL;
    return diagnostic;
}

void add_note(Check *check, Diagnostic *diagnostic, Span span, const char *format, ...)
{
    if (diagnostic->level == LEVEL_OFF || !span.source)
        return;
    va_list arguments;
    va_start(arguments, format);
    Note note = {place_of(check->arena, span), vformat_string(check->arena, format, arguments)};
    va_end(arguments);
    PUSH(check->arena, diagnostic->notes, note);
}

void note_kind(Check *check, Diagnostic *diagnostic, size_t index)
{
    const Entry *entry = entry_at(check, index);
    add_note(check, diagnostic, entry->span, "its kind is %s", entry_text(check->arena, entry));
}

void add_edit(Check *check, Diagnostic *diagnostic, Span span, const char *text)
{
    if (diagnostic->level != LEVEL_OFF)
        PUSH(check->arena, diagnostic->edits,
             (Edit){place_of(check->arena, span), text, source_digest(span.source)});
}

void fix_kind(Check *check, Diagnostic *diagnostic, const Entry *entry, const Kind *kind)
{
    if (!entry_is_verbatim(entry))
        return;
    const char *word = format_string(check->arena, "%s%s",
                                     starts_with(entry->word, "COP_") ? "COP_" : "", kind->name);
    diagnostic->fix = format_string(check->arena, "Change %s to %s", entry->word, word);
    add_edit(check, diagnostic, entry->span, word);
}

const Signature *annotated_signature(Check *check)
{
    return signature_of(check->unit, check->op->annotation->function);
}

const ParsedAnnotation *first_annotation(const Check *check)
{
    return resolution_of(check->unit, check->op)->annotations.items;
}

const Entry *entry_at(const Check *check, size_t index)
{
    return &first_annotation(check)->entries.items[index];
}

void check_names(Check *check, bool (*report_names)(Check *check, Function *function))
{
    Op *op = check->op;
    Function *annotated = op->annotation->function;
    if (!report_names(check, annotated) && op->definition && op->definition != annotated)
        report_names(check, op->definition);
}
