/* The parts of a finding that the formats for programs share. Texts are escaped as for a terminal.
 */
#ifndef KUSTC_TOOLS_CHECK_FINDING_PARTS_H
#define KUSTC_TOOLS_CHECK_FINDING_PARTS_H

#include "base/diag/diag.h"

/* BUILD_ERROR_RULE for an error. */
struct str finding_rule(const struct diagnostic *finding);

/* "error", "warning" or "note". */
struct str finding_level(const struct diagnostic *finding);

/* It may have several lines, or none. */
struct str finding_hint(struct arena *arena, const struct diagnostic *finding);

/* The message and its hint together, for the formats that have only one field for text. */
struct str finding_text(struct arena *arena, const struct diagnostic *finding);

#endif
