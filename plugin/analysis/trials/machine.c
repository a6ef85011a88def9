/* Runs blocks, and guesses where a branch cannot be worked out. */
#include "analysis/trials/machine.h"

#include <math.h>

#include "contract/meaning/constants.h"

enum {
    TAKEN = 1,
    TAKEN_WITHOUT_FAULT = 2,
    MOST_HINTS_OF_BLOCK = 4,
    MOST_BYTES = 1 << 21 /* of one run */
};

void machine_open(Machine *machine, Arena *arena, const Assumptions *assumptions,
                  const Routine *routine)
{
    machine->memory = (Memory){.arena = arena, .assumptions = assumptions};
    machine->analysis = analysis_of(assumptions->unit);
    memory_open(&machine->memory);
    machine->op = coverage_of(machine, routine);
}

void machine_close(Machine *machine)
{
    arena_free(&machine->memory.scratch);
}

Coverage *coverage_of(Machine *machine, const Routine *routine)
{
    Arena *arena = machine->memory.arena;
    Coverage *coverage = MAP_SLOT(arena, &machine->coverages, routine, Coverage);
    if (!coverage->routine)
        *coverage = (Coverage){routine, NEW_ARRAY(arena, struct BlockMarks, routine->block_count)};
    return coverage;
}

void end_run(Machine *machine, RunState state)
{
    machine->outcome.state = is_running(machine) ? state : machine->outcome.state;
}

/* ---- Hints ---------------------------------------------------------------------------------- */

static bool compares_as(int64_t left, Operator op, int64_t right)
{
    return order_meets((left > right) - (left < right), op);
}

static const Input *some_input(const Memory *memory, InputSet inputs, uint64_t dice)
{
    for (uint64_t skipped = dice % (uint64_t)__builtin_popcountll(inputs); skipped > 0; skipped--)
        inputs &= inputs - 1;
    return memory->by_bit[__builtin_ctzll(inputs)];
}

/* A side that is no plain copy of an input is taken to move with it, one for one. */
Hint hint_to_turn(Machine *machine, const Comparison *comparison, uint64_t dice)
{
    Concrete left = comparison->left, right = comparison->right;
    bool moves_left =
        !left.origin != !right.origin ? left.origin : left.inputs && (!right.inputs || dice % 2);
    Concrete moved = moves_left ? left : right, other = moves_left ? right : left;
    const Input *input = origin_of(&machine->memory, moved);
    if (input && input->type.category == TYPE_POINTER)
        return (Hint){input, moved.kind != CONCRETE_POINTER};
    if (!moved.inputs || left.kind != CONCRETE_INTEGER || right.kind != CONCRETE_INTEGER ||
        other.integer != (int32_t)other.integer || moved.integer != (int32_t)moved.integer)
        return (Hint){0};
    bool held = compares_as(left.integer, comparison->op, right.integer);
    int64_t wanted = other.integer;
    for (int64_t step = 1; compares_as(moves_left ? wanted : left.integer, comparison->op,
                                       moves_left ? right.integer : wanted) == held;
         step = -2)
        wanted += step;
    if (input)
        return (Hint){input, wanted};
    input = some_input(&machine->memory, moved.inputs, dice / 2);
    return (Hint){input, (int32_t)chosen_value(&machine->memory, input) + wanted - moved.integer};
}

static void add_hint(Machine *machine, const Comparison *comparison)
{
    Hint hint = hint_to_turn(machine, comparison, machine->memory.run);
    if (hint.input && machine->outcome.hint_count < MOST_HINTS)
        machine->hints[machine->outcome.hint_count++] = hint;
}

static void hint_at_other_jumps(Machine *machine, const RoutineBlock *block,
                                struct BlockMarks *marks, const Comparison *test)
{
    if (marks->hinted_in == machine->memory.run ||
        marks->hints >= MOST_HINTS_OF_BLOCK * block->jumps.count)
        return;
    marks->hinted_in = machine->memory.run;
    for (size_t i = 0; i < block->jumps.count; i++) {
        Comparison with_case = {test->left, concrete_integer(block->jumps.items[i].least, 0),
                                OPERATOR_EQUAL};
        if (marks->taken[i] & TAKEN_WITHOUT_FAULT ||
            (block->exit == EXIT_BRANCH && marks->taken[i] && machine->outcome.mishap_count > 0))
            continue;
        marks->hints++;
        add_hint(machine, block->exit == EXIT_SWITCH ? &with_case : test);
    }
}

