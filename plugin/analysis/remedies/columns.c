#include "analysis/remedies/columns.h"

#include <inttypes.h>

#include "analysis/contracts/dtypes.h"
#include "analysis/trials/clause_text.h"
#include "contract/meaning/data.h"

enum { HEAVIEST_COLUMN = 24, MOST_TRACED_COLUMNS = 32 };

#define SPELL(...) format_string(sampler->table->arena, __VA_ARGS__)

static const Assumptions *assumptions_in(const Sampler *sampler)
{
    return sampler->trials->machine.memory.assumptions;
}

/* The subjects that a formula reads, as doubts. */
static Doubts subjects_read(Sampler *sampler, const Symbolic *formula)
{
    Reading reading = {.memory = &sampler->trials->machine.memory};
    Doubts subjects = 0;
    formula_value(&reading, formula);
    for (size_t i = 0; i < reading.read_count; i++)
        subjects |= doubts_of_subject(subject_of_object(reading.read[i]->object), false);
    return subjects;
}

static Column *add_formula(Sampler *sampler, ColumnKind kind, const char *text, size_t subject,
                           const Symbolic *formula)
{
    const Contract *contract = sampler->table->contract;
    size_t place = sampler->table->columns.count;
    Column *column =
        formula && !formula->is_opaque ? add_column(sampler->table, kind, text, subject) : NULL;
    if (!column)
        return NULL;
    sampler->formulas[place] = formula;
    sampler->owners[place] = NO_SUBJECT;
    for (size_t i = 0; kind != COLUMN_POINTER && i < subject_count(contract); i++) {
        const Symbolic *value = assumptions_in(sampler)->subjects[i].value;
        bool is_read =
            i == subject || subjects_read(sampler, formula) & doubts_of_subject(i, false);
        sampler->owners[place] =
            is_read && value && may_be_absent(subject_at(contract, i)) ? i : sampler->owners[place];
    }
    return column;
}

/* A later trial may have come to more of them. */
static void rename_values(Table *table, const char *text, NamedValues names)
{
    EACH (column, table->columns)
        (*column)->names = equal((*column)->text, text) ? names : (*column)->names;
}

static void add_number(Sampler *sampler, const Symbolic *formula)
{
    formula = without_conversions(formula);
    if (formula->kind == SYMBOLIC_CONSTANT) {
        add_constant(sampler->table, formula->number);
        return;
    }
    TypeCategory category = formula->type.category;
    bool can_be = (category == TYPE_INTEGER || category == TYPE_BOOL || category == TYPE_POINTER) &&
                  formula->weight <= HEAVIEST_COLUMN &&
                  sampler->table->columns.count < MOST_TRACED_COLUMNS;
    const char *text = can_be ? formula_as_clause(&sampler->trials->machine.memory, formula) : NULL;
    size_t subject = SIZE_MAX;
    for (size_t i = 0; i < subject_count(sampler->table->contract); i++)
        subject = assumptions_in(sampler)->subjects[i].value == formula ? i : subject;
    if (!text || (category == TYPE_POINTER && subject != SIZE_MAX &&
                  !may_be_absent(subject_at(sampler->table->contract, subject))))
        return;
    Memory *memory = &sampler->trials->machine.memory;
    const Input *input = origin_of(memory, formula_value(&(Reading){.memory = memory}, formula));
    ColumnKind kind = category == TYPE_POINTER                          ? COLUMN_POINTER
                      : category == TYPE_BOOL                           ? COLUMN_BOOL
                      : input && !input->is_quantity && !input->is_size ? COLUMN_MODE
                      : formula->op == OPERATOR_MULTIPLY && formula->type.bits <= 32
                          ? COLUMN_PRODUCT
                          : COLUMN_NUMBER;
    Column *column = add_formula(sampler, kind, text, subject, formula);
    if (input && !column)
        rename_values(sampler->table, text, input->names);
    if (input && column)
        column->names = input->names;
    if (column && formula->kind == SYMBOLIC_OPERATION)
        column->precedence = operator_precedence(formula->op);
}

/* NULL unless the subject is one tensor, and has a name. */
static const Layout *layout_of_subject(Sampler *sampler, size_t index)
{
    const ParamContract *subject = subject_at(sampler->table->contract, index);
    const Symbolic *value = assumptions_in(sampler)->subjects[index].value;
    bool is_one = holds_tensors(subject) && subject->kind->presence != PRESENCE_DYNAMIC &&
                  *subject->name && value;
    return is_one ? layout_of_tensor(&sampler->trials->machine, index, value) : NULL;
}

