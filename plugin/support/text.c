#include "support/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

void text_append(Text *text, const char *bytes, size_t size)
{
    if (text->size + size >= text->capacity) {
        text->capacity = (text->size + size) * 2 + 32;
        char *larger = arena_alloc(text->arena, text->capacity);
        if (text->size)
            memcpy(larger, text->data, text->size);
        text->data = larger;
    }
    if (size)
        memcpy(text->data + text->size, bytes, size);
    text->size += size;
    text->data[text->size] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add(text, vformat_string(text->arena, format, arguments));
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

char *copy_string(Arena *arena, const char *string)
{
    return string ? copy_bytes(arena, string, strlen(string)) : NULL;
}

char *copy_bytes(Arena *arena, const char *bytes, size_t size)
{
    char *copy = arena_alloc(arena, size + 1);
    if (size)
        memcpy(copy, bytes, size);
    return copy;
}

char *format_string(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = vformat_string(arena, format, arguments);
    va_end(arguments);
    return string;
}

char *vformat_string(Arena *arena, const char *format, va_list arguments)
{
    char small[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int written = vsnprintf(small, sizeof small, format, first_try);
    va_end(first_try);

    size_t size = written < 0 ? 0 : (size_t)written;
    if (size < sizeof small)
        return copy_bytes(arena, small, size);
    char *string = arena_alloc(arena, size + 1);
    vsnprintf(string, size + 1, format, arguments);
    return string;
}

const char *join_strings(Arena *arena, const Strings *strings, const char *separator)
{
    Text text = {.arena = arena};
    EACH (string, *strings) {
        if (string != strings->items)
            text_add(&text, separator);
        text_add(&text, *string);
    }
    return text_string(&text);
}

Strings split_at(Arena *arena, const char *text, char separator)
{
    Strings parts = {0};
    while (*text) {
        size_t size = (size_t)(strchrnul(text, separator) - text);
        if (size > 0)
            PUSH(arena, parts, copy_bytes(arena, text, size));
        text += size ? size : 1;
    }
    return parts;
}

void add_words(Arena *arena, Strings *strings, ...)
{
    va_list words;
    va_start(words, strings);
    for (const char *word = va_arg(words, const char *); word; word = va_arg(words, const char *))
        PUSH(arena, *strings, word);
    va_end(words);
}

void add_all(Arena *arena, Strings *strings, const Strings *more)
{
    EACH (string, *more)
        PUSH(arena, *strings, *string);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_strings(Strings *strings)
{
    SORT(*strings, compare_strings);
}

bool has_string(const Strings *strings, const char *string)
{
    EACH (item, *strings) {
        if (equal(*item, string))
            return true;
    }
    return false;
}

bool equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t size = strlen(string), tail = strlen(suffix);
    return size >= tail && strcmp(string + size - tail, suffix) == 0;
}

bool is_one_of(const char *word, const char *words)
{
    size_t size = strlen(word);
    if (size == 0 || strchr(word, ' '))
        return false;
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word)) {
        if ((at == words || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0'))
            return true;
    }
    return false;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 64 };
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST || columns > LONGEST)
        return rows + columns;

    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

size_t utf8_length(const char *bytes, size_t size)
{
    const unsigned char *at = (const unsigned char *)bytes;
    if (at[0] < 0x80)
        return 1;
    size_t length = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    if (at[0] < 0xC2 || at[0] > 0xF4 || length > size)
        return 0;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    }
    bool overlong = (at[0] == 0xE0 && at[1] < 0xA0) || (at[0] == 0xF0 && at[1] < 0x90);
    bool no_character = (at[0] == 0xED && at[1] > 0x9F) || (at[0] == 0xF4 && at[1] > 0x8F);
    return overlong || no_character ? 0 : length;
}

const char *valid_utf8(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    const char *end = string + strlen(string), *copied = string;
    for (const char *at = string; at < end;) {
        size_t length = utf8_length(at, (size_t)(end - at));
        if (length == 0) {
            text_append(&text, copied, (size_t)(at - copied));
            text_add(&text, "\xEF\xBF\xBD");
            copied = at + 1;
        }
        at += length ? length : 1;
    }
    text_add(&text, copied);
    return text.data;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

const char *shell_word(Arena *arena, const char *word)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (*word && word[strspn(word, PLAIN)] == '\0')
        return word;
    Text text = {.arena = arena};
    for (const char *c = word; *c; c++)
        text_format(&text, *c == '\'' || *c == '*' || *c == '?' ? "'\\%c'" : "%c", *c);
    return format_string(arena, "'%s'", text_string(&text));
}

const char *grouped_number(Arena *arena, unsigned long long number)
{
    return number < 1000 ? format_string(arena, "%llu", number)
                         : format_string(arena, "%s,%03llu", grouped_number(arena, number / 1000),
                                         number % 1000);
}

void text_add_without_blanks(Text *text, const char *string)
{
    for (const char *at = string; at && *at; at++)
        text_append(text, at, !isspace((unsigned char)*at));
}

bool matches_any_glob(const Strings *globs, const char *name)
{
    EACH (glob, *globs) {
        if (fnmatch(*glob, name, 0) == 0)
            return true;
    }
    return false;
}
