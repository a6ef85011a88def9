#include "analysis/flow/names.h"

#include <ctype.h>

#define INPUT_WORDS "in input inputs src source"
#define OUTPUT_WORDS "out output outputs dst dest destination result results res"

/* Before another word, these may stand for a residual or a resolution. */
#define WEAK_PREFIXES "res"

/* These make `output_...` something that is about the output, and not the output itself. */
#define PROPERTY_WORDS                                                                             \
    "size sizes shape shapes dim dims stride strides offset offsets len length lengths count num " \
    "rank scale scales zero zp min max range bias weight weights mask index indices idx "          \
    "multiplier shift padding channels type dtype format layout desc ref ori orig original prev "  \
    "previous last forward fwd saved expected init initial gate proj place copy hat true"

static const struct {
    const char *words;
    int toward_output;
    bool is_letter;
} CUSTOMS[] = {
    {"x", -HINT_BY_CUSTOM, true},   {"y", HINT_BY_CUSTOM, true},   {"z", HINT_BY_CUSTOM + 1, true},
    {"dy", -HINT_BY_CUSTOM, false}, {"dx", HINT_BY_CUSTOM, false}, {"loss", HINT_BY_CUSTOM, false},
};

Strings name_words(Arena *arena, const char *name)
{
    Strings words = {0};
    const unsigned char *at = (const unsigned char *)name;
    while (*at) {
        size_t size = 0;
        while (isupper(at[size]))
            size++;
        if (size > 1 && islower(at[size])) {
            size--;
        } else {
            while (islower(at[size]))
                size++;
        }
        if (size > 0) {
            char *word = copy_bytes(arena, (const char *)at, size);
            for (size_t i = 0; i < size; i++)
                word[i] = (char)tolower(at[i]);
            PUSH(arena, words, word);
        }
        at += size ? size : 1;
    }
    return words;
}

static bool any_of(const Strings *words, const char *list)
{
    EACH (word, *words) {
        if (is_one_of(*word, list))
            return true;
    }
    return false;
}

bool name_has(Arena *arena, const char *name, const char *words)
{
    Strings own = name_words(arena, name);
    return any_of(&own, words);
}

bool is_kernel_name(Arena *arena, const char *name)
{
    Strings words = name_words(arena, name);
    return equal(join_strings(arena, &words, ""), "kernelname");
}

bool is_about_gradients(Arena *arena, const char *name)
{
    Strings words = name_words(arena, name);
    return any_of(&words,
                  "grad grads gradient gradients backprop backprops backward bwd bp dout") ||
           (words.count > 1 &&
            (is_one_of(words.items[0], "d diff delta") || is_one_of(LAST(words), "diff delta"))) ||
           equal(name, "dy");
}

static bool is_configured(Arena *arena, const Strings *names, const Strings *words)
{
    const char *whole = format_string(arena, " %s ", join_strings(arena, words, " "));
    EACH (name, *names) {
        Strings own = name_words(arena, *name);
        const char *part = format_string(arena, " %s ", join_strings(arena, &own, " "));
        if (own.count > 0 && (starts_with(whole, part) || ends_with(whole, part)))
            return true;
    }
    return false;
}

static int role_of(const char *word)
{
    return is_one_of(word, OUTPUT_WORDS) - is_one_of(word, INPUT_WORDS);
}

static RoleHint hint_by_custom(const Strings *words)
{
    for (size_t i = 0; i < COUNT(CUSTOMS); i++) {
        if (is_one_of(words->items[0], CUSTOMS[i].words) ||
            is_one_of(LAST(*words), CUSTOMS[i].words))
            return (RoleHint){CUSTOMS[i].toward_output, false, CUSTOMS[i].is_letter};
    }
    return (RoleHint){0};
}

RoleHint role_hint(Arena *arena, const char *name, const Config *config)
{
    Strings words = name_words(arena, name);
    if (words.count == 0)
        return (RoleHint){0};
    int configured = !config ? 0
                             : is_configured(arena, &config->output_names, &words) -
                                   is_configured(arena, &config->input_names, &words);

    /* A role is stated at either end of a name. A closing `_in` or `_out` has the last word. */
    int first = words.count > 1 && is_one_of(words.items[0], WEAK_PREFIXES)
                    ? 0
                    : role_of(words.items[0]),
        last = role_of(LAST(words));
    bool is_suffix = words.count > 1 && is_one_of(LAST(words), "in out");
    int role = configured ? configured : is_suffix || !first ? last : first;
    if (role && !configured && !is_suffix && first == -last)
        return (RoleHint){0};

    bool is_indirect = is_about_gradients(arena, name) || any_of(&words, PROPERTY_WORDS) ||
                       (role < 0 && words.count > 1 && ends_with(words.items[0], "ed"));
    /* Gradients flow backwards: y's is an input, and x's an output. */
    RoleHint letter = hint_by_custom(&words);
    if (letter.is_letter && words.count == 2 && is_about_gradients(arena, name) && !role)
        return (RoleHint){letter.toward_output < 0 ? HINT_BY_CUSTOM : -HINT_BY_CUSTOM, false,
                          false};
    if (is_indirect && !is_suffix && !equal(name, "dy"))
        return (RoleHint){0};
    if (!role)
        return hint_by_custom(&words);

    /* A destination may be read as well as written, and one op's result is another's input. */
    bool is_unambiguous = configured || any_of(&words, INPUT_WORDS " out output outputs");
    return (RoleHint){role * HINT_BY_WORD + (letter.toward_output > 0) - (letter.toward_output < 0),
                      is_unambiguous && !is_indirect && first != -last, false};
}

/* `input_dims` and `in_data` both give "in". */
static const char *stem_of(Arena *arena, const char *name)
{
    Strings words = name_words(arena, name), kept = {0};
    EACH (word, words) {
        if (!is_one_of(*word, "dims dim shape size data buf buffer ptr"))
            PUSH(arena, kept,
                 equal(*word, "input")    ? "in"
                 : equal(*word, "output") ? "out"
                                          : *word);
    }
    return join_strings(arena, &kept, "_");
}

bool are_dims_for(Arena *arena, const char *dims, const char *buffer)
{
    return equal(stem_of(arena, dims), stem_of(arena, buffer));
}
