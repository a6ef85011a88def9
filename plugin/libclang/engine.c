#include "libclang/engine.h"

#include <clang-c/Index.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "support/file.h"
#include "support/process.h"

typedef struct {
    Arena arena;
    void (*work)(void *data);
    void *data;
} Start;

/* libclang recovers from a crash in a signal handler. After a stack overflow, that handler needs a
 * stack of its own, so parsing stays on our threads, which have one. */
void engine_start(void)
{
    process_keep_environment();
    setenv("LIBCLANG_NOTHREADS", "1", 1);

    /* Clang refuses values of it that GCC takes, and no finding depends on the date. */
    unsetenv("SOURCE_DATE_EPOCH");
    clang_disposeIndex(clang_createIndex(0, 0));
    struct sigaction action;
    if (sigaction(SIGSEGV, NULL, &action) == 0) {
        action.sa_flags |= SA_ONSTACK;
        sigaction(SIGSEGV, &action, NULL);
    }
}

static void *run_with_signal_stack(void *data)
{
    Start start = *(Start *)data;
    stack_t stack = {.ss_size = MIB / 4}, previous;
    stack.ss_sp = arena_alloc(&start.arena, stack.ss_size);
    sigaltstack(&stack, &previous);
    start.work(start.data);
    sigaltstack(&previous, NULL);
    arena_free(&start.arena);
    return NULL;
}

bool engine_thread(pthread_t *thread, void (*work)(void *data), void *data)
{
    Arena arena = {0};
    Start *start = NEW(&arena, Start);
    *start = (Start){arena, work, data};

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 16 * MIB);
    pthread_attr_setguardsize(&attributes, MIB);
    bool started = pthread_create(thread, &attributes, run_with_signal_stack, start) == 0;
    pthread_attr_destroy(&attributes);
    if (!started)
        arena_free(&arena);
    return started;
}

void engine_run(void (*work)(void *data), void *data)
{
    pthread_t thread;
    if (engine_thread(&thread, work, data))
        pthread_join(thread, NULL);
    else
        work(data);
}

bool engine_accepts(const Strings *flags)
{
    struct CXUnsavedFile empty = {"/check-op-params-probe.c", "", 0};
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit tu = NULL;
    bool accepts =
        clang_parseTranslationUnit2(index, empty.Filename, flags->items, (int)flags->count, &empty,
                                    1, 0, &tu) == CXError_Success;
    for (unsigned i = 0; accepts && i < clang_getNumDiagnostics(tu); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(tu, i);
        accepts = clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error;
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeTranslationUnit(tu);
    clang_disposeIndex(index);
    return accepts;
}

const char *engine_version(Arena *arena)
{
    CXString version = clang_getClangVersion();
    const char *copy = copy_string(arena, clang_getCString(version));
    clang_disposeString(version);
    return copy;
}

/* The advice outlasts the block, on the thread's heap, and costs no memory until that is used. */
void engine_expect_large_unit(void)
{
    const size_t size = 30 * MIB;
    void *block = aligned_alloc(MIB, size);
    if (block)
        madvise(block, size, MADV_HUGEPAGE);
    free(block);
}
