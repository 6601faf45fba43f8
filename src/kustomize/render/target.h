/*
 * A target is one kustomization being built, as in kustomize's KustTarget. This header declares the
 * stages that it goes through. Private to this folder.
 */
#ifndef KUSTC_KUSTOMIZE_RENDER_TARGET_H
#define KUSTC_KUSTOMIZE_RENDER_TARGET_H

#include <stdatomic.h>

#include "kube/resource/origin.h"
#include "kustomize/config/kustomization.h"
#include "kustomize/render/accumulator.h"
#include "kustomize/render/build.h"

struct builder {
	struct storage storage;
	const struct schemas *schemas;
	const struct build_options *options;
	struct base_cache *bases;
	struct parse_cache *parsed;
};

/* What the threads that build one root share. */
struct build {
	struct builder *builder;
	const struct build_request *request;
	const struct root *part; /* the request's root, or the part of it that is being built */
	atomic_size_t entered, repeats; /* kustomizations entered, and those that were met before */
	_Atomic(const struct pos *) excess; /* the entry that will pass LIMIT_KUSTOMIZATIONS */
	bool tracks_all_layouts; /* and not only those of resources that ask for a name hash */
	atomic_bool lacks_hash_layout; /* a name hash failed because a layout was not tracked */
	atomic_bool ran_plugin, looked_ahead;
	struct emulation *emulation; /* NULL except in the second build of portability.h */
	struct located_list helm_api_versions; /* shared by all charts; see helm_apply_flags */
};

/* What a part of a build has read and run. It is recorded only for a load log or the base cache. */
struct build_inputs {
	struct load_log log;
	struct str_list folders; /* of the kustomizations entered */
	size_t entered; /* how many kustomizations, counting repeats */
	unsigned deepest; /* the greatest depth among them */
	bool ran_plugin;
};

/* A target belongs to one thread. */
struct target {
	struct build *build;
	struct load_context load; /* holds the arena and the diagnostics */
	struct build_inputs *inputs; /* may be NULL */
	const struct loader *loader;
	const struct kustomization *kustomization;
	const struct origin *origin; /* of this folder; NULL unless origins are tracked */
	struct str helm_namespace; /* the nearest `namespace`, here or above */
};

/* target.c */

/* Sets where the target allocates, reports and records its inputs. `inputs` may be NULL. */
void target_redirect(struct target *target, struct arena *arena, struct diag *diag,
		     struct build_inputs *inputs);

/* Adds `part` to the target's inputs, if it records them. */
void target_add_inputs(struct target *target, const struct build_inputs *part);

/* A step that no observer sees, for work that `explain` need not show. */
struct step target_quiet_step(const struct target *target, struct pos pos);

/*
 * An observer sees the work between these two calls. Unless the step has `keeps_hash_layout` by its
 * end, no resource of `set` can get a name hash that depends on its layout.
 */
struct step target_begin_step(const struct target *target, struct str name, struct pos pos);
void target_end_step(const struct target *target, const struct step *step,
		     struct resource_set *set);

struct transform target_transform(struct target *target, struct step *step,
				  struct resource_set *set);
struct plugin_call target_plugin_call(struct target *target, struct step *step,
				      const struct schemas *schemas);

/*
 * Sets `brought_by` of the resources that have none, for `entry` names a remote or a program. A
 * remote kustomization leaves that to the local one above it.
 */
void target_bring_in(const struct target *target, struct pos entry, struct resource **resources,
		     size_t count);

/* The origin of `path`, as this kustomization names it. NULL unless origins are tracked. */
const struct origin *target_origin_of(const struct target *target, struct str path);

/* The origin of a generator or transformer that a field of this kustomization configures. */
const struct origin *target_origin_of_builtin(const struct target *target, enum builtin_kind kind);

/* base_limit.c: counts `count` more kustomizations entered, and fails past the limit for a root. */
bool base_limit_count(struct target *target, size_t count, bool met_before, struct pos pos);

/* accumulate.c */

/* Takes the `given` kustomization, or else reads the folder's, and puts its schemas in force. */
bool target_enter(struct target *target, const struct kustomization *given, struct pos named_at,
		  struct accumulator *accumulator);

/* Runs every stage of a kustomization that has been read. */
bool accumulate(struct target *target, struct accumulator *accumulator);

/* Reads and runs the base or component that `entry` of the outer kustomization names. */
bool accumulate_folder(const struct target *outer, const struct loader *loader,
		       struct located entry, bool is_component, struct accumulator *accumulator);

/* entries.c: files and bases, as `resources` lists them. */
bool accumulate_entries(struct target *target, const struct located_list *entries,
			struct accumulator *accumulator);

/* plugins.c */

/* A generator or transformer given by a configuration. */
struct plugin {
	const struct resource *config;
	const struct builtin *builtin; /* NULL for an exec plugin or a function */
	const struct origin *origin; /* may be NULL */
	struct pos entry; /* that names the configuration, or failing that its own position */
};

struct plugins {
	ARRAY_MEMBERS(struct plugin);
};

/* Loads `generators`, `transformers` or `validators`. Schemas that they bring go into `set`. */
bool plugins_load(struct target *target, const struct located_list *entries,
		  struct resource_set *set, struct plugins *plugins);

/* Whether a partial build leaves out this plugin or chart; if so, that is logged. */
bool plugins_leave_out(struct target *target, const struct plugin *plugin);

/* generators.c */
bool run_generators(struct target *target, struct resource_set *set);

/* transformers.c */
bool run_transformers(struct target *target, struct accumulator *accumulator);
bool run_plugin_transformer(struct target *target, const struct plugin *plugin,
			    struct resource_set *set);

/* validators.c */
bool run_validators(struct target *target, struct resource_set *set);

/* finish.c: what happens once, at the root. */
bool finish_root(struct target *target, struct accumulator *accumulator);

#endif
