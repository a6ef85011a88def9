/* Strings in an arena, and the one string builder. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdarg.h>

#include "support/arena.h"

#define PRINTF(text, first) __attribute__((format(printf, text, first)))

typedef VEC(const char *) Strings;

/* Set `arena` and zero the rest to start one. It may hold NUL bytes. */
typedef struct {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Text;

void text_append(Text *text, const char *bytes, size_t size);
void text_add(Text *text, const char *string);
PRINTF(2, 3) void text_format(Text *text, const char *format, ...);

/* The text so far: terminated, and never NULL. */
const char *text_string(const Text *text);

/* Returns NULL for NULL. */
char *copy_string(Arena *arena, const char *string);
char *copy_bytes(Arena *arena, const char *bytes, size_t size);
PRINTF(2, 3) char *format_string(Arena *arena, const char *format, ...);
PRINTF(2, 0) char *vformat_string(Arena *arena, const char *format, va_list arguments);
const char *join_strings(Arena *arena, const Strings *strings, const char *separator);

/* The parts between separators, without the empty ones. */
Strings split_at(Arena *arena, const char *text, char separator);

/* Adds words up to a NULL. */
__attribute__((sentinel)) void add_words(Arena *arena, Strings *strings, ...);
void add_all(Arena *arena, Strings *strings, const Strings *more);

void sort_strings(Strings *strings);
bool has_string(const Strings *strings, const char *string);

/* NULL equals only NULL. */
bool equal(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);

/* Whether `word` is one of the space-separated `words`. */
bool is_one_of(const char *word, const char *words);

/* The edits that turn one into the other, ignoring case. A swap of neighbours is one edit. */
size_t edit_distance(const char *a, const char *b);

/* The length of the UTF-8 character that `bytes` starts with, or 0 if it is not valid. */
size_t utf8_length(const char *bytes, size_t size);

/* A copy in which each byte that is not UTF-8 is U+FFFD. */
const char *valid_utf8(Arena *arena, const char *string);

/* "" for one, else "s". */
const char *plural(size_t count);

/* The word as a shell takes it, in quotes if it needs them. It cannot end a C comment. */
const char *shell_word(Arena *arena, const char *word);

/* Such as "10,000", in any locale. */
const char *grouped_number(Arena *arena, unsigned long long number);

/* `string` may be NULL. */
void text_add_without_blanks(Text *text, const char *string);

bool matches_any_glob(const Strings *globs, const char *name);

#endif
