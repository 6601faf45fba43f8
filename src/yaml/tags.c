#include "yaml/tags.h"

#include "util/base64.h"
#include "util/memory.h"
#include "yaml/scalar.h"

static enum node_tag tag_named(struct str name)
{
	static const struct {
		const char *name;
		enum node_tag tag;
	} core_tags[] = {
		{"str", TAG_STR},     {"null", TAG_NULL},     {"bool", TAG_BOOL},
		{"int", TAG_INT},     {"float", TAG_FLOAT},   {"timestamp", TAG_TIME},
		{"merge", TAG_MERGE}, {"binary", TAG_BINARY},
	};

	if (str_strip_prefix(&name, STR("tag:yaml.org,2002:")))
		for (size_t i = 0; i < COUNT_OF(core_tags); i++)
			if (str_is(name, core_tags[i].name))
				return core_tags[i].tag;
	return TAG_OTHER;
}

static bool apply_to_setting(struct arena *arena, struct diag *diag, struct node *scalar,
			     enum node_tag tag)
{
	struct str text = node_text(scalar);
	enum node_tag plain = tag == TAG_TIME ? scalar_resolve(text) : scalar_resolve_setting(text);

	scalar->tag = TAG_STR;
	if (tag == TAG_BINARY) {
		if (!base64_decode(arena, text, &text))
			return error_at(diag, node_pos(scalar), "a !!binary value must be base64");
		*scalar = node_scalar(text, TAG_STR, node_pos(scalar));
		return true;
	}
	if (tag == TAG_STR || tag == TAG_OTHER)
		return true;
	if (tag != plain && tag != TAG_MERGE && !(tag == TAG_FLOAT && plain == TAG_INT))
		return error_at(diag, node_pos(scalar), "the value does not fit its tag");
	if (tag != TAG_TIME)
		scalar->tag = tag;
	return true;
}

bool tag_apply(struct arena *arena, struct diag *diag, enum dialect dialect, struct node *scalar,
	       const char *tag)
{
	if (dialect == DIALECT_SETTINGS)
		return apply_to_setting(arena, diag, scalar, tag_named(str_from(tag)));
	if (strcmp(tag, "!") != 0) {
		scalar->tag = tag_named(str_from(tag));
		scalar->tagged = true;
	}
	return true;
}
