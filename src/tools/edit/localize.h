/* Copying a kustomization with all that it reads, so that remote references become local ones. */
#ifndef KUSTC_TOOLS_EDIT_LOCALIZE_H
#define KUSTC_TOOLS_EDIT_LOCALIZE_H

#include "base/os/cleanup.h"
#include "kustomize/load/loader.h"

/* Paths are as the command line gives them. */
struct localize_request {
	struct str target; /* a folder, or a git URL with a ref */
	struct str scope; /* the folder that holds every local base; "" for the target */
	struct str destination; /* a folder to create; "" for one named after the target */
};

struct localize_result {
	struct str destination; /* the copy of the scope */
	struct str root; /* the copy of the target, in or below `destination` */
	struct cleanup *removal; /* a signal removes the copy until the caller cancels this */
};

/* Writes nothing if it fails. The result lives in the arena of `diag`. */
bool localize(struct storage storage, struct diag *diag, const struct localize_request *request,
	      struct localize_result *result);

#endif
