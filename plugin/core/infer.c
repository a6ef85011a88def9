#include "core/infer.h"

#include <string.h>

#include "core/annotation.h"
#include "core/names.h"
#include "core/nullness.h"
#include "core/types.h"

#define COUNT_WORDS "n num number count cnt len length size"

/* The first that fits a type is its family. */
static const Family BY_TYPE[] = {FAMILY_STR,       FAMILY_TYPE,          FAMILY_LIST_INT, FAMILY_LIST_FLOAT,
                                 FAMILY_LIST_BOOL, FAMILY_LIST_LIST_INT, FAMILY_INT,      FAMILY_FLOAT,
                                 FAMILY_BOOL,      FAMILY_POINTER,       FAMILY_UNCHECKED};

static bool fits(const Unit *unit, Family family, Presence presence, bool has_length, const Type *type)
{
    return fit_of(unit, kind_of(family, presence), has_length, type).form != NULL;
}

const Kind *likely_kind(Unit *unit, const Param *param, const Config *config)
{
    if (type_holds_tensors(unit, param->type)) {
        bool is_output = !type_has_const_tensors(unit, param->type) &&
                         name_lean(unit->arena, param->name, config).toward_output > 0;
        bool is_one = fits(unit, FAMILY_INPUT, PRESENCE_REQUIRED, false, param->type);
        return kind_of(is_output ? FAMILY_OUTPUT : FAMILY_INPUT, is_one ? PRESENCE_REQUIRED : PRESENCE_DYNAMIC);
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
    if (sort_of(unit, count->type) != SORT_INTEGER || count->type->category == TYPE_ENUM)
        return false;
    const char *counted = stem_of(arena, count->name, &is_count);
    const char *stem = stem_of(arena, list->name, &is_also_count);

    /* With one tensor, `x_size` and `n` count its values. Only a plural is a list of tensors. */
    bool is_plural = ends_with(list->name, "s") && !name_has(arena, list->name, "bias weights axis loss");
    bool may_be_one = fits(unit, FAMILY_INPUT, PRESENCE_REQUIRED, false, list->type);
    if (is_also_count || (may_be_one && (!is_plural || name_has(arena, count->name, "size"))))
        return false;
    if (*stem && ((is_count && equal(counted, stem)) || equal(counted, format_string(arena, "n%s", stem))))
        return true;
    bool is_neighbour = count == list + 1 || count == list - 1;
    return is_count && !*counted && is_neighbour && !name_has(arena, count->name, "size") &&
           (is_plural || type_holds_tensors(unit, list->type));
}

static const char *length_of(Unit *unit, const Signature *defined, const Signature *declared, size_t index)
{
    const char *length = NULL;
    for (size_t i = 0; i < defined->params.count; i++) {
        if (!counts(unit, &defined->params.items[i], &defined->params.items[index]))
            continue;
        if (length || !*declared->params.items[i].name)
            return NULL;
        length = declared->params.items[i].name;
    }
    return length;
}

/* Whether a tensor that is neither const nor named for its role is the output. */
static bool is_output_by_position(Unit *unit, const Signature *signature, size_t index, const Config *config)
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
    int lean = name_lean(unit->arena, param->name, config).toward_output;

    /* In `add(x, y, z)` the last letter is the output. */
    for (size_t i = index + 1; lean > 0 && lean < LEAN_BY_WORD && i < signature->params.count; i++) {
        const Param *later = &signature->params.items[i];
        if (type_holds_tensors(unit, later->type) &&
            name_lean(unit->arena, later->name, config).toward_output > lean)
            lean = 0;
    }
    bool is_output = lean > 0 || (lean == 0 && is_output_by_position(unit, signature, index, config));
    return is_output ? FAMILY_OUTPUT : FAMILY_INPUT;
}

/* Whether a number is likely to use the part of its type's range that its kind refuses. */
static bool needs_whole_range(Arena *arena, const Param *param)
{
    const Type *type = param->type;
    bool is_wide = type->category == TYPE_REAL ? type->bits > 32 : type->bits > 64 || (type->bits == 64 && !type->is_signed);
    return is_wide && name_has(arena, param->name, "seed mask hash flags bits key id handle address addr "
                                                   "max min limit bound timeout");
}

static Entry infer_entry(Unit *unit, Function *definition, const Signature *declared, size_t index,
                         const Config *config)
{
    const Signature *defined = signature_of(unit, definition);
    const Param *param = &defined->params.items[index];
    const Entry unchecked = {.kind = kind_of(FAMILY_UNCHECKED, PRESENCE_OPTION)};
    const Kind *likely = likely_kind(unit, param, config);
    Family family = kind_is_tensor(likely) ? role_of(unit, defined, index, config) : likely->family;
    bool is_pointer = fits(unit, FAMILY_POINTER, PRESENCE_REQUIRED, false, param->type);
    if (!*param->name || (!is_pointer && needs_whole_range(unit->arena, param)))
        return unchecked;
    if (!is_pointer)
        return (Entry){.kind = kind_of(family, likely->presence)};

    Nullness nullness = nullness_of(unit, definition, index);
    Presence presence = nullness == NULL_IS_REFUSED ? PRESENCE_REQUIRED : PRESENCE_OPTION;
    if (family == FAMILY_KERNEL_NAME)
        return (Entry){.kind = kind_of(nullness == NULL_IS_TOLERATED ? FAMILY_STR : family, presence)};

    /* A list that the op writes holds anything before the call, so it is only a pointer. */
    bool is_read_only = param->type->target && param->type->target->is_const;
    const char *length = length_of(unit, defined, declared, index);
    Presence listed = kind_is_tensor(likely) ? PRESENCE_DYNAMIC : nullness == NULL_IS_TOLERATED ? PRESENCE_OPTION : PRESENCE_REQUIRED;
    if (length && fits(unit, family, listed, true, param->type) &&
        (kind_is_tensor(likely) ? nullness != NULL_IS_TOLERATED : is_read_only))
        return (Entry){.kind = kind_of(family, listed), .length = length};

    Fit fit = fit_of(unit, likely, false, param->type);
    bool is_described = kind_is_tensor(likely) ? !length && fit.form && (likely->presence != PRESENCE_DYNAMIC || presence == PRESENCE_REQUIRED)
                                               : is_read_only && (fit.sort >= SORT_CHAR || param->type->is_array);
    if (is_described && family != FAMILY_POINTER)
        return (Entry){.kind = kind_of(family, likely->presence == PRESENCE_DYNAMIC ? PRESENCE_DYNAMIC : presence)};
    return presence == PRESENCE_REQUIRED ? (Entry){.kind = kind_of(FAMILY_POINTER, presence)} : unchecked;
}

Strings infer_annotation(Unit *unit, Function *definition, Function *declaration, const Config *config)
{
    Strings items = {0};
    const Signature *declared = signature_of(unit, declaration);
    for (size_t i = 0; i < declared->params.count; i++) {
        Entry entry = infer_entry(unit, definition, declared, i, config);
        PUSH(unit->arena, items, entry_text(unit->arena, &entry));
    }
    return items;
}
