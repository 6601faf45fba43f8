/* Explaining one field: each value that it has had, and the step that set it. */
#include "kube/resource/field_name.h"
#include "tools/explain/explanation.h"
#include "yaml/write/print.h"

struct change {
	struct write write;
	struct node *value; /* with secrets masked; NULL if the field was removed */
	struct str yaml;
	bool deletes_resource;
};

struct changes {
	ARRAY_MEMBERS(struct change);
};

/* An index in the path can lead to an older value that the step only moved. Blame the step then. */
static struct write write_of(const struct blame *blame, uint32_t step, const struct node *value)
{
	if (value && blame_write(blame, value).step == step)
		return blame_write(blame, value);
	return (struct write){step, trace_step(blame->trace, step)->pos};
}

static struct changes collect(const struct blame *blame, const struct str_list *parts,
			      struct explain_options options)
{
	struct arena *arena = blame->trace->arena;
	struct changes changes = {0};
	const struct node *before = NULL;

	ARRAY_EACH(version, &blame->versions) {
		const struct node *now = field_find(arena, version->root, parts);
		struct change change = {write_of(blame, version->step, now),
					.deletes_resource = !version->root};

		if (!blame_is_change(blame, version->step, before, now))
			continue;
		before = now;
		if (now) {
			now = field_find(arena, explanation_tree(blame, version->root, options),
					 parts);
			/* A path that picks an item by a masked value has nothing to show. */
			if (!now)
				continue;
			change.value = node_copy(arena, now);
		}
		ARRAY_PUSH(arena, &changes, change);
	}
	return changes;
}

static bool format_values(struct arena *arena, struct diag *diag, const struct changes *changes)
{
	ARRAY_EACH(change, changes) {
		struct buf text = {0};
		bool ok = !change->value || yaml_print(&text, diag, change->value);

		if (!change->value)
			buf_add(&text, change->deletes_resource ? STR("(resource deleted)")
								: STR("(removed)"));
		change->yaml = buf_finish(&text, arena);
		if (!ok)
			return false;
	}
	return true;
}

static void print_text(struct buf *out, const struct blame *blame, const struct changes *changes)
{
	struct rows rows = {0};

	ARRAY_EACH(change, changes) {
		struct row row = {change->write};

		for (struct str rest = change->yaml; rest.len; row.write = (struct write){0}) {
			str_cut(rest, '\n', &row.text, &rest);
			ARRAY_PUSH(blame->trace->arena, &rows, row);
		}
	}
	explanation_print(out, blame, &rows);
}

static void print_json(struct buf *out, const struct blame *blame, struct str field,
		       const struct changes *changes)
{
	struct json document = explanation_json(blame);
	struct json history = json_add_list(document, "history");
	struct line_index line_index = {0};

	json_add_text(document, "field", field);
	ARRAY_EACH(change, changes) {
		struct json entry = json_add_map(history, NULL);

		explanation_add_write(entry, &line_index, blame, change->write);
		if (change->value)
			json_add_node(entry, "value", change->value);
		else
			json_add_bool(entry, "removed", true);
	}
	json_write(out, document);
	line_index_release(&line_index);
}

static bool report_no_field(struct diag *diag, const struct blame *blame, struct str field,
			    const struct str_list *parts, struct explain_options options)
{
	const struct version *last = &blame->versions.items[blame->versions.count - 1];
	const struct node *root = last->root ? explanation_tree(blame, last->root, options) : NULL;
	struct str meant = field_suggest(diag->arena, root, parts);

	error_at(diag, NO_POS, "%.*s has never had the field `%.*s`",
		 STR_ARG(id_describe(diag->arena, &last->id)), STR_ARG(field));
	diag_suggest(diag, meant);
	return false;
}

bool explain_field(struct buf *out, struct diag *diag, const struct blame *blame, struct str field,
		   const struct str_list *parts, struct explain_options options)
{
	struct changes changes = collect(blame, parts, options);

	if (!changes.count)
		return report_no_field(diag, blame, field, parts, options);
	if (!format_values(blame->trace->arena, diag, &changes))
		return false;
	if (options.json)
		print_json(out, blame, field, &changes);
	else
		print_text(out, blame, &changes);
	return true;
}
