/* Git repositories for tests that run in a scratch folder. */
#ifndef KUSTC_TESTS_GIT_SUPPORT_H
#define KUSTC_TESTS_GIT_SUPPORT_H

#include "scratch.h"

#include "base/os/subprocess.h"

/* Keeps the settings of the machine, and the variables of its CI, out of the tests. */
static inline void isolate_git(void)
{
	setenv("GIT_CONFIG_GLOBAL", "/dev/null", true);
	setenv("GIT_CONFIG_NOSYSTEM", "1", true);
	setenv("GIT_ALLOW_PROTOCOL", "file", true);
	setenv("GIT_AUTHOR_NAME", "test", true);
	setenv("GIT_COMMITTER_NAME", "test", true);
	setenv("EMAIL", "test@example.invalid", true);
	unsetenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA");
	unsetenv("GIT_DIR");
	unsetenv("GIT_WORK_TREE");
	unsetenv("GIT_INDEX_FILE");
}

/* Runs a script, in which `commit NAME` commits a file of that name. Returns what it printed. */
static inline struct str shell(struct fixture *f, const char *script)
{
	static const char commit[] = "commit() { echo $1 >$1; git add -A; git commit -qm $1; }";
	struct subprocess sh = {0};
	struct subprocess_result result;

	SUBPROCESS_ARGS(&f->arena, &sh, "sh", "-ec",
			str_format(&f->arena, "%s\n%s", commit, script).ptr);
	if (!subprocess_run(&f->arena, &f->diag, &sh, &result))
		fail_msg("%s: %s", script, result.err.ptr);
	return str_copy(&f->arena, str_trim(result.out));
}

#endif
