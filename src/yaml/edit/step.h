/* One generator or transformer at work. Every write to a resource takes the step that makes it. */
#ifndef KUSTC_YAML_EDIT_STEP_H
#define KUSTC_YAML_EDIT_STEP_H

#include "base/diag/diag.h"

struct step {
	struct arena *arena; /* owns what the step makes */
	struct diag *diag;
	struct pos pos; /* of the setting behind the step; new values get this position */
	uint32_t id; /* stamped on what it writes; 0 unless the build is being traced */
	bool lints; /* it also reports probable mistakes, as SEVERITY_LINT */
	bool in_component; /* a component's entries may match nothing in some of its users */
	bool keeps_hash_layout; /* it edits node for node as kustomize does; see hash_layout.h */
};

#endif
