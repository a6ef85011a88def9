/* The files that `--save` keeps. */
#include <errno.h>
#include <string.h>

#include "fuzz/texts/texts.h"
#include "fuzz/unit_run.h"
#include "support/file.h"
#include "support/path.h"

/* The source is included by a relative path, so that the two can move together. */
static Setting setting_for(UnitRun *unit_run, const OpRun *run, const char *suffix)
{
    Arena *arena = unit_run->check.arena;
    const char *source = format_string(arena, "%s/%s",
                                       path_real(arena, path_parent(arena, unit_run->source.path)),
                                       path_name(unit_run->source.path)),
               *include = include_of(arena, path_from(arena, unit_run->survey->saved_in, source));
    Strings extras = {0};
    EACH (extra, unit_run->survey->run->extra_files) {
        if (!equal(path_real(arena, *extra), path_real(arena, source)))
            PUSH(arena, extras,
                 path_from(arena, unit_run->survey->saved_in, path_real(arena, *extra)));
    }
    return (Setting){include ? include : include_of(arena, unit_run->source.path),
                     format_string(arena, "%s-%s.%s", run->entrant->label, suffix,
                                   unit_run->check.unit->is_cxx ? "cpp" : "c"),
                     &unit_run->source.flags, extras};
}

static const char *save(UnitRun *unit_run, const Setting *setting, const char *text)
{
    Check *check = &unit_run->check;
    const char *path = path_join(check->arena, unit_run->survey->saved_in, setting->name);
    if (file_write(path, text, strlen(text)))
        return path;
    PUSH(check->arena, check->findings.failures,
         format_string(check->arena, "%s: not written: %s", path, strerror(errno)));
    return NULL;
}

void save_driver(UnitRun *unit_run, const OpRun *run)
{
    if (!unit_run->survey->saved_in)
        return;
    Setting setting = setting_for(unit_run, run, "driver");
    save(unit_run, &setting, saved_driver(unit_run->check.arena, run->blueprint, &setting));
}

const char *save_crash(UnitRun *unit_run, const OpRun *run, const Crash *crash, size_t number,
                       const char *finding)
{
    Arena *arena = unit_run->check.arena;
    if (!unit_run->survey->saved_in)
        return NULL;
    Setting setting = setting_for(unit_run, run, format_string(arena, "crash-%zu", number));
    return save(
        unit_run, &setting,
        reproducer_text(arena, run->blueprint, crash->values, crash->stop.end, finding, &setting));
}
