/* Combines the fixes of many diagnostics into one change per file. */
#ifndef FINDINGS_EDITS_H
#define FINDINGS_EDITS_H

#include "findings/diagnostic.h"

typedef VEC(const Edit *) Edits;

typedef struct {
    const char *path;
    uint64_t digest;
    bool saw_two_versions; /* the file changed while it was being checked */
    Edits edits;           /* in order, and none overlaps another */
    Diagnostics fixed;
} FileChange;

typedef VEC(FileChange) FileChanges;

/* Withdraws each fix that disagrees with another about one place. */
void withdraw_clashing_fixes(Arena *arena, const Diagnostics *diagnostics);

/* Equal edits are made once. */
FileChanges combine_fixes(Arena *arena, const Diagnostics *diagnostics);

/* The bytes from `begin` to `end` of the old text, after the edits that lie there. */
Text apply_edits(Arena *arena, const char *text, Extent extent, const Edit *const *edits,
                 size_t count);

#endif
