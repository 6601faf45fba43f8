/* A build with no flags, by which `edit fix` and `localize` check their work. */
#ifndef KUSTC_TOOLS_EDIT_VERIFY_BUILD_H
#define KUSTC_TOOLS_EDIT_VERIFY_BUILD_H

#include "kustomize/load/loader.h"

struct trial_build {
	struct str output;
	struct str error; /* as it would be printed; "" if the build succeeded */
};

/* The result lives in `arena`. */
struct trial_build trial_build(struct arena *arena, struct storage storage, struct str target);

#endif
