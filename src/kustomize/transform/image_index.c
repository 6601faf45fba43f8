#include "kustomize/transform/image_index.h"

#include "base/core/utf8.h"
#include "base/diag/known_names.h"
#include "kube/resource/image.h"
#include "kube/resource/spec_walk.h"
#include "kube/secret/secret.h"

/* The tree holds these. A key is current while its field has the text that it was made from. */
struct image_key {
	struct image_field *field;
	const char *text;
};

struct image_index {
	const struct resource_set *set;
	struct field_specs specs;
	struct set_watch watch;
	struct map fields_by_resource; /* the first of each chain, by the resource's address */
	struct prefix_tree tree;
	ARRAY_OF(struct image_key *) keys;
	struct known_names names; /* of the first `keys_named` keys; only hints need them */
	size_t keys_named;
};

/*
 * A `.` in a name can stand for several bytes of a text beyond ASCII. So such a text goes under the
 * empty key, which every search finds.
 */
static void add_key(struct arena *arena, struct image_index *index, struct image_field *field)
{
	struct str text = field->indexed_text = node_text(field->node);
	struct image_key *key = ARENA_NEW(arena, struct image_key);

	*key = (struct image_key){field, text.ptr};
	ARRAY_PUSH(arena, &index->keys, key);
	prefix_tree_add(arena, &index->tree, ascii_length(text) == text.len ? text : STR(""), key);
}

static bool is_current(const struct image_index *index, const struct image_key *key)
{
	return !key->field->is_outdated && key->text == key->field->indexed_text.ptr &&
	       resource_set_holds(index->set, key->field->resource);
}

/* Collects the fields of one resource. */
struct collector {
	struct image_index *index;
	struct image_field *latest;
};

static bool add_field(struct spec_walk *walk, struct node *node)
{
	struct collector *collector = walk->context;
	struct image_field field = {walk->resource, node, .next_of_resource = collector->latest};

	collector->latest = arena_copy(walk->step->arena, &field, sizeof(field));
	add_key(walk->step->arena, collector->index, collector->latest);
	return node_expect(walk->step->diag, node, NODE_SCALAR, STR("image"));
}

static bool add_container_images(struct spec_walk *walk, const struct field *list)
{
	ITEM_EACH(container, list->value) {
		struct node *image = node_get(*container, STR("image"));

		if (!node_expect(walk->step->diag, *container, NODE_MAP, field_name(list)) ||
		    (image && !add_field(walk, image)))
			return false;
	}
	return true;
}

static bool find_containers(struct spec_walk *walk, const struct node *node)
{
	FIELD_EACH(field, node) {
		if (field->value->kind == NODE_SCALAR)
			continue;
		if (!find_containers(walk, field->value))
			return false;
		if ((str_is(field_name(field), "containers") ||
		     str_is(field_name(field), "initContainers")) &&
		    !add_container_images(walk, field))
			return false;
	}
	ITEM_EACH(item, node)
		if (!find_containers(walk, *item))
			return false;
	return true;
}

static bool index_resource(struct step *step, struct image_index *index, struct resource *resource)
{
	struct image_field *old = map_get_by_address(&index->fields_by_resource, resource);
	struct collector collector = {index};
	struct spec_walk walk = {
		.step = step, .visit = add_field, .context = &collector, .resource = resource};

	for (; old; old = old->next_of_resource)
		old->is_outdated = true;
	if (str_is(resource->id.gvk.kind, "CustomResourceDefinition"))
		return true;
	step_touch(step, resource); /* a spec turns `containers: null` into a list */
	if (!find_containers(&walk, resource->root) ||
	    !spec_walk_all(&walk, resource, &index->specs))
		return false;
	if (collector.latest)
		map_put_by_address(step->arena, &index->fields_by_resource, resource,
				   collector.latest);
	return true;
}

static bool same_specs(const struct field_specs *a, const struct field_specs *b)
{
	for (size_t i = 0; a->count == b->count && a->items != b->items && i < a->count; i++)
		if (!gvk_eq(&a->items[i].gvk, &b->items[i].gvk) ||
		    !str_eq(a->items[i].path, b->items[i].path) ||
		    a->items[i].order_unknown != b->items[i].order_unknown)
			return false;
	return a->count == b->count;
}

bool image_index_update(struct transform *transform, const struct field_specs *specs)
{
	struct step *step = transform->step;
	struct resource_set *set = transform->set;

	if (!set->images || !same_specs(&set->images->specs, specs))
		set->images = ARENA_NEW(step->arena, struct image_index);

	struct image_index *index = set->images;
	struct set_changes changes = resource_set_changes(step->arena, set, &index->watch);

	if (changes.starts_anew)
		*index = (struct image_index){.watch = index->watch};
	index->set = set;
	index->specs = *specs;
	ARRAY_EACH(resource, &changes.resources)
		if (!index_resource(step, index, *resource))
			return false;
	return true;
}

static struct image_fields find_fields(struct arena *arena, const struct image_index *index,
				       prefix_test *test, const void *context)
{
	struct prefix_search search = {test, context, SIZE_MAX};
	struct image_fields fields = {0};

	prefix_tree_search(arena, &index->tree, &search);
	ARRAY_EACH(found, &search.found) {
		const struct image_key *key = *found;

		if (is_current(index, key))
			ARRAY_PUSH(arena, &fields, key->field);
	}
	return fields;
}

static bool fits_name(const void *context, struct str prefix, size_t passed)
{
	struct str name = *(const struct str *)context;

	for (size_t i = passed; i < prefix.len && i < name.len; i++)
		if (prefix.ptr[i] != name.ptr[i] && name.ptr[i] != '.')
			return false;
	return prefix.len <= name.len || prefix.ptr[name.len] == ':' || prefix.ptr[name.len] == '@';
}

struct image_fields image_index_find_name(struct arena *arena, const struct image_index *index,
					  struct str name)
{
	return find_fields(arena, index, fits_name, &name);
}

static bool fits_pattern(const void *pattern, struct str prefix, size_t passed)
{
	(void)passed;
	return regexp_may_start_with(pattern, prefix);
}

struct image_fields image_index_find_pattern(struct arena *arena, const struct image_index *index,
					     const struct regexp *pattern)
{
	return find_fields(arena, index, fits_pattern, pattern);
}

void image_index_rekey(struct arena *arena, struct image_index *index,
		       const struct image_fields *fields)
{
	ARRAY_EACH(field, fields)
		if (!str_eq((*field)->indexed_text, node_text((*field)->node)))
			add_key(arena, index, *field);
}

bool image_index_is_empty(const struct image_index *index)
{
	for (size_t i = index->keys.count; i--;)
		if (is_current(index, index->keys.items[i]))
			return false;
	return true;
}

struct name_search {
	struct arena *arena;
	struct image_index *index;
};

static bool may_suggest(const void *context, struct str name)
{
	const struct name_search *search = context;
	struct image_fields fields = image_index_find_name(search->arena, search->index, name);

	ARRAY_EACH(field, &fields)
		if (str_eq(image_split((*field)->indexed_text).name, name) &&
		    secret_may_quote((*field)->node))
			return true;
	return false;
}

struct str image_index_nearest(struct arena *arena, struct image_index *index, struct str name)
{
	while (index->keys_named < index->keys.count) {
		const struct image_key *key = index->keys.items[index->keys_named++];

		known_names_add(arena, &index->names, image_split(key->field->indexed_text).name);
	}
	return known_names_nearest(arena, &index->names, name, may_suggest,
				   &(struct name_search){arena, index});
}