/* A length that is just a name is called by that. */
static Column *add_size(Sampler *sampler, size_t index)
{
    Algebra *algebra = assumptions_in(sampler)->algebra;
    const ParamContract *subject = subject_at(sampler->table->contract, index);
    const Symbolic *length = assumptions_in(sampler)->subjects[index].list.size;
    const Layout *layout = layout_of_subject(sampler, index);
    if (layout && layout->rank && !has_unset(subject)) {
        ListFormula shape = shape_formula(algebra, *layout);
        return add_formula(sampler, COLUMN_NUMBER, SPELL("%s.size", subject->name), SIZE_MAX,
                           folded(algebra, &shape, OPERATOR_MULTIPLY));
    }
    const char *name = length && length->kind != SYMBOLIC_OPERATION && !may_be_absent(subject)
                           ? formula_as_clause(&sampler->trials->machine.memory, length)
                           : NULL;
    Column *column = length && *subject->name
                         ? add_formula(sampler, COLUMN_NUMBER,
                                       name ? name : SPELL("%s.size", subject->name), index, length)
                         : NULL;
    if (column)
        column->subject = SIZE_MAX;
    return column;
}

static void add_dtype(Sampler *sampler, size_t index)
{
    const ParamContract *subject = subject_at(sampler->table->contract, index);
    const Layout *layout = layout_of_subject(sampler, index);
    if (layout && layout->dtype && layout->dtype->kind != SYMBOLIC_CONSTANT &&
        !(subject->unset.fields & COP_FIELD_DTYPE))
        add_formula(sampler, COLUMN_DTYPE, SPELL("%s.dtype", subject->name), index, layout->dtype);
}

static void add_elements(Sampler *sampler, size_t index)
{
    const Contract *contract = sampler->table->contract;
    const ParamContract *subject = subject_at(contract, index);
    const ListFormula *list = &assumptions_in(sampler)->subjects[index].list;
    const Layout *layout = layout_of_subject(sampler, index);
    const Symbolic *address =
        layout && !lack_for_data(assumptions_in(sampler)->unit, contract, subject, KEY_MIN)
            ? layout->data
        : list->size && type_is_integer(list->element) ? list->address
                                                       : NULL;
    add_formula(sampler, COLUMN_LEAST, NULL, index, address);
    add_formula(sampler, COLUMN_GREATEST, NULL, index, address);
}

static void add_extent(Sampler *sampler, const Mishap *mishap)
{
    Topic topic = sampler->topic;
    Algebra *algebra = assumptions_in(sampler)->algebra;
    const Layout *layout =
        topic.subject == NO_SUBJECT ? NULL : layout_of_subject(sampler, topic.subject);
    Column *extent = NULL;
    if (topic.array) {
        extent = add_formula(sampler, COLUMN_NUMBER, SPELL("%" PRId64, mishap->size), SIZE_MAX,
                             symbolic_constant(algebra, mishap->size));
        add_constant(sampler->table, mishap->size);
    } else if (topic.kind == FAULT_BOUNDS && layout) {
        extent =
            add_formula(sampler, COLUMN_NUMBER,
                        SPELL("%s.rank", subject_at(sampler->table->contract, topic.subject)->name),
                        SIZE_MAX, layout->rank);
    } else if ((topic.kind == FAULT_BOUNDS || topic.kind == FAULT_OVERRUN) &&
               !mishap->is_of_element) {
        extent = add_size(sampler, topic.subject);
    } else if (topic.kind == FAULT_DTYPE) {
        add_dtype(sampler, topic.subject);
    } else if (topic.kind == FAULT_NULL && !mishap->is_of_element) {
        add_number(sampler, assumptions_in(sampler)->subjects[topic.subject].value);
    }
    if (extent)
        extent->is_extent = true;
}

static Column *column_of(const Sampler *sampler, const Symbolic *formula)
{
    formula = without_conversions(formula);
    EACH (column, sampler->table->columns) {
        if (sampler->formulas[(*column)->place] == formula)
            return *column;
    }
    return NULL;
}

