#include "analysis/infer/layout_guess.h"

#include <ctype.h>
#include <string.h>

#include "analysis/flow/names.h"

#define SPELL(...) format_string(unit->arena, __VA_ARGS__)

#define DIMS_NAMES "dim dims shape sizes ne extent extents dimensions"
#define RANK_NAMES                                                                                 \
    "rank ndim ndims nd n_dims num_dims dim_count dims_count dim_num dims_size numdims"
#define DATA_NAMES "data datas buf buffer ptr values raw"
#define DTYPE_NAMES "dtype type data_type elem_type datatype"
#define AXIS_NAMES "n h w c d batch batches height width channels depth rows cols columns"

/* Each dtype, with the words that enumerators and C have for it. */
static const struct {
    const char *name, *words;
} DTYPES[] = {{"FLOAT32", "float32 f32 fp32 float"},
              {"FLOAT16", "float16 f16 fp16 half"},
              {"BFLOAT16", "bfloat16 bf16"},
              {"FLOAT64", "float64 f64 fp64 double"},
              {"INT8", "int8 i8 s8"},
              {"UINT8", "uint8 u8"},
              {"INT16", "int16 i16 s16"},
              {"UINT16", "uint16 u16"},
              {"INT32", "int32 i32 s32 int"},
              {"UINT32", "uint32 u32"},
              {"INT64", "int64 i64 s64"},
              {"UINT64", "uint64 u64"},
              {"BOOL", "bool"}};

