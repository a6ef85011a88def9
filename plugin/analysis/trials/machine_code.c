/* Runs expressions. Integers wrap in their types, as they do on any real machine. */
#include <math.h>

#include "analysis/trials/machine.h"
#include "contract/meaning/constants.h"

static Algebra *algebra_of(const Machine *machine)
{
    return &machine->analysis->algebra;
}

static Concrete unknown_from(Machine *machine, Concrete one, Concrete other)
{
    return concrete_unknown(doubts_of(&machine->memory, one) | doubts_of(&machine->memory, other));
}

/* ---- Numbers -------------------------------------------------------------------------------- */

static Concrete real_of(double real, Scalar type, InputSet inputs)
{
    return (Concrete){.kind = CONCRETE_REAL,
                      .real = type.bits == 32 ? (double)(float)real : real,
                      .inputs = inputs};
}

static double as_real(Concrete value)
{
    return value.kind == CONCRETE_REAL ? value.real : (double)value.integer;
}

Concrete converted(Machine *machine, Concrete value, Scalar type)
{
    if (value.kind == CONCRETE_UNKNOWN)
        return value;
    if (type.bits > 64)
        return concrete_unknown(ALL_DOUBTS);
    if (value.kind == CONCRETE_POINTER && type.category == TYPE_BOOL)
        return concrete_integer(
            1,
            value.origin ? bit_of_input(&machine->memory, origin_of(&machine->memory, value)) : 0);
    if (value.kind == CONCRETE_POINTER || type.category == TYPE_POINTER ||
        width_of(type) == NOMINAL_SIZE)
        return concrete_unknown(doubts_of(&machine->memory, value) |
                                (value.object ? WORLD_DOUBT : 0));
    if (type.category == TYPE_REAL)
        return real_of(as_real(value), type, value.inputs);
    if (value.kind == CONCRETE_REAL) {
        bool fits = isless(fabs(value.real), (double)INT32_MAX);
        return !fits ? concrete_unknown(doubts_of(&machine->memory, value))
                     : concrete_integer(type.category == TYPE_BOOL
                                            ? islessgreater(value.real, 0)
                                            : wrapped((int64_t)value.real, type),
                                        value.inputs);
    }
    value.origin = type.category == TYPE_BOOL && value.integer >> 1 ? 0 : value.origin;
    value.integer = wrapped(value.integer, type);
    return value;
}

static bool is_size(const Machine *machine, Concrete value)
{
    return value.origin && origin_of(&machine->memory, value)->is_size;
}

static Concrete compare(Machine *machine, const Code *code, Concrete left, Concrete right)
{
    Outcome *outcome = &machine->outcome;
    int order = (left.integer > right.integer) - (left.integer < right.integer);
    if (left.object != right.object) {
        Concrete *pointer = left.object ? &left : &right;
        if (code->op != OPERATOR_EQUAL && code->op != OPERATOR_NOT_EQUAL)
            return concrete_unknown(ALL_DOUBTS);
        if (pointer->origin && !(left.object && right.object))
            pointer->inputs |=
                bit_of_input(&machine->memory, origin_of(&machine->memory, *pointer));
        order = 1;
    } else if (left.kind == CONCRETE_REAL || right.kind == CONCRETE_REAL) {
        if (isunordered(as_real(left), as_real(right)))
            return concrete_integer(code->op == OPERATOR_NOT_EQUAL, left.inputs | right.inputs);
        order = (as_real(left) > as_real(right)) - (as_real(left) < as_real(right));
    } else if (!left.object && !code->type.is_signed && (left.integer < 0) != (right.integer < 0)) {
        order = -order;
    }
    if (outcome->overflowed && (left.inputs | right.inputs) & outcome->overflowed &&
        is_size(machine, left) != is_size(machine, right))
        outcome->has_overflowed_size |= ((is_size(machine, left) ? right : left).inputs &
                                         outcome->overflowed) == outcome->overflowed;
    if (machine->traced)
        trace_comparison(machine, left, right);
    machine->comparison = (Comparison){left, right, code->op};
    return concrete_integer(order_meets(order, code->op), left.inputs | right.inputs);
}

