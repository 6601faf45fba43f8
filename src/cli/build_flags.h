/* The flags that every command which builds takes, and the builder that they describe. */
#ifndef KUSTC_CLI_BUILD_FLAGS_H
#define KUSTC_CLI_BUILD_FLAGS_H

#include "cli/remote_flags.h"
#include "kustomize/render/build.h"
#include "tools/repo/roots.h"
#include "tools/settings/repo_settings.h"

struct build_flags {
	struct str load_restrictor, reorder, openapi_version;
	struct str_list openapi;
	bool managed_by_label, quiet;
	unsigned jobs;
	unsigned leaves_out; /* no flag of this table; see `struct build_options` */
	struct plugin_options plugins;
	struct remote_flags remotes;
	bool no_settings;
	struct str compared; /* no flag: the folder, if any, that is compared with a git revision */
	const struct repo_settings *settings; /* NULL unless settings_apply has read some */
};

extern const struct flag build_flag_table[];

/* What a command holds while it builds. */
struct build_setup {
	const struct build_flags *flags; /* borrowed */
	struct build_options options;
	struct storage disk;
	struct cache *cache; /* may be NULL */
	struct schema_store *store;
	const struct schemas *schemas; /* the built-in schema and those that the flags name */
	const struct repo_settings *settings; /* never NULL */
	struct load_log schema_log; /* what was read to load those two */
	struct builder *builder;
	struct pool *pool;
	struct pool *roots_pool; /* `pool`, or NULL if roots must be built one at a time */
};

/* Call build_setup_close afterwards, whether this succeeds or not. `setup` must not move. */
bool build_setup_open(struct build_setup *setup, const struct build_flags *flags, bool lints,
		      struct diag *diag);
void build_setup_close(struct build_setup *setup);

/* Adds the excludes of the settings, except those that would leave out all of `tree`. */
void build_setup_add_excludes(const struct build_setup *setup, struct arena *arena,
			      const struct root_tree *tree, struct root_selectors *selectors);

/* Loads the schemas that the flags name from `storage`. Returns NULL after an error. */
const struct schemas *build_setup_read_schemas(const struct build_setup *setup,
					       const struct build_flags *flags,
					       struct storage storage, struct load_context *load);

#endif
