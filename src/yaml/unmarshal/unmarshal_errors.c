#include "yaml/unmarshal/unmarshal_errors.h"

#include "base/diag/nearest.h"

static const char *const expected_names[] = {
	[SHAPE_STRING] = "a string",	    [SHAPE_TEXT] = "a string",
	[SHAPE_BOOL] = "true or false",	    [SHAPE_INT] = "a whole number",
	[SHAPE_PAIRS] = "a map of strings", [SHAPE_TREE] = "a map",
	[SHAPE_STRUCT] = "a map",
};

static const char *item_prefix(struct subject subject)
{
	return subject.is_item ? "an entry of " : "";
}

static void offer_names(struct nearest *nearest, const struct shape *shape)
{
	for (size_t i = 0; i < shape->member_count; i++) {
		if (shape->members[i].holding == HOLDS_EMBEDDED)
			offer_names(nearest, shape->members[i].shape);
		else
			nearest_offer(nearest, shape->members[i].name);
	}
}

static bool has_member(const struct shape *shape, struct str name)
{
	struct nearest nearest = {.wanted = name};

	offer_names(&nearest, shape);
	return str_eq_ignoring_case(nearest.best, name);
}

/* The field of `shape` under which `name` would be valid, for one indented too little. */
static struct str find_parent(const struct shape *shape, struct str name)
{
	struct str parent = {0};

	for (size_t i = 0; i < shape->member_count && !parent.len; i++) {
		const struct member *member = &shape->members[i];

		if (member->holding == HOLDS_EMBEDDED)
			parent = find_parent(member->shape, name);
		else if (member->holding != HOLDS_LIST && has_member(member->shape, name))
			parent = member->name;
	}
	return parent;
}

bool refuse_unknown_field(const struct settings_decoder *decoder, struct subject owner,
			  const struct shape *shape, const struct field *field)
{
	struct diag *diag = decoder->diag;
	struct str name = field_name(field);
	struct str parent = find_parent(shape, name);
	struct nearest nearest = {.wanted = name};

	error_at(diag, node_pos(&field->key), "unknown field `%.*s` in %s%.*s", STR_ARG(name),
		 item_prefix(owner), STR_ARG(owner.name));
	for (const struct confusion *each = shape->confusions; each && each->name; each++)
		if (str_eq_ignoring_case(name, str_from(each->name)))
			return error_hint(diag, "%s", each->hint);
	if (parent.len)
		return error_hint(diag, "it belongs under `%.*s`", STR_ARG(parent));
	offer_names(&nearest, shape);
	if (nearest.best.len)
		return error_hint(diag, "did you mean `%.*s`?", STR_ARG(nearest.best));
	if (owner.is_item && decoder->kustomization && has_member(decoder->kustomization, name))
		return error_hint(diag, "as a field of the kustomization it must not be indented");
	return false;
}

static void advise_on_string(struct diag *diag, struct subject subject, const struct node *node)
{
	if (node_is_scalar(node))
		diag_hint(diag, "quote this value");
	else if (str_is(subject.name, "literals"))
		diag_hint(diag, "write KEY=VALUE, and quote the whole of it if it holds `: `");
	else if (str_is(subject.name, "patch") || str_is(subject.name, "patchesStrategicMerge"))
		diag_hint(diag, "an inline patch is a string: put `|-` before its first line");
}

bool refuse_value(struct diag *diag, struct subject subject, const struct shape *shape,
		  const struct node *node)
{
	error_at(diag, node_pos(node), "%s%.*s must be %s, not %s", item_prefix(subject),
		 STR_ARG(subject.name), expected_names[shape->kind], node_kind_name(node));
	if (shape->kind == SHAPE_STRING || shape->kind == SHAPE_TEXT)
		advise_on_string(diag, subject, node);
	else if ((shape->kind == SHAPE_BOOL || shape->kind == SHAPE_INT) && node_is_scalar(node) &&
		 node->style != STYLE_PLAIN)
		diag_hint(diag, "remove the quotes");
	else if (shape->kind == SHAPE_PAIRS && node_is_list(node))
		diag_hint(diag, "write `key: value` lines without dashes");
	else if (node_is_string(node) && has_member(shape, STR("path")))
		diag_hint(diag, "name a file with `path: FILE`");
	return false;
}

bool refuse_list(struct diag *diag, const struct member *member, const struct node *node)
{
	error_at(diag, node_pos(node), "%.*s must be a list, not %s", STR_ARG(member->name),
		 node_kind_name(node));
	if (has_member(member->shape, STR("pairs")) && !node_find(node, STR("pairs")))
		return error_hint(diag, "write `- pairs:`, and the labels indented under that");
	return error_hint(diag, "put each entry on a line that starts with `- `");
}
