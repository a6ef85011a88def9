/* Words op-params-crash. */
#include <inttypes.h>
#include <string.h>

#include "analysis/remedies/amended.h"
#include "fuzz/texts/texts.h"
#include "fuzz/unit_run.h"
#include "rules/tightening.h"

#define SPELL(...) format_string(blueprint->arena, __VA_ARGS__)

/* ---- Places --------------------------------------------------------------------------------- */

/* A guard that the compile has added moves the rest of its brace's line, so a column there says
 * nothing. */
static Span span_of_frame(Check *check, const StackFrame *frame)
{
    Source *source = span_of_spot(check, (Spot){frame->path, 0, 0}).source;
    if (!source || source->is_system)
        return (Span){0};
    Extent line = source_line_extent(check->arena, source, frame->line);
    size_t offset = line.begin + frame->column - 1;
    bool is_sure = frame->column > 0 && offset < line.end;
    offset = is_sure ? offset : line.begin;
    EACH (op, check->unit->ops) {
        Span brace =
            (*op)->definition ? signature_of(check->unit, (*op)->definition)->brace : (Span){0};
        if (brace.source == source && brace.begin >= line.begin && brace.end < line.end &&
            (!is_sure || offset >= brace.end))
            offset = brace.end;
    }
    while (offset + 1 < line.end && strchr(" \t", source->text[offset]))
        offset++;
    return span_at(source, offset);
}

typedef struct {
    Span outer, inner;    /* in the op's own body, and in the innermost of the user's functions */
    const char *function; /* that the second is in; NULL if that is the op */
} Scene;

static Scene scene_of(Check *check, const Crash *crash)
{
    Scene scene = {0};
    EACH (frame, crash->frames) {
        Span span = span_of_frame(check, frame);
        if (!span.source)
            continue;
        scene.function = scene.outer.source ? frame->function : NULL;
        scene.outer = scene.outer.source ? scene.outer : span;
        scene.inner = span;
    }
    if (!scene.outer.source)
        scene.outer = scene.inner = check->op->definition->span;
    return scene;
}

/* ---- Words ---------------------------------------------------------------------------------- */

static const char *overrun_words(Blueprint *blueprint, const Stop *stop)
{
    const Piece *block = blueprint->of_blocks.items[stop->block], *owner = block;
    while (owner && !owner->tensor)
        owner = owner->parent;
    const char *part = stop->detail < 0 ? "start" : "end";
    if (owner && (owner->tensor->data == block || block->holds == HOLDS_DIMS))
        part = block->holds == HOLDS_DIMS ? "dims" : "data";
    else
        owner = block;
    return SPELL("%s %s the %s of '%s'", stop->is_write ? "writes" : "reads",
                 stop->detail < 0 ? "before" : "past", part,
                 piece_name(blueprint, named_owner(blueprint, owner), false));
}

static const char *fault_words(Blueprint *blueprint, const Stop *stop)
{
    switch (stop->end) {
    case ENDED_OVERRUN: return overrun_words(blueprint, stop);
    case ENDED_BAD_INDEX:
        return SPELL("uses the index %" PRId64 " in an array of type %s", stop->detail, stop->text);
    case ENDED_BAD_ACCESS:
        return *stop->text ? SPELL("misuses memory (%s)", stop->text)
                           : SPELL("%s outside an object, or in one that is gone",
                                   stop->is_write ? "writes" : "reads");
    case ENDED_NULL: return "follows a null pointer";
    case ENDED_DIVISION: return "divides by zero";
    case ENDED_ASSERTION: return SPELL("fails the assertion `%s`", stop->text);
    case ENDED_SIGNAL:
        return *stop->text ? SPELL("aborts after a call that the guard of '%s' refuses", stop->text)
                           : SPELL("gets the fatal signal %d (%s)", (int)stop->detail,
                                   strsignal((int)stop->detail));
    case ENDED_EXIT: return SPELL("ends the program with the status %" PRId64, stop->detail);
    default: return "does not return";
    }
}

/* Whose memory it was; or else the one subject on which the fault hangs. */
static size_t subject_of(const Blueprint *blueprint, const Crash *crash)
{
    if (crash->stop.end == ENDED_OVERRUN)
        return blueprint->of_blocks.items[crash->stop.block]->subject;
    size_t subject = NO_SUBJECT;
    for (size_t i = 0; i < blueprint->variables.count; i++) {
        const Piece *piece = blueprint->of_variables.items[i];
        if (!piece || !crash->is_relevant[i])
            continue;
        if (crash->stop.end == ENDED_NULL && piece->is_optional && crash->values[i] == 0)
            return piece->subject;
        if (subject != NO_SUBJECT && subject != piece->subject && crash->stop.end != ENDED_NULL)
            return NO_SUBJECT;
        subject = piece->subject;
    }
    return crash->stop.end == ENDED_NULL ? NO_SUBJECT : subject;
}

