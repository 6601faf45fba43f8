#include "kustomize/transform/vars.h"

#include <math.h>

#include "base/core/buf.h"
#include "base/core/limits.h"
#include "base/core/utf8.h"
#include "base/text/base64.h"
#include "kube/resource/build_state.h"
#include "kube/resource/field_path.h"
#include "kube/resource/spec_walk.h"
#include "kube/secret/secret.h"
#include "yaml/tree/scalar.h"

struct var_value {
	const struct resource *holder;
	bool is_scalar, is_secret, used;
	struct pos pos;
	enum node_tag tag;
	struct str whole; /* for a scalar that is only `$(NAME)` */
	struct str in_text; /* for `$(NAME)` within a longer text */
};

bool var_set_add(struct step *step, struct var_set *vars, const struct var_settings *var)
{
	void **slot = map_slot(step->arena, &vars->by_name, var->name.text);
	const struct var_settings *earlier = *slot;

	if (earlier) {
		error_at(step->diag, var->pos, "the var `%.*s` is declared twice in this build",
			 STR_ARG(var->name.text));
		return error_related(step->diag, earlier->pos, "it is first declared here");
	}
	*slot = (void *)var;
	ARRAY_PUSH(step->arena, vars, var);
	return true;
}

static struct gvk type_of(const struct var_object *object)
{
	struct gvk type = {object->group.text, object->version.text, object->kind.text};
	struct gvk given = gvk_from(object->api_version.text, type.kind);

	if (!object->api_version.text.len || str_has_char(given.version, '/'))
		return type;
	if (!str_has_char(object->api_version.text, '/'))
		given.group = type.group;
	return given;
}

/* A var with no namespace matches in any. */
static bool id_matches(struct resource_id id, struct resource_id wanted)
{
	if (!wanted.namespace.len) {
		id.namespace = STR("");
		id.cluster_scoped = false;
	}
	return id_eq(&id, &wanted);
}

static bool has_matching_id(const struct resource *resource, struct resource_id wanted)
{
	for (const struct history *entry = resource->state.history; entry; entry = entry->older)
		if (id_matches(resource_past_id(resource, entry), wanted))
			return true;
	return id_matches(resource->id, wanted);
}

bool var_bind(struct step *step, struct resource_set *set, const struct var_settings *var)
{
	struct resource_id wanted = {.gvk = type_of(&var->object),
				     .name = var->object.name.text,
				     .namespace = var->object.namespace.text};
	struct resource_list named = resource_set_named(step, set, wanted.name);
	struct resource *found = NULL;

	ARRAY_EACH(resource, &named) {
		if (!has_matching_id(*resource, wanted))
			continue;
		if (found)
			return error_at(step->diag, var->pos,
					"the var `%.*s` matches both %.*s and %.*s",
					STR_ARG(var->name.text),
					STR_ARG(id_describe(step->arena, &found->id)),
					STR_ARG(id_describe(step->arena, &(*resource)->id)));
		found = *resource;
	}
	if (found)
		found->vars = name_chain_push(step->arena, found->vars, var->name.text);
	return true;
}

/* A var's path may also write an index as `ports[0]`. */
static struct str_list split_path(struct arena *arena, struct str path)
{
	struct str_list dotted = field_path_split(arena, path), parts = {0};

	ARRAY_EACH(part, &dotted) {
		size_t open = str_find_last_char(*part, '[');
		struct str index = open == STR_NOT_FOUND ? STR("") : str_skip(*part, open + 1);
		int64_t number;

		if (!str_strip_suffix(&index, STR("]")) || !str_to_int(index, &number) ||
		    index.ptr[0] == '-' || index.ptr[0] == '+') {
			ARRAY_PUSH(arena, &parts, *part);
			continue;
		}
		ARRAY_PUSH(arena, &parts, str_slice(*part, 0, open));
		ARRAY_PUSH(arena, &parts, index);
	}
	return parts;
}

