/* Upstream: scanManifests in kustomize/kustomize_generator.go of fluxcd/pkg. */
#include "tools/flux/manifest_scan.h"

#include "base/core/path.h"

bool flux_is_manifest_name(struct str name)
{
	return str_ends_with(name, STR(".yaml")) || str_ends_with(name, STR(".yml"));
}

bool flux_has_kustomization(struct load_context *context, const struct loader *loader,
			    struct str folder)
{
	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++) {
		struct str path = path_join(context->arena, folder, kustomization_names[i]);
		enum fs_kind kind = loader_find(context, loader, path).kind;

		if (kind != FS_MISSING && kind != FS_FOLDER)
			return true;
	}
	return false;
}

/* A link to a folder is not followed. */
static bool scan(struct load_context *context, const struct loader *loader, struct located folder,
		 struct located_list *entries)
{
	struct fs_entries children;

	if (!loader_list(context, loader, folder, &children))
		return false;
	ARRAY_EACH(child, &children) {
		bool is_folder = child->kind == FS_FOLDER;
		struct located entry = {.pos = folder.pos};

		if (is_folder ? str_is(child->name, ".git") : !flux_is_manifest_name(child->name))
			continue;
		entry.text = str_format(context->arena, "%.*s/%.*s", STR_ARG(folder.text),
					STR_ARG(child->name));
		if (!is_folder || flux_has_kustomization(context, loader, entry.text))
			ARRAY_PUSH(context->arena, entries, entry);
		else if (!scan(context, loader, entry, entries))
			return false;
	}
	return true;
}

bool flux_scan_manifests(struct load_context *context, const struct loader *loader,
			 struct pos named_at, struct located_list *entries)
{
	return scan(context, loader, (struct located){STR("."), named_at}, entries);
}
