#include "tools/risks/placeholders.h"

#include "base/core/memory.h"

static const struct {
	struct str start, end;
} spellings[] = {
	{STR_INIT("${"), STR_INIT("}")},
	{STR_INIT("{{"), STR_INIT("}}")},
	{STR_INIT("<path:"), STR_INIT(">")},
	{STR_INIT("ENC["), STR_INIT("]")},
};

/* Returns the next placeholder and leaves what follows it in `*text`, or else returns "". */
static struct str take_placeholder(struct str *text)
{
	for (struct str rest = *text; rest.len; rest = str_skip(rest, 1)) {
		for (size_t i = 0; i < COUNT_OF(spellings); i++) {
			if (!str_starts_with(rest, spellings[i].start))
				continue;

			size_t end = str_find(rest, spellings[i].end);

			if (end == STR_NOT_FOUND)
				return STR("");
			end += spellings[i].end.len;
			*text = str_skip(rest, end);
			return str_slice(rest, 0, end);
		}
	}
	return STR("");
}

bool is_unknown(const struct node *node)
{
	struct str text = node_text(node);

	return take_placeholder(&text).len > 0;
}

static bool have_same_placeholders(struct str a, struct str b)
{
	for (;;) {
		struct str next = take_placeholder(&a);

		if (!str_eq(next, take_placeholder(&b)))
			return false;
		if (!next.len)
			return true;
	}
}

/* What stands before the first placeholder and after the last. Without one, each is the text. */
struct ends {
	struct str start, end;
};

static struct ends ends_of(struct str text)
{
	struct ends ends = {text, text};
	struct str first = take_placeholder(&ends.end);

	if (first.len)
		ends.start.len = (size_t)(first.ptr - text.ptr);
	while (take_placeholder(&ends.end).len)
		continue;
	return ends;
}

bool may_become_equal(struct str a, struct str b)
{
	struct ends of_a = ends_of(a), of_b = ends_of(b);

	return !have_same_placeholders(a, b) &&
	       (str_starts_with(a, of_b.start) || str_starts_with(b, of_a.start)) &&
	       (str_ends_with(a, of_b.end) || str_ends_with(b, of_a.end));
}
