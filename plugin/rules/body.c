#include "rules/body.h"

#include <string.h>

#include "stubs/annotation_edit.h"
#include "support/file.h"

enum { MOST_CALLS_SHOWN = 8, LONGEST_TEST = 60 };

/* A callee may be in a file that this unit does not include. */
static Span span_of(Check *check, Spot site)
{
    Source *source = site.path ? map_get(&check->unit->sources_by_path, site.path) : NULL;
    if (site.path && !source) {
        source = map_slot(check->arena, &check->other_sources, site.path, strlen(site.path),
                          sizeof *source);
        Contents contents =
            source->path ? (Contents){0} : file_read_text(check->arena, site.path, MAX_SOURCE_SIZE);
        if (!source->path)
            *source = (Source){.path = copy_string(check->arena, site.path),
                               .text = contents.data,
                               .size = contents.size};
    }
    return source && source->text && site.end <= source->size ? (Span){source, site.begin, site.end}
                                                              : (Span){0};
}

static const char *noun_for(const Kind *kind)
{
    return kind->family == FAMILY_INPUT    ? "input"
           : kind->family == FAMILY_OUTPUT ? "output"
           : kind_is_attribute(kind)       ? "attribute"
                                           : "parameter";
}

static void add_path(Check *check, Diagnostic *diagnostic, const Fault *fault)
{
    EACH (turn, fault->turns) {
        Span span = span_of(check, turn->site);
        const char *text = span.source ? span_string(check->arena, span) : "";
        bool is_short = strlen(text) <= LONGEST_TEST && !strpbrk(text, "\r\n");
        add_note(check, diagnostic, span, "when %s is %s",
                 is_short ? format_string(check->arena, "'%s'", text) : "this",
                 turn->holds ? "true" : "false");
    }
    diagnostic->path.before = diagnostic->notes.count;
    size_t depth = 0;
    for (const Event *call = fault->event; call->inner; call = call->inner) {
        const Event *inner = call->inner;
        if (depth++ < MOST_CALLS_SHOWN || !inner->inner)
            add_note(check, diagnostic, span_of(check, inner->site), "%s in '%s'",
                     inner->inner ? "through this call" : "it happens here,", call->callee);
    }
    diagnostic->path.after = diagnostic->notes.count - diagnostic->path.before;
}

static void add_remedy(Check *check, Diagnostic *diagnostic, const Contract *contract,
                       const Fault *fault)
{
    const Entry *entry = subject_at(contract, fault->subject)->entry;
    Remedy remedy = fault->remedy;
    const char *clause =
        remedy.where ? format_string(check->arena, "where = %s", remedy.where) : remedy.clause;
    if (remedy.kind)
        add_note(check, diagnostic, entry->span, "%s, or make it %s",
                 remedy.kind->family == FAMILY_OUTPUT && entry->kind->family == FAMILY_INPUT
                     ? "work on a copy"
                     : "test it",
                 remedy.kind->name);
    else if (clause)
        add_note(check, diagnostic, entry->span, "test it, or add `%s`", clause);
    else
        add_note(check, diagnostic, entry->span, "test it, or rule this out with a clause");

    /* It changes what callers may pass, so only a person applies it. */
    if (!check->settings->offers_remedies || contract->op->annotations.count > 1)
        return;
    Replacement edit = clause ? clause_edit(check->unit, first_annotation(check),
                                            remedy.where ? NULL : entry, clause)
                              : (Replacement){0};
    if (remedy.kind) {
        fix_kind(check, diagnostic, entry, remedy.kind);
    } else if (edit.text) {
        diagnostic->fix = format_string(check->arena, "Add %s", clause);
        add_edit(check, diagnostic, edit.span, edit.text);
    }
}

/* A place goes by its line without blanks, so that it survives edits elsewhere. */
static Strings found_in(Check *check, const Fault *fault)
{
    Strings found = fault->all_used;
    EACH (site, fault->all_sites) {
        Text line = {.arena = check->arena};
        text_add_without_blanks(&line, place_of(check->arena, span_of(check, *site)).line_text);
        if (!has_string(&found, text_string(&line)))
            PUSH(check->arena, found, text_string(&line));
    }
    return found;
}

void report_faults(Check *check, const Contract *contract, FaultKind kind, Wording *wording)
{
    Function *definition = contract->op->definition;
    if (!definition || check->unit->has_errors || !is_on_in(check, definition->span))
        return;
    Faults faults = faults_of(check->unit, contract, kind);
    EACH (fault, faults) {
        const Kind *own = subject_at(contract, fault->subject)->kind;
        const char *name = subject_name(contract, fault->subject);
        Diagnostic *diagnostic =
            report(check, span_of(check, fault->event->site), "%s%s%s '%s' of '%s' %s",
                   fault->is_of_element ? "an element of " : "",
                   own->presence == PRESENCE_OPTION ? "optional " : "", noun_for(own), name,
                   definition->name, wording(check, fault));
        diagnostic->param = name;
        diagnostic->found = found_in(check, fault);
        add_path(check, diagnostic, fault);
        add_remedy(check, diagnostic, contract, fault);
    }
}
