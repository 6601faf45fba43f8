#include "kustomize/render/output.h"

#include "base/core/map.h"
#include "yaml/write/print.h"

/* Resources differ a thousandfold in size, so threads need many pieces to share the work evenly. */
enum { MOST_PIECES = 512 };

/* Without threads a piece holds this many resources, which keeps the printing buffer small. */
enum { SERIAL_PIECE = 64, USUAL_PIECE_BYTES = 16 << 10 };

static bool render_range(struct buf *out, struct diag *diag, const struct resource_set *resources,
			 size_t start, size_t end)
{
	for (size_t i = start; i < end; i++) {
		if (i)
			buf_add(out, STR("---\n"));
		if (!yaml_print(out, diag, resources->items[i]->root))
			return false;
	}
	return true;
}

bool render_stream(struct buf *out, struct diag *diag, const struct resource_set *resources)
{
	return render_range(out, diag, resources, 0, resources->count);
}

struct rendering {
	const struct resource_set *resources;
	struct str_list *pieces;
};

static bool render_piece(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct rendering *rendering = context;
	size_t count = rendering->resources->count, pieces = rendering->pieces->count;
	struct buf text = {0};

	buf_reserve(&text, USUAL_PIECE_BYTES);

	bool ok = render_range(&text, diag, rendering->resources, count * index / pieces,
			       count * (index + 1) / pieces);

	rendering->pieces->items[index] = buf_finish(&text, arena);
	return ok;
}

bool render_pieces(struct arena *arena, struct diag *diag, struct pool *pool,
		   const struct resource_set *resources, struct str_list *pieces)
{
	struct rendering rendering = {resources, pieces};
	size_t count =
		pool_has_threads(pool) ? resources->count : resources->count / SERIAL_PIECE + 1;

	pieces->count = pieces->capacity = count < MOST_PIECES ? count : MOST_PIECES;
	pieces->items = ARENA_NEW_ARRAY(arena, struct str, pieces->count);
	return pool_each(pool, pieces->count, render_piece, &rendering, arena, diag);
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
