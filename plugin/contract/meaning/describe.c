#include "contract/meaning/describe.h"

#include <inttypes.h>

#include "contract/meaning/layouts.h"
#include "contract/meaning/profiles.h"
#include "cop_internal.h"

static const char *const CHECKS[] = {
    [FAMILY_INPUT] = "its fields, shapes, formats and dtype",
    [FAMILY_OUTPUT] = "its fields, shapes, formats and dtype",
    [FAMILY_INT] = "that it fits int64",
    [FAMILY_FLOAT] = "that a finite value fits float32",
    [FAMILY_TYPE] = "that it names a dtype of the profile",
    [FAMILY_LIST_INT] = "that each element fits int64",
    [FAMILY_LIST_FLOAT] = "that each finite element fits float32",
    [FAMILY_LIST_BOOL] = "that a list with a size has data",
    [FAMILY_LIST_LIST_INT] = "that each row is a list",
    [FAMILY_KERNEL_NAME] = ("at most " COP_STRING_OF(
        COP_MAX_KERNEL_NAME) " characters, matching [A-Za-z_][A-Za-z0-9_]*"),
    [FAMILY_UNCHECKED] = NULL,
};

static void add_set(Text *text, const char *label, uint64_t set, bool of_dtypes)
{
    text_format(text, "\n- %s:%s", label, set == COP_ANY ? " any" : "");
    for (int value = 1; set != COP_ANY && value < 64; value++) {
        const char *name =
            of_dtypes ? cop_dtype_name((cop_dtype)value) : cop_format_name((cop_format)value);
        if (name && cop_set_has(set, (uint32_t)value))
            text_format(text, " %s", name);
    }
}

static void add_tensor_limits(Text *text, const Kind *kind, const cop_profile *profile)
{
    text_format(text, "\n- required fields: %s",
                profile->required_fields == COP_FIELD_ALL
                    ? "shape, ori_shape, format, ori_format, dtype"
                    : "shape, dtype");
    text_format(text, "\n- rank: %" PRIu32 " to %" PRIu32 "\n- each dim: %" PRId64,
                profile->min_rank, profile->max_rank, profile->min_dim);
    text_add(text, profile->max_dim == INT64_MAX
                       ? " or more"
                       : format_string(text->arena, " to %" PRId64, profile->max_dim));
    if (profile->max_total_size != COP_ANY)
        text_format(text, "\n- total size: up to %" PRIu64, profile->max_total_size);
    add_set(text, "dtypes", profile->dtypes, true);
    add_set(text, "formats", profile->formats, false);
    if (profile->check_range)
        text_add(text, "\n- range: required if ori_shape holds -1");
    if (kind->presence == PRESENCE_DYNAMIC)
        text_format(text, "\n- an empty list: %s",
                    profile->allow_empty_dynamic_list ? "passes" : "refused");
}

const char *describe_kind(Arena *arena, const Kind *kind, const char *profile_name)
{
    Text text = {.arena = arena};
    const char *checks = CHECKS[kind->family];
    text_format(&text, "%s takes %s.\n", kind->name, kind_accepted_types(kind));
    if (kind->family == FAMILY_UNCHECKED || (!checks && kind->presence == PRESENCE_OPTION))
        text_add(&text, "It checks nothing.");
    else if (kind->family != FAMILY_KERNEL_NAME)
        text_add(&text,
                 kind->presence == PRESENCE_OPTION ? "It accepts NULL. " : "It refuses NULL. ");
    if (checks)
        text_format(&text, "It checks%s %s.",
                    kind->presence == PRESENCE_DYNAMIC ? ", for each tensor," : "", checks);
    if (key_suits(KEY_ALIGN, kind) && kind->presence != PRESENCE_DYNAMIC)
        text_add(&text, "\nWith a length it is a buffer, which may be NULL if that length is 0.");
    if (!kind_is_tensor(kind) && kind->family != FAMILY_TYPE && kind->family != FAMILY_KERNEL_NAME)
        return text.data;

    const cop_profile *profile = profile_named(profile_name, false);
    text_format(&text, "\n\nThe limits are those of %s%s",
                *profile_name ? profile_name : "cop_profile_documented", profile ? ":" : ".");
    if (profile && kind_is_tensor(kind))
        add_tensor_limits(&text, kind, profile);
    else if (profile && kind->family == FAMILY_TYPE)
        add_set(&text, "dtypes", profile->dtypes, true);
    else if (profile)
        text_format(&text, "\n- NULL: %s", profile->allow_null_kernel_name ? "passes" : "refused");
    if (!*profile_name && kind_is_tensor(kind)) {
        text_add(&text, "\n\nA tensor type of your own has those of cop_profile_generic:");
        add_tensor_limits(&text, kind, profile_named("", true));
    }
    return text.data;
}

