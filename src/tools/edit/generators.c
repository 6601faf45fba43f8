/* Upstream: kustomize/commands/internal/util/configmapSecretFlagsAndArgs.go and its callers. */
#include "tools/edit/generators.h"

#include "base/core/map.h"
#include "kustomize/generate/generate.h"
#include "tools/edit/lists.h"

static struct generator_list *list_of(const struct editor *editor, enum generator_kind kind)
{
	return kind == GENERATOR_SECRET ? &editor->kustomization->secret_generator
					: &editor->kustomization->config_map_generator;
}

static bool is_named(const struct generator_settings *generator, struct str name,
		     struct str namespace)
{
	return str_eq(generator->name.text, name) &&
	       str_eq(namespace_or_default(generator->namespace.text),
		      namespace_or_default(namespace));
}

static struct generator_settings *find(const struct generator_list *list, struct str name,
				       struct str namespace)
{
	ARRAY_EACH(generator, list)
		if (is_named(generator, name, namespace))
			return generator;
	return NULL;
}

static struct str describe_missing(const struct editor *editor, enum generator_kind kind,
				   struct str name, struct str namespace)
{
	return str_format(editor->arena, "%s has no entry `%.*s` in namespace %.*s",
			  kind == GENERATOR_SECRET ? "secretGenerator" : "configMapGenerator",
			  STR_ARG(name), STR_ARG(namespace_or_default(namespace)));
}

static void add_missing_pairs(struct arena *arena, struct pairs *pairs,
			      const struct pairs *defaults)
{
	ARRAY_EACH(pair, defaults)
		if (!pairs_find(pairs, pair->key.text))
			pairs_put(arena, pairs, *pair);
}

static void copy_defaults(struct arena *arena, struct generator_settings *generator,
			  const struct generator_options *defaults)
{
	if (!generator->options)
		generator->options = ARENA_NEW(arena, struct generator_options);
	add_missing_pairs(arena, &generator->options->labels, &defaults->labels);
	add_missing_pairs(arena, &generator->options->annotations, &defaults->annotations);
	generator->options->disable_name_suffix_hash |= defaults->disable_name_suffix_hash;
	generator->options->immutable |= defaults->immutable;
}

/* Copies `generatorOptions` into the entry, and checks that it still generates. */
static bool finish_entry(struct editor *editor, enum generator_kind kind,
			 struct generator_settings *generator)
{
	struct schema_store *store = schema_store_new();
	struct step step = {editor->arena, editor->diag};
	struct load_context context = {editor->arena, editor->diag};
	struct generation generation = {&step, schemas_default(store), &context, editor->loader};

	if (editor->kustomization->generator_options)
		copy_defaults(editor->arena, generator, editor->kustomization->generator_options);

	bool generates = generate_config_map_or_secret(&generation, kind == GENERATOR_SECRET,
						       generator, NULL);

	schema_store_free(store);
	return generates;
}

/* If `source` has several "=", kustomize takes the text before the first as the pattern. */
static bool add_file_source(struct editor *editor, struct str source, struct located_list *files)
{
	struct str_list parts = str_split(editor->arena, source, STR("="));
	bool has_key = parts.count == 2;
	struct str_list pattern = {&parts.items[has_key], 1}, paths = {0};

	if (!expand_files(editor, &pattern, &paths))
		return false;
	if (has_key && parts.items[0].len) {
		if (paths.count != 1)
			return error_at(editor->diag, NO_POS,
					"`%.*s` must match one file, but matches %zu",
					STR_ARG(source), paths.count);
		paths.items[0] = str_format(editor->arena, "%.*s=%.*s", STR_ARG(parts.items[0]),
					    STR_ARG(paths.items[0]));
	}
	list_append(editor->arena, files, &paths);
	return true;
}

static bool add_sources(struct editor *editor, struct generator_settings *generator,
			const struct generator_change *change)
{
	size_t files_before = generator->files.count;

	ARRAY_EACH(source, &change->files)
		if (!add_file_source(editor, *source, &generator->files))
			return false;

	bool adds_values = change->literals.count || generator->files.count > files_before;

	if (!adds_values && !change->env_file.len)
		return error_at(editor->diag, NO_POS,
				"give values with --from-literal, --from-file or --from-env-file");
	if (adds_values && change->env_file.len)
		return error_at(editor->diag, NO_POS,
				"--from-env-file cannot go with --from-literal or --from-file");
	list_append(editor->arena, &generator->literals, &change->literals);
	if (change->env_file.len)
		ARRAY_PUSH(editor->arena, &generator->envs, without_pos(change->env_file));
	return true;
}

