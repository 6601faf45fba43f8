/* RFC 6902 patches, with the leniencies of the library that kustomize uses. */
#ifndef KUSTC_KUSTOMIZE_PATCH_JSON_PATCH_H
#define KUSTC_KUSTOMIZE_PATCH_JSON_PATCH_H

#include "yaml/edit/step.h"
#include "yaml/tree/node.h"

struct json_patch {
	const struct node *operations; /* a list of maps; NULL if the text was empty or null */
};

/* Reads JSON if the text begins with `[`, else YAML settings. The result lives in `arena`. */
bool json_patch_read(struct arena *arena, struct diag *diag, const struct source *source,
		     struct json_patch *patch);

/*
 * Applies the operations to `*root`, with every effect of kustomize's conversion to JSON and back:
 * numbers become doubles, quoting is chosen afresh, keys are sorted and no node stays shared.
 * `*root` may be replaced. The patch is left as it is.
 */
bool json_patch_apply(struct step *step, const struct json_patch *patch, struct node **root);

#endif
