#include "tools/risks/parts.h"

#include "base/core/buf.h"
#include "kube/secret/secret.h"

enum { FEW = 4 };

void add_risk(struct assessment *assessment, enum risk_kind kind, const struct resource *resource,
	      const char *format, ...)
{
	struct arena *arena = assessment->arena;
	va_list args;

	va_start(args, format);

	struct risk risk = {kind, resource_label(arena, resource),
			    str_vformat(arena, format, args)};

	va_end(args);
	ARRAY_PUSH(arena, &assessment->risks, risk);
}

struct str resource_label(struct arena *arena, const struct resource *resource)
{
	const struct resource_id *id = &resource->id;
	struct str namespace =
		id->cluster_scoped ? STR("") : shown(node_at(resource->root, "metadata.namespace"));

	return str_format(arena, "%.*s %.*s%s%.*s", STR_ARG(id->gvk.kind), STR_ARG(namespace),
			  namespace.len ? "/" : "",
			  STR_ARG(shown(node_at(resource->root, "metadata.name"))));
}

struct str shown(const struct node *node)
{
	return secret_may_quote(node) ? node_value(node) : STR("...");
}

struct str first_few(struct arena *arena, const struct str_list *items)
{
	struct buf text = {0};

	for (size_t i = 0; i < items->count && i < FEW; i++)
		buf_printf(&text, "%s%.*s", i ? ", " : "", STR_ARG(items->items[i]));
	if (items->count > FEW)
		buf_printf(&text, " and %zu more", items->count - FEW);
	return buf_finish(&text, arena);
}

const struct node *node_at(const struct node *node, const char *path)
{
	for (struct str rest = str_from(path), name; rest.len;) {
		str_cut(rest, '.', &name, &rest);
		node = node_get(node, name);
	}
	return node;
}
