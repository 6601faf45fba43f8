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
	struct load_context *load; /* with `loader`, for the files that settings name */
	const struct loader *loader;
	struct pool *pool; /* may be NULL */
	atomic_bool
		*lacks_hash_layout; /* set if a name hash fails for want of resource_track_layout */

	/* Optional: lets an observer see what follows as a new step, caused by `pos`. */
	void (*split_step)(void *context, struct pos pos);
	void *split_context;
};

/* Any transformer, as its configuration describes it. */
bool transform_builtin(struct transform *transform, const struct builtin *builtin);

/* Labels or annotations: sets each pair in every map that the specs name. */
bool transform_pairs(struct transform *transform, const struct pairs *pairs,
		     const struct field_specs *specs);

enum affix { AFFIX_PREFIX, AFFIX_SUFFIX };

bool transform_affix(struct transform *transform, enum affix side, struct located affix,
		     const struct field_specs *specs);

bool transform_namespace(struct transform *transform, const struct namespace_settings *settings,
			 const struct field_specs *specs);

/* The same for one resource, without a history entry or a check for clashes. */
bool namespace_move(struct step *step, struct resource *resource,
		    const struct namespace_settings *settings, const struct field_specs *specs);

bool transform_replicas(struct transform *transform, const struct replica_settings *settings,
			const struct field_specs *specs);

/* The image fields of a set. They hold from one `images` entry to the next. */
struct image_fields {
	ARRAY_MEMBERS(struct image_field);
};

bool image_fields_collect(struct transform *transform, const struct field_specs *specs,
			  struct image_fields *fields);
bool transform_image(struct transform *transform, const struct image_settings *settings,
		     const struct image_fields *fields);

/* An entry of `patches`, which may hold a patch of either kind. */
bool transform_patch(struct transform *transform, const struct patch_settings *settings);

bool transform_json6902(struct transform *transform, const struct patch_settings *settings);

/* Each of `paths` is a file or a patch itself. `patches` holds more, or is "". */
bool transform_strategic_merge(struct transform *transform, const struct located_list *paths,
			       struct located patches);

/* A kustomization cannot tell `targets: []` from none; a configuration or a file can. */
bool transform_replacements(struct transform *transform, const struct replacements *replacements,
			    bool from_kustomization);

bool transform_value_add(struct transform *transform, const struct builtin *builtin);

/* Adds a suffix made from its contents to the name of each resource that asks for one. */
bool transform_hash(struct transform *transform);

/*
 * Whether this transformer is known to leave the nodes that kustomize's does, as the comparison in
 * tests/differential checks. After any other, a name hash that depends on layout is refused.
 */
bool builtin_keeps_hash_layout(enum builtin_kind kind);

/* Points each field that names a renamed resource at the new name. */
bool transform_references(struct transform *transform, const struct reference_rules *rules);

#endif
