/* check-op-params list */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/session.h"
#include "support/json.h"

static const char *const STATES[] = {
    [OP_DECLARED] = "declared only",
    [OP_STUBBED] = "stub",
    [OP_AUTO_INJECTED] = "guarded in the compile",
    [OP_DISABLED] = "disabled",
    [OP_UNGUARDED] = "no stub",
    [OP_STALE] = "stale stub",
    [OP_FAULTY] = "has an error",
};

static json_t *json_of_subjects(const ListedSubjects *subjects)
{
    json_t *all = json_array();
    EACH (subject, *subjects) {
        json_t *clauses = json_array();
        EACH (clause, subject->clauses)
            json_array_append_new(clauses, json_pack("{ss so}", "key", clause->key, "value",
                                                     json_text(clause->value)));
        json_array_append_new(all, json_pack("{so so so so}", "name", json_text(subject->name),
                                             "type", json_text(subject->type), "kind",
                                             json_text(subject->kind), "clauses", clauses));
    }
    return all;
}

static json_t *json_of_op(const ListedOp *op)
{
    const ListedContract *contract = op->contract;
    json_t *wheres = json_array();
    EACH (where, contract->wheres)
        json_array_append_new(wheres, json_text(*where));
    return json_pack(
        "{so so sI sb ss so so so so so}", "name", json_text(op->name), "file",
        json_text(shown_path(op->place.path)), "line", (json_int_t)op->place.begin.line, "guarded",
        op->state == OP_STUBBED || op->state == OP_AUTO_INJECTED, "state", STATES[op->state],
        "result", json_text(contract->result), "params", json_of_subjects(&contract->params),
        "parts", json_of_subjects(&contract->parts), "where", wheres, "on_failure",
        json_text(contract->on_failure));
}

static void list_as_json(const Project *project)
{
    fputs("{\"version\": 1, \"ops\": [", stdout);
    EACH (op, project->ops.all)
        json_write_item(stdout, json_of_op(*op), op == project->ops.all.items);
    end_json_with_failures(stdout, &project->findings);
}

static void list_as_text(Arena *arena, const Project *project)
{
    EACH (each, project->ops.all) {
        const ListedOp *op = *each;
        puts(printable(arena, format_string(arena, "%s:%u: %s(%s) [%s]", shown_path(op->place.path),
                                            op->place.begin.line, op->name, op->kinds,
                                            STATES[op->state])));
    }
}

int command_list(Arena *arena, const Strings *arguments)
{
    Session session = session_open(arena, "list", arguments, ROUTE_LINT);
    Run *run = session.run;
    if (!run)
        return STATUS_FAILED;
    if (run->options.lists_contracts)
        list_as_json(&run->project);
    else
        list_as_text(arena, &run->project);
    run->project.findings.diagnostics.count = 0;
    return session_close(&session, NULL);
}
