/* The bits of C that drivers and reproducers share. */
#include <inttypes.h>
#include <string.h>

#include "fuzz/texts/texts.h"

const char *include_of(Arena *arena, const char *path)
{
    if (strpbrk(path, "\r\n") || ends_with(path, "\\"))
        return NULL;
    if (!strchr(path, '"'))
        return format_string(arena, "\"%s\"", path);
    return *path == '/' && !strchr(path, '>') ? format_string(arena, "<%s>", path) : NULL;
}

const char *string_literal(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    for (const char *c = string; c && *c; c++)
        text_format(&text, *c < ' ' || *c > '~' || strchr("\"\\?", *c) ? "\\%03o" : "%c",
                    (unsigned char)*c);
    return string ? format_string(arena, "\"%s\"", text_string(&text)) : "0";
}

const char *integer_literal(Arena *arena, int64_t number)
{
    return number == INT64_MIN ? "(-9223372036854775807 - 1)"
                               : format_string(arena, "%" PRId64, number);
}

const char *enumerator_name(Unit *unit, const Type *type, int64_t value)
{
    Enumerators all =
        type->category == TYPE_ENUM ? unit->reader->enumerators(unit, type) : (Enumerators){0};
    EACH (enumerator, all) {
        if (enumerator->value == value)
            return enumerator->name;
    }
    return NULL;
}

static void add_shell_word(Text *text, const char *word)
{
    text_add(text, " ");
    for (const char *c = shell_word(text->arena, word); *c; c++)
        text_append(text, *c == '\n' || *c == '\r' ? " " : c, 1);
}

const char *opening_comment(Arena *arena, const char *words, const Setting *setting,
                            const char *options, const char *library)
{
    Text text = {.arena = arena};
    text_add(&text, "/* ");
    for (const char *c = words; *c; c++) {
        bool may_end = *c == '*' && strchr("/\\?", c[1]);
        text_format(&text, *c == '\n' ? "\n * " : may_end ? "%c " : "%c", *c);
    }
    text_format(
        &text,
        "\n *\n * Build it in this folder, together with any other files that the op calls:\n"
        " *\n *     check-op-params cc clang-" COP_LLVM_MAJOR
        " -g -ffunction-sections -Wl,--gc-sections %s",
        options);
    EACH (flag, *setting->flags) {
        if (!starts_with(*flag, "-x") && !equal(*flag, "-Xclang") && !starts_with(*flag, "-UCOP_"))
            add_shell_word(&text, *flag);
    }
    add_shell_word(&text, setting->name);
    EACH (file, setting->other_files)
        add_shell_word(&text, *file);
    text_format(&text, " $(pkg-config --cflags --libs check-op-params)%s -lm%s\n */\n", library,
                ends_with(setting->name, ".cpp") ? " --driver-mode=g++" : "");
    return text_string(&text);
}

const char *source_inclusion(Arena *arena, const char *include)
{
    return format_string(
        arena, "#undef main\n#define main cop_main_of_the_source\n#include %s\n#undef main\n",
        include);
}

static const char *without_anonymous_scopes(Arena *arena, const char *spelling)
{
    static const char SCOPE[] = "(anonymous namespace)::";
    for (const char *at = strstr(spelling, SCOPE); at; at = strstr(spelling, SCOPE))
        spelling =
            format_string(arena, "%.*s%s", (int)(at - spelling), spelling, at + strlen(SCOPE));
    return spelling;
}

static bool has_variable_size(const Type *type)
{
    return type->category == TYPE_POINTER &&
           ((type->is_array && type->array_size == 0) || has_variable_size(type->target));
}

/* In C++, a name as it is written may mean nothing outside its namespace. */
static const char *full_text(const Blueprint *blueprint, const Type *type, bool sheds_const)
{
    Arena *arena = blueprint->arena;
    const char *text =
        without_anonymous_scopes(arena, blueprint->unit->is_cxx ? type->canonical : type->spelling);
    if (strstr(text, "(unnamed") || strstr(text, "(anonymous"))
        return NULL;
    bool is_pointer = type->category == TYPE_POINTER && !type->is_array;
    if (sheds_const && is_pointer && ends_with(text, "*const"))
        text = copy_bytes(arena, text, strlen(text) - strlen("const"));
    else if (sheds_const && !strchr(text, '*'))
        text = without_const(text);
    return strpbrk(text, "([") ? format_string(arena, "__typeof__(%s)", text) : text;
}

const char *type_text(const Blueprint *blueprint, const Type *type, const char *example)
{
    Arena *arena = blueprint->arena;
    if (has_variable_size(type))
        return "void *";
    bool is_decayed = type->category == TYPE_POINTER && !type->native;
    const char *text = full_text(blueprint, is_decayed ? type->target : type, !is_decayed);
    if (text)
        return is_decayed ? format_string(arena, "%s *", text) : text;
    return example                          ? format_string(arena, "__typeof__(%s)", example)
           : type->category == TYPE_POINTER ? "void *"
                                            : "int";
}

const Piece *outermost_of(const Piece *piece)
{
    while (piece->parent->kind != PIECE_BLOCK && piece->parent->parent)
        piece = piece->parent;
    return piece;
}

const char *path_text(const Blueprint *blueprint, const Piece *piece)
{
    if (piece == outermost_of(piece))
        return "";
    const char *start = path_text(blueprint, piece->parent);
    return piece->name ? format_string(blueprint->arena, "%s.%s", start, piece->name)
                       : format_string(blueprint->arena, "%s[%zu]", start, piece->index);
}

const char *linkage_for(const Blueprint *blueprint)
{
    return blueprint->unit->is_cxx ? "extern \"C\" " : "";
}

/* The parentheses keep a macro of the same name away. */
const char *op_text(const Blueprint *blueprint)
{
    Unit *unit = blueprint->unit;
    const Function *definition = blueprint->contract->op->definition;
    return format_string(blueprint->arena, "(%s%s%s)", unit->is_cxx ? "::" : "",
                         unit->reader->scope(unit, definition), definition->name);
}

/* Under a name of ours, it cannot clash with a declaration that the source has. */
const char *maker_declaration(Arena *arena, const Piece *piece, const char *name,
                              const char *example)
{
    const Maker *maker = piece->maker;
    const char *symbol = maker->is_cxx
                             ? format_string(arena, "_Z%zu%sv", strlen(maker->name), maker->name)
                             : maker->name;
    return format_string(arena, "extern __typeof__(%s) %s(void) __asm__(%s);", example, name,
                         string_literal(arena, symbol));
}
