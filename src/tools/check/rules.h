/* The rules of `check`. Users rely on their names, and the manual lists them all. */
#ifndef KUSTC_TOOLS_CHECK_RULES_H
#define KUSTC_TOOLS_CHECK_RULES_H

#include "base/diag/diag.h"

/* The rule name under which a build error is reported. It cannot be ignored. */
#define BUILD_ERROR_RULE "build-error"

/* One line that says what the rule finds, or NULL for an unknown name. */
const char *rule_summary(struct str name);

/* Fails, with the nearest name as a hint, unless `name` is a rule that can be ignored. */
bool rule_expect_ignorable(struct diag *diag, struct str name);
bool rule_expect_ignorable_at(struct diag *diag, struct located name);

#endif
