/* The last error, the handler, and what a refusal does. */
#include "cop_internal.h"

#ifdef COP_FREESTANDING
#define THREAD_LOCAL
#else
#include <stdio.h>
#include <stdlib.h>
#if defined(__GNUC__)
#define THREAD_LOCAL __thread
#elif defined(_MSC_VER)
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif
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

/* A check writes its details at this offset of the message, and cop_refuse_ moves them up against
 * the names, which are cut to fit before it. */
enum { DETAILS = 230, CODE_ROOM = sizeof " (E80000)" };

static THREAD_LOCAL cop_error last_error;
static THREAD_LOCAL cop_kind_ last_kind;

/* A handler and its user pointer change together, with no lock: a setter fills the slot that is
 * not in use and then advances the generation, and a reader that was overtaken reads again. */
static volatile unsigned generation;
static volatile handler_function handlers[2];
static void *volatile users[2];

const cop_error *cop_last_error(void)
{
    if (!last_error.op) {
        last_error.op = last_error.param = "";
        last_error.index = -1;
    }
    return &last_error;
}

void cop_set_error_handler(handler_function handler, void *user)
{
    unsigned next = LOAD(generation) + 1;
    STORE(handlers[next & 1], handler);
    STORE(users[next & 1], user);
    STORE(generation, next);
}

static bool call_handler(void)
{
    handler_function handler;
    void *user;
    unsigned seen;
    do {
        seen = LOAD(generation);
        handler = LOAD(handlers[seen & 1]);
        user = LOAD(users[seen & 1]);
    } while (seen != LOAD(generation));
    if (handler)
        handler(&last_error, user);
    return handler != NULL;
}

cop_writer cop_begin_fault_(cop_kind_ kind, int32_t code, int64_t index)
{
    cop_writer line;
    line.next = last_error.message + DETAILS;
    line.last = last_error.message + sizeof last_error.message - CODE_ROOM;
    last_kind = kind;
    last_error.code = code;
    last_error.index = index;
    *line.next = '\0';
    return line;
}

int32_t cop_fault_(cop_kind_ kind, int32_t code, int64_t index, const char *format, ...)
{
    cop_writer line = cop_begin_fault_(kind, code, index);
    va_list arguments;
    va_start(arguments, format);
    cop_vwrite_(&line, format, arguments);
    va_end(arguments);
    return code;
}

void cop_blame_element_(int64_t index)
{
    last_error.index = index;
}

int32_t cop_check_null_(cop_kind_ kind, int64_t index)
{
#define ROW(name, value, family, presence) | (uint32_t)COP_OPTIONAL_##name##_ << (value)
    if (cop_set_has(0 COP_KINDS_(ROW), (uint32_t)kind))
        return 0;
#undef ROW
    return cop_fault_(kind, COP_ERROR_MISSING, index, "pointer is NULL, expected a value");
}

static const char *role_of(cop_kind_ kind)
{
    /* The kinds' values are grouped by role. */
    if (kind <= COP_KIND_DYNAMIC_INPUT_)
        return "input";
    if (kind <= COP_KIND_DYNAMIC_OUTPUT_)
        return "output";
    if (kind < COP_KIND_KERNEL_NAME_)
        return "attribute";
    return kind == COP_KIND_KERNEL_NAME_ ? "kernel name" : "parameter";
}

static void complete_error(const char *op, const char *param)
{
    cop_writer line;
    line.next = last_error.message;
    line.last = last_error.message + DETAILS - 1;
    last_error.op = op;
    last_error.param = param;
    cop_write_(&line, *param ? "%s: %s '%s': " : "%s: ", op, role_of(last_kind), param);
    if (last_error.index >= 0)
        cop_write_(&line, "element %d: ", last_error.index);
    for (const char *detail = last_error.message + DETAILS; *detail; detail++)
        *line.next++ = *detail;
    line.last = last_error.message + sizeof last_error.message - 1;
    cop_write_(&line, " (E%d)", (int64_t)last_error.code);
}

int32_t cop_refuse_(const char *op, const char *param)
{
    int32_t code = last_error.code; /* the handler may call ops that overwrite it */
    complete_error(op, param);
    call_handler();
    return code;
}

void cop_refuse_void_(const char *op, const char *param)
{
    complete_error(op, param);
    if (call_handler())
        return;
#ifndef COP_FREESTANDING
    fprintf(stderr, "%s\n", last_error.message);
    abort();
#elif defined(__GNUC__)
    __builtin_trap();
#else
    for (;;)
        (void)generation;
#endif
}

int32_t cop_refuse_or_abort_(const char *op, const char *param)
{
    int32_t code = last_error.code;
    cop_refuse_void_(op, param);
    return code;
}
