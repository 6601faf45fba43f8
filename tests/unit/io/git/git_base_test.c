#include "git_support.h"

#include "io/git/git_base.h"

/* In `forge`, `feature` left `main` at the tag `fork`, and both have moved on. */
#define FORGE                                                                           \
	"git init -qb main forge; cd forge; commit first; commit second; git tag fork;" \
	"git checkout -qb feature; commit mine; git checkout -q main; commit theirs; cd ..;"

/* The forge's merge of `feature`, fetched as CI does it. */
#define MERGED(message, depth, ref)                                                      \
	FORGE "cd forge; git checkout -q --detach; git merge -q feature -m " message ";" \
	      "git tag merged; cd ..; git init -q work; cd work;"                        \
	      "git remote add origin file://$PWD/../forge;"                              \
	      "git fetch -qn --depth=" depth " origin merged" ref "; git checkout -q FETCH_HEAD"

static bool find_base(struct fixture *f, struct git_base *base)
{
	struct fs *disk = fs_open_disk();
	bool found =
		git_default_base(disk, &f->diag, fs_absolute(disk, &f->arena, STR("work")), base);

	fs_close(disk);
	return found;
}

/* `script` prints the id that is expected. */
static void assert_base(struct fixture *f, const char *script, const char *description)
{
	struct str expected = shell(f, script);
	struct git_base base;

	assert_true(find_base(f, &base));
	assert_str(base.commit, expected.ptr);
	assert_str(base.description, description);
}

static void assert_no_base(struct fixture *f, const char *message, const char *hint)
{
	assert_false(find_base(f, &(struct git_base){0}));
	assert_true(str_contains(f->diag.last->message, str_from(message)));
	assert_true(str_contains(f->diag.last->hint, str_from(hint)));
}

static void a_branch_is_compared_with_where_it_left(void **state)
{
	assert_base(*state,
		    FORGE "git clone -q forge work; cd work; git checkout -q feature;"
			  "git rev-parse fork",
		    "the merge base with origin/main");
	assert_base(*state, "cd work; git checkout -q --detach; git rev-parse fork",
		    "the merge base with origin/main");
	assert_base(*state, "cd work; git remote rename origin home; git rev-parse fork",
		    "the merge base with home/main");
	assert_base(*state, "cd work; git remote remove home; git rev-parse fork",
		    "the merge base with main");
}

static void the_remote_says_which_branch_is_the_default(void **state)
{
	assert_base(*state,
		    FORGE "git -C forge checkout -qb live fork~; git clone -q forge work; cd work;"
			  "git checkout -q feature; git rev-parse fork~",
		    "the merge base with origin/live");
}

static void on_the_default_branch_what_is_not_pushed_counts(void **state)
{
	assert_base(*state, FORGE "git clone -q forge work; cd work; git rev-parse @; commit new",
		    "the merge base with origin/main");
}

static void a_fork_takes_the_later_merge_base(void **state)
{
	assert_base(*state,
		    FORGE "git clone -q forge work; cd work; git checkout -q feature;"
			  "git update-ref refs/remotes/upstream/master fork~; git rev-parse fork",
		    "the merge base with origin/main");
	assert_base(*state,
		    "cd work; git update-ref refs/remotes/upstream/master main;"
		    "git update-ref refs/remotes/origin/main fork~; git rev-parse fork",
		    "the merge base with upstream/master");
}

static void a_new_repository_has_a_base(void **state)
{
	assert_base(*state, "git init -qb odd work; git -C work mktree",
		    "an empty repository, as there is no commit yet");
	assert_base(*state, "cd work; commit first; git rev-parse @", "the merge base with odd");
	shell(*state, "git -C work branch other");
	assert_no_base(*state, "cannot find the default branch", "--base");
}

static void a_merge_ref_gives_the_first_parent(void **state)
{
	shell(*state, MERGED("any", "2", ":refs/remotes/pull/7/merge"));
	assert_base(*state, "git -C forge rev-parse main", "the first parent of the merge commit");
}

static void a_clone_of_depth_1_is_told_what_to_fetch(void **state)
{
	shell(*state, MERGED("\"Merge $(git rev-parse feature) into 0abc\"", "1", ""));

	struct str parent = shell(*state, "git -C forge rev-parse main");

	assert_no_base(*state, "lacks the base", parent.ptr);
	assert_base(*state, "cd work; git fetch -q --depth=1 origin main; git rev-parse FETCH_HEAD",
		    "the first parent of the merge commit");
}

static void gitlab_is_known_by_its_variables(void **state)
{
	shell(*state, MERGED("any", "2", ""));
	assert_no_base(*state, "cannot find the default branch", "git fetch --unshallow origin");
	setenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "0abc", true);
	setenv("CI_COMMIT_SHA", shell(*state, "git -C work rev-parse @").ptr, true);
	assert_base(*state, "git -C forge rev-parse main", "the first parent of the merge commit");
	unsetenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA");
}

static void a_developers_merge_keeps_the_whole_branch(void **state)
{
	setenv("GITHUB_REF", "refs/pull/7/merge", true);
	setenv("GITHUB_SHA", "0abc", true);
	assert_base(*state,
		    FORGE "git clone -q forge work; cd work; git checkout -q origin/feature;"
			  "git merge -q --no-edit main >&2; git rev-parse main",
		    "the merge base with origin/main");
}

static void a_shallow_branch_lacks_its_merge_base(void **state)
{
	shell(*state,
	      FORGE "git clone -qb feature --depth=1 --no-single-branch file://$PWD/forge work");
	assert_no_base(*state, "lacks the merge base with origin/main", "git fetch --unshallow");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(a_branch_is_compared_with_where_it_left),
		SCRATCH_TEST(the_remote_says_which_branch_is_the_default),
		SCRATCH_TEST(on_the_default_branch_what_is_not_pushed_counts),
		SCRATCH_TEST(a_fork_takes_the_later_merge_base),
		SCRATCH_TEST(a_new_repository_has_a_base),
		SCRATCH_TEST(a_merge_ref_gives_the_first_parent),
		SCRATCH_TEST(a_clone_of_depth_1_is_told_what_to_fetch),
		SCRATCH_TEST(gitlab_is_known_by_its_variables),
		SCRATCH_TEST(a_developers_merge_keeps_the_whole_branch),
		SCRATCH_TEST(a_shallow_branch_lacks_its_merge_base),
	};

	isolate_git();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
