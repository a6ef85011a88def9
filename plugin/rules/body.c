#include "rules/body.h"

#include <ctype.h>
#include <string.h>

#include "analysis/remedies/amended.h"
#include "rules/tightening.h"
#include "stubs/amendment_edit.h"
#include "support/file.h"

enum { MOST_CALLS_SHOWN = 8, LONGEST_TEST = 60 };

Span span_of_spot(Check *check, Spot site)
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
        Span span = span_of_spot(check, turn->site);
        const char *text = span.source ? span_string(check->arena, span) : "";
        bool is_short = strlen(text) <= LONGEST_TEST && !strpbrk(text, "\r\n");
        add_note(check, diagnostic, span, "when %s is %s",
                 is_short ? format_string(check->arena, "'%s'", text) : "this",
                 turn->holds ? "true" : "false");
    }
    diagnostic->path.before = diagnostic->notes.count;
    for (size_t i = 1; i < fault->path.count; i++) {
        bool is_last = i + 1 == fault->path.count;
        if (i <= MOST_CALLS_SHOWN || is_last)
            add_note(check, diagnostic, span_of_spot(check, fault->path.items[i].site),
                     "%s in '%s'", is_last ? "it happens here," : "through this call",
                     fault->path.items[i - 1].callee);
    }
    diagnostic->path.after = diagnostic->notes.count - diagnostic->path.before;
    Spot end = LAST(fault->path).site;
    if (fault->path.count > 1 && end.path)
        diagnostic->cause = format_string(check->arena, "%s:%u", end.path, (unsigned)end.begin);
}

/* They change what callers may pass, so only a person applies them. */
static void offer_amendments(Check *check, Diagnostic *diagnostic, const Contract *contract,
                             const Amendments *amendments)
{
    Replacements edits =
        check->settings->offers_remedies
            ? amendment_edits(check->unit, check->op, contract->annotated, amendments)
            : (Replacements){0};
    if (edits.count == 0)
        return;
    char *command = copy_string(check->arena, amendments_text(check->arena, contract, amendments));
    *command = (char)toupper((unsigned char)*command);
    diagnostic->fix = command;
    EACH (edit, edits)
        add_edit(check, diagnostic, edit->span, edit->text);
}

static void add_remedy(Check *check, Diagnostic *diagnostic, const Contract *contract,
                       const Fault *fault)
{
    const Amendments *amendments = &fault->remedy.amendments;
    const Entry *entry = fault->topic.subject == NO_SUBJECT
                             ? NULL
                             : subject_at(contract, fault->topic.subject)->entry;
    Span span = entry ? entry->span : first_annotation(check)->span;
    if (entry && fault->topic.kind == FAULT_WRITE) {
        const Kind *output = kind_of(FAMILY_OUTPUT, entry->kind->presence);
        add_note(check, diagnostic, span, "work on a copy, or make it %s", output->name);
        amendments =
            &(Amendments){&(Amendment){fault->topic.subject, output->name, NULL, NULL}, 1, 1};
        offer_amendments(check, diagnostic, contract, amendments);
    } else if (amendments->count > 0) {
        add_note(check, diagnostic, span, "test it, or %s",
                 amendments_text(check->arena, contract, amendments));
        offer_amendments(check, diagnostic, contract, amendments);
    } else if (fault->remedy.is_needless_for_some) {
        add_note(
            check, diagnostic, span,
            "some calls work without that dim; if all callers fill it in, take `unset` off it");
    } else {
        add_note(check, diagnostic, span, "%s",
                 fault->remedy.is_body_wrong
                     ? "no clause can mend this: the body is wrong in every call that was found to "
                       "come there"
                     : "test it, or rule this out with a clause; no simple one was found");
    }
}

/* A place goes by its line without blanks, so that it survives edits elsewhere. */
static Strings found_in(Check *check, const Fault *fault)
{
    Strings found = fault->all_used;
    EACH (site, fault->all_sites) {
        Text line = {.arena = check->arena};
        text_add_without_blanks(&line,
                                place_of(check->arena, span_of_spot(check, *site)).line_text);
        if (!has_string(&found, text_string(&line)))
            PUSH(check->arena, found, text_string(&line));
    }
    return found;
}

const Rule *rule_of_faults(FaultKind kind)
{
    static const char *const NAMES[FAULT_KINDS] = {
        [FAULT_NULL] = RULE_BODY_PREFIX "null",       [FAULT_BOUNDS] = RULE_BODY_PREFIX "bounds",
        [FAULT_DIVISOR] = RULE_BODY_PREFIX "divisor", [FAULT_WRITE] = RULE_BODY_PREFIX "write",
        [FAULT_DTYPE] = RULE_BODY_PREFIX "dtype",     [FAULT_OVERRUN] = RULE_BODY_PREFIX "overrun"};
    return rule_named(NAMES[kind]);
}

/* One analysis serves all the rules that are on. */
static const Faults *faults_in_hand(Check *check, const Contract *contract)
{
    if (check->faults)
        return check->faults;
    const Rule *asking = check->rule;
    unsigned kinds = 0;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++) {
        check->rule = rule_of_faults(kind);
        kinds |= (unsigned)is_on_in(check, contract->op->definition->span) << kind;
    }
    check->rule = asking;
    Faults *faults = NEW(check->arena, Faults);
    *faults = check->settings->tightens ? add_tightening(check, contract, kinds)
                                        : faults_of(check->unit, contract, kinds, NULL, NULL);
    return check->faults = faults;
}

static const char *topic_text(Check *check, const Contract *contract, const Fault *fault)
{
    size_t subject = fault->topic.subject;
    if (subject == NO_SUBJECT)
        return fault->topic.array
                   ? format_string(check->arena, "the array '%s'", fault->topic.array)
                   : "a local value";
    const Kind *kind = subject_at(contract, subject)->kind;
    return format_string(check->arena, "%s%s%s '%s'", fault->is_of_element ? "an element of " : "",
                         kind->presence == PRESENCE_OPTION ? "optional " : "", noun_for(kind),
                         subject_name(contract, subject));
}

void report_faults(Check *check, const Contract *contract, FaultKind kind, Wording *wording)
{
    Function *definition = contract->op->definition;
    if (!definition || check->unit->has_errors || !is_on_in(check, definition->span))
        return;
    const Faults *faults = faults_in_hand(check, contract);
    EACH (fault, faults->all) {
        if (fault->topic.kind != kind)
            continue;
        Span span = span_of_spot(check, fault->path.items->site);
        Diagnostic *diagnostic =
            report(check, span.source ? span : definition->span, "%s of '%s' %s",
                   topic_text(check, contract, fault), definition->name, wording(check, fault));
        diagnostic->param = fault->topic.subject == NO_SUBJECT
                                ? fault->topic.array
                                : subject_name(contract, fault->topic.subject);
        diagnostic->found = found_in(check, fault);
        add_path(check, diagnostic, fault);
        if (fault->call)
            add_note(check, diagnostic, definition->span, "with %s", fault->call);
        add_remedy(check, diagnostic, contract, fault);
    }
}
