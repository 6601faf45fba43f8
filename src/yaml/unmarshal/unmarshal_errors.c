#include "yaml/unmarshal/unmarshal_errors.h"

#include "base/diag/nearest.h"

static const char *const expected_names[] = {
	[VALUE_STRING] = "a string",	    [VALUE_TEXT] = "a string",
	[VALUE_BOOL] = "true or false",	    [VALUE_INT] = "a whole number",
	[VALUE_PAIRS] = "a map of strings", [VALUE_TREE] = "a map",
	[VALUE_STRUCT] = "a map",
};

static const char *item_prefix(struct subject subject)
{
	return subject.is_item ? "an entry of " : "";
}

static void offer_names(struct nearest *nearest, const struct field_table *table)
{
	for (size_t i = 0; i < table->member_count; i++) {
		if (table->members[i].holding == HOLDS_EMBEDDED)
			offer_names(nearest, table->members[i].table);
		else
			nearest_offer(nearest, table->members[i].name);
	}
}

static bool has_member(const struct field_table *table, struct str name)
{
	struct nearest nearest = {.wanted = name};

	offer_names(&nearest, table);
	return str_eq_ignoring_case(nearest.best, name);
}

/* Returns the field of `table` under which `name` would be valid if it were indented more. */
static struct str find_parent(const struct field_table *table, struct str name)
{
	struct str parent = {0};

	for (size_t i = 0; i < table->member_count && !parent.len; i++) {
		const struct member *member = &table->members[i];

		if (member->holding == HOLDS_EMBEDDED)
			parent = find_parent(member->table, name);
		else if (member->holding != HOLDS_LIST && has_member(member->table, name))
			parent = member->name;
	}
	return parent;
}

bool refuse_unknown_field(const struct unmarshaler *unmarshaler, struct subject owner,
			  const struct field_table *table, const struct field *field)
{
	struct diag *diag = unmarshaler->diag;
	struct str name = field_name(field);
	struct str parent = find_parent(table, name);
	struct nearest nearest = {.wanted = name};

	error_at(diag, node_pos(&field->key), "unknown field `%.*s` in %s%.*s", STR_ARG(name),
		 item_prefix(owner), STR_ARG(owner.name));
	for (const struct mistaken_field *each = table->mistaken_fields; each && each->name; each++)
		if (str_eq_ignoring_case(name, str_from(each->name)))
			return error_hint(diag, "%s", each->hint);
	if (parent.len)
		return error_hint(diag, "it belongs under `%.*s`", STR_ARG(parent));
	offer_names(&nearest, table);
	if (nearest.best.len)
		return error_hint(diag, "did you mean `%.*s`?", STR_ARG(nearest.best));
	if (owner.is_item && unmarshaler->kustomization &&
	    has_member(unmarshaler->kustomization, name))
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

bool refuse_value(struct diag *diag, struct subject subject, const struct field_table *table,
		  const struct node *node)
{
	error_at(diag, node_pos(node), "%s%.*s must be %s, not %s", item_prefix(subject),
		 STR_ARG(subject.name), expected_names[table->kind], node_kind_name(node));
	if (table->kind == VALUE_STRING || table->kind == VALUE_TEXT)
		advise_on_string(diag, subject, node);
	else if ((table->kind == VALUE_BOOL || table->kind == VALUE_INT) && node_is_scalar(node) &&
		 node->style != STYLE_PLAIN)
		diag_hint(diag, "remove the quotes");
	else if (table->kind == VALUE_PAIRS && node_is_list(node))
		diag_hint(diag, "write `key: value` lines without dashes");
	else if (node_is_string(node) && has_member(table, STR("path")))
		diag_hint(diag, "name a file with `path: FILE`");
	return false;
}

bool refuse_list(struct diag *diag, const struct member *member, const struct node *node)
{
	error_at(diag, node_pos(node), "%.*s must be a list, not %s", STR_ARG(member->name),
		 node_kind_name(node));
	if (has_member(member->table, STR("pairs")) && !node_find(node, STR("pairs")))
		return error_hint(diag, "write `- pairs:`, and the labels indented under that");
	return error_hint(diag, "put each entry on a line that starts with `- `");
}
