#include "tools/flux/substitute.h"

#include "kube/secret/names.h"
#include "tools/flux/provenance.h"
#include "yaml/edit/convert.h"
#include "yaml/read/read.h"
#include "yaml/write/print.h"

struct expansion expand_scalar(struct arena *arena, const struct variable_scope *scope,
			       const struct node *scalar, struct str *text)
{
	struct expansion expansion = {arena, scope};
	struct buf out = {0};

	envsubst(&expansion, node_text(scalar), &out);
	if (text)
		*text = str_copy(arena, buf_str(&out));
	buf_release(&out);
	return expansion;
}

struct pos pos_within(struct arena *arena, const struct node *scalar, size_t offset)
{
	if (!scalar->source)
		return NO_POS;
	return (struct pos){source_embedded(arena, node_located(scalar)), (uint32_t)offset};
}

/*
 * Substitutes in a printed map and reads the result, or returns NULL. The reader's messages are
 * dropped, since they are about a text that no user has seen, and could quote a secret.
 */
static struct node *reread(struct expansion *expansion, struct str printed)
{
	struct arena *arena = expansion->arena;
	struct step quiet = {.arena = arena, .diag = &(struct diag){arena}};
	struct buf out = {0};
	bool expanded = envsubst(expansion, printed, &out);
	const struct source *source = source_new(arena, STR("postBuild"), buf_finish(&out, arena));
	struct node *root;

	if (expanded && yaml_read_settings(arena, quiet.diag, source, &root) && node_is_map(root) &&
	    root->len && yaml_convert_settings_to_json(&quiet, root) &&
	    yaml_convert_from_json(&quiet, root))
		return root;
	return NULL;
}

static bool fails_alone(struct arena *arena, const struct variable_scope *scope,
			const struct node *scalar)
{
	struct node *map = node_new(arena, NODE_MAP, NO_POS);
	struct buf printed = {0};

	node_add_field(arena, map, node_new_scalar(arena, STR("key"), TAG_STR, NO_POS),
		       node_copy(arena, scalar));
	yaml_print(&printed, &(struct diag){arena}, map);
	return !reread(&(struct expansion){arena, scope}, buf_finish(&printed, arena));
}

/* Returns the first scalar whose substitution fails even outside its resource, or NULL. */
static const struct node *find_culprit(struct arena *arena, const struct variable_scope *scope,
				       const struct node *node)
{
	const struct node *culprit = NULL;

	FIELD_EACH(field, node) {
		if (!culprit)
			culprit = find_culprit(arena, scope, &field->key);
		if (!culprit)
			culprit = find_culprit(arena, scope, field->value);
	}
	ITEM_EACH(item, node)
		if (!culprit)
			culprit = find_culprit(arena, scope, *item);
	return node_has_dollar(node) && fails_alone(arena, scope, node) ? node : culprit;
}

static bool refuse_expression(struct diag *diag, struct pos pos, const struct expansion *expansion)
{
	error_at(diag, pos, "%.*s", STR_ARG(expansion->problem));
	return error_hint(diag, "to keep it as it is, write `$${`, or annotate the resource with "
				"`kustomize.toolkit.fluxcd.io/substitute: disabled`");
}

static bool refuse(struct step *step, const struct expansion *whole,
		   const struct resource *resource)
{
	const struct node *culprit = find_culprit(step->arena, whole->scope, resource->root);

	if (!culprit && whole->problem.len)
		return refuse_expression(step->diag, resource_pos(resource), whole);
	if (!culprit)
		return error_at(step->diag, resource_pos(resource),
				"after substitution this resource is no longer valid YAML");

	struct expansion own = expand_scalar(step->arena, whole->scope, culprit, NULL);

	if (own.problem.len)
		return refuse_expression(
			step->diag, pos_within(step->arena, culprit, own.problem_offset), &own);
	error_at(step->diag, node_pos(culprit), "after substitution this is no longer valid YAML");
	ARRAY_EACH(use, &own.uses)
		if (use->variable && !step->diag->last->related.source)
			diag_related(step->diag, use->variable->name.pos, "`%.*s` is set here",
				     STR_ARG(use->name));
	return error_hint(step->diag, "Flux drops the quotes around a variable before it "
				      "substitutes, so put them inside the variable's value");
}

/*
 * An unknown variable may hold the quotes that a known one needs, as in `${quote}${LIST}${quote}`.
 * Where such a value does not parse, all its variables are withheld.
 */
static void withhold_beside_unknown(struct arena *arena, struct variable_scope *scope,
				    const struct node *node)
{
	FIELD_EACH(field, node)
		withhold_beside_unknown(arena, scope, field->value);
	ITEM_EACH(item, node)
		withhold_beside_unknown(arena, scope, *item);
	if (!node_has_dollar(node))
		return;

	struct expansion own = expand_scalar(arena, scope, node, NULL);

	if (uses_unknown(&own) && fails_alone(arena, scope, node))
		ARRAY_EACH(use, &own.uses)
			map_put(arena, &scope->withheld, use->name, use);
}

bool substitute_in_resource(struct step *step, const struct variable_scope *scope,
			    struct resource *resource)
{
	struct variable_scope own_scope = *scope;
	struct expansion expansion = {step->arena, &own_scope};
	struct buf printed = {0};
	bool is_printed = yaml_print(&printed, step->diag, resource->root);
	struct node *root = is_printed ? reread(&expansion, buf_str(&printed)) : NULL;

	if (is_printed && !root && uses_unknown(&expansion)) {
		withhold_beside_unknown(step->arena, &own_scope, resource->root);
		expansion = (struct expansion){step->arena, &own_scope};
		root = reread(&expansion, buf_str(&printed));
	}
	buf_release(&printed);
	if (!root)
		return is_printed && refuse(step, &expansion, resource);

	struct provenance provenance = {step, &own_scope,
					name_is_secret_kind(resource->id.gvk.kind),
					uses_secret(&expansion)};

	provenance_restore(&provenance, root, resource->root);
	resource->root = root;
	return true;
}
