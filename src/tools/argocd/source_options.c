/* Upstream: GetAppSourceType in reposerver/repository/repository.go of Argo CD. */
#include "tools/argocd/source_options.h"

#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

static const struct member kustomize_members[] = {
	{STRING_MEMBER("namePrefix", struct kustomize_options, name_prefix)},
	{STRING_MEMBER("nameSuffix", struct kustomize_options, name_suffix)},
	{STRING_MEMBER("namespace", struct kustomize_options, namespace)},
	{STRINGS_MEMBER("images", struct kustomize_options, images)},
	{STRINGS_MEMBER("components", struct kustomize_options, components)},
	{LIST_MEMBER("replicas", struct kustomize_options, replicas, as_tree)},
	{PAIRS_MEMBER("commonLabels", struct kustomize_options, labels)},
	{PAIRS_MEMBER("commonAnnotations", struct kustomize_options, annotations)},
	{LIST_MEMBER("patches", struct kustomize_options, patches, patch_table)},
	{BOOL_MEMBER("forceCommonLabels", struct kustomize_options, forces_labels)},
	{BOOL_MEMBER("labelWithoutSelector", struct kustomize_options, labels_skip_selectors)},
	{BOOL_MEMBER("labelIncludeTemplates", struct kustomize_options, labels_include_templates)},
	{BOOL_MEMBER("forceCommonAnnotations", struct kustomize_options, forces_annotations)},
	{BOOL_MEMBER("commonAnnotationsEnvsubst", struct kustomize_options, expands_annotations)},
	{BOOL_MEMBER("ignoreMissingComponents", struct kustomize_options,
		     ignores_missing_components)},
	{VALUE_MEMBER("kubeVersion", struct kustomize_options, kube_version, as_text)},
	{LIST_MEMBER("apiVersions", struct kustomize_options, api_versions, as_text)},
};

static const struct field_table kustomize_table = {
	STRUCT_TABLE(struct kustomize_options, kustomize_members)};

static const struct member directory_members[] = {
	{BOOL_MEMBER("recurse", struct directory_options, recurses)},
	{BOOL_MEMBER("disableExtensionFilter", struct directory_options, takes_any_extension)},
	{STRING_MEMBER("include", struct directory_options, include)},
	{STRING_MEMBER("exclude", struct directory_options, exclude)},
};

static const struct field_table directory_table = {
	STRUCT_TABLE(struct directory_options, directory_members)};

static const struct member option_members[] = {
	{VALUE_MEMBER("kustomize", struct source_options, kustomize, kustomize_table)},
	{VALUE_MEMBER("directory", struct source_options, directory, directory_table)},
};

static const struct field_table option_table = {
	STRUCT_TABLE(struct source_options, option_members)};

static const struct str block_names[] = {
	[SOURCE_KUSTOMIZE] = STR_INIT("kustomize"),
	[SOURCE_HELM] = STR_INIT("helm"),
	[SOURCE_DIRECTORY] = STR_INIT("directory"),
	[SOURCE_PLUGIN] = STR_INIT("plugin"),
};

/* These only modify other options, so they do not keep a block from being empty. */
static bool is_modifier(struct str name)
{
	return str_starts_with(name, STR("forceCommon")) || str_starts_with(name, STR("label")) ||
	       str_is(name, "commonAnnotationsEnvsubst");
}

static bool has_default_value(const struct node *value)
{
	return node_is_empty(value) || (node_is_scalar(value) && !value->len) ||
	       (value->tag == TAG_BOOL && str_is(node_text(value), "false"));
}

static bool is_empty_block(const struct node *block)
{
	FIELD_EACH(field, block) {
		struct str name = field_name(field);

		if (!is_modifier(name) &&
		    !(str_is(name, "jsonnet") ? is_empty_block(field->value)
					      : has_default_value(field->value)))
			return false;
	}
	return node_is_map(block);
}

/* Argo CD drops an empty block from an Application, unless it is `plugin`, but not from a file. */
static struct node *without_empty_blocks(struct arena *arena, const struct node *source)
{
	struct node *kept = node_new(arena, NODE_MAP, node_pos(source));

	FIELD_EACH(field, source)
		if (str_eq(field_name(field), block_names[SOURCE_PLUGIN]) ||
		    !is_empty_block(field->value))
			node_add_field(arena, kept, &field->key, field->value);
	return kept;
}

/* A JSON merge patch (RFC 7386). The result shares nodes with both trees, which do not change. */
static struct node *merged(struct arena *arena, const struct node *old, struct node *patch)
{
	if (!node_is_map(patch))
		return patch;

	struct node *result = node_new(arena, NODE_MAP, node_pos(patch));

	FIELD_EACH(field, old)
		if (!node_find(patch, field_name(field)))
			node_add_field(arena, result, &field->key, field->value);
	FIELD_EACH(field, patch)
		if (!node_is_null(field->value))
			node_add_field(
				arena, result, &field->key,
				merged(arena, node_get(old, field_name(field)), field->value));
	return result;
}

static bool merge_file(struct load_context *context, const struct loader *loader,
		       struct located name, struct node **source)
{
	struct fs_found found = loader_find(context, loader, name.text);
	struct node *patch;

	if (found.kind == FS_FOLDER || found.error == ENOENT)
		return true;

	const struct source *file = loader_read(context, loader, name);

	if (!file || !yaml_read_settings(context->arena, context->diag, file, &patch) ||
	    !node_expect(context->diag, patch, NODE_MAP, name.text))
		return false;
	if (!node_is_null(patch))
		*source = merged(context->arena, *source, patch);
	return true;
}

static bool read_type(struct diag *diag, const struct node *source, enum source_type *type)
{
	for (enum source_type each = SOURCE_KUSTOMIZE; each <= SOURCE_PLUGIN; each++) {
		const struct field *block = node_find(source, block_names[each]);

		if (!block || node_is_null(block->value))
			continue;
		if (*type != SOURCE_UNSTATED) {
			error_at(diag, node_pos(&block->key),
				 "a source cannot have both `%s` and `%s`", block_names[*type].ptr,
				 block_names[each].ptr);
			return error_related(diag,
					     node_pos(&node_find(source, block_names[*type])->key),
					     "the other one is here");
		}
		*type = each;
	}
	return true;
}

bool source_options_read(struct load_context *context, const struct loader *loader,
			 const struct argocd_request *request, struct source_options *options)
{
	struct arena *arena = context->arena;
	struct unmarshaler unmarshaler = {arena, context->diag, .ignores_unknown_fields = true};
	struct node *source = without_empty_blocks(arena, request->source->tree);
	struct str name = argocd_instance_name(arena, request->application);
	struct located shared = {STR(".argocd-source.yaml"), request->source->pos};
	struct located own = {str_format(arena, ".argocd-source-%.*s.yaml", STR_ARG(name)),
			      shared.pos};

	*options = (struct source_options){0};
	return merge_file(context, loader, shared, &source) &&
	       merge_file(context, loader, own, &source) &&
	       read_type(context->diag, source, &options->type) &&
	       unmarshal(&unmarshaler, STR("a source"), &option_table, source, options);
}
