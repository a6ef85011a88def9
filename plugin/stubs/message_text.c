#include "stubs/message_text.h"

/* A second question mark is escaped, since it could start a trigraph. */
static const char *literal_of(Arena *arena, const char *text)
{
    Text literal = {.arena = arena};
    for (const char *at = text; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool is_special =
            byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?');
        text_format(&literal,
                    byte < ' ' || byte > '~' ? "\\%03o"
                    : is_special             ? "\\%c"
                                             : "%c",
                    byte);
    }
    return format_string(arena, "\"%s\"", text_string(&literal));
}

const char *words_text(Arena *arena, const char *words, const Refusal *refusal, bool expands)
{
    const char *origin = refusal->origin ? refusal->origin : "";
    if (!refusal->has_origin || !*origin)
        return literal_of(arena, format_string(arena, "%s%s", words, origin));
    return format_string(arena, "COP_FROM(%s, %s, %s)",
                         condition_text(arena, refusal->has_origin, expands),
                         literal_of(arena, words), literal_of(arena, origin));
}

/* A value that is not known is not evaluated. */
static void add_value(Text *text, const Shown *shown, const Term *value, bool expands)
{
    Arena *arena = text->arena;
    const Term *nothing = term_word(arena, shown->directive == 'T' ? "COP_NULL_" : NULL, 0);
    if (shown->is_known && shown->directive != 'L')
        value = term_choice(arena, shown->is_known, value, nothing);
    text_format(text, ", %s", term_text(arena, value, expands));
}

static const Term *as_int(Arena *arena, const Term *truth)
{
    return term_from(
        arena, (Term){.kind = TERM_CAST, .name = "int", .operands = terms_of(arena, truth, NULL)});
}

const char *message_text(Arena *arena, const Refusal *refusal, bool expands)
{
    Text text = {.arena = arena};
    text_add(&text, words_text(arena, refusal->words, refusal, expands));
    EACH (shown, refusal->shown) {
        if (shown->is_known)
            text_format(&text, ", %s", term_text(arena, as_int(arena, shown->is_known), expands));
        text_add(&text, shown->directive == 'r'   ? ", cop_say_real_"
                        : shown->directive == 'T' ? ", cop_say_text_"
                        : shown->directive == 'L' ? ", cop_say_list_"
                                                  : "");
        add_value(&text, shown, shown->value, expands);
        if (shown->is_huge && shown->directive == 'w')
            add_value(&text, shown, as_int(arena, shown->is_huge), expands);
    }
    return text_string(&text);
}
