/*
 * Whether a build could have come out otherwise at a git revision. Each path that it depended on
 * is compared with the revision's, byte for byte, so the index and the ignore rules have no say.
 */
#ifndef KUSTC_TOOLS_REPO_CHANGES_H
#define KUSTC_TOOLS_REPO_CHANGES_H

#include "io/git/git_revision.h"
#include "kustomize/load/loader.h"
#include "tools/repo/roots.h"

struct changes;

/*
 * Borrows `revision` and `tree`, which is on the disk. `common` is what every build depends on
 * besides its own log. The caller frees the result.
 */
struct changes *changes_new(struct git_revision *revision, const struct root_tree *tree,
			    const struct load_log *common);
void changes_free(struct changes *changes);

/* Errs on the side of true. Any thread may ask. */
bool changes_affect(struct changes *changes, const struct load_log *log);

#endif
