/* Hiding the values of Secrets from an explanation, wherever the build has put them. */
#include "kube/resource/metadata.h"
#include "kube/secret/secret_copies.h"
#include "tools/explain/explanation.h"

#define MASK STR("(secret)")

/* A map or a list is masked whole: `{word}` may be a password that lacks its quotes. */
static void mask(struct node *node)
{
	if (!node || node_is_null(node))
		return;

	struct node masked = node_scalar(MASK, TAG_STR, node_pos(node));

	masked.writer = node->writer;
	*node = masked;
}

static void mask_entries(struct node *node)
{
	if (!node_is_map(node))
		mask(node);
	FIELD_EACH(field, node)
		mask(field->value);
}

/* Masks all but the fields known to be harmless: a misspelt `stringdata` holds secrets too. */
static void mask_secret(struct node *root)
{
	FIELD_EACH(field, root) {
		struct str name = field_name(field);

		if (!str_is(name, "apiVersion") && !str_is(name, "kind") && !str_is(name, "type") &&
		    !str_is(name, "immutable") && !str_is(name, "metadata"))
			mask_entries(field->value);
	}
	mask(annotation_get(root, STR("kubectl.kubernetes.io/last-applied-configuration")));
}

/* A Template or a policy may embed a Secret. Unlike a reference to one, it has metadata or data. */
static void mask_embedded_secrets(struct node *node)
{
	if (str_is(node_text(node_get(node, STR("kind"))), "Secret") &&
	    (node_get(node, STR("metadata")) || node_get(node, STR("data")) ||
	     node_get(node, STR("stringData"))))
		mask_secret(node);
	FIELD_EACH(field, node)
		mask_embedded_secrets(field->value);
	ITEM_EACH(item, node)
		mask_embedded_secrets(*item);
}

static bool holds_value_of(const struct node *scalar, const struct node *entries)
{
	FIELD_EACH(entry, entries)
		if (entry->value->len && node_is_scalar(entry->value) &&
		    str_contains(node_text(scalar), node_text(entry->value)))
			return true;
	return false;
}

static bool holds_secret(const struct trace *trace, const struct node *scalar)
{
	ARRAY_EACH(resource, &trace->resources)
		ARRAY_EACH(version, &(*resource)->versions)
			if (str_is(version->id.gvk.kind, "Secret") &&
			    (holds_value_of(scalar, node_get(version->root, STR("data"))) ||
			     holds_value_of(scalar, node_get(version->root, STR("stringData")))))
				return true;
	return false;
}

static void mask_copied_secrets(const struct blame *blame, struct node *node)
{
	FIELD_EACH(field, node)
		mask_copied_secrets(blame, field->value);
	ITEM_EACH(item, node)
		mask_copied_secrets(blame, *item);
	if (node_is_scalar(node) &&
	    (secret_is_marked(node) ||
	     (step_copies_values(trace_step(blame->trace, blame_write(blame, node).step)) &&
	      holds_secret(blame->trace, node))))
		mask(node);
}

static bool was_ever_secret(const struct blame *blame)
{
	ARRAY_EACH(version, &blame->versions)
		if (str_is(version->id.gvk.kind, "Secret"))
			return true;
	return false;
}

struct node *explanation_tree(const struct blame *blame, const struct node *root,
			      struct explain_options options)
{
	struct node *copy = node_copy(blame->trace->arena, root);

	if (options.shows_secrets)
		return copy;
	if (was_ever_secret(blame))
		mask_secret(copy);
	mask_embedded_secrets(copy);
	mask_copied_secrets(blame, copy);
	return copy;
}
