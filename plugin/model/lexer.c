#include "model/lexer.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

Lexer lexer_over(const char *text, size_t size)
{
    return (Lexer){text, text + size, false};
}

Lexer lexer_of(const char *string)
{
    return lexer_over(string, strlen(string));
}

Lexer lexer_in_directive(Token directive)
{
    return (Lexer){directive.text + 1, directive.text + directive.size, true};
}

bool is_word_character(char c)
{
    /* A bit for each ASCII character: $ and the digits, then the letters and _. */
    static const uint64_t ASCII[] = {UINT64_C(0x03FF001000000000), UINT64_C(0x07FFFFFE87FFFFFE)};
    unsigned char byte = (unsigned char)c;
    return byte >= 0x80 || (ASCII[byte / 64] >> byte % 64 & 1);
}

static char ahead(const Lexer *lexer, size_t distance)
{
    if ((size_t)(lexer->end - lexer->next) <= distance)
        return '\0';
    return lexer->next[distance];
}

static size_t line_end_at(const Lexer *lexer, size_t distance)
{
    if (ahead(lexer, distance) == '\r')
        return ahead(lexer, distance + 1) == '\n' ? 2 : 1;
    return ahead(lexer, distance) == '\n';
}

static bool within_line(const Lexer *lexer)
{
    return lexer->next < lexer->end && !line_end_at(lexer, 0);
}

static bool skip_splice(Lexer *lexer)
{
    if (ahead(lexer, 0) != '\\' || !line_end_at(lexer, 1))
        return false;
    lexer->next += 1 + line_end_at(lexer, 1);
    return true;
}

static void skip_past(Lexer *lexer, size_t distance, const char *closer, size_t size)
{
    const char *from = lexer->next + distance;

    /* A comment has many stars and few slashes, so the search is for the closer's last byte. */
    for (const char *at = from; (at = memchr(at, closer[size - 1], (size_t)(lexer->end - at)));) {
        at++;
        if ((size_t)(at - from) >= size && memcmp(at - size, closer, size) == 0) {
            lexer->next = at;
            return;
        }
    }
    lexer->next = lexer->end;
}

static void skip_blanks(Lexer *lexer)
{
    while (within_line(lexer)) {
        /* Most blanks are spaces, and this spares them the locale's table. */
        if (*lexer->next == ' ' || isspace((unsigned char)*lexer->next)) {
            lexer->next++;
        } else if (*lexer->next == '/' && ahead(lexer, 1) == '*') {
            skip_past(lexer, 2, "*/", 2);
        } else if (*lexer->next == '/' && ahead(lexer, 1) == '/') {
            while (within_line(lexer)) {
                if (!skip_splice(lexer))
                    lexer->next++;
            }
        } else if (!skip_splice(lexer)) {
            return;
        }
    }
}

bool lexer_finish_line(Lexer *lexer)
{
    skip_blanks(lexer);
    size_t size = line_end_at(lexer, 0);
    lexer->next += size;
    return size > 0;
}

/* An apostrophe in skipped prose has no partner, so a literal ends with its line. */
static void skip_quoted(Lexer *lexer)
{
    char quote = *lexer->next++;
    while (within_line(lexer)) {
        if (skip_splice(lexer))
            continue;
        char c = *lexer->next++;
        if (c == quote)
            return;
        if (c == '\\' && within_line(lexer))
            lexer->next++;
    }
}

static bool skip_raw_string(Lexer *lexer)
{
    char closer[20] = ")";
    for (size_t i = 1; i < sizeof closer - 1 && ahead(lexer, i) > ' '; i++) {
        if (ahead(lexer, i) == '(') {
            closer[i] = '"';
            skip_past(lexer, i, closer, i + 1);
            return true;
        }
        closer[i] = ahead(lexer, i);
    }
    return false;
}

static void skip_number(Lexer *lexer)
{
    for (lexer->next++; lexer->next < lexer->end; lexer->next++) {
        char c = *lexer->next;
        bool sign = (c == '+' || c == '-') && strchr("eEpP", lexer->next[-1]);
        bool separator = c == '\'' && isxdigit((unsigned char)ahead(lexer, 1));
        if (!is_word_character(c) && c != '.' && !sign && !separator)
            return;
    }
}

static bool is_pair(char first, char second)
{
    if (second == '=')
        return first == '=' || first == '!' || first == '<' || first == '>';
    return ((first == '-' || first == '%') && second == '>') || (first == '<' && second == '%') ||
           (first && first == second && strchr("<>&|+-:", first));
}

static TokenKind skip_token(Lexer *lexer)
{
    const char *start = lexer->next;
    if (isdigit((unsigned char)*start) ||
        (*start == '.' && isdigit((unsigned char)ahead(lexer, 1)))) {
        skip_number(lexer);
        return TOKEN_NUMBER;
    }
    if (*start == '"' || *start == '\'') {
        skip_quoted(lexer);
        return TOKEN_STRING;
    }
    if (*start == '.' && ahead(lexer, 1) == '.' && ahead(lexer, 2) == '.') {
        lexer->next += 3;
        return TOKEN_PUNCTUATOR;
    }
    if (!is_word_character(*start)) {
        lexer->next += is_pair(*start, ahead(lexer, 1)) ? 2 : 1;
        return TOKEN_PUNCTUATOR;
    }
    const char *after = start;
    while (after < lexer->end && is_word_character(*after))
        after++;
    lexer->next = after;
    bool is_raw = lexer->next - start <= 3 && lexer->next[-1] == 'R' && ahead(lexer, 0) == '"';
    return is_raw && skip_raw_string(lexer) ? TOKEN_STRING : TOKEN_WORD;
}

