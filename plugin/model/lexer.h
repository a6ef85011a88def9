/* Splits C text into tokens, without preprocessing it. Any bytes are accepted. */
#ifndef MODEL_LEXER_H
#define MODEL_LEXER_H

#include "support/text.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING, /* or a character constant */
    TOKEN_PUNCTUATOR,
    TOKEN_DIRECTIVE /* from a # to the end of its line */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t size;
} Token;

typedef struct {
    const char *next, *end;
    bool in_directive; /* a # is then a punctuator */
} Lexer;

Lexer lexer_over(const char *text, size_t size);
Lexer lexer_of(const char *string);

/* The tokens of a directive, after its #. */
Lexer lexer_in_directive(Token directive);

Token lexer_next(Lexer *lexer);
Token lexer_peek(const Lexer *lexer);

/* Takes the next token if it is `text`. */
bool lexer_accept(Lexer *lexer, const char *text);

/* After an opening bracket, skips past its partner. Returns false if the text ends first. */
bool lexer_skip_group(Lexer *lexer);

/* Skips blanks and comments. If a line end follows, skips that too and returns true. */
bool lexer_finish_line(Lexer *lexer);

/* Reads tokens up to a comma or an unmatched closing bracket, which it leaves. The result covers
 * them all, and is a TOKEN_END if there are none. */
Token lexer_next_item(Lexer *lexer);

bool token_is(Token token, const char *text);

/* Whether the word after it names a member, and so no variable. */
bool token_leads_to_member(Token token);
const char *token_string(Arena *arena, Token token);

/* 1 for an opening brace, -1 for a closing one, else 0. Digraphs count. */
int token_brace(Token token);

/* What a literal with no prefix stands for, up to its first NUL. */
const char *token_unquoted(Arena *arena, Token literal);

/* Whether the two differ only in spacing and comments. */
bool same_tokens(const char *a, const char *b);

bool is_word_character(char c);

#endif
