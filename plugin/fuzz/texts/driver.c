/* Writes a blueprint as the tables of check_op_params/fuzz.h. */
#include "fuzz/running/build.h"
#include "fuzz/texts/texts.h"

#define SPELL(...) format_string(writer->blueprint->arena, __VA_ARGS__)

typedef struct {
    Text *text;
    Blueprint *blueprint;
    const char *prefix; /* of this op's names */
} Writer;

static bool has_type(const Piece *block)
{
    return block->block_kind != COP_FUZZ_UNMADE && block->format == 0;
}

/* Each block's element is the one member of a struct, so that offsetof reaches every piece. */
static const char *block_type(const Writer *writer, const Piece *piece)
{
    const Piece *block = block_around(piece);
    return SPELL("%sblock_%d", writer->prefix, block ? (int)block->number : 0);
}

static const char *member_text(const Writer *writer, const Piece *piece)
{
    return SPELL("cop_%zu%s", block_around(piece) ? 0 : outermost_of(piece)->index,
                 path_text(writer->blueprint, piece));
}

static const char *lvalue_text(const Writer *writer, const Piece *piece, const char *element)
{
    return SPELL("((%s *)%s)->%s", block_type(writer, piece), element, member_text(writer, piece));
}

static void add_types(const Writer *writer)
{
    Blueprint *blueprint = writer->blueprint;
    text_add(writer->text, "typedef struct {\n");
    EACH (param, blueprint->root->children)
        text_format(writer->text, "    %s cop_%zu;\n", type_text(blueprint, (*param)->type, NULL),
                    (*param)->index);
    text_format(writer->text, "    char cop_end;\n} %sblock_0;\n", writer->prefix);
    for (size_t i = 1; i < blueprint->of_blocks.count; i++) {
        const Piece *block = blueprint->of_blocks.items[i];
        if (has_type(block))
            text_format(writer->text, "typedef struct { %s cop_0; } %s;\n",
                        type_text(blueprint, block->type,
                                  SPELL("*%s", lvalue_text(writer, block->parent, "0"))),
                        block_type(writer, block));
    }
}

static void add_call(const Writer *writer)
{
    Blueprint *blueprint = writer->blueprint;
    const Type *result = blueprint->contract->defined->result;
    Strings arguments = {0};
    EACH (param, blueprint->root->children)
        PUSH(blueprint->arena, arguments, SPELL("cop_with->cop_%zu", (*param)->index));
    const char *call =
        SPELL("%s(%s)", op_text(blueprint), join_strings(blueprint->arena, &arguments, ", "));
    bool is_told = type_is_integer(result) || result->category == TYPE_BOOL;
    text_format(writer->text,
                "\nstatic int64_t %scall(void *cop_arguments)\n{\n"
                "    %sblock_0 *cop_with = (%sblock_0 *)cop_arguments;\n"
                "    COP_FUZZ_TRY(return (%s));\n}\n",
                writer->prefix, writer->prefix, writer->prefix,
                is_told                            ? SPELL("(int64_t)%s", call)
                : result->category == TYPE_POINTER ? SPELL("%s != 0", call)
                                                   : SPELL("(void)%s, 0", call));
}

static void add_filler(const Writer *writer, size_t slot, const Piece *piece)
{
    const char *place = lvalue_text(writer, piece, "cop_element"),
               *maker = SPELL("%smaker_%zu", writer->prefix, slot);
    if (piece->maker)
        text_format(writer->text, "\n%s",
                    maker_declaration(writer->blueprint->arena, piece, maker,
                                      lvalue_text(writer, piece, "0")));
    text_format(writer->text, "\nstatic void %sfill_%zu(void *cop_element, int64_t cop_value)\n{\n",
                writer->prefix, slot);
    if (piece->maker)
        text_format(writer->text,
                    "    if (!cop_value)\n        return;\n"
                    "    __typeof__(%s()) cop_made = %s();\n"
                    "    __builtin_memcpy((void *)&%s, &cop_made, sizeof cop_made);\n}\n",
                    maker, maker, place);
    else
        text_format(writer->text, "    %s = %scop_value;\n}\n", place,
                    writer->blueprint->unit->is_cxx ? SPELL("(decltype(%s))", place) : "");
}

