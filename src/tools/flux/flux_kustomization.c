/* Upstream: api/v1/kustomization_types.go in kustomize-controller. */
#include "tools/flux/flux_kustomization.h"

#include "base/text/duration.h"
#include "yaml/edit/convert.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

static const struct member reference_members[] = {
	{STRING_MEMBER("kind", struct flux_reference, kind)},
	{STRING_MEMBER("name", struct flux_reference, name)},
	{STRING_MEMBER("namespace", struct flux_reference, namespace)},
};

static const struct field_table reference_table = {
	STRUCT_TABLE_WITH_POS(struct flux_reference, reference_members)};

static const struct member variable_source_members[] = {
	{STRING_MEMBER("kind", struct flux_variable_source, kind)},
	{STRING_MEMBER("name", struct flux_variable_source, name)},
	{BOOL_MEMBER("optional", struct flux_variable_source, optional)},
};

static const struct field_table variable_source_table = {
	STRUCT_TABLE_WITH_POS(struct flux_variable_source, variable_source_members)};

/* Flux has types of its own for patches and images, with fewer fields than kustomize's. */
static const struct member target_members[] = {
	{STRING_MEMBER("group", struct selector, group)},
	{STRING_MEMBER("version", struct selector, version)},
	{STRING_MEMBER("kind", struct selector, kind)},
	{STRING_MEMBER("name", struct selector, name)},
	{STRING_MEMBER("namespace", struct selector, namespace)},
	{STRING_MEMBER("annotationSelector", struct selector, annotation_selector)},
	{STRING_MEMBER("labelSelector", struct selector, label_selector)},
};

static const struct field_table target_table = {
	STRUCT_TABLE_WITH_POS(struct selector, target_members)};

static const struct member flux_patch_members[] = {
	{STRING_MEMBER("patch", struct patch_settings, patch)},
	{POINTER_MEMBER("target", struct patch_settings, target, target_table)},
};

static const struct field_table flux_patch_table = {
	STRUCT_TABLE_WITH_POS(struct patch_settings, flux_patch_members)};

static const struct member flux_image_members[] = {
	{STRING_MEMBER("name", struct image_settings, name)},
	{STRING_MEMBER("newName", struct image_settings, new_name)},
	{STRING_MEMBER("newTag", struct image_settings, new_tag)},
	{STRING_MEMBER("digest", struct image_settings, digest)},
};

static const struct field_table flux_image_table = {
	STRUCT_TABLE_WITH_POS(struct image_settings, flux_image_members)};

static const struct member common_metadata_members[] = {
	{PAIRS_MEMBER("labels", struct flux_common_metadata, labels)},
	{PAIRS_MEMBER("annotations", struct flux_common_metadata, annotations)},
};

static const struct field_table common_metadata_table = {
	STRUCT_TABLE_WITH_POS(struct flux_common_metadata, common_metadata_members)};

/* `metadata`, `spec` and `postBuild` all fill the one struct. */
#define SAME_STRUCT_MEMBER(name, table) STR_INIT(name), &(table), 0, HOLDS_VALUE

static const struct member post_build_members[] = {
	{PAIRS_MEMBER("substitute", struct flux_kustomization, substitute)},
	{LIST_MEMBER("substituteFrom", struct flux_kustomization, substitute_from,
		     variable_source_table)},
};

static const struct field_table post_build_table = {
	STRUCT_TABLE(struct flux_kustomization, post_build_members), .has_pos = true,
	.pos_offset = offsetof(struct flux_kustomization, post_build)};

static const struct member spec_members[] = {
	{STRING_MEMBER("path", struct flux_kustomization, path)},
	{VALUE_MEMBER("sourceRef", struct flux_kustomization, source, reference_table)},
	{LIST_MEMBER("dependsOn", struct flux_kustomization, depends_on, reference_table)},
	{STRING_MEMBER("targetNamespace", struct flux_kustomization, target_namespace)},
	{STRING_MEMBER("namePrefix", struct flux_kustomization, name_prefix)},
	{STRING_MEMBER("nameSuffix", struct flux_kustomization, name_suffix)},
	{LIST_MEMBER("patches", struct flux_kustomization, patches, flux_patch_table)},
	{LIST_MEMBER("images", struct flux_kustomization, images, flux_image_table)},
	{STRINGS_MEMBER("components", struct flux_kustomization, components)},
	{BOOL_MEMBER("ignoreMissingComponents", struct flux_kustomization,
		     ignore_missing_components)},
	{POINTER_MEMBER("commonMetadata", struct flux_kustomization, common_metadata,
			common_metadata_table)},
	{SAME_STRUCT_MEMBER("postBuild", post_build_table)},
};

static const struct field_table spec_table = {
	STRUCT_TABLE(struct flux_kustomization, spec_members)};

static const struct member name_members[] = {
	{STRING_MEMBER("name", struct flux_kustomization, name)},
	{STRING_MEMBER("namespace", struct flux_kustomization, namespace)},
};

static const struct field_table name_table = {
	STRUCT_TABLE(struct flux_kustomization, name_members)};

static const struct member object_members[] = {
	{SAME_STRUCT_MEMBER("metadata", name_table)},
	{SAME_STRUCT_MEMBER("spec", spec_table)},
};

static const struct field_table object_table = {
	STRUCT_TABLE_WITH_POS(struct flux_kustomization, object_members)};

