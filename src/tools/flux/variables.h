/* The variables that a Kustomization's `postBuild` substitutes. */
#ifndef KUSTC_TOOLS_FLUX_VARIABLES_H
#define KUSTC_TOOLS_FLUX_VARIABLES_H

#include "base/diag/source.h"

struct flux_variable {
	struct located name, value;
	bool is_secret; /* what it is substituted into is marked; see kube/secret/secret.h */
	bool is_unknown; /* as an encrypted value is; its uses stay as written */
};

/* Of two variables with one name, the later wins. */
struct flux_variables {
	ARRAY_MEMBERS(struct flux_variable);

	/*
	 * Describes a source of variables that could not be read, such as "Secret
	 * flux-system/vars", or is "". If there is one, the uses of a variable that is not listed
	 * stay as written.
	 */
	struct located absent_source;
};

#endif
