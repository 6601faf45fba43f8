#include "kustomize/plugin/left_out.h"

#include <limits.h>

#include "base/core/path.h"
#include "io/net/url.h"
#include "kustomize/plugin/exchange.h"
#include "kustomize/plugin/function.h"
#include "kustomize/plugin/words.h"
#include "kustomize/plugin/workspace.h"
#include "yaml/edit/convert.h"

/* A missing path is logged too, since the change under review may be what removed it. */
static void log_path(struct plugin_call *call, struct str path)
{
	if (!path.len || url_is_http(path))
		return;

	struct fs_found found =
		child_input_find(call, path_from(call->load->arena, call->loader->root, path));

	if (found.kind == FS_FOLDER)
		child_input_log_folder(call, found.path);
}

static bool chart_needs_network(struct plugin_call *call, const struct helm_globals *globals,
				const struct helm_chart *chart)
{
	ARRAY_EACH(file, &chart->additional_values_files)
		if (url_is_http(file->text))
			return true;
	return url_is_http(chart->values_file.text) || helm_must_pull(call, globals, chart);
}

bool helm_leave_out(struct plugin_call *call, const struct helm_globals *globals,
		    const struct helm_chart *chart)
{
	unsigned leaves_out = call->load->leaves_out;
	struct str folder = path_join(call->load->arena, helm_chart_home(call, globals, chart),
				      chart->name.text);

	if (leaves_out & NEEDS_HELM)
		load_record_need(call->load, NEEDS_HELM);
	else if (leaves_out & NEEDS_NETWORK && chart_needs_network(call, globals, chart))
		load_record_need(call->load, NEEDS_NETWORK);
	else
		return false;
	log_path(call, folder);
	log_path(call, chart->values_file.text);
	ARRAY_EACH(file, &chart->additional_values_files)
		log_path(call, file->text);
	return true;
}

/* An absolute path is not taken: it is more often a path in a container, or a JSON pointer. */
static void log_if_path(struct plugin_call *call, struct str text)
{
	if (text.len <= NAME_MAX && !path_is_absolute(text) && !str_has_char(text, '\n') &&
	    !str_has_char(text, '\0'))
		log_path(call, text);
}

/* Only the plugin knows which of its settings are paths, so each string counts as one. */
static void log_settings(struct plugin_call *call, const struct node *node)
{
	FIELD_EACH(field, node)
		log_settings(call, field->value);
	ITEM_EACH(item, node)
		log_settings(call, *item);
	if (node_is_string(node))
		log_if_path(call, node_text(node));
}

/* A mistake in the function's settings is left for a build that runs it to report. */
static void log_function(struct plugin_call *call, const struct resource *config)
{
	struct diag ignored = diag_tentative(call->step->diag);
	struct step step = {call->step->arena, &ignored};
	struct node *copy = exchange_copy(&step, config);
	struct function_spec spec;

	if (!copy || !yaml_convert_printed(&step, copy) ||
	    !function_spec_read(&(struct plugin_call){&step}, copy, &spec))
		return;
	log_if_path(call, spec.exec.path.text);
	ARRAY_EACH(arg, &spec.exec.args)
		log_if_path(call, arg->text);
	ARRAY_EACH(mount, &spec.container.mounts)
		log_if_path(call, mount->source.text);
}

bool plugin_leave_out(struct plugin_call *call, const struct resource *config)
{
	struct str_list words = {0};

	if (!(call->load->leaves_out & NEEDS_PLUGIN))
		return false;
	load_record_need(call->load, NEEDS_PLUGIN);
	FIELD_EACH(field, config->root)
		if (!str_is(field_name(field), "metadata"))
			log_settings(call, field->value);
	words_split(call->step->arena, node_value(node_get(config->root, STR("argsOneLiner"))),
		    &words);
	ARRAY_EACH(word, &words)
		log_if_path(call, *word);
	if (function_is_declared(config->root))
		log_function(call, config);
	return true;
}
