#include "tools/risks/permissions.h"

#include "base/core/memory.h"
#include "tools/risks/parts.h"

/* A rule stands for the product of its four lists, which can be vast for a short text. */
enum { LIMIT_PERMISSIONS = 100000 };

#define ANY STR("*")

/* For a URL, `group` is NULL and `resource` is the URL. */
struct permission {
	const struct node *group, *resource, *verb;
	const struct node *name; /* NULL for all */
};

struct permissions {
	ARRAY_MEMBERS(struct permission);
	bool is_cut_short;
};

static void add_verbs(struct arena *arena, struct permissions *all, const struct node *rule,
		      struct permission permission)
{
	const struct node *verbs = node_get(rule, STR("verbs"));

	ITEM_EACH(verb, verbs) {
		all->is_cut_short = all->count == LIMIT_PERMISSIONS;
		if (all->is_cut_short)
			return;
		permission.verb = *verb;
		ARRAY_PUSH(arena, all, permission);
	}
}

static void add_names(struct arena *arena, struct permissions *all, const struct node *rule,
		      struct permission permission)
{
	const struct node *names = node_get(rule, STR("resourceNames"));

	if (!node_is_list(names) || !names->len)
		add_verbs(arena, all, rule, permission);
	ITEM_EACH(name, names) {
		permission.name = *name;
		add_verbs(arena, all, rule, permission);
	}
}

static void add_rule(struct arena *arena, struct permissions *all, const struct node *rule)
{
	const struct node *groups = node_get(rule, STR("apiGroups"));
	const struct node *resources = node_get(rule, STR("resources"));
	const struct node *urls = node_get(rule, STR("nonResourceURLs"));
	const struct node *verbs = node_get(rule, STR("verbs"));

	if (!node_is_list(verbs) || !verbs->len)
		return;
	ITEM_EACH(url, urls)
		add_verbs(arena, all, rule, (struct permission){NULL, *url});
	ITEM_EACH(group, groups) {
		ITEM_EACH(resource, resources) {
			if (all->is_cut_short)
				return;
			add_names(arena, all, rule, (struct permission){*group, *resource});
		}
	}
}

static struct permissions expand(struct arena *arena, const struct node *rules)
{
	struct permissions all = {0};

	ITEM_EACH(rule, rules)
		add_rule(arena, &all, *rule);
	return all;
}

enum { GROUP, RESOURCE, VERB, NAME, PART_COUNT };

struct key {
	struct str parts[PART_COUNT];
};

/* No group is called "/". */
static struct key key_of(const struct permission *permission)
{
	return (struct key){{permission->group ? node_value(permission->group) : STR("/"),
			     node_value(permission->resource), node_value(permission->verb),
			     node_value(permission->name)}};
}

static struct str key_text(struct arena *arena, struct key key)
{
	return str_join(arena, &(struct str_list){key.parts, PART_COUNT}, STR("\n"));
}

/* Tries the key with each choice of wildcards from `part` on. */
static bool is_granted(struct arena *arena, const struct map *granted, struct key key, size_t part)
{
	if (part == PART_COUNT)
		return map_get(granted, key_text(arena, key)) != NULL;
	if (is_granted(arena, granted, key, part + 1))
		return true;
	if (part == GROUP && str_is(key.parts[GROUP], "/"))
		return false;
	key.parts[part] = part == NAME ? STR("") : ANY;
	return is_granted(arena, granted, key, part + 1);
}

/* Besides `*`, a star may stand for the resource before a subresource, and for the end of a URL. */
static bool is_covered(struct arena *arena, const struct map *granted,
		       const struct permission *permission)
{
	enum { LONGEST_URL_PREFIX = 64 };
	struct key key = key_of(permission);
	struct str resource = key.parts[RESOURCE];
	size_t slash = str_find_char(resource, '/');

	if (is_granted(arena, granted, key, GROUP))
		return true;
	if (permission->group && slash != STR_NOT_FOUND) {
		key.parts[RESOURCE] = str_concat(arena, ANY, str_skip(resource, slash));
		return is_granted(arena, granted, key, GROUP);
	}
	for (size_t end = 1; !permission->group && end <= resource.len && end < LONGEST_URL_PREFIX;
	     end++) {
		key.parts[RESOURCE] = str_concat(arena, str_slice(resource, 0, end), ANY);
		if (is_granted(arena, granted, key, VERB))
			return true;
	}
	return false;
}

/* The new verbs on one resource. */
struct grant {
	struct str target;
	struct str_list verbs;
	bool is_sensitive;
};

struct grants {
	ARRAY_MEMBERS(struct grant *);
	struct map by_target;
};

static struct str target_of(struct arena *arena, const struct permission *permission)
{
	struct str group = shown(permission->group), name = shown(permission->name);

	return str_format(arena, "`%.*s%s%.*s`%s%.*s", STR_ARG(shown(permission->resource)),
			  group.len ? "." : "", STR_ARG(group), name.len ? " named " : "",
			  STR_ARG(name));
}

static bool is_sensitive(const struct permission *permission)
{
	static const char *const words[] = {"*",    "secrets",	"pods/exec",
					    "bind", "escalate", "impersonate"};

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (str_is(node_text(permission->resource), words[i]) ||
		    str_is(node_text(permission->verb), words[i]))
			return true;
	return false;
}

static void add_grant(struct arena *arena, struct grants *grants,
		      const struct permission *permission)
{
	struct str target = target_of(arena, permission);
	struct grant *grant = map_get(&grants->by_target, target);

	if (!grant) {
		grant = ARENA_NEW(arena, struct grant);
		grant->target = target;
		map_put(arena, &grants->by_target, target, grant);
		ARRAY_PUSH(arena, grants, grant);
	}
	ARRAY_PUSH(arena, &grant->verbs,
		   str_is(node_text(permission->verb), "*") ? STR("every verb")
							    : shown(permission->verb));
	grant->is_sensitive |= is_sensitive(permission);
}

static void describe_grants(struct arena *arena, const struct grants *grants, bool sensitive,
			    struct str_list *lines)
{
	ARRAY_EACH(grant, grants)
		if ((*grant)->is_sensitive == sensitive)
			ARRAY_PUSH(arena, lines,
				   str_format(arena, "%.*s on %.*s",
					      STR_ARG(str_join(arena, &(*grant)->verbs, STR("/"))),
					      STR_ARG((*grant)->target)));
}

struct str_list new_permissions(struct arena *arena, const struct node *earlier,
				const struct node *rules)
{
	struct permissions before = expand(arena, earlier), after = expand(arena, rules);
	struct map granted = {0};
	struct grants grants = {0};
	struct str_list lines = {0};

	if (before.is_cut_short || after.is_cut_short) {
		ARRAY_PUSH(arena, &lines, STR("more than kustc can compare"));
		return lines;
	}
	ARRAY_EACH(permission, &before)
		map_put(arena, &granted, key_text(arena, key_of(permission)), permission);
	ARRAY_EACH(permission, &after) {
		if (is_covered(arena, &granted, permission))
			continue;
		add_grant(arena, &grants, permission);
		map_put(arena, &granted, key_text(arena, key_of(permission)), permission);
	}
	describe_grants(arena, &grants, true, &lines);
	describe_grants(arena, &grants, false, &lines);
	return lines;
}
