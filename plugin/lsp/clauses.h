/* Hover and completion within the clauses of an annotation. */
#ifndef LSP_CLAUSES_H
#define LSP_CLAUSES_H

#include "contract/meaning/contract.h"
#include "lsp/requests.h"

/* What the word at this place of a clause means, or NULL. Sets `word` to its span. */
const char *explain_clause_word(Arena *arena, const Analysis *analysis, size_t offset, Span *word);

/* The protocol's kinds of completion. */
enum {
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_PROPERTY = 10,
    ITEM_VALUE = 12,
    ITEM_ENUM_MEMBER = 20
};

json_t *add_completion(json_t *items, const char *label, int kind, const char *detail);
void add_key_completion(json_t *items, const char *key, const char *meaning);

/* The keys that suit a kind, which may be NULL. */
json_t *key_completions(const Kind *kind);

/* What may follow within a value. `annotation` is its text up to its end, `params` those of its
 * function or NULL, and `previous` the token before the cursor's word. */
json_t *value_completions(Arena *arena, KeyId key, Token previous, Lexer annotation,
                          const Signature *params);

#endif
