#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "kustomize/load/parse_cache.h"
#include "kustomize/render/base_cache.h"

struct builder *builder_new(struct storage storage, const struct schemas *schemas,
			    const struct build_options *options)
{
	struct builder *builder = must_malloc(sizeof(*builder));

	*builder = (struct builder){storage, schemas, options, base_cache_new(), parse_cache_new()};
	return builder;
}

void builder_free(struct builder *builder)
{
	base_cache_free(builder->bases);
	parse_cache_free(builder->parsed);
	free(builder);
}

/* A kustomization of nothing but files, among many roots, is mostly another one's base. */
static bool is_likely_base(const struct target *target)
{
	const struct kustomization *kustomization = target->kustomization;

	/* It is read a second time, which would repeat any message. */
	if (!target->root->request->is_one_of_many || target->load.diag->first ||
	    kustomization->is_component || kustomization->components.count || target->origin)
		return false;
	ARRAY_EACH(entry, &kustomization->resources)
		if (path_extension(entry->text).len < sizeof(".yml") - 1)
			return false;
	return true;
}

static bool accumulate_root(struct target *target, struct accumulator *accumulator)
{
	struct builder *builder = target->root->builder;

	if (!is_likely_base(target) || !base_cache_guess(builder->bases, target->loader->root))
		return accumulate(target, accumulator);
	accumulator->resources.schemas = builder->schemas;
	return accumulate_base(target, target->loader, (struct located){0}, accumulator);
}

static bool build(struct target *target, struct accumulator *accumulator)
{
	static const struct origin top = {0};
	struct builder *builder = target->root->builder;

	target->loader = loader_open_near(
		&target->load, builder->storage, target->root->request->target,
		!builder->options->loads_outside_root, target->root->request->known_folder);
	if (!target->loader || !target_read(target, NO_POS, accumulator))
		return false;
	if (target->kustomization->is_component && target->root->request->skipped_component) {
		*target->root->request->skipped_component = true;
		return true;
	}
	if (target->kustomization->build_metadata.count)
		target->origin = &top;
	return accumulate_root(target, accumulator) && finish_root(target, accumulator);
}

static bool attempt(struct root_state *root, struct diag *diag, struct resource_set *resources)
{
	const struct build_request *request = root->request;
	struct target target = {.root = root, .load.parsed = root->builder->parsed};
	struct build_inputs inputs = {0};
	struct accumulator accumulator = {.resources.schemas = root->builder->schemas};

	target_redirect(&target, request->arena, diag, request->log ? &inputs : NULL);

	bool ok = build(&target, &accumulator);

	if (request->log)
		*request->log = inputs.log;
	*resources = accumulator.resources;
	return ok;
}

bool build_root(struct builder *builder, const struct build_request *request,
		struct resource_set *resources)
{
	struct root_state root = {.builder = builder, .request = request};
	struct diag first = diag_tentative(request->diag);
	bool ok = attempt(&root, &first, resources);

	if (ok || !root.lacks_hash_layout || root.ran_plugin) {
		diag_take(request->diag, &first);
		return ok;
	}

	/* A patch or an annotation asked for a name hash, which depends on the steps before it. */
	struct root_state again = {
		.builder = builder, .request = request, .tracks_all_layouts = true};

	if (request->observer)
		request->observer->restart(request->observer->context);
	return attempt(&again, request->diag, resources);
}