static const char *remedy_words(Blueprint *blueprint, const Mending *mending, const Cause *cause)
{
    if (cause->remedy.count == 0)
        return cause->is_body_wrong
                   ? "no clause can mend this: the body is wrong in every call that was found to "
                     "come there"
                   : "test it, or rule this out with a clause; no simple one was found";
    const char *calls = grouped_number(blueprint->arena, mending->calls);
    return SPELL("%s; then%s %s call%s %s",
                 amendments_text(blueprint->arena, blueprint->contract, &cause->remedy),
                 mending->all.count > cause->remedy.count ? ", with the op's other remedies," : "",
                 calls, plural((size_t)mending->calls),
                 mending->is_whole ? (mending->calls == 1 ? "passes" : "pass")
                                   : "run without this fault");
}

/* ---- Reports -------------------------------------------------------------------------------- */

typedef struct {
    UnitRun *unit_run;
    const OpRun *run;
    Map shown;
    size_t count;
} Reporter;

static const char *line_key(Arena *arena, Span span)
{
    return format_string(arena, "%s:%u", span.source->path,
                         source_line(arena, span.source, span.begin));
}

/* At one place, the elements of one parameter are told apart only if each has its remedy. */
static void report_crash(Reporter *reporter, const Cause *cause, const Crash *crash, Scene scene)
{
    Check *check = &reporter->unit_run->check;
    Blueprint *blueprint = reporter->run->blueprint;
    size_t subject = subject_of(blueprint, crash);
    const char *inner = line_key(check->arena, scene.inner),
               *key = SPELL("%s %s %d %zu %d", line_key(check->arena, scene.outer), inner,
                            (int)crash->stop.end, subject,
                            cause->remedy.count > 0 ? crash->stop.block : 0);
    if (!map_add(check->arena, &reporter->shown, key))
        return;
    Diagnostic *diagnostic =
        report(check, scene.outer, "'%s' %s, in a call that its contract accepts", check->op->name,
               fault_words(blueprint, &crash->stop));
    diagnostic->param = subject == NO_SUBJECT ? NULL : subject_name(blueprint->contract, subject);
    Text line = {.arena = check->arena};
    text_add_without_blanks(&line, diagnostic->place.line_text);
    PUSH(check->arena, diagnostic->found, text_string(&line));
    if (scene.function) {
        add_note(check, diagnostic, scene.inner, "it happens here, in '%s'", scene.function);
        diagnostic->path.after = 1;
    }
    const char *call = call_in_words(blueprint, crash->values, crash->is_relevant);
    if (call)
        add_note(check, diagnostic, check->op->definition->span, "with %s", call);
    add_note(check, diagnostic, first_annotation(check)->span, "%s",
             remedy_words(blueprint, &reporter->run->mending, cause));
    reporter->count++;
    diagnostic->reproducer =
        save_crash(reporter->unit_run, reporter->run, crash, reporter->count,
                   SPELL("%s%s%s.", diagnostic->message, call ? ":\n" : "", call ? call : ""));
}

/* A crash that the user has suppressed is left as it is. */
void report_crashes(UnitRun *unit_run, const OpRun *run)
{
    Check *check = &unit_run->check;
    const Contract *contract = run->blueprint->contract;
    Reporter reporter = {unit_run, run, {0}, 0};
    Amendments all = {0};
    check->rule = rule_named(RULE_CRASH);
    EACH (each, run->mending.causes) {
        const Cause *cause = *each;
        bool is_shown = false;
        EACH (crash, cause->crashes) {
            Scene scene = scene_of(check, *crash);
            if (!is_reported_at(check, scene.outer))
                continue;
            is_shown = true;
            report_crash(&reporter, cause, *crash, scene);
        }
        Amendments more = amendments_joined(check->arena, &all, &cause->remedy);
        if (is_shown && check->settings->tightens && cause->remedy.count > 0 &&
            can_be_written(check, contract, &more, &cause->remedy))
            all = more;
    }
    if (all.count > 0)
        PUSH(check->arena, check->findings.tightenings, tightening_of(check, contract, all));
}
