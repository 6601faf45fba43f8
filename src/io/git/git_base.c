#include "io/git/git_base.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "io/git/git_repository.h"

struct ref {
	struct str name, id;
	struct str target; /* what a symbolic ref points at */
};

struct search {
	struct arena *arena;
	struct diag *diag;
	struct git_repository repository;
	struct str head, message;
	struct str_list parents;
	ARRAY_OF(struct ref) refs;
};

#define ASK(search, ...) GIT_ASK(&(search)->repository, (search)->arena, __VA_ARGS__)

/* The commit object names its parents even where a shallow clone has cut them off. */
static bool read_head(struct search *search)
{
	struct str line;

	if (!GIT_RUN(&search->repository, search->diag, &search->message, "cat-file", "commit",
		     search->head.ptr))
		return false;
	while (str_cut(search->message, '\n', &line, &search->message) && line.len)
		if (str_strip_prefix(&line, STR("parent ")))
			ARRAY_PUSH(search->arena, &search->parents, str_copy(search->arena, line));
	return true;
}

static bool read_refs(struct search *search)
{
	struct str rest, line;
	struct ref ref;

	if (!GIT_RUN(&search->repository, search->diag, &rest, "for-each-ref",
		     "--format=%(refname) %(objectname) %(symref)", "refs/heads", "refs/remotes",
		     "refs/pull", "refs/merge-requests"))
		return false;
	while (rest.len) {
		str_cut(rest, '\n', &line, &rest);
		if (str_cut(line, ' ', &ref.name, &line) &&
		    str_cut(line, ' ', &ref.id, &ref.target))
			ARRAY_PUSH(search->arena, &search->refs, ref);
	}
	return true;
}

static bool is_merge_ref(struct str name)
{
	return str_ends_with(name, STR("/merge")) &&
	       (str_strip_prefix(&name, STR("refs/remotes/")) ||
		str_strip_prefix(&name, STR("refs/"))) &&
	       (str_starts_with(name, STR("pull/")) ||
		str_starts_with(name, STR("merge-requests/")));
}

static struct str variable(const char *name)
{
	return str_from(getenv(name));
}

/*
 * A developer's merge of main into a branch has the same shape, and its first parent would hide all
 * the branch's work. So there must be a sign that the forge made this commit.
 */
static bool is_ci_merge(const struct search *search)
{
	if (search->parents.count != 2)
		return false;
	ARRAY_EACH(ref, &search->refs)
		if (is_merge_ref(ref->name) && str_eq(ref->id, search->head))
			return true;

	struct str github_subject =
		str_format(search->arena, "Merge %s into ", search->parents.items[1].ptr);

	return str_starts_with(search->message, github_subject) ||
	       (is_merge_ref(variable("GITHUB_REF")) &&
		str_eq(variable("GITHUB_SHA"), search->head)) ||
	       (variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA").len &&
		str_eq(str_or(variable("CI_COMMIT_SHA"), search->head), search->head));
}

static bool is_shallow(const struct search *search)
{
	return str_is(ASK(search, "rev-parse", "--is-shallow-repository"), "true");
}

static bool take_first_parent(const struct search *search, struct git_base *base)
{
	*base = (struct git_base){search->parents.items[0],
				  STR("the first parent of the merge commit")};
	if (ASK(search, "cat-file", "-t", base->commit.ptr).len)
		return true;
	error_at(search->diag, NO_POS, "this shallow clone lacks the base, which is %s",
		 base->description.ptr);
	return error_hint(search->diag,
			  "run `git fetch --depth=1 origin %s`, or clone with a depth of 2",
			  base->commit.ptr);
}

/* The full name of the default branch among the refs that start with `prefix`, or "". */
static struct str default_branch(const struct search *search, struct str prefix)
{
	static const char *const names[] = {"HEAD", "main", "master", "trunk"};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct str name = str_concat(search->arena, prefix, str_from(names[i]));

