#include "kube/resource/origin.h"

#include "kube/resource/metadata.h"
#include "yaml/layout/emit.h"
#include "yaml/read/read.h"
#include "yaml/tree/scalar.h"

static void add_text(struct step *step, struct node *map, struct str key, struct str text)
{
	if (!text.len)
		return;

	struct node *value = node_make_string(step, (struct located){text});
	struct node key_node = node_scalar(key, TAG_STR, NO_POS);

	if (scalar_resolve(text) != TAG_STR || scalar_resolve_setting(text) != TAG_STR)
		value->style = STYLE_DOUBLE;
	node_add_field(step->arena, map, &key_node, value);
}

static struct node *origin_tree(struct arena *arena, const struct origin *origin)
{
	struct step step = {.arena = arena};
	struct node *map = node_make(&step, NODE_MAP), *by = node_make(&step, NODE_MAP);

	add_text(&step, map, STR("path"), origin->path);
	add_text(&step, map, STR("repo"), origin->repo);
	add_text(&step, map, STR("ref"), origin->ref);
	add_text(&step, map, STR("configuredIn"), origin->configured_in);
	add_text(&step, by, STR("apiVersion"), origin->api_version);
	add_text(&step, by, STR("kind"), origin->kind);
	add_text(&step, by, STR("name"), origin->name);
	add_text(&step, by, STR("namespace"), origin->namespace);
	if (by->len)
		node_set_field(&step, map, STR("configuredBy"), by);
	return map;
}

static struct str emitted(struct arena *arena, const struct node *tree)
{
	struct buf text = {0};

	yaml_emit(&text, tree);
	return buf_finish(&text, arena);
}

struct str origin_text(struct arena *arena, const struct origin *origin)
{
	return emitted(arena, origin_tree(arena, origin));
}

/* Parses the value of an annotation. Returns NULL if it is absent or not valid YAML. */
static const struct node *read_annotation(struct arena *arena, const struct node *annotation)
{
	struct diag ignored = {.arena = arena};
	struct node *root;

	return annotation && yaml_read_settings(arena, &ignored,
						source_embedded(arena, node_located(annotation)),
						&root)
		       ? root
		       : NULL;
}

static struct origin origin_from(const struct node *map)
{
	const struct node *by = node_get(map, STR("configuredBy"));

	return (struct origin){.path = node_value(node_get(map, STR("path"))),
			       .repo = node_value(node_get(map, STR("repo"))),
			       .ref = node_value(node_get(map, STR("ref"))),
			       .configured_in = node_value(node_get(map, STR("configuredIn"))),
			       .api_version = node_value(node_get(by, STR("apiVersion"))),
			       .kind = node_value(node_get(by, STR("kind"))),
			       .name = node_value(node_get(by, STR("name"))),
			       .namespace = node_value(node_get(by, STR("namespace")))};
}

bool origin_of_plugin(struct arena *arena, const struct resource *config, struct origin *origin)
{
	const struct node *map =
		read_annotation(arena, annotation_get(config->root, ORIGIN_ANNOTATION));
	struct origin file = origin_from(map);

	if (!map)
		return false;
	*origin = (struct origin){.repo = file.repo,
				  .ref = file.ref,
				  .configured_in = file.path,
				  .api_version = config->id.api_version,
				  .kind = config->id.gvk.kind,
				  .name = config->id.name,
				  .namespace = config->id.namespace};
	return true;
}

bool origin_set_on_read(struct step *step, struct resource *resource, struct str text)
{
	if (!node_expect(step->diag, metadata_get(resource->root, ANNOTATIONS), NODE_MAP,
			 STR("metadata.annotations")))
		return false;

	struct node *annotations = metadata_ensure_annotations(step, resource->root);

	if (annotations)
		node_set_field(step, annotations, ORIGIN_ANNOTATION,
			       node_make_scalar(step, (struct located){text}, TAG_STR));
	return annotations != NULL;
}

bool origin_set(struct step *step, struct resource *resource, struct str text)
{
	return metadata_put(step, resource->root, ANNOTATIONS, ORIGIN_ANNOTATION,
			    (struct located){text});
}

/* Returns the log as a block list, which can be appended to. The input may use another style. */
static struct str in_block_style(struct step *step, const struct node *annotation)
{
	struct str log = node_text(annotation);

	if (!log.len || (str_starts_with(log, STR("- ")) && str_ends_with(log, STR("\n"))))
		return log;

	const struct node *items = read_annotation(step->arena, annotation);
	struct node *list = node_make(step, NODE_LIST);

	ITEM_EACH(item, items) {
		struct origin origin = origin_from(*item);

		node_add_item(step->arena, list, origin_tree(step->arena, &origin));
	}
	return list->len ? emitted(step->arena, list) : STR("");
}

bool origin_log_transformer(struct step *step, struct resource_set *set,
			    const struct origin *origin)
{
	struct node *list = node_make(step, NODE_LIST);

	node_add_item(step->arena, list, origin_tree(step->arena, origin));

	struct str as_origin = emitted(step->arena, list->items[0]),
		   item = emitted(step->arena, list);
	struct str last_log = STR(""), new_log = item;

	ARRAY_EACH(each, set) {
		struct node *root = (*each)->root;
		struct str log =
			in_block_style(step, annotation_get(root, TRANSFORMATIONS_ANNOTATION));

		step_touch(step, *each);
		if (!annotation_get(root, ORIGIN_ANNOTATION)) {
			if (!origin_set(step, *each, as_origin))
				return false;
			continue;
		}
		/* Neighbouring resources mostly have the same log, and then share its new text. */
		if (!str_eq(log, last_log))
			new_log = str_concat(step->arena, log, item);
		last_log = log;
		if (!metadata_put(step, root, ANNOTATIONS, TRANSFORMATIONS_ANNOTATION,
				  (struct located){new_log}))
			return false;
	}
	return true;
}
