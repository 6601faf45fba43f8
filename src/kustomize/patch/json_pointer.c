#include "kustomize/patch/json_pointer.h"

#include "base/core/buf.h"
#include "base/diag/nearest.h"

static struct str unescape(struct arena *arena, struct str segment)
{
	struct buf name = {0};

	if (!str_has_char(segment, '~'))
		return segment;
	while (segment.len) {
		if (str_strip_prefix(&segment, STR("~1"))) {
			buf_add_char(&name, '/');
		} else if (str_strip_prefix(&segment, STR("~0"))) {
			buf_add_char(&name, '~');
		} else {
			buf_add_char(&name, segment.ptr[0]);
			segment = str_skip(segment, 1);
		}
	}
	return buf_finish(&name, arena);
}

/* Reports that the path leads nowhere. `reason` completes a sentence about the parent. */
static bool unreachable_path(struct step *step, const struct json_pointer *pointer,
			     struct str reason)
{
	struct str parent = str_or(pointer->parent_path, STR("the resource"));

	error_at(step->diag, pointer->path.pos, "the patch cannot reach %.*s: %.*s %.*s",
		 STR_ARG(pointer->path.text), STR_ARG(parent), STR_ARG(reason));
	return error_related(step->diag, node_pos(pointer->parent), "%.*s is here",
			     STR_ARG(parent));
}

static bool missing_field(struct step *step, const struct json_pointer *pointer)
{
	struct nearest nearest = {.wanted = pointer->name};

	unreachable_path(step, pointer,
			 str_format(step->arena, "has no field `%.*s`", STR_ARG(pointer->name)));
	FIELD_EACH(field, pointer->parent) {
		struct str rest = field_name(field);

		if (str_strip_prefix(&rest, pointer->name) && str_starts_with(rest, STR("/")))
			return error_hint(step->diag, "write the / in the name `%.*s` as ~1",
					  STR_ARG(field_name(field)));
		nearest_offer(&nearest, field_name(field));
	}
	diag_suggest(step->diag, nearest.best);
	return false;
}

/* Reads the last segment as an index below `bound`. A negative one counts back from `bound`. */
static bool find_index(struct step *step, const struct json_pointer *pointer, size_t bound,
		       size_t *index)
{
	int64_t written;
	unsigned count = pointer->parent->len;

	if (!str_to_int(pointer->name, &written))
		return unreachable_path(step, pointer,
					str_format(step->arena, "is a list, and `%.*s` is no index",
						   STR_ARG(pointer->name)));
	if (written >= (int64_t)bound || written < -(int64_t)bound)
		return unreachable_path(step, pointer,
					str_format(step->arena, "has %u item%s, numbered from 0",
						   count, count == 1 ? "" : "s"));
	*index = (size_t)(written < 0 ? written + (int64_t)bound : written);
	return true;
}

bool json_pointer_get(struct step *step, const struct json_pointer *pointer, struct node **value)
{
	size_t index = 0;

	if (node_is_map(pointer->parent)) {
		*value = node_get(pointer->parent, pointer->name);
		return true;
	}
	if (!find_index(step, pointer, pointer->parent->len, &index))
		return false;
	*value = pointer->parent->items[index];
	return true;
}

bool json_pointer_resolve(struct step *step, struct node *root, struct located path,
			  struct json_pointer *pointer)
{
	struct str segment;
	struct str rest;

	*pointer = (struct json_pointer){.path = path, .parent = root, .depth = 1};
	/* Whatever stands before the first slash is ignored. Upstream: findObject in patch.go. */
	if (!str_cut(path.text, '/', &segment, &rest))
		return error_at(step->diag, path.pos, "the path `%.*s` must start with a /",
				STR_ARG(path.text));
	for (;; pointer->depth++) {
		bool more = str_cut(rest, '/', &segment, &rest);
		struct node *child;

		pointer->name = unescape(step->arena, segment);
		if (!more)
			return true;
		if (!json_pointer_get(step, pointer, &child))
			return false;
		if (!child)
			return missing_field(step, pointer);
		pointer->parent = child;
		pointer->parent_path = str_slice(path.text, 0, path.text.len - rest.len - 1);
		if (node_is_scalar(child))
			return unreachable_path(
				step, pointer,
				str_format(step->arena, "is %s", node_kind_name(child)));
	}
}

static bool set_field(struct step *step, const struct json_pointer *pointer, struct node *value)
{
	struct field *field = node_find(pointer->parent, pointer->name);
	struct node key = node_scalar(pointer->name, TAG_STR, pointer->path.pos);

	key.writer = step->id;
	if (field)
		field->value = value;
	else
		node_add_field(step->arena, pointer->parent, &key, value);
	return true;
}

bool json_pointer_add(struct step *step, const struct json_pointer *pointer, struct node *value)
{
	struct node *list = pointer->parent;
	size_t index = list->len;

	if (node_is_map(pointer->parent))
		return set_field(step, pointer, value);
	if (!str_is(pointer->name, "-") && !find_index(step, pointer, list->len + 1, &index))
		return false;
	node_add_item(step->arena, list, value);
	memmove(&list->items[index + 1], &list->items[index],
		(list->len - 1 - index) * sizeof(struct node *));
	list->items[index] = value;
	return true;
}

bool json_pointer_replace(struct step *step, const struct json_pointer *pointer, struct node *value)
{
	size_t index = 0;

	if (node_is_map(pointer->parent))
		return set_field(step, pointer, value);
	if (!find_index(step, pointer, pointer->parent->len, &index))
		return false;
	pointer->parent->items[index] = value;
	return true;
}

static bool remove_field(struct step *step, const struct json_pointer *pointer,
			 struct node **removed)
{
	struct node *map = pointer->parent;
	struct field *field = node_find(map, pointer->name);

	if (!field)
		return missing_field(step, pointer);
	*removed = field->value;
	/* The order does not matter, since the keys are sorted after the patch. */
	node_swap_out_field(map, field);
	return true;
}

bool json_pointer_remove(struct step *step, const struct json_pointer *pointer,
			 struct node **removed)
{
	struct node *list = pointer->parent;
	size_t index = 0;

	if (node_is_map(pointer->parent))
		return remove_field(step, pointer, removed);
	if (!find_index(step, pointer, list->len, &index))
		return false;
	*removed = list->items[index];
	list->len--;
	memmove(&list->items[index], &list->items[index + 1],
		(list->len - index) * sizeof(struct node *));
	return true;
}
