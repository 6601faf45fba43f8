#include "kustomize/generate/key_values.h"

#include "base/core/path.h"
#include "kube/secret/names.h"
#include "yaml/read/read.h"
#include "yaml/read/syntax_hints.h"

/* Go's line scanner silently stops at a line this long. */
enum { SCANNER_LINE_LIMIT = 64 << 10 };

static void read_env_line(struct arena *arena, struct diag *diag, const struct source *file,
			  struct str line, struct key_values *pairs)
{
	struct str key, value;

	line = str_trim_start(line);
	str_cut(line, '=', &key, &value);
	if (!key.len || key.ptr[0] == '#')
		return;

	struct pos pos = {file, (uint32_t)(line.ptr - file->text.ptr)};

	warn_of_env_key(diag, key, pos);
	ARRAY_PUSH(arena, pairs, (struct pair){{key, pos}, {value, pos}});
}

static bool has_cr_line_endings(struct str text)
{
	while (str_strip_suffix(&text, STR("\r")))
		continue;
	return str_has_char(text, '\r') && !str_has_char(text, '\n');
}

bool env_file_read(struct arena *arena, struct diag *diag, const struct source *file,
		   struct key_values *pairs)
{
	bool was_utf16 = str_starts_with(file->text, STR("\xFF\xFE")) ||
			 str_starts_with(file->text, STR("\xFE\xFF"));

	file = source_as_utf8(arena, diag, file);
	if (!file)
		return false;
	if (was_utf16)
		warning_at(diag, "utf16", ((struct pos){file, 0}),
			   "this env file is in UTF-16, which kustomize refuses");

	struct str rest = file->text, line;
	bool cr_endings = has_cr_line_endings(rest);

	if (cr_endings)
		warning_at(
			diag, "cr-line-endings", ((struct pos){file, 0}),
			"the lines of this env file end in CR alone, and kustomize reads them as one");
	while (rest.len) {
		struct pos pos = {file, (uint32_t)(rest.ptr - file->text.ptr)};

		str_cut(rest, cr_endings ? '\r' : '\n', &line, &rest);
		if (line.len >= SCANNER_LINE_LIMIT)
			warning_at(
				diag, "long-env-line", pos,
				"kustomize silently drops a line this long, and all that follow it");
		str_strip_suffix(&line, STR("\r"));
		read_env_line(arena, diag, file, line, pairs);
	}
	return true;
}

static const struct source *read_input(struct generation *generation, bool is_secret,
				       struct located path)
{
	const struct source *file = loader_read(generation->load, generation->loader, path);

	if (!file || !is_secret)
		return file;

	struct source *secret = source_new(generation->step->arena, file->path, file->text);

	secret->secret = true;
	return secret;
}

/* A Secret's missing path that looks like KEY=VALUE may hold the secret, so the error omits it. */
static const struct source *read_env_input(struct generation *generation, bool is_secret,
					   struct located path)
{
	struct diag *diag = generation->load->diag;
	const struct source *file = read_input(generation, is_secret, path);

	if (!file && is_secret && str_has_char(path.text, '=')) {
		diag->last->message = STR("this entry of `envs` names no file that can be read");
		diag_hint(diag, "list KEY=VALUE under `literals`");
	}
	return file;
}

static struct str without_quotes(struct str value)
{
	bool quoted = value.len >= 2 && value.ptr[0] == value.ptr[value.len - 1] &&
		      (value.ptr[0] == '"' || value.ptr[0] == '\'');

	return quoted ? str_slice(value, 1, value.len - 1) : value;
}

/* The part of a value that a shell would drop, or NULL if there is none. */
static const char *kept_part(struct str value)
{
	struct str trimmed = str_trim(value);

	if (without_quotes(trimmed).len < trimmed.len)
		return "its quotes";
	if (str_contains(value, STR(" #")) || str_contains(value, STR("\t#")))
		return "the comment after it";
	return trimmed.len < value.len ? "the blanks around it" : NULL;
}

static void lint_env_value(struct diag *diag, const struct pair *pair)
{
	const char *part = kept_part(pair->value.text);
	struct pos pos = pair->key.pos;

	if (!part)
		return;
	pos.offset += (uint32_t)pair->key.text.len + 1;
	note_at(diag, "env-value", pos, "this value keeps %s", part);
	diag_hint(diag, "all that follows the `=` is the value; remove what does not belong to it");
}

static bool add_literal(struct step *step, bool is_secret, struct located literal,
			struct key_values *pairs)
{
	struct str key, value;

	if (!str_cut(literal.text, '=', &key, &value) || !key.len)
		return is_secret ? error_at(step->diag, literal.pos, "a literal must be KEY=VALUE")
				 : error_at(step->diag, literal.pos,
					    "a literal must be KEY=VALUE, not `%.*s`",
					    STR_ARG(literal.text));
	ARRAY_PUSH(step->arena, pairs,
		   (struct pair){{key, literal.pos}, {without_quotes(value), literal.pos}});
	return true;
}

static bool add_file(struct generation *generation, bool is_secret, struct located entry,
		     struct key_values *pairs)
{
	struct step *step = generation->step;
	struct str key, path;

	if (!str_cut(entry.text, '=', &key, &path)) {
		path = entry.text;
		key = path_base(path);
	} else if (!key.len || !path.len || str_has_char(path, '=')) {
		return error_at(step->diag, entry.pos,
				"an entry of `files` must be PATH or KEY=PATH, with no other `=`");
	}

	const struct source *file =
		read_input(generation, is_secret, (struct located){path, entry.pos});

	/* What follows KEY= may be the value itself, which belongs under `literals`. */
	if (!file && is_secret && path.len < entry.text.len && !word_is_surely_path(path)) {
		step->diag->last->message = str_format(
			step->arena, "the entry `%.*s` of `files` names no file that can be read",
			STR_ARG(key));
		diag_hint(step->diag, "list KEY=VALUE under `literals`");
	}
	if (file)
		ARRAY_PUSH(step->arena, pairs,
			   (struct pair){{key, entry.pos}, {file->text, {file, 0}}});
	return file != NULL;
}

bool key_values_load(struct generation *generation, bool is_secret,
		     const struct generator_settings *settings, struct key_values *pairs)
{
	struct step *step = generation->step;

	ARRAY_EACH(path, &settings->envs) {
		const struct source *file = read_env_input(generation, is_secret, *path);

		if (!file || !env_file_read(step->arena, step->diag, file, pairs))
			return false;
	}
	if (step->lints)
		ARRAY_EACH(pair, pairs)
			lint_env_value(step->diag, pair);
	ARRAY_EACH(literal, &settings->literals)
		if (!add_literal(step, is_secret, *literal, pairs))
			return false;
	ARRAY_EACH(entry, &settings->files)
		if (!add_file(generation, is_secret, *entry, pairs))
			return false;
	return true;
}
