/*
 * Reading the files of one kustomization, under the load restriction, and stepping into its
 * bases. Any thread may use a loader; each passes its own `struct load_context`.
 */
#ifndef KUSTC_KUSTOMIZE_LOAD_LOADER_H
#define KUSTC_KUSTOMIZE_LOAD_LOADER_H

#include "base/diag/diag.h"
#include "io/fs/fs.h"

/* Where files come from. Whoever opened the two members owns them. */
struct storage {
	struct fs *fs; /* the disk or a git revision; see io/fs/fs.h */
	struct remotes *remotes; /* see remotes.h; with NULL, a URL is an error */
};

/* What a build can lack although nothing is wrong with its files. These are bits of a mask. */
enum {
	NEEDS_NETWORK = 1 << 0, /* a remote cannot be reached, or a submodule is not checked out */
	NEEDS_HELM = 1 << 1, /* helm is not enabled, or not installed */
	NEEDS_PLUGIN = 1 << 2, /* likewise for an exec plugin or a function */
	NEEDS_ALL = NEEDS_NETWORK | NEEDS_HELM | NEEDS_PLUGIN,
};

/*
 * What a build depended on. Only a change to a listed path, to a path below one, or to a path that
 * contains one (as a submodule does) can change its result. Paths may repeat.
 */
struct load_log {
	struct str_list read; /* absolute real paths of files, and URLs; nothing within a clone */
	struct str_list probed; /* other paths that mattered: missing ones, links, listed folders */
	bool unpinned; /* the build used a remote that can change, or ran a plugin or helm */

	/* Why it failed or left something out. A bit of its `leaves_out` is never why it failed. */
	unsigned needs;
};

/* Adds all that `more` holds. The paths are not copied. */
void load_log_append(struct arena *arena, struct load_log *log, const struct load_log *more);

/* Starts on the remotes that will be needed next. Any thread may call `run`, and many times. */
struct look_ahead {
	void (*run)(void *context);
	void *context;
};

struct load_context {
	struct arena *arena; /* owns the loaders and sources returned */
	struct diag *diag;
	struct load_log *log; /* may be NULL */
	struct parse_cache *parsed; /* may be NULL; see kustomize/load/parse_cache.h */
	unsigned leaves_out; /* see `struct build_options`; unless it is 0, there is a log */
	const struct look_ahead *look_ahead; /* may be NULL */
};

static inline void load_record_need(struct load_context *context, unsigned need)
{
	if (context->log)
		context->log->needs |= need;
}

/* Whether something has been left out, which a later step may therefore fail to find. */
static inline bool load_is_partial(const struct load_context *context)
{
	return context->leaves_out && context->log->needs & context->leaves_out;
}

struct loader {
	struct fs *fs;
	struct remotes *remotes;
	const struct loader *referrer; /* the kustomization that named this one */
	struct str root; /* absolute, with links resolved */
	struct str shown; /* the same folder as messages name it */
	bool root_only; /* files must lie in or below `root` */
	struct str lifted_within; /* optional: a real folder in which `root_only` does not hold */
	const struct clone *clone; /* the remote repository that holds it, or NULL */
	struct str url; /* the git URL that led to this very folder, as written; else "" */
	unsigned depth;
	bool shown_crosses_link; /* if so, ".." cannot be applied to `shown` as text */
};

/* The loader for a build's target, a folder or a git URL. NULL after an error. */
const struct loader *loader_open(struct load_context *context, struct storage storage,
				 struct str target, bool root_only);

/* As loader_open, but saves system calls on the part of the path within the real folder `known`. */
const struct loader *loader_open_near(struct load_context *context, struct storage storage,
				      struct str target, bool root_only, struct str known);

/* The loader for a base or component. Refuses cycles and too long a chain. NULL after an error. */
const struct loader *loader_enter(struct load_context *context, const struct loader *loader,
				  struct located path);

/* How messages name `path`, which is absolute or relative to the loader's root. */
struct str loader_show(struct arena *arena, const struct loader *loader, struct str path);

/* Looks up a local path without reading it, and logs what the answer depends on. */
struct fs_found loader_find(struct load_context *context, const struct loader *loader,
			    struct str path);

/* Lists a local folder, in byte order, and logs that its entries matter. */
bool loader_list(struct load_context *context, const struct loader *loader, struct located path,
		 struct fs_entries *entries);

/*
 * Whether `path` is a remote that the context leaves out; if so, that is logged. The first is for
 * what must be a file, and the second for what may be a repository too.
 */
bool loader_leave_out_file(struct load_context *context, struct str path);
bool loader_leave_out_entry(struct load_context *context, const struct loader *loader,
			    struct str path);

/*
 * Reads a file or an HTTP URL. Returns NULL after an error, which points at `path`. A URL that is
 * left out reads as empty.
 */
const struct source *loader_read(struct load_context *context, const struct loader *loader,
				 struct located path);

/* The names that a kustomization file can have, the usual one first. */
enum { KUSTOMIZATION_NAME_COUNT = 3 };
extern const struct str kustomization_names[KUSTOMIZATION_NAME_COUNT];

bool is_kustomization_name(struct str name);

/* Reads the root's kustomization file. If it has none or several, the error is at `named_at`. */
const struct source *loader_read_kustomization(struct load_context *context,
					       const struct loader *loader, struct pos named_at);

/* What an entry of `resources` names. Exactly one member is set. */
struct load_entry {
	const struct source *file;
	const struct loader *base;
};

/* Tries `path` as a file, then as a folder or repository, and reports the likelier mistake. */
bool loader_resolve(struct load_context *context, const struct loader *loader, struct located path,
		    struct load_entry *entry);

struct source_list {
	ARRAY_MEMBERS(const struct source *);
};

/* Appends a schema file, or a folder's .json, .yaml, .yml and .pb files in byte order. */
bool loader_read_schemas(struct load_context *context, const struct loader *loader,
			 struct located path, struct source_list *files);

#endif
