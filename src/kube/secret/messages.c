#include "kube/secret/messages.h"

#include "base/core/lines.h"
#include "base/core/memory.h"
#include "base/diag/line_index.h"
#include "kube/secret/names.h"
#include "kube/secret/secret.h"
#include "kube/secret/text.h"

enum { SEARCHED_OF_LINE = 1024 };

struct redactor {
	struct arena *arena;
	struct line_index line_index;
	struct map scans; /* by the address of a text, which the copies of a source share */
	struct map concealed; /* by the address of a source */
};

struct scan {
	size_t length;
	struct spans spans;
};

static const struct spans *spans_of(struct redactor *redactor, struct str text)
{
	struct arena *scratch = &redactor->line_index.arena;
	struct scan *scan = map_get_by_address(&redactor->scans, text.ptr);

	if (!scan || scan->length != text.len) {
		scan = ARENA_NEW(scratch, struct scan);
		scan->length = text.len;
		scan->spans = secret_find_in_text(scratch, text, TEXT_OF_FILE, NULL);
		map_put_by_address(scratch, &redactor->scans, text.ptr, scan);
	}
	return &scan->spans;
}

/* The line that holds `offset`, as far as `reach` bytes to each side. */
static struct span line_around(struct str text, size_t offset, size_t reach)
{
	offset = offset < text.len ? offset : text.len;

	struct span part = {offset, offset};

	while (part.start && offset - part.start < reach &&
	       !is_line_break(text.ptr[part.start - 1]))
		part.start--;
	while (part.end < text.len && part.end - offset < reach &&
	       !is_line_break(text.ptr[part.end]))
		part.end++;
	return part;
}

static bool is_near_secret(struct redactor *redactor, struct str text, size_t offset)
{
	return spans_overlap(spans_of(redactor, text),
			     line_around(text, offset, DIAG_SHOWN_OF_LINE));
}

static bool is_secret_place(struct redactor *redactor, struct pos pos)
{
	if (!pos.source)
		return false;
	if (pos.source->secret || pos.source->marks_secret ||
	    is_near_secret(redactor, pos.source->text, pos.offset))
		return true;

	struct location location = line_index_find(&redactor->line_index, pos);

	return location.file->secret ||
	       is_near_secret(redactor, location.file->text, location.offset);
}

/* All positions in one source get one concealed copy, so that its lines are counted only once. */
static void conceal(struct redactor *redactor, struct pos *pos)
{
	if (!pos->source)
		return;

	const struct source *copy = map_get_by_address(&redactor->concealed, pos->source);

	if (!copy) {
		copy = source_concealed(redactor->arena, pos->source);
		map_put_by_address(&redactor->line_index.arena, &redactor->concealed, pos->source,
				   (void *)copy);
	}
	pos->source = copy;
}

/*
 * Whether `word` is what stands at `pos`, and YAML has likely cut it out of an unquoted value: as
 * an alias, as a key with no value, or as a key that is unlike a name. `is_key` says that the
 * message calls it a key.
 */
static bool is_stray_value(struct str word, bool is_key, struct pos pos)
{
	struct str text = pos.source ? pos.source->text : STR("");

	text = str_skip(text, pos.offset < text.len ? pos.offset : text.len);
	if (str_strip_prefix(&text, STR("*"))) {
		str_strip_prefix(&word, STR("*"));
		return word.len && str_starts_with(text, word);
	}

	if (!str_strip_prefix(&text, STR("\"")))
		str_strip_prefix(&text, STR("'"));
	if (!word.len || !str_strip_prefix(&text, word) || str_is(word, "$patch"))
		return false;
	while (text.len && str_has_char(STR("\"' \t"), text.ptr[0]))
		text = str_skip(text, 1);
	if (str_starts_with(text, STR(":")) || str_starts_with(text, STR("=")))
		return !word_is_name_or_path(word);
	return is_key;
}

/* Input that a message quotes stands between backticks. */
static struct str without_stray_values(struct arena *arena, struct str text, struct pos pos)
{
	struct str_list parts = str_split(arena, text, STR("`"));

	for (size_t i = 1; i < parts.count; i += 2) {
		struct str before = parts.items[i - 1];
		bool is_key = str_ends_with(before, STR("key ")) ||
			      str_ends_with(before, STR("unknown field "));

		if (is_stray_value(parts.items[i], is_key, pos))
			parts.items[i] = STR("***");
	}
	return str_join(arena, &parts, STR("`"));
}

