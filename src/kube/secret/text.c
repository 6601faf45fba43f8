#include "kube/secret/text.h"

#include "base/core/buf.h"
#include "kube/secret/manifests.h"
#include "kube/secret/urls.h"

/* Adds the body of each private key in PEM or OpenPGP armour. One that is cut off has no end. */
static void find_private_keys(struct text_ranges *ranges, struct str text)
{
	const struct str label = STR("PRIVATE KEY"), dashes = STR("-----");

	for (size_t at = 0, found;
	     (found = str_find(str_skip(text, at), label)) != STR_NOT_FOUND;) {
		struct str body = str_skip(text, at + found + label.len);

		str_strip_prefix(&body, STR(" BLOCK"));

		bool is_armour = str_strip_prefix(&body, dashes);

		at = text.len - body.len;
		if (!is_armour)
			continue;

		size_t length = str_find(body, STR("-----END"));

		if (length == STR_NOT_FOUND) {
			ranges_add(ranges, at, text.len);
			return;
		}
		ranges_add(ranges, at, at + length);

		/* Skip the closing line, which has the label too. */
		at += length + dashes.len;
		found = str_find(str_skip(text, at), dashes);
		at += found == STR_NOT_FOUND ? 0 : found;
	}
}

/* UTF-16 without a byte order mark is refused as it is, with a NUL beside each letter. */
static bool is_wide_text_with_secret(struct arena *arena, struct str text)
{
	if (text.len < 2 || (text.ptr[0] && text.ptr[1]))
		return false;

	struct buf narrow = {0};

	for (size_t i = 0; i < text.len; i++)
		if (text.ptr[i])
			buf_add_char(&narrow, text.ptr[i]);

	bool has_secret = secret_find_in_text(arena, buf_str(&narrow), TEXT_OF_FILE, NULL).count;

	buf_release(&narrow);
	return has_secret;
}

struct text_ranges secret_find_in_text(struct arena *arena, struct str text, enum text_use use,
				       const struct secret_values *values)
{
	struct text_ranges ranges = {arena};

	if (use == TEXT_OF_FILE && is_wide_text_with_secret(arena, text))
		ranges_add(&ranges, 0, text.len);
	if (use != TEXT_OF_MESSAGE)
		manifests_find_secrets(&ranges, text, use == TEXT_OF_FILE);
	urls_find_credentials(&ranges, text, use != TEXT_OF_DATA);
	find_private_keys(&ranges, text);
	if (values)
		secret_values_find(values, &ranges, text);
	ranges_merge(&ranges);
	return ranges;
}

struct str secret_redact_text(struct arena *arena, struct str text, enum text_use use,
			      const struct secret_values *values)
{
	struct text_ranges ranges = secret_find_in_text(arena, text, use, values);

	return ranges_replace(&ranges, text, STR("***"));
}
