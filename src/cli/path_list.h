/* The output of `roots` and `deps`. */
#ifndef KUSTC_CLI_PATH_LIST_H
#define KUSTC_CLI_PATH_LIST_H

#include "base/core/str.h"

/* Prints one escaped path per line, or a JSON array on one line. Returns the exit status. */
int print_path_list(const struct str_list *paths, bool as_json);

#endif
