#include "tools/gitops/plan.h"

#include "base/core/buf.h"
#include "kube/secret/secret.h"

/* The length goes first, so that no text can pass for two. */
static void add_text(struct buf *key, struct str text)
{
	buf_add(key, (struct str){(const char *)&text.len, sizeof(text.len)});
	buf_add(key, text);
}

static void add_place(struct buf *key, struct pos pos)
{
	add_text(key, pos.source ? pos.source->path : STR(""));
	buf_add(key, (struct str){(const char *)&pos.offset, sizeof(pos.offset)});
}

static void add_entry(struct buf *key, const struct entry_point *entry)
{
	buf_add_char(key, (char)entry->kind);
	add_text(key, entry->folder);
	ARRAY_EACH(file, &entry->files)
		add_text(key, *file);
	ARRAY_EACH(file, &entry->siblings)
		add_text(key, *file);
}

static void add_declaration(struct buf *key, const struct declaration *declaration)
{
	const struct resource *object = declaration->object;

	add_text(key, object->id.gvk.kind);
	add_text(key, object->id.namespace);
	add_text(key, object->id.name);
	buf_add(key, (struct str){(const char *)&declaration->spec, sizeof(declaration->spec)});
}

static void add_settings(struct buf *key, const struct argocd_settings *settings)
{
	buf_printf(key, "%d %d %d %d", settings->tracking, settings->loads_outside_root,
		   settings->managed_by_label, settings->reorder);
	add_text(key, settings->namespace);
	add_text(key, settings->label_key);
	add_text(key, settings->installation_id);
}

static struct buf key_without_places(const struct plan *plan)
{
	struct buf key = {0};

	if (plan->entry)
		add_entry(&key, plan->entry);
	else
		add_declaration(&key, plan->declaration);
	ARRAY_EACH(source, &plan->sources) {
		add_text(&key, source->top);
		add_text(&key, source->folder);
		add_text(&key, source->skipped);
	}
	add_text(&key, plan->ignore.text);
	add_text(&key, plan->variables.absent_source.text);
	ARRAY_EACH(variable, &plan->variables) {
		add_text(&key, variable->name.text);
		add_text(&key, variable->value.text);
		buf_printf(&key, "%d%d", variable->is_secret, variable->is_unknown);
	}
	add_settings(&key, &plan->settings);
	buf_add_char(&key, plan->is_excluded ? 'x' : ' ');
	return key;
}

/* Messages and `explain` point at the object and the variables, so their places count too. */
struct str plan_key(struct arena *arena, const struct plan *plan)
{
	struct buf key = key_without_places(plan);

	if (plan->declaration)
		add_place(&key, resource_pos(plan->declaration->object));
	ARRAY_EACH(variable, &plan->variables)
		add_place(&key, variable->value.pos);
	return buf_finish(&key, arena);
}

bool plans_are_alike(struct arena *arena, const struct plan *a, const struct plan *b)
{
	struct buf first = key_without_places(a), second = key_without_places(b);

	return str_eq(buf_finish(&first, arena), buf_finish(&second, arena));
}

void report_missing_path(struct diag *diag, const struct source_path *source, const char *problem)
{
	diag_add(diag, SEVERITY_ERROR, "missing-path", source->path.pos, "the path `%.*s` %s",
		 STR_ARG(secret_quote(source->path)), problem);
}

bool is_default_branch(struct str name)
{
	str_strip_prefix(&name, STR("refs/heads/"));
	return !name.len || str_is(name, "HEAD") || str_is(name, "main") || str_is(name, "master");
}
