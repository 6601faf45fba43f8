#include "tools/repo/root_build.h"

enum root_status root_build(const struct root_job *job, const struct root *root,
			    struct builder *builder, const struct root_tree *tree,
			    struct load_log *log, struct resource_set *resources)
{
	bool is_component = false;
	struct build_request request = {
		.root = root,
		.is_one_of_many = true,
		.known_folder = tree->real,
		.arena = job->arena,
		.diag = job->diag,
		.pool = job->pool,
		.log = log,
		.plan = job->plan,
		.skipped_component = &is_component,
	};

	if (build_root(builder, &request, resources))
		return is_component ? ROOT_SKIPPED : ROOT_DONE;
	return root_is_component(job->arena, tree, root) ? ROOT_SKIPPED : ROOT_FAILED;
}
