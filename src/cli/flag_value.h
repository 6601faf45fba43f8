/* Converts the text given to a flag to the flag's type. Upstream: pflag's Value types. */
#ifndef KUSTC_CLI_FLAG_VALUE_H
#define KUSTC_CLI_FLAG_VALUE_H

#include "cli/command.h"

/* Sets `*value`, or adds to it if it is a list. It borrows `text` and uses the arena of `diag`. */
bool flag_store(struct diag *diag, const struct flag *flag, struct str text, void *value);

/* Whether `text` is one of `choices`, which ends with NULL. */
bool is_choice(const char *const *choices, struct str text);

#endif
