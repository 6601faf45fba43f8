#include "yaml/edit/quoting.h"

#include "base/core/ascii.h"
#include "base/core/vector.h"
#include "yaml/read/read.h"
#include "yaml/write/style.h"

static bool has_plain_start(struct str text)
{
	char first = text.ptr[0];

	if (ascii_is_alphanumeric(first))
		return true;
	if (first == '-' || first == '.')
		return text.len > 1 && text.ptr[1] != ' ' &&
		       !str_starts_with(text, (struct str){first == '-' ? "---" : "...", 3});
	return !str_has_char(STR(" ?:#,[]{}&*!|>'\"%@`"), first);
}

/* Whether the whole text is certainly one plain scalar, so that it need not be parsed. */
static bool is_one_plain_scalar(struct str text)
{
	size_t i = 0;

	while (i + VECTOR_SIZE <= text.len && !vector_mask(vector_load(text.ptr + i) <= '#'))
		i += VECTOR_SIZE;
	for (; i < text.len; i++) {
		signed char c = (signed char)text.ptr[i];

		if (c > '#')
			continue;
		if (c < ' ')
			return false;

		struct str pair = str_slice(text, i ? i - 1 : 0, i + 1);

		if (str_is(pair, ": ") || str_is(pair, " #"))
			return false;
	}
	return !str_ends_with(text, STR(":")) && !str_ends_with(text, STR(" ")) &&
	       has_plain_start(text);
}

static bool is_string_tag(enum node_tag tag)
{
	return tag != TAG_NONE && tag != TAG_NULL && tag != TAG_BOOL && tag != TAG_INT &&
	       tag != TAG_FLOAT;
}

static bool parses_as_non_string(struct str text)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct source source = {.text = text};
	struct node *root = NULL;
	bool non_string = yaml_read_settings(&arena, &diag, &source, &root) &&
			  !(node_is_scalar(root) && is_string_tag(root->tag));

	arena_release(&arena);
	return non_string;
}

bool scalar_needs_quotes(struct str text)
{
	if (!text.len || text_copy_if_word((char[SHORT_TEXT]){0}, text))
		return false;
	if (is_one_plain_scalar(text))
		return !is_string_tag(scalar_resolve_setting(text));
	return !str_has_char(text, '\n') && parses_as_non_string(text);
}
