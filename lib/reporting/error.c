/* The last error, and the handler. */
#include "../cop_internal.h"

#if defined(COP_FREESTANDING)
#define THREAD_LOCAL
#elif defined(__GNUC__)
#define THREAD_LOCAL __thread
#elif defined(_MSC_VER)
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

/* Small cores have no atomic instructions, and a library call for them may take a lock. */
#if defined(__GNUC__) && !defined(COP_FREESTANDING)
#define LOAD(object) __atomic_load_n(&(object), __ATOMIC_SEQ_CST)
#define STORE(object, value) __atomic_store_n(&(object), value, __ATOMIC_SEQ_CST)
#else
#define LOAD(object) (object)
#define STORE(object, value) ((object) = (value))
#endif

typedef void (*handler_function)(const cop_error *, void *);

static THREAD_LOCAL cop_state state;

/* A handler and its user pointer change together, with no lock: a setter fills the slot that is
 * not in use and then advances the generation, and a reader that was overtaken reads again. */
static volatile struct {
    unsigned generation;
    handler_function handlers[2];
    void *users[2];
} slots;

cop_state *cop_state_(void)
{
    return &state;
}

void cop_clear_error(void)
{
    state.error.code = 0;
    state.error.op = state.error.param = "";
    state.error.index = -1;
    state.error.message[0] = '\0';
}

const cop_error *cop_last_error(void)
{
    if (!state.error.op)
        cop_clear_error();
    return &state.error;
}

void cop_set_error_handler(handler_function handler, void *user)
{
    unsigned next = LOAD(slots.generation) + 1;
    STORE(slots.handlers[next & 1], handler);
    STORE(slots.users[next & 1], user);
    STORE(slots.generation, next);
}

bool cop_call_handler_(void)
{
    handler_function handler;
    void *user;
    unsigned seen;
    do {
        seen = LOAD(slots.generation);
        handler = LOAD(slots.handlers[seen & 1]);
        user = LOAD(slots.users[seen & 1]);
    } while (seen != LOAD(slots.generation));
    if (handler)
        handler(&state.error, user);
    return handler != NULL;
}

void cop_blame_(ptrdiff_t index)
{
    state.blamed = index + 1;
}

int cop_stop_with_(int stop, int64_t first, int64_t second)
{
    state.numbers[0] = first;
    state.numbers[1] = second;
    return stop;
}

void cop_note_error_(int fault, const char *op, const char *name)
{
    state.error.code = cop_code_of(fault);
    state.error.op = op;
    state.error.param = name + (*name != '\0');
    state.error.index = state.blamed - 1;
    state.blamed = 0;
}

int32_t cop_record_quietly_(int fault, const char *op, const char *name)
{
    cop_note_error_(fault, op, name);
    state.error.message[0] = '\0';
    return -cop_code_of(fault);
}

int32_t cop_refuse_quietly_(int fault, const char *op, const char *name)
{
    int32_t result = cop_record_quietly_(fault, op, name);
    cop_call_handler_();
    return result;
}
