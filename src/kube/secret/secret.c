#include "kube/secret/secret.h"

#include "base/core/map.h"
#include "kube/secret/classify.h"
#include "kube/secret/names.h"
#include "kube/secret/text.h"

/* Where a scalar was written, and what. An alias has the same origin as its anchor. */
struct scalar_origin {
	const char *file;
	uint64_t offset, text_hash;
};

struct marker {
	struct arena *arena;
	struct map sources; /* by the address of each source, its one marked copy */
	struct map origins;
};

static void mark_node(struct marker *marker, struct node *node)
{
	if (secret_has_mark(node))
		return;

	struct source *marked = map_get_by_address(&marker->sources, node->source);

	if (!marked) {
		marked = ARENA_NEW(marker->arena, struct source);
		if (node->source)
			*marked = *node->source;
		marked->marks_secret = true;
		map_put_by_address(marker->arena, &marker->sources, node->source, marked);
	}
	node->source = marked;
}

static struct scalar_origin origin_of(const struct node *scalar)
{
	return (struct scalar_origin){scalar->source ? scalar->source->text.ptr : NULL,
				      scalar->offset, str_hash(node_text(scalar), 0)};
}

static void mark_all(struct marker *marker, struct node *node, bool follows_aliases)
{
	if (follows_aliases && node_value(node).len) {
		struct scalar_origin origin = origin_of(node);
		struct str key = {arena_copy(marker->arena, &origin, sizeof(origin)),
				  sizeof(origin)};

		map_put(marker->arena, &marker->origins, key, node);
	}
	mark_node(marker, node);
	FIELD_EACH(field, node) {
		mark_all(marker, &field->key, false);
		mark_all(marker, field->value, follows_aliases);
	}
	ITEM_EACH(item, node)
		mark_all(marker, *item, follows_aliases);
}

void secret_mark(struct arena *arena, struct node *node)
{
	mark_all(&(struct marker){arena}, node, false);
}

/*
 * A value that was written above its key came into the Secret from elsewhere, as the name of a
 * service may. That does not make the original secret, unless the key names a credential.
 */
static void mark_found(void *context, const struct node *key, struct node *secret)
{
	bool came_in = key && secret->offset < key->offset;

	mark_all(context, secret, !came_in || name_may_be_credential(node_text(key)));
}

static void mark_same_origins(struct marker *marker, struct node *node)
{
	if (node_is_scalar(node) && !secret_has_mark(node)) {
		struct scalar_origin origin = origin_of(node);

		if (map_get(&marker->origins, (struct str){(const char *)&origin, sizeof(origin)}))
			mark_node(marker, node);
	}
	FIELD_EACH(field, node) {
		mark_same_origins(marker, &field->key);
		mark_same_origins(marker, field->value);
	}
	ITEM_EACH(item, node)
		mark_same_origins(marker, *item);
}

static void mark_tree(struct marker *marker, struct node *root, bool is_secret)
{
	marker->origins = (struct map){0};
	secret_classify(root, is_secret, (struct secret_visitor){mark_found, marker});
	if (marker->origins.count)
		mark_same_origins(marker, root);
}

void secret_mark_tree(struct arena *arena, struct node *root, bool is_secret)
{
	mark_tree(&(struct marker){arena}, root, is_secret);
}

static bool was_ever_secret(const struct resource *resource)
{
	for (const struct history *past = resource->state.history; past; past = past->older)
		if (str_is(past->kind, "Secret"))
			return true;
	return name_is_secret_kind(resource->id.gvk.kind);
}

void secret_mark_resource(struct arena *arena, const struct resource *resource)
{
	secret_mark_tree(arena, resource->root, was_ever_secret(resource));
}

static void mark_values(struct marker *marker, const struct secret_values *values,
			const struct map *except, struct node *node)
{
	struct text_ranges ranges = {marker->arena};

	secret_values_find(values, &ranges, node_value(node));
	if (ranges.count && !map_get(except, node_text(node)))
		mark_node(marker, node);
	FIELD_EACH(field, node) {
		mark_values(marker, values, except, &field->key);
		mark_values(marker, values, except, field->value);
	}
	ITEM_EACH(item, node)
		mark_values(marker, values, except, *item);
}

void secret_mark_values(const struct secret_values *values, const struct map *except,
			const struct resource_set *resources)
{
	struct marker marker = {values->arena};

	if (!values->by_head.count)
		return;
	ARRAY_EACH(resource, resources)
		if (secret_may_be_in(*resource))
			mark_values(&marker, values, except, (*resource)->root);
}

void secret_mark_resources(struct arena *arena, const struct resource_set *resources)
{
	struct secret_values credentials = {arena};
	struct marker marker = {arena};

	ARRAY_EACH(resource, resources) {
		mark_tree(&marker, (*resource)->root, was_ever_secret(*resource));
		secret_values_add_credentials(&credentials, (*resource)->root);
	}
	secret_mark_values(&credentials, &(struct map){0}, resources);
}

void secret_mark_aliases(struct arena *arena, const struct yaml_documents *documents)
{
	struct marker marker = {arena};
	bool has_anchor = false;

	ARRAY_EACH(root, &documents->roots) {
		if (!node_get(*root, STR("items")) || !(*root)->source)
			continue;
		if (!has_anchor && !str_has_char((*root)->source->text, '&'))
			return;
		has_anchor = true;
		mark_tree(&marker, *root, false);
	}
}

/* Most copies are of one value or of a name, and need not classify the whole of their source. */
void secret_mark_source(struct arena *arena, const struct resource *holder,
			const struct str_list *parts, struct node *field)
{
	bool is_secret = was_ever_secret(holder), passes_data = false;

	if (is_secret && parts->count > 1 && name_is_data(parts->items[0])) {
		secret_mark(arena, field);
		return;
	}
	for (size_t i = 1; i < parts->count; i++)
		passes_data |= name_is_data(parts->items[i]);
	if (passes_data || (is_secret && field->text != holder->id.name.ptr))
		secret_mark_tree(arena, holder->root, is_secret);
}

bool secret_is_marked(const struct node *node)
{
	return node_any(node, secret_has_mark);
}

static bool is_unquotable(const struct node *node)
{
	struct arena arena = {0};
	bool has_secret = secret_find_in_text(&arena, node_text(node), TEXT_OF_DATA, NULL).count;

	arena_release(&arena);
	return has_secret || secret_has_mark(node);
}

bool secret_may_quote(const struct node *node)
{
	return !node_any(node, is_unquotable);
}