/* Numbers are parsed as Go parses them, in decimal, and formatted again. */
static bool format_value(struct arena *arena, const struct node *field, struct var_value *value)
{
	struct str text = node_text(field);
	int64_t integer;
	double real;
	bool truth;

	value->is_scalar = node_is_scalar(field);
	value->pos = node_pos(field);
	value->tag = field->tag;
	if (field->tag == TAG_INT) {
		if (!str_to_int(text, &integer))
			return false;
		text = str_format(arena, "%lld", (long long)integer);
	} else if (field->tag == TAG_BOOL) {
		if (!scalar_to_bool(text, &truth))
			return false;
		text = truth ? STR("true") : STR("false");
	} else if (field->tag == TAG_FLOAT) {
		if (str_has_char(text, '_') || !scalar_to_float(text, &real) || !isfinite(real))
			return false;
		value->whole = float_format_positional(arena, real);
		value->in_text = float_format_general(arena, real);
		return true;
	} else {
		value->tag = TAG_STR;
	}
	value->whole = value->in_text = text;
	return true;
}

static bool read_value(const struct step *outer, const struct var_settings *var,
		       struct var_value *value)
{
	struct step step = *outer;
	struct str path = str_or(var->field.field_path.text, STR("metadata.name"));
	struct path_request request = {.parts = split_path(step.arena, path)};
	struct node *field;

	step.pos = var->pos;
	if (!value || !value->holder)
		return error_at(step.diag, var->pos,
				"the var `%.*s` refers to %.*s `%.*s`, which is not in the build",
				STR_ARG(var->name.text), STR_ARG(var->object.kind.text),
				STR_ARG(var->object.name.text));

	struct node *root = build_state_view(&step, value->holder, build_state_is_mentioned(path));

	if (!root || !field_path_get(&step, root, &request, &field))
		return false;
	if (!field || !format_value(step.arena, field, value))
		return error_at(step.diag, var->pos, "%.*s has no %s at `%.*s` for the var `%.*s`",
				STR_ARG(id_describe(step.arena, &value->holder->id)),
				field ? "decimal number" : "value", STR_ARG(path),
				STR_ARG(var->name.text));
	secret_mark_source(step.arena, value->holder, &request.parts, field);
	value->is_secret = secret_is_marked(field);
	return true;
}

/* Looks up a var that `scalar` names, and marks it as used. NULL if it has no scalar value. */
static struct var_value *use_var(struct step *step, const struct map *values, struct str name,
				 struct node *scalar)
{
	struct var_value *value = map_get(values, name);

	if (!value || !value->is_scalar)
		return NULL;
	value->used = true;
	step_copy_from(step, value->pos);
	if (value->is_secret)
		secret_mark(step->arena, scalar);
	return value;
}

/*
 * Upstream takes the byte after a lone `$` for a whole character, which corrupts a multi-byte one.
 * See tryReadVariableName in api/filters/refvar/expand.go.
 */
static void widen_first_byte(struct buf *out, struct str *text)
{
	char encoded[UTF8_MAX_WIDTH];

	if (!text->len || (unsigned char)text->ptr[0] < 0x80)
		return;
	buf_add(out, (struct str){encoded, utf8_encode((unsigned char)text->ptr[0], encoded)});
	*text = str_skip(*text, 1);
}

static bool expand_text(struct step *step, const struct map *values, struct node *scalar,
			struct str *expanded)
{
	struct buf out = {0};
	struct str text = node_text(scalar), before, name, after;
	bool may_close = true;

