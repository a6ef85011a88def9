/* Writes an annotation before a declaration. */
#ifndef STUBS_ANNOTATION_EDIT_H
#define STUBS_ANNOTATION_EDIT_H

#include "contract/syntax/annotation.h"
#include "stubs/stub_edit.h"

enum { ANNOTATION_WIDTH = 100 };

/* Whether the declaration is written out, with its parameters, and declares nothing else. */
bool can_annotate(Unit *unit, Function *declaration);

/* Also includes our header where the declaration's file needs it. */
Replacements annotation_edit(Unit *unit, Function *declaration, const Strings *items);

#endif
