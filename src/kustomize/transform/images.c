/* The `images` transformer. Upstream: api/filters/imagetag, api/internal/image/image.go. */
#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "base/text/regexp.h"
#include "kube/resource/image.h"
#include "kube/resource/spec_walk.h"
#include "kustomize/transform/unmatched.h"

#define TAG_PUNCTUATION "_.{}-"
#define TAG_CHARACTERS "[a-zA-Z0-9" TAG_PUNCTUATION "]*"
#define DIGEST_START "@sha256:"

struct image_field {
	struct resource *resource;
	struct node *node;
};

static bool add_field(struct spec_walk *walk, struct node *node)
{
	struct image_fields *fields = walk->context;

	ARRAY_PUSH(walk->step->arena, fields, (struct image_field){walk->resource, node});
	return node_expect(walk->step->diag, node, NODE_SCALAR, STR("image"));
}

static bool add_container_images(struct spec_walk *walk, const struct field *list)
{
	ITEM_EACH(container, list->value) {
		struct node *image = node_get(*container, STR("image"));

		if (!node_expect(walk->step->diag, *container, NODE_MAP, field_name(list)) ||
		    (image && !add_field(walk, image)))
			return false;
	}
	return true;
}

static bool find_containers(struct spec_walk *walk, const struct node *node)
{
	FIELD_EACH(field, node) {
		if (field->value->kind == NODE_SCALAR)
			continue;
		if (!find_containers(walk, field->value))
			return false;
		if ((str_is(field_name(field), "containers") ||
		     str_is(field_name(field), "initContainers")) &&
		    !add_container_images(walk, field))
			return false;
	}
	ITEM_EACH(item, node)
		if (!find_containers(walk, *item))
			return false;
	return true;
}

/* Most images are found twice, in their list and by a spec, so a `tagSuffix` is added twice. */
bool image_fields_collect(struct transform *transform, const struct field_specs *specs,
			  struct image_fields *fields)
{
	struct spec_walk walk = {.step = transform->step, .visit = add_field, .context = fields};

	ARRAY_EACH(resource, transform->set) {
		if (str_is((*resource)->id.gvk.kind, "CustomResourceDefinition"))
			continue;
		walk.resource = *resource;
		if (!find_containers(&walk, (*resource)->root) ||
		    !spec_walk_all(&walk, *resource, specs))
			return false;
	}
	return true;
}

/* Skips the letters, digits and `punctuation` at the start of `text`. */
static struct str skip_word(struct str text, struct str punctuation)
{
	size_t at = 0;

	while (at < text.len &&
	       (ascii_is_alphanumeric(text.ptr[at]) || str_has_char(punctuation, text.ptr[at])))
		at++;
	return str_skip(text, at);
}

/* A name is a regular expression, but one whose only operator is `.` need not be compiled. */
static bool matches_simple_name(struct str image, struct str name)
{
	uint32_t code = 0;

	for (size_t i = 0; i < name.len; i++) {
		size_t width = name.ptr[i] == '.' ? utf8_decode(image, &code) : 1;

		if (!image.len || !width ||
		    (name.ptr[i] == '.' ? code == '\n' : name.ptr[i] != image.ptr[0]))
			return false;
		image = str_skip(image, width);
	}
	if (str_strip_prefix(&image, STR(":")))
		image = skip_word(image, STR(TAG_PUNCTUATION));
	if (str_strip_prefix(&image, STR(DIGEST_START)))
		image = skip_word(image, STR(TAG_PUNCTUATION));
	return !image.len;
}

static struct str rewrite(struct arena *arena, struct str text,
			  const struct image_settings *settings)
{
	struct image image = image_split(text);

	if (settings->new_name.text.len)
		image.name = settings->new_name.text;
	if (settings->new_tag.text.len || settings->digest.text.len) {
		image.tag = settings->new_tag.text;
		image.digest = settings->digest.text;
	} else if (settings->tag_suffix.text.len) {
		image.tag = str_concat(arena, image.tag, settings->tag_suffix.text);
		image.digest = STR("");
	}

	struct str pieces[] = {image.name, image.tag.len ? STR(":") : STR(""), image.tag,
			       image.digest.len ? STR("@") : STR(""), image.digest};

	return str_join(arena, &(struct str_list){pieces, COUNT_OF(pieces), 0}, STR(""));
}

static struct regexp *compile_name(struct step *step, struct located name)
{
	struct diag ignored = diag_tentative(step->diag);
	struct str pattern = str_format(
		step->arena, "^%.*s(:" TAG_CHARACTERS ")?(" DIGEST_START TAG_CHARACTERS ")?$",
		STR_ARG(name.text));
	struct regexp *regexp = regexp_compile(
		step->arena, &ignored, (struct located){pattern, name.pos}, REGEXP_ANYWHERE);

	if (!regexp) {
		error_at(step->diag, name.pos, "the image name `%.*s` is not a valid pattern",
			 STR_ARG(name.text));
		diag_hint(step->diag, "put a backslash before each of + * ? ( ) [ ] in it");
	}
	return regexp;
}

bool transform_image(struct transform *transform, const struct image_settings *settings,
		     const struct image_fields *fields)
{
	struct step *step = transform->step;
	struct regexp *pattern = NULL;
	struct str_list present = {0};
	bool used = false;

	if (fields->count && skip_word(settings->name.text, STR("./-_:@")).len) {
		pattern = compile_name(step, settings->name);
		if (!pattern)
			return false;
	}
	ARRAY_EACH(field, fields) {
		struct str text = node_text(field->node);
		bool matched = !pattern && matches_simple_name(text, settings->name.text);

		if (pattern && !regexp_match(pattern, step->diag, text, &matched))
			return false;
		if (!matched)
			continue;
		used = true;
		node_set_scalar(step, field->node,
				(struct located){rewrite(step->arena, text, settings)}, TAG_NONE,
				STR("image"));
		resource_set_update(step, transform->set, field->resource);
	}
	if (step->lints && !used)
		ARRAY_EACH(field, fields)
			ARRAY_PUSH(step->arena, &present, image_split(node_text(field->node)).name);
	lint_image(step, settings->name, &present, used);
	return true;
}