	while (str_cut(text, '$', &before, &text)) {
		buf_add(&out, before);
		if (may_close && str_starts_with(text, STR("(")))
			may_close = str_cut(str_skip(text, 1), ')', &name, &after);
		if (may_close && str_starts_with(text, STR("("))) {
			const struct var_value *value = use_var(step, values, name, scalar);

			if (value && out.len + value->in_text.len > LIMIT_FILE_BYTES) {
				buf_release(&out);
				return error_at(
					step->diag, node_pos(scalar),
					"with its vars this value passes the limit of %d MB",
					LIMIT_FILE_BYTES / MEGABYTE);
			}
			if (value)
				buf_add(&out, value->in_text);
			else
				buf_add(&out,
					(struct str){text.ptr - 1, name.len + sizeof("$()") - 1});
			text = after;
		} else {
			buf_add_char(&out, '$');
			if (!str_strip_prefix(&text, STR("$")))
				widen_first_byte(&out, &text);
		}
	}
	buf_add(&out, before);
	*expanded = buf_finish(&out, step->arena);
	return true;
}

static bool expand_scalar(struct spec_walk *walk, struct node *scalar)
{
	struct step step = *walk->step;
	struct str text = node_text(scalar), name = text;

	if (!node_is_string(scalar))
		return true;
	scalar->tag = TAG_STR;
	scalar->style = STYLE_PLAIN;
	scalar->tagged = false;
	if (!str_has_char(text, '$'))
		return true;

	bool is_whole = str_strip_prefix(&name, STR("$(")) && str_strip_suffix(&name, STR(")")) &&
			!str_has_char(name, ')');
	const struct var_value *whole =
		is_whole ? use_var(&step, walk->context, name, scalar) : NULL;

	if (whole) {
		scalar->tag = whole->tag;
		text = whole->whole;
	} else if (!expand_text(&step, walk->context, scalar, &text)) {
		return false;
	}
	/* go-yaml stores such text as binary, and upstream then calls that a string. */
	if (!utf8_is_valid(text))
		text = base64_encode_lines(step.arena, text);
	if (!str_eq(text, node_text(scalar)))
		node_set_text(&step, scalar, (struct located){text, node_pos(scalar)});
	return true;
}

static bool expect_string(const struct spec_walk *walk, const struct node *node)
{
	struct diag *diag = walk->step->diag;

	if (node_is_string(node))
		return true;
	error_at(diag, node_pos(node), "vars need strings in `%.*s`, but this is %s",
		 STR_ARG(walk->spec->path), node_kind_name(node));
	return node_is_scalar(node) && error_hint(diag, "quote this value");
}

static bool expand_field(struct spec_walk *walk, struct node *field)
{
	FIELD_EACH(entry, field)
		if (!expect_string(walk, &entry->key) || !expand_scalar(walk, entry->value))
			return false;
	ITEM_EACH(item, field)
		if (!expect_string(walk, *item) || !expand_scalar(walk, *item))
			return false;
	return expand_scalar(walk, field);
}

bool transform_vars(struct transform *transform, const struct var_set *vars,
		    const struct field_specs *specs)
{
	struct step *step = transform->step;
	struct map values = {0};
	struct spec_walk walk = {.step = step, .visit = expand_field, .context = &values};
	bool is_partial = load_is_partial(transform->load);

	if (!vars->count)
		return true;
	ARRAY_EACH(resource, transform->set) {
		for (const struct name_chain *var = (*resource)->vars; var; var = var->older) {
			struct var_value value = {.holder = *resource};

			if (!map_get(&values, var->name))
				map_put(step->arena, &values, var->name,
					arena_copy(step->arena, &value, sizeof(value)));
		}
	}
	ARRAY_EACH(var, vars) {
		struct var_value *value = map_get(&values, (*var)->name.text);

		if ((value || !is_partial) && !read_value(step, *var, value))
			return false;
	}
	ARRAY_EACH(resource, transform->set) {
		if (!spec_walk_all(&walk, *resource, specs))
			return false;
		resource_set_update(step, transform->set, *resource);
	}
	ARRAY_EACH(var, vars)
		if (!is_partial && !((struct var_value *)map_get(&values, (*var)->name.text))->used)
			diag_add(step->diag, SEVERITY_DEPRECATION, "var-unused", (*var)->pos,
				 "the var `%.*s` is never used", STR_ARG((*var)->name.text));
	return true;
}
