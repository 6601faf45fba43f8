/* Upstream: kustomize/kustomize_varsub.go in fluxcd/pkg. */
#include "tools/flux/post_build.h"

#include "kube/resource/metadata.h"
#include "kube/secret/secret.h"
#include "tools/flux/substitute.h"
#include "tools/flux/variable_findings.h"
#include "yaml/edit/convert.h"
#include "yaml/tree/number.h"
#include "yaml/tree/scalar.h"

#define SUBSTITUTE_KEY STR("kustomize.toolkit.fluxcd.io/substitute")

/* A longer integer may come back from a double with an exponent. */
enum { STABLE_DIGITS = 6 };

struct post_build {
	struct variable_scope scope;
	struct flux_variables variables;
	bool may_have_none; /* its only sources are optional and absent, so Flux may skip it all */
	struct located_list *unresolved;
};

static const struct variable_scope all_unknown = {.is_incomplete = true};

static bool is_valid_name(struct str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (!ascii_is_alphanumeric(name.ptr[i]) && name.ptr[i] != '_')
			return false;
	return name.len && !ascii_is_digit(name.ptr[0]);
}

static void add_variable(struct arena *arena, struct post_build *post_build,
			 struct flux_variable variable)
{
	if (str_has_char(variable.value.text, '\n')) {
		struct str_list lines = str_split(arena, variable.value.text, STR("\n"));

		variable.value.text = str_join(arena, &lines, STR(""));
	}
	/* A parent may have substituted a secret of its own into the value. */
	variable.is_secret |= secret_marks_setting(variable.value);
	ARRAY_PUSH(arena, &post_build->variables, variable);
}

/*
 * A variable that the parent left as written in this spec, say in a patch, would have been replaced
 * before Flux came here. So it is unknown here too, and not unset.
 */
static void add_left_by_parent(struct arena *arena, struct post_build *post_build,
			       const struct node *node)
{
	FIELD_EACH(field, node)
		add_left_by_parent(arena, post_build, field->value);
	ITEM_EACH(item, node)
		add_left_by_parent(arena, post_build, *item);
	if (!node_has_dollar(node) || !node->source || !node->source->marks_unresolved)
		return;

	struct expansion expansion = expand_scalar(arena, &all_unknown, node, NULL);

	ARRAY_EACH(use, &expansion.uses)
		if (is_valid_name(use->name))
			add_variable(arena, post_build,
				     (struct flux_variable){{use->name, node_pos(node)},
							    .is_unknown = true});
}

const struct post_build *post_build_new(struct arena *arena,
					const struct flux_kustomization *object,
					const struct flux_variables *from_sources, bool is_strict,
					struct located_list *unresolved)
{
	bool is_incomplete = from_sources->absent_source.text.len;

	if (!from_sources->count && !object->substitute.count && !is_incomplete)
		return NULL;

	struct post_build *post_build = ARENA_NEW(arena, struct post_build);

	post_build->scope.is_incomplete = is_incomplete;
	post_build->scope.is_strict = is_strict;
	post_build->variables.absent_source = from_sources->absent_source;
	post_build->unresolved = unresolved;
	add_left_by_parent(arena, post_build, object->spec);
	ARRAY_EACH(variable, from_sources)
		add_variable(arena, post_build, *variable);
	ARRAY_EACH(pair, &object->substitute)
		add_variable(arena, post_build, (struct flux_variable){pair->key, pair->value});
	ARRAY_EACH(variable, &post_build->variables)
		map_put(arena, &post_build->scope.by_name, variable->name.text, variable);
	post_build->may_have_none = !from_sources->count && !object->substitute.count;
	ARRAY_EACH(source, &object->substitute_from)
		post_build->may_have_none &= source->optional;
	return post_build;
}

static bool check_names(struct diag *diag, const struct flux_variables *variables)
{
	ARRAY_EACH(variable, variables) {
		if (is_valid_name(variable->name.text))
			continue;
		error_at(diag, variable->name.pos, "`%.*s` cannot be the name of a Flux variable",
			 STR_ARG(variable->name.text));
		return error_hint(diag, "use letters, digits and `_`, and start with no digit");
	}
	return true;
}

static bool is_exempt(const struct node *root)
{
	return str_is(node_text(node_get(metadata_get(root, LABELS), SUBSTITUTE_KEY)),
		      "disabled") ||
	       str_is(node_text(annotation_get(root, SUBSTITUTE_KEY)), "disabled");
}

/* Whether the node may be spelled differently after a trip through JSON. */
static bool may_be_respelled(const struct node *node)
{
	struct str text = node_text(node);

	if (!node_is_scalar(node))
		return false;
	switch (node->tag) {
	case TAG_STR:
		return node->style == STYLE_FOLDED;
	case TAG_NONE:
		return scalar_resolve(text) != TAG_STR;
	case TAG_INT:
		return text.len > STABLE_DIGITS || !number_is_short_decimal(text);
	case TAG_BOOL:
		return !str_is(text, "true") && !str_is(text, "false");
	default:
		return true;
	}
}

static bool substitute(const struct post_build *post_build, struct step *step,
		       struct resource *resource)
{
	struct diag unheard = diag_tentative(step->diag);
	struct step attempt = *step;

	if (post_build->may_have_none)
		attempt.diag = &unheard;
	return substitute_in_resource(&attempt, &post_build->scope, resource) ||
	       post_build->may_have_none;
}

/*
 * Without a `$`, all that is left of Flux's printing and reading is a trip through JSON. That also
 * undoes flow style, which shows only when the CLI rewrites a Secret.
 */
static bool respell(struct step *step, const struct resource *resource)
{
	struct node *root = resource->root;

	return (!str_is(resource->id.gvk.kind, "Secret") && !node_any(root, may_be_respelled)) ||
	       (yaml_convert_to_json(step, root) && yaml_convert_from_json(step, root));
}

bool post_build_run(const void *context, struct step *step, struct resource_set *set)
{
	const struct post_build *post_build = context;
	struct variable_findings findings = {step, &post_build->scope, &post_build->variables};
	bool names_are_checked = false;

	ARRAY_EACH(resource, set) {
		if (is_exempt((*resource)->root))
			continue;
		if (!names_are_checked && !check_names(step->diag, &post_build->variables))
			return false;
		names_are_checked = true;
		if (!node_any((*resource)->root, node_has_dollar)) {
			if (!respell(step, *resource))
				return false;
			continue;
		}
		if (step->lints || post_build->unresolved)
			variable_findings_add(&findings, *resource);
		if (!substitute(post_build, step, *resource))
			return false;
		resource_set_update(step, set, *resource);
	}
	if (post_build->unresolved)
		*post_build->unresolved = findings.unresolved;
	return resource_set_check_unique(step, set);
}

bool post_build_note_absence(const void *unused, struct step *step, struct resource_set *set)
{
	struct variable_findings findings = {step, &all_unknown};

	(void)unused;
	if (!step->lints)
		return true;

	/* In a Secret, what looks like the name of a variable may be a part of a password. */
	ARRAY_EACH(resource, set)
		if (!is_exempt((*resource)->root) && !str_is((*resource)->id.gvk.kind, "Secret"))
			variable_findings_add_unsubstituted(&findings, (*resource)->root);
	return true;
}
