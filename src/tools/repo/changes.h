/*
 * Whether a build could have had another result at a git revision. Each path that it depended on is
 * compared with the revision byte for byte, so git's index and ignore rules do not matter.
 */
#ifndef KUSTC_TOOLS_REPO_CHANGES_H
#define KUSTC_TOOLS_REPO_CHANGES_H

#include "io/git/git_revision.h"
#include "kustomize/load/loader.h"
#include "tools/repo/roots.h"

struct changes;

/*
 * Borrows `revision` and `tree`, which is on the disk. `common` lists what every build depends on
 * in addition to its own log. The caller frees the result.
 */
struct changes *changes_new(struct git_revision *revision, const struct root_tree *tree,
			    const struct load_log *common);
void changes_free(struct changes *changes);

/* Whether anything in `log` has changed; true when in doubt. Any thread may call this. */
bool changes_affect(struct changes *changes, const struct load_log *log);

/* The same, for a build that may turn out to be unused: changes_unread does not count its log. */
bool changes_would_affect(struct changes *changes, const struct load_log *log);

/*
 * Fails if a submodule has changed in a way that cannot be known, and may hold roots: it is not
 * excluded, and lies in the tree unless the search `looks_outside` of it, as that for deployments
 * does.
 */
bool changes_check_submodules(const struct changes *changes, struct diag *diag,
			      const struct root_selectors *selectors, bool looks_outside);

/*
 * The same, but only the log's files within the repository count: a change is not to blame for a
 * remote that has moved on, or for a chart that makes random values. The second asks about
 * `common`.
 */
bool changes_affect_files(struct changes *changes, const struct load_log *log);
bool changes_affect_common_files(const struct changes *changes);

/* Records the log of a build that failed, as changes_affect does with its own. For any thread. */
void changes_note_use(struct changes *changes, const struct load_log *log);

/* Those of the real paths `changed` that lie in the tree, and that no log so far has had. */
struct str_list changes_unread(struct changes *changes, struct arena *arena,
			       const struct str_list *changed);

/* The same for all files that have changed. If git cannot list them, there are none. */
struct str_list changes_list_unread(struct changes *changes, struct arena *arena);

#endif
