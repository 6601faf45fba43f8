/* Generators and transformers that are other programs. Nothing runs without its flag. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_PLUGIN_H
#define KUSTC_KUSTOMIZE_PLUGIN_PLUGIN_H

#include "kube/resource/set.h"
#include "kustomize/config/helm_settings.h"
#include "kustomize/load/loader.h"

/* The flags of a build that concern plugins. */
struct plugin_options {
	bool enable_helm, helm_debug;
	struct str helm_command, helm_kube_version;
	struct str_list helm_api_versions;

	bool enable_plugins; /* also enables helm */
	bool enable_exec, network, as_current_user;
	struct str network_name;
	struct str_list mounts, env;

	const char *
		forbidden_by; /* for messages: the tool, if any, under which no flag enables them */
};

static inline bool plugin_options_allow_helm(const struct plugin_options *options)
{
	return options->enable_helm || options->enable_plugins;
}

struct plugin_call {
	struct step *step;
	const struct plugin_options *options;
	const struct schemas *schemas;
	struct load_context *load;
	const struct loader *loader; /* of the kustomization that names the plugin */
};

/*
 * Gives `chart` the values of the --helm-* flags that it does not set itself. `config` is its
 * configuration under `generators`, where even an empty value cancels a flag, or NULL.
 *
 * As in kustomize, a chart's `apiVersions` overwrite those of the flag, for later charts and for
 * earlier ones that have not run yet. `shared` holds that state in `arena`; it starts zeroed and
 * lasts for a whole build.
 */
void helm_apply_flags(struct arena *arena, const struct plugin_options *options,
		      struct located_list *shared, const struct node *config,
		      struct helm_chart *chart);

/* The absolute folder in which the chart's own folder lies, or will after a pull. */
struct str helm_chart_home(const struct plugin_call *call, const struct helm_globals *globals,
			   const struct helm_chart *chart);

/* "the chart NAME VERSION of REPO", without credentials. */
struct str helm_chart_describe(struct arena *arena, const struct helm_chart *chart);

/* Fails unless the flags allow helm and the chart's settings are sound. */
bool helm_may_render(struct plugin_call *call, const struct helm_chart *chart);

/* Whether the chart has a `repo` and is not in its folder yet. `globals` may be NULL. */
bool helm_must_pull(struct plugin_call *call, const struct helm_globals *globals,
		    const struct helm_chart *chart);

/* Pulls a chart that has passed both into the loader's remotes, and leaves the tree as it is. */
void helm_prefetch(struct plugin_call *call, const struct helm_globals *globals,
		   const struct helm_chart *chart);

/* Both append the resources that they make to `generated`. `globals` may be NULL. */
bool helm_generate(struct plugin_call *call, const struct helm_globals *globals,
		   const struct helm_chart *chart, struct resource_list *generated);
bool plugin_generate(struct plugin_call *call, const struct resource *config,
		     struct resource_list *generated);

/* A resource that comes back from the plugin keeps its `struct resource`, and so its vars. */
bool plugin_transform(struct plugin_call *call, const struct resource *config,
		      struct resource_set *set);

/* Whether `source`, which may be NULL, is what helm or a plugin printed. */
bool plugin_is_output(const struct source *source);

#endif
