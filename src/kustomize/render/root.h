/*
 * What one build renders. A plain folder is the simplest root. A tool that deploys kustomizations
 * may also supply a kustomization of its own, and change the result. A root borrows all that it
 * points to, which must outlive the result of its build.
 */
#ifndef KUSTC_KUSTOMIZE_RENDER_ROOT_H
#define KUSTC_KUSTOMIZE_RENDER_ROOT_H

#include "kube/resource/set.h"
#include "kustomize/config/kustomization.h"

/* Changes the finished resources. `run` returns false after it has reported an error. */
struct root_step {
	struct str name; /* as `explain` shows it */
	bool (*run)(const void *context, struct step *step, struct resource_set *resources);
	const void *context;
	struct pos pos; /* of the setting behind the step; may be nowhere */
};

struct root_list {
	ARRAY_MEMBERS(struct root);
};

struct root {
	struct str folder; /* a path as on the command line, or a git URL */
	struct str name; /* unique among the roots of a run; "" for a root that is built alone */

	/* If set, it is built in `folder`, whose own kustomization file is not read. */
	const struct kustomization *kustomization;
	ARRAY_OF(struct root_step) steps; /* run in order, after all that kustomize does */

	/* If set, `folder` is in this copy of the repository, which replaces `loads_within`. */
	struct str repository_copy;

	/* If set, they stand in for the flags --helm-kube-version and --helm-api-versions. */
	struct str helm_kube_version;
	struct str_list helm_api_versions;

	/* If set, `folder` is not built. The steps start from all that these give, repeats
	 * included. */
	const struct root_list *parts;
};

#endif
