#include "project/rehearsal.h"

#include "findings/edits.h"
#include "support/file.h"

typedef struct {
    Arena arena;
    Run *run;
    Map new_texts;
    Buffers new_includes;
    pthread_mutex_t lock;
    Map own_bools; /* the real paths of the files that have one beside our header */
} Rehearsal;

/* A typedef or a macro, unless it stands for `_Bool`. */
static bool has_own_bool(Unit *unit)
{
    EACH (source, unit->sources) {
        if ((*source)->is_system || is_our_header(*source))
            continue;
        Lexer lexer = lexer_for(*source);
        bool is_in_typedef = false;
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
             token = lexer_next(&lexer)) {
            is_in_typedef = token_is(token, "typedef") ||
                            (is_in_typedef && !token_is(token, ";") && !token_is(token, "_Bool"));
            Lexer words = token.kind == TOKEN_DIRECTIVE ? lexer_in_directive(token) : lexer_of("");
            bool declares =
                (is_in_typedef && token_is(token, "bool") && token_is(lexer_peek(&lexer), ";")) ||
                (lexer_accept(&words, "define") && lexer_accept(&words, "bool") &&
                 !lexer_accept(&words, "_Bool"));
            if (declares &&
                !source_inactive_at(unit->arena, *source, span_of_token(*source, token).begin))
                return true;
        }
    }
    return false;
}

/* <stdbool.h> takes the place of such a `bool` with no error, and with another size. */
static Findings note_own_bool(void *context, Unit *unit, const Settings *settings,
                              const ParseRequest *request)
{
    (void)settings, (void)request;
    Rehearsal *rehearsal = context;
    if (unit->profile && !unit->is_cxx && has_own_bool(unit)) {
        pthread_mutex_lock(&rehearsal->lock);
        map_add(&rehearsal->arena, &rehearsal->own_bools, unit->sources.items[0]->path);
        pthread_mutex_unlock(&rehearsal->lock);
    }
    return (Findings){0};
}

/* A file that has changed meanwhile is left out: it will not be written. */
static Buffers texts_after(Arena *arena, const Diagnostics *fixes)
{
    FileChanges changes = combine_fixes(arena, fixes);
    Buffers texts = {0};
    EACH (change, changes) {
        Contents old = file_read_text(arena, change->path, MAX_SOURCE_SIZE);
        if (old.problem || change->saw_two_versions ||
            hash_bytes(old.data, old.size) != change->digest)
            continue;
        Text text = apply_edits(arena, old.data, (Extent){0, old.size}, change->edits.items,
                                change->edits.count);
        PUSH(arena, texts, (Buffer){change->path, text.data, text.size});
    }
    return texts;
}

static Jobs jobs_among(Arena *arena, const Jobs *jobs, const Map *paths)
{
    Jobs some = {0};
    EACH (job, *jobs) {
        if (map_get(paths, job->real_path))
            PUSH(arena, some, *job);
    }
    return some;
}

/* Leaves the run with no other files than these. */
static void narrow_to(Rehearsal *rehearsal, const Map *paths)
{
    Schedule *schedule = &rehearsal->run->schedule;
    schedule->first = jobs_among(&rehearsal->arena, &schedule->first, paths);
    schedule->fragments = jobs_among(&rehearsal->arena, &schedule->fragments, paths);
}

/* What is wrong with each of the run's files, by its real path. */
static Map errors_of(Rehearsal *rehearsal, bool is_after_fixes, bool is_strict)
{
    Run *run = rehearsal->run;
    run->new_texts = is_after_fixes ? rehearsal->new_texts : (Map){0};
    run->new_includes = is_after_fixes ? rehearsal->new_includes : (Buffers){0};
    run->is_strict = is_strict;
    rehearsal->own_bools = (Map){0};
    run_pass(run);
    Map errors = {0};
    EACH (job, run->plan.jobs) {
        const char *error = map_get(&rehearsal->own_bools, job->real_path)
                                ? "it has a `bool` of its own, which <stdbool.h> would replace"
                                : map_get(&run->failed, job->real_path);
        if (error)
            map_put(&rehearsal->arena, &errors, job->real_path,
                    copy_string(&rehearsal->arena, error));
    }
    return errors;
}

static void open_rehearsal(Rehearsal *rehearsal, const Run *run, const Diagnostics *fixes)
{
    Arena *arena = &rehearsal->arena;
    RunOptions options = run->options;
    options.visitor = (Visitor){note_own_bool, rehearsal};
    options.inference.roots = (Strings){0};
    pthread_mutex_init(&rehearsal->lock, NULL);
    rehearsal->run = run_open(arena, &options);
    Buffers texts = texts_after(arena, fixes);
    EACH (text, texts) {
        map_put(arena, &rehearsal->new_texts, text->path, text);
        if (is_header(text->path) || map_get(&rehearsal->run->schedule.fragment_paths, text->path))
            PUSH(arena, rehearsal->new_includes, *text);
    }
    if (rehearsal->new_includes.count == 0)
        narrow_to(rehearsal, &rehearsal->new_texts);
}

/* Clang may not have read a file without errors before, say in GCC's own headers. Such a file is
 * only held to what any run asks of it. */
Breakages rehearse(Arena *arena, const Run *run, const Diagnostics *fixes)
{
    Rehearsal rehearsal = {0};
    open_rehearsal(&rehearsal, run, fixes);
    Map after = errors_of(&rehearsal, true, true);
    narrow_to(&rehearsal, &after);
    Map before = errors_of(&rehearsal, false, true);
    narrow_to(&rehearsal, &before);
    errors_of(&rehearsal, true, false);
    Breakages breakages = {0};
    EACH (job, rehearsal.run->plan.jobs) {
        const char *path = job->real_path,
                   *error = map_get(map_get(&before, path) ? &rehearsal.run->failed : &after, path);
        if (error && !map_get(&run->failed, path))
            PUSH(arena, breakages, (Breakage){copy_string(arena, path), copy_string(arena, error)});
    }
    run_close(rehearsal.run);
    pthread_mutex_destroy(&rehearsal.lock);
    arena_free(&rehearsal.arena);
    return breakages;
}
