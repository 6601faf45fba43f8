/* The built-in generators, and how a generated resource joins a set. */
#ifndef KUSTC_KUSTOMIZE_GENERATE_GENERATE_H
#define KUSTC_KUSTOMIZE_GENERATE_GENERATE_H

#include "kube/resource/set.h"
#include "kustomize/config/builtin.h"
#include "kustomize/load/loader.h"

struct generation {
	struct step *step;
	const struct schemas *schemas;
	struct load_context *load; /* with `loader`, reads the files that settings name */
	const struct loader *loader;
};

/* Makes a ConfigMap or a Secret. `defaults` may be NULL. Returns NULL after an error. */
struct resource *generate_config_map_or_secret(struct generation *generation, bool is_secret,
					       const struct generator_settings *settings,
					       const struct generator_options *defaults);

/* Makes a ServiceAccount bound to a Google service account. Returns NULL after an error. */
struct resource *generate_iam_policy(struct generation *generation,
				     const struct iam_policy_settings *settings);

/*
 * As its behavior says, `generated` is appended, or merged with or put in place of the resource
 * that has had its id. Upstream: appendReplaceOrMerge in api/resmap/reswrangler.go.
 */
bool generated_add_to_set(struct step *step, struct resource_set *set, struct resource *generated);

#endif
