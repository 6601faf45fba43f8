#include "io/git/git_store.h"

#include "base/core/path.h"

struct git_store *git_store_open(struct arena *arena, struct diag *diag,
				 const struct git_repository *repository)
{
	struct git_store *store = ARENA_NEW(arena, struct git_store);

	store->arena = arena;
	store->repository =
		(struct git_repository){repository->scratch, str_copy(arena, repository->top),
					str_copy(arena, repository->git_dir)};
	store->folder = store->repository.top;
	store->objects = git_objects_open(arena, diag, &store->repository);
	return store->objects ? store : NULL;
}

void git_store_close(struct git_store *store)
{
	struct diag ignored = {.arena = store->arena};
	struct subprocess_result result;

	subprocess_finish(store->objects, store->arena, &ignored, &result);
	if (store->attributes)
		subprocess_finish(store->attributes, store->arena, &ignored, &result);
}

/* `--type=bool-or-str` prints every spelling of a boolean as `true` or `false`. */
static void read_config(struct git_store *store)
{
	if (store->has_config)
		return;

	struct str rest = GIT_ASK(
		&store->repository, store->arena, "config", "--type=bool-or-str", "--get-regexp",
		"^(core\\.(autocrlf|eol)|extensions\\.partialclone|remote\\..*\\.promisor)$");
	struct str autocrlf = {0}, eol = {0}, key, value;

	while (str_cut(rest, ' ', &key, &rest)) {
		str_cut(rest, '\n', &value, &rest);
		if (str_is(key, "core.autocrlf"))
			autocrlf = value;
		else if (str_is(key, "core.eol"))
			eol = value;
		else
			store->is_partial = true;
	}
	store->has_config = true;
	store->all_is_text = str_is(autocrlf, "true") || str_is(autocrlf, "input");
	store->text_has_crlf = store->all_is_text ? str_is(autocrlf, "true") : str_is(eol, "crlf");
}

/*
 * `git cat-file` would fetch each missing blob by itself, but a diff fetches all that it needs at
 * once. It is limited to files of this kind, so that a repository's large binaries stay unfetched.
 */
static void fetch_all_like(struct git_store *store, struct str path)
{
	struct arena *arena = store->arena;
	struct str extension = path_extension(path);

	if (map_get(&store->fetched, extension))
		return;
	map_put(arena, &store->fetched, str_copy(arena, extension), store);

	struct str base =
		store->commit.len ? store->commit : git_empty_tree(&store->repository, arena);
	struct str pattern = extension.len ? str_concat(arena, STR("*"), extension)
					   : STR(":(exclude,glob)**/*.*");

	GIT_ASK(&store->repository, arena, "diff-index", "--cached", "--shortstat",
		str_copy(arena, base).ptr, "--", pattern.ptr);
}

int git_store_read(struct git_store *store, struct arena *arena, struct str path, struct str id,
		   struct str *content)
{
	struct git_object object;

	read_config(store);
	if (store->is_partial)
		fetch_all_like(store, path);

	int error = git_objects_read(store->objects, arena, id, &object);

	if (!error)
		*content = object.content;
	return error;
}

static struct str name_in_repository(const struct git_store *store, struct str path)
{
	path = str_skip(path, store->folder.len);
	str_strip_prefix(&path, STR("/"));
	return path;
}

/* Git answers with the path, the attribute and its value, each followed by a NUL. */
static struct str receive_attribute(struct git_store *store, struct arena *scratch)
{
	struct str field;

	for (int i = 0; i < 3; i++)
		if (!subprocess_receive_until(store->attributes, '\0', &field))
			return STR("");
	return str_is(field, "unspecified") ? STR("") : str_copy(scratch, field);
}

struct line_endings {
	bool is_text, has_crlf;
};

/* The rules are those of gitattributes(5). */
static struct line_endings line_endings_of(struct git_store *store, struct arena *scratch,
					   struct str path)
{
	struct str name = str_copy(scratch, name_in_repository(store, path));

	read_config(store);
	if (!store->attributes) {
		struct subprocess git = git_repository_command(store->arena, &store->repository);

		SUBPROCESS_ARGS(store->arena, &git, "check-attr", "-z", "--stdin", "text", "eol");
		ARRAY_PUSH(store->arena, &git.env, STR("GIT_FLUSH=1"));
		store->attributes =
			subprocess_start(store->arena, &(struct diag){.arena = scratch}, &git);
	}
	if (!store->attributes ||
	    !subprocess_send(store->attributes, (struct str){name.ptr, name.len + 1}))
		return (struct line_endings){0};

	struct str text = receive_attribute(store, scratch);
	struct str eol = receive_attribute(store, scratch);

	return (struct line_endings){
		.is_text = !str_is(text, "unset") && (text.len || eol.len || store->all_is_text),
		.has_crlf = eol.len ? str_is(eol, "crlf") : store->text_has_crlf,
	};
}

bool git_store_adds_cr(struct git_store *store, struct arena *scratch, struct str path)
{
	struct line_endings endings = line_endings_of(store, scratch, path);

	return endings.is_text && endings.has_crlf;
}

/* A file that was committed with CRLF keeps it, whatever the settings are now. */
bool git_store_drops_cr(struct git_store *store, struct arena *scratch, struct str path)
{
	struct str staged = str_concat(scratch, STR(":0:"), name_in_repository(store, path));
	struct git_object object;

	return line_endings_of(store, scratch, path).is_text &&
	       (git_objects_read(store->objects, scratch, staged, &object) != 0 ||
		!str_has_char(object.content, '\r'));
}
