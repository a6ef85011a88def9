/* Writes one call as a program that needs nothing of ours but the runtime. */
#include <math.h>
#include <string.h>

#include "contract/meaning/constants.h"
#include "fuzz/running/build.h"
#include "fuzz/texts/texts.h"

#define SPELL(...) format_string(writer->blueprint->arena, __VA_ARGS__)

static const char ROOM[] =
    "\n%s__attribute__((weak)) void __asan_poison_memory_region(const volatile void *, size_t);\n"
    "\n/* Exactly so much zeroed memory. AddressSanitizer would allow one byte of an empty block. "
    "*/\n"
    "static void *cop_room(size_t cop_count, size_t cop_size)\n{\n"
    "    void *cop_start = memalign(%d, cop_count * cop_size);\n"
    "    if (cop_count == 0 && __asan_poison_memory_region)\n"
    "        __asan_poison_memory_region(cop_start, 1);\n"
    "    return __builtin_memset(cop_start, 0, cop_count * cop_size);\n}\n";

static const char REPEAT[] =
    "\nstatic void cop_repeat(const volatile void *cop_start, size_t cop_period, size_t "
    "cop_bytes)\n{\n"
    "    for (char *cop_at = (char *)cop_start; cop_bytes-- > cop_period; cop_at++)\n"
    "        cop_at[cop_period] = *cop_at;\n}\n";

static const char SET[] =
    "\n/* An assignment, whatever the place's type and qualifiers. */\n"
    "#define COP_SET(place, value) \\\n"
    "    do { \\\n"
    "        __typeof__(place) cop_value = (__typeof__(place))(value); \\\n"
    "        __builtin_memcpy((void *)&(place), &cop_value, sizeof cop_value); \\\n"
    "    } while (0)\n";

static const char OPTIONS[] =
    "\n%sconst char *__asan_default_options(void)\n{\n"
    "    return \"redzone=2048:handle_abort=1:handle_sigill=1:handle_sigtrap=1:"
    "allocator_may_return_null=1:detect_leaks=0\";\n}\n";

typedef struct {
    Blueprint *blueprint;
    cop_fuzz_op op;
    const int64_t *values;
    Text body;
    const char *block_names[MOST_BLOCKS];
    size_t makers;
} Writer;

static int64_t value_of(const Writer *writer, const Piece *piece)
{
    return cop_fuzz_number(&writer->op, writer->values, piece->node, 0);
}

static const char *real_literal(const Writer *writer, double real)
{
    return isnan(real)   ? "__builtin_nan(\"\")"
           : isinf(real) ? SPELL("%s__builtin_inf()", real < 0 ? "-" : "")
                         : SPELL("%.17g", real);
}

/* NULL for one whose bytes are all 0. */
static const char *number_text(const Writer *writer, const Piece *piece)
{
    Unit *unit = writer->blueprint->unit;
    int64_t value = value_of(writer, piece);
    BlockExtent extent = piece->parent->format > 0
                             ? cop_fuzz_extent(&writer->op, writer->values, piece->parent->number)
                             : (BlockExtent){0};
    const char *name = unit->is_cxx ? NULL : enumerator_name(unit, piece->type, value);
    if (value == 0 || name)
        return name;
    if (extent.is_real && extent.size < sizeof(float))
        value = (int64_t)cop_fuzz_real_bits(cop_fuzz_datum(value), extent.size);
    else if (extent.is_real)
        return real_literal(writer, cop_fuzz_datum(value));
    return is_real_type(piece->type) ? real_literal(writer, real_of_bits(value))
                                     : integer_literal(unit->arena, value);
}

static const char *element_type(const Writer *writer, const Piece *block, const char *pointer)
{
    BlockExtent extent = cop_fuzz_extent(&writer->op, writer->values, block->number);
    if (block->format == 0)
        return type_text(writer->blueprint, block->type, pointer ? SPELL("*%s", pointer) : NULL);
    if (extent.is_real && extent.size >= sizeof(float))
        return extent.size == sizeof(float) ? "float" : "double";
    return extent.size > sizeof(int64_t) ? "__int128" : SPELL("int%zu_t", extent.size * 8);
}

