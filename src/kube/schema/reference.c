#include "kube/schema/reference.h"

#include "base/core/ascii.h"

#define DANGLING_RULE "dangling-ref"
#define QUANTITY "io.k8s.apimachinery.pkg.api.resource.Quantity"

/* Where a reference points: a definition, and the JSON pointer that goes on from there. */
struct ref_target {
	struct str definition;
	struct str within;
};

/* Takes the next token off a JSON pointer, undoing its escapes and those of a URL. */
static struct str take_token(struct arena *arena, struct str *pointer)
{
	struct str token;

	str_cut(*pointer, '/', &token, pointer);
	if (!str_has_char(token, '~') && !str_has_char(token, '%'))
		return token;

	char *plain = arena_alloc(arena, token.len);
	size_t len = 0;

	while (token.len) {
		if (str_strip_prefix(&token, STR("~0"))) {
			plain[len++] = '~';
		} else if (str_strip_prefix(&token, STR("~1"))) {
			plain[len++] = '/';
		} else if (token.ptr[0] == '%' && token.len > 2 &&
			   ascii_hex_value(token.ptr[1]) >= 0 &&
			   ascii_hex_value(token.ptr[2]) >= 0) {
			plain[len++] = (char)(ascii_hex_value(token.ptr[1]) << 4 |
					      ascii_hex_value(token.ptr[2]));
			token = str_skip(token, 3);
		} else {
			plain[len++] = token.ptr[0];
			token = str_skip(token, 1);
		}
	}
	return (struct str){plain, len};
}

/* Like kustomize, this ignores any file or URL before the `#`. */
static bool parse_reference(struct arena *arena, struct str ref, struct ref_target *target)
{
	size_t fragment = str_find_char(ref, '#');

	if (fragment == STR_NOT_FOUND)
		return false;
	target->within = str_skip(ref, fragment);
	if (!str_strip_prefix(&target->within, STR(DEFINITIONS_POINTER)))
		return false;
	target->definition = take_token(arena, &target->within);
	return true;
}

static const struct declared_schema *
descend(struct arena *arena, const struct declared_schema *declared, struct str pointer)
{
	while (declared && pointer.len) {
		struct str keyword = take_token(arena, &pointer);

		if (str_is(keyword, "items"))
			declared = declared->items;
		else if (str_is(keyword, "additionalProperties"))
			declared = declared->other_fields;
		else if (str_is(keyword, "properties"))
			declared = declared_schema_property(declared, take_token(arena, &pointer));
		else
			declared = NULL;
	}
	return declared;
}

static struct definition *builtin_definition(struct schema_store *store, enum builtin_id id,
					     struct str name)
{
	const struct builtin_definition *row = builtin_find_definition(id, name);

	if (!row)
		return NULL;

	struct definition *definition = layer_find_definition(&store->builtins[id], name);

	if (!definition) {
		definition =
			layer_add_definition(&store->builtins[id], builtin_bytes_at(row->name));
		definition->encoded = builtin_bytes_at(row->encoded);
	}
	return definition;
}

static const struct declared_schema *decode(struct schema_store *store, struct layer *layer,
					    struct definition *definition)
{
	store->decoded_count += !definition->declared;
	return layer_decode(layer, definition, &store->scratch);
}

/* Gathers from `latest` and the definitions it overrides. Returns whether any has `within`. */
static bool gather_from(struct gathering *gathering, struct layer *layer,
			const struct user_layer *origin, struct definition *latest,
			struct str within)
{
	bool found = false;

	for (struct definition *each = latest; each; each = each->earlier) {
		const struct declared_schema *declared = descend(
			&gathering->arena, decode(gathering->schemas->store, layer, each), within);

		if (declared) {
			gather_part(gathering, (struct part){declared, origin});
			found = true;
		}
	}
	return found;
}

