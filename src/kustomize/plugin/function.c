/* Upstream: api/internal/plugins/fnplugin/fnplugin.go, kyaml/runfn/runfn.go. */
#include "kustomize/plugin/function.h"

#include "base/core/path.h"
#include "base/core/utf8.h"
#include "kube/resource/metadata.h"
#include "kube/resource/read.h"
#include "kustomize/plugin/exchange.h"
#include "kustomize/plugin/function_items.h"
#include "yaml/edit/convert.h"
#include "yaml/layout/emit.h"
#include "yaml/read/read.h"

/* What a function printed. */
struct reply {
	struct node_list items;
	const struct node *results;
	bool hashes_sent_item; /* an item that was sent asks for a name hash */
};

static struct node *make_word(struct step *step, struct str word)
{
	return node_make_scalar(step, (struct located){word, NO_POS}, TAG_NONE);
}

static struct str emit_resource_list(struct step *step, struct node *config,
				     const struct node_list *items)
{
	struct node *list = node_make(step, NODE_MAP);
	struct buf out = {0};

	node_set_field(step, list, STR("apiVersion"),
		       make_word(step, STR("config.kubernetes.io/v1")));
	node_set_field(step, list, STR("kind"), make_word(step, STR("ResourceList")));
	node_fill_list(step->arena, node_ensure_field(step, list, STR("items"), NODE_LIST),
		       items->items, items->count);
	node_set_field(step, list, STR("functionConfig"), config);
	yaml_emit(&out, list);
	return buf_finish(&out, step->arena);
}

/* kustomize writes the items out and reads them again, which can change a value. */
static const struct source *emit_documents(struct plugin_call *call, struct str name,
					   const struct node_list *items)
{
	struct buf out = {0};

	ARRAY_EACH(item, items) {
		buf_add(&out, out.len ? STR("---\n") : STR(""));
		yaml_emit(&out, *item);
	}
	return exchange_output(call, name, buf_finish(&out, call->step->arena));
}

/* A function may print a ResourceList, a List or plain documents. */
static bool read_reply(struct step *step, const struct source *output, struct reply *reply)
{
	struct yaml_documents documents = {0};

	if (!yaml_read_resources(step->arena, step->diag, NULL, output, &documents))
		return false;

	const struct node *list = documents.has_no_separator && documents.roots.count
					  ? documents.roots.items[0]
					  : NULL;
	const struct node *items = node_get(list, STR("items"));
	struct str kind = node_value(node_get(list, STR("kind")));

	if (!(str_is(kind, "ResourceList") || str_is(kind, "List")) ||
	    !(items || node_get(list, STR("functionConfig")))) {
		reply->items = documents.roots;
		return true;
	}
	reply->results = node_get(list, STR("results"));
	ITEM_EACH(item, items)
		if (!node_is_null(*item))
			ARRAY_PUSH(step->arena, &reply->items, *item);
	return node_expect(step->diag, items, NODE_LIST, STR("items"));
}

/* A function that fails may say why only in its `results`. */
static void quote_results(struct step *step, const struct source *output)
{
	struct diag ignored = diag_tentative(step->diag);
	struct reply reply = {0};
	struct buf lines = {0};

	if (!read_reply(&(struct step){step->arena, &ignored}, output, &reply))
		return;
	ITEM_EACH(result, reply.results) {
		struct str severity = node_value(node_get(*result, STR("severity")));

		buf_printf(&lines, "\n%.*s%s%.*s", STR_ARG(severity), severity.len ? ": " : "",
			   STR_ARG(node_value(node_get(*result, STR("message")))));
	}
	if (lines.len)
		diag_hint(step->diag, "its results:%.*s", STR_ARG(buf_str(&lines)));
	buf_release(&lines);
}

