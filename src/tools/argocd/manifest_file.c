#include "tools/argocd/manifest_file.h"

#include "base/core/path.h"
#include "kube/secret/secret.h"
#include "yaml/edit/convert.h"
#include "yaml/read/read.h"

static bool has_kind(const struct node *root)
{
	const struct node *kind = node_get(root, STR("kind"));

	return node_is_string(kind) && kind->len;
}

bool manifest_append(struct step *step, struct resource_set *set, struct node *root)
{
	if (!has_kind(root)) {
		error_at(step->diag, node_pos(root),
			 "this is no Kubernetes object: it has no `kind`");
		return error_hint(step->diag,
				  "`directory.exclude` in the Application leaves a file out");
	}

	struct resource *resource = resource_new(step->arena, set->schemas, root);

	resource->position = (uint32_t)set->count;
	ARRAY_PUSH(step->arena, set, resource);
	step_touch(step, resource);
	return true;
}

static bool looks_like_manifest(struct str text)
{
	return str_contains(text, STR("apiVersion:")) && str_contains(text, STR("kind:")) &&
	       str_contains(text, STR("metadata:"));
}

/* A file such as a chart's values is passed over, whether it parses or not. */
static bool read_yaml(struct step *step, const struct source *file,
		      struct yaml_documents *documents)
{
	struct diag messages = diag_tentative(step->diag);
	bool parsed = yaml_read_manifests(step->arena, &messages, file, documents);
	bool starts_with_object = documents->roots.count && has_kind(documents->roots.items[0]);

	if (!starts_with_object && !looks_like_manifest(file->text)) {
		ARRAY_CLEAR(&documents->roots);
		return true;
	}
	diag_take(step->diag, &messages);
	return parsed;
}

static bool read_json(struct step *step, const struct source *file,
		      struct yaml_documents *documents)
{
	struct node *root;

	if (!json_read(step->arena, step->diag, file, &root))
		return false;
	ARRAY_PUSH(step->arena, &documents->roots, root);
	return true;
}

bool manifest_file_read(const void *context, struct step *step, struct resource_set *set)
{
	const struct source *file = context;
	struct yaml_documents documents = {0};
	bool is_json = str_is(path_extension(file->path), ".json");

	if (!(is_json ? read_json : read_yaml)(step, file, &documents))
		return false;
	secret_mark_aliases(step->arena, &documents);
	ARRAY_EACH(root, &documents.roots)
		if (!yaml_convert_settings_to_json(step, *root) ||
		    !manifest_append(step, set, *root))
			return false;
	return true;
}
