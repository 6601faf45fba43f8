/* A build with no flags, which `edit fix` and `localize` use to check their work. */
#ifndef KUSTC_TOOLS_EDIT_DEFAULT_BUILD_H
#define KUSTC_TOOLS_EDIT_DEFAULT_BUILD_H

#include "kustomize/load/loader.h"

struct default_build {
	struct str output;
	struct str error; /* as it would be printed; "" if the build succeeded */
};

/* The result lives in `arena`. */
struct default_build default_build(struct arena *arena, struct storage storage, struct str target);

#endif
