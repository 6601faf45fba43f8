/* Upstream: replaceValuesInline in api/internal/builtins/HelmChartInflationGenerator.go. */
#include "kustomize/plugin/helm_values.h"

#include "kustomize/patch/merge.h"
#include "yaml/edit/convert.h"
#include "yaml/read/node_syntax.h"
#include "yaml/read/read.h"
#include "yaml/write/print.h"

/* The maps that the values file and `valuesInline` have at the same path. */
struct values {
	struct node *from_file;
	struct node *from_inline; /* may be NULL */
};

bool helm_values_check(struct diag *diag, const struct helm_chart *chart)
{
	struct str word = chart->values_merge.text;

	if (!word.len || str_is(word, "override") || str_is(word, "merge") ||
	    str_is(word, "replace"))
		return true;
	return error_at(diag, chart->values_merge.pos,
			"`valuesMerge` is `override`, `merge` or `replace`, not `%.*s`",
			STR_ARG(word));
}

bool helm_values_need_file(const struct helm_chart *chart)
{
	return node_is_empty(chart->values_inline) || !str_is(chart->values_merge.text, "replace");
}

static bool file_wins(const struct helm_chart *chart)
{
	return str_is(chart->values_merge.text, "merge");
}

static void warn_of_loss(struct step *step, const struct field *field)
{
	warning_at(step->diag, "aliased-value-lost", node_pos(&field->key),
		   "`%.*s` is left out of the values, because it comes from an alias",
		   STR_ARG(field_name(field)));
	diag_hint(step->diag, "kustomize loses aliases when it merges `valuesInline`; "
			      "write the value out, or use `additionalValuesFiles`");
}

/*
 * An inline value that would override the alias is lost with it. Losing a value of the chart's own
 * file needs no warning, since helm still has it as a default.
 */
static void drop_alias(struct step *step, const struct helm_chart *chart, struct values values,
		       struct field *field)
{
	bool overridden = !file_wins(chart) && node_find(values.from_inline, field_name(field));

	if (overridden || chart->values_file.text.len)
		warn_of_loss(step, field);
	if (overridden)
		node_remove_field(step, values.from_inline, field_name(field));
	field->value = NULL;
}

/* kyaml's merge cannot see a field that comes from `<<`, so an inline value always replaces it. */
static void drop_merged_field(struct step *step, const struct helm_chart *chart,
			      struct values values, struct field *field, bool is_lost)
{
	bool replaced = node_find(values.from_inline, field_name(field)) != NULL;

	if (is_lost && !replaced && chart->values_file.text.len)
		warn_of_loss(step, field);
	if (is_lost || replaced)
		field->value = NULL;
}

/* Returns the syntax of the value of `field`, which is a field of the map `written`. */
static const struct node_syntax *value_syntax(const struct node *written,
					      const struct node_syntax *syntax,
					      const struct field *field)
{
	return syntax->members.items[2 * (size_t)(field - written->fields) + 1];
}

/*
 * kyaml merges the file as it is written, and clears each field whose value is an alias,
 * `<<: *base` included. Lists are not entered. Upstream: Walk in kyaml/yaml/walk/walk.go.
 */
static void drop_aliases(struct step *step, const struct helm_chart *chart, struct values values,
			 const struct node *written, const struct node_syntax *syntax)
{
	const struct field *merge_key = node_find(written, STR("<<"));
	bool loses_merged = merge_key && value_syntax(written, syntax, merge_key)->alias.len;

	FIELD_EACH(field, values.from_file) {
		const struct field *own = node_find(written, field_name(field));
		const struct node_syntax *inner = own ? value_syntax(written, syntax, own) : NULL;

		if (!own)
			drop_merged_field(step, chart, values, field, loses_merged);
		else if (inner->alias.len)
			drop_alias(step, chart, values, field);
		else if (node_is_map(own->value) && node_is_map(field->value))
			drop_aliases(step, chart,
				     (struct values){field->value, node_get(values.from_inline,
									    field_name(field))},
				     own->value, inner);
	}
	node_drop_cleared_fields(step, values.from_file);
}

/* Like helm, this reads the first document only. */
static struct node *read_values(struct step *step, const struct source *file)
{
	struct yaml_documents documents = {0};
	struct syntax_document written;
	struct pos start = {file, 0};

	if (!yaml_read_resources(step->arena, step->diag, NULL, file, &documents))
		return NULL;
	if (!documents.roots.count) {
		if (syntax_document_read(step->arena, file->text, NO_POS, &written) &&
		    !written.root)
			warning_at(step->diag, "empty-values-file", start,
				   "kustomize refuses to merge `valuesInline` with an empty file; "
				   "write {} in it");
		return node_make(step, NODE_MAP);
	}
	return node_expect(step->diag, documents.roots.items[0], NODE_MAP, STR("the values"))
		       ? documents.roots.items[0]
		       : NULL;
}

/* `*merged` holds the inline values at first. */
static bool merge_file(struct plugin_call *call, const struct helm_chart *chart,
		       const struct source *file, struct node **merged)
{
	struct step untraced = {call->step->arena, call->step->diag, call->step->pos};
	struct node *from_file = read_values(&untraced, file);
	struct syntax_document written;
	bool deleted;

	if (!from_file)
		return false;
	if (str_has_char(file->text, '*') &&
	    syntax_document_read(untraced.arena, file->text, NO_POS, &written) &&
	    written.has_aliases)
		drop_aliases(&untraced, chart, (struct values){from_file, *merged}, written.root,
			     written.syntax);

	struct node *target = file_wins(chart) ? *merged : from_file;
	struct node *patch = file_wins(chart) ? from_file : *merged;
	bool replaces = str_is(node_text(node_get(patch, STR("$patch"))), "replace");

	if (!merge_patch(&untraced, call->schemas, NULL, target, patch, &deleted))
		return false;
	if (deleted)
		*merged = node_make(&untraced, NODE_MAP);
	else
		*merged = replaces ? patch : target;
	return true;
}

bool helm_values_text(struct plugin_call *call, const struct helm_chart *chart,
		      const struct source *file, struct str *text)
{
	struct step *step = call->step;

	if (node_is_empty(chart->values_inline)) {
		*text = file->text;
		return true;
	}

	struct node *values = node_copy(step->arena, chart->values_inline);
	struct buf out = {0};
	bool ok = yaml_convert_settings_to_json(step, values) &&
		  yaml_convert_from_json(step, values) &&
		  (!file || merge_file(call, chart, file, &values)) &&
		  yaml_print_decoded(&out, step->diag, values);

	*text = buf_finish(&out, step->arena);
	return ok;
}
