/* The way from a file to its findings, for the command line and the editor alike: its commands give
 * requests, each request is parsed, and each unit is checked and added to a project. */
#ifndef PROJECT_PIPELINE_H
#define PROJECT_PIPELINE_H

#include "commands/database.h"
#include "libclang/parse.h"
#include "project/project.h"

typedef VEC(ParseRequest) Requests;

/* Adds one for each command that parses differently. Returns why that failed, or NULL. */
const char *requests_for_file(Arena *arena, Toolchain *toolchain, const Config *config,
                              const Commands *commands, Buffer file, Requests *requests);

/* The settings of a run, with what the request's flags add to them. */
Settings settings_for(Settings run, const ParseRequest *request);

/* Whether a rule that follows calls into other files is on in this unit. */
bool follows_calls(const Unit *unit, const Settings *settings);

#endif
