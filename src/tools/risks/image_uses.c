/* It goes by the names of fields, so it finds images in custom resources and in a chart's values.
 */
#include "tools/risks/image_uses.h"

#include "base/core/buf.h"
#include "kube/secret/secret.h"
#include "tools/risks/parts.h"

struct finder {
	struct arena *arena;
	struct buf place;
	struct image_uses uses;
};

static const struct node *either(const struct node *map, const char *name, const char *other)
{
	const struct node *first = node_at(map, name);

	return node_value(first).len ? first : node_at(map, other);
}

static struct str join_parts(struct arena *arena, struct image_parts parts)
{
	struct str registry = node_value(parts.registry), name = node_value(parts.name);
	struct str tag = node_value(parts.tag), digest = node_value(parts.digest);

	str_strip_suffix(&registry, STR("/"));
	str_strip_prefix(&name, STR("oci://"));
	return str_format(arena, "%.*s%s%.*s%s%.*s%s%.*s", STR_ARG(registry),
			  registry.len ? "/" : "", STR_ARG(name), tag.len ? ":" : "", STR_ARG(tag),
			  digest.len ? "@" : "", STR_ARG(digest));
}

/* A password may stand before the host. */
static bool has_credentials(struct str image)
{
	size_t at = str_find_char(image, '@'), slash = str_find_last_char(image, '/');

	return slash != STR_NOT_FOUND && at < slash;
}

bool image_use_is_secret(const struct image_use *use)
{
	return !secret_may_quote(use->parts.registry) || !secret_may_quote(use->parts.name) ||
	       !secret_may_quote(use->parts.tag) || !secret_may_quote(use->parts.digest) ||
	       has_credentials(use->image);
}

static void add_use(struct finder *finder, struct image_parts parts, const struct node *container)
{
	struct image_use use = {join_parts(finder->arena, parts), parts, container};

	if (!node_value(parts.name).len && !node_value(parts.tag).len &&
	    !node_value(parts.digest).len)
		return;
	/* An `image` may also be the address of a picture, or a pattern in a policy. */
	if (str_contains(use.image, STR("://")) || str_has_char(use.image, '\n') ||
	    str_has_char(node_text(parts.name), '*'))
		return;
	use.place = str_copy(finder->arena, buf_str(&finder->place));
	ARRAY_PUSH(finder->arena, &finder->uses, use);
}

static bool names_an_image(struct str field)
{
	return str_is(field, "image") || str_is(field, "imageName") ||
	       str_ends_with(field, STR("Image"));
}

static void read_image(struct finder *finder, const struct node *holder, const struct field *field,
		       const struct node *container)
{
	const struct node *value = field->value;
	bool is_main = !str_ends_with(field_name(field), STR("Image"));
	struct image_parts parts = {node_at(value, "registry"), either(value, "repository", "name"),
				    either(value, "tag", "version"),
				    either(value, "digest", "sha")};

	if (node_is_string(value))
		parts = (struct image_parts){
			.name = value, .tag = is_main ? either(holder, "tag", "imageTag") : NULL};
	else if (!parts.name)
		parts.name = either(value, "reference", "repo");
	add_use(finder, parts, is_main ? container : &field->key);
}

/* Gives NULL for the keys that say nothing about whose image is in them. */
static const struct node *container_under(const struct field *field)
{
	struct str name = field_name(field);

	return str_is(name, "spec") || str_is(name, "values") || str_is(name, "valuesObject")
		       ? NULL
		       : &field->key;
}

static void find_in(struct finder *finder, const struct node *node, const struct node *container)
{
	size_t length = finder->place.len;

	ITEM_EACH(item, node) {
		const struct node *name = node_get(*item, STR("name"));

		buf_add_char(&finder->place, '[');
		buf_add(&finder->place, node_value(name));
		find_in(finder, *item, node_value(name).len ? name : container);
		finder->place.len = length;
	}
	FIELD_EACH(field, node) {
		size_t count = finder->uses.count;

		buf_add_char(&finder->place, '.');
		buf_add(&finder->place, field_name(field));
		if (names_an_image(field_name(field)))
			read_image(finder, node, field, container);
		if (count == finder->uses.count && !node_is_scalar(field->value))
			find_in(finder, field->value, container_under(field));
		finder->place.len = length;
	}
}

static void add_chart(struct finder *finder, const struct node *source)
{
	struct image_parts parts = {.name = node_at(source, "chart"),
				    .tag = either(source, "version", "targetRevision")};

	if (node_is_scalar(parts.name))
		add_use(finder, parts, node_new_quoted(finder->arena, STR("chart"), NO_POS));
}

static void find_charts(struct finder *finder, const struct resource *resource)
{
	const struct node *spec = node_at(resource->root, "spec");

	if (resource_is(resource, "helm.toolkit.fluxcd.io", "HelmRelease")) {
		add_chart(finder, node_at(spec, "chart.spec"));
	} else if (str_is(resource->id.gvk.kind, "HelmChart")) {
		add_chart(finder, spec);
	} else if (resource_is(resource, "source.toolkit.fluxcd.io", "OCIRepository")) {
		add_use(finder,
			(struct image_parts){NULL, node_at(spec, "url"),
					     either(spec, "ref.semver", "ref.tag"),
					     node_at(spec, "ref.digest")},
			NULL);
	} else if (str_is(resource->id.gvk.group, "argoproj.io")) {
		if (str_is(resource->id.gvk.kind, "ApplicationSet"))
			spec = node_at(spec, "template.spec");

		const struct node *sources = node_at(spec, "sources");

		add_chart(finder, node_at(spec, "source"));
		ITEM_EACH(source, sources)
			add_chart(finder, *source);
	}
}

struct image_uses find_image_uses(struct arena *arena, const struct resource *resource)
{
	struct finder finder = {arena};

	if (!resource || resource_is(resource, CRD_TYPE))
		return finder.uses;
	find_charts(&finder, resource);
	find_in(&finder,
		node_at(resource->root,
			resource_is(resource, "", "PodTemplate") ? "template" : "spec"),
		NULL);
	buf_release(&finder.place);
	return finder.uses;
}
