#include "tools/validate/unknown_kinds.h"

#include "base/core/memory.h"
#include "base/diag/nearest.h"
#include "kube/rules/validator.h"
#include "kube/schema/builtin.h"
#include "tools/validate/removed_apis.h"

/* Types that the newest built-in schema lacks, but that a server may have if it is asked to. */
static const struct {
	const char *group, *versions, *kinds;
} optional_types[] = {
	{"admissionregistration.k8s.io", "v1 v1beta1 v1alpha1",
	 "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding"},
	{"certificates.k8s.io", "v1 v1beta1 v1alpha1", "ClusterTrustBundle PodCertificateRequest"},
	{"coordination.k8s.io", "v1 v1beta1 v1alpha2", "LeaseCandidate"},
	{"networking.k8s.io", "v1beta1", "IPAddress ServiceCIDR"},
	{"resource.k8s.io", "v1beta1 v1beta2",
	 "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice"},
	{"storage.k8s.io", "v1beta1 v1alpha1", "VolumeAttributesClass"},
	/* OpenShift's tools still move these to their groups. */
	{"", "v1",
	 "BuildConfig DeploymentConfig ImageStream ImageStreamTag Project Route Template "
	 "SecurityContextConstraints"},
};

static bool is_optional_type(const struct gvk *type)
{
	for (size_t i = 0; i < COUNT_OF(optional_types); i++)
		if (str_is(type->group, optional_types[i].group) &&
		    is_among_words(type->version, optional_types[i].versions) &&
		    is_among_words(type->kind, optional_types[i].kinds))
			return true;
	return false;
}

/* Nearly every custom resource is in such a group, and needs no search of the built-in types. */
static bool is_far_from_built_in(struct str group)
{
	return str_has_char(group, '.') && !str_contains(group, STR("k8")) &&
	       !str_contains(group, STR("8s")) &&
	       !str_starts_with(group, STR("rbac.authorization"));
}

/* Whether a group that is not built in was meant to be `real`. The group of a CRD has a dot. */
static bool is_slip_for_group(struct str group, struct str real)
{
	struct nearest nearest = {.wanted = group};
	struct str stem = group;

	if (!str_has_char(group, '.'))
		return true;
	if (str_strip_suffix(&stem, STR(".k8s.io")) &&
	    (str_eq(stem, str_or(real, STR("core"))) ||
	     (stem.len < real.len && str_starts_with(real, stem))))
		return true;
	nearest_offer(&nearest, real);
	return str_starts_with(real, group) || (nearest.best.len && nearest.distance <= 1);
}

/* How a type compares with those of the newest built-in schema. */
struct comparison {
	bool has_api_version, has_group;
	struct str home; /* the API version that has this very kind, or "" */
};

/* Of two API versions for a kind, prefers the one in `group`, and then the later one. */
static struct str better_home(struct str home, struct str other, struct str group)
{
	bool is_in_group = home.len && str_eq(gvk_from(home, STR("")).group, group);

	return is_in_group && !str_eq(gvk_from(other, STR("")).group, group) ? home : other;
}

static struct comparison compare_with_built_in(const struct resource_id *id)
{
	struct builtin_span rows = builtin_schemas[BUILTIN_NEWEST].types;
	struct comparison result = {0};

	for (size_t i = rows.offset; i < rows.offset + rows.len; i++) {
		struct str api_version = builtin_name_at(builtin_types[i].api_version);
		struct gvk type = gvk_from(api_version, builtin_name_at(builtin_types[i].kind));

		/* Lists and options are no resources, and so have no scope. */
		if (builtin_types[i].scope == SCOPE_UNKNOWN)
			continue;
		result.has_api_version |= str_eq(api_version, id->api_version);
		result.has_group |= str_eq(type.group, id->gvk.group);
		if (str_eq(type.kind, id->gvk.kind))
			result.home = better_home(result.home, api_version, id->gvk.group);
	}
	return result;
}