static const char *declared(const Writer *writer, const char *type, const char *name)
{
    return SPELL("%s%s%s", type, ends_with(type, "*") ? "" : " ", name);
}

static void fill(Writer *writer, const Piece *piece, const char *lvalue, bool is_const);

/* Whether a variable that is declared with the text is const all the same. */
static bool stays_const(const Type *type, const char *text)
{
    return type->is_const && (equal(text, type->spelling) || starts_with(text, "__typeof__"));
}

static void add_repeat(Writer *writer, const char *array, size_t distinct, int64_t count,
                       size_t before)
{
    if ((int64_t)distinct < count && writer->body.size > before)
        text_format(&writer->body, "    cop_repeat(%s, %zu * sizeof *%s, %s * sizeof *%s);\n",
                    array, distinct, array, integer_literal(writer->blueprint->arena, count),
                    array);
}

/* `pointer` is where it will be stored, or NULL. Returns its name. */
static const char *add_block(Writer *writer, const Piece *block, const char *name,
                             const char *pointer)
{
    if (writer->block_names[block->number])
        return writer->block_names[block->number];
    writer->block_names[block->number] = name;
    int64_t count = cop_fuzz_extent(&writer->op, writer->values, block->number).count;
    const char *type = element_type(writer, block, pointer), *to_type = declared(writer, type, "*");
    text_format(&writer->body, "    %s%s = %scop_room(%s, sizeof *%s);\n", to_type, name,
                writer->blueprint->unit->is_cxx ? SPELL("(%s)", to_type) : "",
                integer_literal(writer->blueprint->arena, count), name);
    size_t before = writer->body.size;
    for (size_t i = 0; i < block->children.count && (int64_t)i < count; i++) {
        const Piece *element = block->children.items[i];
        fill(writer, element,
             element->kind == PIECE_RECORD && count == 1 ? SPELL("*%s", name)
                                                         : SPELL("%s[%zu]", name, i),
             stays_const(block->type, type));
    }
    add_repeat(writer, name, block->children.count, count, before);
    return name;
}

/* NULL for one whose bytes are all 0. `name` is for the block of a parameter. */
static const char *value_text(Writer *writer, const Piece *piece, const char *lvalue,
                              const char *name)
{
    Arena *arena = writer->blueprint->arena;
    if (piece->kind == PIECE_NUMBER)
        return number_text(writer, piece);
    if (piece->kind == PIECE_HIDDEN || piece->node == NO_NODE || !value_of(writer, piece))
        return NULL;
    if (piece->kind == PIECE_STRING)
        return string_literal(arena, writer->op.strings[value_of(writer, piece)]);
    if (piece->kind == PIECE_MADE) {
        const char *maker = SPELL("cop_%s_%zu", piece->maker->name, ++writer->makers);
        text_format(
            &writer->body, "    %s\n",
            maker_declaration(arena, piece, maker,
                              lvalue ? lvalue : type_text(writer->blueprint, piece->type, NULL)));
        return SPELL("%s()", maker);
    }
    const Piece *block = piece->children.items[0];
    if (block->block_kind == COP_FUZZ_UNMADE)
        return "(void *)4096";
    name = add_block(writer, block,
                     name ? name
                          : SPELL("%s_%d", piece->name ? piece->name : "item", (int)block->number),
                     lvalue);
    return block->format > 0 && !block->is_cast ? SPELL("(void *)%s", name) : name;
}

