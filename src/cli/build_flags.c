#include "cli/build_flags.h"

#include <stdlib.h>

#include "base/core/path.h"
#include "cli/disk.h"
#include "io/git/git_sparse.h"
#include "kustomize/load/schema_files.h"

static const char *const restrictors[] = {"LoadRestrictionsRootOnly", "LoadRestrictionsNone", NULL};
static const char *const orders[] = {"legacy", "none", NULL};

const struct flag build_flag_table[] = {
	{"load-restrictor", 0, STRING_FLAG(struct build_flags, load_restrictor), "RULE",
	 "whether a kustomization may read files outside its folder, which by default it may not",
	 .choices = restrictors},
	{"openapi", 0, REPEATED_FLAG(struct build_flags, openapi), "FILE",
	 "add a schema file, or a folder of them, to the built-in schema"},
	{"openapi-version", 0, STRING_FLAG(struct build_flags, openapi_version), "VERSION",
	 "lay this built-in Kubernetes schema over the default one"},
	{"jobs", 'j', COUNT_FLAG(struct build_flags, jobs), "N",
	 "use at most this many threads, rather than one for each core"},
	{"quiet", 'q', BOOL_FLAG(struct build_flags, quiet), NULL, "print no warnings"},
	REMOTE_FLAGS(struct build_flags, remotes),
	{"enable-helm", 0, BOOL_FLAG(struct build_flags, plugins.enable_helm), NULL,
	 "render `helmCharts` by running helm"},
	{"helm-command", 0, STRING_FLAG(struct build_flags, plugins.helm_command), "FILE",
	 "the helm program", "helm"},
	{"helm-api-versions", 0, REPEATED_FLAG(struct build_flags, plugins.helm_api_versions),
	 "VERSION", "an API version for a chart's Capabilities.APIVersions"},
	{"helm-kube-version", 0, STRING_FLAG(struct build_flags, plugins.helm_kube_version),
	 "VERSION", "the Kubernetes version for a chart's Capabilities.KubeVersion"},
	{"helm-debug", 0, BOOL_FLAG(struct build_flags, plugins.helm_debug), NULL,
	 "run helm with --debug"},
	{"enable-alpha-plugins", 0, BOOL_FLAG(struct build_flags, plugins.enable_plugins), NULL,
	 "run exec plugins, container functions and helm"},
	{"enable-exec", 0, BOOL_FLAG(struct build_flags, plugins.enable_exec), NULL,
	 "also run exec functions, which can be any program that a kustomization names"},
	{"env", 'e', REPEATED_FLAG(struct build_flags, plugins.env), "NAME[=VALUE]",
	 "an environment variable for functions"},
	{"mount", 0, REPEATED_FLAG(struct build_flags, plugins.mounts), "MOUNT",
	 "storage to mount in container functions"},
	{"network", 0, BOOL_FLAG(struct build_flags, plugins.network), NULL,
	 "give the network to container functions that ask for it"},
	{"network-name", 0, STRING_FLAG(struct build_flags, plugins.network_name), "NAME",
	 "the docker network for container functions", "bridge"},
	{"as-current-user", 0, BOOL_FLAG(struct build_flags, plugins.as_current_user), NULL,
	 "run container functions with your user and group"},
	{"reorder", 0, STRING_FLAG(struct build_flags, reorder), "ORDER", "the order of the output",
	 .choices = orders, .deprecated = "use `sortOptions` in the kustomization"},
	{"enable-managedby-label", 0, BOOL_FLAG(struct build_flags, managed_by_label), NULL,
	 "add the label app.kubernetes.io/managed-by",
	 .deprecated = "add `managedByLabel` to `buildMetadata` in the kustomization"},
	{0},
};

static struct build_options options_from(const struct build_flags *flags,
					 const struct repo_settings *settings)
{
	struct build_options options = {
		.loads_outside_root = str_is(flags->load_restrictor, "LoadRestrictionsNone"),
		.managed_by_label =
			flags->managed_by_label ||
			str_is(str_from(getenv("KUSTOMIZE_ENABLE_MANAGEDBY_LABEL")), "on"),
		.plugins = flags->plugins,
		.leaves_out = flags->leaves_out,
	};

	if (!flags->load_restrictor.len && repo_settings_lift_restriction(settings))
		options.loads_within = settings->top;
	if (flags->reorder.len)
		options.reorder = str_is(flags->reorder, "none") ? REORDER_NONE : REORDER_LEGACY;
	return options;
}

const struct schemas *build_setup_read_schemas(const struct build_setup *setup,
					       const struct build_flags *flags,
					       struct storage storage, struct load_context *load)
{
	const struct schemas *schemas = schemas_default(setup->store);
	struct located version = setup->settings->openapi_version;

	if (!str_eq(version.text, flags->openapi_version))
		version = (struct located){flags->openapi_version};
	if (version.text.len)
		schemas = schemas_choose_version(schemas, load->diag, version);
	return schemas ? schema_files_add_given(load, storage, schemas, &flags->openapi) : NULL;
}

bool build_setup_open(struct build_setup *setup, const struct build_flags *flags, bool lints,
		      struct diag *diag)
{
	static const struct repo_settings none;
	const struct repo_settings *settings = flags->settings ? flags->settings : &none;

	*setup = (struct build_setup){.flags = flags,
				      .options = options_from(flags, settings),
				      .settings = settings,
				      .schema_log = settings->log,
				      .disk = disk_open(),
				      .store = schema_store_new(),
				      .pool = pool_new(flags->jobs)};

	struct load_context load = {diag->arena, diag, &setup->schema_log};

	/*
	 * A plugin in a shared base may write to the base's folder, so with plugins the roots are
	 * built one at a time. By passing --jobs, the user says that no plugin does.
	 */
	setup->roots_pool = flags->plugins.enable_plugins && !flags->jobs ? NULL : setup->pool;
	setup->options.lints = lints;
	remote_flags_restrain_git(&flags->remotes);
	if (flags->compared.len && !git_sparse_complete(setup->disk.fs, diag, flags->compared))
		return false;
	if (!remote_flags_apply(&flags->remotes, setup->disk, diag, &setup->cache))
		return false;
	setup->schemas = build_setup_read_schemas(setup, flags, setup->disk, &load);
	if (setup->schemas)
		setup->builder = builder_new(setup->disk, setup->schemas, &setup->options);
	return setup->builder != NULL;
}

void build_setup_close(struct build_setup *setup)
{
	if (!setup->disk.fs)
		return;
	pool_free(setup->pool);
	if (setup->builder)
		builder_free(setup->builder);
	schema_store_free(setup->store);
	if (!setup->flags->quiet)
		remote_flags_warn(setup->disk, setup->cache);
	disk_close(setup->disk);
	cache_close(setup->cache);
}

void build_setup_add_excludes(const struct build_setup *setup, struct arena *arena,
			      const struct root_tree *tree, struct root_selectors *selectors)
{
	const struct repo_settings *settings = setup->settings;

	if (!settings->exclude.count || !path_is_within(tree->real, settings->top))
		return;
	selectors->tree_from_top =
		path_join(arena, STR("."), str_skip(tree->real, settings->top.len));
	ARRAY_EACH(glob, &settings->exclude)
		if (str_eq(tree->real, settings->top) ||
		    !globs_match(&(struct located_list){glob, 1, 0}, selectors->tree_from_top))
			ARRAY_PUSH(arena, &selectors->exclude_from_top, *glob);
}
