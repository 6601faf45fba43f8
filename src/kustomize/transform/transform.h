/*
 * The built-in transformers, one to a file. Each changes the set in place and keeps its ids up
 * to date. It returns false, with an error, on bad settings or a resource that does not fit.
 */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_TRANSFORM_H
#define KUSTC_KUSTOMIZE_TRANSFORM_TRANSFORM_H

#include <stdatomic.h>

#include "base/os/pool.h"
#include "kube/resource/set.h"
#include "kustomize/config/builtin.h"
#include "kustomize/load/loader.h"

struct transform {
	struct step *step;
	struct resource_set *set;
	struct load_context *load; /* with `loader`, reads the files that settings name */
	const struct loader *loader;
	struct pool *pool; /* may be NULL */
	/* Set when a name hash fails because resource_track_layout was not started. */
	atomic_bool *lacks_hash_layout;

	/* May be NULL. Tells an observer that a new step begins, caused by `pos`. */
	void (*split_step)(void *context, struct pos pos);
	void *split_context;
};

/* Runs the built-in transformer that a configuration describes. */
bool transform_builtin(struct transform *transform, const struct builtin *builtin);

/* Labels or annotations: sets each pair in every map that the specs name. */
bool transform_pairs(struct transform *transform, const struct pairs *pairs,
		     const struct field_specs *specs);

enum affix { AFFIX_PREFIX, AFFIX_SUFFIX };

bool transform_affix(struct transform *transform, enum affix side, struct located affix,
		     const struct field_specs *specs);

bool transform_namespace(struct transform *transform, const struct namespace_settings *settings,
			 const struct field_specs *specs);

/* Sets the namespace of one resource, without a history entry or a check for clashing ids. */
bool namespace_move(struct step *step, struct resource *resource,
		    const struct namespace_settings *settings, const struct field_specs *specs);

bool transform_replicas(struct transform *transform, const struct replica_settings *settings,
			const struct field_specs *specs);

/* Finds the image fields of the set. One call serves any number of transform_image in a row. */
bool image_index_update(struct transform *transform, const struct field_specs *specs);
bool transform_image(struct transform *transform, const struct image_settings *settings);

/* Applies an entry of `patches`, which may hold a merge patch or a JSON patch. */
bool transform_patch(struct transform *transform, const struct patch_settings *settings);

bool transform_json6902(struct transform *transform, const struct patch_settings *settings);

/* Each of `paths` names a file or is a patch itself. `patches` holds more patches, or is "". */
bool transform_strategic_merge(struct transform *transform, const struct located_list *paths,
			       struct located patches);

/* `targets: []` counts as missing in a kustomization, but not in a configuration or a file. */
bool transform_replacements(struct transform *transform, const struct replacements *replacements,
			    bool from_kustomization);

bool transform_value_add(struct transform *transform, const struct builtin *builtin);

/* Adds a suffix made from its contents to the name of each resource that asks for one. */
bool transform_hash(struct transform *transform);

/*
 * Whether this transformer is known to change a tree node for node as kustomize's does, which
 * tests/differential checks. After any other, a name hash that depends on layout is refused.
 */
bool builtin_keeps_hash_layout(enum builtin_kind kind);

/* Points each field that names a renamed resource at the new name. */
bool transform_references(struct transform *transform, const struct reference_rules *rules);

#endif
