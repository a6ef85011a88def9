/* What a clause can read of the samples, as the columns of a table. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/remedies/polish.h"
#include "contract/meaning/data.h"
#include "fuzz/mending/samples.h"
#include "fuzz/texts/texts.h"

#define SPELL(...) format_string(tabulator->table->arena, __VA_ARGS__)

enum { USUAL_COLUMNS = 32, LISTED_NUMBERS = 5 };

/* How a column's cells are worked out. */
typedef struct {
    const Piece *piece; /* that must be part of the call */
    int32_t node;       /* for the least or the greatest element, their count */
    int32_t is_valid;   /* a node */
} CellSource;

typedef struct {
    const Sampling *sampling;
    Blueprint *blueprint;
    Table *table;
    const Piece *overrun; /* a block, or NULL */
    CellSource sources[MOST_COLUMNS];
} Tabulator;

static Column *add(Tabulator *tabulator, ColumnKind kind, const char *text, size_t subject,
                   CellSource source)
{
    Table *table = tabulator->table;
    bool is_constant = tabulator->blueprint->nodes.items[source.node].kind == COP_FUZZ_CONSTANT;
    if (table->columns.count == USUAL_COLUMNS || (is_constant && text && table->columns.count > 0))
        return NULL;
    kind = kind == COLUMN_NUMBER && tabulator->sampling->fault->is_huge ? COLUMN_PRODUCT : kind;
    Column *column = add_column(table, kind, text, subject);
    if (column)
        tabulator->sources[column->place] = source;
    return column;
}

static bool is_relevant(const Tabulator *tabulator, const Piece *piece)
{
    return has_relevant_variable(tabulator->blueprint, piece, tabulator->sampling->is_relevant);
}

static const char *name_of(const Tabulator *tabulator, const Piece *piece)
{
    return piece_name(tabulator->blueprint, named_owner(tabulator->blueprint, piece), true);
}

/* The subject that a piece is to a clause, or NULL. */
static const ParamContract *subject_of(const Tabulator *tabulator, const Piece *piece)
{
    piece = named_owner(tabulator->blueprint, piece);
    return piece->is_subject ? subject_at(tabulator->blueprint->contract, piece->subject) : NULL;
}

/* ---- Columns -------------------------------------------------------------------------------- */

/* A length that is just a number of the caller's is called by that. */
static Column *add_count(Tabulator *tabulator, const Piece *owner, int32_t count)
{
    const Blueprint *blueprint = tabulator->blueprint;
    const ParamContract *subject = subject_of(tabulator, owner);
    const cop_fuzz_variable *variable = variable_at(blueprint, count);
    const Piece *number =
        variable ? blueprint->of_variables.items[variable - blueprint->variables.items] : NULL;
    bool is_named =
        number && number->is_subject && subject && subject->length && !may_be_absent(subject);
    const char *text =
        is_named ? name_of(tabulator, number) : SPELL("%s.size", name_of(tabulator, owner));
    return add(tabulator, COLUMN_NUMBER, text, SIZE_MAX, (CellSource){owner, count, 1});
}

static void add_extremes(Tabulator *tabulator, const Piece *elements, const ParamContract *subject)
{
    if (!subject || !elements || elements->count == NO_NODE || !type_is_integer(elements->type) ||
        !is_relevant(tabulator, elements))
        return;
    add(tabulator, COLUMN_LEAST, NULL, subject->index, (CellSource){elements, elements->count, 1});
    add(tabulator, COLUMN_GREATEST, NULL, subject->index,
        (CellSource){elements, elements->count, 1});
}

/* The least and the greatest among the samples. */
static void find_ranks(const Sampling *sampling, const TensorNodes *tensor, int64_t ranks[2])
{
    EACH (sample, sampling->samples) {
        int64_t rank = cop_fuzz_number(&sampling->tables, sample->values, tensor->rank, 0);
        ranks[0] = rank < ranks[0] ? rank : ranks[0];
        ranks[1] = rank > ranks[1] ? rank : ranks[1];
    }
}

