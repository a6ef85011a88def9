#include "model/type.h"

#include <string.h>

#include "model/lexer.h"

bool type_is_integer(const Type *type)
{
    return type->category == TYPE_INTEGER || type->category == TYPE_ENUM ||
           type->category == TYPE_CHAR;
}

const char *type_tag(const Type *type)
{
    static const char *const WORDS[] = {"const ", "volatile ", "struct ", "union ", "enum "};
    const char *tag = type->canonical;
    for (size_t i = 0; i < COUNT(WORDS); i++) {
        if (starts_with(tag, WORDS[i]))
            tag += strlen(WORDS[i]);
    }
    return tag;
}

const char *without_const(const char *spelling)
{
    return spelling + (starts_with(spelling, "const ") ? strlen("const ") : 0);
}

bool types_are_alike(const Type *a, const Type *b)
{
    while (a->category == TYPE_POINTER && b->category == TYPE_POINTER) {
        a = a->target;
        b = b->target;
    }
    return a->category == b->category && equal(type_tag(a), type_tag(b));
}

const char *type_plain_name(Arena *arena, const char *spelling)
{
    Strings words = {0};
    Lexer lexer = lexer_of(spelling);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        const char *word = token_string(arena, token);
        bool is_implied =
            equal(word, "int") && words.count > 0 && is_one_of(LAST(words), "unsigned short long");
        if (!is_implied && !is_one_of(word, "const volatile restrict struct union enum class"))
            PUSH(arena, words, equal(word, "_Bool") ? "bool" : word);
    }
    return join_strings(arena, &words, " ");
}

const Type *type_pointer_to(Arena *arena, const Type *target)
{
    Type *pointer = NEW(arena, Type);
    *pointer = (Type){.category = TYPE_POINTER,
                      .spelling = format_string(arena, "%s *", target->spelling),
                      .canonical = format_string(arena, "%s *", target->canonical),
                      .target = target};
    return pointer;
}

static bool is_half(const Type *type)
{
    return type->category == TYPE_OTHER && is_one_of(type_tag(type), "_Float16 __fp16 __bf16");
}

bool type_is_arithmetic(const Type *type)
{
    const char *tag = type_tag(type);
    return type->bits > 0 || is_half(type) ||
           (type->category == TYPE_OTHER &&
            (equal(tag, "long double") || starts_with(tag, "_Complex ")));
}

size_t type_size(const Type *type)
{
    if (type->is_array)
        return type->array_size * type_size(type->target);
    return is_half(type) ? 2 : type->bits / 8;
}
