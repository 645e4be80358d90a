/* The steps of measure_mix. */
#ifndef MEASURE_MIX_H
#define MEASURE_MIX_H

#include "measure/run.h"

/* The report's row for an annotated function, or NOT_FOUND. `rows` has each name's first. */
size_t find_report_row(const Profile *profile, const Map *rows, const Annotated *function);
/* Sets mix.* and annotation.*, once the annotated functions are weighed. */
void measure_mix_figures(Run *run);
/* A figure that all the annotated functions went into. Its derivation quotes their count. */
Value value_of_functions(const Run *run, double number, const char *how);

#endif
