#include "kube/secret/messages.h"

#include "base/core/memory.h"
#include "kube/secret/excerpts.h"
#include "kube/secret/names.h"
#include "kube/secret/secret.h"
#include "kube/secret/text.h"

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

static void redact(struct excerpts *excerpts, struct diagnostic *diagnostic)
{
	struct str *texts[] = {&diagnostic->message, &diagnostic->hint,
			       &diagnostic->related_message};
	bool note_is_secret = excerpt_may_be_secret(excerpts, diagnostic->related);

	/* A patch need not name its kind, so it is secret too if the note points into a Secret. */
	bool is_secret = note_is_secret || excerpt_may_be_secret(excerpts, diagnostic->pos);

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		if (is_secret)
			*texts[i] =
				without_stray_values(excerpts->arena, *texts[i], diagnostic->pos);
		*texts[i] = secret_redact_text(excerpts->arena, *texts[i], TEXT_OF_MESSAGE, NULL);
	}
	if (is_secret)
		excerpt_conceal(excerpts, &diagnostic->pos);
	if (note_is_secret)
		excerpt_conceal(excerpts, &diagnostic->related);
}

static void redact_all(struct diag *diag)
{
	struct excerpts excerpts = {diag->arena};

	for (struct diagnostic *each = diag->first; each; each = each->next)
		redact(&excerpts, each);
	excerpts_release(&excerpts);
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

	/* Redacting reads whole documents, which is wasted on what the options leave out. */
	for (const struct diagnostic *each = diag->first; each; each = each->next)
		if (diag_is_shown(each->severity, options))
			diag_add_copy(&shown, each);
	redact_all(&shown);
	diag_render(out, &shown, options);
	arena_release(&arena);
}

/*
 * A finding names its resource and its field without asking. So add the keys that are part of a
 * value, and the secrets that were copied into a name. A `name` among a Secret's data is no copy.
 */
static void add_marked_names(struct secret_values *values, const struct node *node, bool in_data)
{
	static const char *const naming[] = {"name", "namespace", "kind", NULL};

	FIELD_EACH(field, node) {
		struct str name = field_name(field);

		if (secret_has_mark(&field->key))
			secret_values_add(values, name);
		if (secret_has_mark(field->value) && !in_data && word_is_among(name, naming))
			secret_values_add(values, node_text(field->value));
		/* The keys inside a value that is secret whole are often ordinary words. */
		if (!secret_has_mark(field->value))
			add_marked_names(values, field->value, name_is_data(name));
	}
	ITEM_EACH(item, node)
		add_marked_names(values, *item, false);
}

static struct str without_values(const struct secret_values *values, struct str text)
{
	struct text_ranges ranges = {values->arena};

	secret_values_find(values, &ranges, text);
	ranges_merge(&ranges);
	return ranges_replace(&ranges, text, STR("***"));
}

void secret_redact_findings(struct diag *diag, const struct resource_set *resources)
{
	struct secret_values values = {diag->arena};
	struct excerpts excerpts = {diag->arena};

	if (!diag->first)
		return;
	ARRAY_EACH(resource, resources) {
		if (!secret_may_be_in(*resource))
			continue;
		secret_values_add_credentials(&values, (*resource)->root);
		add_marked_names(&values, (*resource)->root, false);
	}
	for (struct diagnostic *each = diag->first; each && values.by_head.count;
	     each = each->next) {
		each->message = without_values(&values, each->message);
		each->hint = without_values(&values, each->hint);
		each->related_message = without_values(&values, each->related_message);
		if (excerpt_holds_value(&excerpts, &values, each->pos))
			excerpt_conceal(&excerpts, &each->pos);
		if (excerpt_holds_value(&excerpts, &values, each->related))
			excerpt_conceal(&excerpts, &each->related);
	}
	excerpts_release(&excerpts);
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
