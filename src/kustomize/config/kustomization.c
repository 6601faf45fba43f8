/* Upstream: api/types/kustomization.go. */
#include "kustomize/config/kustomization.h"

#include "base/core/buf.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

#define KUSTOMIZATION_VERSION "kustomize.config.k8s.io/v1beta1"
#define COMPONENT_VERSION "kustomize.config.k8s.io/v1alpha1"

static const struct member kustomization_members[] = {
	{STRING_MEMBER("apiVersion", struct kustomization, api_version)},
	{STRING_MEMBER("kind", struct kustomization, kind)},
	{STRINGS_MEMBER("resources", struct kustomization, resources)},
	{STRING_MEMBER("namespace", struct kustomization, namespace)},
	{LIST_MEMBER("patches", struct kustomization, patches, patch_table)},
	{LIST_MEMBER("images", struct kustomization, images, image_table)},
	{POINTER_MEMBER("metadata", struct kustomization, metadata, metadata_table)},
	{PAIRS_MEMBER("openapi", struct kustomization, openapi)},
	{STRING_MEMBER("namePrefix", struct kustomization, name_prefix)},
	{STRING_MEMBER("nameSuffix", struct kustomization, name_suffix)},
	{PAIRS_MEMBER("commonLabels", struct kustomization, common_labels)},
	{LIST_MEMBER("labels", struct kustomization, labels, label_table)},
	{PAIRS_MEMBER("commonAnnotations", struct kustomization, common_annotations)},
	{STRINGS_MEMBER("patchesStrategicMerge", struct kustomization, patches_strategic_merge)},
	{LIST_MEMBER("patchesJson6902", struct kustomization, patches_json6902, patch_table)},
	{LIST_MEMBER("imageTags", struct kustomization, image_tags, image_table)},
	{LIST_MEMBER("replacements", struct kustomization, replacements, replacement_entry_table)},
	{LIST_MEMBER("replicas", struct kustomization, replicas, replica_table)},
	{LIST_MEMBER("vars", struct kustomization, vars, var_table)},
	{POINTER_MEMBER("sortOptions", struct kustomization, sort_options, sort_options_table)},
	{STRINGS_MEMBER("components", struct kustomization, components)},
	{STRINGS_MEMBER("crds", struct kustomization, crds)},
	{STRINGS_MEMBER("bases", struct kustomization, bases)},
	{LIST_MEMBER("configMapGenerator", struct kustomization, config_map_generator,
		     config_map_table)},
	{LIST_MEMBER("secretGenerator", struct kustomization, secret_generator, secret_table)},
	{POINTER_MEMBER("helmGlobals", struct kustomization, helm_globals, helm_globals_table)},
	{LIST_MEMBER("helmCharts", struct kustomization, helm_charts, helm_chart_table)},
	{LIST_MEMBER("helmChartInflationGenerator", struct kustomization, legacy_helm_charts,
		     legacy_helm_chart_table)},
	{POINTER_MEMBER("generatorOptions", struct kustomization, generator_options,
			generator_options_table)},
	{STRINGS_MEMBER("configurations", struct kustomization, configurations)},
	{STRINGS_MEMBER("generators", struct kustomization, generators)},
	{STRINGS_MEMBER("transformers", struct kustomization, transformers)},
	{STRINGS_MEMBER("validators", struct kustomization, validators)},
	{STRINGS_MEMBER("buildMetadata", struct kustomization, build_metadata)},
};

static const struct mistaken_field kustomization_mistakes[] = {
	{"spec",
	 "this looks like a resource, such as Flux's Kustomization; list it under `resources`"},
	{"annotations", "did you mean `commonAnnotations`?"},
	{"prefix", "did you mean `namePrefix`?"},
	{"suffix", "did you mean `nameSuffix`?"},
	{"configMaps", "did you mean `configMapGenerator`?"},
	{"secrets", "did you mean `secretGenerator`?"},
	{0},
};

const struct field_table kustomization_table = {
	STRUCT_TABLE(struct kustomization, kustomization_members),
	.mistaken_fields = kustomization_mistakes};

static const struct {
	struct str name;
	const char *successor;
} deprecated_fields[] = {
	{STR_INIT("bases"), "resources"},
	{STR_INIT("commonLabels"), "labels"},
	{STR_INIT("imageTags"), "images"},
	{STR_INIT("patchesJson6902"), "patches"},
	{STR_INIT("patchesStrategicMerge"), "patches"},
	{STR_INIT("vars"), "replacements"},
};

static void move_env(struct arena *arena, struct generator_settings *generator)
{
	if (generator->env.text.len)
		ARRAY_PUSH(arena, &generator->envs, generator->env);
	generator->env = (struct located){0};
}

static void move_legacy_charts(struct arena *arena, struct kustomization *kustomization)
{
	struct helm_globals globals = {0};

	ARRAY_EACH(legacy, &kustomization->legacy_helm_charts) {
		legacy->chart.pos = legacy->pos;
		ARRAY_PUSH(arena, &kustomization->helm_charts, legacy->chart);
		if (legacy->globals.chart_home.text.len)
			globals.chart_home = legacy->globals.chart_home;
		if (legacy->globals.config_home.text.len)
			globals.config_home = legacy->globals.config_home;
	}
	if (!kustomization->helm_globals &&
	    (globals.chart_home.text.len || globals.config_home.text.len))
		kustomization->helm_globals = arena_copy(arena, &globals, sizeof(globals));
	ARRAY_CLEAR(&kustomization->legacy_helm_charts);
}

