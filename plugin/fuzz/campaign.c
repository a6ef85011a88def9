#include "fuzz/campaign.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "fuzz/running/workshop.h"
#include "fuzz/unit_run.h"
#include "support/file.h"
#include "support/path.h"

static bool make_folders(Arena *arena, const char *path)
{
    const char *parent = path_parent(arena, path);
    return file_is_folder(path) ||
           ((!parent || make_folders(arena, parent)) && mkdir(path, 0777) == 0);
}

/* Returns why no op can be run, or NULL. The workshop is then open. */
static const char *prepare(Survey *survey)
{
    Arena *arena = &survey->arena;
    const char *lack = lacking_tool(arena, COP_LLVM_ROOT, COP_CLANG_RESOURCE_DIR),
               *folder = survey->options->save;
    if (lack)
        return lack;
    if (folder && !make_folders(arena, path_absolute(arena, folder)))
        return format_string(arena, "%s: nothing can be saved there: %s", folder, strerror(errno));
    survey->saved_in = folder ? path_real(arena, folder) : NULL;
    survey->linker.link_flags = link_flags_in(arena, &survey->run->flags);
    return workshop_open(count_threads(survey->run, SIZE_MAX))
               ? NULL
               : format_string(arena, "no temporary folder can be made: %s", strerror(errno));
}

static void add_counts(Project *project, const Survey *survey)
{
    CallCounts *calls = NEW(&project->arena, CallCounts);
    EACH (entrant, survey->entrants) {
        CallCount count = (*entrant)->calls;
        count.op = copy_string(&project->arena, count.op);
        PUSH(&project->arena, *calls, count);
    }
    project->findings.calls = calls;
    EACH (glob, survey->options->ops) {
        bool is_matched = false;
        EACH (count, *calls)
            is_matched = is_matched || matches_any_glob(&(Strings){glob, 1, 1}, count->op);
        if (!is_matched)
            project_add_failure(
                project, format_string(&project->arena,
                                       "--ops '%s' matches no op that these files define", *glob));
    }
}

void fuzz_pass(Run *run, const FuzzOptions *options)
{
    Survey survey = {.options = options,
                     .run = &run->options,
                     .linker.lock = PTHREAD_MUTEX_INITIALIZER,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    run->options.visitor = (Visitor){survey_unit, &survey};
    run_pass(run);
    finish_survey(&survey);
    const char *problem = prepare(&survey);
    if (problem) {
        project_add_failure(&run->project, problem);
    } else {
        survey.shows_progress = run->options.shows_progress;
        run->options.shows_progress = false;
        run->options.visitor.visit = fuzz_unit;
        show_progress(&survey, 0);
        run_pass(run);
        run->options.shows_progress = survey.shows_progress;
        fputs(survey.shows_progress ? "\r\033[K" : "", stderr);
        workshop_close();
        add_counts(&run->project, &survey);
    }
    run->options.visitor = (Visitor){0};
    arena_free(&survey.linker.arena);
    arena_free(&survey.arena);
}
