/* Upstream: util/settings/settings.go of Argo CD. */
#include "tools/argocd/argocd_settings.h"

/* Takes the first run of visible characters off `*rest`. Gives "" at the end. */
static struct str take_word(struct str *rest)
{
	struct str text = str_trim_start(*rest);
	size_t length = 0;

	while (length < text.len && !str_has_char(STR(" \t\r\n"), text.ptr[length]))
		length++;
	*rest = str_skip(text, length);
	return str_slice(text, 0, length);
}

static void read_build_options(struct str rest, struct argocd_settings *settings)
{
	for (struct str word = take_word(&rest); word.len; word = take_word(&rest)) {
		struct str flag, value;
		bool has_value = str_cut(word, '=', &flag, &value);

		if (str_is(flag, "--enable-managedby-label"))
			str_to_bool(has_value ? value : STR("true"), &settings->managed_by_label);
		if (!str_is(flag, "--load-restrictor") && !str_is(flag, "--reorder"))
			continue;
		if (!has_value)
			value = take_word(&rest);
		if (str_is(flag, "--reorder"))
			settings->reorder = str_is(value, "none") ? REORDER_NONE : REORDER_LEGACY;
		else
			settings->loads_outside_root =
				str_is(value, "LoadRestrictionsNone") || str_is(value, "none");
	}
}

struct argocd_settings argocd_settings_read(struct arena *arena, const struct resource *config_map)
{
	const struct node *data = node_get(config_map->root, STR("data"));
	struct str method = node_value(node_get(data, STR("application.resourceTrackingMethod")));
	struct argocd_settings settings = {
		.namespace = str_copy(arena, config_map->id.namespace),
		.label_key = str_copy(
			arena, node_value(node_get(data, STR("application.instanceLabelKey")))),
		.installation_id =
			str_copy(arena, node_value(node_get(data, STR("installationID")))),
	};

	if (str_is(method, "label"))
		settings.tracking = TRACKING_LABEL;
	else if (str_is(method, "annotation+label"))
		settings.tracking = TRACKING_BOTH;
	read_build_options(node_value(node_get(data, STR("kustomize.buildOptions"))), &settings);
	return settings;
}

struct build_options argocd_build_options(const struct build_options *given,
					  const struct argocd_settings *settings)
{
	struct build_options options = *given;

	options.loads_outside_root |= settings->loads_outside_root;
	options.managed_by_label |= settings->managed_by_label;
	if (options.reorder == REORDER_UNSPECIFIED)
		options.reorder = settings->reorder;
	return options;
}
