/* The search for files that declare deployments. Nothing is built, and paths are real. */
#ifndef KUSTC_TOOLS_GITOPS_DECLARING_FILES_H
#define KUSTC_TOOLS_GITOPS_DECLARING_FILES_H

#include "tools/repo/root_graph.h"
#include "tools/repo/roots.h"

/* The `path` of a deployment as the file has it, before any patch or variable. */
struct declared_path {
	struct str path;
	struct str repository; /* for Argo CD, the repository_key of its URL; "" for Flux */
};

/* A file with a Kustomization, an Application, or a set that generates such objects. */
struct declaring_file {
	struct str path;
	bool is_flux;
	bool is_template; /* of a Helm chart or another tool, or what `build -R -o` wrote */
	bool is_complete; /* it could be applied as it is, which a patch could not */
	ARRAY_OF(struct declared_path) paths;
	struct str_list synced_paths; /* the `sync.path` of each FluxInstance */
};

struct kustomization_list {
	ARRAY_MEMBERS(struct named_paths);
};

/* Both lists are in the order of a walk that takes each folder's names in byte order. */
struct declaring_files {
	ARRAY_MEMBERS(struct declaring_file);
	struct kustomization_list
		kustomizations; /* with only their folders, if there are no files */
};

struct file_search {
	struct str top;
	const struct root_tree *asked; /* has the fs, and is what the selectors are relative to */
	const struct root_selectors *selectors;
	struct pool *pool;
};

/*
 * Follows no link, and enters no excluded folder. Hidden folders tend to hold archives and tests,
 * so it enters them only on the way to `asked`, or if it finds nothing elsewhere. The arena of
 * `diag` owns the result.
 */
bool declaring_files_find(struct declaring_files *files, struct file_search search,
			  struct diag *diag);

/*
 * Fills in `file`, whose path is set, from its text. Returns whether that declares anything. The
 * result lives in `arena`.
 */
bool declaring_file_read(struct arena *arena, struct arena *scratch, struct declaring_file *file,
			 struct str text);

/* Whether two fs that differ only in the files `changed` have the same declaring files. */
bool declaring_files_are_same(struct fs *first, struct fs *second, const struct str_list *changed);

/* Whether a file's name is that of a manifest, and not that of a kustomization. */
bool is_manifest_name(struct str name);

#endif
