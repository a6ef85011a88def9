#include "project/listed_contract.h"

/* `entry` and `type` may be NULL. */
static ListedSubject subject_of(Arena *keep, const char *name, const Type *type, const Entry *entry)
{
    ListedSubject subject = {.name = name && *name ? copy_string(keep, name) : NULL,
                             .type = type ? copy_string(keep, type->spelling) : NULL,
                             .kind = entry && entry->kind ? entry->kind->name : NULL};
    for (size_t i = 0; entry && i < entry->arguments.count; i++) {
        const Argument *argument = &entry->arguments.items[i];
        PUSH(keep, subject.clauses,
             (ListedClause){KEYS[argument->key].name, copy_string(keep, argument->written)});
    }
    return subject;
}

static void add_trailing(Arena *keep, ListedContract *listed, const Contract *contract,
                         const Entry *entry)
{
    const Argument *where = entry_argument(entry, KEY_WHERE),
                   *failure = entry_argument(entry, KEY_ON_FAILURE);
    if (entry->name) {
        const Type *type = contract ? contract->parts.items[listed->parts.count].type : NULL;
        ListedSubject part = subject_of(keep, entry->name, type, entry);
        PUSH(keep, listed->parts, part);
    } else if (where) {
        PUSH(keep, listed->wheres, copy_string(keep, where->written));
    } else if (failure) {
        listed->on_failure = copy_string(keep, failure->written);
    }
}

const ListedContract *listed_contract(Arena *keep, Unit *unit, Op *op)
{
    const Resolution *resolution = resolution_of(unit, op);
    const ParsedAnnotation *annotation = resolution->annotations.items;
    const Signature *signature = signature_of(unit, annotation->function);
    const Signature *defined = op->definition ? signature_of(unit, op->definition) : signature;
    ListedContract *listed = NEW(keep, ListedContract);
    listed->result = copy_string(keep, signature->result->spelling);
    for (size_t i = 0; i < signature->params.count; i++) {
        const Param *param = &signature->params.items[i];
        const char *name = *param->name || i >= defined->params.count
                               ? param->name
                               : defined->params.items[i].name;
        const Entry *entry = i < annotation->entries.count ? &annotation->entries.items[i] : NULL;
        PUSH(keep, listed->params, subject_of(keep, name, param->type, entry));
    }
    EACH (entry, annotation->trailing)
        add_trailing(keep, listed, resolution->contract, entry);
    return listed;
}
