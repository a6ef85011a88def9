/* Writes terms as C, with the parentheses that compilers ask for and few others. */
#include <inttypes.h>

#include "contract/checks/terms.h"

#define HELPER_SPELLING(name, spelling) spelling,
static const char *const HELPER_NAMES[] = {HELPERS(HELPER_SPELLING)};

typedef struct {
    Text text;
    bool expands;
} Printer;

static void print(Printer *printer, const Term *term, bool is_tested);

static bool is_logical(Operator op)
{
    return op == OPERATOR_AND || op == OPERATOR_OR;
}

static bool is_arithmetic(Operator op)
{
    return op >= OPERATOR_MULTIPLY && op <= OPERATOR_SUBTRACT;
}

/* Whether it can stand bare as an operand of a binary operator. */
static bool binds_tighter(const Term *term, Operator outer, bool is_left)
{
    if (term->kind == TERM_IS_SET || (term->kind == TERM_UNARY && term->op == OPERATOR_NOT))
        return is_logical(outer);
    if (term->kind != TERM_BINARY)
        return term->kind != TERM_CHOICE;
    if (is_logical(outer))
        return term->op == outer || operator_compares(term->op);
    int difference = operator_precedence(term->op) - operator_precedence(outer);
    return is_arithmetic(term->op) && (is_arithmetic(outer) || operator_compares(outer)) &&
           (difference > 0 || (difference == 0 && is_left));
}

static void print_within(Printer *printer, const Term *term, bool is_bare, bool is_tested)
{
    text_add(&printer->text, is_bare ? "" : "(");
    print(printer, term, is_tested);
    text_add(&printer->text, is_bare ? "" : ")");
}

/* As the operand of a unary or a postfix operator. */
static void print_tight(Printer *printer, const Term *term, bool is_tested)
{
    if (term->kind == TERM_IS_SET && is_tested)
        term = term->operands.items[0];
    bool is_loose = term->kind == TERM_BINARY || term->kind == TERM_CHOICE ||
                    term->kind == TERM_UNARY || term->kind == TERM_IS_SET ||
                    (term->kind == TERM_NUMBER && term->integer < 0);
    print_within(printer, term, !is_loose, is_tested);
}

static void print_arguments(Printer *printer, const Term *term, size_t first)
{
    bool are_tested = term->kind == TERM_HELPER && term->helper == HELPER_IF_DYNAMIC;
    text_add(&printer->text, "(");
    for (size_t i = first; i < term->operands.count; i++) {
        text_add(&printer->text, i > first ? ", " : "");
        if (i > first && term->op)
            text_format(&printer->text, "%s, ", operator_text(term->op));
        print(printer, term->operands.items[i], are_tested);
    }
    text_add(&printer->text, ")");
}

/* A list stands for its address. */
static void print_slot(Printer *printer, const Term *term)
{
    SlotKind kind = term->slot->kind;
    bool is_list = kind == SLOT_LIST || kind == SLOT_RUN || kind == SLOT_ROOM;
    text_format(&printer->text, "%s%s%s%s", is_list && term->kind == TERM_SLOT ? "&" : "",
                term->slot->name, kind == SLOT_ROOM && !term->is_arrow ? ".list" : "",
                term->kind == TERM_SIZE ? ".size" : "");
}

static void print_macro(Printer *printer, const Term *term)
{
    text_add(&printer->text, "(");
    text_add(&printer->text, printer->expands && term->expansion ? term->expansion : term->name);
    if (term->expr->is_call && !(printer->expands && term->expansion))
        print_arguments(printer, term, 0);
    text_add(&printer->text, ")");
}

static void print_operation(Printer *printer, const Term *term, bool is_tested)
{
    Text *text = &printer->text;
    const Term *const *operands = term->operands.items;
    if (term->kind == TERM_IS_SET) {
        print_tight(printer, operands[0], false);
        text_add(text, is_tested ? "" : " != COP_NULL_");
    } else if (term->kind == TERM_UNARY) {
        text_add(text, operator_text(term->op));
        print_tight(printer, operands[0], term->op == OPERATOR_NOT);
    } else if (term->kind == TERM_BINARY) {
        bool are_tested = is_logical(term->op);
        print_within(printer, operands[0], binds_tighter(operands[0], term->op, true), are_tested);
        text_format(text, " %s ", operator_text(term->op));
        print_within(printer, operands[1], binds_tighter(operands[1], term->op, false), are_tested);
    } else {
        for (size_t i = 0; i < 3; i++) {
            text_add(text, i == 0 ? "" : i == 1 ? " ? " : " : ");
            print_within(printer, operands[i], i == 2 || operands[i]->kind != TERM_CHOICE, i == 0);
        }
    }
}

static void print(Printer *printer, const Term *term, bool is_tested)
{
    Text *text = &printer->text;
    const Term *const *operands = term->operands.items;
    switch (term->kind) {
    case TERM_NUMBER:
        term->name ? text_add(text, term->name) : text_format(text, "%" PRId64, term->integer);
        break;
    case TERM_SLOT:
    case TERM_SIZE: print_slot(printer, term); break;
    case TERM_PARAM:
    case TERM_LEAF: text_add(text, term->name); break;
    case TERM_MACRO: print_macro(printer, term); break;
    case TERM_FIELD:
        print_tight(printer, operands[0], false);
        text_format(text, "%s%s", term->is_arrow ? "->" : ".", term->name);
        break;
    case TERM_INDEX:
        print_tight(printer, operands[0], false);
        text_add(text, "[");
        print(printer, operands[1], false);
        text_add(text, "]");
        break;
    case TERM_CAST:
        text_format(text,
                    term->expr && !term->expr->is_static_cast ? "COP_C_CAST(%s, " : "COP_AS(%s, ",
                    term->name);
        print(printer, operands[0], false);
        text_add(text, ")");
        break;
    case TERM_CALL:
        print_tight(printer, operands[0], false);
        print_arguments(printer, term, 1);
        break;
    case TERM_HELPER:
        text_add(text, HELPER_NAMES[term->helper]);
        print_arguments(printer, term, 0);
        break;
    default: print_operation(printer, term, is_tested); break;
    }
}

const char *term_text(Arena *arena, const Term *term, bool expands)
{
    Printer printer = {{.arena = arena}, expands};
    print(&printer, term, false);
    return text_string(&printer.text);
}

const char *condition_text(Arena *arena, const Term *term, bool expands)
{
    Printer printer = {{.arena = arena}, expands};
    print(&printer, term, true);
    return text_string(&printer.text);
}
