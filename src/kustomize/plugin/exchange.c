#include "kustomize/plugin/exchange.h"

#include "base/core/memory.h"
#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kube/resource/read.h"
#include "kube/secret/secret.h"
#include "yaml/write/print.h"

#define OUTPUT_PREFIX "<output of "
#define ID_ANNOTATION STR("kustomize.config.k8s.io/id")
#define BEHAVIOR_ANNOTATION STR("kustomize.config.k8s.io/behavior")

struct node *exchange_copy(struct step *step, const struct resource *resource)
{
	struct node *copy = node_copy(step->arena, resource->root);

	return build_state_expose(step, &resource->state, copy) ? copy : NULL;
}

/* Prints the parts of the id that are not empty as a YAML map. */
static bool print_id(struct step *step, const struct resource_id *id, struct str *text)
{
	const struct str parts[][2] = {
		{STR("group"), id->gvk.group},	   {STR("version"), id->gvk.version},
		{STR("kind"), id->gvk.kind},	   {STR("name"), id->name},
		{STR("namespace"), id->namespace},
	};
	struct node *map = node_make(step, NODE_MAP);
	struct buf out = {0};

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (parts[i][1].len)
			node_set_field(step, map, parts[i][0],
				       node_make_string(step, (struct located){parts[i][1]}));

	bool ok = yaml_print_decoded(&out, step->diag, map);

	*text = buf_finish(&out, step->arena);
	return ok;
}

bool exchange_send(struct step *step, struct resource_set *set, struct node_list *copies)
{
	if (!resource_set_check_unique(step, set))
		return false;
	ARRAY_EACH(resource, set) {
		struct node *copy = exchange_copy(step, *resource);
		struct located id = {0};

		if (!copy || !print_id(step, &(*resource)->id, &id.text) ||
		    !metadata_put(step, copy, ANNOTATIONS, ID_ANNOTATION, id))
			return false;
		ARRAY_PUSH(step->arena, copies, copy);
	}
	return true;
}

const struct source *exchange_output(struct plugin_call *call, struct str name, struct str text)
{
	struct arena *arena = call->step->arena;

	return source_new(arena, str_format(arena, OUTPUT_PREFIX "%.*s>", STR_ARG(name)), text);
}

bool plugin_is_output(const struct source *source)
{
	return source && str_starts_with(source->path, STR(OUTPUT_PREFIX));
}

bool exchange_check_unique(struct plugin_call *call, const struct source *output,
			   const struct resource_list *resources)
{
	struct step *step = call->step;
	struct resource_set seen = {.schemas = call->schemas};

	ARRAY_EACH(resource, resources) {
		if (resource_set_find_same_id(step, &seen, *resource))
			return error_at(step->diag, step->pos, "%.*s is in the %.*s twice",
					STR_ARG(id_describe(step->arena, &(*resource)->id)),
					STR_ARG(str_slice(output->path, 1, output->path.len - 1)));
		if (!resource_set_append(step, &seen, *resource))
			return false;
	}
	return true;
}

bool exchange_read(struct plugin_call *call, const struct source *output,
		   struct resource_list *resources)
{
	struct step *step = call->step;
	struct yaml_documents documents = {0};
	bool ok = yaml_read_resources(step->arena, step->diag, NULL, output, &documents);

	if (ok)
		secret_mark_aliases(step->arena, &documents);
	if (!ok || !resources_from_documents(step, call->schemas, &documents, resources))
		return error_related(step->diag, step->pos, "that output was asked for here");
	return exchange_check_unique(call, output, resources);
}

/* Removes an annotation and sets `*value` to it, or to NULL. The others become strings. */
static bool take_annotation(struct step *step, struct resource *resource, struct str key,
			    const struct node **value)
{
	if (!metadata_rebuild(step, resource->root, ANNOTATIONS))
		return false;
	*value = annotation_get(resource->root, key);
	node_remove_field(step, metadata_get(resource->root, ANNOTATIONS), key);
	return true;
}

/* Upstream keeps the build state in annotations, so the map stays unless that state is empty. */
static bool drop_empty_annotations(struct step *step, struct resource *resource)
{
	if (build_state_is_empty(&resource->state))
		return metadata_rebuild(step, resource->root, ANNOTATIONS);
	return metadata_ensure_annotations(step, resource->root) != NULL;
}

static bool take_generator_options(struct step *step, struct resource *resource)
{
	const struct node *hash, *behavior;
	bool needs_hash = false;

	if (!take_annotation(step, resource, HASH_ANNOTATION, &hash) ||
	    !take_annotation(step, resource, BEHAVIOR_ANNOTATION, &behavior))
		return false;
	if (hash && !str_to_bool(node_text(hash), &needs_hash)) {
		error_at(step->diag, node_pos(hash), "`%.*s` is `true` or `false`, not `%.*s`",
			 STR_ARG(HASH_ANNOTATION), STR_ARG(node_text(hash)));
		return error_related(step->diag, step->pos, "that output was asked for here");
	}
	if (needs_hash)
		resource->state.flags |= RESOURCE_NEEDS_HASH;
	resource->state.behavior = behavior_from(node_text(behavior));
	return drop_empty_annotations(step, resource) &&
	       build_state_mirror(step, &resource->state, resource->root);
}

bool exchange_generate(struct plugin_call *call, const struct source *output, bool verbatim,
		       struct resource_list *generated)
{
	struct resource_list resources = {0};

	if (!exchange_read(call, output, &resources))
		return false;
	ARRAY_EACH(resource, &resources) {
		if (verbatim)
			resource_track_layout(call->step->arena, *resource,
					      annotation_get((*resource)->root, HASH_ANNOTATION));
		if (!take_generator_options(call->step, *resource))
			return false;
		ARRAY_PUSH(call->step->arena, generated, *resource);
	}
	return true;
}

bool exchange_update(struct plugin_call *call, const struct source *output,
		     struct resource_set *set)
{
	struct step *step = call->step;
	struct resource_list returned = {0}, added = {0};
	bool *came_back = ARENA_NEW_ARRAY(step->arena, bool, set->count);
	size_t kept = 0;

	if (!exchange_read(call, output, &returned))
		return false;
	ARRAY_EACH(each, &returned) {
		struct resource *old = resource_set_find_same_id(step, set, *each);
		const struct node *id;

		if (!take_annotation(step, *each, ID_ANNOTATION, &id) ||
		    !drop_empty_annotations(step, *each))
			return false;
		if (!old) {
			ARRAY_PUSH(step->arena, &added, *each);
			continue;
		}
		resource_take_tree(old, *each);
		old->id = (*each)->id;
		old->state = (*each)->state;
		came_back[old->position] = true;
	}
	for (size_t i = 0; i < set->count; i++) {
		step_touch(step, set->items[i]);
		if (came_back[i])
			set->items[kept++] = set->items[i];
		else
			set->items[i]->root = NULL;
	}
	set->count = kept;
	ARRAY_EACH(each, &added)
		ARRAY_PUSH(step->arena, set, *each);
	resource_set_reindex(set);
	return true;
}
