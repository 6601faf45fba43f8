/* One kustomization being built, and the stages that it goes through. Private to this folder. */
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
struct root {
	struct builder *builder;
	const struct build_request *request;
	atomic_size_t entered, repeats; /* of kustomizations */
	_Atomic(const struct pos *) excess; /* the entry that will pass their limit */
	bool imprints_all; /* the resources of files, and not only those that ask for a name hash */
	atomic_bool lacks_imprints, ran_plugin;
};

/* What a part of a build touched, kept only if the caller or the cache of bases asks for it. */
struct footprint {
	struct load_log log;
	struct str_list folders; /* of the kustomizations entered */
	size_t entered;
	unsigned deepest;
	bool ran_plugin;
};

/* It belongs to one thread. */
struct visit {
	struct root *root;
	struct load_context load; /* holds the arena and the diagnostics */
	struct footprint *footprint; /* may be NULL */
	const struct loader *loader;
	const struct kustomization *kustomization;
	const struct origin *origin; /* of this folder; NULL unless origins are tracked */
	struct str helm_namespace; /* the nearest `namespace`, here or above */
};

/* visit.c */

/* Sends the visit's memory, messages and footprint elsewhere. `footprint` may be NULL. */
void visit_redirect(struct visit *visit, struct arena *arena, struct diag *diag,
		    struct footprint *footprint);

/* Adds `part` to the visit's footprint, if it keeps one. */
void visit_add_footprint(struct visit *visit, const struct footprint *part);

/* For work that writes to no resource. */
struct step visit_quiet_step(const struct visit *visit, struct pos pos);

/* An observer sees the work between these two. */
struct step visit_begin_step(const struct visit *visit, struct str name, struct pos pos);
void visit_end_step(const struct visit *visit, const struct step *step, struct resource_set *set);

struct transform visit_transform(struct visit *visit, struct step *step, struct resource_set *set);
struct plugin_call visit_plugin_call(struct visit *visit, struct step *step,
				     const struct schemas *schemas);

/* The origin of `path`, as this kustomization names it. NULL unless origins are tracked. */
const struct origin *visit_origin_of(const struct visit *visit, struct str path);

/* The origin of a generator or transformer that a field of this kustomization configures. */
const struct origin *visit_origin_of_builtin(const struct visit *visit, enum builtin_kind kind);

/* census.c: counts kustomizations entered against the limit for one root. */
bool census_count(struct visit *visit, size_t count, bool met_before, struct pos pos);

/* accumulate.c */

/* Reads the kustomization in the loader's folder, and puts its schemas in force. */
bool visit_read(struct visit *visit, struct pos named_at, struct accumulator *accumulator);

/* Runs every stage of a kustomization that has been read. */
bool accumulate(struct visit *visit, struct accumulator *accumulator);

/* Reads and runs the base or component that `entry` of the visit's kustomization names. */
bool accumulate_folder(const struct visit *outer, const struct loader *loader, struct located entry,
		       bool is_component, struct accumulator *accumulator);

/* entries.c: files and bases, as `resources` lists them. */
bool accumulate_entries(struct visit *visit, const struct located_list *entries,
			struct accumulator *accumulator);

/* plugins.c */

/* A generator or transformer given by a configuration. */
struct plugin {
	const struct resource *config;
	const struct builtin *builtin; /* NULL for another program */
	const struct origin *origin; /* may be NULL */
};

struct plugins {
	ARRAY_MEMBERS(struct plugin);
};

/* The entries of `generators`, `transformers` or `validators`. They may bring in schemas. */
bool plugins_load(struct visit *visit, const struct located_list *entries, struct resource_set *set,
		  struct plugins *plugins);

/* generators.c */
bool run_generators(struct visit *visit, struct resource_set *set);

/* transformers.c */
bool run_transformers(struct visit *visit, struct accumulator *accumulator);
bool run_plugin_transformer(struct visit *visit, const struct plugin *plugin,
			    struct resource_set *set);

/* validators.c */
bool run_validators(struct visit *visit, struct resource_set *set);

/* finish.c: what happens once, at the root. */
bool finish_root(struct visit *visit, struct accumulator *accumulator);

#endif
