/* Upstream: artifact/storage/archive.go in fluxcd/pkg. */
#include "tools/flux/artifact.h"

#include <pthread.h>

#include "base/core/path.h"
#include "io/fs/view.h"
#include "tools/flux/ignore_files.h"
#include "tools/flux/manifest_scan.h"

struct flux_artifact {
	struct fs *view;

	pthread_mutex_t lock; /* for all that follows */
	struct arena arena;
	struct diag unheard; /* an ignore file that a build comes to has no list to report to */
	struct ignore_files ignores;
	struct map keeps_by_folder; /* a cache of keeps_anything, as bools */
};

struct question {
	struct flux_artifact *artifact;
	struct arena *arena;
	struct str_list *inputs; /* if set, gets what mattered besides the ignore files above */
};

static struct str why_left_out(const struct question *question, struct str path, enum fs_kind kind);

static struct ignore_verdict judge(const struct question *question, struct str path, bool is_folder)
{
	struct ignore_files *ignores = &question->artifact->ignores;
	struct ignore_verdict verdict = ignore_files_judge(ignores, path, is_folder);

	if (verdict.reason != IGNORED_BY_DEFAULT)
		return verdict;
	if (ignore_files_has_patterns(ignores))
		verdict.reason = NOT_IGNORED;
	if (question->inputs)
		ARRAY_EACH(input, &ignores->search_inputs)
			ARRAY_PUSH(question->arena, question->inputs,
				   str_copy(question->arena, *input));
	return verdict;
}

static bool keeps_anything(const struct question *question, struct str folder)
{
	struct ignore_files *ignores = &question->artifact->ignores;
	struct fs_entries entries;

	if (str_is(path_base(folder), ".git") ||
	    fs_list(ignores->fs, question->arena, folder, &entries) != 0)
		return false;
	if (question->inputs) {
		ARRAY_PUSH(question->arena, question->inputs, folder);
		ignore_files_add_inputs(ignores, folder, question->arena, question->inputs);
	}
	ARRAY_EACH(entry, &entries)
		if (!why_left_out(question, path_join(question->arena, folder, entry->name),
				  entry->kind)
			     .len)
			return true;
	return false;
}

/* An ignored folder is there after all if a pattern with `!` brings back something inside it. */
static bool is_brought_back(const struct question *question, struct str folder)
{
	struct flux_artifact *artifact = question->artifact;
	const bool *known = question->inputs ? NULL : map_get(&artifact->keeps_by_folder, folder);
	bool keeps = known ? *known : keeps_anything(question, folder);

	if (!known && !question->inputs)
		map_put(&artifact->arena, &artifact->keeps_by_folder,
			str_copy(&artifact->arena, folder),
			arena_copy(&artifact->arena, &keeps, sizeof(keeps)));
	return keeps;
}

static struct str why_left_out(const struct question *question, struct str path, enum fs_kind kind)
{
	if (kind != FS_FILE && kind != FS_FOLDER)
		return STR("Flux leaves symbolic links and special files out of a source");

	struct ignore_verdict verdict = judge(question, path, kind == FS_FOLDER);

	if (verdict.reason == NOT_IGNORED || (kind == FS_FOLDER && is_brought_back(question, path)))
		return STR("");
	return str_format(question->arena, "the pattern `%.*s` in %.*s leaves it out of the source",
			  STR_ARG(verdict.pattern), STR_ARG(verdict.origin));
}

static struct str hides(void *context, struct arena *arena, struct str path, enum fs_kind kind)
{
	struct flux_artifact *artifact = context;

	pthread_mutex_lock(&artifact->lock);

	struct str reason = why_left_out(&(struct question){artifact, arena}, path, kind);

	pthread_mutex_unlock(&artifact->lock);
	return reason;
}

/* Of a listing, only the folders and manifests are used. */
static void add_listing_inputs(const struct question *question, struct str folder)
{
	struct ignore_files *ignores = &question->artifact->ignores;
	struct fs_entries entries;

	ignore_files_add_inputs(ignores, folder, question->arena, question->inputs);
	fs_list(ignores->fs, question->arena, folder, &entries);
	ARRAY_EACH(entry, &entries) {
		struct str path = path_join(question->arena, folder, entry->name);

		if (entry->kind == FS_FOLDER || flux_is_manifest_name(entry->name))
			why_left_out(question, path, entry->kind);
	}
}

static void add_inputs(void *context, struct arena *arena, struct str path, bool is_listed,
		       struct str_list *inputs)
{
	struct flux_artifact *artifact = context;
	struct question question = {artifact, arena, inputs};

	pthread_mutex_lock(&artifact->lock);
	for (struct str folder = path; folder.len > artifact->ignores.top.len;) {
		folder = path_parent(folder);
		ignore_files_add_inputs(&artifact->ignores, folder, arena, inputs);
	}
	/* Asking about both kinds is cheaper than finding out which the path is. */
	why_left_out(&question, path, FS_FILE);
	why_left_out(&question, path, FS_FOLDER);
	if (is_listed)
		add_listing_inputs(&question, path);
	pthread_mutex_unlock(&artifact->lock);
}

struct flux_artifact *flux_artifact_open(struct load_context *context, struct fs *fs,
					 struct str top, struct located ignore)
{
	struct flux_artifact *artifact = ARENA_NEW(context->arena, struct flux_artifact);
	struct diag diag = {.arena = context->arena, .chain = context->diag->chain};
	struct str_list unlogged = {0};

	top = str_copy(context->arena, top);
	artifact->ignores = (struct ignore_files){
		&diag, fs, top, top,
		ignore_patterns_read(context->arena, STR("the source's `spec.ignore`"),
				     ignore.text)};
	ignore_files_add_inputs(&artifact->ignores, top, context->arena,
				context->log ? &context->log->probed : &unlogged);

	bool ok = !diag_first_error(&diag);

	diag_take(context->diag, &diag);
	if (!ok)
		return NULL;
	pthread_mutex_init(&artifact->lock, NULL);
	artifact->unheard.arena = &artifact->arena;
	artifact->ignores.diag = &artifact->unheard;
	artifact->view = fs_open_view((struct fs_view){fs, top, hides, artifact, add_inputs});
	return artifact;
}

void flux_artifact_close(struct flux_artifact *artifact)
{
	if (!artifact)
		return;
	fs_close(artifact->view);
	pthread_mutex_destroy(&artifact->lock);
	arena_release(&artifact->arena);
}

struct fs *flux_artifact_fs(const struct flux_artifact *artifact)
{
	return artifact->view;
}