static void note_product(Machine *machine, Concrete left, Concrete right, Scalar type)
{
    int64_t product = 0;
    if (__builtin_mul_overflow(left.integer, right.integer, &product) ||
        wrapped(product, type) != product)
        machine->outcome.overflowed =
            machine->outcome.overflowed ? machine->outcome.overflowed : left.inputs | right.inputs;
    size_t known = 0;
    while (known < machine->product_count && (machine->products[known].left != left.inputs ||
                                              machine->products[known].right != right.inputs))
        known++;
    if (known == machine->product_count && known < COUNT(machine->products))
        machine->products[machine->product_count++] = (struct Product){left.inputs, right.inputs};
}

static Concrete operate_on_integers(Machine *machine, const Code *code, Concrete left,
                                    Concrete right)
{
    uint64_t a = (uint64_t)left.integer, b = (uint64_t)right.integer;
    int64_t result = 0;
    if (machine->traced && code->operands[1]->kind == CODE_CONSTANT)
        trace_period(machine, code->op, right.integer);
    switch (code->op) {
    case OPERATOR_ADD: result = (int64_t)(a + b); break;
    case OPERATOR_SUBTRACT: result = (int64_t)(a - b); break;
    case OPERATOR_MULTIPLY:
        result = (int64_t)(a * b);
        if (code->type.bits <= 32 && left.inputs && right.inputs)
            note_product(machine, left, right, code->type);
        break;
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
        if (b >= 64 || (b >= code->type.bits && code->type.bits >= 32))
            return unknown_from(machine, left, right);
        result = code->op == OPERATOR_SHIFT_LEFT ? (int64_t)(a << b)
                 : code->type.is_signed          ? left.integer >> b
                                                 : (int64_t)(a >> b);
        break;
    default:
        if (!compute(left.integer, code->op, right.integer,
                     (Scalar){TYPE_INTEGER, 64, code->type.is_signed}, &result))
            return unknown_from(machine, left, right);
    }
    Concrete value = concrete_integer(wrapped(result, code->type), left.inputs | right.inputs);
    if (left.formula && right.formula)
        value.formula = symbolic_operation(algebra_of(machine), left.formula, code->op,
                                           right.formula, code->type);
    return value;
}

static Concrete operate(Machine *machine, const Code *code, Concrete left, Concrete right)
{
    bool is_integer = code->type.category == TYPE_INTEGER || code->type.category == TYPE_BOOL;
    if ((code->op == OPERATOR_DIVIDE || code->op == OPERATOR_REMAINDER) && is_integer &&
        right.kind == CONCRETE_INTEGER)
        judge_divisor(machine, code, right);
    bool equates = code->op == OPERATOR_EQUAL || code->op == OPERATOR_NOT_EQUAL;
    if (equates && right.kind == CONCRETE_INTEGER && right.integer && !right.inputs &&
        is_ordinary(machine, left))
        return concrete_integer(code->op == OPERATOR_NOT_EQUAL, 0);
    if (left.kind == CONCRETE_UNKNOWN || right.kind == CONCRETE_UNKNOWN)
        return unknown_from(machine, left, right);
    if (code->type.bits > 64)
        return concrete_unknown(ALL_DOUBTS);
    if (machine->traced && equates)
        note_name(machine, left, right.integer,
                  code->operands[1]->kind == CODE_CONSTANT ? code->operands[1]->name : NULL);
    if (machine->traced && (!equates || (left.inputs && right.inputs))) {
        note_quantity(machine, left);
        note_quantity(machine, right);
    }
    if (code->op >= OPERATOR_LESS && code->op <= OPERATOR_NOT_EQUAL)
        return compare(machine, code, left, right);
    if (left.kind == CONCRETE_INTEGER && right.kind == CONCRETE_INTEGER && is_integer)
        return operate_on_integers(machine, code, left, right);
    if (left.object || right.object || code->op < OPERATOR_MULTIPLY ||
        code->op > OPERATOR_SUBTRACT || code->op == OPERATOR_REMAINDER)
        return concrete_unknown(doubts_behind(&machine->memory, left) |
                                doubts_behind(&machine->memory, right));
    double result = real_result(as_real(left), code->op, as_real(right));
    return converted(machine, real_of(result, code->type, left.inputs | right.inputs), code->type);
}