static void redact(struct redactor *redactor, struct diagnostic *diagnostic)
{
	struct str *texts[] = {&diagnostic->message, &diagnostic->hint,
			       &diagnostic->related_message};
	bool note_is_secret = is_secret_place(redactor, diagnostic->related);

	/* A patch need not name its kind, so it is secret too if the note points into a Secret. */
	bool is_secret = note_is_secret || is_secret_place(redactor, diagnostic->pos);

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		if (is_secret)
			*texts[i] =
				without_stray_values(redactor->arena, *texts[i], diagnostic->pos);
		*texts[i] = secret_redact_text(redactor->arena, *texts[i], TEXT_OF_MESSAGE, NULL);
	}
	if (is_secret)
		conceal(redactor, &diagnostic->pos);
	if (note_is_secret)
		conceal(redactor, &diagnostic->related);
}

static void redact_all(struct diag *diag)
{
	struct redactor redactor = {diag->arena};

	for (struct diagnostic *each = diag->first; each; each = each->next)
		redact(&redactor, each);
	line_index_release(&redactor.line_index);
}

static void add_copy(struct diag *diag, const struct diagnostic *original)
{
	struct diagnostic *copy = arena_copy(diag->arena, original, sizeof(*original));

	copy->next = NULL;
	diag_take(diag, &(struct diag){.first = copy, .last = copy});
}

struct diag secret_redact(struct arena *arena, const struct diag *diag)
{
	struct diag copy = {.arena = arena};

	diag_repeat(&copy, diag, NULL);
	redact_all(&copy);
	return copy;
}

void secret_render(struct buf *out, const struct diag *diag, struct diag_options options)
{
	struct arena arena = {0};
	struct diag shown = {.arena = &arena};

	/* Redacting reads whole files, which is wasted on what the options leave out. */
	for (const struct diagnostic *each = diag->first; each; each = each->next)
		if (diag_is_shown(each->severity, options))
			add_copy(&shown, each);
	redact_all(&shown);
	diag_render(out, &shown, options);
	arena_release(&arena);
}

/* A key that is part of a value shows in the path of a finding, and a copy may be a name. */
static void add_marked_names(struct secret_values *values, const struct node *node)
{
	FIELD_EACH(field, node) {
		if (secret_has_mark(&field->key))
			secret_values_add(values, field_name(field));
		if (secret_has_mark(field->value) && str_is(field_name(field), "name") &&
		    !secret_has_mark(&field->key))
			secret_values_add(values, node_text(field->value));
		add_marked_names(values, field->value);
	}
	ITEM_EACH(item, node)
		add_marked_names(values, *item);
}

static struct str without_values(const struct secret_values *values, struct str text)
{
	struct spans spans = {values->arena};

	secret_values_find(values, &spans, text);
	spans_merge(&spans);
	return spans_replace(&spans, text, STR("***"));
}

/* The search takes in more than is quoted, to find a value that the quotation would cut. */
static void conceal_if_near_value(struct redactor *redactor, const struct secret_values *values,
				  struct pos *pos)
{
	struct location location = line_index_find(&redactor->line_index, *pos);
	struct spans spans = {values->arena};

	if (!location.file)
		return;

	struct str text = location.file->text;
	struct span part = line_around(text, location.offset, SEARCHED_OF_LINE);

	secret_values_find(values, &spans, str_slice(text, part.start, part.end));
	if (spans.count)
		conceal(redactor, pos);
}

void secret_redact_findings(struct diag *diag, const struct resource_set *resources)
{
	struct secret_values values = {diag->arena};
	struct redactor redactor = {diag->arena};

	if (!diag->first)
		return;
	ARRAY_EACH(resource, resources) {
		secret_values_add_credentials(&values, (*resource)->root);
		add_marked_names(&values, (*resource)->root);
	}
	for (struct diagnostic *each = diag->first; each && values.by_head.count;
	     each = each->next) {
		each->message = without_values(&values, each->message);
		each->hint = without_values(&values, each->hint);
		each->related_message = without_values(&values, each->related_message);
		conceal_if_near_value(&redactor, &values, &each->pos);
		conceal_if_near_value(&redactor, &values, &each->related);
	}
	line_index_release(&redactor.line_index);
}

void secret_redact_output(struct diag *diag, const struct diagnostic *earlier,
			  const struct secret_values *values)
{
	for (struct diagnostic *each = earlier ? earlier->next : diag->first; each;
	     each = each->next) {
		each->message =
			secret_redact_text(diag->arena, each->message, TEXT_OF_DATA, values);
		each->hint = secret_redact_text(diag->arena, each->hint, TEXT_OF_DATA, values);
	}
}
