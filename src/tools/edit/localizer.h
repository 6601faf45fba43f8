/*
 * Private to localize. The copy is planned in memory, then written at once. A function that takes a
 * `struct located *` plans the copy of what the entry names, and points the entry at the copy.
 */
#ifndef KUSTC_TOOLS_EDIT_LOCALIZER_H
#define KUSTC_TOOLS_EDIT_LOCALIZER_H

#include "base/core/map.h"
#include "kube/resource/resource.h"
#include "kustomize/load/loader.h"

/* Paths in a plan are clean, and relative to the destination. */
struct planned_file {
	struct str path, text;
};

struct localize_plan {
	struct load_context context;
	const struct schemas *schemas;
	struct str scope; /* a real path */
	ARRAY_OF(struct planned_file *) files;
	struct str_list chart_folders; /* these are created even if they are empty */
	struct map by_path; /* the same files, by path */
	struct map folders; /* the set of folders that will exist */
	struct map roots; /* the set of folders whose kustomization has been planned */
};

/* One kustomization being copied. */
struct localizer {
	struct arena *arena;
	struct diag *diag;
	struct localize_plan *plan;
	const struct loader *loader;
	struct str folder; /* where its copy goes, relative to the destination */
	bool is_in_scope; /* false within a remote base, to which the scope does not apply */
};

typedef bool localize_function(const struct localizer *localizer, struct located *entry);

/* localize_fields.c */
bool localize_kustomization(const struct localizer *localizer, struct pos named_at);

/* localize_paths.c. An empty entry is left alone. */
localize_function localize_file;
localize_function localize_file_source; /* [KEY=]PATH */
localize_function localize_root; /* a base or component */
localize_function localize_resource; /* a file or a base */
localize_function localize_chart_home; /* empty means "charts" */

/* Plans `text` as the copy of the file that `entry` names, which has been read. */
bool localize_file_as(const struct localizer *localizer, struct located *entry, struct str text);

/* Plans a file at `path` from the localizer's folder. A later text replaces an earlier one. */
bool localize_plan_file(const struct localizer *localizer, struct located path, struct str text);

/* Reports a git URL with no ref, which the path of its copy would need. Returns false. */
bool localize_refuse_unpinned(struct diag *diag, struct pos pos);

/* localize_plugins.c. An entry is a file of resources, or the resources themselves. */
localize_function localize_patch;
localize_function localize_plugins;

/* Fails unless `source` holds resources with distinct ids. */
bool localize_read_resources(const struct localizer *localizer, struct diag *diag,
			     const struct source *source, struct resource_list *resources);

#endif
