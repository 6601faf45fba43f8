#include "kube/secret/names.h"

#include "base/core/ascii.h"
#include "base/diag/nearest.h"

enum { SHORTEST_RANDOM_WORD = 16, CHARACTERS_PER_SWITCH = 4 };

bool word_is_among(struct str word, const char *const *words)
{
	for (; *words; words++)
		if (str_eq_ignoring_case(word, str_from(*words)))
			return true;
	return false;
}

/* The first letter must be right, which spares most keys of a build the costly comparison. */
static bool is_near(struct str name, struct str meant, size_t mistakes)
{
	struct nearest nearest = {.wanted = name};

	if (name.len + mistakes < meant.len || name.len > meant.len + mistakes ||
	    ascii_lower(name.ptr[0]) != meant.ptr[0])
		return false;
	nearest_offer(&nearest, meant);
	return nearest.best.len && nearest.distance <= mistakes;
}

bool name_is_secret_kind(struct str name)
{
	return is_near(name, STR("secret"), 1);
}

bool name_is_secret_generator(struct str name)
{
	return is_near(name, STR("secretGenerator"), 2);
}

bool name_is_string_data(struct str name)
{
	return is_near(name, STR("stringData"), 2);
}

bool name_is_data(struct str name)
{
	return is_near(name, STR("data"), 1) || name_is_string_data(name);
}

/* Separators are skipped, so `apikey` matches `API_KEY`, `api-key` and `apiKey`. */
static bool ends_with_word(struct str name, struct str word)
{
	for (; name.len && word.len; name.len--) {
		char last = ascii_lower(name.ptr[name.len - 1]);

		if (last == word.ptr[word.len - 1])
			word.len--;
		else if (last != '_' && last != '-' && last != '.')
			return false;
	}
	return !word.len;
}

static bool ends_with_any(struct str name, const char *const *words)
{
	for (; *words; words++)
		if (ends_with_word(name, str_from(*words)))
			return true;
	return false;
}

bool name_is_credential(struct str name)
{
	static const char *const endings[] = {
		"password",  "passwd",	  "passphrase", "token",	"apikey",
		"accesskey", "secretkey", "privatekey", "clientsecret", NULL,
	};

	return ends_with_any(name, endings);
}

bool name_may_be_credential(struct str name)
{
	static const char *const endings[] = {
		"secret", "key", "pass",      "pw",	    "pwd",	   "auth",
		"jwt",	  "sig", "signature", "credential", "credentials", NULL,
	};

	return name_is_credential(name) || ends_with_any(name, endings);
}

bool name_is_valid_key(struct str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (!ascii_is_alphanumeric(name.ptr[i]) && !str_has_char(STR("-._"), name.ptr[i]))
			return false;
	return true;
}

static bool is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

static bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

bool word_looks_random(struct str word)
{
	size_t switches = 0;

	for (size_t i = 1; i < word.len; i++) {
		char before = word.ptr[i - 1], c = word.ptr[i];

		switches += (is_lower(before) && is_upper(c)) ||
			    (ascii_is_letter(before) && ascii_is_digit(c)) ||
			    (ascii_is_digit(before) && ascii_is_letter(c));
	}
	return word.len >= SHORTEST_RANDOM_WORD && switches * CHARACTERS_PER_SWITCH >= word.len;
}

bool word_is_name_or_path(struct str word)
{
	struct str part;

	while (word.len) {
		str_cut(word, '/', &part, &word);
		if (!name_is_valid_key(part) || word_looks_random(part))
			return false;
	}
	return true;
}

bool word_is_surely_path(struct str word)
{
	return word_is_name_or_path(word) && !word_looks_random(word) &&
	       (str_has_char(word, '/') || str_has_char(word, '.'));
}

bool text_is_placeholder(struct str text)
{
	if (!str_strip_prefix(&text, STR("$")))
		return str_starts_with(text, STR("{{"));
	if (str_starts_with(text, STR("(")) || str_starts_with(text, STR("{")))
		return true;
	for (size_t i = 0; i < text.len; i++)
		if (!is_upper(text.ptr[i]) && text.ptr[i] != '_')
			return false;
	return true;
}