/* Of the file's definition and the built-in one, kustomize keeps the one that it loaded last. */
static struct part last_loaded(const struct schemas *schemas, struct definition *of_file,
			       struct str built_in_name)
{
	struct schema_store *store = schemas->store;
	const struct user_layer *file = schemas->id.lowest;
	struct definition *built_in =
		schemas->id.precedence == FILE_ALONE
			? NULL
			: builtin_definition(store, BUILTIN_DEFAULT, built_in_name);

	if (built_in && (!of_file || schemas->id.precedence == BUILT_IN_OVER_FILE))
		return (struct part){decode(store, &store->builtins[BUILTIN_DEFAULT], built_in)};
	return (struct part){of_file ? decode(store, file->layer, of_file) : NULL, file};
}

static bool gather_target_as_kustomize(struct gathering *gathering, struct ref_target target)
{
	const struct user_layer *file = gathering->schemas->id.lowest;
	struct part part =
		last_loaded(gathering->schemas,
			    file ? layer_find_definition(file->layer, target.definition) : NULL,
			    target.definition);

	part.declared = descend(&gathering->arena, part.declared, target.within);
	if (part.declared)
		gather_part(gathering, part);
	return part.declared != NULL;
}

/* kustomize follows no $ref at the top of a type, and keeps its own schema of a Kustomization. */
static void gather_type_as_kustomize(struct gathering *gathering, struct schema_type_name name)
{
	struct schema_store *store = gathering->schemas->store;
	const struct user_layer *file = gathering->schemas->id.lowest;
	const struct layer_type *of_file = file ? layer_find_type(file->layer, name) : NULL;
	const struct builtin_type *built_in = builtin_find_type(BUILTIN_DEFAULT, name);
	const struct builtin_type *own = builtin_find_type(BUILTIN_KUSTOMIZATION, name);

	if (own) {
		gather_from(gathering, &store->builtins[BUILTIN_KUSTOMIZATION], NULL,
			    builtin_definition(store, BUILTIN_KUSTOMIZATION,
					       builtin_bytes_at(own->definition)),
			    STR(""));
		return;
	}

	struct part part = last_loaded(
		gathering->schemas, of_file && of_file->latest ? of_file->latest->definition : NULL,
		built_in ? builtin_bytes_at(built_in->definition) : STR(""));

	if (part.declared)
		ARRAY_PUSH(&gathering->arena, &gathering->parts, part);
}

/* Returns whether any layer has the target. One that was followed before counts as found. */
static bool gather_target(struct gathering *gathering, struct ref_target target)
{
	const struct schemas *schemas = gathering->schemas;
	struct str key = target.within.len
				 ? str_format(&gathering->arena, "%.*s#%.*s",
					      STR_ARG(target.definition), STR_ARG(target.within))
				 : target.definition;
	bool found = false;

	if (!map_add_key(&gathering->arena, &gathering->followed, key))
		return true;
	gathering->is_quantity |= str_is(key, QUANTITY);
	if (schemas->id.precedence != LAYERS_COMBINE)
		return gather_target_as_kustomize(gathering, target);

	struct user_layers users = stack_user_layers(&gathering->arena, schemas);

	ARRAY_EACH(user, &users) {
		struct layer *layer = (*user)->layer;

		found |=
			gather_from(gathering, layer, *user,
				    layer_find_definition(layer, target.definition), target.within);
	}
	for (size_t i = 0; i < schemas->builtin_count; i++) {
		enum builtin_id id = schemas->builtins[i];

		found |= gather_from(gathering, &schemas->store->builtins[id], NULL,
				     builtin_definition(schemas->store, id, target.definition),
				     target.within);
	}
	return found;
}

