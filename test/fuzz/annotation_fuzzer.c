/* The first line is an annotation as written, and the second as expanded. */
#include <string.h>

#include "contract/meaning/contract.h"
#include "fuzz.h"
#include "stubs/guard.h"

static const Type INT = {
    .category = TYPE_INTEGER, .spelling = "int", .canonical = "int", .bits = 32};
static const Type RECORD = {.category = TYPE_STRUCT, .spelling = "s", .canonical = "s"};
static const Type POINTER = {
    .category = TYPE_POINTER, .spelling = "s *", .canonical = "s *", .target = &RECORD};

static const Type INTEGERS = {
    .category = TYPE_POINTER, .spelling = "int *", .canonical = "int *", .target = &INT};
static const Type LIST = {
    .category = TYPE_STRUCT, .spelling = "cop_int_list", .canonical = "cop_int_list"};
static const Type TENSOR = {
    .category = TYPE_STRUCT, .spelling = "cop_tensor", .canonical = "cop_tensor"};

static Fields fields(Unit *unit, const Type *type)
{
    (void)unit;
    static Field of_list[] = {{"data", &INTEGERS, false, ""}, {"size", &INT, false, ""}};
    if (equal(type->canonical, LIST.canonical))
        return (Fields){of_list, COUNT(of_list), COUNT(of_list)};
    static Field all[] = {{"n", &INT, false, ""}, {"p", &POINTER, false, ""}};
    return (Fields){all, COUNT(all), COUNT(all)};
}

static void globals(Unit *unit, const char *name)
{
    (void)name;
    static Node type = {.has_details = true, .type = &RECORD},
                constant = {.kind = NODE_NAME, .has_details = true, .type = &INT};
    static Node list = {.has_details = true, .type = &LIST};
    if (unit->globals)
        return;
    unit_add_global(
        unit, (Global){.kind = GLOBAL_TYPEDEF, .scope = "", .name = "cop_int_list", .node = &list});
    unit_add_global(unit,
                    (Global){.kind = GLOBAL_TYPEDEF, .scope = "", .name = "s", .node = &type});
    unit_add_global(unit, (Global){.scope = "", .name = "N", .node = &constant});
}

static const void *identity(const Function *function)
{
    return function;
}

static void fuzz(Arena *arena, Source *source)
{
    static const Reader READER = {.fields = fields, .globals = globals, .identity = identity};
    Param params[] = {{.name = "v", .type = type_pointer_to(arena, &INT)},
                      {.name = "n", .type = &INT},
                      {.name = "p", .type = &POINTER},
                      {.name = "x", .type = type_pointer_to(arena, &TENSOR)}};
    const Signature signature = {.result = &VOID_TYPE,
                                 .params = {params, COUNT(params), COUNT(params)},
                                 .has_prototype = true};
    Unit *unit = unit_new(arena, &READER, NULL);
    unit->is_cxx = source->size % 2 == 0;
    Function *function = unit_add_function(
        unit,
        &(Function){.name = "op", .key = "op", .is_definition = true, .signature = &signature});

    const char *text = copy_bytes(arena, source->text, source->size);

    /* Half of the inputs start within an annotation whose kinds fit, and so reach the clauses. */
    if (source->size % 4 < 2 && !strchr(text, '\n'))
        text = format_string(arena,
                             "REQUIRED_ATTR_LIST_INT(length = n), REQUIRED_ATTR_INT, "
                             "OPTION_POINTER, REQUIRED_INPUT(shape = [a..., k]), where = %s",
                             text);
    unit_mark_function(unit, function,
                       format_string(arena, "cop:op:%s\n%s", text, strchr(text, '\n') ? "" : text),
                       span_at(source, 0));
    const Resolution *resolution = resolution_of(unit, function->op);
    REQUIRE(!resolution->contract == (resolution->problems.count > 0));
    REQUIRE(!resolution->contract == !guard_of(unit, function->op));
    EACH (entry, resolution->annotations.items->entries) {
        bool is_certain = false;
        REQUIRE(entry->span.end <= source->size);
        REQUIRE(kind_nearest(arena, entry->word, &is_certain) || !is_certain);
    }
}
