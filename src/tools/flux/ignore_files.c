#include "tools/flux/ignore_files.h"

#include <pthread.h>

#include "base/core/path.h"
#include "base/core/utf8.h"
#include "yaml/read/encoding.h"

#define VERSION_CONTROL STR(".git/\n.gitignore\n.gitmodules\n.gitattributes")
#define OTHER_BUILTINS                                                                      \
	STR("*.jpg\n*.jpeg\n*.gif\n*.png\n*.wmv\n*.flv\n*.tar.gz\n*.zip\n"                  \
	    ".github/\n.circleci/\n.travis.yml\n.gitlab-ci.yml\nappveyor.yml\n.drone.yml\n" \
	    "cloudbuild.yaml\ncodeship-services.yml\ncodeship-steps.yml\n"                  \
	    ".goreleaser.yml\n.sops.yaml\n.flux.yaml")

/* Read once, and kept until the process ends. */
static struct {
	pthread_once_t once;
	struct arena arena;
	struct ignore_patterns version_control, others;
} builtins = {PTHREAD_ONCE_INIT};

struct ignore_file {
	struct ignore_patterns patterns; /* none if the folder has no such file */
	struct str_list inputs;
};

/* Flux reads the bytes as they are, so kustc does too, and says what is lost. */
static void warn_of_encoding(struct diag *diag, const struct source *source)
{
	struct str text = source->text;
	struct pos start = {source};

	if (text_is_utf16(text) || str_has_char(text, '\0'))
		warning_at(diag, "utf16", start,
			   "this file is UTF-16 or UTF-32, so Flux matches none of its patterns");
	else if (str_starts_with(text, STR(UTF8_BOM)))
		warning_at(diag, "byte-order-mark", start,
			   "Flux reads the byte order mark as part of the first pattern");
	else if (str_has_char(text, '\r') && !str_has_char(text, '\n'))
		warning_at(diag, "cr-line-endings", start,
			   "the lines end in CR alone, so Flux reads them as one pattern");
	else
		return;
	diag_hint(diag, "save it as UTF-8 with LF or CRLF line endings and no byte order mark");
}

static void read_file(struct ignore_files *files, struct str folder, struct ignore_file *file)
{
	struct arena *arena = files->diag->arena;
	struct str shown = path_join(arena, folder, STR(".sourceignore"));
	struct fs_query query = {shown, folder, files->readable, &file->inputs};
	struct fs_found found = fs_find(files->fs, arena, query);

	if (found.kind == FS_MISSING)
		return;
	ARRAY_PUSH(arena, &file->inputs, found.path);
	path_relative(arena, fs_working_dir(files->fs), shown, &shown);
	if (!found.text.ptr) {
		error_at(files->diag, NO_POS, "cannot read `%.*s`: %s", STR_ARG(shown),
			 found.error ? strerror(found.error) : "it is no file of the source");
		return;
	}
	warn_of_encoding(files->diag, source_new(arena, shown, found.text));
	file->patterns = ignore_patterns_read(arena, shown, found.text);
}

static const struct ignore_file *file_in(struct ignore_files *files, struct str folder)
{
	struct arena *arena = files->diag->arena;
	struct ignore_file *file = map_get(&files->by_folder, folder);

	if (!file) {
		file = ARENA_NEW(arena, struct ignore_file);
		read_file(files, folder, file);
		map_put(arena, &files->by_folder, str_copy(arena, folder), file);
	}
	return file;
}

static struct str below(struct str path, struct str folder)
{
	path = str_skip(path, folder.len);
	str_strip_prefix(&path, STR("/"));
	return path;
}

static bool decides(const struct ignore_patterns *patterns, struct str path, bool is_folder,
		    enum ignore_reason reason, struct ignore_verdict *verdict)
{
	const struct ignore_pattern *pattern = ignore_patterns_match(patterns, path, is_folder);

	if (pattern)
		*verdict = (struct ignore_verdict){pattern->includes ? NOT_IGNORED : reason,
						   pattern->line, patterns->origin};
	return pattern != NULL;
}

static void read_builtins(void)
{
	struct str origin = STR("Flux's built-in list");

	builtins.version_control = ignore_patterns_read(&builtins.arena, origin, VERSION_CONTROL);
	builtins.others = ignore_patterns_read(&builtins.arena, origin, OTHER_BUILTINS);
}

struct ignore_verdict ignore_files_judge(struct ignore_files *files, struct str path,
					 bool is_folder)
{
	struct ignore_verdict verdict = {NOT_IGNORED};

	if (path.len <= files->top.len || !path_is_within(path, files->top))
		return verdict;

	struct str relative = below(path, files->top);

	if (decides(&files->given, relative, is_folder, IGNORED_BY_USER, &verdict))
		return verdict;
	for (struct str folder = path; folder.len > files->top.len;) {
		folder = path_parent(folder);
		if (decides(&file_in(files, folder)->patterns, below(path, folder), is_folder,
			    IGNORED_BY_USER, &verdict))
			return verdict;
	}
	pthread_once(&builtins.once, read_builtins);
	if (!decides(&builtins.version_control, relative, is_folder, IGNORED_AS_VERSION_CONTROL,
		     &verdict))
		decides(&builtins.others, relative, is_folder, IGNORED_BY_DEFAULT, &verdict);
	return verdict;
}

void ignore_files_add_inputs(struct ignore_files *files, struct str folder, struct arena *arena,
			     struct str_list *inputs)
{
	ARRAY_EACH(input, &file_in(files, folder)->inputs)
		ARRAY_PUSH(arena, inputs, str_copy(arena, *input));
}

/* Once a pattern is found, the answer depends on its file alone. */
static bool search(struct ignore_files *files, struct str folder)
{
	struct arena *arena = files->diag->arena;
	const struct ignore_file *file = file_in(files, folder);
	struct fs_entries entries;

	if (file->patterns.count) {
		files->search_inputs = file->inputs;
		return true;
	}
	ARRAY_PUSH(arena, &files->search_inputs, folder);
	ignore_files_add_inputs(files, folder, arena, &files->search_inputs);
	fs_list(files->fs, arena, folder, &entries);
	ARRAY_EACH(entry, &entries)
		if (entry->kind == FS_FOLDER && !str_is(entry->name, ".git") &&
		    search(files, path_join(arena, folder, entry->name)))
			return true;
	return false;
}

bool ignore_files_has_patterns(struct ignore_files *files)
{
	if (!files->has_searched)
		files->has_found_pattern = files->given.count || search(files, files->top);
	files->has_searched = true;
	return files->has_found_pattern;
}
