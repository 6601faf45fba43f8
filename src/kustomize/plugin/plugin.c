#include "kustomize/plugin/plugin.h"

#include "base/core/path.h"
#include "kube/secret/handover.h"
#include "kube/secret/messages.h"
#include "kustomize/plugin/exchange.h"
#include "kustomize/plugin/exec_plugin.h"
#include "kustomize/plugin/function.h"
#include "kustomize/plugin/workspace.h"

static bool check_allowed(struct plugin_call *call, const struct resource *config)
{
	struct step *step = call->step;

	if (call->options->enable_plugins)
		return true;
	if (call->options->forbidden_by)
		return error_at(step->diag, step->pos,
				"%.*s is an external plugin, which %s does not run",
				STR_ARG(config->id.gvk.kind), call->options->forbidden_by);
	load_record_need(call->load, NEEDS_PLUGIN);
	error_at(step->diag, step->pos,
		 "%.*s is an external plugin, which needs --enable-alpha-plugins",
		 STR_ARG(config->id.gvk.kind));
	return error_hint(step->diag, "%s",
			  function_is_declared(config->root)
				  ? "an exec function also needs --enable-exec"
				  : "a built-in one has `apiVersion: builtin`");
}

static const struct source *run_on_disk(struct plugin_call *call, const struct resource *config,
					struct resource_set *set, bool *verbatim)
{
	struct resource_id type = resource_original_id(config);
	struct node *copy = exchange_copy(call->step, config);
	struct node_list resources = {0};

	if (!copy || (set && !exchange_send(call->step, set, &resources)))
		return NULL;
	*verbatim = !function_is_declared(copy);
	return *verbatim ? exec_plugin_run(call, &type, copy, &resources)
			 : function_run(call, copy, &resources, verbatim);
}

/* A program cannot read a git revision, and must not read the working tree in its place. */
static const struct source *run_in_copy(const struct workspace *workspace,
					const struct resource *config, struct resource_set *set,
					bool *verbatim)
{
	struct plugin_call call = *workspace->call;
	struct load_log of_copy = {0};
	struct load_context in_copy = {call.load->arena, call.load->diag, &of_copy};
	struct loader moved = *call.loader;

	if (!workspace_copy(workspace, moved.root, STR("tree")))
		return NULL;
	moved.fs = fs_disk(moved.fs);
	moved.root = path_join(call.step->arena, workspace->folder, STR("tree"));
	call.loader = &moved;
	call.load = &in_copy;

	const struct source *output = run_on_disk(&call, config, set, verbatim);

	load_record_need(workspace->call->load, of_copy.needs);
	if (!output)
		diag_related(call.step->diag, call.step->pos,
			     "in a git revision it sees only a copy of its kustomization's folder");
	return output;
}

/*
 * `set` is NULL for a generator. Returns the resources that the plugin printed, or NULL after an
 * error. exchange_generate explains `*verbatim`.
 */
static const struct source *run_plugin(struct plugin_call *call, const struct resource *config,
				       struct resource_set *set, bool *verbatim)
{
	struct workspace workspace;

	if (!check_allowed(call, config) || !child_prepare_folder(call))
		return NULL;
	if (child_sees_loader_files(call))
		return run_on_disk(call, config, set, verbatim);
	if (!workspace_open(&workspace, call))
		return NULL;

	const struct source *output = run_in_copy(&workspace, config, set, verbatim);

	workspace_close(&workspace);
	return output;
}

bool plugin_generate(struct plugin_call *call, const struct resource *config,
		     struct resource_list *generated)
{
	bool verbatim = false;
	const struct diagnostic *earlier = call->step->diag->last;
	const struct source *output = run_plugin(call, config, NULL, &verbatim);

	if (!output)
		secret_redact_output(call->step->diag, earlier, NULL);
	return output && exchange_generate(call, output, verbatim, generated);
}

bool plugin_transform(struct plugin_call *call, const struct resource *config,
		      struct resource_set *set)
{
	struct step *step = call->step;
	struct secret_handover handover = secret_hand_over(step->arena, set);
	const struct diagnostic *earlier = step->diag->last;
	bool verbatim = false;
	const struct source *output = run_plugin(call, config, set, &verbatim);

	if (!output) {
		secret_redact_output(step->diag, earlier, &handover.values);
		return false;
	}
	if (!exchange_update(call, output, set))
		return false;
	secret_take_back(&handover, set);
	return true;
}
