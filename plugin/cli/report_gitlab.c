/* --format gitlab: GitLab's Code Quality report. */
#include <inttypes.h>
#include <string.h>

#include "cli/output.h"
#include "project/fingerprint.h"
#include "support/json.h"
#include "support/path.h"

static json_t *issue_of(const char *root, const Diagnostic *diagnostic, const char *severity)
{
    const Place *place = &diagnostic->place;
    return json_pack("{so ss ss ss s{so s{sI}}}", "description", json_text(diagnostic->message),
                     "check_name", diagnostic->rule, "fingerprint", diagnostic->fingerprint,
                     "severity", severity, "location", "path",
                     json_text(path_in_repository(root, place->path)), "lines", "begin",
                     (json_int_t)place->begin.line);
}

/* The report has no place for a failure, so each is a finding on the file that it opens with. */
static json_t *issue_of_failure(Arena *arena, const char *root, const char *failure)
{
    const char *path = path_absolute(arena, copy_bytes(arena, failure, strcspn(failure, ":")));
    Diagnostic finding = {.rule = RULE_PREFIX "not-checked",
                          .place = {.path = path, .begin.line = 1},
                          .message = shown_message(arena, failure)};
    finding.fingerprint = format_string(arena, "%016" PRIx64, lasting_hash(finding.message));
    return issue_of(root, &finding, "blocker");
}

void write_gitlab(FILE *stream, const Findings *findings)
{
    Arena arena = {0};
    const char *root = repository_root(&arena);
    fputs("[", stream);
    EACH (diagnostic, findings->diagnostics)
        json_write_item(
            stream,
            issue_of(root, *diagnostic, (*diagnostic)->level == LEVEL_ERROR ? "major" : "minor"),
            diagnostic == findings->diagnostics.items);
    EACH (failure, findings->failures)
        json_write_item(stream, issue_of_failure(&arena, root, *failure),
                        findings->diagnostics.count == 0 && failure == findings->failures.items);
    fputs("]\n", stream);
    arena_free(&arena);
}
