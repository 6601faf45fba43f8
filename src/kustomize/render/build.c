#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "kube/schema/enumerate.h"
#include "kustomize/load/parse_cache.h"
#include "kustomize/render/base_cache.h"
#include "kustomize/render/portability.h"
#include "kustomize/render/prefetch.h"

struct builder *builder_new(struct storage storage, const struct schemas *schemas,
			    const struct build_options *options)
{
	struct builder *builder = must_malloc(sizeof(*builder));

	if (options->leaves_out & NEEDS_NETWORK)
		storage.remotes = NULL;
	*builder = (struct builder){storage, schemas, options, base_cache_new(), parse_cache_new()};
	return builder;
}

void builder_free(struct builder *builder)
{
	base_cache_free(builder->bases);
	parse_cache_free(builder->parsed);
	free(builder);
}

/*
 * Among many roots, one that lists nothing but files is usually also the base of another. Building
 * it through the cache of bases then saves building it twice.
 */
static bool is_likely_base(const struct target *target, const struct root *root)
{
	const struct build_request *request = target->build->request;
	const struct kustomization *kustomization = target->kustomization;

	/* The cache reads the folder's kustomization file again, which would repeat any message. */
	if (!request->is_one_of_many || root->kustomization || target->load.diag->first ||
	    kustomization->is_component || kustomization->components.count || target->origin)
		return false;
	ARRAY_EACH(entry, &kustomization->resources)
		if (path_extension(entry->text).len < sizeof(".yml") - 1)
			return false;
	return true;
}

static bool accumulate_root(struct target *target, const struct root *root,
			    struct accumulator *accumulator)
{
	struct builder *builder = target->build->builder;

	if (!is_likely_base(target, root) ||
	    !base_cache_guess(builder->bases, target->loader->root))
		return accumulate(target, accumulator);
	accumulator->resources.schemas = builder->schemas;
	return accumulate_base(target, target->loader, (struct located){0}, accumulator);
}

static bool run_root_steps(struct target *target, const struct root *root, struct resource_set *set)
{
	ARRAY_EACH(each, &root->steps) {
		struct step step = target_begin_step(target, each->name, each->pos);

		if (!each->run(each->context, &step, set))
			return false;
		target_end_step(target, &step, set);
	}
	return true;
}

static const struct loader *open_folder(struct target *target, const struct root *root)
{
	const struct builder *builder = target->build->builder;
	const struct build_options *options = builder->options;
	const struct loader *loader = loader_open_near(&target->load, builder->storage,
						       root->folder, !options->loads_outside_root,
						       target->build->request->known_folder);

	if (!loader || !options->loads_within.len || loader->clone)
		return loader;

	struct loader *lifted = arena_copy(target->load.arena, loader, sizeof(*loader));

	lifted->lifted_within = str_or(root->repository_copy, options->loads_within);
	return lifted;
}

static bool build_folder(struct target *target, const struct root *root,
			 struct accumulator *accumulator)
{
	static const struct origin top = {0};
	const struct build_request *request = target->build->request;

	target->build->part = root;
	ARRAY_CLEAR(&target->build->helm_api_versions);
	target->loader = open_folder(target, root);
	if (!target->loader || !target_enter(target, root->kustomization, NO_POS, accumulator))
		return false;
	if (target->kustomization->is_component && request->skipped_component) {
		*request->skipped_component = true;
		return true;
	}
	if (target->kustomization->build_metadata.count)
		target->origin = &top;
	return accumulate_root(target, root, accumulator) && finish_root(target, accumulator) &&
	       run_root_steps(target, root, &accumulator->resources);
}

/* `target` has entered nothing yet, and is copied so that each part of a root starts alike. */
static bool build_top(struct target target, const struct root *root, struct resource_set *set)
{
	struct accumulator accumulator = {.resources.schemas = target.build->builder->schemas};

	if (!root->parts) {
		struct emulation *emulation = target.build->emulation;

		if (emulation)
			accumulator.resources.schemas = emulation_start(&target);

		bool ok = build_folder(&target, root, &accumulator);

		*set = accumulator.resources;
		return (!emulation || emulation_finish(emulation)) && ok;
	}
	*set = accumulator.resources;
	ARRAY_EACH(part, root->parts) {
		struct resource_set built;

		if (!build_top(target, part, &built))
			return false;
		ARRAY_EACH(resource, &built)
			ARRAY_PUSH(target.load.arena, set, *resource);
		if (built.schemas != target.build->builder->schemas)
			set->schemas = built.schemas;
	}
	resource_set_reindex(set);
	set->may_repeat_id = true;
	return run_root_steps(&target, root, set);
}

static void look_ahead(void *context)
{
	struct build *build = context;

	if (!atomic_exchange(&build->looked_ahead, true))
		prefetch_for(build->builder, build->request);
}

static bool attempt(struct build *build, struct diag *diag, struct resource_set *resources)
{
	const struct build_request *request = build->request;
	unsigned leaves_out = build->builder->options->leaves_out;
	struct target target = {.build = build,
				.load = {.parsed = build->builder->parsed,
					 .leaves_out = leaves_out,
					 .look_ahead = &(struct look_ahead){look_ahead, build}}};
	struct build_inputs inputs = {0};

	target_redirect(&target, request->arena, diag, request->log || leaves_out ? &inputs : NULL);

	bool ok = build_top(target, request->root, resources);

	if (request->log)
		*request->log = inputs.log;
	return ok;
}

static bool has_own_schemas(struct arena *arena, const struct schemas *schemas)
{
	return schemas_chosen_version(schemas) || schemas_list_files(arena, schemas).count;
}

/* A root that ran helm or a plugin is passed over, since no program may run twice. */
static void compare_with_kustomize(const struct build *done, const struct resource_set *resources)
{
	struct builder *builder = done->builder;
	struct diag *diag = done->request->diag;

	if (!builder->options->notes_portability || done->ran_plugin || !resources->count ||
	    !has_own_schemas(diag->arena, resources->schemas))
		return;

	struct arena scratch = {0};
	struct emulation emulation = {has_own_schemas(&scratch, builder->schemas)};
	struct build_request request = {.root = done->request->root,
					.arena = &scratch,
					.known_folder = done->request->known_folder};
	struct build build = {.builder = builder,
			      .request = &request,
			      .tracks_all_layouts = done->tracks_all_layouts,
			      .emulation = &emulation};
	struct resource_set theirs;
	bool ok = attempt(&build, &(struct diag){.arena = &scratch}, &theirs);

	/* The note points into a kustomization that the second build has read. */
	if (report_if_not_portable(diag, &emulation, resources, ok ? &theirs : NULL))
		arena_adopt(diag->arena, &scratch);
	arena_release(&scratch);
}

bool build_root(struct builder *builder, const struct build_request *request,
		struct resource_set *resources)
{
	struct build build = {.builder = builder, .request = request};
	struct diag first = diag_tentative(request->diag);
	bool ok = attempt(&build, &first, resources);

	if (ok || !build.lacks_hash_layout || build.ran_plugin) {
		diag_take(request->diag, &first);
	} else {
		/*
		 * A step asked for the name hash of a resource whose layout was not tracked from
		 * the start. That is rare, so the build starts over and tracks every resource's
		 * layout.
		 */
		build = (struct build){
			.builder = builder, .request = request, .tracks_all_layouts = true};
		if (request->observer)
			request->observer->restart(request->observer->context);
		ok = attempt(&build, request->diag, resources);
	}
	if (ok)
		compare_with_kustomize(&build, resources);
	return ok;
}