/* ---- Addresses ------------------------------------------------------------------------------ */

static bool counts_structs(const Region *region)
{
    return region->bits == (int64_t)NOMINAL_SIZE * 8;
}

/* NULL stays what it is, so that it is known whose it was. */
static Concrete run_field(Machine *machine, const Code *code, Concrete owner)
{
    if (!owner.object)
        return owner;
    const Region *region = owner.object->region;
    bool is_there = !region || region->kind == REGION_DIMS ||
                    (counts_structs(region) && owner.integer / NOMINAL_SIZE < region->count);
    Object *record = is_there ? struct_at(&machine->memory, owner.object, owner.integer) : NULL;
    if (!record)
        return concrete_unknown(doubts_behind(&machine->memory, owner));
    if (!is_seen_as(record, code->record)) {
        end_run(machine, RUN_LOST);
        return concrete_unknown(ALL_DOUBTS);
    }
    Concrete field = pointer_to(field_of(&machine->memory, record, code->name));
    field.inputs = owner.inputs;
    field.object->owner = code->owner ? code->owner : field.object->owner;
    if (owner.formula)
        field.formula = symbolic_field(algebra_of(machine), owner.formula, code->name);
    return field;
}

static Concrete run_index(Machine *machine, const Code *code, Concrete pointer, Concrete index)
{
    if (pointer.kind == CONCRETE_UNKNOWN)
        return unknown_from(machine, pointer, index);
    const Region *region = pointer.object ? pointer.object->region : NULL;
    bool is_nominal = code->size % NOMINAL_SIZE == 0;
    int64_t offset = 0;
    if (index.kind != CONCRETE_INTEGER || code->size == 0 ||
        (region && region->bits && is_nominal != counts_structs(region)) ||
        __builtin_mul_overflow(index.integer, code->size, &offset) ||
        __builtin_add_overflow(pointer.integer, offset, &offset) || offset > FARTHEST ||
        offset < -FARTHEST) {
        /* What is written through the result is not seen. */
        Doubts doubts =
            doubts_of(&machine->memory, index) | doubts_behind(&machine->memory, pointer);
        if (pointer.object && !pointer.object->initial)
            garble(&machine->memory, pointer.object, doubts);
        return pointer.object ? concrete_unknown(doubts) : pointer;
    }
    pointer.integer = offset;
    pointer.inputs |= index.inputs;
    if (machine->traced) {
        trace(machine, index);
        note_quantity(machine, index);
        pointer.formula =
            pointer.formula && index.formula
                ? symbolic_index(algebra_of(machine), pointer.formula, index.formula, code->number)
                : NULL;
    }
    return pointer;
}

static Concrete run_distance(Machine *machine, const Code *code, Concrete left, Concrete right)
{
    bool is_known = left.object && left.object == right.object && code->size > 0 &&
                    left.integer >= 0 && right.integer >= 0;
    return is_known ? concrete_integer((left.integer - right.integer) / code->size,
                                       left.inputs | right.inputs)
                    : concrete_unknown(doubts_behind(&machine->memory, left) |
                                       doubts_behind(&machine->memory, right));
}

/* ---- Memory --------------------------------------------------------------------------------- */

