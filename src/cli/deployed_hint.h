/* Telling a user who has not given --deployed that it would show more of a change. */
#ifndef KUSTC_CLI_DEPLOYED_HINT_H
#define KUSTC_CLI_DEPLOYED_HINT_H

#include "cli/root_flags.h"

/*
 * Appends a line if a changed file is read by a deployment and by none of the builds that `changes`
 * has been asked about. Nothing is fetched or run to find that out.
 */
void add_deployed_hint(struct buf *out, const struct root_selection *selection,
		       struct changes *changes);

#endif
