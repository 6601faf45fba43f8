/* The `images` transformer. Upstream: api/filters/imagetag, api/internal/image/image.go. */
#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "base/text/regexp.h"
#include "kube/resource/image.h"
#include "kube/secret/secret.h"
#include "kustomize/transform/image_index.h"
#include "kustomize/transform/unmatched.h"

#define TAG_CHARACTERS "[a-zA-Z0-9_.{}-]*"
#define DIGEST_START "@sha256:"

static bool is_tag_character(char c)
{
	return ascii_is_alphanumeric(c) || c == '_' || c == '.' || c == '{' || c == '}' || c == '-';
}

static struct str skip_tag(struct str text)
{
	size_t at = 0;

	while (at < text.len && is_tag_character(text.ptr[at]))
		at++;
	return str_skip(text, at);
}

static bool is_simple_name(struct str name)
{
	for (size_t i = 0; i < name.len; i++) {
		char c = name.ptr[i];

		if (!ascii_is_alphanumeric(c) && c != '.' && c != '/' && c != '-' && c != '_' &&
		    c != ':' && c != '@')
			return false;
	}
	return true;
}

/* A name is a regular expression, but one whose only operator is `.` need not be compiled. */
static bool matches_simple_name(struct str image, struct str name)
{
	uint32_t code = 0;
	size_t same = str_common_length(image, name);

	image = str_skip(image, same);
	for (size_t i = same; i < name.len; i++) {
		size_t width = name.ptr[i] == '.' ? utf8_decode(image, &code) : 1;

		if (!image.len || !width ||
		    (name.ptr[i] == '.' ? code == '\n' : name.ptr[i] != image.ptr[0]))
			return false;
		image = str_skip(image, width);
	}
	if (str_strip_prefix(&image, STR(":")))
		image = skip_tag(image);
	if (str_strip_prefix(&image, STR(DIGEST_START)))
		image = skip_tag(image);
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

/* The new text keeps parts of the old, so it is secret if that was, or if a new part is. */
static void set_image(struct step *step, struct node *field, const struct image_settings *settings)
{
	struct str text = rewrite(step->arena, node_text(field), settings);
	bool is_secret = secret_has_mark(field) || secret_marks_setting(settings->new_name) ||
			 secret_marks_setting(settings->new_tag) ||
			 secret_marks_setting(settings->digest);

	node_set_scalar(step, field, (struct located){text}, TAG_NONE, STR("image"));
	if (is_secret)
		secret_mark(step->arena, field);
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

bool transform_image(struct transform *transform, const struct image_settings *settings)
{
	struct step *step = transform->step;
	struct image_index *index = transform->set->images;
	struct str name = settings->name.text;
	struct regexp *pattern = NULL;
	bool used = false;

	if (!is_simple_name(name) && !image_index_is_empty(index)) {
		pattern = compile_name(step, settings->name);
		if (!pattern)
			return false;
	}

	struct image_fields fields = pattern ? image_index_find_pattern(step->arena, index, pattern)
					     : image_index_find_name(step->arena, index, name);

	ARRAY_EACH(field, &fields) {
		struct str text = node_text((*field)->node);
		bool matched = !pattern && matches_simple_name(text, name);

		if (pattern && !regexp_match(pattern, step->diag, text, &matched))
			return false;
		if (!matched)
			continue;
		used = true;
		set_image(step, (*field)->node, settings);
		resource_set_update(step, transform->set, (*field)->resource);
	}
	image_index_rekey(step->arena, index, &fields);
	lint_image(transform, settings->name, used);
	return true;
}
