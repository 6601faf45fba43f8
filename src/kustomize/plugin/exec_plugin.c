/* Upstream: api/internal/plugins/execplugin, api/konfig/plugins.go. */
#include "kustomize/plugin/exec_plugin.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/core/path.h"
#include "kustomize/plugin/exchange.h"
#include "kustomize/plugin/words.h"
#include "kustomize/plugin/workspace.h"
#include "yaml/edit/convert.h"
#include "yaml/unmarshal/unmarshal.h"
#include "yaml/write/print.h"

/* Linux refuses to start a program that has a longer environment variable. */
enum { LONGEST_VARIABLE = 131071 };

struct arguments {
	struct located one_liner, from_file;
};

static const struct member arguments_members[] = {
	{STRING_MEMBER("argsOneLiner", struct arguments, one_liner)},
	{STRING_MEMBER("argsFromFile", struct arguments, from_file)},
};

static const struct field_table arguments_table = {
	STRUCT_TABLE(struct arguments, arguments_members)};

static bool exists(struct str path)
{
	return access(path.ptr, F_OK) == 0;
}

/* Only the first of these folders that exists is searched for plugins. */
static bool find_home(struct plugin_call *call, struct str *home)
{
	static const char *const homes[][2] = {
		{"KUSTOMIZE_PLUGIN_HOME", ""},
		{"XDG_CONFIG_HOME", "kustomize/plugin"},
		{"HOME", ".config/kustomize/plugin"},
		{"HOME", "kustomize/plugin"},
	};
	struct step *step = call->step;

	for (size_t i = 0; i < COUNT_OF(homes); i++) {
		struct str start = str_from(getenv(homes[i][0]));

		if (!start.len)
			continue;
		*home = fs_absolute(call->loader->fs, step->arena,
				    path_join(step->arena, start, str_from(homes[i][1])));
		if (exists(*home))
			return true;
	}
	load_record_need(call->load, NEEDS_PLUGIN);
	error_at(step->diag, step->pos, "this is an exec plugin, but there is no plugin home");
	return error_hint(step->diag,
			  "set KUSTOMIZE_PLUGIN_HOME to a folder, or make "
			  "$XDG_CONFIG_HOME/kustomize/plugin or ~/.config/kustomize/plugin");
}

static bool find_program(struct plugin_call *call, const struct gvk *type, struct str *program)
{
	struct step *step = call->step;
	struct arena *arena = step->arena;
	struct str home;

	if (!find_home(call, &home))
		return false;
	*program =
		path_join(arena, home,
			  str_format(arena, "%.*s/%.*s/%.*s/%.*s", STR_ARG(type->group),
				     STR_ARG(type->version), STR_ARG(str_lower(arena, type->kind)),
				     STR_ARG(type->kind)));
	if (!path_is_within(*program, home))
		return error_at(step->diag, step->pos,
				"this `apiVersion` and `kind` lead out of the plugin home");
	if (exists(*program))
		return true;
	load_record_need(call->load, NEEDS_PLUGIN);
	if (exists(str_concat(arena, *program, STR(".so")))) {
		error_at(step->diag, step->pos, "Go plugins are not supported: `%.*s.so`",
			 STR_ARG(*program));
		return error_hint(step->diag, "build it as an exec plugin or a KRM function");
	}
	return error_at(step->diag, step->pos, "there is no plugin at `%.*s`", STR_ARG(*program));
}

/* Adds one argument for each line of the file that holds more than spaces. */
static bool add_lines(struct plugin_call *call, struct located path, struct str_list *args)
{
	const struct source *file = loader_read(call->load, call->loader, path);

	if (!file)
		return false;

	struct str_list lines = str_split(call->step->arena, file->text, STR("\n"));

	ARRAY_EACH(line, &lines) {
		while (str_strip_prefix(line, STR(" ")))
			;
		if (line->len)
			ARRAY_PUSH(call->step->arena, args, *line);
	}
	return true;
}

static bool add_arguments(struct plugin_call *call, const struct node *printed,
			  struct str_list *args)
{
	struct step *step = call->step;
	struct unmarshaler unmarshaler = {step->arena, step->diag, .ignores_unknown_fields = true,
					  .rules = RULES_YAML_AS_JSON};
	struct arguments arguments = {0};

	if (!unmarshal(&unmarshaler, STR("the plugin's configuration"), &arguments_table, printed,
		       &arguments))
		return false;
	if (!words_split(step->arena, arguments.one_liner.text, args))
		return error_at(step->diag, arguments.one_liner.pos,
				"`argsOneLiner` has a quote that is never closed");
	return !arguments.from_file.text.len || add_lines(call, arguments.from_file, args);
}

static void add_environment(struct plugin_call *call, struct str config, struct str_list *env)
{
	struct step *step = call->step;
	struct str variable =
		str_concat(step->arena, STR("KUSTOMIZE_PLUGIN_CONFIG_STRING="), config);

	if (variable.len <= LONGEST_VARIABLE)
		ARRAY_PUSH(step->arena, env, variable);
	else
		warning_at(step->diag, "plugin-config-too-long", step->pos,
			   "this configuration is too long for KUSTOMIZE_PLUGIN_CONFIG_STRING, "
			   "so the plugin gets only the file");
	ARRAY_PUSH(
		step->arena, env,
		str_concat(step->arena, STR("KUSTOMIZE_PLUGIN_CONFIG_ROOT="), call->loader->root));
}

static bool print_documents(struct step *step, struct node *const *roots, size_t count,
			    struct str *text)
{
	struct buf out = {0};
	bool ok = true;

	for (size_t i = 0; ok && i < count; i++) {
		buf_add(&out, i ? STR("---\n") : STR(""));
		ok = yaml_print(&out, step->diag, roots[i]);
	}
	*text = buf_finish(&out, step->arena);
	return ok;
}

/* Writes `config` to a temporary file, whose path fills the child's first argument. */
static bool run_with_config(struct plugin_call *call, struct subprocess *child, struct str config,
			    struct subprocess_result *result)
{
	struct workspace workspace;

	if (!workspace_open(&workspace, call))
		return false;

	bool ok = workspace_write(&workspace, STR("kust-plugin-config"), config,
				  &child->args.items[1]) &&
		  subprocess_run(call->step->arena, call->step->diag, child, result);

	workspace_close(&workspace);
	return ok;
}

const struct source *exec_plugin_run(struct plugin_call *call, const struct resource_id *type,
				     struct node *config, const struct node_list *resources)
{
	struct step *step = call->step;
	struct str program, config_text;
	struct subprocess_result result;

	if (!find_program(call, &type->gvk, &program))
		return NULL;
	child_input_find(call, program);

	struct subprocess child = child_new(call, program);

	child.name = str_concat(step->arena, STR("plugin "), type->gvk.kind);
	child.dir = call->loader->root;
	ARRAY_PUSH(step->arena, &child.args, STR(""));
	if (!print_documents(step, &config, 1, &config_text) ||
	    !print_documents(step, resources->items, resources->count, &child.input) ||
	    !yaml_convert_printed(step, config) || !add_arguments(call, config, &child.args))
		return NULL;
	add_environment(call, config_text, &child.env);
	if (!run_with_config(call, &child, config_text, &result))
		return NULL;
	return exchange_output(call, child.name, result.out);
}
