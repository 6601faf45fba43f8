#include "tools/check/manifests.h"

#include <errno.h>

#include "base/core/limits.h"
#include "base/core/map.h"
#include "base/core/memory.h"
#include "io/fs/fs.h"
#include "kube/resource/metadata.h"
#include "kube/resource/read.h"
#include "tools/check/findings.h"
#include "yaml/tree/scalar.h"

#define TEMPLATE_COMMENT "# Source: "

static struct str shown_path(struct str path)
{
	return str_is(path, STANDARD_INPUT) ? STR("<stdin>") : path;
}

static const struct source *read_text(struct diag *diag, struct str path)
{
	bool is_input = str_is(path, STANDARD_INPUT);
	struct str text, shown = shown_path(path);
	int error = is_input ? fs_read_standard_input(diag->arena, &text)
			     : fs_read_stream(diag->arena, path, &text);

	if (error == EFBIG) {
		error_at(diag, NO_POS, "`%.*s` is over the file size limit of %d MB",
			 STR_ARG(shown), LIMIT_FILE_BYTES / MEGABYTE);
	} else if (error) {
		error_at(diag, NO_POS, "cannot read `%.*s`: %s", STR_ARG(shown), strerror(error));
	} else if (is_input && !text.len) {
		/* In a pipeline, an all-clear would hide the failure of the command before. */
		error_at(diag, NO_POS, "standard input is empty");
		diag_hint(diag, "did the command that writes to it fail?");
	} else {
		return source_as_utf8(diag->arena, diag, source_new(diag->arena, shown, text));
	}
	return NULL;
}

/* Unlike kustomize, kubectl and helm read `yes` as a boolean, and leave a date as it is written. */
static void type_as_kubectl_does(struct node *node)
{
	struct str text = node_text(node);
	bool truth;

	ITEM_EACH(item, node)
		type_as_kubectl_does(*item);
	FIELD_EACH(field, node)
		type_as_kubectl_does(field->value);
	if (!node_is_scalar(node) || node->style != STYLE_PLAIN || node->tagged)
		return;
	if (node->tag == TAG_TIME) {
		node->tag = TAG_STR;
		node->style = STYLE_DOUBLE;
	} else if (scalar_resolve_setting(text) == TAG_BOOL && scalar_to_bool(text, &truth)) {
		*node = node_scalar(truth ? STR("true") : STR("false"), TAG_BOOL, node_pos(node));
	}
}

/* kustomize insists on a name, but a server can make one, as it does for some hooks of Helm. */
static bool has_generated_name(const struct node *root)
{
	return node_text(node_get(root, STR("kind"))).len &&
	       metadata_get(root, STR("generateName"));
}

static bool read_resources(struct diag *diag, struct pool *pool, const struct schemas *schemas,
			   const struct source *file, struct resource_list *resources)
{
	struct step step = {.arena = diag->arena, .diag = diag};
	struct yaml_documents documents = {0};

	if (!yaml_read_resources(step.arena, diag, pool, file, &documents))
		return false;
	ARRAY_EACH(root, &documents.roots) {
		struct yaml_documents one = {{root, 1}, documents.has_no_separator};

		type_as_kubectl_does(*root);
		if (has_generated_name(*root))
			ARRAY_PUSH(step.arena, resources, resource_new(step.arena, schemas, *root));
		else if (!resources_from_documents(&step, schemas, &one, resources))
			return false;
	}
	if (!resources->count)
		note_at(diag, "empty-file", ((struct pos){file, 0}), "this file holds no resource");
	return true;
}

/* Unlike in a build, an id may repeat: the hooks of a chart often share one. */
static void add_to_set(struct arena *arena, struct resource_set *set,
		       const struct resource_list *resources)
{
	ARRAY_EACH(resource, resources) {
		const struct node *local =
			annotation_get((*resource)->root, STR("config.kubernetes.io/local-config"));

		if (!local || str_is(node_value(local), "false"))
			ARRAY_PUSH(arena, set, *resource);
	}
	set->may_repeat_id = true;
}

