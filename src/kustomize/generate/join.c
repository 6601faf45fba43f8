/* Adds a generated resource to a set, as its `behavior` says. */
#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kube/resource/origin.h"
#include "kustomize/generate/generate.h"

static void add_missing_entries(struct step *step, struct node *merged, const struct node *map)
{
	FIELD_EACH(entry, map) {
		if (node_find(merged, field_name(entry)))
			continue;

		struct node key = node_scalar(field_name(entry), TAG_NONE, node_pos(&entry->key));
		struct node *value = node_make_string(step, node_located(entry->value));

		value->writer = entry->value->writer;
		node_quote_if_needed(value);
		node_add_field(step->arena, merged, &key, value);
	}
}

/* Every value becomes a string, and a map that ends up empty is removed. */
static void merge_data(struct step *step, struct node *root, const struct node *old_root,
		       struct str field)
{
	const struct node *own = node_get(root, field), *old = node_get(old_root, field);

	if (!own && !old)
		return;

	struct node *merged = node_make(step, NODE_MAP);

	add_missing_entries(step, merged, own);
	add_missing_entries(step, merged, old);
	node_remove_field(step, root, field);
	if (merged->len)
		node_set_field(step, root, field, merged);
}

/* Keeps the old name, namespace, labels, annotations and, in a merge, data, but no other field. */
static bool inherit(struct step *step, struct node *root, const struct resource *old, bool merges)
{
	const struct node *origin = annotation_get(old->root, ORIGIN_ANNOTATION);

	build_state_strip(step, root);
	if (!metadata_inherit(step, root, LABELS, old->root) ||
	    !metadata_inherit(step, root, ANNOTATIONS, old->root) ||
	    !metadata_set_text(step, root, STR("name"),
			       node_located(metadata_get(old->root, STR("name")))) ||
	    !metadata_set_namespace(step, root,
				    node_located(metadata_get(old->root, STR("namespace")))))
		return false;
	if (!merges)
		return true;
	merge_data(step, root, old->root, STR("data"));
	merge_data(step, root, old->root, STR("binaryData"));
	return !origin ||
	       metadata_put(step, root, ANNOTATIONS, ORIGIN_ANNOTATION, node_located(origin));
}

/* Points at the first entry of `stringData` for which the generator has no value of its own. */
static void report_lost_string_data(struct step *step, const struct node *root,
				    const struct node *old_root)
{
	const struct node *entries = node_get(old_root, STR("stringData"));

	FIELD_EACH(entry, entries) {
		if (node_get(node_get(root, STR("data")), field_name(entry)) ||
		    node_get(node_get(root, STR("stringData")), field_name(entry)))
			continue;
		notice_at(step->diag, "data-lost", node_pos(&entry->key),
			  "a generator's merge drops the `stringData` of this Secret");
		diag_hint(step->diag,
			  "a merge keeps only `data`; move the entries there, in base64, "
			  "or into the generator");
		diag_related(step->diag, step->pos, "the generator is here");
		return;
	}
}

/* A generator with no `type` makes an Opaque Secret, and gives that value its own position. */
static void report_lost_type(struct step *step, const struct node *root,
			     const struct node *old_root)
{
	const struct node *own = node_get(root, STR("type")),
			  *old = node_get(old_root, STR("type"));

	if (!own || own->source != step->pos.source || own->offset != step->pos.offset ||
	    !node_value(old).len || str_eq(node_text(old), node_text(own)))
		return;
	notice_at(step->diag, "data-lost", step->pos,
		  "this merge changes the type of the Secret to `Opaque`");
	diag_hint(step->diag, "a merge does not keep `type`; repeat it in this generator");
	diag_related(step->diag, node_pos(old), "the type that is lost");
}

static bool replace_existing(struct step *step, struct resource_set *set, struct resource *old,
			     const struct resource *generated)
{
	if (!gvk_eq(&old->id.gvk, &generated->id.gvk))
		return error_at(step->diag, step->pos, "the %.*s to change has since become %.*s",
				STR_ARG(generated->id.gvk.kind),
				STR_ARG(id_describe(step->arena, &old->id)));
	if (generated->state.behavior == BEHAVIOR_MERGE && str_is(old->id.gvk.kind, "Secret")) {
		report_lost_string_data(step, generated->root, old->root);
		report_lost_type(step, generated->root, old->root);
	}
	if (!inherit(step, generated->root, old, generated->state.behavior == BEHAVIOR_MERGE))
		return false;
	resource_take_tree(old, generated);
	if (!(generated->state.flags & RESOURCE_NEEDS_HASH))
		old->state.flags &= ~(unsigned)RESOURCE_NEEDS_HASH;
	if (!build_state_is_empty(&old->state) && !metadata_ensure_annotations(step, old->root))
		return false;
	resource_set_update(step, set, old);
	return true;
}

bool generated_add_to_set(struct step *step, struct resource_set *set, struct resource *generated)
{
	struct resource_list found = resource_set_find(step, set, &generated->id);
	enum behavior behavior = generated->state.behavior;
	bool needs_old = behavior == BEHAVIOR_MERGE || behavior == BEHAVIOR_REPLACE;

	if (found.count == needs_old)
		return needs_old ? replace_existing(step, set, found.items[0], generated)
				 : resource_set_append(step, set, generated);

	struct str id = id_describe(step->arena, &generated->id);

	if (!found.count) {
		error_at(step->diag, step->pos, "there is no %.*s to %.*s", STR_ARG(id),
			 STR_ARG(behavior_name(behavior)));
		diag_hint(step->diag, "to create it, leave out `behavior`");
		resource_set_suggest(step, set, &generated->id);
		return false;
	}
	if (found.count > 1)
		return error_at(step->diag, step->pos, "several resources have been %.*s",
				STR_ARG(id));
	error_at(step->diag, step->pos, "%.*s exists already", STR_ARG(id));
	diag_hint(step->diag, "to change it, add `behavior: merge` or `behavior: replace`");
	return error_related(step->diag, resource_pos(found.items[0]), "it is defined here");
}