/* These do not affect what is rendered, but the CLI refuses a Kustomization if one is malformed. */
struct reconciliation {
	struct located *interval, *retry_interval, *timeout;
	bool prune, wait, force, suspend;
};

static const struct member reconciliation_members[] = {
	{POINTER_MEMBER("interval", struct reconciliation, interval, as_string)},
	{POINTER_MEMBER("retryInterval", struct reconciliation, retry_interval, as_string)},
	{POINTER_MEMBER("timeout", struct reconciliation, timeout, as_string)},
	{BOOL_MEMBER("prune", struct reconciliation, prune)},
	{BOOL_MEMBER("wait", struct reconciliation, wait)},
	{BOOL_MEMBER("force", struct reconciliation, force)},
	{BOOL_MEMBER("suspend", struct reconciliation, suspend)},
};

static const struct field_table reconciliation_table = {
	STRUCT_TABLE(struct reconciliation, reconciliation_members)};

static bool check_duration(struct diag *diag, const struct located *duration)
{
	return !duration || duration_parse(duration->text, &(int64_t){0}) ||
	       error_at(diag, duration->pos, "expected a duration such as 90s or 1h30m");
}

bool flux_kustomization_check_as_cli(struct diag *diag, const struct flux_kustomization *object)
{
	struct unmarshaler unmarshaler = {diag->arena, diag, RULES_JSON,
					  .ignores_unknown_fields = true};
	struct reconciliation settings = {0};

	return unmarshal(&unmarshaler, STR("spec"), &reconciliation_table, object->spec,
			 &settings) &&
	       check_duration(diag, settings.interval) &&
	       check_duration(diag, settings.retry_interval) &&
	       check_duration(diag, settings.timeout);
}

static const struct flux_kustomization *decode(const struct unmarshaler *unmarshaler,
					       const struct node *root)
{
	struct flux_kustomization *object =
		ARENA_NEW(unmarshaler->arena, struct flux_kustomization);

	object->spec = node_get(root, STR("spec"));
	return unmarshal(unmarshaler, STR("the Kustomization"), &object_table, root, object)
		       ? object
		       : NULL;
}

const struct flux_kustomization *flux_kustomization_decode(struct arena *arena, struct diag *diag,
							   const struct resource *resource)
{
	struct unmarshaler unmarshaler = {arena, diag, RULES_JSON, .ignores_unknown_fields = true,
					  .case_matters = true};
	struct node *root = node_copy(arena, resource->root);

	if (!yaml_convert_to_json(&(struct step){.arena = arena, .diag = diag}, root))
		return NULL;
	return decode(&unmarshaler, root);
}

static bool is_kustomization(const struct node *root)
{
	return str_is(node_text(node_get(root, STR("kind"))), "Kustomization") &&
	       str_starts_with(node_text(node_get(root, STR("apiVersion"))),
			       STR("kustomize.toolkit.fluxcd.io/"));
}

/*
 * Flux stops at the document that it wants, so a mistake further down does no harm. If there is
 * one, `diag` gets it, and the result is the documents before it.
 */
static struct node_list read_until_mistake(struct diag *diag, const struct source *file)
{
	struct yaml_documents documents;

	if (yaml_read_manifests(diag->arena, diag, file, &documents))
		return documents.roots;

	struct pos mistake = diag_first_error(diag)->pos;
	struct str before =
		mistake.source ? str_slice(mistake.source->text, 0, mistake.offset) : STR("");

	while (before.len && !str_ends_with(before, STR("\n---")))
		before.len--;
	file = source_new(diag->arena, file->path, before);
	if (!yaml_read_manifests(diag->arena, &(struct diag){diag->arena}, file, &documents))
		return (struct node_list){0};
	return documents.roots;
}

static void report_absent(struct diag *diag, const struct source *file, struct str name,
			  struct str namespace, const struct flux_kustomization *other)
{
	error_at(diag, NO_POS, "`%.*s` has no Flux Kustomization `%.*s` in the namespace `%.*s`",
		 STR_ARG(file->path), STR_ARG(name), STR_ARG(namespace));
	if (!other)
		return;
	diag_related(diag, other->name.pos, "it has `%.*s`", STR_ARG(other->name.text));
	if (str_eq(other->name.text, name))
		diag_hint(diag, "pass `--namespace %.*s`", STR_ARG(other->namespace.text));
}

const struct flux_kustomization *flux_kustomization_find(struct arena *arena, struct diag *diag,
							 const struct source *file, struct str name,
							 struct str namespace)
{
	struct unmarshaler unmarshaler = {arena, diag, RULES_YAML_AS_JSON,
					  .ignores_unknown_fields = true};
	const struct flux_kustomization *other = NULL;
	struct diag of_file = {arena, diag->chain};
	struct node_list roots = read_until_mistake(&of_file, file);

	ARRAY_EACH(root, &roots) {
		if (!is_kustomization(*root))
			continue;

		const struct flux_kustomization *object = decode(&unmarshaler, *root);
		bool has_name = object && str_eq(object->name.text, name);

		if (!object ||
		    (has_name && str_eq(str_or(object->namespace.text, namespace), namespace)))
			return object;
		if (!other || has_name)
			other = object;
	}
	if (diag_first_error(&of_file))
		diag_take(diag, &of_file);
	else
		report_absent(diag, file, name, namespace, other);
	return NULL;
}
