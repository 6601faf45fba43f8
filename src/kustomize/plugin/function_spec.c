/* Reads what a configuration says about its KRM function. */
#include "kustomize/plugin/function.h"

#include "base/core/path.h"
#include "kube/resource/metadata.h"
#include "kustomize/plugin/workspace.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

#define IMAGE_ANNOTATION STR("config.kubernetes.io/container")

static const struct member mount_members[] = {
	{STRING_MEMBER("type", struct mount, type)},
	{STRING_MEMBER("src", struct mount, source)},
	{STRING_MEMBER("dst", struct mount, target)},
	{BOOL_MEMBER("rw", struct mount, writable)},
};

static const struct field_table mount_table = {STRUCT_TABLE(struct mount, mount_members)};

static const struct member container_members[] = {
	{STRING_MEMBER("image", struct container_spec, image)},
	{BOOL_MEMBER("network", struct container_spec, network)},
	{LIST_MEMBER("mounts", struct container_spec, mounts, mount_table)},
	{STRINGS_MEMBER("envs", struct container_spec, env)},
};

static const struct field_table container_table = {
	STRUCT_TABLE(struct container_spec, container_members)};

static const struct member exec_members[] = {
	{STRING_MEMBER("path", struct exec_spec, path)},
	{STRINGS_MEMBER("args", struct exec_spec, args)},
	{STRINGS_MEMBER("envs", struct exec_spec, env)},
};

static const struct field_table exec_table = {STRUCT_TABLE(struct exec_spec, exec_members)};

static const struct member function_members[] = {
	{VALUE_MEMBER("container", struct function_spec, container, container_table)},
	{VALUE_MEMBER("exec", struct function_spec, exec, exec_table)},
	{BOOL_MEMBER("deferFailure", struct function_spec, defer_failure)},
};

static const struct mistaken_field function_mistakes[] = {
	{"starlark", "Starlark functions are not supported; use `exec` or `container`"},
	{0},
};

static const struct field_table function_table = {
	STRUCT_TABLE(struct function_spec, function_members), .mistaken_fields = function_mistakes};

/* Returns the annotation that holds the function's spec as YAML text, or NULL. */
static const struct node *annotated_spec(const struct node *config)
{
	const struct node *spec = annotation_get(config, STR("config.kubernetes.io/function"));

	if (!node_text(spec).len)
		spec = annotation_get(config, STR("config.k8s.io/function"));
	return node_text(spec).len ? spec : NULL;
}

bool function_is_declared(const struct node *config)
{
	return annotated_spec(config) || !node_is_null(metadata_get(config, STR("configFn"))) ||
	       node_text(annotation_get(config, IMAGE_ANNOTATION)).len;
}

/* Upstream: loadPlugin in api/internal/plugins/loader/loader.go, which lets commas through. */
static bool check_mount(struct step *step, const struct mount *mount)
{
	const struct located parts[] = {mount->type, mount->source, mount->target};
	struct str source = mount->source.text;

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (str_has_char(parts[i].text, ','))
			return error_at(step->diag, parts[i].pos,
					"a mount cannot hold a comma: "
					"docker would take what follows for another setting");
	if (!path_is_absolute(source) &&
	    !str_starts_with(path_clean(step->arena, source), STR("..")))
		return true;
	error_at(step->diag, mount->source.pos,
		 "the mount `%.*s` must be a relative path within the kustomization's folder",
		 STR_ARG(source));
	return error_hint(step->diag, "only --mount can give a function other folders");
}

bool function_spec_read(struct plugin_call *call, const struct node *config,
			struct function_spec *spec)
{
	struct step *step = call->step;
	struct unmarshaler unmarshaler = {step->arena, step->diag, .rules = RULES_YAML_AS_JSON};
	const struct node *text = annotated_spec(config);
	struct node *tree = metadata_get(config, STR("configFn"));

	*spec = (struct function_spec){0};
	if (!text && node_is_null(tree))
		spec->container.image = node_located(annotation_get(config, IMAGE_ANNOTATION));
	if (text && !yaml_read_settings(step->arena, step->diag,
					source_embedded(step->arena, node_located(text)), &tree))
		return false;
	if (!unmarshal(&unmarshaler, STR("the function"), &function_table, tree, spec))
		return false;
	ARRAY_EACH(mount, &spec->container.mounts)
		if (!check_mount(step, mount))
			return false;
	return child_refuse_option(call, "docker", "image", spec->container.image);
}