static void add_tensor(Tabulator *tabulator, const Piece *piece)
{
    Blueprint *blueprint = tabulator->blueprint;
    const TensorNodes *tensor = piece->tensor;
    const ParamContract *subject = subject_of(tabulator, piece);
    const char *name = name_of(tabulator, piece);
    int64_t ranks[2] = {HIGHEST_RANK, 0};
    find_ranks(tabulator->sampling, tensor, ranks);
    int32_t last = 1;
    for (int64_t axis = 0; axis < HIGHEST_RANK; axis++) {
        int32_t has_it =
            operation_node(blueprint, constant_node(blueprint, axis), COP_FUZZ_LESS, tensor->rank);
        const char *symbol = symbol_at(subject, (size_t)axis);
        bool is_set =
            !subject ||
            !(subject->unset.fields & COP_FIELD_SHAPE ||
              (axis < ranks[1] && is_unset_axis(subject->unset, (size_t)axis, (size_t)ranks[1])));
        if (is_set && axis < ranks[1] && axis < LISTED_NUMBERS - (ranks[0] < ranks[1]))
            add(tabulator, COLUMN_NUMBER, symbol ? symbol : SPELL("%s.shape[%d]", name, (int)axis),
                SIZE_MAX, (CellSource){piece, tensor->dims[axis], has_it});
        last = test_node(blueprint, has_it, tensor->dims[axis], last);
    }
    if (!subject || !has_unset(subject))
        add_count(tabulator, piece, tensor->size);
    if (ranks[0] < ranks[1]) {
        add(tabulator, COLUMN_NUMBER, SPELL("%s.rank", name), SIZE_MAX,
            (CellSource){piece, tensor->rank, 1});
        add(tabulator, COLUMN_NUMBER, SPELL("%s.shape[-1]", name), SIZE_MAX,
            (CellSource){piece, last, tensor->rank});
    }
    if (subject)
        add(tabulator, COLUMN_DTYPE, SPELL("%s.dtype", name), subject->index,
            (CellSource){piece, tensor->dtype, 1});
    if (subject && !lack_for_data(blueprint->unit, blueprint->contract, subject, KEY_MIN))
        add_extremes(tabulator, tensor->data, subject);
}

static void add_number(Tabulator *tabulator, const Piece *piece)
{
    Unit *unit = tabulator->blueprint->unit;
    TypeCategory category = piece->type->category;
    Column *column = is_real_type(piece->type) ? NULL
                                               : add(tabulator,
                                                     category == TYPE_BOOL   ? COLUMN_BOOL
                                                     : category == TYPE_ENUM ? COLUMN_MODE
                                                                             : COLUMN_NUMBER,
                                                     name_of(tabulator, piece),
                                                     piece->is_subject ? piece->subject : SIZE_MAX,
                                                     (CellSource){piece, piece->node, 1});
    Enumerators names = column && category == TYPE_ENUM
                            ? unit->reader->enumerators(unit, piece->type)
                            : (Enumerators){0};
    EACH (name, names)
        PUSH(tabulator->table->arena, column->names, (NamedValue){name->value, name->name});
}

static bool holds(const Piece *piece, const Piece *inner)
{
    while (inner && inner != piece)
        inner = inner->parent;
    return inner != NULL;
}

