/* The parts of the program in embed.c. */
#ifndef EMBED_EMBED_H
#define EMBED_EMBED_H

#include "spell.h"

/* Ends the program at a mistake, with its file and line. */
json_t *load_json(const char *path);
/* `paths` ends in NULL. */
void print_wording(char **paths);
void print_table(const char *path);

#endif