static bool read_items(struct step *step, const struct source *output, const struct node *config,
		       const struct node_list *sent, struct reply *reply)
{
	if (!read_reply(step, output, reply))
		return false;
	ARRAY_EACH(item, &reply->items) {
		reply->hashes_sent_item |=
			item_has_id(*item) && annotation_get(*item, HASH_ANNOTATION);
		if (!resource_validate(step->diag, *item) ||
		    !item_unmark(step, *item, sent, config))
			return false;
	}
	return true;
}

/* Whether `text` surely has no comment, anchor, tag, merge key or odd line break to be lost. */
static bool survives_reprint(struct str text)
{
	if (has_non_lf_line_break(text) || str_contains(text, STR("<<")) ||
	    str_contains(text, STR(UTF8_BOM)))
		return false;
	for (size_t i = 0; i < text.len; i++)
		if (str_has_char(STR("#&!"), text.ptr[i]) &&
		    (!i || str_has_char(STR(" \t\n[{,"), text.ptr[i - 1])))
			return false;
	return true;
}

static bool is_relative_path(struct str program)
{
	return str_has_char(program, '/') && !path_is_absolute(program);
}

static const struct source *call_function(struct plugin_call *call,
					  const struct function_spec *spec, struct node *config,
					  const struct node_list *items, bool *verbatim)
{
	struct step *step = call->step;
	struct subprocess child = function_command(call, spec);
	struct subprocess_result result;
	struct reply reply = {0};

	if (!items_mark(step, items))
		return NULL;
	child.input = emit_resource_list(step, config, items);

	bool succeeded = subprocess_run(step->arena, step->diag, &child, &result);
	const struct source *output = exchange_output(call, child.name, result.out);

	if (!succeeded) {
		/* A program that the root names by its path is one of the root's own files. */
		if (result.not_found && !is_relative_path(child.args.items[0]))
			load_record_need(call->load, NEEDS_PLUGIN);
		quote_results(step, output);
		return NULL;
	}
	if (!read_items(step, output, config, items, &reply)) {
		diag_related(step->diag, step->pos, "that output was asked for here");
		return NULL;
	}
	/* kustomize would restore the key order of an item that it sent before hashing it. */
	*verbatim = survives_reprint(result.out) && !reply.hashes_sent_item;
	return emit_documents(call, child.name, &reply.items);
}

/* kustomize silently skips a function that it cannot run, and its input comes back unchanged. */
static bool is_skipped(struct plugin_call *call, const struct function_spec *spec)
{
	struct step *step = call->step;

	if (spec->container.image.text.len ||
	    (spec->exec.path.text.len && call->options->enable_exec))
		return false;
	if (spec->exec.path.text.len) {
		load_record_need(call->load, NEEDS_PLUGIN);
		warning_at(step->diag, "function-skipped", spec->exec.path.pos,
			   "the function %.*s was not run: it needs --enable-exec",
			   STR_ARG(spec->exec.path.text));
	} else {
		warning_at(step->diag, "function-skipped", step->pos,
			   "this function was not run: it has no `container.image` or `exec.path`");
	}
	return true;
}

const struct source *function_run(struct plugin_call *call, struct node *config,
				  struct node_list *resources, bool *verbatim)
{
	struct step *step = call->step;
	struct function_spec spec;

	if (!yaml_convert_printed(step, config) || !function_spec_read(call, config, &spec) ||
	    !item_annotate(step, config, STR("config.kubernetes.io/local-config"), STR("true")))
		return NULL;
	if (spec.container.network && !call->options->network) {
		load_record_need(call->load, NEEDS_PLUGIN);
		error_at(step->diag, step->pos,
			 "this function asks for the network, which needs --network");
		return NULL;
	}
	ARRAY_EACH(resource, resources)
		if (!yaml_convert_printed(step, *resource))
			return NULL;
	/* With nothing else to send, as for every generator, the configuration is the one item. */
	if (!resources->count)
		ARRAY_PUSH(step->arena, resources, node_copy(step->arena, config));
	if (is_skipped(call, &spec))
		return emit_documents(call, STR("a function that was not run"), resources);
	return call_function(call, &spec, config, resources, verbatim);
}