/* Within a tensor, and past the first element behind a pointer with no length, only parts count. */
static void add_columns_in(Tabulator *tabulator, const Piece *piece, bool is_hidden)
{
    if (!is_relevant(tabulator, piece) && !holds(piece, tabulator->overrun))
        return;
    is_hidden = is_hidden && !piece->is_subject;
    bool is_list = !is_hidden && piece->count != NO_NODE && piece->type;
    if (!is_hidden && piece->is_optional && piece->node != NO_NODE)
        add(tabulator, COLUMN_POINTER, piece_name(tabulator->blueprint, piece, true),
            piece->is_subject ? piece->subject : SIZE_MAX,
            (CellSource){piece->parent, piece->node, 1});
    if (piece->tensor && !is_hidden)
        add_tensor(tabulator, piece);
    else if (!is_hidden && piece->kind == PIECE_NUMBER)
        add_number(tabulator, piece);
    if (is_list) {
        add_count(tabulator, piece, piece->count);
        add_extremes(tabulator, piece, subject_of(tabulator, piece));
    }
    size_t most = is_list && piece->holds == HOLDS_DATA ? 0 : is_list ? LISTED_NUMBERS : SIZE_MAX;
    for (size_t i = 0; i < piece->children.count && i < most; i++)
        add_columns_in(tabulator, piece->children.items[i],
                       is_hidden || piece->tensor ||
                           (i > 0 && piece->kind == PIECE_BLOCK && !is_list));
}

static bool is_beyond_first(const Piece *piece)
{
    for (; piece->parent && !piece->is_subject; piece = piece->parent) {
        if (piece->index > 0 && piece->parent->kind == PIECE_BLOCK &&
            piece->parent->count == NO_NODE)
            return true;
    }
    return false;
}

/* How many elements there are of what is overrun. */
static void add_extent(Tabulator *tabulator)
{
    const Stop *fault = tabulator->sampling->fault;
    const Piece *block = tabulator->overrun, *owner = block;
    const char *bracket = fault->end == ENDED_BAD_INDEX ? strchr(fault->text, '[') : NULL;
    int64_t size = bracket ? strtoll(bracket + 1, NULL, 10) : 0;
    while (owner && !owner->tensor)
        owner = owner->parent;
    if (block && is_beyond_first(owner ? owner : block))
        return;
    Column *extent = NULL;
    if (owner && block->holds == HOLDS_DIMS)
        extent = add(tabulator, COLUMN_NUMBER, SPELL("%s.rank", name_of(tabulator, owner)),
                     SIZE_MAX, (CellSource){owner, block->count, 1});
    else if (block)
        extent = add_count(tabulator, owner && owner->tensor->data == block ? owner : block,
                           block->count);
    else if (size > 0)
        extent = add(tabulator, COLUMN_NUMBER, SPELL("%" PRId64, size), SIZE_MAX,
                     (CellSource){NULL, constant_node(tabulator->blueprint, size), 1});
    if (extent)
        extent->is_extent = true;
}

/* What a narrow type must hold, if a huge call is not to go wrong. */
static void add_products(Tabulator *tabulator)
{
    size_t count = tabulator->table->columns.count;
    for (size_t i = 0; i < count * count; i++) {
        const Column *one = tabulator->table->columns.items[i / count],
                     *other = tabulator->table->columns.items[i % count];
        if (one->kind != COLUMN_PRODUCT || other->kind != COLUMN_PRODUCT ||
            one->place >= other->place)
            continue;
        CellSource left = tabulator->sources[one->place], right = tabulator->sources[other->place];
        left.node = operation_node(tabulator->blueprint, left.node, COP_FUZZ_MULTIPLY, right.node);
        left.is_valid = test_node(tabulator->blueprint, right.is_valid, left.is_valid, 0);
        Column *product = add(tabulator, COLUMN_PRODUCT, SPELL("%s * %s", one->text, other->text),
                              SIZE_MAX, left);
        if (product)
            product->precedence = operator_precedence(OPERATOR_MULTIPLY);
    }
}

/* ---- Cells ---------------------------------------------------------------------------------- */

/* A clause is skipped if it reads an absent subject, and fails if it reads anything else that is
 * not there. */
