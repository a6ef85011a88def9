#include "contract/syntax/annotation.h"

#include <string.h>

static void set_unknown_key(Arena *arena, Entry *entry, Token key, Source *source,
                            const char *where)
{
    const char *name = token_string(arena, key);
    entry->meant_key = key_nearest(name);
    bool is_near = entry->meant_key != KEY_COUNT;
    entry->problem = format_string(
        arena, "unknown key '%s' %s; %s", name, where,
        is_near ? format_string(arena, "did you mean '%s'?", KEYS[entry->meant_key].name)
                : "'check-op-params explain' lists the keys");
    if (is_near && source)
        entry->misspelt_key = span_of_token(source, key);
}

static void parse_key(Arena *arena, Entry *entry, Token item, Source *source)
{
    Lexer lexer = lexer_over(item.text, item.size);
    Token key = lexer_next(&lexer);
    Argument argument = {.key = key_named(token_string(arena, key))};
    if (key.kind != TOKEN_WORD || !lexer_accept(&lexer, "=") ||
        lexer_peek(&lexer).kind == TOKEN_END) {
        entry->problem = format_string(arena, "expected 'key = ...' after %s, found '%s'",
                                       entry->word, token_string(arena, item));
    } else if (argument.key == KEY_COUNT) {
        set_unknown_key(arena, entry, key, source, format_string(arena, "of %s", entry->word));
    } else if (argument.key == KEY_LENGTH && entry->length) {
        entry->problem = format_string(arena, "%s has two lengths", entry->word);
    } else {
        Token value = lexer_next_item(&lexer);
        argument.written = argument.expanded = token_string(arena, value);
        if (source) {
            argument.key_span = span_of_token(source, key);
            argument.span = span_of_token(source, value);
        }
        PUSH(arena, entry->arguments, argument);
        if (argument.key == KEY_LENGTH)
            entry->length = entry->expanded_length = argument.written;
    }
}

static Entry parse_entry(Arena *arena, Token item, Source *source);

/* `entry` has the word before the =, and `rest` is after it. */
static Entry parse_trailing(Arena *arena, Entry entry, Token item, Lexer rest, Source *source)
{
    entry.kind = NULL;
    entry.is_trailing = true;
    Lexer after_word = rest;
    const char *word = token_string(arena, lexer_next(&after_word));
    bool is_certain = false;
    if (is_one_of(entry.word, "where on_failure")) {
        parse_key(arena, &entry, item, source);
    } else if (kind_nearest(arena, word, &is_certain) && !lexer_accept(&after_word, "=")) {
        const char *name = entry.word;
        entry = parse_entry(arena, lexer_next_item(&rest), source);
        entry.name = name;
        entry.is_trailing = true;
    } else if (key_nearest(entry.word) == KEY_WHERE || key_nearest(entry.word) == KEY_ON_FAILURE) {
        Lexer lexer = lexer_over(item.text, item.size);
        set_unknown_key(arena, &entry, lexer_next(&lexer), source, "after the kinds");
    } else {
        entry.problem = format_string(
            arena,
            "found '%s = ...' outside a kind; expected a kind, 'where', 'on_failure' or a part",
            entry.word);
    }
    return entry;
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
    if (lexer_accept(&lexer, "="))
        return parse_trailing(arena, entry, item, lexer, source);
    if (entry.kind && lexer_accept(&lexer, "(")) {
        do
            parse_key(arena, &entry, lexer_next_item(&lexer), source);
        while (!entry.problem && lexer_accept(&lexer, ","));
        lexer_accept(&lexer, ")");
    }
    Token extra = lexer_next(&lexer);
    if (entry.kind && !entry.problem && extra.kind != TOKEN_END)
        entry.problem = format_string(arena, "expected a comma after %s, found '%s'", entry.word,
                                      token_string(arena, extra));
    return entry;
}

/* Stops one entry past the limit. */
static Entries parse_entries(Arena *arena, Lexer lexer, Source *source)
{
    Entries entries = {0};
    for (bool more = true; more && entries.count <= MAX_KINDS + MAX_CLAUSES;) {
        Token item = lexer_next_item(&lexer);
        more = lexer_accept(&lexer, ",");
        if (more || item.kind != TOKEN_END || entries.count > 0)
            PUSH(arena, entries, parse_entry(arena, item, source));
    }
    return entries;
}

static void place_at(Entry *entry, Span span)
{
    entry->span = span;
    EACH (argument, entry->arguments)
        argument->span = argument->key_span = span;
}

static void place_as(Entry *entry, const Entry *shown)
{
    place_at(entry, shown->span);
    entry->misspelt_key = shown->misspelt_key;
    for (size_t i = 0;
         entry->arguments.count == shown->arguments.count && i < shown->arguments.count; i++) {
        entry->arguments.items[i].key_span = shown->arguments.items[i].key_span;
        entry->arguments.items[i].span = shown->arguments.items[i].span;
    }
}

/* Gives each written entry its place in the source, where the source shows it. */
static void locate(Arena *arena, Entries *written, Span span)
{
    EACH (entry, *written)
        place_at(entry, span);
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
            place_as(entry, &shown.items[at]);
            next = at + 1;
        }
    }
}

