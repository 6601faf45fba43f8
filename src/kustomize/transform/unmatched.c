#include "kustomize/transform/unmatched.h"

#include "base/core/path.h"
#include "base/diag/nearest.h"
#include "kube/resource/match.h"
#include "kustomize/transform/image_index.h"

static bool has_name_as_written(struct step *step, struct resource_set *set, struct str name)
{
	struct resource_list named = resource_set_named(step, set, name);

	ARRAY_EACH(resource, &named)
		if (str_eq((*resource)->id.name, name))
			return true;
	return false;
}

static bool is_pattern(struct str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (str_has_char(STR("$()*+?[]^{|}"), name.ptr[i]))
			return true;
	return false;
}

/* Real kinds can be as close as GitRepository and OCIRepository, so no more counts as a slip. */
static bool is_one_edit(struct str wanted, struct str name)
{
	struct nearest nearest = {.wanted = wanted};

	nearest_offer(&nearest, name);
	return nearest.distance <= 1;
}

/* Adds a hint if there is one. Returns whether the selector comes close to a resource. */
static bool suggest(struct step *step, struct resource_set *set, const struct selector *selector)
{
	struct resource_id wanted = {.gvk.kind = selector->kind.text, .name = selector->name.text};
	struct str kind = resource_set_nearest_kind(step, set, wanted.gvk.kind);
	bool has_kind = str_eq(kind, wanted.gvk.kind) || !wanted.gvk.kind.len;

	if (kind.len && !has_kind) {
		diag_hint(step->diag, "did you mean the kind `%.*s`?", STR_ARG(kind));
		return is_one_edit(wanted.gvk.kind, kind);
	}
	if (is_pattern(wanted.name) && has_name_as_written(step, set, wanted.name))
		diag_hint(step->diag,
			  "the name is a pattern: put a backslash before each of $ ( ) [ ] + * ?");
	else if (wanted.name.len)
		resource_set_suggest(step, set, &wanted);
	return has_kind && step->diag->last->hint.len;
}

void lint_selector(const struct transform *transform, const char *rule,
		   const struct selector *selector, bool matched)
{
	struct step *step = transform->step;

	if (!step->lints)
		return;
	if (matched || load_is_partial(transform->load)) {
		diag_add(step->diag, SEVERITY_MATCH, rule, selector->pos, "this matches");
		return;
	}

	struct diag lint = diag_tentative(step->diag);
	struct step tentative = {step->arena, &lint};

	diag_add(&lint, SEVERITY_LINT, rule, selector->pos, "no resource matches %.*s",
		 STR_ARG(selector_describe(step->arena, selector)));
	if (suggest(&tentative, transform->set, selector) || !step->in_component)
		diag_take(step->diag, &lint);
}

/* A long shared registry makes any two names look close, so their last parts must be close too. */
static struct str nearest_image(const struct transform *transform, struct str name)
{
	struct str nearest =
		image_index_nearest(transform->step->arena, transform->set->images, name);

	if (!nearest.len)
		return nearest;

	struct nearest last_part = {.wanted = path_base(name)};

	nearest_offer(&last_part, path_base(nearest));
	return last_part.best.len ? nearest : STR("");
}

void lint_image(const struct transform *transform, struct located name, bool matched)
{
	static const char rule[] = "image-unmatched";
	struct step *step = transform->step;
	struct pos pos = name.pos.source ? name.pos : step->pos;

	if (!step->lints)
		return;
	if (matched || load_is_partial(transform->load)) {
		diag_add(step->diag, SEVERITY_MATCH, rule, pos, "this matches");
		return;
	}

	struct str meant = nearest_image(transform, name.text);

	if (meant.len || !step->in_component) {
		diag_add(step->diag, SEVERITY_LINT, rule, pos, "no image is named `%.*s`",
			 STR_ARG(name.text));
		diag_suggest(step->diag, meant);
	}
}
