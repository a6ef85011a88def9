#include "findings/diagnostic.h"

#include <string.h>

static const char *const LEVEL_NAMES[] = {
    [LEVEL_UNSET] = "", [LEVEL_OFF] = "off", [LEVEL_WARNING] = "warning", [LEVEL_ERROR] = "error"};

const char *level_name(Level level)
{
    return LEVEL_NAMES[level];
}

Level level_named(const char *name)
{
    for (size_t i = 0; i < COUNT(LEVEL_NAMES); i++) {
        if (equal(name, LEVEL_NAMES[i]))
            return (Level)i;
    }
    return LEVEL_UNSET;
}

Diagnostic *diagnostic_copy(Arena *keep, const Diagnostic *diagnostic)
{
    Diagnostic *copy = NEW(keep, Diagnostic);
    *copy = (Diagnostic){.rule = diagnostic->rule,
                         .level = diagnostic->level,
                         .place = place_copy(keep, diagnostic->place),
                         .message = copy_string(keep, diagnostic->message),
                         .op = copy_string(keep, diagnostic->op),
                         .param = copy_string(keep, diagnostic->param),
                         .cause = copy_string(keep, diagnostic->cause),
                         .path = diagnostic->path,
                         .reproducer = copy_string(keep, diagnostic->reproducer),
                         .fix = copy_string(keep, diagnostic->fix)};
    EACH (found, diagnostic->found)
        PUSH(keep, copy->found, copy_string(keep, *found));
    EACH (note, diagnostic->notes)
        PUSH(keep, copy->notes,
             (Note){place_copy(keep, note->place), copy_string(keep, note->message)});
    EACH (edit, diagnostic->edits)
        PUSH(keep, copy->edits,
             (Edit){place_copy(keep, edit->place), copy_string(keep, edit->text), edit->digest});
    return copy;
}

void diagnostic_withdraw_fix(Arena *arena, Diagnostic *diagnostic)
{
    if (diagnostic->edits.count == 0)
        return;
    diagnostic->edits.count = 0;
    diagnostic->fix = NULL;
    PUSH(arena, diagnostic->notes,
         (Note){diagnostic->place, "no one fix is right, since it depends on the flags or the text "
                                   "serves several functions; "
                                   "'check-op-params cc' guards each op with no stub"});
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_diagnostics(const void *first, const void *second)
{
    const Diagnostic *a = *(Diagnostic *const *)first, *b = *(Diagnostic *const *)second;
    int order = place_compare(&a->place, &b->place);
    order = order ? order : strcmp(a->rule, b->rule);
    order = order ? order : strcmp(a->message, b->message);
    order = order ? order : compare_sizes(b->level, a->level);
    order = order ? order : compare_sizes(b->edits.count, a->edits.count);
    order = order ? order : compare_sizes(b->notes.count, a->notes.count);
    for (size_t i = 0; !order && i < a->edits.count; i++)
        order = strcmp(a->edits.items[i].text, b->edits.items[i].text);
    for (size_t i = 0; !order && i < a->notes.count; i++) {
        order = place_compare(&a->notes.items[i].place, &b->notes.items[i].place);
        order = order ? order : strcmp(a->notes.items[i].message, b->notes.items[i].message);
    }
    return order;
}

void findings_sort(Findings *findings)
{
    SORT(findings->diagnostics, compare_diagnostics);
    sort_strings(&findings->failures);
    sort_strings(&findings->cautions);
    sort_strings(&findings->passed_over);
}

size_t findings_count(const Findings *findings, Level level)
{
    size_t count = 0;
    EACH (diagnostic, findings->diagnostics)
        count += (*diagnostic)->level == level;
    return count;
}

int findings_status(const Findings *findings)
{
    if (findings->failures.count > 0)
        return STATUS_FAILED;
    return findings_count(findings, LEVEL_ERROR) > 0 ? STATUS_ERRORS : STATUS_CLEAN;
}
