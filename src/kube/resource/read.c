#include "kube/resource/read.h"

#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "yaml/edit/convert.h"

static struct str kind_of(const struct node *root)
{
	return node_value(node_get(root, STR("kind")));
}

bool resource_validate(struct diag *diag, const struct node *root)
{
	struct str kind = kind_of(root);

	if (!node_is_map(root))
		return error_at(diag, node_pos(root),
				"expected a resource with `kind` and `metadata.name`, found %s",
				node_kind_name(root));
	if (!kind.len) {
		error_at(diag, node_pos(root), "this document has no `kind`");
		if (!node_get(root, STR("apiVersion")) && !node_get(root, STR("metadata")))
			diag_hint(diag, "only Kubernetes objects can be listed here");
		return false;
	}
	if (!str_ends_with(kind, STR("List")) && !node_value(metadata_get(root, STR("name"))).len) {
		const struct field *metadata = node_find(root, STR("metadata"));

		return error_at(diag, node_pos(metadata ? &metadata->key : root),
				"this %.*s has no `metadata.name`", STR_ARG(kind));
	}
	return true;
}

static bool enqueue(struct step *step, struct node_list *queue, struct node *root)
{
	if (node_is_empty(root))
		return true;
	ARRAY_PUSH(step->arena, queue, root);
	return resource_validate(step->diag, root);
}

/* A List alone in its file yields its items unchanged. Upstream: kyaml/kio/byteio_reader.go. */
static bool enqueue_document(struct step *step, struct node_list *queue, struct node *root,
			     bool alone)
{
	struct str kind = kind_of(root);
	const struct node *items = node_get(root, STR("items"));

	if (!alone || !(str_is(kind, "List") || str_is(kind, "ResourceList")) ||
	    !(items || node_get(root, STR("functionConfig"))))
		return enqueue(step, queue, root);
	if (!node_is_scalar(items) && !node_is_empty(items) &&
	    !node_expect(step->diag, items, NODE_LIST, STR("items")))
		return false;
	ITEM_EACH(item, items)
		if (!enqueue(step, queue, *item))
			return false;
	return true;
}

/* The items of any other List pass through JSON, and queue behind the rest of the file. */
static bool expand_list(struct step *step, struct node_list *queue, struct node *list)
{
	if (!yaml_convert_list(step, list))
		return false;

	const struct node *items = node_get(list, STR("items"));

	if (!node_expect(step->diag, items, NODE_LIST, STR("items")))
		return false;
	ITEM_EACH(item, items)
		if (!enqueue_document(step, queue, *item, true))
			return false;
	return true;
}

bool resources_from_documents(struct step *step, const struct schemas *schemas,
			      const struct yaml_documents *documents,
			      struct resource_list *resources)
{
	struct node_list queue = {0};

	ARRAY_EACH(root, &documents->roots)
		if (!enqueue_document(step, &queue, *root, documents->has_no_separator))
			return false;
	for (size_t i = 0; i < queue.count; i++) {
		struct node *root = queue.items[i];

		if (str_ends_with(kind_of(root), STR("List")) && node_get(root, STR("items"))) {
			if (!expand_list(step, &queue, root))
				return false;
			continue;
		}

		struct resource *resource = resource_new(step->arena, schemas, root);

		if (!build_state_absorb(step, resource))
			return false;
		ARRAY_PUSH(step->arena, resources, resource);
	}
	return true;
}

bool resources_read(struct step *step, struct pool *pool, const struct schemas *schemas,
		    const struct source *source, struct resource_list *resources)
{
	struct yaml_documents documents = {0};

	return yaml_read_resources(step->arena, step->diag, pool, source, &documents) &&
	       resources_from_documents(step, schemas, &documents, resources);
}