static void fill(Writer *writer, const Piece *piece, const char *lvalue, bool is_const)
{
    size_t before = writer->body.size;
    for (size_t i = 0; piece->kind != PIECE_POINTER && i < piece->children.count; i++) {
        const Piece *child = piece->children.items[i];
        fill(writer, child,
             !child->name     ? SPELL("%s[%zu]", lvalue, i)
             : *lvalue == '*' ? SPELL("%s->%s", lvalue + 1, child->name)
                              : SPELL("%s.%s", lvalue, child->name),
             is_const || child->type->is_const);
    }
    if (piece->kind == PIECE_ARRAY)
        add_repeat(writer, lvalue, piece->children.count, (int64_t)piece->capacity, before);
    bool is_cxx = writer->blueprint->unit->is_cxx;
    const char *value = value_text(writer, piece, lvalue, NULL);
    if (value && (is_const || is_cxx) && !piece->is_bit_field)
        text_format(&writer->body, "    COP_SET(%s, %s);\n", lvalue, value);
    else if (value)
        text_format(&writer->body, "    %s = %s%s;\n", lvalue,
                    is_cxx ? SPELL("(decltype(%s))", lvalue) : "", value);
}

/* Returns what is passed. */
static const char *add_argument(Writer *writer, const Piece *param)
{
    Blueprint *blueprint = writer->blueprint;
    const char *type = type_text(blueprint, param->type, NULL),
               *name = equal(param->name, blueprint->contract->op->name) || !*param->name
                           ? SPELL("%s_argument_%zu", param->name, param->index)
                           : param->name;
    if (param->kind == PIECE_RECORD || param->kind == PIECE_ZERO) {
        text_format(&writer->body, "    %s = {%s};\n", declared(writer, type, name),
                    blueprint->unit->is_cxx ? "" : "0");
        fill(writer, param, name, stays_const(param->type, type));
        return name;
    }
    const char *value = value_text(writer, param, NULL, name);
    if (equal(value, name))
        return blueprint->unit->is_cxx ? SPELL("(%s)%s", type, name) : name;
    text_format(&writer->body, "    %s = %s%s;\n", declared(writer, type, name),
                blueprint->unit->is_cxx ? SPELL("(%s)", type) : "", value ? value : "0");
    return name;
}

static int alignment_for(const Contract *contract)
{
    enum { USUAL = 16, WIDEST = 4096 };
    int64_t widest = USUAL;
    for (size_t i = 0; i < subject_count(contract); i++) {
        const Clause *clause = clause_of(subject_at(contract, i), KEY_ALIGN);
        Constant own = clause ? constant_of(clause->value) : integer_constant(0);
        own.integer = own.kind == CONSTANT_INTEGER && own.integer < WIDEST ? own.integer : WIDEST;
        widest = own.integer > widest ? own.integer : widest;
    }
    return (int)widest;
}

const char *reproducer_text(Arena *arena, Blueprint *blueprint, const int64_t *values, CallEnd end,
                            const char *finding, const Setting *setting)
{
    Writer writer = {blueprint, tables_of(arena, blueprint, NULL), values, {.arena = arena}, {0},
                     0};
    Strings arguments = {0};
    EACH (param, blueprint->root->children) {
        const char *argument = add_argument(&writer, *param);
        PUSH(arena, arguments, argument);
    }
    const char *body = text_string(&writer.body);

    Text text = {.arena = arena};
    text_format(&text, "%s%s\n#include <malloc.h>\n%s",
                opening_comment(arena, finding, setting,
                                "-fsanitize=" SANITIZERS " -fno-sanitize-recover=all", ""),
                source_inclusion(arena, setting->include),
                end == ENDED_HANG
                    ? "#include <signal.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                : end == ENDED_EXIT ? "#include <stdlib.h>\n"
                                    : "");
    text_format(&text, OPTIONS, linkage_for(blueprint));
    if (strstr(body, "cop_room("))
        text_format(&text, ROOM, linkage_for(blueprint), alignment_for(blueprint->contract));
    text_format(&text, "%s%s\nint main(void)\n{\n%s", strstr(body, "cop_repeat(") ? REPEAT : "",
                strstr(body, "COP_SET(") ? SET : "",
                end == ENDED_HANG   ? "    signal(SIGALRM, (void (*)(int))abort);\n    alarm(5);\n"
                : end == ENDED_EXIT ? "    atexit(abort);\n"
                                    : "");
    text_format(&text, "%s    %s(%s);\n    %s;\n}\n", body, op_text(blueprint),
                join_strings(arena, &arguments, ", "), end == ENDED_EXIT ? "_Exit(0)" : "return 0");
    return text_string(&text);
}
