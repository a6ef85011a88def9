/* Runs calls: the callee's own code, what C says of its library, or the unknown. */
#include <math.h>
#include <stdlib.h>

#include "analysis/trials/machine.h"

enum { MOST_ARGUMENTS = 40, MOST_COPIED = 1024 };

/* Returns false if it cannot deal with these arguments. */
typedef bool LibraryFunction(Machine *machine, const Code *call, const Concrete *arguments,
                             Concrete *result);

/* What is known of a callee. */
typedef struct {
    bool is_resolved;
    Coverage *coverage;
    LibraryFunction *run;
    double (*of_one)(double), (*of_two)(double, double);
} Target;

/* ---- Memory --------------------------------------------------------------------------------- */

/* A size that is not known may be 0, with which NULL is allowed. */
static bool judge_bytes(Machine *machine, const Code *call, Concrete pointer, Concrete size,
                        bool is_write)
{
    if (size.kind != CONCRETE_INTEGER || size.integer == 0)
        return false;
    pointer.inputs |= pointer.kind == CONCRETE_UNKNOWN ? 0 : size.inputs;
    trace(machine, size);
    note_quantity(machine, size);
    return judge_access(machine, &(Access){call,
                                           pointer,
                                           {.category = TYPE_VOID},
                                           size.integer < 0 ? INT64_MAX : size.integer,
                                           is_write});
}

/* How many elements of a type the bytes are; 0 if they cannot be handled one by one. */
static int64_t elements_in(Machine *machine, Scalar type, int64_t bytes)
{
    int64_t width = width_of(type),
            count =
                bytes > 0 && bytes % width == 0 && bytes / width <= MOST_COPIED ? bytes / width : 0;
    machine->outcome.steps += count;
    return count;
}

static void garble_unless_empty(Machine *machine, Concrete pointer, Concrete size, Doubts doubts)
{
    if (pointer.object && (size.kind != CONCRETE_INTEGER || size.integer != 0))
        garble(&machine->memory, pointer.object, doubts | doubts_of(&machine->memory, size));
}

static bool run_memcpy(Machine *machine, const Code *call, const Concrete *arguments,
                       Concrete *result)
{
    Memory *memory = &machine->memory;
    Concrete to = arguments[0], from = arguments[1], size = arguments[2];
    bool can_read = judge_bytes(machine, call, from, size, false),
         can_write = judge_bytes(machine, call, to, size, true);
    Scalar type = !can_read || !can_write                     ? (Scalar){0}
                  : to.object->element.category != TYPE_OTHER ? to.object->element
                                                              : from.object->element;
    int64_t count = can_read && can_write ? elements_in(machine, type, size.integer) : 0,
            width = width_of(type);
    Concrete *values = NEW_ARRAY(&memory->scratch, Concrete, (size_t)count);
    for (int64_t i = 0; i < count; i++)
        values[i] = read_cell(memory, from.object, from.integer + i * width, type);
    for (int64_t i = 0; i < count; i++)
        write_cell(memory, to.object, to.integer + i * width, type, values[i]);
    if (count == 0)
        garble_unless_empty(machine, to, size, doubts_behind(memory, from));
    machine->outcome.leaked |= to.object ? 0 : doubts_behind(memory, from);
    *result = to;
    return true;
}

static bool run_memset(Machine *machine, const Code *call, const Concrete *arguments,
                       Concrete *result)
{
    Memory *memory = &machine->memory;
    Concrete to = arguments[0], size = arguments[2];
    bool zeroes = judge_bytes(machine, call, to, size, true) &&
                  arguments[1].kind == CONCRETE_INTEGER && arguments[1].integer == 0;
    Scalar type = zeroes ? to.object->element : (Scalar){0};
    int64_t count = zeroes ? elements_in(machine, type, size.integer) : 0;
    for (int64_t i = 0; i < count; i++)
        write_cell(memory, to.object, to.integer + i * width_of(type), type,
                   converted(machine, concrete_integer(0, 0), type));

    /* What is zeroed before anything is known of it is taken to be zeroed whole. */
    if (count == 0 && zeroes && to.integer == 0 && !to.object->initial && !to.object->cells &&
        !to.object->first_child)
        zero_object(memory, to.object);
    else if (count == 0)
        garble_unless_empty(machine, to, size, ALL_DOUBTS);
    *result = to;
    return true;
}

static bool run_memcmp(Machine *machine, const Code *call, const Concrete *arguments,
                       Concrete *result)
{
    judge_bytes(machine, call, arguments[0], arguments[2], false);
    judge_bytes(machine, call, arguments[1], arguments[2], false);
    *result = concrete_unknown(doubts_behind(&machine->memory, arguments[0]) |
                               doubts_behind(&machine->memory, arguments[1]));
    return true;
}

/* An allocation never fails, and its size is not judged. */
static bool run_allocation(Machine *machine, const Code *call, const Concrete *arguments,
                           Concrete *result)
{
    (void)arguments;
    *result = pointer_to(new_object(&machine->memory));
    if (equal(library_name(call->callee->name), "calloc"))
        zero_object(&machine->memory, result->object);
    return true;
}

static bool run_free(Machine *machine, const Code *call, const Concrete *arguments,
                     Concrete *result)
{
    (void)machine, (void)call, (void)arguments;
    *result = concrete_unknown(0);
    return true;
}

/* ---- Numbers -------------------------------------------------------------------------------- */

static bool run_abs(Machine *machine, const Code *call, const Concrete *arguments, Concrete *result)
{
    (void)machine, (void)call;
    if (arguments[0].kind != CONCRETE_INTEGER || arguments[0].integer == INT64_MIN)
        return false;
    *result = concrete_integer(llabs(arguments[0].integer), arguments[0].inputs);
    return true;
}

