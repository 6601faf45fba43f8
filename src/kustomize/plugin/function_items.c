#include "kustomize/plugin/function_items.h"

#include "base/core/path.h"
#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"

#define MIGRATION_ID STR(INTERNAL_PREFIX "annotations-migration-resource-id")

/* An annotation that goes by two names, which must agree. */
struct key_pair {
	struct str internal, legacy;
};

static const struct key_pair path_keys = {STR_INIT(INTERNAL_PREFIX "path"),
					  STR_INIT("config.kubernetes.io/path")};
static const struct key_pair index_keys = {STR_INIT(INTERNAL_PREFIX "index"),
					   STR_INIT("config.kubernetes.io/index")};
static const struct key_pair id_keys = {STR_INIT(INTERNAL_PREFIX "id"),
					STR_INIT("config.k8s.io/id")};

static struct str annotation_text(const struct node *item, struct str key)
{
	return node_text(annotation_get(item, key));
}

static struct str either_text(const struct node *item, const struct key_pair *keys)
{
	return annotation_text(item, annotation_get(item, keys->internal) ? keys->internal
									  : keys->legacy);
}

bool item_annotate(struct step *step, struct node *item, struct str key, struct str value)
{
	struct node *string = node_make_string(step, (struct located){value, NO_POS});

	if (node_is_empty(metadata_get(item, ANNOTATIONS)))
		node_remove_field(step, node_get(item, STR("metadata")), ANNOTATIONS);

	struct node *annotations = metadata_ensure_annotations(step, item);

	string->style = STYLE_SINGLE;
	if (annotations)
		node_set_field(step, annotations, key, string);
	return annotations != NULL;
}

static void remove_both(struct step *step, struct node *item, const struct key_pair *keys)
{
	node_remove_field(step, metadata_get(item, ANNOTATIONS), keys->internal);
	node_remove_field(step, metadata_get(item, ANNOTATIONS), keys->legacy);
}

/* Makes the two agree: an annotation that is absent or still says `before` follows the other. */
static bool reconcile(struct step *step, struct node *item, const struct key_pair *keys,
		      struct str before)
{
	struct str internal = annotation_text(item, keys->internal);
	struct str legacy = annotation_text(item, keys->legacy);

	if (str_eq(internal, legacy))
		return true;
	if (!legacy.len || (internal.len && str_eq(legacy, before)))
		return item_annotate(step, item, keys->legacy, internal);
	if (!internal.len || str_eq(internal, before))
		return item_annotate(step, item, keys->internal, legacy);
	return error_at(step->diag, node_pos(annotation_get(item, keys->legacy)),
			"the annotations `%.*s` and `%.*s` must agree", STR_ARG(keys->legacy),
			STR_ARG(keys->internal));
}

/* The order of these calls is the order of the annotations that a function sees. */
bool items_mark(struct step *step, const struct node_list *items)
{
	for (size_t i = 0; i < items->count; i++) {
		struct node *item = items->items[i];
		struct str index = str_format(step->arena, "%zu", i);
		struct str id = str_format(step->arena, "%zu", i + 1);

		if (!reconcile(step, item, &path_keys, STR("")) ||
		    !reconcile(step, item, &id_keys, STR("")) ||
		    !item_annotate(step, item, index_keys.legacy, index) ||
		    !item_annotate(step, item, index_keys.internal, index) ||
		    !item_annotate(step, item, MIGRATION_ID, index) ||
		    !item_annotate(step, item, id_keys.internal, id) ||
		    !item_annotate(step, item, id_keys.legacy, id))
			return false;
	}
	return true;
}

bool item_has_id(const struct node *item)
{
	return either_text(item, &id_keys).len != 0;
}

/* Returns the item that was sent with this number, counting from `first`, or NULL. */
static const struct node *find_sent(const struct node_list *sent, struct str number, int64_t first)
{
	int64_t value;

	if (!str_to_int(number, &value) || value < first ||
	    (uint64_t)(value - first) >= sent->count)
		return NULL;
	return sent->items[value - first];
}

/*
 * In the collections that it had sent, kyaml turns `>` scalars into quoted ones, which spares them
 * the changes of a reprint. Upstream: kyaml/comments/comments.go.
 */
static void unfold(const struct node *before, struct node *after)
{
	if (after->style == STYLE_FOLDED)
		after->style = STYLE_DOUBLE;
	if (node_is_map(before))
		FIELD_EACH(field, after)
			unfold(node_get(before, field_name(field)), field->value);
	if (!node_is_list(before) || !node_is_list(after))
		return;
	for (uint32_t i = 0; i < before->len && i < after->len; i++)
		if (str_eq(node_text(before->items[i]), node_text(after->items[i])))
			unfold(before->items[i], after->items[i]);
}

/* Returns NAMESPACE/kind_name.yaml, in the folder of the configuration if that has a path. */
static struct str default_path(struct arena *arena, const struct node *item,
			       const struct node *config)
{
	struct str folder = path_dir(arena, either_text(config, &path_keys));
	struct str kind = str_lower(arena, node_value(node_get(item, STR("kind"))));
	struct str name = node_value(metadata_get(item, STR("name")));

	if (str_is(path_base(folder), "functions"))
		folder = path_dir(arena, folder);
	folder = path_join(arena, folder, node_value(metadata_get(item, STR("namespace"))));
	return path_join(arena, folder,
			 str_format(arena, "%.*s_%.*s.yaml", STR_ARG(kind), STR_ARG(name)));
}

bool item_unmark(struct step *step, struct node *item, const struct node_list *sent,
		 const struct node *config)
{
	const struct node *same_id = find_sent(sent, either_text(item, &id_keys), 1);
	const struct node *before = find_sent(sent, annotation_text(item, MIGRATION_ID), 0);

	if (same_id) {
		unfold(same_id, item);
		remove_both(step, item, &id_keys);
	}
	if (!either_text(item, &path_keys).len && !annotation_get(item, path_keys.internal) &&
	    !item_annotate(step, item, path_keys.internal, default_path(step->arena, item, config)))
		return false;
	if (!reconcile(step, item, &path_keys, either_text(before, &path_keys)) ||
	    !reconcile(step, item, &id_keys, STR("")))
		return false;
	remove_both(step, item, &index_keys);
	node_remove_field(step, metadata_get(item, ANNOTATIONS), MIGRATION_ID);
	node_remove_field(step, metadata_get(item, ANNOTATIONS), STR(INTERNAL_PREFIX "seqindent"));
	return true;
}