/* C has no empty arrays, so each table ends in a row that nothing reads. */
static void open_table(const Writer *writer, const char *type, const char *name)
{
    text_format(writer->text, "\nstatic const %s %s%s[] = {\n", type, writer->prefix, name);
}

static void close_table(const Writer *writer, bool has_structs)
{
    text_format(writer->text, "    %s};\n", has_structs ? "{0}" : "0");
}

static void add_logic(const Writer *writer)
{
    Blueprint *blueprint = writer->blueprint;
    Arena *arena = blueprint->arena;
    open_table(writer, "cop_fuzz_variable", "variables");
    for (size_t i = 0; i < blueprint->variables.count; i++) {
        const cop_fuzz_variable *v = &blueprint->variables.items[i];
        const Piece *piece = blueprint->of_variables.items[i];
        text_format(writer->text, "    {%d, %d, %d, %d, %d, %d, %d, %d, %d}, /* %s */\n", v->bits,
                    v->is_signed, v->is_size, v->weight, v->is_live, v->first, v->count, v->row,
                    v->row_length, piece ? piece_name(blueprint, piece, false) : "the guess");
    }
    close_table(writer, true);
    open_table(writer, "cop_fuzz_node", "nodes");
    EACH (n, blueprint->nodes)
        text_format(writer->text, "    {%d, %d, %d, %d, %d, %d, %s},\n", n->kind, n->a, n->b, n->c,
                    n->bits, n->is_signed, integer_literal(arena, n->number));
    close_table(writer, true);
    open_table(writer, "int32_t", "conditions");
    EACH (condition, blueprint->conditions)
        text_format(writer->text, "    %d,\n", *condition);
    close_table(writer, false);
    open_table(writer, "int64_t", "constants");
    EACH (constant, blueprint->constants)
        text_format(writer->text, "    %s,\n", integer_literal(arena, *constant));
    close_table(writer, false);
    open_table(writer, "char *const", "strings");
    EACH (string, blueprint->strings)
        text_format(writer->text, "    %s,\n", string_literal(arena, *string));
    close_table(writer, false);
}

static void add_slot(const Writer *writer, size_t number)
{
    const cop_fuzz_slot *slot = &writer->blueprint->slots.items[number];
    const Piece *piece = writer->blueprint->of_slots.items[number];
    const char *lvalue = lvalue_text(writer, piece, "0");
    text_format(writer->text, "    {%d, %d, %s, %d, ", slot->kind, slot->element,
                slot->kind == COP_FUZZ_REPEAT
                    ? SPELL("%zu * sizeof(%s[0])", piece->children.count, lvalue)
                    : SPELL("%d", slot->source),
                slot->target);
    if (slot->kind == COP_FUZZ_CUSTOM)
        text_format(writer->text, "0, 0, %sfill_%zu},\n", writer->prefix, number);
    else if (slot->kind == COP_FUZZ_DATUM)
        text_add(writer->text, "0, 0, 0},\n");
    else
        text_format(writer->text, "offsetof(%s, %s), sizeof(%s), 0},\n", block_type(writer, piece),
                    member_text(writer, piece), lvalue);
}

static void add_memory(const Writer *writer)
{
    Blueprint *blueprint = writer->blueprint;
    for (size_t i = 0; i < blueprint->slots.count; i++) {
        if (blueprint->slots.items[i].kind == COP_FUZZ_CUSTOM)
            add_filler(writer, i, blueprint->of_slots.items[i]);
    }
    open_table(writer, "cop_fuzz_slot", "slots");
    for (size_t i = 0; i < blueprint->slots.count; i++)
        add_slot(writer, i);
    close_table(writer, true);
    open_table(writer, "cop_fuzz_block", "blocks");
    for (size_t i = 0; i < blueprint->blocks.count; i++) {
        const cop_fuzz_block *b = &blueprint->blocks.items[i];
        const Piece *piece = blueprint->of_blocks.items[i];
        const char *type = block_type(writer, piece);
        text_format(writer->text, "    {%d, %d, %d, %d, %d, %d, %d, %s},\n", b->kind, b->is_data,
                    b->distinct, b->count, b->format, b->first_slot, b->slot_count,
                    has_type(piece) ? SPELL("COP_FUZZ_IS_PLAIN(%s), sizeof(%s)", type, type)
                                    : "1, 0");
    }
    close_table(writer, true);
}

