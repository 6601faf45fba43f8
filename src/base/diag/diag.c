#include "base/diag/diag.h"

void diag_add(struct diag *diag, enum severity severity, const char *rule, struct pos pos,
	      const char *format, ...)
{
	struct diagnostic *added = ARENA_NEW(diag->arena, struct diagnostic);
	va_list args;

	added->severity = severity;
	added->rule = rule;
	added->pos = pos;
	added->chain = diag->chain;
	added->about = diag->about;
	va_start(args, format);
	added->message = str_vformat(diag->arena, format, args);
	va_end(args);
	diag_take(diag, &(struct diag){.first = added, .last = added});
}

void diag_hint(struct diag *diag, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	diag->last->hint = str_vformat(diag->arena, format, args);
	va_end(args);
}

void diag_suggest(struct diag *diag, struct str name)
{
	if (name.len)
		diag_hint(diag, "did you mean `%.*s`?", STR_ARG(name));
}

void diag_related(struct diag *diag, struct pos pos, const char *format, ...)
{
	va_list args;

	diag->last->related = pos;
	va_start(args, format);
	diag->last->related_message = str_vformat(diag->arena, format, args);
	va_end(args);
}

void diag_take(struct diag *diag, struct diag *other)
{
	if (!other->first)
		return;
	if (diag->last)
		diag->last->next = other->first;
	else
		diag->first = other->first;
	diag->last = other->last;
	other->first = other->last = NULL;
}

bool diag_refuse_warnings(struct diag *diag)
{
	bool none = true;

	for (struct diagnostic *each = diag->first; each; each = each->next) {
		if (each->severity == SEVERITY_WARNING || each->severity == SEVERITY_LINT) {
			each->severity = SEVERITY_ERROR;
			none = false;
		}
	}
	return none;
}

static const struct entry_chain *extend_chain(struct arena *arena, const struct entry_chain *inner,
					      const struct entry_chain *outer)
{
	if (!inner)
		return outer;

	struct entry_chain copy = {inner->entry, extend_chain(arena, inner->outer, outer)};

	return arena_copy(arena, &copy, sizeof(copy));
}

void diag_add_copy(struct diag *diag, const struct diagnostic *original)
{
	struct diagnostic *copy = arena_copy(diag->arena, original, sizeof(*original));

	copy->next = NULL;
	diag_take(diag, &(struct diag){.first = copy, .last = copy});
}

void diag_repeat(struct diag *diag, const struct diag *kept, const struct entry_chain *chain)
{
	for (const struct diagnostic *each = kept->first; each; each = each->next) {
		diag_add_copy(diag, each);
		diag->last->chain = extend_chain(diag->arena, each->chain, chain);
	}
}

const struct diagnostic *diag_first_error(const struct diag *diag)
{
	const struct diagnostic *found = diag->first;

	while (found && found->severity != SEVERITY_ERROR)
		found = found->next;
	return found;
}
