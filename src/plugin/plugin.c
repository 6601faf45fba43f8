#include "plugin/plugin.h"

#include "plugin/exchange.h"
#include "plugin/exec_plugin.h"
#include "plugin/function.h"
#include "plugin/function_spec.h"
#include "plugin/workspace.h"

static bool check_allowed(struct plugin_call *call, const struct resource *config)
{
	struct step *step = call->step;
	struct str kind = config->id.gvk.kind;

	if (!call->options->enable_plugins) {
		error_at(step->diag, step->pos,
			 "%.*s is an external plugin, which needs --enable-alpha-plugins",
			 STR_ARG(kind));
		return error_hint(step->diag, "%s",
				  function_is_declared(config->root)
					  ? "an exec function also needs --enable-exec"
					  : "a built-in one has `apiVersion: builtin`");
	}
	if (tree_is_on_disk(call))
		return true;
	error_at(step->diag, step->pos, "the plugin %.*s cannot run in a git revision",
		 STR_ARG(kind));
	return error_hint(step->diag, "it would read the working tree; check the revision out");
}

/* `set` is NULL for a generator. Returns the resources printed, or NULL after an error. */
static const struct source *run(struct plugin_call *call, const struct resource *config,
				struct resource_set *set, bool *plain)
{
	struct resource_id type = resource_original_id(config);
	struct node_list resources = {0};

	if (!check_allowed(call, config) || (set && !exchange_send(call->step, set, &resources)))
		return NULL;

	struct node *copy = exchange_copy(call->step, config);

	if (!copy)
		return NULL;
	if (function_is_declared(copy))
		return function_run(call, copy, &resources, plain);

	const struct source *output = exec_plugin_run(call, &type, copy, &resources);

	*plain = output && !set && exchange_is_plain(output->text);
	return output;
}

bool plugin_generate(struct plugin_call *call, const struct resource *config,
		     struct resource_list *generated)
{
	bool plain = false;
	const struct source *output = run(call, config, NULL, &plain);

	return output && exchange_generate(call, output, plain, generated);
}

bool plugin_transform(struct plugin_call *call, const struct resource *config,
		      struct resource_set *set)
{
	bool plain = false;
	const struct source *output = run(call, config, set, &plain);

	return output && exchange_update(call, output, set);
}
