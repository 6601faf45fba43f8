/* Which findings a repository has silenced, by its settings or by `# kustc: ignore` comments. */
#ifndef KUSTC_TOOLS_CHECK_SILENCER_H
#define KUSTC_TOOLS_CHECK_SILENCER_H

#include "base/diag/line_index.h"
#include "tools/settings/repo_settings.h"

/* Set the first two members, zero the rest, and release it afterwards. For one thread. */
struct silencer {
	const struct repo_settings *settings; /* may be NULL, and then only comments count */
	struct fs *fs; /* that the findings' files were read from */
	size_t count; /* of the findings that it has covered */

	/* Private. */
	struct line_index line_index;
	struct map by_text, by_path;
};

/*
 * Whether `finding` is silenced, which an error never is. If it is not, the comments in its file
 * that name no rule are reported in `mistakes`, once for each file.
 */
bool silencer_covers(struct silencer *silencer, const struct diagnostic *finding,
		     struct diag *mistakes);

void silencer_release(struct silencer *silencer);

#endif
