#include "tools/edit/metadata.h"

#include "base/core/ascii.h"

enum { MAX_KEY_PREFIX = 253, MAX_KEY_NAME = 63 };

static bool parse_pair(struct editor *editor, struct located argument, struct pair *pair)
{
	struct str key, value;

	if (str_cut(argument.text, ':', &key, &value) && !key.len)
		return error_at(editor->diag, argument.pos, "expected KEY:VALUE, found `%.*s`",
				STR_ARG(argument.text));
	if (value.len >= 2 && value.ptr[0] == '"' && value.ptr[value.len - 1] == '"')
		value = str_slice(value, 1, value.len - 1);
	*pair = (struct pair){{key, argument.pos}, {value, argument.pos}};
	return true;
}

bool edit_add_pairs(struct editor *editor, struct pairs *pairs,
		    const struct located_list *arguments, bool overwrite)
{
	struct pairs added = {0};
	struct pair pair;

	ARRAY_EACH(argument, arguments) {
		if (!parse_pair(editor, *argument, &pair))
			return false;

		const struct pair *present = pairs_find(pairs, pair.key.text);

		if (present && !overwrite) {
			error_at(editor->diag, present->key.pos, "`%.*s` is set already",
				 STR_ARG(pair.key.text));
			if (argument->pos.source)
				diag_related(editor->diag, argument->pos, "it is set again here");
			return error_hint(editor->diag, "--force replaces its value");
		}
		ARRAY_PUSH(editor->arena, &added, pair);
	}
	ARRAY_EACH(each, &added)
		pairs_put(editor->arena, pairs, *each);
	return true;
}

/* Whether `part` is letters and digits, with `punctuation` allowed anywhere but at its ends. */
static bool is_key_part(struct str part, size_t max_length, struct str punctuation)
{
	if (!part.len || part.len > max_length)
		return false;
	for (size_t i = 0; i < part.len; i++)
		if (!ascii_is_alphanumeric(part.ptr[i]) &&
		    (i == 0 || i == part.len - 1 || !str_has_char(punctuation, part.ptr[i])))
			return false;
	return true;
}

/* Upstream: IsValidKey in kustomize/commands/edit/set/setannotation.go. */
static bool is_annotation_key(struct str key)
{
	struct str prefix, name;

	if (!str_cut(key, '/', &prefix, &name))
		return is_key_part(key, MAX_KEY_NAME, STR("-_."));
	return is_key_part(prefix, MAX_KEY_PREFIX, STR("-.")) && ascii_is_letter(prefix.ptr[0]) &&
	       is_key_part(name, MAX_KEY_NAME, STR("-_."));
}

bool edit_set_annotations(struct editor *editor, const struct located_list *arguments)
{
	struct pair pair;

	ARRAY_EACH(argument, arguments) {
		if (!parse_pair(editor, *argument, &pair))
			return false;
		if (!is_annotation_key(pair.key.text))
			return error_at(editor->diag, NO_POS,
					"`%.*s` is not a valid annotation key",
					STR_ARG(pair.key.text));
	}
	return edit_add_pairs(editor, &editor->kustomization->common_annotations, arguments, true);
}

struct pairs *edit_selectorless_labels(struct editor *editor, bool include_templates)
{
	struct kustomization *kustomization = editor->kustomization;

	ARRAY_EACH(entry, &kustomization->labels)
		if (!entry->include_selectors && entry->include_templates == include_templates)
			return &entry->pairs;
	ARRAY_PUSH(editor->arena, &kustomization->labels,
		   (struct label_settings){.include_templates = include_templates});
	return &kustomization->labels.items[kustomization->labels.count - 1].pairs;
}

bool edit_remove_pairs(struct editor *editor, struct pairs *pairs, const struct str_list *keys,
		       bool may_be_missing)
{
	ARRAY_EACH(key, keys) {
		if (!key->len)
			return error_at(editor->diag, NO_POS, "a key cannot be empty");
		if (!pairs_remove(pairs, *key) && !may_be_missing) {
			error_at(editor->diag, NO_POS, "`%.*s` is not set", STR_ARG(*key));
			return error_hint(editor->diag, "--ignore-non-existence allows that");
		}
	}
	return true;
}
