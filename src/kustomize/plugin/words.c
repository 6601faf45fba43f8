#include "kustomize/plugin/words.h"

#include "base/core/buf.h"

/* Moves one word from the start of `*rest` to `word`. Fails if a quote is left open. */
static bool take_word(struct str *rest, struct buf *word)
{
	char quote = 0;

	while (rest->len &&
	       (quote || (*rest->ptr != '#' && str_trim_start(*rest).len == rest->len))) {
		char c = *rest->ptr;

		*rest = str_skip(*rest, 1);
		if (c == '\\' && quote != '\'') {
			size_t escaped = rest->len ? 1 : 0;

			buf_add(word, str_slice(*rest, 0, escaped));
			*rest = str_skip(*rest, escaped);
		} else if (quote ? c == quote : c == '\'' || c == '"') {
			quote = quote ? '\0' : c;
		} else {
			buf_add_char(word, c);
		}
	}
	return !quote;
}

bool words_split(struct arena *arena, struct str line, struct str_list *words)
{
	struct buf word = {0};
	bool ok = true;

	for (line = str_trim_start(line); ok && line.len && *line.ptr != '#';
	     line = str_trim_start(line)) {
		ok = take_word(&line, &word);
		if (word.len)
			ARRAY_PUSH(arena, words, buf_finish(&word, arena));
	}
	buf_release(&word);
	return ok;
}
