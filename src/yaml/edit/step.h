/* One generator or transformer at work. Every write to a resource takes the step that makes it. */
#ifndef KUSTC_YAML_EDIT_STEP_H
#define KUSTC_YAML_EDIT_STEP_H

#include "base/diag/diag.h"

struct step {
	struct arena *arena; /* owns what the step makes */
	struct diag *diag;
	struct pos pos; /* the setting behind the step; the position of values that it makes up */
	uint32_t id; /* stamped on what it writes; 0 unless the build is being traced */
	bool lints; /* it also reports probable mistakes, as SEVERITY_LINT */
	bool in_component; /* whose entries may be meant for what only some of its users have */
	bool keeps_hash_layout; /* it changes trees node for node as kustomize does; see
				   hash_layout.h */
};

#endif
