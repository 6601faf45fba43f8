/* Explaining a whole resource: its printed text, with the last writer of each value. */
#include "kube/resource/field_name.h"
#include "tools/explain/explanation.h"
#include "yaml/read/read.h"
#include "yaml/write/print.h"

/* A scalar, {} or []. */
static bool is_leaf(const struct node *node)
{
	return node->kind == NODE_SCALAR || !node->len;
}

struct listing {
	const struct blame *blame;
	struct line_index line_index;
	struct rows rows; /* for text */
	struct json fields; /* for JSON */
};

/* `printed` is `node` parsed back from its printed text, so its position gives the row. */
static void label_rows(struct listing *listing, const struct node *printed, const struct node *node)
{
	if (!node || node->kind != printed->kind)
		return;
	if (is_leaf(node)) {
		unsigned line = line_index_find(&listing->line_index, node_pos(printed)).line;

		if (line && line <= listing->rows.count)
			listing->rows.items[line - 1].write = blame_write(listing->blame, node);
	}
	FIELD_EACH(field, printed)
		label_rows(listing, field->value, node_get(node, field_name(field)));
	for (uint32_t i = 0; node_is_list(node) && i < node->len && i < printed->len; i++)
		label_rows(listing, printed->items[i], node->items[i]);
}

static void print_text(struct buf *out, struct listing *listing, const struct node *root,
		       struct str yaml)
{
	struct arena *arena = listing->blame->trace->arena;
	struct diag ignored = {.arena = arena};
	struct node *printed = NULL;

	for (struct str rest = yaml, line; rest.len;) {
		str_cut(rest, '\n', &line, &rest);
		ARRAY_PUSH(arena, &listing->rows, (struct row){.text = line});
	}
	if (yaml_read_settings(arena, &ignored, source_new(arena, STR(""), yaml), &printed) &&
	    printed)
		label_rows(listing, printed, root);
	explanation_print(out, listing->blame, &listing->rows);
}

static void list_fields(struct listing *listing, struct node *node, const struct route *route)
{
	if (is_leaf(node)) {
		struct json entry = json_add_map(listing->fields, NULL);

		json_add_text(entry, "field", route_format(entry.arena, route));
		json_add_node(entry, "value", node);
		explanation_add_write(entry, &listing->line_index, listing->blame,
				      blame_write(listing->blame, node));
	}
	FIELD_EACH(field, node)
		list_fields(listing, field->value,
			    &(struct route){route, field->value, &field->key});
	for (uint32_t i = 0; node_is_list(node) && i < node->len; i++)
		list_fields(listing, node->items[i],
			    &(struct route){route, node->items[i], NULL, i});
}

static void print_json(struct buf *out, struct listing *listing, struct node *root)
{
	struct json document = explanation_json(listing->blame);

	listing->fields = json_add_list(document, "fields");
	list_fields(listing, root, NULL);
	json_write(out, document);
}

static bool report_deleted(struct diag *diag, const struct blame *blame, const struct version *last)
{
	const struct traced_step *step = trace_step(blame->trace, last->step);

	error_at(diag, step->pos, "%.*s is not in the output: the step `%.*s` deleted it",
		 STR_ARG(id_describe(diag->arena, &last->id)), STR_ARG(step->name));
	return error_hint(diag, "name a field to see its values until then");
}

bool explain_resource(struct buf *out, struct diag *diag, const struct blame *blame,
		      struct explain_options options)
{
	const struct version *last = &blame->versions.items[blame->versions.count - 1];

	if (!last->root)
		return report_deleted(diag, blame, last);

	struct node *root = explanation_tree(blame, last->root, options);
	struct listing listing = {blame};
	struct buf text = {0};
	bool ok = yaml_print(&text, diag, root);
	struct str yaml = buf_finish(&text, blame->trace->arena);

	if (ok && options.json)
		print_json(out, &listing, root);
	else if (ok)
		print_text(out, &listing, root, yaml);
	line_index_release(&listing.line_index);
	return ok;
}
