#include "kube/secret/values.h"

#include "base/core/utf8.h"
#include "base/text/base64.h"
#include "kube/secret/classify.h"
#include "kube/secret/names.h"

enum {
	SHORTEST_SEARCHED = 6, /* shorter values are part of too many other words */
	LONGEST_HEAD = 128, /* this bounds the work at each byte of a text */
	SHORTEST_PASSPHRASE = 16,
};

struct head_lengths {
	ARRAY_MEMBERS(size_t);
};

static void add_length(struct secret_values *values, struct str head)
{
	void **slot =
		map_slot(values->arena, &values->lengths, str_slice(head, 0, SHORTEST_SEARCHED));

	if (!*slot)
		*slot = ARENA_NEW(values->arena, struct head_lengths);

	struct head_lengths *lengths = *slot;

	ARRAY_EACH(length, lengths)
		if (*length == head.len)
			return;
	ARRAY_PUSH(values->arena, lengths, head.len);
	values->first_bytes[(unsigned char)head.ptr[0]] = true;
}

static void add_text(struct secret_values *values, struct str value)
{
	value = str_trim(value);
	if (!value.len)
		return;

	struct str head = str_slice(value, 0, value.len < LONGEST_HEAD ? value.len : LONGEST_HEAD);

	map_put(values->arena, &values->by_head, head,
		arena_copy(values->arena, &value, sizeof(value)));
	if (head.len >= SHORTEST_SEARCHED)
		add_length(values, head);
}

/* Returns "" unless `value` is text in base64. */
static struct str decoded(struct arena *arena, struct str value)
{
	struct str bytes;

	return base64_decode(arena, value, &bytes) && utf8_is_valid(bytes) ? bytes : STR("");
}

void secret_values_add(struct secret_values *values, struct str value)
{
	add_text(values, value);
	add_text(values, base64_encode(values->arena, value));
	add_text(values, decoded(values->arena, value));
}

/* Whether `value` is unlike a name or a word, which a resource could well hold by chance. */
static bool is_distinctive(struct str value)
{
	if (value.len < SHORTEST_SEARCHED || text_is_placeholder(value))
		return false;
	for (size_t i = 0; i < value.len; i++)
		if ((value.ptr[i] < 'a' || value.ptr[i] > 'z') &&
		    !str_has_char(STR("-._/"), value.ptr[i]))
			return true;
	return value.len >= SHORTEST_PASSPHRASE;
}

static void add_if_credential(void *context, const struct node *key, struct node *secret)
{
	struct secret_values *values = context;
	struct str text = node_text(secret);

	if (!name_may_be_credential(node_text(key)))
		return;
	if (is_distinctive(str_trim(str_or(decoded(values->arena, text), text))))
		secret_values_add(values, text);
}

void secret_values_add_credentials(struct secret_values *values, const struct node *root)
{
	secret_classify((struct node *)root, false,
			(struct secret_visitor){add_if_credential, values});
}

static void find_at(const struct secret_values *values, struct text_ranges *ranges, struct str text,
		    size_t at, size_t *covered)
{
	struct str rest = str_skip(text, at);
	const struct head_lengths *lengths =
		map_get(&values->lengths, str_slice(rest, 0, SHORTEST_SEARCHED));

	if (!lengths)
		return;
	ARRAY_EACH(length, lengths) {
		const struct str *value =
			*length <= rest.len ? map_get(&values->by_head, str_slice(rest, 0, *length))
					    : NULL;

		if (!value)
			continue;

		/* Of long values with one head only the last is kept. Another's end is unknown. */
		size_t end = str_starts_with(rest, *value) ? at + value->len : text.len;

		ranges_add(ranges, at, end);
		*covered = end > *covered ? end : *covered;
	}
}

void secret_values_find(const struct secret_values *values, struct text_ranges *ranges,
			struct str text)
{
	if (!values->by_head.count)
		return;
	if (text.len < SHORTEST_SEARCHED && map_get(&values->by_head, text))
		ranges_add(ranges, 0, text.len);
	for (size_t at = 0, next; at + SHORTEST_SEARCHED <= text.len; at = next) {
		next = at + 1;
		if (values->first_bytes[(unsigned char)text.ptr[at]])
			find_at(values, ranges, text, at, &next);
	}
}
