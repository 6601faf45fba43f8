/* Building a kustomization into its resources. */
#ifndef KUSTC_KUSTOMIZE_RENDER_BUILD_H
#define KUSTC_KUSTOMIZE_RENDER_BUILD_H

#include "base/os/pool.h"
#include "kustomize/load/loader.h"
#include "kustomize/plugin/plugin.h"
#include "kustomize/render/root.h"

#define NOT_PORTABLE_RULE "not-portable"

enum reorder {
	REORDER_UNSPECIFIED, /* legacy, unless the root has `sortOptions` */
	REORDER_LEGACY,
	REORDER_NONE,
	REORDER_ON_REQUEST, /* none, unless the root has `sortOptions` */
};

/* Zeroed options are kustomize's defaults. */
struct build_options {
	bool loads_outside_root;
	struct str loads_within; /* optional: a real folder, in which any file may be loaded */
	enum reorder reorder;
	bool managed_by_label;
	struct str managed_by; /* the value of that label, if not kustomize's own */
	bool lints; /* also report probable mistakes, as SEVERITY_LINT */
	bool notes_portability; /* also note a root that kustomize would build with other schemas */
	struct plugin_options plugins;

	/*
	 * A mask of NEEDS_NETWORK and the like, for a partial build. The entries and steps that
	 * have such a need are left out rather than tried, and the log gets the need and the local
	 * files that they name. After one, an entry that finds no target is neither an error nor a
	 * lint.
	 */
	unsigned leaves_out;
};

/* What the builds of one process share. Several threads may build with it at once. */
struct builder;

/*
 * Each build starts with `schemas` in force. The builder borrows all its arguments; free it
 * before them, and after the results of its builds, which may borrow from it.
 */
struct builder *builder_new(struct storage storage, const struct schemas *schemas,
			    const struct build_options *options);
void builder_free(struct builder *builder);

/* Is told of each step of a build, on one thread. A resource is the same pointer throughout. */
struct build_observer {
	void *context;

	/* `name` is the kustomization's field or the plugin's kind. Returns a step id above 0. */
	uint32_t (*begin_step)(void *context, struct str name, struct pos pos);

	/* `set` holds every resource that the step may have made, changed or deleted. */
	void (*end_step)(void *context, uint32_t id, const struct resource_set *set);

	/* The steps so far do not count, and the build begins again. */
	void (*restart)(void *context);

	const struct step_observer *within_steps; /* may be NULL */
};

struct build_request {
	const struct root *root;
	struct arena *arena; /* owns the result */
	struct diag *diag;

	/* Each of these may be NULL. */
	struct pool *pool;
	struct load_log *log; /* gets what the build depended on, even if it fails */
	const struct build_observer *observer;
	struct build_plan *plan; /* lists this build among others; see prefetch.h */
	bool *skipped_component; /* if given, a Component is not built, and this is set to true */

	bool is_one_of_many; /* other roots are built too, and may use this one as a base */
	struct str known_folder; /* optional: a real folder above the root's, to save lookups */
};

/* Sets `resources` to the finished resources, in the order in which they are printed. */
bool build_root(struct builder *builder, const struct build_request *request,
		struct resource_set *resources);

#endif
