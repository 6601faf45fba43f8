/* The `namespace` transformer. Upstream: api/filters/namespace/namespace.go. */
#include "kube/resource/spec_walk.h"
#include "kustomize/transform/transform.h"

static const struct field_spec own_namespace = {.path = STR_INIT("metadata/namespace"),
						.create = true};

static bool set_namespace(struct step *step, struct node *field,
			  const struct namespace_settings *settings, struct str what)
{
	if (settings->unset_only && node_value(field).len)
		return true;
	return node_set_scalar(step, field, settings->namespace, TAG_STR, what);
}

static bool visit_field(struct spec_walk *walk, struct node *field)
{
	return set_namespace(walk->step, field, walk->context, walk->spec->path);
}

static bool is_binding(struct str kind)
{
	return str_is(kind, "RoleBinding") || str_is(kind, "ClusterRoleBinding");
}

static bool move_subjects(struct step *step, const struct node *subjects,
			  const struct namespace_settings *settings)
{
	struct str mode = settings->set_role_binding_subjects.text;
	bool all_accounts = str_is(mode, "allServiceAccounts");
	struct str key = all_accounts ? STR("kind") : STR("name");

	if (str_is(mode, "none"))
		return true;
	if (!node_expect(step->diag, subjects, NODE_LIST, STR("subjects")))
		return false;
	ITEM_EACH(subject, subjects) {
		const struct node *value = node_get(*subject, key);

		if (!node_expect(step->diag, *subject, NODE_MAP, STR("subjects[]")) ||
		    !node_expect(step->diag, value, NODE_SCALAR, key))
			return false;
		if (str_is(node_value(value), all_accounts ? "ServiceAccount" : "default") &&
		    !set_namespace(step,
				   node_ensure_field(step, *subject, STR("namespace"), NODE_SCALAR),
				   settings, STR("namespace")))
			return false;
	}
	return true;
}

/* The resource's own namespace and a binding's subjects are set separately, not by their specs. */
static bool spec_applies(const struct field_spec *spec, const struct resource_id *id)
{
	return gvk_matches(&id->gvk, &spec->gvk) && !str_eq(spec->path, own_namespace.path) &&
	       (!str_is(spec->path, "metadata/name") || str_is(id->api_version, "v1")) &&
	       !(is_binding(spec->gvk.kind) && str_is(spec->path, "subjects/namespace"));
}

bool namespace_move(struct step *step, struct resource *resource,
		    const struct namespace_settings *settings, const struct field_specs *specs)
{
	struct spec_walk walk = {.step = step,
				 .visit = visit_field,
				 .context = (void *)settings,
				 .creates = true,
				 .create_kind = NODE_SCALAR};

	if (!resource->id.cluster_scoped && !spec_walk_path(&walk, resource, &own_namespace))
		return false;
	if (is_binding(resource->id.gvk.kind) &&
	    !move_subjects(step, node_get(resource->root, STR("subjects")), settings))
		return false;
	walk.create_tag = TAG_STR;
	ARRAY_EACH(spec, specs)
		if (spec_applies(spec, &resource->id) && !spec_walk_path(&walk, resource, spec))
			return false;
	return true;
}

static bool check_subject_mode(struct diag *diag, struct located mode)
{
	if (!mode.text.len || str_is(mode.text, "defaultOnly") || str_is(mode.text, "none") ||
	    str_is(mode.text, "allServiceAccounts"))
		return true;
	error_at(diag, mode.pos, "`setRoleBindingSubjects` cannot be `%.*s`", STR_ARG(mode.text));
	return error_hint(diag, "use `defaultOnly`, `allServiceAccounts` or `none`");
}

/* Most charts set the namespace that helm is given, which leaves nothing to report. */
static void lint_skipped(struct step *step, const struct resource_set *set,
			 const struct namespace_settings *settings)
{
	const struct resource *first = NULL;
	size_t count = 0;

	ARRAY_EACH(each, set) {
		const struct resource_id *id = &(*each)->id;

		if (!((*each)->state.flags & RESOURCE_FROM_HELM) || id->cluster_scoped ||
		    str_eq(id->namespace, settings->namespace.text) ||
		    (settings->unset_only && id->namespace.len))
			continue;
		if (!count++)
			first = *each;
	}
	if (!first)
		return;
	note_at(step->diag, "namespace-skipped", settings->namespace.pos,
		"this namespace is not set on %zu resource%s of a Helm chart", count,
		count == 1 ? "" : "s");
	diag_hint(
		step->diag,
		"kustomize leaves that to the chart; set `metadata.namespace` with a JSON patch, or "
		"write `namespace: {{ .Release.Namespace }}` in the template");
	diag_related(step->diag, resource_pos(first), "%s %.*s",
		     count == 1 ? "it is" : "the first is",
		     STR_ARG(id_describe(step->arena, &first->id)));
}

bool transform_namespace(struct transform *transform, const struct namespace_settings *settings,
			 const struct field_specs *specs)
{
	struct step *step = transform->step;

	if (!check_subject_mode(step->diag, settings->set_role_binding_subjects))
		return false;
	if (!settings->namespace.text.len)
		return true;
	if (step->lints)
		lint_skipped(step, transform->set, settings);
	ARRAY_EACH(each, transform->set) {
		struct resource *resource = *each;

		if (resource->state.flags & RESOURCE_FROM_HELM)
			continue;
		if (!resource_push_history(step, resource) ||
		    !namespace_move(step, resource, settings, specs))
			return false;
		resource_set_update(step, transform->set, resource);
		if (resource_set_find_same_id(step, transform->set, resource)) {
			error_at(step->diag, step->pos,
				 "this namespace makes two resources into %.*s",
				 STR_ARG(id_describe(step->arena, &resource->id)));
			return error_related(step->diag, node_pos(resource->root),
					     "one of them is defined here");
		}
	}
	return true;
}
