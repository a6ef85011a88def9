/* Prints a unit and its flow graphs, for people who work on the checker and for its tests. */
#ifndef ANALYSIS_DUMP_H
#define ANALYSIS_DUMP_H

#include "model/unit.h"

/* The ops, and the functions of the source at this real path. Both readers give the same text. */
const char *dump_unit(Unit *unit, const char *main_path);

/* The routine and the summary of each function that the file defines. */
const char *dump_bodies(Unit *unit, const char *main_path);

#endif
