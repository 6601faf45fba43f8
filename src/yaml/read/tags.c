#include "yaml/read/tags.h"

#include "base/text/base64.h"
#include "yaml/tree/scalar.h"

static const char *const core_spellings[TAG_OTHER] = {
	[TAG_STR] = "!!str",	   [TAG_NULL] = "!!null",   [TAG_BOOL] = "!!bool",
	[TAG_INT] = "!!int",	   [TAG_FLOAT] = "!!float", [TAG_TIME] = "!!timestamp",
	[TAG_BINARY] = "!!binary", [TAG_MERGE] = "!!merge",
};

enum node_tag tag_of_core_name(struct str name)
{
	for (enum node_tag tag = TAG_STR; tag < TAG_OTHER; tag++)
		if (str_is(name, core_spellings[tag] + strlen("!!")))
			return tag;
	return TAG_OTHER;
}

struct str tag_core_spelling(enum node_tag tag)
{
	return str_from(core_spellings[tag == TAG_OTHER ? TAG_STR : tag]);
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

bool tag_apply(struct arena *arena, struct diag *diag, enum yaml_dialect dialect,
	       struct node *scalar, const char *spelling)
{
	struct str name = str_from(spelling);
	enum node_tag tag =
		str_strip_prefix(&name, STR(CORE_TAG_PREFIX)) ? tag_of_core_name(name) : TAG_OTHER;

	if (dialect == DIALECT_V2)
		return apply_to_setting(arena, diag, scalar, tag);
	if (strcmp(spelling, "!") != 0) {
		scalar->tag = tag;
		scalar->tagged = true;
	}
	return true;
}