static Cell state_of(const cop_fuzz_op *tables, const int64_t *values, const Piece *piece)
{
    Cell cell = {CELL_VALUE, 0};
    for (; piece && piece->parent; piece = piece->parent) {
        const Piece *parent = piece->parent;
        if (piece->is_optional && piece->node != NO_NODE &&
            !cop_fuzz_number(tables, values, piece->node, 1))
            cell.state = piece->is_subject ? CELL_ABSENT : CELL_INVALID;
        if (parent->type && parent->count != NO_NODE &&
            (int64_t)piece->index >= cop_fuzz_number(tables, values, parent->count, 0))
            cell.state = CELL_INVALID;
    }
    return cell;
}

static Cell cell_of(const Tabulator *tabulator, const cop_fuzz_op *tables, const int64_t *values,
                    size_t place)
{
    const CellSource *source = &tabulator->sources[place];
    ColumnKind kind = tabulator->table->columns.items[place]->kind;
    Cell cell = state_of(tables, values, source->piece);
    Worked worked = cop_fuzz_work_out(&(Working){.op = tables, .values = values}, source->node);
    if (cell.state != CELL_VALUE)
        return cell;
    if (worked.state != WORKED_OUT || !cop_fuzz_number(tables, values, source->is_valid, 0))
        return (Cell){CELL_INVALID, 0};
    if (!source->piece || (kind != COLUMN_LEAST && kind != COLUMN_GREATEST))
        return (Cell){CELL_VALUE, worked.number};
    cell.state = CELL_ABSENT;
    for (size_t i = 0; (int64_t)i < worked.number && i < source->piece->children.count; i++) {
        int64_t value = cop_fuzz_number(tables, values, source->piece->children.items[i]->node, 0);
        if (i == 0 || (value < cell.value) == (kind == COLUMN_LEAST))
            cell = (Cell){CELL_VALUE, value};
    }
    return cell;
}

/* A shrunk call lies just beyond any limit that the body has. */
static void add_limits(const Tabulator *tabulator, const cop_fuzz_op *tables)
{
    Table *table = tabulator->table;
    EACH (crash, tabulator->sampling->cause->crashes) {
        for (size_t i = 0; i < table->columns.count; i++) {
            ColumnKind kind = table->columns.items[i]->kind;
            Cell cell = cell_of(tabulator, tables, (*crash)->values, i);
            if (cell.state != CELL_VALUE || cell.value == 0 || kind == COLUMN_DTYPE ||
                kind == COLUMN_POINTER)
                continue;
            if (kind != COLUMN_MODE && cell.value > 1)
                add_constant(table, cell.value - 1);
            add_constant(table, cell.value);
        }
    }
    for (int64_t period = 2; period <= 16; period *= 2)
        add_period(table, period);
}

Table *table_of(Arena *arena, const Sampling *sampling, bool is_lenient)
{
    Blueprint *blueprint = sampling->blueprint;
    const Stop *fault = sampling->fault;
    Table *table = NEW(arena, Table);
    table->arena = arena;
    table->contract = blueprint->contract;
    Tabulator tabulator = {sampling,
                           blueprint,
                           table,
                           fault->end == ENDED_OVERRUN ? blueprint->of_blocks.items[fault->block]
                                                       : NULL,
                           {{0}}};
    add_extent(&tabulator);
    add_columns_in(&tabulator, blueprint->root, false);
    if (fault->is_huge)
        add_products(&tabulator);
    cop_fuzz_op tables = tables_of(arena, blueprint, NULL);
    if (!fault->is_huge)
        add_limits(&tabulator, &tables);
    for (int wants_urgent = 1; wants_urgent >= 0; wants_urgent--) {
        EACH (sample, sampling->samples) {
            Cell cells[MOST_COLUMNS];
            if (sample->is_urgent != wants_urgent)
                continue;
            for (size_t i = 0; i < table->columns.count; i++)
                cells[i] = cell_of(&tabulator, &tables, sample->values, i);
            add_row(table, label_of(sampling, sample, is_lenient), cells, sample->needs,
                    sample->is_urgent);
        }
    }
    return table;
}
