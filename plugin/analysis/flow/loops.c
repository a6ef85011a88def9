/* Finds a routine's loops, however they are written, and the variables that each changes. */
#include "analysis/flow/routine.h"

typedef VEC(size_t) Numbers;

typedef struct {
    Arena *keep, scratch;
    Routine *routine;
    Numbers *sources; /* of the jumps to each block */
    Map changes;      /* by loop and slot */
} Finder;

static Loop *outermost(Loop *loop)
{
    while (loop->outer)
        loop = loop->outer;
    return loop;
}

/* Goes backwards from the jumps back to the header. The loops within are already known. */
static bool find_members(Finder *finder, size_t header)
{
    Numbers waiting = {0};
    EACH (source, finder->sources[header]) {
        if (*source >= header)
            PUSH(&finder->scratch, waiting, *source);
    }
    if (waiting.count == 0)
        return true;
    Loop *loop = finder->routine->blocks[header].loop = NEW(finder->keep, Loop);
    loop->header = header;
    while (waiting.count > 0) {
        size_t number = waiting.items[--waiting.count];
        RoutineBlock *block = &finder->routine->blocks[number];
        Loop *inner = block->loop ? outermost(block->loop) : NULL;
        if (number < header)
            return false;
        if (inner == loop)
            continue;
        *(inner ? &inner->outer : &block->loop) = loop;
        EACH (source, finder->sources[inner ? inner->header : number])
            PUSH(&finder->scratch, waiting, *source);
    }
    return true;
}

static bool is_variable(const Code *code, int64_t slot)
{
    return code->kind == CODE_VARIABLE && code->number == slot;
}

static Change change_by(const Code *set, bool ends_round)
{
    const Code *value = set->operands[0];
    Change change = {(size_t)set->number, CHANGE_ANY, 0};
    if (value->count != 2 || !is_variable(value->operands[0], set->number))
        return change;
    int64_t step = value->operands[1]->kind == CODE_CONSTANT ? value->operands[1]->number : 0;
    bool adds = value->kind == CODE_OPERATION &&
                (value->op == OPERATOR_ADD || value->op == OPERATOR_SUBTRACT);
    if (value->kind == CODE_INDEX)
        change.kind = CHANGE_MOVES_POINTER;
    else if (adds && ends_round && step > 0 && value->type.category == TYPE_INTEGER)
        change = (Change){change.slot, CHANGE_COUNTS, value->op == OPERATOR_ADD ? step : -step};
    return change;
}

/* Whether the block has the loop's only jump back. */
static bool ends_each_round(const Finder *finder, const Loop *loop, size_t number)
{
    EACH (source, finder->sources[loop->header]) {
        if (*source >= loop->header && *source != number)
            return false;
    }
    return finder->routine->blocks[number].loop == loop;
}

static void note_changes(Finder *finder, size_t number, const Code *code)
{
    for (size_t i = 0; i < code->count; i++)
        note_changes(finder, number, code->operands[i]);
    for (Loop *loop = finder->routine->blocks[number].loop; code->kind == CODE_SET && loop;
         loop = loop->outer) {
        const uintptr_t key[] = {(uintptr_t)loop, (uintptr_t)code->number};
        Change **known = MAP_SLOT(&finder->scratch, &finder->changes, key, Change *);
        Change change = change_by(code, ends_each_round(finder, loop, number));
        if (!*known) {
            *known = NEW(finder->keep, Change);
            PUSH(finder->keep, loop->changes, *known);
        } else if ((*known)->kind != CHANGE_MOVES_POINTER || change.kind != CHANGE_MOVES_POINTER) {
            change.kind = CHANGE_ANY;
        }
        **known = change;
    }
}

static void add_member(Finder *finder, size_t number)
{
    const RoutineBlock *block = &finder->routine->blocks[number];
    Loop *whole = &finder->routine->whole, *loop = block->loop;
    if (loop && loop->header == number) {
        Loop *outer = loop->outer ? loop->outer : whole;
        PUSH(finder->keep, outer->members, number);
    }
    loop = loop ? loop : whole;
    PUSH(finder->keep, loop->members, number);
    EACH (code, block->codes)
        note_changes(finder, number, *code);
    if (block->code)
        note_changes(finder, number, block->code);
}

static size_t depth_of(const Loop *loop)
{
    size_t depth = 0;
    for (; loop; loop = loop->outer)
        depth++;
    return depth;
}

bool find_loops(Arena *keep, Routine *routine)
{
    enum { DEEPEST = 64 };
    Finder finder = {.keep = keep, .routine = routine};
    finder.sources = NEW_ARRAY(&finder.scratch, Numbers, routine->block_count);
    for (size_t i = 0; i < routine->block_count; i++) {
        EACH (jump, routine->blocks[i].jumps)
            PUSH(&finder.scratch, finder.sources[jump->to], i);
    }
    bool is_regular = true;
    for (size_t i = routine->block_count; is_regular && i-- > 0;)
        is_regular = find_members(&finder, i);
    for (size_t i = 0; is_regular && i < routine->block_count; i++) {
        is_regular = depth_of(routine->blocks[i].loop) <= DEEPEST;
        add_member(&finder, i);
    }
    arena_free(&finder.scratch);
    return is_regular;
}