void add_columns_of(Sampler *sampler, const Trial *trial)
{
    Machine *machine = &sampler->trials->machine;
    Trace traced = {0};
    if (!replay(sampler->trials, trial, &traced))
        return;
    const Mishap *mishap = mishap_on(machine, sampler->topic);
    if (sampler->table->columns.count == 0)
        add_extent(sampler, &trial->mishap);
    if (mishap && mishap->formula)
        add_number(sampler, mishap->formula);
    InputSet relevant = machine->outcome.relevant;
    for (int is_compound = 0; is_compound < 2; is_compound++) {
        EACH (formula, traced.values) {
            if (((*formula)->kind == SYMBOLIC_OPERATION) == is_compound)
                add_number(sampler, *formula);
        }
        for (size_t i = 0; !is_compound && i < machine->memory.inputs.count; i++) {
            const Input *input = machine->memory.inputs.items[i];
            const Region *region = in_this_run(&machine->memory, input->object)->region;
            bool is_element = region && region->kind != REGION_DIMS;
            if (input->bit & relevant && is_element && input->type.category == TYPE_INTEGER)
                add_elements(sampler, region->subject);
            if (input->bit & machine->outcome.decisive && !input->object->is_data && !input->dtype)
                add_number(sampler, input->formula);
        }
    }
    EACH (pair, traced.pairs) {
        Column *left = column_of(sampler, pair->left), *right = column_of(sampler, pair->right);
        if (left && right) {
            left->partners |= (uint64_t)1 << right->place;
            right->partners |= (uint64_t)1 << left->place;
        }
    }
    EACH (period, traced.periods)
        add_period(sampler->table, *period);
    sampler->relevant |= relevant;
}

void add_usual_columns(Sampler *sampler)
{
    enum { MOST_DIMS = 5 };
    Machine *machine = &sampler->trials->machine;
    Doubts concerned = doubts_of_inputs(&machine->memory, sampler->relevant);
    for (size_t i = 0; i < subject_count(sampler->table->contract); i++) {
        const Layout *layout = layout_of_subject(sampler, i);
        if (!(concerned & doubts_of_subject(i, false)) && i != sampler->topic.subject)
            continue;
        if (sampler->topic.kind != FAULT_DTYPE && sampler->topic.kind != FAULT_NULL)
            add_size(sampler, i);
        if (sampler->topic.kind == FAULT_OVERRUN)
            add_dtype(sampler, i);
        if (!layout || !layout->rank || sampler->topic.kind != FAULT_OVERRUN ||
            has_unset(subject_at(sampler->table->contract, i)))
            continue;
        Concrete rank = formula_value(&(Reading){.memory = &machine->memory}, layout->rank);
        for (size_t axis = 0;
             (int64_t)axis < rank.integer && axis < MOST_DIMS && axis < layout->axes.count; axis++)
            add_formula(sampler, COLUMN_NUMBER,
                        SPELL("%s.shape[%zu]", subject_at(sampler->table->contract, i)->name, axis),
                        SIZE_MAX, layout->axes.items[axis]);
    }
}

/* A list with no elements is within any bound. */
static Cell extreme_element(Memory *memory, Object *object, bool is_least)
{
    const Region *region = object->region;
    Scalar type =
        region && region->kind == REGION_DATA ? scalar_of_dtype(region->dtype) : object->element;
    Cell cell = {CELL_ABSENT, 0};
    for (int64_t i = 0;
         region && type.category == TYPE_INTEGER && i < region->count && i < DISTINCT_ELEMENTS;
         i++) {
        Input *input = input_at(memory, object, i, type);
        int64_t value = input ? value_of_input(memory, input, type).integer : 0;
        if (i == 0 || (value < cell.value) == is_least)
            cell = (Cell){CELL_VALUE, value};
    }
    return cell;
}

void read_cells(const Sampler *sampler, Cell *cells)
{
    Memory *memory = &sampler->trials->machine.memory;
    for (size_t i = 0; i < sampler->table->columns.count; i++) {
        ColumnKind kind = sampler->table->columns.items[i]->kind;
        Reading reading = {.memory = memory, .is_exact = true};
        size_t owner = sampler->owners[i];
        Concrete value = formula_value(&reading, sampler->formulas[i]);
        if (owner != NO_SUBJECT &&
            !formula_value(&reading, memory->assumptions->subjects[owner].value).object)
            cells[i] = (Cell){CELL_ABSENT, 0};
        else if (kind == COLUMN_LEAST || kind == COLUMN_GREATEST)
            cells[i] = value.object ? extreme_element(memory, value.object, kind == COLUMN_LEAST)
                                    : (Cell){CELL_INVALID, 0};
        else
            cells[i] = value.object
                           ? (Cell){CELL_VALUE, 1}
                           : (Cell){value.kind == CONCRETE_INTEGER ? CELL_VALUE : CELL_INVALID,
                                    value.integer};
    }
}
