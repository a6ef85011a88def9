/* Words the parts of a clause for its message. */
#ifndef CONTRACT_SHOWN_H
#define CONTRACT_SHOWN_H

#include "contract/actions.h"

/* Its text, with the definition's names, cut short and with each % doubled. */
const char *shown_text(const ExprContext *context, Token text);

/* "%v" for a literal, and else "text = %v". `letter` stands for the v. */
const char *shown_value(const ExprContext *context, const Expr *expr, char letter);

/* The message of a `where`, with the names in it that are safe to evaluate whatever it found. */
void show_condition(ExprContext *context, Expr *condition, Action *action);

#endif
