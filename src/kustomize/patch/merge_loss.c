/* Reports what a merge drops although the patch does not ask it to. */
#include "kube/secret/secret.h"
#include "kustomize/patch/merge_walk.h"

static const struct merge_pair *root_of(const struct merge_pair *pair)
{
	while (pair->parent)
		pair = pair->parent;
	return pair;
}

static bool is_below(const struct merge_pair *pair, const char *field)
{
	for (; pair; pair = pair->parent)
		if (str_is(pair->name, field))
			return true;
	return false;
}

static void point_at_patch(struct merge *merge, const struct merge_pair *pair)
{
	diag_related(merge->step->diag, node_pos(root_of(pair)->patch),
		     "this patch causes the merge");
}

/* A repeated variable is lost to no effect, since the last one wins in the container too. */
static bool is_overridden_variable(const struct merge_pair *list, const struct node *kept)
{
	return str_is(list->name, "env") &&
	       !str_contains(node_text(node_get(kept, STR("value"))), STR("$("));
}

static void report_duplicate_variable(struct merge *merge, const struct node *dropped,
				      const struct node *kept)
{
	const struct node *name = node_get(kept, STR("name"));
	struct diag *diag = merge->step->diag;

	if (!merge->step->lints)
		return;
	finding_at(diag, "duplicate-env", node_pos(name), "the variable `%.*s` is defined twice",
		   STR_ARG(secret_may_quote(name) ? node_text(name) : STR("...")));
	diag_hint(diag, "remove one; the container gets the later value");
	diag_related(diag, node_pos(dropped), "the earlier definition, which a merge drops");
}

void merge_report_dropped_item(struct merge *merge, const struct merge_pair *list,
			       const struct dropped_item *item)
{
	struct diag *diag = merge->step->diag;

	if (!item->was_patched && is_overridden_variable(list, item->kept)) {
		report_duplicate_variable(merge, item->node, item->kept);
		return;
	}
	if (node_equal(item->node, item->kept))
		return;
	notice_at(diag, "data-lost", node_pos(item->node),
		  "a merge drops this item of `%.*s`, because another has the same `%.*s`",
		  STR_ARG(list->name), STR_ARG(item->key));
	if (item->lacked_key.len)
		diag_hint(diag, "give every item of the list its `%.*s`",
			  STR_ARG(item->lacked_key));
	else
		diag_hint(diag,
			  "keep one item for each `%.*s`, or patch this resource only with JSON "
			  "patches",
			  STR_ARG(item->key));
	point_at_patch(merge, list);
}

/* In the typed fields of a built-in kind, a null is the same as no field. */
static bool null_may_matter(const struct merge_pair *pair)
{
	const struct node *root = root_of(pair)->target;
	struct str group, version;

	if (is_below(pair, "metadata") || is_below(pair, "status") || !pair->parent->parent)
		return false;
	if (!str_cut(node_text(node_get(root, STR("apiVersion"))), '/', &group, &version))
		return is_below(pair, "data") || is_below(pair, "stringData");
	return str_has_char(group, '.') && !str_ends_with(group, STR(".k8s.io"));
}

void merge_lint_dropped_null(struct merge *merge, const struct merge_pair *pair)
{
	const struct field *field = pair->patch ? pair->patch_field : pair->target_field;
	struct diag *diag = merge->step->diag;
	bool is_in_secret =
		str_is(node_text(node_get(root_of(pair)->target, STR("kind"))), "Secret");
	struct str name = is_in_secret || !secret_may_quote(&field->key) ? STR("...") : pair->name;

	if (!pair->patch && null_may_matter(pair)) {
		note_at(diag, "null-dropped", node_pos(&field->key),
			"a merge drops `%.*s`, because it has no value", STR_ARG(name));
		diag_hint(diag, "write `null` to keep it, or remove the line");
		point_at_patch(merge, pair);
	} else if (pair->patch &&
		   (is_below(pair->parent, "values") || is_below(pair->parent, "valuesObject"))) {
		/* Helm reads a null as "remove the chart's default". */
		note_at(diag, "null-dropped", node_pos(&field->key),
			"this null does not reach the output, and there is no `%.*s` for it to remove",
			STR_ARG(name));
		diag_hint(diag, "to set a null, use a JSON patch");
	}
}