static void move_old_spellings(struct arena *arena, struct kustomization *kustomization)
{
	ARRAY_EACH(base, &kustomization->bases)
		ARRAY_PUSH(arena, &kustomization->resources, *base);
	ARRAY_CLEAR(&kustomization->bases);
	ARRAY_EACH(image, &kustomization->image_tags)
		ARRAY_PUSH(arena, &kustomization->images, *image);
	ARRAY_CLEAR(&kustomization->image_tags);
	ARRAY_EACH(generator, &kustomization->config_map_generator)
		move_env(arena, generator);
	ARRAY_EACH(generator, &kustomization->secret_generator)
		move_env(arena, generator);
	move_legacy_charts(arena, kustomization);
}

static struct str required_version(const struct kustomization *kustomization)
{
	return kustomization->is_component ? STR(COMPONENT_VERSION) : STR(KUSTOMIZATION_VERSION);
}

void kustomization_complete(struct arena *arena, struct kustomization *kustomization)
{
	struct pos top = {kustomization->source};

	kustomization->is_component = str_is(kustomization->kind.text, "Component");
	if (!kustomization->kind.text.len)
		kustomization->kind = (struct located){STR("Kustomization"), top};
	if (!kustomization->api_version.text.len)
		kustomization->api_version = (struct located){required_version(kustomization), top};
	move_old_spellings(arena, kustomization);
}

static struct kustomization *decode(struct arena *arena, struct diag *diag,
				    const struct source *source, struct node **root)
{
	struct unmarshaler unmarshaler = {arena, diag, .kustomization = &kustomization_table};
	struct kustomization *kustomization = ARENA_NEW(arena, struct kustomization);

	if (!yaml_read_settings(arena, diag, source, root) ||
	    !unmarshal(&unmarshaler, STR("the kustomization"), &kustomization_table, *root,
		       kustomization))
		return NULL;
	kustomization->source = source;
	return kustomization;
}

struct kustomization *kustomization_decode(struct arena *arena, struct diag *diag,
					   const struct source *source)
{
	struct node *root;

	return decode(arena, diag, source, &root);
}

/* `resources: []` is enough to make a kustomization that is not empty. */
static bool is_empty(const struct kustomization *kustomization)
{
	for (size_t i = 0; i < COUNT_OF(kustomization_members); i++) {
		const struct member *member = &kustomization_members[i];
		const char *value = (const char *)kustomization + member->offset;
		const void *pointer;

		if (str_is(member->name, "apiVersion") || str_is(member->name, "kind"))
			continue;
		if (member->holding == HOLDS_VALUE && member->table == &as_string) {
			if (((const struct located *)value)->text.len)
				return false;
			continue;
		}

		/* Every other member is a pointer, or starts with the pointer to its items. */
		memcpy(&pointer, value, sizeof(pointer));
		if (pointer)
			return false;
	}
	return true;
}

static bool check_type(struct diag *diag, const struct kustomization *kustomization)
{
	struct located kind = kustomization->kind, version = kustomization->api_version;

	if (!kustomization->is_component && !str_is(kind.text, "Kustomization"))
		return error_at(diag, kind.pos,
				"kind must be Kustomization or Component, not `%.*s`",
				STR_ARG(kind.text));
	if (!str_eq(version.text, required_version(kustomization)))
		return error_at(diag, version.pos,
				"the apiVersion of a %.*s must be %s, not `%.*s`",
				STR_ARG(kind.text), required_version(kustomization).ptr,
				STR_ARG(version.text));
	return true;
}

static void warn_of_deprecated_fields(struct diag *diag, const struct node *root)
{
	struct buf list = {0};
	struct pos first = NO_POS;

	FIELD_EACH(field, root) {
		for (size_t i = 0; i < COUNT_OF(deprecated_fields); i++) {
			struct str name = deprecated_fields[i].name;

			if (name.len != field->key.len || node_is_null(field->value) ||
			    !str_eq_ignoring_case(name, field_name(field)))
				continue;
			if (!list.len)
				first = node_pos(&field->key);
			buf_printf(&list, "%s%s (use %s)", list.len ? ", " : "", name.ptr,
				   deprecated_fields[i].successor);
		}
	}
	if (list.len) {
		diag_add(diag, SEVERITY_DEPRECATION, "deprecated-field", first, "deprecated: %.*s",
			 STR_ARG(buf_str(&list)));
		diag_hint(diag, "`kustc edit fix` updates the file");
	}
	buf_release(&list);
}

bool kustomization_check(struct diag *diag, const struct kustomization *kustomization)
{
	if (!check_type(diag, kustomization))
		return false;
	if (!is_empty(kustomization))
		return true;
	error_at(diag, (struct pos){kustomization->source}, "the kustomization is empty");
	return error_hint(diag, "write `resources: []` if it is meant to produce nothing");
}

const struct kustomization *kustomization_read(struct arena *arena, struct diag *diag,
					       const struct source *source)
{
	struct node *root;
	struct kustomization *kustomization = decode(arena, diag, source, &root);

	if (!kustomization)
		return NULL;
	kustomization_complete(arena, kustomization);
	if (!kustomization_check(diag, kustomization))
		return NULL;
	warn_of_deprecated_fields(diag, root);
	return kustomization;
}
