/* The walk of a strategic merge: maps, scalars, directives and the choice of schema. */
#include "base/core/memory.h"
#include "kube/schema/kustomize_view.h"
#include "kustomize/patch/merge_walk.h"
#include "yaml/read/read.h"

#define DIRECTIVE STR("$patch")

enum directive { DIRECTIVE_MERGE, DIRECTIVE_REPLACE, DIRECTIVE_DELETE, DIRECTIVE_UNKNOWN };

static const struct schema *schema_in_comment(struct merge *merge, const struct node *value,
					      const struct field *field)
{
	const struct node *owners[] = {value, field ? &field->key : NULL};
	const struct schema *schema = NULL;

	for (size_t i = 0; !schema && i < COUNT_OF(owners); i++)
		if (owners[i] && owners[i]->schema_comment)
			schema = schemas_from_comment(merge->schemas,
						      node_schema_comment(owners[i]));
	return schema;
}

static const struct schema *schema_of_type(struct merge *merge, struct str api_version,
					   struct str kind)
{
	return api_version.len && kind.len
		       ? schemas_find_type(merge->schemas, merge->step->diag, api_version, kind)
		       : NULL;
}

static void record_target_type(struct merge_pair *pair)
{
	pair->kind = node_value(node_get(pair->target, STR("kind")));
	if (pair->kind.len)
		pair->api_version = node_value(node_get(pair->target, STR("apiVersion")));
}

/* Takes the schema from a comment, else from the parent's, else from `apiVersion` and `kind`. */
static const struct schema *schema_at(struct merge *merge, struct merge_pair *pair)
{
	if (pair->schema_known)
		return pair->schema;

	struct diag *diag = merge->step->diag;
	const struct schema *schema = schema_in_comment(merge, pair->target, pair->target_field);
	const struct schema *outer = pair->parent ? schema_at(merge, pair->parent) : NULL;

	if (!schema)
		schema = schema_in_comment(merge, pair->patch, pair->patch_field);
	if (!schema && outer)
		schema = pair->is_item ? schema_items(merge->schemas, diag, outer)
				       : schema_field(merge->schemas, diag, outer, pair->name);
	if (!schema && !pair->patch)
		record_target_type(pair);
	if (!schema)
		schema = schema_of_type(merge, pair->api_version, pair->kind);
	if (!schema)
		schema = schema_of_type(merge, node_value(node_get(pair->patch, STR("apiVersion"))),
					node_value(node_get(pair->patch, STR("kind"))));
	pair->schema_known = true;
	pair->schema = schema;
	return schema;
}

static enum directive directive_from(const struct node *word)
{
	struct str text = node_text(word);

	if (!word || str_is(text, "merge"))
		return DIRECTIVE_MERGE;
	if (str_is(text, "replace"))
		return DIRECTIVE_REPLACE;
	return str_is(text, "delete") ? DIRECTIVE_DELETE : DIRECTIVE_UNKNOWN;
}

static bool refuse_directive(struct merge *merge, const struct node *word)
{
	error_at(merge->step->diag, node_pos(word), "unknown patch directive `%.*s`",
		 STR_ARG(node_text(word)));
	return error_hint(merge->step->diag, "`$patch` takes `delete`, `replace` or `merge`");
}

/* A list's directive is its first item with `$patch`, if that has no other key. */
static const struct node *find_list_directive(const struct node *patch)
{
	ITEM_EACH(item, patch) {
		const struct node *word = node_get(*item, DIRECTIVE);

		if (word)
			return (*item)->len == 1 ? word : NULL;
	}
	return NULL;
}

static void drop_list_directive(struct node *patch, const struct node *word)
{
	ITEM_EACH(item, patch)
		if (merge_item_is_deleted(*item) ||
		    str_eq(node_text(node_get(*item, DIRECTIVE)), node_text(word)))
			*item = NULL;
	node_drop_cleared_items(patch);
}

static bool merge_existing_field(struct merge *merge, struct merge_pair *map, struct field *field)
{
	struct merge_pair pair = {.parent = map,
				  .name = field_name(field),
				  .target = field->value,
				  .target_field = field};
	struct node *merged;

	if (map->patch)
		pair.patch_field = node_find(map->patch, pair.name);
	if (pair.patch_field)
		pair.patch = pair.patch_field->value;
	if (!pair.patch && field->value->kind == NODE_SCALAR && field->value->tag != TAG_NULL) {
		node_quote_if_needed(field->value);
		return true;
	}
	if (node_find(map->target, pair.name) != field)
		return true;
	/* An unpatched `null` or `~` stays, while a key with no value at all is removed. */
	if (!pair.patch && field->value->tag == TAG_NULL && field->value->len) {
		node_clear_layout(field->value);
		return true;
	}
	if (!merge_nodes(merge, &pair, &merged))
		return false;
	if (node_is_null(merged)) {
		if (merge->step->lints && node_is_null(pair.target) &&
		    (!pair.patch || pair.patch == pair.target))
			merge_lint_dropped_null(merge, &pair);
		field->value = NULL;
		return true;
	}
	node_quote_if_needed(merged);
	if (merged != field->value)
		node_overwrite(merge->step, field->value, merged);
	return true;
}

