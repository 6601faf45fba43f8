/* Taking secrets out of diagnostics. Whatever prints a diagnostic calls this first. */
#ifndef KUSTC_KUBE_SECRET_MESSAGES_H
#define KUSTC_KUBE_SECRET_MESSAGES_H

#include "base/diag/diag_text.h"
#include "kube/resource/set.h"
#include "kube/secret/values.h"

/*
 * Returns a copy of `diag` that is safe to print in any format, and lives in `arena`. Its texts
 * have `***` for secrets, and a position on a line that may hold one is in a concealed source.
 */
struct diag secret_redact(struct arena *arena, const struct diag *diag);

/* Appends `diag` as text for people, after secret_redact. */
void secret_render(struct buf *out, const struct diag *diag, struct diag_options options);

/*
 * Call this while the `resources` that `diag` is about still exist, and are marked. It also takes
 * out of the diagnostics the values that only those resources show to be secret.
 */
void secret_redact_findings(struct diag *diag, const struct resource_set *resources);

/*
 * Call this when the diagnostics after `earlier` (all, if it is NULL) quote what another program
 * printed. It takes Secrets' manifests out of them, and `values`, which may be NULL.
 */
void secret_redact_output(struct diag *diag, const struct diagnostic *earlier,
			  const struct secret_values *values);

#endif