bool edit_add_generator(struct editor *editor, enum generator_kind kind, struct str name,
			const struct generator_change *change)
{
	struct generator_list *list = list_of(editor, kind);
	struct generator_settings *generator = find(list, name, change->namespace);

	if (!generator) {
		ARRAY_PUSH(editor->arena, list,
			   (struct generator_settings){.name = without_pos(name),
						       .namespace = without_pos(change->namespace),
						       .type = without_pos(change->type)});
		generator = &list->items[list->count - 1];
	}
	if (!add_sources(editor, generator, change))
		return false;
	if (change->disable_name_suffix_hash) {
		/* This drops the entry's other options, as it does in kustomize. */
		generator->options = ARENA_NEW(editor->arena, struct generator_options);
		generator->options->disable_name_suffix_hash = true;
	}
	if (change->behavior.len)
		generator->behavior = without_pos(change->behavior);
	return finish_entry(editor, kind, generator);
}

static bool literal_key(struct editor *editor, struct located literal, struct str *key)
{
	struct str value;

	if (str_cut(literal.text, '=', key, &value) && !str_has_char(value, '='))
		return true;
	return error_at(
		editor->diag, literal.pos,
		"this command needs every literal of the entry to be KEY=VALUE with one `=`");
}

/* kustomize writes the literals in any order. Here they keep theirs, with each key once. */
static bool set_literals(struct editor *editor, struct located_list *literals,
			 const struct str_list *changes)
{
	struct map by_key = {0};
	size_t kept = 0;
	struct str key;

	ARRAY_EACH(literal, literals) {
		if (!literal_key(editor, *literal, &key))
			return false;

		void **slot = map_slot(editor->arena, &by_key, key);

		if (!*slot)
			*slot = &literals->items[kept++];
		*(struct located *)*slot = *literal;
	}
	literals->count = kept;
	ARRAY_EACH(change, changes) {
		if (!literal_key(editor, without_pos(*change), &key))
			return false;

		struct located *literal = map_get(&by_key, key);

		if (!literal)
			return error_at(editor->diag, NO_POS, "the entry has no literal `%.*s`",
					STR_ARG(key));
		*literal = without_pos(*change);
	}
	return true;
}

bool edit_set_generator(struct editor *editor, enum generator_kind kind, struct str name,
			const struct generator_change *change)
{
	struct generator_settings *generator = find(list_of(editor, kind), name, change->namespace);

	if (!change->literals.count && !change->new_namespace.len)
		return error_at(editor->diag, NO_POS, "give --from-literal or --new-namespace");
	if (!generator)
		return error_at(editor->diag, NO_POS, "%s",
				describe_missing(editor, kind, name, change->namespace).ptr);
	if (change->literals.count &&
	    !set_literals(editor, &generator->literals, &change->literals))
		return false;
	if (change->new_namespace.len)
		generator->namespace = without_pos(change->new_namespace);
	return finish_entry(editor, kind, generator);
}

static void remove_named(struct generator_list *list, struct str name, struct str namespace)
{
	size_t kept = 0;

	ARRAY_EACH(generator, list)
		if (!is_named(generator, name, namespace))
			list->items[kept++] = *generator;
	list->count = kept;
}

bool edit_remove_generators(struct editor *editor, enum generator_kind kind,
			    const struct str_list *names, struct str namespace)
{
	struct generator_list *list = list_of(editor, kind);
	struct str_list missing = {0};

	ARRAY_EACH(name, names)
		if (!find(list, *name, namespace))
			ARRAY_PUSH(editor->arena, &missing,
				   describe_missing(editor, kind, *name, namespace));

	bool removes_any = missing.count < names->count;

	ARRAY_EACH(message, &missing) {
		if (removes_any)
			warn_no_effect(editor, "%s", message->ptr);
		else
			error_at(editor->diag, NO_POS, "%s", message->ptr);
	}
	ARRAY_EACH(name, names)
		remove_named(list, *name, namespace);
	return removes_any;
}
