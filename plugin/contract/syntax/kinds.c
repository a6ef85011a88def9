#include "contract/syntax/kinds.h"

#include <ctype.h>
#include <string.h>

#define ROW(name, family, presence) {#name, FAMILY_##family, PRESENCE_##presence},
const Kind KINDS[] = {COP_KINDS_(ROW)};
const size_t KIND_COUNT = COUNT(KINDS);

static const char *const ACCEPTED_TYPES[] = {
    [FAMILY_INPUT] = "a pointer to a tensor, or with a length one to numbers or to void",
    [FAMILY_OUTPUT] = "a pointer to a tensor, or with a length one to numbers or to void",
    [FAMILY_INT] = "an integer or an enum",
    [FAMILY_FLOAT] = "'float' or 'double'",
    [FAMILY_BOOL] = "'bool'",
    [FAMILY_STR] = "'const char *'",
    [FAMILY_TYPE] = "'const char *' or 'cop_dtype'",
    [FAMILY_LIST_INT] = "'cop_int_list' or a pointer to integers",
    [FAMILY_LIST_FLOAT] = "'cop_float_list' or a pointer to 'float' or 'double'",
    [FAMILY_LIST_BOOL] = "'cop_bool_list' or a pointer to 'bool'",
    [FAMILY_LIST_LIST_INT] = "'cop_int_list_list', or with a length 'cop_int_list *'",
    [FAMILY_KERNEL_NAME] = "'const char *'",
    [FAMILY_POINTER] = "a pointer",
    [FAMILY_UNCHECKED] = "any type",
};

/* Words that people write for those of the kinds' names. */
static const struct {
    const char *written, *meant;
} SYNONYMS[] = {
    {"OPTIONAL OPT", "OPTION"}, {"REQUIRE REQ", "REQUIRED"}, {"IN INPUTS", "INPUT"},
    {"OUT OUTPUTS", "OUTPUT"},  {"ATTRIBUTE", "ATTR"},       {"STRING", "STR"},
    {"INTEGER", "INT"},         {"BOOLEAN", "BOOL"},         {"DOUBLE", "FLOAT"},
    {"DTYPE", "TYPE"},          {"PTR", "POINTER"},
};

static const char *without_prefix(const char *name)
{
    return starts_with(name, "COP_") ? name + strlen("COP_") : name;
}

const Kind *kind_named(const char *name)
{
    name = without_prefix(name);
    for (size_t i = 0; i < KIND_COUNT; i++) {
        if (equal(KINDS[i].name, name))
            return &KINDS[i];
    }
    return NULL;
}

const Kind *kind_of(Family family, Presence presence)
{
    const Kind *found = NULL;
    for (size_t i = 0; i < KIND_COUNT; i++) {
        if (KINDS[i].family == family && (!found || KINDS[i].presence == presence))
            found = &KINDS[i];
    }
    return found;
}

static const char *with_usual_words(Arena *arena, const char *name)
{
    char *upper = copy_string(arena, name), *rest = NULL;
    for (char *c = upper; *c; c++)
        *c = (char)toupper((unsigned char)*c);

    Strings words = {0};
    for (const char *word = strtok_r(upper, "_", &rest); word; word = strtok_r(NULL, "_", &rest)) {
        for (size_t i = 0; i < COUNT(SYNONYMS); i++) {
            if (is_one_of(word, SYNONYMS[i].written))
                word = SYNONYMS[i].meant;
        }
        PUSH(arena, words, word);
    }
    return without_prefix(join_strings(arena, &words, "_"));
}

static size_t distance_to(Arena *arena, const char *name, const Kind *kind)
{
    size_t distance = edit_distance(name, kind->name);
    const char *attr = strstr(kind->name, "_ATTR_");
    if (attr && distance > 1 &&
        equal(name, format_string(arena, "%.*s%s", (int)(attr - kind->name), kind->name,
                                  attr + strlen("_ATTR"))))
        return 1;
    return distance;
}

const Kind *kind_nearest(Arena *arena, const char *name, bool *is_certain)
{
    name = with_usual_words(arena, name);
    const Kind *nearest = NULL;
    size_t best = strlen(name) / 3 + 1, second = best;
    for (size_t i = 0; i < KIND_COUNT; i++) {
        size_t distance = distance_to(arena, name, &KINDS[i]);
        if (distance < best) {
            nearest = &KINDS[i];
            second = best;
            best = distance;
        } else if (distance < second) {
            second = distance;
        }
    }
    /* REQUIRED_ATTR_X is not surely an INT, however few letters that takes. */
    *is_certain = nearest && best <= 2 && second > best + (best == 2);
    return nearest;
}

bool kind_is_tensor(const Kind *kind)
{
    return kind->family == FAMILY_INPUT || kind->family == FAMILY_OUTPUT;
}

bool kind_is_attribute(const Kind *kind)
{
    return kind->family >= FAMILY_INT && kind->family <= FAMILY_LIST_LIST_INT;
}

bool kind_is_list(const Kind *kind)
{
    return kind->presence == PRESENCE_DYNAMIC ||
           (kind->family >= FAMILY_LIST_INT && kind->family <= FAMILY_LIST_LIST_INT);
}

const char *kind_accepted_types(const Kind *kind)
{
    if (kind->presence == PRESENCE_DYNAMIC)
        return "'cop_tensor_list', or with a length an array of tensors or of pointers to them";
    return ACCEPTED_TYPES[kind->family];
}

char kind_role(const Kind *kind)
{
#define ROLE_OF(name, family, presence) COP_ROLE_OF_##name##_
    return COP_KINDS_(ROLE_OF)[kind - KINDS];
}
