/* Writes an annotation before a declaration. */
#ifndef STUBS_ANNOTATION_EDIT_H
#define STUBS_ANNOTATION_EDIT_H

#include "contract/syntax/annotation.h"
#include "stubs/stub_edit.h"

/* Whether the declaration is written out, with its parameters, and declares nothing else. */
bool can_annotate(Unit *unit, Function *declaration);

/* Adds a clause to a kind or, if `entry` is NULL, after the kinds. A kind's clause of the same key
 * is replaced. The text is NULL if a macro hides the place. */
Replacement clause_edit(Unit *unit, const ParsedAnnotation *annotation, const Entry *entry,
                        const char *clause);

/* Also includes our header where the declaration's file needs it. */
Replacements annotation_edit(Unit *unit, Function *declaration, const Strings *items);

#endif
