/* What a name says about its parameter. Names are compared by words. */
#ifndef ANALYSIS_NAMES_H
#define ANALYSIS_NAMES_H

#include "findings/config.h"

/* The words of a snake_case or camelCase name, in lower case and without digits. */
Strings name_words(Arena *arena, const char *name);

/* Whether any of the name's words is one of the space-separated `words`. */
bool name_has(Arena *arena, const char *name, const char *words);

/* Whether it is `kernel_name`, in any style. */
bool is_kernel_name(Arena *arena, const char *name);

/* Whether a struct of dims is named like a buffer, as `input_dims` is like `in_data`. */
bool are_dims_for(Arena *arena, const char *dims, const char *buffer);

enum { HINT_BY_CUSTOM = 2, HINT_BY_WORD = 4 };

typedef struct {
    int toward_output;   /* negative: toward an input */
    bool is_unambiguous; /* it states a role, and nothing in it suggests another reading */
    bool is_letter;      /* it is x, y or z, which take their roles from the other names */
} RoleHint;

/* `config` may be NULL. */
RoleHint role_hint(Arena *arena, const char *name, const Config *config);

/* Whether the name is that of a gradient, or of an op that computes one. Such ops take the forward
 * op's outputs as inputs. */
bool is_about_gradients(Arena *arena, const char *name);

#endif