static const char *lowered(Arena *arena, const char *name)
{
    char *copy = copy_string(arena, name);
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

/* The earlier a name is, the likelier. */
static const Field *field_among(Unit *unit, const Fields *fields, const char *names)
{
    Strings wanted = split_at(unit->arena, names, ' ');
    EACH (name, wanted) {
        EACH (field, *fields) {
            if (strcasecmp(field->name, *name) == 0)
                return field;
        }
    }
    return NULL;
}

/* C++ leaves out a `struct` that a header for both languages needs. */
static const char *spelt_for_header(Unit *unit, const Type *type, const char *file)
{
    const Source *source = file ? map_get(&unit->sources_by_path, file) : NULL;
    const char *tagged = SPELL("struct %s", type_tag(type));
    return source && source_contains(source, SPELL("%s ", tagged)) ? tagged
                                                                   : without_const(type->canonical);
}

/* By its last word. NULL if that names none, or another word changes its meaning. */
static const char *dtype_called(Unit *unit, const char *name)
{
    Strings words = split_at(unit->arena, lowered(unit->arena, name), '_');
    if (has_string(&words, "complex") || has_string(&words, "unsigned") ||
        has_string(&words, "long"))
        return NULL;
    for (size_t i = 0; words.count > 0 && i < COUNT(DTYPES); i++) {
        if (is_one_of(LAST(words), DTYPES[i].words))
            return DTYPES[i].name;
    }
    return NULL;
}

typedef struct {
    const char *value;    /* NULL if nothing tells */
    const char *function; /* that the value calls, with a blank after it; or "" */
} DtypeGuess;

static DtypeGuess dtype_by_enum(Unit *unit, const Type *tensor, const Field *field)
{
    bool is_plain =
        field->type->category == TYPE_ENUM && !field->type->is_scoped && unit->reader->enumerators;
    Enumerators all = is_plain ? unit->reader->enumerators(unit, field->type) : (Enumerators){0};
    Strings cases = {0}, named = {0};
    EACH (enumerator, all) {
        const char *dtype = dtype_called(unit, enumerator->name);
        if (dtype && !has_string(&named, dtype))
            PUSH(unit->arena, cases,
                 SPELL("type == %s ? COP_DTYPE_%s : ", enumerator->name, dtype));
        add_words(unit->arena, &named, dtype, NULL);
    }
    const char *name =
        strrchr(type_tag(tensor), ':') ? strrchr(type_tag(tensor), ':') + 1 : type_tag(tensor);
    if (cases.count == 0)
        return (DtypeGuess){NULL, ""};
    return (DtypeGuess){
        SPELL("%s_cop_dtype(self->%s)", name, field->name),
        SPELL("static inline cop_dtype %s_cop_dtype(int type) { return %sCOP_DTYPE_OTHER; } ", name,
              join_strings(unit->arena, &cases, ""))};
}

static DtypeGuess guess_dtype(Unit *unit, const Type *tensor, const Fields *fields,
                              const Type *element)
{
    const Field *field = field_among(unit, fields, DTYPE_NAMES);
    if (field)
        return dtype_by_enum(unit, tensor, field);
    if (!element || element->bits <= 1 || element->category == TYPE_CHAR)
        return (DtypeGuess){NULL, ""};
    return (DtypeGuess){SPELL("%s%u",
                              element->category == TYPE_REAL ? "float"
                              : element->is_signed           ? "int"
                                                             : "uint",
                              element->bits),
                        ""};
}

/* The dims are an array with a rank; or with data, a whole array; or two or more named axes. */
static const char *shape_value(Unit *unit, const Type *type, const Fields *fields, bool has_data)
{
    const Field *dims = field_among(unit, fields, DIMS_NAMES),
                *rank = field_among(unit, fields, RANK_NAMES);
    if (dims && dims->type->category == TYPE_POINTER && type_is_integer(dims->type->target)) {
        if (rank && type_is_integer(rank->type))
            return SPELL("self->%s[:self->%s]", dims->name, rank->name);
        return has_data && dims->type->array_size > 0 ? SPELL("self->%s", dims->name) : NULL;
    }
    Strings axes = {0};
    EACH (field, *fields) {
        if (type_is_integer(field->type) &&
            is_one_of(lowered(unit->arena, field->name), AXIS_NAMES))
            PUSH(unit->arena, axes, SPELL("self->%s", field->name));
    }
    bool is_named_so = name_has(unit->arena, type_tag(type), "dims shape tensor matrix mat");
    return axes.count > 1 && is_named_so ? SPELL("[%s]", join_strings(unit->arena, &axes, ", "))
                                         : NULL;
}

/* A type with no name is spelt with its place in parentheses, and no line can name it. */
static LayoutGuess guess_within(Unit *unit, const Type *type, unsigned depth)
{
    while (type->category == TYPE_POINTER)
        type = type->target;
    if (type->category != TYPE_STRUCT || type->is_incomplete || starts_with(type_tag(type), "cop_"))
        return (LayoutGuess){0};
    Fields fields = unit->reader->fields(unit, type);
    if (fields.count == 0)
        return (LayoutGuess){0};
    const Field *data = field_among(unit, &fields, DATA_NAMES);
    data = data && data->type->category == TYPE_POINTER && !data->type->is_array &&
                   data->type->target->category != TYPE_STRUCT
               ? data
               : NULL;
    const char *shape = shape_value(unit, type, &fields, data != NULL);
    if (shape && !strchr(type->canonical, '(')) {
        DtypeGuess dtype = guess_dtype(unit, type, &fields, data ? data->type->target : NULL);
        return (LayoutGuess){SPELL("%sCOP_TENSOR_LAYOUT(%s, shape = %s%s%s);", dtype.function,
                                   spelt_for_header(unit, type, fields.items[0].file), shape,
                                   dtype.value ? SPELL(", dtype = %s", dtype.value) : "",
                                   data ? SPELL(", data = self->%s", data->name) : ""),
                             fields.items[0].file};
    }
    LayoutGuess guess = {0};
    for (size_t i = 0; depth > 0 && !guess.line && i < fields.count; i++)
        guess = guess_within(unit, fields.items[i].type, depth - 1);
    return guess;
}

LayoutGuess guess_layout(Unit *unit, const Signature *signature)
{
    LayoutGuess guess = {0};
    for (size_t i = 0; !guess.line && i < signature->params.count; i++)
        guess = guess_within(unit, signature->params.items[i].type, 1);
    return guess;
}
