/* Upstream: api/filters/patchjson6902, and patch.go in evanphx/json-patch v4. */
#include "kustomize/patch/json_patch.h"

#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/diag/nearest.h"
#include "kustomize/patch/json_pointer.h"
#include "yaml/edit/convert.h"
#include "yaml/read/keys.h"
#include "yaml/read/read.h"

static bool expect_list_of_maps(struct diag *diag, const struct node *root)
{
	if (!node_is_null(root) && !node_is_list(root))
		return error_at(diag, node_pos(root),
				"a JSON patch is a list of operations, not %s",
				node_kind_name(root));
	ITEM_EACH(item, root)
		if (!node_is_null(*item) && !node_is_map(*item))
			return error_at(diag, node_pos(*item),
					"an operation is a map with op and path, not %s",
					node_kind_name(*item));
	return true;
}

bool json_patch_read(struct arena *arena, struct diag *diag, const struct source *source,
		     struct json_patch *patch)
{
	bool is_json = str_starts_with(source->text, STR("["));
	struct node *root = NULL;

	*patch = (struct json_patch){0};
	if (!(is_json ? json_read : yaml_read_settings)(arena, diag, source, &root) ||
	    !expect_list_of_maps(diag, root))
		return false;
	if (node_is_null(root))
		return true;
	patch->operations = root;
	/* Of two equal keys in JSON, the last counts. */
	if (is_json)
		return keys_make_strings_throughout(arena, diag, root);
	return yaml_convert_settings_to_json(&(struct step){.arena = arena, .diag = diag}, root);
}

/* One application of a patch. */
struct patching {
	struct step *step;
	struct node *root;
	const struct node *operation; /* the current one */
	size_t copied_nodes, copied_bytes;
};

static bool read_member(struct patching *patching, struct str name, struct located *text)
{
	const struct node *member = node_get(patching->operation, name);

	*text = node_located(member);
	if (node_is_null(member))
		return error_at(patching->step->diag, node_pos(patching->operation),
				"this operation has no `%.*s`", STR_ARG(name));
	return node_is_string(member) ||
	       error_at(patching->step->diag, text->pos, "`%.*s` must be a string, not %s",
			STR_ARG(name), node_kind_name(member));
}

static bool resolve_member(struct patching *patching, struct str name, struct json_pointer *pointer)
{
	struct located path;

	return read_member(patching, name, &path) &&
	       json_pointer_resolve(patching->step, patching->root, path, pointer);
}

static bool path_is_root(const struct patching *patching)
{
	const struct node *path = node_get(patching->operation, STR("path"));

	return node_is_string(path) && !path->len;
}

/* Unlike node_stamp, this also stamps the keys. */
static void stamp(struct node *node, uint32_t writer)
{
	node->writer = writer;
	ITEM_EACH(item, node)
		stamp(*item, writer);
	FIELD_EACH(field, node) {
		field->key.writer = writer;
		stamp(field->value, writer);
	}
}

/* Copies a value to put into the resource. An absent value becomes null. */
static struct node *copy_of(struct patching *patching, const struct node *value)
{
	struct step *step = patching->step;
	struct node *copy = value ? node_copy(step->arena, value)
				  : node_new_scalar(step->arena, STR("null"), TAG_NULL,
						    node_pos(patching->operation));

	if (step->id)
		stamp(copy, step->id);
	return copy;
}

static const struct node *operand(const struct patching *patching)
{
	return node_get(patching->operation, STR("value"));
}

static bool apply_add(struct patching *patching)
{
	struct json_pointer target;

	return resolve_member(patching, STR("path"), &target) &&
	       json_pointer_add(patching->step, &target, copy_of(patching, operand(patching)));
}

static bool apply_remove(struct patching *patching)
{
	struct json_pointer target;
	struct node *removed;

	return resolve_member(patching, STR("path"), &target) &&
	       json_pointer_remove(patching->step, &target, &removed);
}

static bool apply_replace(struct patching *patching)
{
	struct node *value = copy_of(patching, operand(patching));
	struct json_pointer target;

	if (!path_is_root(patching))
		return resolve_member(patching, STR("path"), &target) &&
		       json_pointer_replace(patching->step, &target, value);
	if (node_is_scalar(value))
		return error_at(patching->step->diag, node_pos(value),
				"a whole resource cannot be replaced by %s", node_kind_name(value));
	patching->root = value;
	return true;
}

static bool apply_move(struct patching *patching)
{
	struct json_pointer pointer;
	struct node *value = NULL;

	if (!resolve_member(patching, STR("from"), &pointer) ||
	    !json_pointer_remove(patching->step, &pointer, &value))
		return false;
	value->writer = patching->step->id;
	return resolve_member(patching, STR("path"), &pointer) &&
	       json_pointer_add(patching->step, &pointer, value);
}

