/* --format gitlab: GitLab's Code Quality report. It has no place for failures. */
#include "cli/output.h"
#include "support/json.h"
#include "support/path.h"

static json_t *issue_of(const char *root, const Diagnostic *diagnostic)
{
    const Place *place = &diagnostic->place;
    return json_pack("{so ss ss ss s{so s{sI}}}", "description", json_text(diagnostic->message),
                     "check_name", diagnostic->rule, "fingerprint", diagnostic->fingerprint,
                     "severity", diagnostic->level == LEVEL_ERROR ? "major" : "minor", "location",
                     "path", json_text(path_in_repository(root, place->path)), "lines", "begin",
                     (json_int_t)place->begin.line);
}

void write_gitlab(FILE *stream, const Findings *findings)
{
    Arena arena = {0};
    const char *root = repository_root(&arena);
    fputs("[", stream);
    EACH (diagnostic, findings->diagnostics)
        json_write_item(stream, issue_of(root, *diagnostic),
                        diagnostic == findings->diagnostics.items);
    fputs("]\n", stream);
    arena_free(&arena);
}
