/* check-op-params explain */
#include "cli/commands.h"
#include "cli/output.h"
#include "contract/meaning/describe.h"
#include "contract/meaning/layouts.h"
#include "rules/rules.h"

#define ROW(name, code, meaning) {"COP_ERROR_" #name, #code, meaning},
static const struct {
    const char *name, *code, *meaning;
} ERRORS[] = {COP_ERRORS_(ROW)};

static void list_all(void)
{
    puts("Rules:");
    for (size_t i = 0; rule_at(i); i++)
        printf("  %-29s %-8s %s\n", rule_at(i)->id, level_name(rule_at(i)->level),
               rule_at(i)->summary);
    puts("\nKinds:");
    for (size_t i = 0; i < KIND_COUNT; i++)
        printf("  %-29s %s\n", KINDS[i].name, kind_accepted_types(&KINDS[i]));
    puts("\nKeys:");
    for (size_t i = 0; i < KEY_COUNT; i++)
        printf("  %-12s %s\n", KEYS[i].name, KEYS[i].meaning);
    puts("\nFunctions:");
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        printf("  %s\n      %s\n", BUILTINS[i].usage, BUILTINS[i].meaning);
    printf("\nLayouts:\n  %s\n", LAYOUT_MACRO);
    puts("\nError codes:");
    for (size_t i = 0; i < COUNT(ERRORS); i++)
        printf("  E%s  %s\n", ERRORS[i].code, ERRORS[i].meaning);
}

static bool explain(Arena *arena, const char *topic)
{
    const Rule *rule = rule_named(
        starts_with(topic, RULE_PREFIX) ? topic : format_string(arena, RULE_PREFIX "%s", topic));
    if (rule) {
        printf("%s (default: %s)\n\n%s\n\n%s\n", rule->id, level_name(rule->level), rule->summary,
               rule->explanation);
        return true;
    }
    if (kind_named(topic)) {
        puts(describe_kind(arena, kind_named(topic), ""));
        return true;
    }
    if (is_one_of(topic, LAYOUT_MACRO " layout")) {
        puts(describe_layouts(arena));
        return true;
    }
    if (key_named(topic) != KEY_COUNT) {
        puts(describe_key(arena, key_named(topic)));
        return true;
    }
    if (builtin_named(topic)) {
        printf("%s\n\n%s\n", builtin_named(topic)->usage, builtin_named(topic)->meaning);
        return true;
    }
    /* An op returns minus the code. */
    const char *code = topic + (*topic == 'E' || *topic == 'e' || *topic == '-');
    for (size_t i = 0; i < COUNT(ERRORS); i++) {
        if (equal(code, ERRORS[i].code) || equal(topic, ERRORS[i].name)) {
            printf("E%s (%s): %s.\n\ncop_last_error()->message gives the value and the limit.\n",
                   ERRORS[i].code, ERRORS[i].name, ERRORS[i].meaning);
            return true;
        }
    }
    return false;
}

int command_explain(Arena *arena, const Strings *arguments)
{
    if (arguments->count == 0)
        list_all();
    EACH (topic, *arguments) {
        if (!explain(arena, *topic))
            return complain("'%s' is no rule, kind, key, function or error code; '" PROGRAM
                            " explain' lists them",
                            *topic);
    }
    return STATUS_CLEAN;
}