/* ---- Branches ------------------------------------------------------------------------------- */

static bool is_in_loop(const RoutineBlock *block, const Loop *loop)
{
    const Loop *own = block->loop;
    while (own && own != loop)
        own = own->outer;
    return own != NULL;
}

static bool is_failure(const RoutineBlock *block)
{
    return block->exit == EXIT_STOP ||
           (block->exit == EXIT_RETURN && block->code && block->code->is_error);
}

bool is_ordinary(Machine *machine, Concrete value)
{
    machine->has_guessed |= value.is_hidden_field;
    return value.is_hidden_field && !machine->memory.call->is_peculiar;
}

/* A guess never decides how many rounds a loop has, and it leans away from a failure. Two guesses
 * about one thing may contradict each other, so nothing is concluded after those. */
static size_t guess(Machine *machine, const RoutineBlock *block, Doubts doubts)
{
    const RoutineBlock *blocks = machine->frame->coverage->routine->blocks;
    Outcome *outcome = &machine->outcome;
    if (outcome->first_guess && outcome->first_guess != block &&
        outcome->doubted & doubts & ~ELEMENT_DOUBTS)
        doubts = ALL_DOUBTS;
    outcome->first_guess =
        outcome->first_guess || !(doubts & ~ELEMENT_DOUBTS) ? outcome->first_guess : block;
    outcome->doubted |= doubts;
    machine->has_guessed = true;
    EACH (jump, block->jumps) {
        if (block->loop && !is_in_loop(&blocks[jump->to], block->loop) &&
            !is_failure(&blocks[jump->to]))
            end_run(machine, RUN_LOST);
    }
    const uint64_t key[] = {machine->memory.call->seed, (uint64_t)(block - blocks)};
    size_t way = (size_t)(hash_bytes(key, sizeof key) >> 16) % block->jumps.count;
    return is_failure(&blocks[block->jumps.items[way].to]) ? (way + 1) % block->jumps.count : way;
}

static size_t way_taken(const RoutineBlock *block, Concrete value)
{
    if (block->exit == EXIT_BRANCH)
        return value.kind == CONCRETE_REAL ? !islessgreater(value.real, 0) && !isnan(value.real)
                                           : !value.object && !value.integer;
    size_t way = 0;
    while (way + 1 < block->jumps.count && (value.integer < block->jumps.items[way].least ||
                                            value.integer > block->jumps.items[way].most))
        way++;
    return way;
}

static size_t branch(Machine *machine, const RoutineBlock *block, struct BlockMarks *marks)
{
    Outcome *outcome = &machine->outcome;
    Concrete value = block->code ? run_code(machine, block->code) : concrete_unknown(ALL_DOUBTS);
    if (block->exit == EXIT_SWITCH && is_ordinary(machine, value))
        return block->jumps.count - 1;
    if (value.kind == CONCRETE_UNKNOWN || block->exit == EXIT_ANY)
        return guess(machine, block, block->exit == EXIT_ANY ? ALL_DOUBTS : value.doubts);
    size_t way = way_taken(block, value);
    if (!marks->taken)
        marks->taken = NEW_ARRAY(machine->memory.arena, unsigned char, block->jumps.count);
    unsigned char mark = outcome->mishap_count > 0 ? TAKEN : TAKEN | TAKEN_WITHOUT_FAULT;
    machine->jumps_taken += !marks->taken[way];
    outcome->has_new_coverage |= (marks->taken[way] & mark) != mark;
    marks->taken[way] |= mark;
    if (value.kind == CONCRETE_POINTER)
        value.inputs =
            value.origin ? bit_of_input(&machine->memory, origin_of(&machine->memory, value)) : 0;
    if (!value.inputs)
        return way;
    outcome->decisive |= value.inputs;
    bool compares = block->code->kind == CODE_OPERATION && operator_compares(block->code->op);
    outcome->last_test = compares ? machine->comparison
                                  : (Comparison){value, concrete_integer(0, 0), OPERATOR_NOT_EQUAL};
    if (!compares)
        trace(machine, value);
    for (size_t i = 0; machine->traced && block->exit == EXIT_SWITCH && i + 1 < block->jumps.count;
         i++) {
        const Jump *jump = &block->jumps.items[i];
        trace(machine,
              (Concrete){.formula = symbolic_constant(&machine->analysis->algebra, jump->least)});
        note_name(machine, value, jump->least, jump->name);
    }
    hint_at_other_jumps(machine, block, marks, &outcome->last_test);
    return way;
}

