#include "kustomize/render/output.h"

#include "base/core/map.h"
#include "yaml/write/print.h"

/* Resources differ a thousandfold in size, so threads need many shares to divide the work evenly.
 */
enum { MOST_SHARES = 512 };

#define SEPARATOR STR("---\n")

bool render_stream(struct buf *out, struct diag *diag, const struct resource_set *resources)
{
	for (size_t i = 0; i < resources->count; i++) {
		if (i)
			buf_add(out, SEPARATOR);
		if (!yaml_print(out, diag, resources->items[i]->root))
			return false;
	}
	return true;
}

struct rendering {
	const struct resource_set *resources;
	struct str_list *shares; /* the text of each run of resources */
	size_t share_count;
};

static bool render_share(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct rendering *rendering = context;
	const struct resource_set *resources = rendering->resources;
	size_t end = resources->count * (index + 1) / rendering->share_count;
	struct printed_parts text = {arena};
	bool ok = true;

	for (size_t i = resources->count * index / rendering->share_count; ok && i < end; i++) {
		if (i)
			buf_add(&text.rest, SEPARATOR);
		ok = yaml_print_in_parts(&text, diag, resources->items[i]->root);
	}
	printed_parts_finish(&text);
	rendering->shares[index] = text.parts;
	return ok;
}

bool render_pieces(struct arena *arena, struct diag *diag, struct pool *pool,
		   const struct resource_set *resources, struct str_list *pieces)
{
	size_t most = pool_has_threads(pool) ? MOST_SHARES : 1;
	size_t count = resources->count < most ? resources->count : most;
	struct rendering rendering = {resources, ARENA_NEW_ARRAY(arena, struct str_list, count),
				      count};

	*pieces = (struct str_list){0};
	if (!pool_each(pool, count, render_share, &rendering, arena, diag))
		return false;
	for (size_t i = 0; i < count; i++)
		ARRAY_EACH(part, &rendering.shares[i])
			ARRAY_PUSH(arena, pieces, *part);
	return true;
}

static bool spans_namespaces(const struct resource_set *resources)
{
	struct str first = {0};

	ARRAY_EACH(resource, resources) {
		const struct resource_id *id = &(*resource)->id;

		if (id->cluster_scoped)
			continue;
		if (first.len && !str_eq(first, id_effective_namespace(id)))
			return true;
		first = id_effective_namespace(id);
	}
	return false;
}

/* Upstream: kustomize/commands/build/writer.go. */
static struct str file_name(struct arena *arena, const struct resource_id *id, bool with_namespace)
{
	struct str_list parts = {0};

	if (with_namespace && !id->cluster_scoped)
		ARRAY_PUSH(arena, &parts, id_effective_namespace(id));
	if (id->gvk.group.len)
		ARRAY_PUSH(arena, &parts, id->gvk.group);
	if (id->gvk.version.len)
		ARRAY_PUSH(arena, &parts, id->gvk.version);
	ARRAY_PUSH(arena, &parts, id->gvk.kind);
	ARRAY_PUSH(arena, &parts, id->name);
	return str_concat(arena, str_lower(arena, str_join(arena, &parts, STR("_"))), STR(".yaml"));
}

static bool claim_name(struct arena *arena, struct diag *diag, struct map *owners, struct str name,
		       struct resource *resource)
{
	void **owner = map_slot(arena, owners, name);

	if (str_has_char(name, '/') || str_has_char(name, '\0'))
		return error_at(diag, resource_pos(resource),
				"`%.*s` cannot be the name of a file in the output folder",
				STR_ARG(name));
	if (*owner) {
		error_at(diag, resource_pos(resource), "two resources would be written to `%.*s`",
			 STR_ARG(name));
		return error_related(diag, resource_pos(*owner), "the other one is here");
	}
	*owner = resource;
	return true;
}

bool render_files(struct arena *arena, struct diag *diag, const struct resource_set *resources,
		  struct rendered_files *files)
{
	bool with_namespace = spans_namespaces(resources);
	struct map owners = {0};

	ARRAY_EACH(resource, resources) {
		struct str name = file_name(arena, &(*resource)->id, with_namespace);
		struct buf text = {0};
		bool ok = claim_name(arena, diag, &owners, name, *resource) &&
			  yaml_print_decoded(&text, diag, (*resource)->root);

		ARRAY_PUSH(arena, files, (struct rendered_file){name, buf_finish(&text, arena)});
		if (!ok)
			return false;
	}
	return true;
}
