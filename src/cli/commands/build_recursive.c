#include "cli/commands/build_recursive.h"

#include <unistd.h>

#include "base/core/escape.h"
#include "base/core/path.h"
#include "base/os/output.h"
#include "base/os/spool.h"
#include "kustomize/render/output.h"

struct destination {
	bool is_strict;
	struct str folder; /* "" for stdout */
	struct spool spool;
};

/* The root's name is escaped, since a line break in it would end the `# Source:` comment. */
static struct spooled *spool_root(struct spool *spool, const struct root_job *job,
				  const struct str_list *pieces)
{
	struct buf heading = {0};
	struct str_list parts = {0};

	buf_add(&heading, STR("---\n# Source: "));
	buf_add_escaped(&heading, job->root->name);
	buf_add_char(&heading, '\n');
	ARRAY_PUSH(job->arena, &parts, buf_finish(&heading, job->arena));
	ARRAY_EACH(piece, pieces)
		ARRAY_PUSH(job->arena, &parts, *piece);
	return spool_put(spool, job->lasting, &parts);
}

/* Each root has its own batch, so threads write in parallel and an error belongs to one root. */
static struct output_batch *stage_file(struct str output, const struct root_job *job,
				       const struct str_list *pieces)
{
	struct str folder = path_join(job->arena, job->root->name, STR(RENDERED_FILE));
	struct str path = str_format(job->arena, "%.*s%s%s", STR_ARG(output),
				     str_ends_with(output, STR("/")) ? "" : "/", folder.ptr);
	struct output_batch batch = {.arena = job->lasting, .diag = job->diag};

	if (!output_stage(&batch, path, pieces->items, pieces->count))
		return NULL;
	return arena_copy(job->lasting, &batch, sizeof(batch));
}

static bool render_root(void *context, struct root_job *job, struct resource_set *resources)
{
	struct destination *destination = context;
	struct str_list pieces;

	if (!render_pieces(job->arena, job->diag, job->pool, resources, &pieces) ||
	    (destination->is_strict && !diag_refuse_warnings(job->diag)))
		return false;
	if (destination->folder.len)
		job->result = stage_file(destination->folder, job, &pieces);
	else
		job->result = spool_root(&destination->spool, job, &pieces);
	return job->result != NULL;
}

static bool print_spooled(struct spool *spool, struct diag *diag,
			  const struct root_outcomes *outcomes)
{
	ARRAY_OF(const struct spooled *) texts = {0};

	ARRAY_EACH(outcome, outcomes)
		ARRAY_PUSH(diag->arena, &texts, outcome->result);
	return spool_write(spool, diag, STDOUT_FILENO, STR("standard output"), texts.items,
			   texts.count);
}

static struct output_batch join_batches(struct diag *diag, const struct root_outcomes *outcomes)
{
	struct output_batch all = {.arena = diag->arena, .diag = diag};

	ARRAY_EACH(outcome, outcomes)
		if (outcome->result)
			output_adopt(&all, outcome->result);
	return all;
}

bool build_recursively(struct build_setup *setup, const struct root_flags *selectors,
		       struct str folder, struct str output, struct diag *diag,
		       struct recursive_summary *summary)
{
	struct destination destination = {setup->options.lints, output, SPOOL_INIT};
	struct root_outcomes outcomes;
	bool ok = build_selected_roots(setup, selectors, folder, render_root, &destination, diag,
				       &outcomes, &summary->remarks) &&
		  check_no_root_failed(diag, &outcomes);

	if (output.len) {
		struct output_batch batch = join_batches(diag, &outcomes);

		ok = ok && output_commit(&batch);
		output_abandon(&batch);
	} else {
		ok = ok && print_spooled(&destination.spool, diag, &outcomes);
	}
	spool_close(&destination.spool);
	summary->roots = outcomes.count;
	return ok;
}