void gather_part(struct gathering *gathering, struct part part)
{
	struct ref_target target;

	if (!part.declared->ref.len) {
		ARRAY_PUSH(&gathering->arena, &gathering->parts, part);
		return;
	}
	gathering->depth++;

	bool found = gathering->depth <= LIMIT_SCHEMA_NESTING &&
		     parse_reference(&gathering->arena, part.declared->ref, &target) &&
		     gather_target(gathering, target);

	gathering->depth--;
	/* A target that exists but gives no part is in a cycle of nested references. */
	if ((!found || !gathering->parts.count) && !gathering->dangling.declared)
		gathering->dangling = part;
}

void gather_definition(struct gathering *gathering, struct str name)
{
	gather_target(gathering, (struct ref_target){name});
}

void gather_type(struct gathering *gathering, struct schema_type_name name)
{
	const struct schemas *schemas = gathering->schemas;
	struct user_layers users = stack_user_layers(&gathering->arena, schemas);

	if (schemas->id.precedence != LAYERS_COMBINE) {
		gather_type_as_kustomize(gathering, name);
		return;
	}
	ARRAY_EACH(user, &users) {
		const struct layer_type *type = layer_find_type((*user)->layer, name);

		for (const struct binding *each = type ? type->latest : NULL; each;
		     each = each->earlier_of_type)
			gather_definition(gathering, each->definition->name);
	}
	for (size_t i = 0; i < schemas->builtin_count; i++) {
		const struct builtin_type *type = builtin_find_type(schemas->builtins[i], name);

		if (type && type->definition.len)
			gather_definition(gathering, builtin_bytes_at(type->definition));
	}
}

/* A binary file and the CRDs of a build have no line to show, so messages name the file themselves.
 */
static struct pos pos_in(const struct user_layer *user, uint32_t offset)
{
	return user->layer->encoding == ENCODING_PROTOBUF || !user->file.text.len
		       ? NO_POS
		       : (struct pos){&user->file, offset};
}

void reference_warn_dangling(struct diag *diag, struct part part)
{
	if (!part.origin)
		return;

	struct pos pos = pos_in(part.origin, part.declared->ref_offset);
	struct str message =
		str_format(diag->arena, "no schema defines %.*s, which %.*s refers to",
			   STR_ARG(part.declared->ref), STR_ARG(part.origin->file.path));

	for (const struct diagnostic *each = diag->first; each; each = each->next)
		if (str_eq(each->message, message))
			return;
	warning_at(diag, DANGLING_RULE, pos, "%.*s", STR_ARG(message));
	diag_hint(diag, "without that definition, a patch replaces the lists in this field whole");
}

/* Returns the definition that `alias` refers to if that too is only a reference, or else NULL. */
static struct definition *next_alias(struct arena *arena, const struct user_layer *lowest,
				     const struct definition *alias)
{
	struct definition *uppermost = NULL;
	struct ref_target target;

	if (!parse_reference(arena, alias->alias, &target) || target.within.len)
		return NULL;
	for (const struct user_layer *user = lowest; user; user = user->above) {
		struct definition *found = layer_find_definition(user->layer, target.definition);

		if (found)
			uppermost = found;
	}
	return uppermost && uppermost->alias.len ? uppermost : NULL;
}

/* `reached_from` maps a name to the first `start` that reached it, so no chain is walked twice. */
static bool leads_into_cycle(struct arena *arena, const struct user_layer *user,
			     struct map *reached_from, struct definition *start)
{
	for (const struct definition *each = next_alias(arena, user, start); each;
	     each = next_alias(arena, user, each)) {
		void **first_start = map_slot(arena, reached_from, each->name);

		if (*first_start)
			return *first_start == start;
		*first_start = start;
	}
	return false;
}

bool reference_check_cycles(const struct user_layer *user, struct diag *diag)
{
	struct map reached_from = {0};

	ARRAY_EACH(each, &user->layer->definitions)
		if (leads_into_cycle(diag->arena, user, &reached_from, *each))
			return error_at(diag, pos_in(user, (*each)->offset),
					"the $ref of definition `%.*s` in %.*s leads into a cycle",
					STR_ARG((*each)->name), STR_ARG(user->file.path));
	return true;
}