Token lexer_next(Lexer *lexer)
{
    while (lexer_finish_line(lexer))
        continue;
    Token token = {TOKEN_END, lexer->next, 0};
    if (lexer->next == lexer->end)
        return token;

    token.kind = skip_token(lexer);
    if (*token.text == '#' && !lexer->in_directive) {
        token.kind = TOKEN_DIRECTIVE;
        Lexer rest = *lexer;
        for (skip_blanks(&rest); within_line(&rest); skip_blanks(&rest)) {
            skip_token(&rest);
            *lexer = rest;
        }
    }
    token.size = (size_t)(lexer->next - token.text);
    return token;
}

Token lexer_peek(const Lexer *lexer)
{
    Lexer copy = *lexer;
    return lexer_next(&copy);
}

bool lexer_accept(Lexer *lexer, const char *text)
{
    Lexer rest = *lexer;
    if (!token_is(lexer_next(&rest), text))
        return false;
    *lexer = rest;
    return true;
}

int token_brace(Token token)
{
    if (token.kind != TOKEN_PUNCTUATOR)
        return 0;
    if (token.size == 1)
        return (*token.text == '{') - (*token.text == '}');
    return token_is(token, "<%") - token_is(token, "%>");
}

static int nesting_of(Token token)
{
    if (token.kind != TOKEN_PUNCTUATOR)
        return 0;
    char c = *token.text;
    return (c == '(' || c == '[') - (c == ')' || c == ']') + token_brace(token);
}

bool lexer_skip_group(Lexer *lexer)
{
    for (int depth = 1; depth > 0;) {
        Token token = lexer_next(lexer);
        if (token.kind == TOKEN_END)
            return false;
        depth += nesting_of(token);
    }
    return true;
}

Token lexer_next_item(Lexer *lexer)
{
    Token item = {TOKEN_END, lexer_peek(lexer).text, 0};
    for (;;) {
        Lexer rest = *lexer;
        Token token = lexer_next(&rest);
        if (token.kind == TOKEN_END || token_is(token, ",") || nesting_of(token) < 0)
            return item;
        if (nesting_of(token) > 0)
            lexer_skip_group(&rest);
        *lexer = rest;
        if (item.kind == TOKEN_END)
            item.kind = token.kind;
        item.size = (size_t)(lexer->next - item.text);
    }
}

bool token_leads_to_member(Token token)
{
    return token_is(token, ".") || token_is(token, "->") || token_is(token, "::");
}

bool token_is(Token token, const char *text)
{
    return token.size == strlen(text) && memcmp(token.text, text, token.size) == 0;
}

const char *token_string(Arena *arena, Token token)
{
    return copy_bytes(arena, token.text, token.size);
}

bool same_tokens(const char *a, const char *b)
{
    Lexer first = lexer_of(a), second = lexer_of(b);
    for (;;) {
        Token one = lexer_next(&first), other = lexer_next(&second);
        if (one.size != other.size || memcmp(one.text, other.text, one.size) != 0)
            return false;
        if (one.kind == TOKEN_END)
            return true;
    }
}

/* `*at` is after a backslash, and is left after the escape. */
static char escaped_character(const char **at, const char *end)
{
    static const char LETTERS[] = "abefnrtv", CONTROLS[] = "\a\b\033\f\n\r\t\v";
    static const char DIGITS[] = "0123456789abcdef";
    bool is_hex = **at == 'x';
    const char *first = *at + is_hex, *next = first;
    unsigned value = 0, base = is_hex ? 16 : 8;
    for (; next < end && (is_hex || next < first + 3); next++) {
        const char *digit = memchr(DIGITS, tolower((unsigned char)*next), base);
        if (!digit)
            break;
        value = (value * base + (unsigned)(digit - DIGITS)) & 0xFF;
    }
    if (next > first) {
        *at = next;
        return (char)value;
    }
    const char *letter = memchr(LETTERS, **at, sizeof LETTERS - 1), *itself = (*at)++;
    return *(letter ? &CONTROLS[letter - LETTERS] : itself);
}

/* `*at` is at the u or the U of a universal character name. Returns the end of its UTF-8. */
static char *put_universal_character(char *out, const char **at, const char *end)
{
    char digits[9] = {0};
    const size_t count = *(*at)++ == 'u' ? 4 : 8;
    for (size_t i = 0; i < count && *at < end && isxdigit((unsigned char)**at); i++)
        digits[i] = *(*at)++;
    const unsigned long point = strtoul(digits, NULL, 16) & 0x1FFFFF;
    int following = (point > 0x7F) + (point > 0x7FF) + (point > 0xFFFF);
    *out++ = (char)((following ? 0xFF80U >> following : 0) | point >> 6 * following);
    while (following-- > 0)
        *out++ = (char)(0x80 | (point >> 6 * following & 0x3F));
    return out;
}

const char *token_unquoted(Arena *arena, Token literal)
{
    char *string = arena_alloc(arena, literal.size + 1), *next = string;
    const char *at = literal.text + 1, *end = literal.text + literal.size - 1;
    while (at < end) {
        char c = *at++;
        if (c != '\\' || at == end)
            *next++ = c;
        else if (*at == 'u' || *at == 'U')
            next = put_universal_character(next, &at, end);
        else
            *next++ = escaped_character(&at, end);
    }
    return string;
}