static void add_op(Text *text, Blueprint *blueprint, size_t number)
{
    const char *p = format_string(blueprint->arena, "cop_fuzz_%zu_", number),
               *name = string_literal(blueprint->arena, blueprint->contract->op->name);
    const Writer writer = {text, blueprint, p};
    text_add(text, "\n");
    add_types(&writer);
    add_call(&writer);
    add_logic(&writer);
    add_memory(&writer);
    text_format(text,
                "\nstatic const cop_fuzz_op %sop = {\n    %s, %scall, %svariables, %snodes,\n"
                "    %sconditions, %sconstants, %sstrings,\n    %sblocks, %sslots, %zu, %zu, %zu, "
                "%zu, %d};\n",
                p, name, p, p, p, p, p, p, p, p, blueprint->variables.count, blueprint->nodes.count,
                blueprint->conditions.count, blueprint->blocks.count, blueprint->guess);
}

static void add_opening(Text *text, const char *include)
{
    text_format(text, "%s\n#include <check_op_params/fuzz.h>\n",
                source_inclusion(text->arena, include));
}

/* libFuzzer takes -1 from LLVM 15 on. It also needs some code with coverage to run for every input,
 * and that function is such code. */
const char *harness_driver(Arena *arena, const Blueprints *blueprints, const char *include)
{
    Text text = {.arena = arena};
    add_opening(&text, include);
    for (size_t i = 0; i < blueprints->count; i++)
        add_op(&text, blueprints->items[i], i);
    const char *linkage = linkage_for(blueprints->items[0]);
    text_format(&text,
                "\n%sconst cop_fuzz_op *cop_fuzz_op_at(int cop_number)\n{\n"
                "    static const cop_fuzz_op *const cop_ops[] = {",
                linkage);
    for (size_t i = 0; i < blueprints->count; i++)
        text_format(&text, "&cop_fuzz_%zu_op, ", i);
    text_format(
        &text,
        "0};\n    return cop_ops[cop_number];\n}\n"
        "\n%sint cop_fuzz_rejection(void)\n{\n    return __clang_major__ < 15 ? 0 : -1;\n}\n",
        linkage);
    return text_string(&text);
}

const char *saved_driver(Arena *arena, Blueprint *blueprint, const Setting *setting)
{
    const char *linkage = linkage_for(blueprint);
    Text text = {.arena = arena};
    text_add(&text,
             opening_comment(arena,
                             format_string(arena,
                                           "A libFuzzer target that makes calls which the "
                                           "contract of '%s' accepts.\nWritten by "
                                           "`check-op-params fuzz --save`; write it anew when "
                                           "the op or its types change.",
                                           blueprint->contract->op->name),
                             setting, "-fsanitize=fuzzer," SANITIZERS " -fno-sanitize-recover=all",
                             " -lcheck_op_params_fuzz"));
    add_opening(&text, setting->include);
    add_op(&text, blueprint, 0);
    text_format(
        &text,
        "\n%sint LLVMFuzzerTestOneInput(const uint8_t *cop_data, size_t cop_size)\n{\n"
        "    return cop_fuzz_test(&cop_fuzz_0_op, cop_data, cop_size);\n}\n"
        "\n%ssize_t LLVMFuzzerCustomMutator(uint8_t *cop_data, size_t cop_size, size_t "
        "cop_room,\n                               unsigned cop_seed)\n{\n"
        "    return cop_fuzz_mutate(&cop_fuzz_0_op, cop_data, cop_size, cop_room, cop_seed);\n}\n",
        linkage, linkage);
    return text_string(&text);
}
