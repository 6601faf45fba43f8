/* The text given to a flag, as a value of the flag's type. Upstream: pflag's Value types. */
#ifndef KUSTC_CLI_FLAG_VALUE_H
#define KUSTC_CLI_FLAG_VALUE_H

#include "base/diag/diag.h"
#include "cli/command.h"

/* Sets `*value`, or adds to it if it is a list. It borrows `text` and uses the arena of `diag`. */
bool flag_store(struct diag *diag, const struct flag *flag, struct str text, void *value);

/* `choices` ends with NULL. */
bool is_choice(const char *const *choices, struct str text);

#endif
