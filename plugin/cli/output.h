/* What every report shares. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdio.h>

#include "findings/diagnostic.h"

/* Prints an error on standard error, and returns STATUS_FAILED. */
PRINTF(1, 2) int complain(const char *format, ...);

/* Prints each caution and each failure in the same way. */
void complain_of(const Findings *findings);

bool is_terminal(FILE *stream);

/* The path from the current folder, if it lies below that. */
const char *shown_path(const char *path);

/* The same for each path in a message. */
const char *shown_message(Arena *arena, const char *message);

/* A copy in which control characters, and bytes that are not UTF-8, are spelt <1B>. */
const char *printable(Arena *arena, const char *text);

/* Closes the list that a JSON document has open, and then the document. */
void end_json_with_failures(FILE *stream, const Findings *findings);

/* The formats of a report. */
void write_text(FILE *stream, const Findings *findings);
void write_json(FILE *stream, const Findings *findings);
void write_sarif(FILE *stream, const Findings *findings);
void write_github(FILE *stream, const Findings *findings);
void write_gitlab(FILE *stream, const Findings *findings);

#endif