static Concrete load(Machine *machine, const Code *code, Concrete address)
{
    Memory *memory = &machine->memory;
    size_t subject = address.object ? subject_of_object(address.object) : NO_SUBJECT;
    if (!judge_access(machine, &(Access){code, address, code->type, width_of(code->type), false}))
        return concrete_unknown(subject != NO_SUBJECT
                                    ? doubts_of_subject(subject, address.object->is_data)
                                    : doubts_of(memory, address) | machine->outcome.leaked);
    if (!address.object || code->type.category == TYPE_STRUCT ||
        code->type.category == TYPE_FUNCTION)
        return address;
    Concrete value = read_cell(memory, address.object, address.integer, code->type);
    if (value.kind == CONCRETE_UNKNOWN) {
        value.doubts |= value.doubts & WORLD_DOUBT ? machine->outcome.leaked : 0;
        value.doubts |= address.object->is_data ? 0 : doubts_of_inputs(memory, address.inputs);
        return value;
    }
    machine->outcome.decisive |= address.object->is_data ? 0 : address.inputs;
    if (machine->traced && value.origin && !value.formula) {
        bool is_own = origin_of(memory, value)->object == address.object && address.formula;
        value.formula =
            is_own ? symbolic_load(algebra_of(machine), address.formula, code->type) : NULL;
    }
    return value;
}

/* Out of sight, it may come back in any unknown value. So may the way that the run has taken. */
static void leak(Machine *machine, Concrete value)
{
    Doubts doubts = doubts_behind(&machine->memory, value);
    machine->outcome.leaked |=
        doubts | doubts_of_inputs(&machine->memory, machine->outcome.decisive);
    if (value.object && !value.object->initial)
        garble(&machine->memory, value.object, doubts);
}

static void put(Machine *machine, Concrete address, Scalar type, Concrete value)
{
    Memory *memory = &machine->memory;
    if (type.category != TYPE_STRUCT) {
        write_cell(memory, address.object, address.integer, type, value);
        return;
    }
    Object *to = struct_at(memory, address.object, address.integer),
           *from = value.object ? struct_at(memory, value.object, value.integer) : NULL;
    if (to && from && !to->is_data)
        copy_object(memory, to, from);
    else if (to && value.kind == CONCRETE_INTEGER && !to->is_data)
        zero_object(memory, to);
    else
        garble(memory, to ? to : address.object, doubts_behind(memory, value));
}

static Concrete run_store(Machine *machine, const Code *code)
{
    Concrete value = run_code(machine, code->operands[1]),
             address = run_code(machine, code->operands[0]);
    Concrete old = {0};
    if (code->op != OPERATOR_ASSIGN) {
        old = load(machine, code, address);
        value = code->type.category == TYPE_POINTER
                    ? concrete_unknown(doubts_behind(&machine->memory, old))
                    : operate(machine, code, old, value);
    }
    bool is_inside =
        is_running(machine) &&
        judge_access(machine, &(Access){code, address, code->type, width_of(code->type), true});
    if (is_inside && !code->is_to_global)
        put(machine, address, code->type, value);
    else if (is_inside || !address.object)
        leak(machine, value);
    return code->is_postfix ? old : value;
}

static void note_capacity(Machine *machine, int64_t count)
{
    EACH (known, machine->capacities) {
        if (*known == count)
            return;
    }
    PUSH(machine->memory.arena, machine->capacities, count);
}

static Concrete run_local(Machine *machine, const Code *code)
{
    Memory *memory = &machine->memory;
    Object **local = &machine->frame->locals[code->number];
    if (!*local) {
        *local = new_object(memory);
        (*local)->garbled = code->is_to_global ? WORLD_DOUBT : ALL_DOUBTS;
        int64_t width = width_of(code->type);
        if (code->name && code->size > 0 && code->size % width == 0) {
            (*local)->element = code->type;
            add_region(machine, *local,
                       (Region){.kind = REGION_LOCAL,
                                .subject = NO_SUBJECT,
                                .array = code->name,
                                .count = code->size / width,
                                .bits = width * 8});
            note_capacity(machine, code->size / width);
        }
    }
    Concrete address = pointer_to(*local);
    if (code->count == 0)
        return address;
    Concrete value = run_code(machine, code->operands[0]);
    if (code->is_to_global)
        leak(machine, value);
    else if (code->operands[0]->kind == CODE_UNKNOWN && code->operands[0]->count == 0)
        garble(memory, *local, ALL_DOUBTS);
    else
        put(machine, address, code->name ? (Scalar){.category = TYPE_STRUCT} : code->type, value);
    return address;
}