/* The built-in kind that `kind` is most like, or NULL. */
static const struct builtin_type *nearest_type(struct str kind)
{
	struct builtin_span rows = builtin_schemas[BUILTIN_NEWEST].types;
	struct nearest nearest = {.wanted = kind};
	const struct builtin_type *best = NULL;

	for (size_t i = rows.offset; i < rows.offset + rows.len; i++) {
		struct str name = builtin_name_at(builtin_types[i].kind);

		if (builtin_types[i].scope == SCOPE_UNKNOWN)
			continue;
		nearest_offer(&nearest, name);
		if (str_eq(nearest.best, name))
			best = &builtin_types[i];
	}
	return best;
}

static struct pos field_pos(const struct resource *resource, struct str name)
{
	const struct node *field = node_get(resource->root, name);

	return field ? node_pos(field) : resource_pos(resource);
}

static void report_no_api_version(struct diag *diag, const struct resource *resource,
				  struct str home)
{
	struct nearest nearest = {.wanted = STR("apiVersion")};

	FIELD_EACH(field, resource->root)
		if (!str_eq(field_name(field), nearest.wanted))
			nearest_offer(&nearest, field_name(field));

	const struct field *slip =
		nearest.best.len ? node_find(resource->root, nearest.best) : NULL;

	finding_at(diag, "unknown-kind", slip ? node_pos(&slip->key) : node_pos(resource->root),
		   "this %.*s has no `apiVersion`", STR_ARG(resource->id.gvk.kind));
	if (slip)
		diag_suggest(diag, nearest.wanted);
	else
		diag_hint(diag, "add `apiVersion: %.*s`",
			  STR_ARG(str_or(home, STR("GROUP/VERSION"))));
}

static void report_wrong_api_version(struct diag *diag, const struct resource *resource,
				     struct str home)
{
	finding_at(diag, "unknown-kind", field_pos(resource, STR("apiVersion")),
		   "there is no %.*s in `%.*s`", STR_ARG(resource->id.gvk.kind),
		   STR_ARG(resource->id.api_version));
	diag_hint(diag, "use %.*s", STR_ARG(home));
}

/* A later release may add a kind to any group, but starts it in an alpha version. */
static bool report_if_misspelt(struct diag *diag, const struct resource *resource,
			       bool has_api_version)
{
	const struct resource_id *id = &resource->id;
	const struct builtin_type *meant = nearest_type(id->gvk.kind);

	if (!meant && (!has_api_version || str_has_char(id->gvk.group, '.')))
		return false;
	finding_at(diag, "unknown-kind", field_pos(resource, STR("kind")),
		   "there is no kind `%.*s` in %.*s", STR_ARG(id->gvk.kind),
		   STR_ARG(id->api_version));
	if (meant)
		diag_suggest(diag, builtin_name_at(meant->kind));
	else
		diag_hint(diag, "if it is a custom resource, use the group and version of its CRD");
	return true;
}

bool report_if_unknown_kind(struct diag *diag, const struct resource *resource)
{
	const struct resource_id *id = &resource->id;
	struct schema_type_name name = {id->api_version, id->gvk.kind};

	if (is_far_from_built_in(id->gvk.group))
		return false;
	/* The chosen version of Kubernetes may only be too old for the type. */
	if (builtin_find_type(BUILTIN_NEWEST, name) || is_removed_in_any_release(id) ||
	    is_optional_type(&id->gvk))
		return false;

	struct comparison built_in = compare_with_built_in(id);

	if (!id->api_version.len) {
		report_no_api_version(diag, resource, built_in.home);
		return true;
	}
	if (!built_in.home.len)
		return built_in.has_group &&
		       report_if_misspelt(diag, resource, built_in.has_api_version);
	if (!built_in.has_group &&
	    !is_slip_for_group(id->gvk.group, gvk_from(built_in.home, STR("")).group))
		return false;
	report_wrong_api_version(diag, resource, built_in.home);
	return true;
}