static bool any_resource_is_in_two(struct arena *arena, const struct manifests *manifests)
{
	struct map owners = {0};

	ARRAY_EACH(set, &manifests->sets) {
		ARRAY_EACH(resource, &set->resources) {
			void **owner =
				map_slot(arena, &owners, id_describe(arena, &(*resource)->id));

			if (*owner && *owner != set && (*resource)->id.name.len)
				return true;
			*owner = set;
		}
	}
	return false;
}

static void join_sets(struct arena *arena, struct manifests *manifests)
{
	struct manifest_set *sets = manifests->sets.items;

	for (size_t i = 1; i < manifests->sets.count; i++)
		ARRAY_EACH(resource, &sets[i].resources)
			ARRAY_PUSH(arena, &sets[0].resources, *resource);
	manifests->sets.count = 1;
}

struct manifests manifests_read(struct diag *diag, struct pool *pool, const struct schemas *schemas,
				const struct str_list *paths)
{
	struct arena *arena = diag->arena;
	struct manifests manifests = {0};

	ARRAY_EACH(path, paths) {
		const struct source *file = read_text(diag, *path);
		struct manifest_set set = {shown_path(*path), {.schemas = schemas}};
		struct resource_list resources = {0};

		if (file)
			ARRAY_PUSH(arena, &manifests.files, file);
		if (file && read_resources(diag, pool, schemas, file, &resources)) {
			add_to_set(arena, &set.resources, &resources);
			ARRAY_PUSH(arena, &manifests.sets, set);
		} else {
			ARRAY_PUSH(arena, &manifests.failed, set.path);
		}
	}
	if (manifests.sets.count > 1 && !any_resource_is_in_two(arena, &manifests))
		join_sets(arena, &manifests);
	ARRAY_EACH(set, &manifests.sets)
		resource_set_reindex(&set->resources);
	return manifests;
}

void manifests_drop_kustomize_warnings(struct diag *diag)
{
	struct str rules[] = {
		STR("control-character"), STR("dropped-document"), STR("json-not-yaml"),
		STR("leading-tab"),	  STR("non-string-key"),
	};

	findings_filter(diag, &(struct str_list){rules, COUNT_OF(rules), 0}, NULL, true);
}

/* The names in the comments that Helm writes after each `---`, in order. */
static struct located_list *find_templates(struct arena *arena, const struct source *file)
{
	struct located_list *templates = ARENA_NEW(arena, struct located_list);
	struct str rest = file->text, line;

	for (bool after_separator = false; rest.len;) {
		str_cut(rest, '\n', &line, &rest);

		struct pos pos = {file, (uint32_t)(line.ptr - file->text.ptr)};

		if (after_separator && str_strip_prefix(&line, STR(TEMPLATE_COMMENT)))
			ARRAY_PUSH(arena, templates, (struct located){str_trim(line), pos});
		after_separator = str_starts_with(line, STR("---"));
	}
	return templates;
}

/* Returns NULL if no template is named before `offset`. */
static const struct located *template_at(const struct located_list *templates, uint32_t offset)
{
	size_t low = 0, high = templates->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (templates->items[middle].pos.offset <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? &templates->items[low - 1] : NULL;
}

static void name_template(struct arena *arena, struct diagnostic *message,
			  const struct located *template)
{
	struct str before = message->related_message;

	if (!before.len)
		message->related = template->pos;
	message->related_message = str_format(arena, "%.*s%srendered from %.*s", STR_ARG(before),
					      before.len ? ", " : "", STR_ARG(template->text));
}

void manifests_name_templates(const struct manifests *manifests, struct diag *diag)
{
	struct map by_path = {0};

	if (!diag->first)
		return;
	ARRAY_EACH(file, &manifests->files)
		map_put(diag->arena, &by_path, (*file)->path, find_templates(diag->arena, *file));
	for (struct diagnostic *each = diag->first; each; each = each->next) {
		struct pos pos = each->related_message.len ? each->related : each->pos;
		const struct located_list *templates =
			pos.source ? map_get(&by_path, pos.source->path) : NULL;
		const struct located *template =
			templates ? template_at(templates, pos.offset) : NULL;

		if (template)
			name_template(diag->arena, each, template);
	}
}