static bool is_macro(const Entry *written)
{
    return !written->kind && !written->problem && !written->is_trailing;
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

/* Where a macro gives keys, or the kind of a part, only the expanded entry has them. */
static void take_expansion(Entry *entry, const Entry *expanded)
{
    bool is_open = entry->problem || (entry->name && !entry->kind) ||
                   entry->arguments.count < expanded->arguments.count;
    if (is_open && expanded->kind && !expanded->problem &&
        (entry->name || entry->is_trailing || entry->kind == expanded->kind)) {
        Span span = entry->span;
        *entry = *expanded;
        place_at(entry, span);
    } else if (entry->arguments.count == expanded->arguments.count) {
        for (size_t i = 0; i < entry->arguments.count; i++)
            entry->arguments.items[i].expanded = expanded->arguments.items[i].written;
        entry->expanded_length =
            entry->length && expanded->length ? expanded->length : entry->length;
    }
}

static void note_limits(ParsedAnnotation *annotation, const Entries *entries)
{
    size_t kinds = 0, clauses = 0;
    EACH (entry, *entries) {
        kinds += !entry->is_trailing;
        clauses += entry->arguments.count + (entry->is_trailing && entry->arguments.count == 0);
    }
    annotation->has_too_many_kinds |= kinds > MAX_KINDS;
    annotation->has_too_many_clauses |= clauses > MAX_CLAUSES;
}

static void split_off_trailing(Arena *arena, ParsedAnnotation *annotation)
{
    size_t kinds = 0;
    EACH (entry, annotation->entries) {
        if (entry->is_trailing) {
            PUSH(arena, annotation->trailing, *entry);
            continue;
        }
        if (entry->kind && annotation->trailing.count > 0 && !entry->problem &&
            !LAST(annotation->trailing).problem)
            entry->problem = format_string(
                arena, "%s follows a 'where', an 'on_failure' or a part; the kinds come first",
                entry->word);
        annotation->entries.items[kinds++] = *entry;
    }
    annotation->entries.count = kinds;
}

/* A kind that is written as one stays one, even if the user has a macro of that name. */
static void merge(Arena *arena, ParsedAnnotation *annotation, const Entries *written,
                  const Entries *expanded)
{
    size_t from = 0;
    for (size_t i = 0; i < written->count; i++) {
        Entry entry = written->items[i];
        if (!is_macro(&entry) || from >= expanded->count) {
            if (from < expanded->count)
                take_expansion(&entry, &expanded->items[from]);
            PUSH(arena, annotation->entries, entry);
            from++;
            continue;
        }
        for (size_t end = from + expansion_size(written, i, expanded, from); from < end; from++) {
            PUSH(arena, annotation->entries, expanded->items[from]);
            place_at(&LAST(annotation->entries), entry.span);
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
    note_limits(&parsed, &before);
    note_limits(&parsed, &after);

    bool is_empty_macro = after.count == 0 && before.count == 1 && is_macro(before.items);
    if (!parsed.has_too_many_kinds && !parsed.has_too_many_clauses && !is_empty_macro) {
        locate(arena, &before, annotation->span);
        merge(arena, &parsed, &before, &after);
        split_off_trailing(arena, &parsed);
    }
    return parsed;
}

const char *entry_text(Arena *arena, const Entry *entry)
{
    Strings arguments = {0};
    EACH (argument, entry->arguments)
        PUSH(arena, arguments,
             format_string(arena, "%s = %s", KEYS[argument->key].name, argument->written));
    if (entry->length && arguments.count == 0)
        PUSH(arena, arguments, format_string(arena, "length = %s", entry->length));
    const char *all = join_strings(arena, &arguments, ", ");
    if (entry->is_trailing && !entry->name)
        return all;
    const char *text = entry->kind ? entry->kind->name : entry->word;
    text = *all ? format_string(arena, "%s(%s)", text, all) : text;
    return entry->name ? format_string(arena, "%s = %s", entry->name, text) : text;
}

const Argument *entry_argument(const Entry *entry, KeyId key)
{
    EACH (argument, entry->arguments) {
        if (argument->key == key)
            return argument;
    }
    return NULL;
}

Span argument_span(const Argument *argument, Token part)
{
    Span span = argument->span;
    if (!span.source)
        return span;
    Lexer written = lexer_of(argument->written),
          shown = lexer_over(span.source->text + span.begin, span.end - span.begin);
    Span found = {0};
    for (Token token = lexer_next(&written); token.kind != TOKEN_END;
         token = lexer_next(&written)) {
        Token same = lexer_next(&shown);
        if (same.size != token.size || memcmp(same.text, token.text, token.size) != 0)
            return span;
        if (token.text == part.text)
            found = span_of_token(span.source, same);
        else if (found.source && token.text < part.text + part.size)
            found.end = span_of_token(span.source, same).end;
    }
    return found.source ? found : span;
}

const char *annotation_text(Arena *arena, const ParsedAnnotation *annotation)
{
    Strings items = {0};
    EACH (entry, annotation->entries)
        PUSH(arena, items, entry_text(arena, entry));
    EACH (entry, annotation->trailing)
        PUSH(arena, items, entry_text(arena, entry));
    return join_strings(arena, &items, ", ");
}

bool entry_is_verbatim(const Entry *entry)
{
    return *entry->word && span_is(entry->span, entry->word);
}