const char *describe_layouts(Arena *arena)
{
    Text text = {.arena = arena};
    text_add(&text, LAYOUT_MACRO "(T, shape = ..., ...) makes the struct T a tensor type.\n"
                                 "In the values, 'self' points to the tensor.\n");
    for (LayoutKey key = 0; key < LAYOUT_KEY_COUNT; key++)
        text_format(&text, "\n- %s: %s", LAYOUT_KEYS[key].name, LAYOUT_KEYS[key].meaning);
    return text.data;
}

const char *describe_key(Arena *arena, KeyId key)
{
    const char *code =
        KEYS[key].code ? format_string(arena, " A refusal is E%d.", (int)KEYS[key].code) : "";
    return format_string(arena, "%s = ...\n\n%s%s", KEYS[key].name, KEYS[key].meaning, code);
}

static void add_clause(Text *text, const Clause *clause, bool is_list)
{
    KeyId key = clause->argument->key;
    const char *value = clause->argument->written;
    if (key == KEY_WHERE)
        text_format(text, "\n- needs %s", value);
    else if (key == KEY_ALIGN)
        text_format(text, "\n- is aligned to %s bytes", value);
    else
        text_format(text, "\n- %s %s %s%s%s",
                    is_list && key != KEY_LENGTH ? "each element's" : "its",
                    KEYS[key < KEY_VALUE ? key : KEY_VALUE].name,
                    clause->binds                     ? "matches "
                    : clause->value->kind == EXPR_SET ? "is one of "
                                                      : "is ",
                    KEYS[key].demand, value);
}

const char *describe_clauses(Arena *arena, const Contract *contract, size_t index)
{
    const ParamContract *subject = subject_at(contract, index);
    Text text = {.arena = arena};
    EACH (argument, subject->entry->arguments) {
        if (argument->key == KEY_AT)
            text_format(&text, "\n- is at %s", argument->written);
        else if (argument->key == KEY_LENGTH && subject->fit.is_counted)
            text_format(&text, "\n- has %s %s", argument->written,
                        subject->fit.element->category == TYPE_VOID ? "bytes" : "elements");
        else if (argument->key == KEY_NULLABLE && subject->is_nullable)
            text_add(&text, "\n- an element may be NULL");
        else if (argument->key <= KEY_SHAPE && !clause_of(subject, argument->key))
            text_format(&text, "\n- its %s need not be filled in", KEYS[argument->key].name);
    }
    EACH (clause, subject->clauses)
        add_clause(&text, clause, kind_is_list(subject->kind) || bounds_data(subject, clause));
    return text.size > 0 ? format_string(arena, "'%s':%s", subject->name, text.data) : "";
}

const char *describe_symbol(Arena *arena, const Contract *contract, const Symbol *symbol)
{
    Text text = {.arena = arena};
    text_format(&text, "'%s' stands for %s. It is bound by", symbol->name,
                symbol->is_run ? "a run of dims" : "a dim");
    EACH (index, symbol->binders) {
        const ParamContract *binder = subject_at(contract, *index);
        text_format(&text, "%s the shape of '%s', %s",
                    index == symbol->binders.items ? "" : ", or failing that by", binder->name,
                    clause_of(binder, KEY_SHAPE)->argument->written);
        if (binder->kind->presence == PRESENCE_REQUIRED)
            break;
    }
    text_add(&text, ".");
    return text.data;
}