static Concrete run_list(Machine *machine, const Code *code)
{
    Memory *memory = &machine->memory;
    Object *object = new_object(memory);
    zero_object(memory, object);
    for (size_t i = 0; i < code->count; i++) {
        const Code *item = code->operands[i];
        Concrete value = run_code(machine, item);
        Scalar type = code->fields ? code->fields[i].type : code->type;
        Concrete place =
            pointer_to(code->fields ? field_of(memory, object, code->fields[i].name) : object);
        place.integer = code->fields ? 0 : (int64_t)i * width_of(type);
        bool is_number = type.category != TYPE_POINTER && type.category != TYPE_STRUCT;
        put(machine, place, type, is_number ? converted(machine, value, type) : value);
    }
    return pointer_to(object);
}

static Concrete run_unknown(Machine *machine, const Code *code)
{
    Doubts doubts = 0;
    for (size_t i = 0; i < code->count; i++) {
        Concrete operand = run_code(machine, code->operands[i]);
        doubts |= doubts_behind(&machine->memory, operand);
        if (code->kind == CODE_MEMORY)
            leak(machine, operand);
    }
    return concrete_unknown(doubts | (code->kind == CODE_MEMORY ? WORLD_DOUBT : 0));
}

static Concrete run_conversion(Machine *machine, const Code *code, Concrete value)
{
    if (value.kind == CONCRETE_INTEGER && code->type.category == TYPE_REAL &&
        code->operands[0]->type.bits == 64 && !code->operands[0]->type.is_signed)
        value = real_of((double)(uint64_t)value.integer, code->type, value.inputs);
    return converted(machine, value, code->type);
}

static Concrete run_on_operands(Machine *machine, const Code *code)
{
    Concrete first = run_code(machine, code->operands[0]);
    switch (code->kind) {
    case CODE_FIELD: return run_field(machine, code, first);
    case CODE_LOAD: return load(machine, code, first);
    case CODE_CONVERSION: return run_conversion(machine, code, first);
    case CODE_SET:
        if (machine->traced)
            trace_stride(machine, code);
        return machine->frame->slots[code->number] = first;
    default: break;
    }
    Concrete second = run_code(machine, code->operands[1]);
    switch (code->kind) {
    case CODE_OPERATION: return operate(machine, code, first, second);
    case CODE_INDEX: return run_index(machine, code, first, second);
    case CODE_DISTANCE: return run_distance(machine, code, first, second);
    default: return first;
    }
}

Concrete run_code(Machine *machine, const Code *code)
{
    machine->outcome.steps++;
    switch (code->kind) {
    case CODE_CONSTANT: {
        Concrete value = concrete_integer(code->number, 0);
        value.formula =
            machine->traced ? symbolic_constant(algebra_of(machine), code->number) : NULL;
        return value;
    }
    case CODE_REAL: return real_of(code->real, code->type, 0);
    case CODE_VARIABLE: {
        const Concrete *slot = &machine->frame->slots[code->number];
        return slot->kind == CONCRETE_NOTHING ? concrete_unknown(ALL_DOUBTS) : *slot;
    }
    case CODE_DOUBT: end_run(machine, RUN_LOST); return concrete_unknown(ALL_DOUBTS);
    case CODE_UNKNOWN:
    case CODE_MEMORY: return run_unknown(machine, code);
    case CODE_LOCAL: return run_local(machine, code);
    case CODE_LIST: return run_list(machine, code);
    case CODE_STORE: return run_store(machine, code);
    case CODE_CALL: return run_call(machine, code);
    default: return run_on_operands(machine, code);
    }
}