static bool merge_new_field(struct merge *merge, struct merge_pair *map, const struct field *field)
{
	struct merge_pair pair = {.parent = map,
				  .name = field_name(field),
				  .patch = field->value,
				  .patch_field = field};
	struct node *merged;

	if (field->key.kind != NODE_SCALAR)
		return error_at(merge->step->diag, node_pos(&field->key),
				"a key must be a string, not %s", node_kind_name(&field->key));
	if (node_find(map->target, pair.name) || node_find(map->patch, pair.name) != field)
		return true;
	if (merge->step->lints && node_is_null(pair.patch))
		merge_lint_dropped_null(merge, &pair);
	if (!merge_nodes(merge, &pair, &merged))
		return false;
	if (node_is_null(merged))
		return true;

	/* Upstream makes a new key, in the patch's style only if the value is the patch's node. */
	struct node key = field->key;

	node_clear_layout(&key);
	if (merge->hash_layout && merged != field->value)
		key.style = STYLE_PLAIN;
	node_quote_if_needed(merged);
	node_add_field(merge->step->arena, map->target, &key, merged);
	return true;
}

static bool merge_fields(struct merge *merge, struct merge_pair *pair)
{
	FIELD_EACH(field, pair->target)
		if (!merge_existing_field(merge, pair, field))
			return false;

	size_t first_new = node_is_map(pair->target) ? pair->target->len : 0;

	if (pair->patch != pair->target)
		FIELD_EACH(field, pair->patch)
			if (!merge_new_field(merge, pair, field))
				return false;
	if (merge->hash_layout)
		node_sort_fields(pair->target, first_new);
	node_drop_cleared_fields(merge->step, pair->target);
	return true;
}

/* A new or replacing map of the patch is merged with itself, which drops its nulls. */
static bool merge_map(struct merge *merge, struct merge_pair *pair, struct node **merged)
{
	const struct node *word = node_get(pair->patch, DIRECTIVE);
	enum directive directive = directive_from(word);
	bool is_new = node_is_null(pair->target);

	if (word && directive != DIRECTIVE_UNKNOWN)
		node_remove_field(merge->step, pair->patch, DIRECTIVE);
	if (directive == DIRECTIVE_DELETE)
		return true;
	if (directive == DIRECTIVE_UNKNOWN && !is_new)
		return refuse_directive(merge, word);
	if (pair->patch)
		record_target_type(pair);
	if (directive == DIRECTIVE_REPLACE || is_new)
		pair->target = pair->patch;
	*merged = pair->target;
	return merge_fields(merge, pair);
}

static bool merge_list(struct merge *merge, struct merge_pair *pair, struct node **merged)
{
	const struct schema *schema = schema_at(merge, pair);
	struct merge_rule rule = schema ? schema_merge_rule(schema) : (struct merge_rule){0};

	if (!rule.merges) {
		if (merge->step->lints && !find_list_directive(pair->patch))
			merge_lint_replaced_list(merge, pair, schema);
		*merged = pair->patch ? pair->patch : pair->target;
		return true;
	}

	bool is_new = node_is_null(pair->target);
	const struct node *word = is_new ? NULL : find_list_directive(pair->patch);
	enum directive directive = directive_from(word);

	if (directive == DIRECTIVE_UNKNOWN)
		return refuse_directive(merge, word);
	if (directive == DIRECTIVE_DELETE)
		return true;
	if (word)
		drop_list_directive(pair->patch, word);
	if (directive == DIRECTIVE_REPLACE || is_new)
		pair->target = pair->patch;
	return merge_keyed_list(merge, pair, rule, merged);
}

bool merge_nodes(struct merge *merge, struct merge_pair *pair, struct node **merged)
{
	struct node *target = pair->target, *patch = pair->patch;
	struct node *first = node_is_null(target) ? patch : target;

	*merged = NULL;
	if (node_is_null(first) || (patch && patch->tag == TAG_NULL))
		return true;
	if (patch && patch->kind != first->kind) {
		error_at(merge->step->diag, node_pos(patch),
			 "the patch has %s for `%.*s`, but the resource has %s",
			 node_kind_name(patch), STR_ARG(pair->name), node_kind_name(target));
		return error_related(merge->step->diag, node_pos(target), "the resource's is here");
	}
	if (first->kind == NODE_SCALAR) {
		*merged = patch ? patch : target;
		return true;
	}
	/* {} and [] are written in flow style, which should not spread to what fills them. */
	if (patch && first == target && !target->len)
		target->style = patch->style;
	if (patch && first == target && merge->hash_layout)
		hash_layout_take_comments(merge->step->arena, merge->hash_layout, target, patch);
	return first->kind == NODE_MAP ? merge_map(merge, pair, merged)
				       : merge_list(merge, pair, merged);
}

bool merge_patch(struct step *step, const struct schemas *schemas, struct hash_layout *hash_layout,
		 struct node *target, struct node *patch, bool *deleted)
{
	struct merge merge = {step, schemas, hash_layout};
	struct merge_pair root = {.target = target, .patch = patch};
	struct node *merged;

	kustomize_view_note_merge(schemas);
	/* The result only tells of a deletion, so `$patch: replace` does nothing at the root. */
	if (!merge_nodes(&merge, &root, &merged))
		return false;
	*deleted = !merged;
	return true;
}

static bool is_directive(struct str key)
{
	return str_starts_with(key, STR("$")) &&
	       (str_eq(key, DIRECTIVE) || str_is(key, "$retainKeys") ||
		str_starts_with(key, STR("$setElementOrder/")) ||
		str_starts_with(key, STR("$deleteFromPrimitiveList/")));
}

const struct node *merge_find_directive(const struct node *node)
{
	const struct node *found;

	FIELD_EACH(field, node) {
		found = is_directive(field_name(field)) ? &field->key
							: merge_find_directive(field->value);
		if (found)
			return found;
	}
	ITEM_EACH(item, node) {
		found = merge_find_directive(*item);
		if (found)
			return found;
	}
	return NULL;
}
