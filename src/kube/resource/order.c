#include "kube/resource/order.h"

#include <stdlib.h>

#include "base/core/map.h"
#include "base/core/memory.h"

/* Arrays of characters need no relocation when the program starts. */
static const char first_kinds[][sizeof("CustomResourceDefinition")] = {
	"Namespace",
	"ResourceQuota",
	"StorageClass",
	"CustomResourceDefinition",
	"ServiceAccount",
	"PodSecurityPolicy",
	"Role",
	"ClusterRole",
	"RoleBinding",
	"ClusterRoleBinding",
	"ConfigMap",
	"Secret",
	"Endpoints",
	"Service",
	"LimitRange",
	"PriorityClass",
	"PersistentVolume",
	"PersistentVolumeClaim",
	"Deployment",
	"StatefulSet",
	"CronJob",
	"PodDisruptionBudget",
};

static int64_t default_rank(struct str kind)
{
	for (size_t i = 0; i < COUNT_OF(first_kinds); i++)
		if (kind.len && kind.ptr[0] == first_kinds[i][0] && str_is(kind, first_kinds[i]))
			return (int64_t)i - (int64_t)COUNT_OF(first_kinds);
	if (str_is(kind, "MutatingWebhookConfiguration"))
		return 1;
	return str_is(kind, "ValidatingWebhookConfiguration") ? 2 : 0;
}

/* The rank is negative for `first` kinds and positive for `last`. A kind's last mention counts. */
static int64_t rank_of(struct str kind, const struct kind_order *order)
{
	if (!order)
		return default_rank(kind);
	for (size_t i = order->last.count; i-- > 0;)
		if (str_eq(order->last.items[i].text, kind))
			return (int64_t)i + 1;
	for (size_t i = order->first.count; i-- > 0;)
		if (str_eq(order->first.items[i].text, kind))
			return (int64_t)i - (int64_t)order->first.count;
	return 0;
}

/* Compares two strings, each given as `count` pieces, without joining them. */
static int compare_joined(const struct str *a, const struct str *b, size_t count)
{
	struct str left = a[0], right = b[0];
	size_t next_left = 1, next_right = 1;

	for (;;) {
		while (!left.len && next_left < count)
			left = a[next_left++];
		while (!right.len && next_right < count)
			right = b[next_right++];

		size_t common = left.len < right.len ? left.len : right.len;

		if (!common)
			return (left.len > 0) - (right.len > 0);

		int order = memcmp(left.ptr, right.ptr, common);

		if (order)
			return order;
		left = str_skip(left, common);
		right = str_skip(right, common);
	}
}

#define TYPE_PIECES(gvk)                                                                      \
	{                                                                                     \
		str_or((gvk)->group, STR("~G")), STR("_"), str_or((gvk)->version, STR("~V")), \
			STR("_"), str_or((gvk)->kind, STR("~K"))                              \
	}

static int compare_type_names(const struct gvk *a, const struct gvk *b)
{
	const struct str left[] = TYPE_PIECES(a), right[] = TYPE_PIECES(b);

	return compare_joined(left, right, COUNT_OF(left));
}

int gvk_compare_legacy(const struct gvk *a, const struct gvk *b)
{
	if (gvk_eq(a, b))
		return 0;

	int64_t difference = default_rank(a->kind) - default_rank(b->kind);

	return difference ? (int)difference : compare_type_names(a, b);
}

/* Resources are sorted within their type, and types among themselves. */
struct type_group {
	const struct gvk *gvk;
	int64_t rank;
	ARRAY_OF(struct sort_member) members;
	struct type_group *same_kind;
};

struct sort_member {
	struct str key;
	struct resource *resource;
};

static int compare_groups(const void *a, const void *b)
{
	const struct type_group *left = *(struct type_group *const *)a;
	const struct type_group *right = *(struct type_group *const *)b;

	if (left->rank != right->rank)
		return left->rank < right->rank ? -1 : 1;

	int order = compare_type_names(left->gvk, right->gvk);
	bool namespaces =
		str_is(left->gvk->kind, "Namespace") && str_is(right->gvk->kind, "Namespace");

	/* The core Namespace goes before other kinds of that name. */
	return namespaces && (!left->gvk->group.len || !right->gvk->group.len) ? -order : order;
}

static int compare_members(const void *a, const void *b)
{
	const struct sort_member *left = a, *right = b;
	int order = str_compare(left->key, right->key);

	return order ? order : (left->resource->position > right->resource->position ? 1 : -1);
}

static struct str member_key(struct arena *arena, const struct resource_id *id)
{
	struct str pieces[] = {str_or(id->namespace, STR("~X")), str_or(id->name, STR("~N"))};

	return str_join(arena, &(struct str_list){pieces, COUNT_OF(pieces), 0}, STR("|"));
}

void resource_set_sort(struct arena *arena, struct resource_set *set,
		       const struct kind_order *order)
{
	ARRAY_OF(struct type_group *) groups = {0};
	struct map by_kind = {0};
	size_t position = 0;

	if (set->count < 2)
		return;
	ARRAY_EACH(resource, set) {
		const struct resource_id *id = &(*resource)->id;
		void **slot = map_slot(arena, &by_kind, id->gvk.kind);
		struct type_group *group = *slot;

		while (group && !gvk_eq(group->gvk, &id->gvk))
			group = group->same_kind;
		if (!group) {
			group = ARENA_NEW(arena, struct type_group);
			group->gvk = &id->gvk;
			group->rank = rank_of(id->gvk.kind, order);
			group->same_kind = *slot;
			*slot = group;
			ARRAY_PUSH(arena, &groups, group);
		}
		ARRAY_PUSH(arena, &group->members,
			   (struct sort_member){member_key(arena, id), *resource});
	}
	if (groups.count > 1)
		qsort(groups.items, groups.count, sizeof(struct type_group *), compare_groups);
	ARRAY_EACH(each, &groups) {
		struct type_group *group = *each;

		qsort(group->members.items, group->members.count, sizeof(struct sort_member),
		      compare_members);
		ARRAY_EACH(member, &group->members)
			set->items[position++] = member->resource;
	}
	resource_set_reindex(set);
}
