/* Where the values of one resource came from, as text or JSON. */
#ifndef KUSTC_TOOLS_EXPLAIN_EXPLAIN_H
#define KUSTC_TOOLS_EXPLAIN_EXPLAIN_H

#include "base/core/buf.h"
#include "tools/explain/blame.h"

struct explain_options {
	bool json;
	bool shows_secrets;
};

/* Appends each value that the field has had. `parts` is what field_parse makes of `field`. */
bool explain_field(struct buf *out, struct diag *diag, const struct blame *blame, struct str field,
		   const struct str_list *parts, struct explain_options options);

/* Appends the resource as it is printed, with the last writer of each value. */
bool explain_resource(struct buf *out, struct diag *diag, const struct blame *blame,
		      struct explain_options options);

#endif
