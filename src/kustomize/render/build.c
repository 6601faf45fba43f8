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
static bool is_likely_base(const struct visit *visit)
{
	const struct kustomization *kustomization = visit->kustomization;

	/* It is read a second time, which would repeat any message. */
	if (!visit->root->request->is_one_of_many || visit->load.diag->first ||
	    kustomization->is_component || kustomization->components.count || visit->origin)
		return false;
	ARRAY_EACH(entry, &kustomization->resources)
		if (path_extension(entry->text).len < sizeof(".yml") - 1)
			return false;
	return true;
}

static bool accumulate_root(struct visit *visit, struct accumulator *accumulator)
{
	struct builder *builder = visit->root->builder;

	if (!is_likely_base(visit) || !base_cache_guess(builder->bases, visit->loader->root))
		return accumulate(visit, accumulator);
	accumulator->resources.schemas = builder->schemas;
	return accumulate_base(visit, visit->loader, (struct located){0}, accumulator);
}

static bool build(struct visit *visit, struct accumulator *accumulator)
{
	static const struct origin top = {0};
	struct builder *builder = visit->root->builder;

	visit->loader = loader_open_near(
		&visit->load, builder->storage, visit->root->request->target,
		!builder->options->loads_outside_root, visit->root->request->known_folder);
	if (!visit->loader || !visit_read(visit, NO_POS, accumulator))
		return false;
	if (visit->kustomization->is_component && visit->root->request->skipped_component) {
		*visit->root->request->skipped_component = true;
		return true;
	}
	if (visit->kustomization->build_metadata.count)
		visit->origin = &top;
	return accumulate_root(visit, accumulator) && finish_root(visit, accumulator);
}

static bool attempt(struct root *root, struct diag *diag, struct resource_set *resources)
{
	const struct build_request *request = root->request;
	struct visit visit = {.root = root, .load.parsed = root->builder->parsed};
	struct footprint footprint = {0};
	struct accumulator accumulator = {.resources.schemas = root->builder->schemas};

	visit_redirect(&visit, request->arena, diag, request->log ? &footprint : NULL);

	bool ok = build(&visit, &accumulator);

	if (request->log)
		*request->log = footprint.log;
	*resources = accumulator.resources;
	return ok;
}

bool build_root(struct builder *builder, const struct build_request *request,
		struct resource_set *resources)
{
	struct root root = {.builder = builder, .request = request};
	struct diag first = diag_trial(request->diag);
	bool ok = attempt(&root, &first, resources);

	if (ok || !root.lacks_imprints || root.ran_plugin) {
		diag_take(request->diag, &first);
		return ok;
	}

	/* A patch or an annotation asked for a name hash, which depends on the steps before it. */
	struct root again = {.builder = builder, .request = request, .imprints_all = true};

	if (request->observer)
		request->observer->restart(request->observer->context);
	return attempt(&again, request->diag, resources);
}