/* Counts a copy against the limits for aliases, since each copy can double the resource too. */
static bool may_copy(struct patching *patching, const struct node *node, unsigned depth)
{
	struct diag *diag = patching->step->diag;

	patching->copied_bytes += node_text(node).len;
	if (++patching->copied_nodes > LIMIT_ALIAS_NODES ||
	    patching->copied_bytes > LIMIT_ALIAS_BYTES)
		return error_at(diag, node_pos(patching->operation),
				"this patch copies more than the limit of %d nodes or %d MB",
				LIMIT_ALIAS_NODES, LIMIT_ALIAS_BYTES / MEGABYTE);
	if (depth > LIMIT_NESTING)
		return error_at(diag, node_pos(patching->operation),
				"this copy is nested deeper than the limit of %d levels",
				LIMIT_NESTING);
	ITEM_EACH(item, node)
		if (!may_copy(patching, *item, depth + 1))
			return false;
	FIELD_EACH(field, node) {
		patching->copied_bytes += field->key.len;
		if (!may_copy(patching, field->value, depth + 1))
			return false;
	}
	return true;
}

static bool apply_copy(struct patching *patching)
{
	struct json_pointer pointer;
	struct node *value;

	return resolve_member(patching, STR("from"), &pointer) &&
	       json_pointer_get(patching->step, &pointer, &value) &&
	       resolve_member(patching, STR("path"), &pointer) &&
	       may_copy(patching, value, pointer.depth) &&
	       json_pointer_add(patching->step, &pointer, copy_of(patching, value));
}

/* Scalars are compared as JSON text, so 1.0 is not 1. What is absent equals null. */
static bool json_equal(const struct node *a, const struct node *b)
{
	if (node_is_null(a) || node_is_null(b))
		return node_is_null(a) && node_is_null(b);
	if (a->kind != b->kind || a->len != b->len || node_is_string(a) != node_is_string(b))
		return false;
	ITEM_EACH(item, a)
		if (!json_equal(*item, b->items[item - a->items]))
			return false;
	FIELD_EACH(field, a) {
		const struct node *other = node_get(b, field_name(field));

		if (!other || !json_equal(field->value, other))
			return false;
	}
	return str_eq(node_text(a), node_text(b));
}

static bool apply_test(struct patching *patching)
{
	struct diag *diag = patching->step->diag;
	struct json_pointer pointer = {.path.text = STR("the resource")};
	struct node *actual = patching->root;

	if (!path_is_root(patching) && !(resolve_member(patching, STR("path"), &pointer) &&
					 json_pointer_get(patching->step, &pointer, &actual)))
		return false;
	if (json_equal(actual, operand(patching)))
		return true;
	error_at(diag, node_pos(patching->operation), "this test fails: %.*s %s",
		 STR_ARG(pointer.path.text), actual ? "has another value" : "does not exist");
	return actual && error_related(diag, node_pos(actual), "that value is here");
}

static const struct {
	struct str name;
	bool (*apply)(struct patching *patching);
} operations[] = {
	{STR_INIT("add"), apply_add},	      {STR_INIT("remove"), apply_remove},
	{STR_INIT("replace"), apply_replace}, {STR_INIT("move"), apply_move},
	{STR_INIT("copy"), apply_copy},	      {STR_INIT("test"), apply_test},
};

static bool apply_operation(struct patching *patching)
{
	struct diag *diag = patching->step->diag;
	struct located name;

	if (!read_member(patching, STR("op"), &name))
		return false;
	for (size_t i = 0; i < COUNT_OF(operations); i++)
		if (str_eq(name.text, operations[i].name))
			return operations[i].apply(patching);

	struct nearest nearest = {.wanted = name.text};

	for (size_t i = 0; i < COUNT_OF(operations); i++)
		nearest_offer(&nearest, operations[i].name);
	error_at(diag, name.pos, "unknown operation `%.*s`", STR_ARG(name.text));
	if (nearest.best.len)
		return error_hint(diag, "did you mean `%.*s`?", STR_ARG(nearest.best));
	return error_hint(diag, "the operations are add, remove, replace, move, copy and test");
}

bool json_patch_apply(struct step *step, const struct json_patch *patch, struct node **root)
{
	struct patching patching = {.step = step, .root = *root};

	if (!yaml_convert_to_json(step, *root))
		return false;
	ITEM_EACH(operation, patch->operations) {
		patching.operation = *operation;
		if (!apply_operation(&patching))
			return false;
	}
	if (!node_is_map(patching.root))
		return error_at(step->diag, node_pos(patching.root),
				"a whole resource cannot be replaced by %s",
				node_kind_name(patching.root));
	*root = patching.root;
	return yaml_convert_from_json(step, *root);
}
