#include "kube/secret/mask.h"

#include "base/core/ascii.h"
#include "base/core/map.h"
#include "kube/secret/secret_copies.h"
#include "yaml/write/print.h"

struct secret {
	uint64_t path_hash; /* of the path from the top of the resource to the value */
	struct node **slot;
	struct str value; /* as JSON */
};

struct secrets {
	ARRAY_MEMBERS(struct secret);
	struct arena *arena;
	struct map by_path;
};

static bool is_blank_or_quoting(char c)
{
	return str_has_char(STR(" \t\"'\\"), c);
}

/* Whether `text` has `key: value`, however it is quoted. An empty `value` matches any value. */
static bool has_field(struct str text, struct str key, struct str value)
{
	for (size_t at; (at = str_find(text, key)) != STR_NOT_FOUND;) {
		bool starts_word = !at || !ascii_is_letter(text.ptr[at - 1]) ||
				   (at > 1 && text.ptr[at - 2] == '\\');
		bool has_colon = false;

		text = str_skip(text, at + key.len);
		for (; text.len && (is_blank_or_quoting(*text.ptr) || *text.ptr == ':');
		     text = str_skip(text, 1))
			has_colon |= *text.ptr == ':';
		if (starts_word && has_colon && str_starts_with(text, value) &&
		    (!value.len || text.len == value.len || !ascii_is_letter(text.ptr[value.len])))
			return true;
	}
	return false;
}

/* Within a Secret, a copy such as kubectl's last-applied-configuration need not name its kind. */
static bool holds_manifest(struct str text, bool in_secret)
{
	return (in_secret || has_field(text, STR("kind"), STR("Secret"))) &&
	       (has_field(text, STR("data"), STR("")) ||
		has_field(text, STR("stringData"), STR("")));
}

static void add_secret(struct secrets *secrets, uint64_t path_hash, struct node **slot)
{
	struct diag ignored = {.arena = secrets->arena};
	struct buf json = {0};

	json_print(&json, &ignored, *slot);
	ARRAY_PUSH(secrets->arena, secrets,
		   (struct secret){path_hash, slot, buf_finish(&json, secrets->arena)});
}

static void add_data(struct secrets *secrets, uint64_t path_hash, struct node **data)
{
	if (!node_is_map(*data) && !node_is_empty(*data))
		add_secret(secrets, path_hash, data);
	FIELD_EACH(entry, *data)
		add_secret(secrets, str_hash(field_name(entry), path_hash), &entry->value);
}

static bool is_secret(const struct node *node)
{
	FIELD_EACH(field, node)
		if (str_is(field_name(field), "kind") &&
		    str_eq_ignoring_case(node_text(field->value), STR("Secret")))
			return true;
	return false;
}

/* Ignore letter case: a Secret with `stringdata:` must be masked too, or a diff would show it. */
static bool is_data(struct str name)
{
	return str_eq_ignoring_case(name, STR("data")) ||
	       str_eq_ignoring_case(name, STR("stringData"));
}

static void collect(struct secrets *secrets, uint64_t path_hash, struct node **slot, bool in_secret)
{
	struct node *node = *slot;
	bool has_data = is_secret(node);

	if (node_is_scalar(node) &&
	    (secret_is_marked(node) || holds_manifest(node_text(node), in_secret)))
		add_secret(secrets, path_hash, slot);
	ITEM_EACH(item, node)
		collect(secrets, str_hash(STR("-"), path_hash + (uint64_t)(item - node->items)),
			item, in_secret);
	FIELD_EACH(field, node) {
		struct str name = field_name(field);
		uint64_t inner = str_hash(name, path_hash);

		if (has_data && is_data(name))
			add_data(secrets, inner, &field->value);
		else if (in_secret && str_ends_with(name, STR("/last-applied-configuration")))
			add_secret(secrets, inner, &field->value);
		else
			collect(secrets, inner, &field->value, in_secret || has_data);
	}
}

static struct str path_key(const struct secret *secret)
{
	return (struct str){(const char *)&secret->path_hash, sizeof(secret->path_hash)};
}

static struct secrets find_secrets(struct arena *arena, struct node **root)
{
	struct secrets secrets = {.arena = arena};

	collect(&secrets, 0, root, false);
	ARRAY_EACH(secret, &secrets)
		map_put(arena, &secrets.by_path, path_key(secret), secret);
	return secrets;
}

/* The masks are those of `kubectl diff`. Each is a new node, as a label may share the old one. */
static void replace(const struct secrets *secrets, const struct secrets *others,
		    struct str mask_if_changed)
{
	ARRAY_EACH(secret, secrets) {
		const struct secret *other = map_get(&others->by_path, path_key(secret));
		bool changed = other && !str_eq(other->value, secret->value);

		*secret->slot = node_new_scalar(
			secrets->arena, changed ? mask_if_changed : STR("***"), TAG_STR, NO_POS);
		(*secret->slot)->style = STYLE_SINGLE;
	}
}

bool mask_secrets(struct arena *arena, struct node *before, struct node *after)
{
	struct secrets earlier = find_secrets(arena, &before), later = find_secrets(arena, &after);

	replace(&earlier, &later, STR("*** (before)"));
	replace(&later, &earlier, STR("*** (after)"));
	return earlier.count || later.count;
}
