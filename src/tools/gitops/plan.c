#include "tools/gitops/plan.h"

#include "base/core/buf.h"

/* The length goes first, so that no text can pass for two. */
static void add_text(struct buf *key, struct str text)
{
	buf_add(key, (struct str){(const char *)&text.len, sizeof(text.len)});
	buf_add(key, text);
}

/* Messages and `explain` point at a setting, so its place counts too. */
static void add_located(struct buf *key, struct located setting)
{
	add_text(key, setting.text);
	add_text(key, setting.pos.source ? setting.pos.source->path : STR(""));
	buf_add(key, (struct str){(const char *)&setting.pos.offset, sizeof(setting.pos.offset)});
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
	add_located(key, (struct located){object->id.name, resource_pos(object)});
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

struct str plan_key(struct arena *arena, const struct plan *plan)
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
		add_located(&key, variable->value);
		buf_printf(&key, "%d%d", variable->is_secret, variable->is_unknown);
	}
	add_settings(&key, &plan->settings);
	buf_add_char(&key, plan->is_excluded ? 'x' : ' ');
	return buf_finish(&key, arena);
}

bool is_default_branch(struct str name)
{
	str_strip_prefix(&name, STR("refs/heads/"));
	return !name.len || str_is(name, "HEAD") || str_is(name, "main") || str_is(name, "master");
}
