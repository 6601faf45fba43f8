#include "tools/diff/resource_diff.h"

#include "base/core/map.h"
#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "kube/secret/mask.h"
#include "kube/secret/secret.h"
#include "yaml/write/print.h"

bool printed_fill(struct arena *arena, struct diag *diag, struct printed *printed)
{
	struct buf text = {0};
	bool ok = yaml_print(&text, diag, printed->resource->root);

	printed->text = buf_finish(&text, arena);
	return ok;
}

bool printed_list_fill(struct arena *arena, struct diag *diag, const struct resource_set *resources,
		       struct printed_list *list)
{
	ARRAY_EACH(resource, resources) {
		struct printed printed = {*resource};

		if (!printed_fill(arena, diag, &printed))
			return false;
		ARRAY_PUSH(arena, list, printed);
	}
	return true;
}

/* The rules are tried in this order, so a loose one never takes a resource with a better match. */
enum match_rule { SAME_ID, ANY_VERSION, ANY_HASH };

static struct str match_key(struct arena *arena, const struct resource *resource,
			    enum match_rule rule)
{
	const struct resource_id *id = &resource->id;
	struct str name = rule == ANY_HASH ? resource_unhashed_name(resource) : id->name;
	struct str version = rule == SAME_ID ? id->gvk.version : STR("");
	struct str parts[] = {
		id->gvk.group,
		version,
		id->gvk.kind,
		id_effective_namespace(id),
		name,
		name.len ? STR("") : node_value(metadata_get(resource->root, STR("generateName")))};

	return str_join(arena, &(struct str_list){parts, COUNT_OF(parts)}, STR("\0"));
}

/* Resources with one key, such as Argo CD's hooks without a name, are paired in order. */
struct candidates {
	ARRAY_MEMBERS(struct printed *);
	size_t taken;
};

static void pair_up(struct arena *arena, const struct printed_list *before,
		    const struct printed_list *after, enum match_rule rule)
{
	struct map unpaired = {0};

	ARRAY_EACH(earlier, before) {
		if (earlier->counterpart)
			continue;

		void **slot = map_slot(arena, &unpaired, match_key(arena, earlier->resource, rule));

		if (!*slot)
			*slot = ARENA_NEW(arena, struct candidates);
		ARRAY_PUSH(arena, (struct candidates *)*slot, earlier);
	}
	ARRAY_EACH(later, after) {
		if (later->counterpart)
			continue;

		struct candidates *found =
			map_get(&unpaired, match_key(arena, later->resource, rule));

		if (found && found->taken < found->count) {
			later->counterpart = found->items[found->taken++];
			later->counterpart->counterpart = later;
		}
	}
}

/* Both builds count: a password that moves into a Secret is on a removed line of another kind. */
static const struct secret_values *credentials_of(struct resource_differ *differ)
{
	if (differ->credentials)
		return differ->credentials;
	differ->credentials = ARENA_NEW(differ->scratch, struct secret_values);
	differ->credentials->arena = differ->scratch;
	ARRAY_EACH(printed, differ->before)
		secret_values_add_credentials(differ->credentials, printed->resource->root);
	ARRAY_EACH(printed, differ->after)
		secret_values_add_credentials(differ->credentials, printed->resource->root);
	return differ->credentials;
}

/* Returns NULL for NULL. */
static struct node *marked_tree(struct arena *arena, const struct printed *printed)
{
	if (!printed)
		return NULL;
	secret_mark_resource(arena, printed->resource);
	return printed->resource->root;
}

/* The name is read again, since a replacement may have copied a secret into it. */
static void reprint(struct arena *arena, struct printed *printed)
{
	struct diag ignored = {.arena = arena}; /* it printed before, so this cannot fail */

	if (!printed)
		return;

	struct resource *resource = printed->resource;

	printed_fill(arena, &ignored, printed);
	resource->id.name = node_value(metadata_get(resource->root, STR("name")));
	resource->id.namespace = node_value(metadata_get(resource->root, STR("namespace")));
}

static void mask(struct resource_differ *differ, struct printed *earlier, struct printed *later)
{
	struct arena *arena = differ->scratch;
	const struct secret_values *credentials = credentials_of(differ);

	if (secret_mask_versions(arena, credentials, marked_tree(arena, earlier),
				 marked_tree(arena, later))) {
		reprint(arena, earlier);
		reprint(arena, later);
	}
}

struct resource_diff resource_diff_make(struct resource_differ *differ, struct printed *earlier,
					struct printed *later)
{
	struct arena *arena = differ->lasting;
	const struct resource_id *id = &(later ? later : earlier)->resource->id;
	enum diff_status change = earlier ? RESOURCE_CHANGED : RESOURCE_ADDED;

	if (!differ->show_secrets)
		mask(differ, earlier, later);
	return (struct resource_diff){
		.change = later ? change : RESOURCE_REMOVED,
		.api_version = str_copy(arena, id->api_version),
		.kind = str_copy(arena, id->gvk.kind),
		.namespace = str_copy(arena, id->namespace),
		.name = str_copy(arena, id->name),
		.earlier_name = str_copy(arena, earlier ? earlier->resource->id.name : id->name),
		.lines = line_diff(arena, earlier ? earlier->text : STR(""),
				   later ? later->text : STR("")),
	};
}

/* Call this before the looser pairings, since a new hash or version may move a resource. */
static bool is_reordered(const struct printed_list *after)
{
	const struct printed *last = NULL;

	ARRAY_EACH(later, after) {
		if (!later->counterpart)
			continue;
		if (last && later->counterpart < last)
			return true;
		last = later->counterpart;
	}
	return false;
}

bool resources_pair(struct arena *scratch, const struct printed_list *before,
		    const struct printed_list *after)
{
	pair_up(scratch, before, after, SAME_ID);

	bool reordered = is_reordered(after);

	pair_up(scratch, before, after, ANY_VERSION);
	pair_up(scratch, before, after, ANY_HASH);
	return reordered;
}

struct resource_diffs resources_compare(struct arena *lasting, struct arena *scratch,
					const struct printed_list *before,
					const struct printed_list *after, bool show_secrets)
{
	struct resource_differ differ = {lasting, scratch, before, after, show_secrets};
	struct resource_diffs diffs = {.reordered = resources_pair(scratch, before, after)};

	ARRAY_EACH(later, after)
		if (!later->counterpart || !str_eq(later->text, later->counterpart->text))
			ARRAY_PUSH(lasting, &diffs,
				   resource_diff_make(&differ, later->counterpart, later));
	ARRAY_EACH(earlier, before)
		if (!earlier->counterpart)
			ARRAY_PUSH(lasting, &diffs, resource_diff_make(&differ, earlier, NULL));
	return diffs;
}