static bool run_assume(Machine *machine, const Code *call, const Concrete *arguments,
                       Concrete *result)
{
    (void)call;
    if (arguments[0].kind == CONCRETE_UNKNOWN)
        machine->outcome.doubted |= arguments[0].doubts;
    else if (arguments[0].kind == CONCRETE_INTEGER && !arguments[0].integer)
        end_run(machine, RUN_FAILED);
    *result = concrete_unknown(0);
    return true;
}

static const struct {
    const char *names;
    size_t arguments;
    Target target;
} LIBRARY[] = {
    {"memcpy memmove", 3, {.run = run_memcpy}},
    {"__memcpy_chk __memmove_chk", 4, {.run = run_memcpy}},
    {"memset", 3, {.run = run_memset}},
    {"__memset_chk", 4, {.run = run_memset}},
    {"memcmp", 3, {.run = run_memcmp}},
    {"malloc alloca", 1, {.run = run_allocation}},
    {"calloc aligned_alloc", 2, {.run = run_allocation}},
    {"free", 1, {.run = run_free}},
    {"abs labs llabs", 1, {.run = run_abs}},
    {"assume", 1, {.run = run_assume}},
    {"fabs fabsf", 1, {.of_one = fabs}},
    {"floor floorf", 1, {.of_one = floor}},
    {"ceil ceilf", 1, {.of_one = ceil}},
    {"trunc truncf", 1, {.of_one = trunc}},
    {"round roundf lround lroundf", 1, {.of_one = round}},
    {"rint rintf lrint lrintf nearbyint nearbyintf", 1, {.of_one = rint}},
    {"sqrt sqrtf", 1, {.of_one = sqrt}},
    {"fmin fminf", 2, {.of_two = fmin}},
    {"fmax fmaxf", 2, {.of_two = fmax}},
};

static bool run_math(Machine *machine, const Target *target, const Code *call,
                     const Concrete *arguments, Concrete *result)
{
    Concrete first = arguments[0], last = arguments[call->count - 1];
    if (first.kind != CONCRETE_REAL || last.kind != CONCRETE_REAL)
        return false;
    double real =
        target->of_one ? target->of_one(first.real) : target->of_two(first.real, last.real);
    *result = converted(
        machine,
        (Concrete){.kind = CONCRETE_REAL, .real = real, .inputs = first.inputs | last.inputs},
        call->type);
    return true;
}

/* ---- Calls ---------------------------------------------------------------------------------- */

/* An op answers for itself, and its guard may refuse the call. So it is as good as unknown. */
static const Target *target_of(Machine *machine, const Code *call)
{
    const Callee *callee = call->callee;
    Target *target = MAP_SLOT(machine->memory.arena, &machine->callees, callee, Target);
    if (target->is_resolved)
        return target;
    const Routine *routine =
        callee->is_op
            ? NULL
            : routine_called(machine->analysis, machine->frame->coverage->routine, callee);
    for (size_t i = 0; callee->is_system && i < COUNT(LIBRARY); i++) {
        if (call->count == LIBRARY[i].arguments &&
            is_one_of(library_name(callee->name), LIBRARY[i].names))
            *target = LIBRARY[i].target;
    }
    target->is_resolved = true;
    target->coverage = routine && routine->is_followable && !routine->binds_reference
                           ? coverage_of(machine, routine)
                           : NULL;
    return target;
}

static Concrete call_unknown(Machine *machine, const Code *call, const Concrete *arguments)
{
    Memory *memory = &machine->memory;
    const Callee *callee = call->callee;
    Doubts doubts = callee->is_system ? 0 : WORLD_DOUBT | machine->outcome.leaked;
    for (size_t i = 0; i < call->count; i++) {
        const Input *origin = origin_of(memory, arguments[i]);
        bool is_null = arguments[i].kind == CONCRETE_INTEGER && origin &&
                       origin->type.category == TYPE_POINTER;
        if (is_null && callee->passed[i] & (PASSED_NONNULL | PASSED_REQUIRED))
            judge_null(machine, call, arguments[i]);
        doubts |= doubts_behind(memory, arguments[i]);
        if (arguments[i].object && arguments[i].object->region)
            arguments[i].object->region->is_passed_on = true;
    }
    for (size_t i = 0; i < call->count; i++) {
        if (arguments[i].object && !(callee->passed[i] & PASSED_CONST))
            garble(memory, arguments[i].object, doubts);
    }
    machine->outcome.leaked |= callee->is_system ? 0 : doubts;
    return concrete_unknown(doubts);
}

Concrete run_call(Machine *machine, const Code *call)
{
    Concrete arguments[MOST_ARGUMENTS], result;
    if (call->count > MOST_ARGUMENTS)
        end_run(machine, RUN_LOST);
    for (size_t i = 0; i < call->count && is_running(machine); i++)
        arguments[i] = run_code(machine, call->operands[i]);
    if (!is_running(machine))
        return concrete_unknown(0);
    const Target *target = target_of(machine, call);
    pass_watch(machine, call);
    if ((target->run && target->run(machine, call, arguments, &result)) ||
        ((target->of_one || target->of_two) && run_math(machine, target, call, arguments, &result)))
        return result;
    if (!target->coverage || machine->depth == DEEPEST_CALL)
        return call_unknown(machine, call, arguments);
    machine->calls[machine->depth++] = call;
    result = run_routine(machine, target->coverage, arguments, call->count);
    machine->depth--;
    return result;
}