		ARRAY_EACH(ref, &search->refs)
			if (str_eq(ref->name, name))
				return str_copy(search->arena, str_or(ref->target, name));
	}
	return STR("");
}

static void add_default_branch(const struct search *search, struct str remote,
			       struct str_list *branches)
{
	struct str branch = default_branch(
		search, str_format(search->arena, "refs/remotes/%.*s/", STR_ARG(remote)));

	if (branch.len)
		ARRAY_PUSH(search->arena, branches, branch);
}

/* A fork has two default branches, and either may be the one that lags. */
static struct str_list default_branches(const struct search *search)
{
	struct str_list branches = {0};

	add_default_branch(search, STR("origin"), &branches);
	add_default_branch(search, STR("upstream"), &branches);
	if (branches.count)
		return branches;

	struct str remotes = ASK(search, "remote"),
		   local = default_branch(search, STR("refs/heads/"));
	struct str_list names = str_split(search->arena, remotes, STR("\n"));

	ARRAY_EACH(remote, &names)
		add_default_branch(search, *remote, &branches);

	/* The only branch of a repository that has no remote is its default, whatever its name. */
	if (!local.len && !remotes.len && search->refs.count == 1)
		local = str_copy(search->arena, search->refs.items[0].name);
	if (!branches.count && local.len)
		ARRAY_PUSH(search->arena, &branches, local);
	return branches;
}

static struct str short_name(struct str branch)
{
	if (!str_strip_prefix(&branch, STR("refs/remotes/")))
		str_strip_prefix(&branch, STR("refs/heads/"));
	return branch;
}

static bool refuse_without_branch(const struct search *search)
{
	error_at(search->diag, NO_POS, "cannot find the default branch to compare with");
	return error_hint(
		search->diag,
		"name a revision with --base, or run `git fetch%s origin "
		"'+refs/heads/*:refs/remotes/origin/*' && git remote set-head origin --auto`",
		is_shallow(search) ? " --unshallow" : "");
}

static bool refuse_without_merge_base(const struct search *search, struct str branch)
{
	if (!is_shallow(search)) {
		error_at(search->diag, NO_POS, "HEAD has no history in common with %.*s",
			 STR_ARG(short_name(branch)));
		return error_hint(search->diag, "name a revision with --base");
	}
	error_at(search->diag, NO_POS, "this shallow clone lacks the merge base with %.*s",
		 STR_ARG(short_name(branch)));
	return error_hint(search->diag,
			  "run `git fetch --unshallow`, or name a revision with --base");
}

/* Of the merge bases with several branches, the latest leaves out most of other people's work. */
static bool take_merge_base(const struct search *search, struct git_base *base)
{
	struct str_list branches = default_branches(search);

	if (!branches.count)
		return refuse_without_branch(search);
	ARRAY_EACH(branch, &branches) {
		struct str id = str_copy(search->arena,
					 ASK(search, "merge-base", search->head.ptr, branch->ptr));

		if (!id.len || (base->commit.len &&
				str_eq(ASK(search, "merge-base", base->commit.ptr, id.ptr), id)))
			continue;
		*base = (struct git_base){id, str_concat(search->arena, STR("the merge base with "),
							 short_name(*branch))};
	}
	return base->commit.len || refuse_without_merge_base(search, branches.items[0]);
}

bool git_default_base(struct fs *disk, struct diag *diag, struct str folder, struct git_base *base)
{
	struct search search = {diag->arena, diag};

	*base = (struct git_base){0};
	if (!git_repository_open(&search.repository, disk, diag, folder))
		return false;
	search.head = str_copy(diag->arena, ASK(&search, "rev-parse", "--verify", "HEAD"));
	if (!search.head.len) {
		*base = (struct git_base){git_empty_tree(&search.repository, diag->arena),
					  STR("an empty repository, as there is no commit yet")};
		return true;
	}
	if (!read_head(&search) || !read_refs(&search))
		return false;
	return is_ci_merge(&search) ? take_first_parent(&search, base)
				    : take_merge_base(&search, base);
}
