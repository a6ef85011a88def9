#include "analysis/infer.h"

#include <string.h>

#include "analysis/names.h"
#include "analysis/nullness.h"
#include "analysis/variables.h"
#include "contract/annotation.h"
#include "contract/types.h"

#define COUNT_WORDS "n num number count cnt len length size"

/* The first that fits a type is its family. */
static const Family BY_TYPE[] = {FAMILY_STR,        FAMILY_TYPE,      FAMILY_LIST_INT,
                                 FAMILY_LIST_FLOAT, FAMILY_LIST_BOOL, FAMILY_LIST_LIST_INT,
                                 FAMILY_INT,        FAMILY_FLOAT,     FAMILY_BOOL,
                                 FAMILY_POINTER,    FAMILY_UNCHECKED};

static bool fits(const Unit *unit, Family family, Presence presence, bool has_length,
                 const Type *type)
{
    return fit_of(unit, kind_of(family, presence), has_length, type).form != FORM_NONE;
}

const Kind *likely_kind(Unit *unit, const Param *param, const Config *config)
{
    if (type_holds_tensors(unit, param->type)) {
        bool is_output = !type_has_const_tensors(unit, param->type) &&
                         role_hint(unit->arena, param->name, config).toward_output > 0;
        bool is_one = fits(unit, FAMILY_INPUT, PRESENCE_REQUIRED, false, param->type);
        return kind_of(is_output ? FAMILY_OUTPUT : FAMILY_INPUT,
                       is_one ? PRESENCE_REQUIRED : PRESENCE_DYNAMIC);
    }
    if (is_kernel_name(unit->arena, param->name) &&
        fits(unit, FAMILY_KERNEL_NAME, PRESENCE_REQUIRED, false, param->type))
        return kind_of(FAMILY_KERNEL_NAME, PRESENCE_REQUIRED);
    size_t i = 0;
    while (!fits(unit, BY_TYPE[i], PRESENCE_REQUIRED, false, param->type))
        i++;
    return kind_of(BY_TYPE[i], PRESENCE_REQUIRED);
}

/* The name's words without those for a count, in the singular. */
static const char *stem_of(Arena *arena, const char *name, bool *has_count_word)
{
    Strings words = name_words(arena, name), kept = {0};
    *has_count_word = false;
    EACH (word, words) {
        if (is_one_of(*word, COUNT_WORDS))
            *has_count_word = true;
        else if (!equal(*word, "of"))
            PUSH(arena, kept, copy_bytes(arena, *word, strlen(*word) - ends_with(*word, "s")));
    }
    return join_strings(arena, &kept, "_");
}

/* Whether `count` plainly says how many elements the pointer `list` has. */
static bool counts(Unit *unit, const Param *count, const Param *list)
{
    Arena *arena = unit->arena;
    bool is_count, is_also_count;
    if (class_of(unit, count->type) != CLASS_INTEGER || count->type->category == TYPE_ENUM)
        return false;
    const char *counted = stem_of(arena, count->name, &is_count);
    const char *stem = stem_of(arena, list->name, &is_also_count);

    bool is_plural = ends_with(list->name, "s") && !name_has(arena, list->name, "bias axis loss");
    if (is_also_count)
        return false;
    if (*stem &&
        ((is_count && equal(counted, stem)) || equal(counted, format_string(arena, "n%s", stem))))
        return true;
    bool is_neighbour = count == list + 1 || count == list - 1;
    return is_count && !*counted && is_neighbour && !name_has(arena, count->name, "size") &&
           (is_plural || type_holds_tensors(unit, list->type));
}

static const char *length_of(Unit *unit, Function *definition, const Signature *declared,
                             size_t index)
{
    const Signature *defined = signature_of(unit, definition);
    const Param *list = &defined->params.items[index];
    const char *length = NULL;
    for (size_t i = 0; i < defined->params.count; i++) {
        if (!counts(unit, &defined->params.items[i], list))
            continue;
        /* Beside one tensor, `num_indices` counts its values. */
        Uses uses = uses_of(unit, definition, index, i);
        if (uses.is_indexed_by_other ||
            (!uses.is_indexed && fits(unit, FAMILY_INPUT, PRESENCE_REQUIRED, false, list->type)))
            continue;
        if (length || !*declared->params.items[i].name)
            return NULL;
        length = declared->params.items[i].name;
    }
    return length;
}

/* Whether a tensor that is neither const nor named for its role is the output. */
static bool is_output_by_position(Unit *unit, const Signature *signature, size_t index,
                                  const Config *config)
{
    size_t tensors = 0, last = index;
    bool has_const = false, has_output = false;
    for (size_t i = 0; i < signature->params.count; i++) {
        const Param *param = &signature->params.items[i];
        if (!type_holds_tensors(unit, param->type))
            continue;
        tensors++;
        last = i;
        has_const = has_const || type_has_const_tensors(unit, param->type);
        has_output = has_output || likely_kind(unit, param, config)->family == FAMILY_OUTPUT;
    }
    return has_const || (!has_output && tensors > 1 && last == index);
}

