#include "contract/annotation.h"

#include <string.h>

static void parse_key(Arena *arena, Entry *entry, Token item, Source *source)
{
    Lexer lexer = lexer_over(item.text, item.size);
    Token key = lexer_next(&lexer);
    const char *name = token_string(arena, key);
    if (key.kind != TOKEN_WORD || !lexer_accept(&lexer, "=") ||
        lexer_peek(&lexer).kind == TOKEN_END) {
        entry->problem = format_string(arena, "expected 'length = ...' after %s, found '%s'",
                                       entry->word, token_string(arena, item));
    } else if (!equal(name, "length")) {
        bool is_near = edit_distance(name, "length") <= 2 || equal(name, "len");
        entry->problem =
            format_string(arena, "unknown key '%s' of %s; %s", name, entry->word,
                          is_near ? "did you mean 'length'?" : "the only key is 'length'");
        if (is_near && source)
            entry->misspelt_key = span_of_token(source, key);
    } else if (entry->length) {
        entry->problem = format_string(arena, "%s has two lengths", entry->word);
    } else {
        entry->length = token_string(arena, lexer_next_item(&lexer));
    }
}

/* `source` holds the item, or is NULL. */
static Entry parse_entry(Arena *arena, Token item, Source *source)
{
    Lexer lexer = lexer_over(item.text, item.size);
    Token word = lexer_next(&lexer);
    Entry entry = {.word = token_string(arena, word.kind == TOKEN_WORD ? word : item)};
    if (source)
        entry.span = span_of_token(source, word);
    if (word.kind != TOKEN_WORD)
        return entry;

    entry.kind = kind_named(entry.word);
    if (lexer_accept(&lexer, "=")) {
        entry.kind = NULL;
        entry.problem = format_string(arena, "'%s = ...' is reserved; expected a kind", entry.word);
    } else if (entry.kind && lexer_accept(&lexer, "(")) {
        do
            parse_key(arena, &entry, lexer_next_item(&lexer), source);
        while (!entry.problem && lexer_accept(&lexer, ","));
        lexer_accept(&lexer, ")");
    }
    Token extra = lexer_next(&lexer);
    if (entry.kind && !entry.problem && extra.kind != TOKEN_END)
        entry.problem = format_string(arena, "expected a comma after %s, found '%s'", entry.word,
                                      token_string(arena, extra));
    entry.expanded_length = entry.length;
    return entry;
}

/* Stops one entry past the limit. */
static Entries parse_entries(Arena *arena, Lexer lexer, Source *source)
{
    Entries entries = {0};
    for (bool more = true; more && entries.count <= MAX_KINDS;) {
        Token item = lexer_next_item(&lexer);
        more = lexer_accept(&lexer, ",");
        if (more || item.kind != TOKEN_END || entries.count > 0)
            PUSH(arena, entries, parse_entry(arena, item, source));
    }
    return entries;
}

/* Gives each written entry its place in the source, where the source shows it. */
static void locate(Arena *arena, Entries *written, Span span)
{
    EACH (entry, *written)
        entry->span = span;
    if (!span.source)
        return;
    Lexer lexer = lexer_from(span);
    lexer_next(&lexer);
    if (!lexer_accept(&lexer, "("))
        return;

    /* A user's macro may pass kinds on with others before them. */
    Entries shown = parse_entries(arena, lexer, span.source);
    bool is_direct = span_is(span, ANNOTATION_MACRO) && shown.count == written->count;
    size_t next = 0;
    EACH (entry, *written) {
        size_t at = next;
        while (!is_direct && at < shown.count && !equal(shown.items[at].word, entry->word))
            at++;
        if (at < shown.count) {
            entry->span = shown.items[at].span;
            entry->misspelt_key = shown.items[at].misspelt_key;
            next = at + 1;
        }
    }
}

static bool is_macro(const Entry *written)
{
    return !written->kind && !written->problem;
}

/* How many expanded entries, from `from` on, come out of the macro at written[index]. */
static size_t expansion_size(const Entries *written, size_t index, const Entries *expanded,
                             size_t from)
{
    size_t macros_after = 0, kinds_after = 0;
    for (size_t i = index + 1; i < written->count; i++) {
        macros_after += is_macro(&written->items[i]);
        kinds_after += !is_macro(&written->items[i]);
    }
    size_t left = expanded->count - from;
    size_t most = left > kinds_after + macros_after ? left - kinds_after - macros_after : 1;
    if (macros_after == 0)
        return most;
    if (equal(written->items[index].word, expanded->items[from].word))
        return 1;

    /* Between two macros the split is a guess, which only moves notes. */
    const Entry *next = &written->items[index + 1];
    for (size_t size = 1; size < most; size++) {
        if (equal(next->word, expanded->items[from + size].word))
            return size;
    }
    return most;
}

/* A kind that is written as one stays one, even if the user has a macro of that name. */
static void merge(Arena *arena, ParsedAnnotation *annotation, const Entries *written,
                  const Entries *expanded)
{
    size_t from = 0;
    for (size_t i = 0; i < written->count; i++) {
        Entry entry = written->items[i];
        if (!is_macro(&entry) || from >= expanded->count) {
            if (entry.length && from < expanded->count && expanded->items[from].length)
                entry.expanded_length = expanded->items[from].length;
            PUSH(arena, annotation->entries, entry);
            from++;
            continue;
        }
        for (size_t end = from + expansion_size(written, i, expanded, from); from < end; from++) {
            PUSH(arena, annotation->entries, expanded->items[from]);
            LAST(annotation->entries).span = entry.span;
        }
    }
}

ParsedAnnotation annotation_parse(Arena *arena, const Annotation *annotation)
{
    ParsedAnnotation parsed = {.function = annotation->function, .span = annotation->span};
    Entries before = parse_entries(arena, lexer_of(annotation->written), NULL);
    Entries after = equal(annotation->written, annotation->expanded)
                        ? before
                        : parse_entries(arena, lexer_of(annotation->expanded), NULL);
    parsed.is_over_limit = before.count > MAX_KINDS || after.count > MAX_KINDS;

    bool is_empty_macro = after.count == 0 && before.count == 1 && is_macro(before.items);
    if (!parsed.is_over_limit && !is_empty_macro) {
        locate(arena, &before, annotation->span);
        merge(arena, &parsed, &before, &after);
    }
    return parsed;
}

const char *entry_text(Arena *arena, const Entry *entry)
{
    const char *name = entry->kind ? entry->kind->name : entry->word;
    return entry->length ? format_string(arena, "%s(length = %s)", name, entry->length) : name;
}

const char *annotation_text(Arena *arena, const ParsedAnnotation *annotation)
{
    Strings items = {0};
    EACH (entry, annotation->entries)
        PUSH(arena, items, entry_text(arena, entry));
    return join_strings(arena, &items, ", ");
}

bool entry_is_verbatim(const Entry *entry)
{
    return *entry->word && span_is(entry->span, entry->word);
}
