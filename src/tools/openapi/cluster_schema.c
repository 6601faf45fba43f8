#include "tools/openapi/cluster_schema.h"

#include "io/cluster/list.h"
#include "kube/schema/compile.h"
#include "kube/schema/crd.h"

static bool take_crds(void *layer, struct diag *diag, const struct node *page)
{
	size_t found = 0;

	return crd_read(layer, diag, page, &found);
}

static void forget_crds(void *context)
{
	struct layer *layer = context;

	*layer = (struct layer){.arena = layer->arena};
}

bool cluster_read_crds(struct diag *diag, const struct cluster *cluster, struct layer *crds)
{
	struct listing listing = {
		.group = "apiextensions.k8s.io",
		.version = "v1",
		.resource = "customresourcedefinitions",
		.context = crds,
		.take_page = take_crds,
		.restart = forget_crds,
	};

	return cluster_get_pages(diag, cluster, &listing);
}

/*
 * The server's copy of a CRD's schema has the same name and adds nothing. Left in, it would double
 * the file, and make the fields that have defaults required again.
 */
static void drop_repeated_names(struct layer *layer, const struct layer *above)
{
	size_t kept = 0;

	ARRAY_EACH(each, &layer->definitions)
		if (layer_find_definition(layer, (*each)->name) == *each &&
		    !(above && layer_find_definition(above, (*each)->name)))
			layer->definitions.items[kept++] = *each;
	layer->definitions.count = kept;
}

bool cluster_schema_compile(struct layer *crds, struct str document, struct str *compiled)
{
	struct arena *arena = crds->arena;
	struct layer published = {.arena = arena};
	struct layer *both[] = {crds, &published};
	struct layer_list layers = {both, 2};

	if (!layer_read(&published, &(struct diag){.arena = arena},
			source_new(arena, STR(""), document)))
		return false;
	drop_repeated_names(crds, NULL);
	drop_repeated_names(&published, crds);
	*compiled = published.encoding == ENCODING_PROTOBUF
			    ? compile_layers(arena, &layers)
			    : compile_layers_json(arena, &layers, FORMAT_TITLE, FORMAT_VERSION);
	return true;
}