static Family role_of(Unit *unit, const Signature *signature, size_t index, const Config *config)
{
    const Param *param = &signature->params.items[index];
    if (type_has_const_tensors(unit, param->type))
        return FAMILY_INPUT;
    int hint = role_hint(unit->arena, param->name, config).toward_output;

    /* In `add(x, y, z)` the last letter is the output. */
    for (size_t i = index + 1; hint > 0 && hint < HINT_BY_WORD && i < signature->params.count;
         i++) {
        const Param *later = &signature->params.items[i];
        if (type_holds_tensors(unit, later->type) &&
            role_hint(unit->arena, later->name, config).toward_output > hint)
            hint = 0;
    }
    bool is_output =
        hint > 0 || (hint == 0 && is_output_by_position(unit, signature, index, config));
    return is_output ? FAMILY_OUTPUT : FAMILY_INPUT;
}

/* Whether a number is likely to use the part of its type's range that its kind refuses. */
static bool needs_whole_range(Arena *arena, const Param *param)
{
    const Type *type = param->type;
    bool is_wide = type->category == TYPE_REAL
                       ? type->bits > 32
                       : type->bits > 64 || (type->bits == 64 && !type->is_signed);
    return is_wide && name_has(arena, param->name,
                               "seed mask hash flags bits key id handle address addr "
                               "max min limit bound timeout");
}

/* `family` is the parameter's if it is what it seems. An entry with no kind says that it is not. */
static Entry infer_tensors(Unit *unit, const Type *type, Family family, Nullness nullness,
                           const char *length)
{
    /* No dynamic kind accepts NULL, except with a length of 0. */
    if (length && fits(unit, family, PRESENCE_DYNAMIC, true, type))
        return nullness == NULL_IS_TOLERATED
                   ? (Entry){0}
                   : (Entry){.kind = kind_of(family, PRESENCE_DYNAMIC), .length = length};
    if (fits(unit, family, PRESENCE_DYNAMIC, false, type))
        return nullness == NULL_IS_REFUSED ? (Entry){.kind = kind_of(family, PRESENCE_DYNAMIC)}
                                           : (Entry){0};
    if (fits(unit, family, PRESENCE_REQUIRED, false, type))
        return (Entry){.kind = kind_of(family, nullness == NULL_IS_REFUSED ? PRESENCE_REQUIRED
                                                                           : PRESENCE_OPTION)};
    return (Entry){0};
}

static Entry infer_attribute(Unit *unit, const Type *type, Family family, Nullness nullness,
                             const char *length)
{
    Presence presence = nullness == NULL_IS_REFUSED ? PRESENCE_REQUIRED : PRESENCE_OPTION;
    if (family == FAMILY_KERNEL_NAME)
        return (Entry){.kind =
                           kind_of(nullness == NULL_IS_TOLERATED ? FAMILY_STR : family, presence)};

    /* What the op may write holds anything before the call. */
    if (family == FAMILY_POINTER || !type->target->is_const)
        return (Entry){0};
    if (length && fits(unit, family, presence, true, type))
        return (Entry){.kind = kind_of(family, nullness == NULL_IS_TOLERATED ? PRESENCE_OPTION
                                                                             : PRESENCE_REQUIRED),
                       .length = length};
    TypeClass type_class = class_of(unit, type->target);
    bool is_buffer = !type->is_array && (type_class == CLASS_INTEGER || type_class == CLASS_REAL ||
                                         type_class == CLASS_BOOL);
    return is_buffer ? (Entry){0} : (Entry){.kind = kind_of(family, presence)};
}

/* A function that takes no other tensor, and overwrites this one, is given it unset. */
static bool makes_tensor(Unit *unit, Function *definition, size_t index)
{
    size_t tensors = 0;
    EACH (param, signature_of(unit, definition)->params)
        tensors += type_holds_tensors(unit, param->type);
    return tensors == 1 && uses_of(unit, definition, index, index).is_overwritten;
}

static Entry infer_entry(Unit *unit, Function *definition, const Signature *declared, size_t index,
                         const Config *config)
{
    const Signature *defined = signature_of(unit, definition);
    const Param *param = &defined->params.items[index];
    const Entry unchecked = {.kind = kind_of(FAMILY_UNCHECKED, PRESENCE_OPTION)};
    const Kind *likely = likely_kind(unit, param, config);
    Family family = kind_is_tensor(likely) ? role_of(unit, defined, index, config) : likely->family;
    if (!*param->name || needs_whole_range(unit->arena, param))
        return unchecked;
    if (!fits(unit, FAMILY_POINTER, PRESENCE_REQUIRED, false, param->type))
        return (Entry){.kind = kind_of(family, likely->presence)};

    Nullness nullness = nullness_of(unit, definition, index);
    const char *length = length_of(unit, definition, declared, index);
    Entry entry = {0};
    if (!kind_is_tensor(likely))
        entry = infer_attribute(unit, param->type, family, nullness, length);
    else if (!makes_tensor(unit, definition, index))
        entry = infer_tensors(unit, param->type, family, nullness, length);
    if (entry.kind)
        return entry;
    return nullness == NULL_IS_REFUSED ? (Entry){.kind = kind_of(FAMILY_POINTER, PRESENCE_REQUIRED)}
                                       : unchecked;
}

Strings infer_annotation(Unit *unit, Function *definition, Function *declaration,
                         const Config *config)
{
    Strings items = {0};
    const Signature *declared = signature_of(unit, declaration);
    for (size_t i = 0; i < declared->params.count; i++) {
        Entry entry = infer_entry(unit, definition, declared, i, config);
        PUSH(unit->arena, items, entry_text(unit->arena, &entry));
    }
    return items;
}
