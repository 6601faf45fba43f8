#include "tools/flux/flux_root.h"

#include "tools/flux/object_metadata.h"
#include "tools/flux/objects.h"
#include "tools/flux/post_build.h"
#include "tools/flux/sops_mask.h"
#include "tools/flux/top_file.h"

struct build_options flux_build_options(const struct build_options *given)
{
	return (struct build_options){
		.loads_outside_root = true,
		.reorder = REORDER_ON_REQUEST,
		.managed_by = STR("kustomize-(devel)"), /* as a library it has no version */
		.lints = given->lints,
		.plugins.forbidden_by = "Flux",
		.leaves_out = given->leaves_out,
	};
}

static const struct flux_kustomization *object_of(const struct flux_request *request)
{
	static const struct flux_kustomization empty;

	return request->object ? request->object : &empty;
}

static const struct loader *open_folder(struct load_context *context, struct storage storage,
					const struct flux_request *request)
{
	return loader_open_near(context, storage, request->folder, false, request->known_folder);
}

/* Starts the root with its kustomization and its substitution, which both modes have. */
static bool start_root(const struct top_file_request *top, const struct flux_request *request,
		       bool is_strict, struct root *root)
{
	struct arena *arena = top->context->arena;
	const struct post_build *post_build = post_build_new(
		arena, top->object, &request->variables, is_strict, request->unresolved);

	root->folder = request->folder;
	root->kustomization = flux_top_file(top);
	if (post_build)
		ARRAY_PUSH(arena, &root->steps,
			   (struct root_step){STR("postBuild"), post_build_run, post_build,
					      top->object->post_build});
	else if (request->object)
		ARRAY_PUSH(arena, &root->steps,
			   (struct root_step){STR("postBuild"), post_build_note_absence});
	return root->kustomization != NULL;
}

static void add_common_metadata(struct arena *arena, const struct flux_kustomization *object,
				struct root *root)
{
	if (object->common_metadata)
		ARRAY_PUSH(arena, &root->steps,
			   (struct root_step){STR("commonMetadata"), flux_add_common_metadata,
					      object->common_metadata,
					      object->common_metadata->pos});
}

/* Upstream: internal/controller/kustomization_controller.go in kustomize-controller. */
bool flux_controller_root(struct load_context *context, struct storage storage,
			  const struct flux_request *request, struct root *root)
{
	const struct flux_kustomization *object = object_of(request);
	struct top_file_request top = {context, open_folder(context, storage, request), object};

	*root = (struct root){0};
	if (!top.loader || !start_root(&top, request, false, root))
		return false;
	ARRAY_PUSH(context->arena, &root->steps,
		   (struct root_step){STR("Flux"), flux_keep_objects_as_controller});
	if (request->object)
		ARRAY_PUSH(context->arena, &root->steps,
			   (struct root_step){STR("owner labels"), flux_label_as_controller, object,
					      object->name.pos});
	add_common_metadata(context->arena, object, root);
	return true;
}

/* Upstream: internal/build/build.go in flux2. */
bool flux_cli_root(struct load_context *context, struct storage storage,
		   const struct flux_request *request, const struct flux_cli_options *options,
		   struct root *root)
{
	const struct flux_kustomization *object = request->object;
	const struct loader *loader = open_folder(context, storage, request);
	struct arena *arena = context->arena;

	if (!loader || !flux_kustomization_check_as_cli(context->diag, object))
		return false;

	struct diag of_ignores = {arena, context->diag->chain};
	struct ignore_files ignores = {
		&of_ignores, loader->fs, loader->root, STR("/"),
		ignore_patterns_read(arena, STR("--ignore-paths"), options->ignore)};
	struct top_file_request top = {context, loader, object, &ignores};

	*root = (struct root){0};

	bool ok = start_root(&top, request, options->strict_substitute, root) &&
		  !diag_first_error(&of_ignores);

	diag_take(context->diag, &of_ignores);
	ARRAY_PUSH(arena, &root->steps,
		   (struct root_step){STR("owner labels"), flux_label_as_cli, object});
	ARRAY_PUSH(arena, &root->steps, (struct root_step){STR("SOPS masks"), flux_mask_secrets});
	ARRAY_PUSH(arena, &root->steps, (struct root_step){STR("Flux"), flux_keep_objects_as_cli});
	add_common_metadata(arena, object, root);
	return ok;
}
