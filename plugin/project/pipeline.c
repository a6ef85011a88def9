#include "project/pipeline.h"

#include "support/path.h"

const char *requests_for_file(Arena *arena, Toolchain *toolchain, const Config *config,
                              const Commands *commands, Buffer file, Requests *requests)
{
    Map keys = {0};
    EACH (command, *commands) {
        Flags *flags = NEW(arena, Flags);
        *flags = flags_for(arena, toolchain, command, config, file.path);
        if (!flags->language)
            continue;
        if (flags->problem)
            return flags->problem;

        /* A quoted include is looked for beside the name that the build uses, which may be a link.
         */
        Buffer main = {command->is_borrowed ? file.path : command->file, file.text, file.size};
        const char *key =
            format_string(arena, "%s\n%s", path_parent(arena, main.path), flags_key(arena, flags));
        if (map_add(arena, &keys, key))
            PUSH(arena, *requests, (ParseRequest){.flags = flags, .main = main});
    }
    return NULL;
}

Settings settings_for(Settings run, const ParseRequest *request)
{
    run.is_auto_injected = request->flags->is_auto_injected;
    return run;
}

bool follows_calls(const Unit *unit, const Settings *settings)
{
    return is_any_on(settings, RULE_BODY_PREFIX, unit->sources.items[0]) ||
           is_any_on(settings, RULE_MISSING_ANNOTATION, unit->sources.items[0]);
}
