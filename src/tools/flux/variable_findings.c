#include "tools/flux/variable_findings.h"

#include "base/diag/nearest.h"
#include "kube/secret/secret.h"
#include "tools/flux/substitute.h"

/* Past this many unset names in a resource, the search for similar ones is not worth its cost. */
enum { MOST_SUGGESTIONS = 20 };

static void report_unset(const struct variable_findings *findings, struct located name)
{
	struct step *step = findings->step;
	struct nearest nearest = {.wanted = name.text};

	/* The message names no resource, so that a line which many of them share is one finding. */
	finding_at(step->diag, "unset-variable", name.pos,
		   "the variable `%.*s` is not set, so Flux replaces it with nothing",
		   STR_ARG(name.text));
	if (findings->unset_names.count <= MOST_SUGGESTIONS)
		ARRAY_EACH(variable, findings->variables)
			nearest_offer(&nearest, variable->name.text);
	if (nearest.best.len)
		diag_suggest(step->diag, nearest.best);
	else
		diag_hint(
			step->diag,
			"set it, give it a default with `:=`, or write `$${%.*s}` to keep the text",
			STR_ARG(name.text));
}

static void report_unresolved(const struct variable_findings *findings,
			      const struct flux_variable *variable, struct located name)
{
	struct diag *diag = findings->step->diag;
	struct located source = findings->variables->absent_source;

	if (variable) {
		note_at(diag, "unresolved-variable", name.pos,
			"the variable `%.*s` is encrypted or otherwise unknown, so it stays as written",
			STR_ARG(name.text));
	} else {
		note_at(diag, "unresolved-variable", name.pos,
			"the variable `%.*s` may come from %.*s, which cannot be read here, so it "
			"stays as written",
			STR_ARG(name.text), STR_ARG(source.text));
	}
	diag_hint(diag, "pass `--var %.*s=VALUE` to check the result", STR_ARG(name.text));
}

static void add_use(struct variable_findings *findings, const struct node *scalar,
		    const struct variable_use *use)
{
	struct step *step = findings->step;
	bool is_unset = !use->is_unknown && !use->variable && use->is_plain && step->lints;
	struct map *seen = is_unset ? &findings->unset_names : &findings->unresolved_names;

	if (!use->end || (!is_unset && !use->is_unknown) ||
	    !map_add_key(step->arena, seen, use->name))
		return;

	struct located name = {use->name, pos_within(step->arena, scalar, use->start)};

	if (is_unset) {
		report_unset(findings, name);
		return;
	}
	ARRAY_PUSH(step->arena, &findings->unresolved, name);
	if (step->lints)
		report_unresolved(findings, use->variable, name);
}

static void add_node(struct variable_findings *findings, const struct node *node)
{
	FIELD_EACH(field, node) {
		add_node(findings, &field->key);
		add_node(findings, field->value);
	}
	ITEM_EACH(item, node)
		add_node(findings, *item);
	if (!node_has_dollar(node))
		return;

	struct expansion expansion =
		expand_scalar(findings->step->arena, findings->scope, node, NULL);

	ARRAY_EACH(use, &expansion.uses)
		add_use(findings, node, use);
}

void variable_findings_add(struct variable_findings *findings, const struct resource *resource)
{
	findings->unset_names = (struct map){0};
	add_node(findings, resource->root);
}

void variable_findings_add_unsubstituted(struct variable_findings *findings,
					 const struct node *node)
{
	struct step *step = findings->step;

	FIELD_EACH(field, node)
		if (!str_is(field_name(field), "command") && !str_is(field_name(field), "args"))
			variable_findings_add_unsubstituted(findings, field->value);
	ITEM_EACH(item, node)
		variable_findings_add_unsubstituted(findings, *item);
	if (!node_has_dollar(node) || str_has_char(node_text(node), '\n') ||
	    !secret_may_quote(node))
		return;

	struct expansion expansion = expand_scalar(step->arena, findings->scope, node, NULL);

	ARRAY_EACH(use, &expansion.uses) {
		if (!use->end || !map_add_key(step->arena, &findings->unresolved_names, use->name))
			continue;
		note_at(step->diag, "unresolved-variable",
			pos_within(step->arena, node, use->start),
			"the variable `%.*s` reaches the cluster as written, since its Kustomization "
			"sets no variable",
			STR_ARG(use->name));
		diag_hint(step->diag, "set it in the Kustomization's `postBuild`, unless the "
				      "application reads it itself");
	}
}