/* ---- Routines ------------------------------------------------------------------------------- */

/* What a loop changes has no one formula. */
static void forget_formulas(Machine *machine, const Loop *loop)
{
    EACH (change, loop->changes)
        machine->frame->slots[(*change)->slot].formula = NULL;
}

static Concrete run_blocks(Machine *machine)
{
    const Coverage *coverage = machine->frame->coverage;
    const RoutineBlock *blocks = coverage->routine->blocks;
    const Loop *entered = NULL;
    for (size_t number = 0; is_running(machine);) {
        const RoutineBlock *block = &blocks[number];
        if (machine->outcome.steps++ > machine->most_steps ||
            machine->memory.scratch.total > MOST_BYTES)
            end_run(machine, RUN_TOO_LONG);
        if (machine->traced && block->loop && block->loop->header == number)
            forget_formulas(machine, block->loop);
        for (size_t i = 0; i < block->codes.count && is_running(machine); i++)
            run_code(machine, block->codes.items[i]);
        if (block->exit == EXIT_RETURN && block->code && is_running(machine)) {
            Concrete result = run_code(machine, block->code);
            if (machine->depth == 0 && block->code->is_error)
                end_run(machine, RUN_FAILED);
            return result;
        }
        if (block->exit == EXIT_RETURN || !is_running(machine))
            break;
        if (block->jumps.count == 0) {
            end_run(machine, RUN_FAILED);
            break;
        }
        size_t way =
            block->exit == EXIT_JUMP ? 0 : branch(machine, block, &coverage->blocks[number]);
        size_t next = block->jumps.items[way].to;
        machine->outcome.has_idle_loop |=
            entered && blocks[next].loop != entered && !is_in_loop(&blocks[next], entered);
        bool enters = blocks[next].loop && blocks[next].loop->header == next && next > number;
        entered = enters ? blocks[next].loop
                  : block->codes.count == 0 && next > number && blocks[next].loop == entered
                      ? entered
                      : NULL;
        number = next;
    }
    return concrete_unknown(0);
}

Concrete run_routine(Machine *machine, Coverage *coverage, const Concrete *arguments, size_t count)
{
    const Routine *routine = coverage->routine;
    Memory *memory = &machine->memory;
    Frame frame = {coverage, NEW_ARRAY(&memory->scratch, Concrete, routine->slots.count),
                   NEW_ARRAY(&memory->scratch, Object *, routine->local_count)},
          *outer = machine->frame;
    machine->outcome.steps += (long)routine->slots.count;
    for (size_t i = 0; i < count && i < routine->param_count; i++) {
        frame.slots[i] = arguments[i];
        if (routine->slots.items[i].category != TYPE_STRUCT || !outer)
            continue;
        Object *given = arguments[i].object
                            ? struct_at(memory, arguments[i].object, arguments[i].integer)
                            : NULL;
        frame.slots[i] = given ? pointer_to(new_object(memory))
                               : concrete_unknown(doubts_behind(memory, arguments[i]));
        frame.slots[i].formula = arguments[i].formula;
        if (given)
            copy_object(memory, frame.slots[i].object, given);
    }
    machine->frame = &frame;
    Concrete result = run_blocks(machine);
    machine->frame = outer;
    return result;
}

bool machine_run(Machine *machine, Call *call, Doubts doubted)
{
    Memory *memory = &machine->memory;
    const Routine *routine = machine->op->routine;
    memory_reset(memory);
    memory->call = call;
    machine->outcome = (Outcome){.doubted = doubted};
    machine->regions.count = 0;
    for (size_t i = 0; i < machine->watch_count; i++)
        machine->watches[i] =
            (Watch){machine->watches[i].outer, machine->watches[i].inner, false, false, 0};
    if (!find_regions(machine))
        return false;
    Concrete *arguments = NEW_ARRAY(&memory->scratch, Concrete, routine->param_count);
    for (size_t i = 0; i < routine->param_count; i++) {
        Object *param = in_this_run(memory, memory->params[i]);
        Scalar type = routine->slots.items[i];
        arguments[i] =
            type.category == TYPE_STRUCT ? pointer_to(param) : read_cell(memory, param, 0, type);
        arguments[i].formula = machine->traced ? param->address : NULL;
    }
    run_routine(machine, machine->op, arguments, routine->param_count);
    end_run(machine, RUN_SUCCEEDED);
    finish_judging(machine);
    return true;
}
