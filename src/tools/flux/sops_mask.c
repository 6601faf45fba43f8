/* Upstream: maskSopsData in internal/build/build.go of flux2. */
#include "tools/flux/sops_mask.h"

#include "base/text/base64.h"
#include "yaml/write/print.h"

#define MASK STR("**SOPS**")
#define DOCKER_MASK STR("{\"mask\":\"**SOPS**\"}")

static bool has_ciphertext(const struct node *node)
{
	return str_contains(node_text(node), STR("ENC["));
}

/* The CLI searches the printed Secret, so the words count wherever they stand. */
static bool check_encrypted(struct diag *diag, const struct node *root, bool *is_encrypted)
{
	struct diag unheard = diag_tentative(diag);
	struct buf text = {0};
	bool ok = !node_any(root, has_ciphertext) || yaml_print(&text, &unheard, root);

	*is_encrypted = str_contains(buf_str(&text), STR("sops:")) &&
			str_contains(buf_str(&text), STR("mac: ENC["));
	buf_release(&text);
	if (!ok)
		diag_take(diag, &unheard);
	return ok;
}

static bool holds_encrypted_file(struct str text)
{
	return str_contains(text, STR("sops")) && str_contains(text, STR("ENC["));
}

/* Keys come back without their quotes, as does a value with TAG_NONE. */
static void rewrite(struct step *step, struct field *field, struct str text, enum node_tag tag)
{
	field->key = node_scalar(field_name(field), TAG_NONE, node_pos(&field->key));
	field->value = node_make_scalar(step, (struct located){text, node_pos(field->value)}, tag);
}

/* `mask` is for every value, or is "". */
static bool mask_data(struct step *step, struct node *root, struct str mask)
{
	struct node *data = node_get(root, STR("data"));

	if (!node_is_map(data) || !data->len) {
		node_remove_field(step, root, STR("data"));
		return true;
	}
	FIELD_EACH(field, data) {
		struct str text = node_value(field->value), bytes;

		if (mask.len)
			text = base64_encode(step->arena, mask);
		else if (!base64_decode(step->arena, text, &bytes))
			return error_at(step->diag, node_pos(field->value),
					"the value of `%.*s` in a Secret's `data` is not base64",
					STR_ARG(field_name(field)));
		else if (holds_encrypted_file(bytes))
			text = base64_encode(step->arena, MASK);
		rewrite(step, field, text, TAG_STR);
	}
	return true;
}

static void mask_string_data(struct step *step, struct node *root, struct str mask)
{
	FIELD_EACH(field, node_get(root, STR("stringData"))) {
		struct str text = node_value(field->value);

		if (holds_encrypted_file(text))
			text = base64_encode(step->arena, MASK);
		rewrite(step, field, str_or(mask, text), TAG_NONE);
	}
}

static bool mask_secret(struct step *step, struct node *root)
{
	struct str type = node_text(node_get(root, STR("type"))), mask = {0};
	bool is_encrypted;

	if (!check_encrypted(step->diag, root, &is_encrypted))
		return false;
	if (is_encrypted) {
		node_remove_field(step, root, STR("sops"));
		mask = str_is(type, "kubernetes.io/dockerconfigjson") ? DOCKER_MASK : MASK;
	}
	mask_string_data(step, root, mask);
	return mask_data(step, root, mask);
}

bool flux_mask_secrets(const void *context, struct step *step, struct resource_set *set)
{
	(void)context;
	ARRAY_EACH(resource, set)
		if (str_is((*resource)->id.gvk.kind, "Secret") &&
		    !mask_secret(step, (*resource)->root))
			return false;
	return true;
}
