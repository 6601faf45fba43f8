#include <stdlib.h>

#include "build/base_cache.h"
#include "load/parse_cache.h"
#include "util/memory.h"

struct builder *builder_new(struct fs *fs, const struct schemas *schemas,
			    const struct build_options *options)
{
	struct builder *builder = must_malloc(sizeof(*builder));

	*builder = (struct builder){fs, schemas, options, base_cache_new(), parse_cache_new()};
	return builder;
}

void builder_free(struct builder *builder)
{
	base_cache_free(builder->bases);
	parse_cache_free(builder->parsed);
	free(builder);
}

static bool build(struct visit *visit, struct accumulator *accumulator)
{
	static const struct origin top = {0};
	struct builder *builder = visit->root->builder;

	visit->loader = loader_open_near(&visit->load, builder->fs, visit->root->request->target,
					 !builder->options->loads_outside_root,
					 visit->root->request->known_folder);
	if (!visit->loader || !visit_read(visit, NO_POS, accumulator))
		return false;
	if (visit->kustomization->is_component && visit->root->request->skipped_component) {
		*visit->root->request->skipped_component = true;
		return true;
	}
	if (visit->kustomization->build_metadata.count)
		visit->origin = &top;
	return accumulate(visit, accumulator) && finish_root(visit, accumulator);
}

bool build_root(struct builder *builder, const struct build_request *request,
		struct resource_set *resources)
{
	struct root root = {.builder = builder, .request = request};
	struct visit visit = {.root = &root, .load.parsed = builder->parsed};
	struct footprint footprint = {0};
	struct accumulator accumulator = {.resources.schemas = builder->schemas};

	visit_redirect(&visit, request->arena, request->diag, request->log ? &footprint : NULL);

	bool ok = build(&visit, &accumulator);

	if (request->log)
		*request->log = footprint.log;
	*resources = accumulator.resources;
	return ok;
}
