/* Visits the nodes that a field spec names. Upstream: api/filters/fieldspec/fieldspec.go. */
#ifndef KUSTC_KUBE_RESOURCE_SPEC_WALK_H
#define KUSTC_KUBE_RESOURCE_SPEC_WALK_H

#include "kube/resource/field_spec.h"
#include "kube/resource/resource.h"

/*
 * The maps at the start of the last path. Most specs of a table begin alike, as in
 * `spec/template/spec/`, and need not look those up again. Private to the walk.
 */
struct spec_trail {
	struct str path;
	size_t count;
	struct spec_stop {
		struct node *map;
		size_t offset; /* in `path`, of the part to look up in `map` */
	} stops[8];
};

/* Between two paths of one resource, only `visit` may change its tree. */
struct spec_walk {
	struct step *step;
	bool (*visit)(struct spec_walk *walk, struct node *node); /* `node` may be a YAML null */
	void *context; /* for `visit` */

	/* If `creates` is set, a spec with `create` makes such a node at the end of its path. */
	bool creates;
	enum node_kind create_kind;
	enum node_tag create_tag;

	/* Set by the walk. */
	struct resource *resource;
	const struct field_spec *spec;
	struct spec_trail trail;
};

/* Follows the path, through every item of each list on the way, whatever the resource's type. */
bool spec_walk_path(struct spec_walk *walk, struct resource *resource,
		    const struct field_spec *spec);

/* Calls spec_walk_path for each spec that selects the resource's current type. */
bool spec_walk_all(struct spec_walk *walk, struct resource *resource,
		   const struct field_specs *specs);

#endif
