/* Finds the ops that are defined in files which Clang cannot read: in assembly, or in a dialect. */
#ifndef PROJECT_UNREAD_OPS_H
#define PROJECT_UNREAD_OPS_H

#include "project/op_list.h"

/* Adds a finding for each op that no checked file defines, and one of these does. */
void report_unread_ops(Arena *arena, const OpList *ops, const Strings *paths, Findings *findings);

#endif
