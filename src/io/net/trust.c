/* Upstream: root_unix.go and cert_pool.go in Go's crypto/x509. */
#include "io/net/trust.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "base/os/raw_io.h"
#include "base/text/base64.h"

#define PEM_BEGIN "-----BEGIN CERTIFICATE-----"
#define PEM_END "-----END CERTIFICATE-----"
#define SYSTEM_FOLDERS "/etc/ssl/certs:/etc/pki/tls/certs"

static const char *const system_bundles[] = {
	"/etc/ssl/certs/ca-certificates.crt",
	"/etc/pki/tls/certs/ca-bundle.crt",
	"/etc/ssl/ca-bundle.pem",
	"/etc/pki/tls/cacert.pem",
	"/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
	"/etc/ssl/cert.pem",
};

enum {
	DER_INTEGER = 0x02,
	DER_BIT_STRING = 0x03,
	DER_CONSTRUCTED = 0x20,
	DER_SEQUENCE = 0x30,
	DER_VERSION = 0xA0,
	DER_LONG_LENGTH = 0x80,
	DER_MOST_LENGTH_BYTES = 3,
	DER_MOST_DEPTH = 16,
	SEQUENCES_AFTER_SERIAL = 5, /* algorithm, issuer, validity, subject and public key */
	PEM_LINE_LENGTH = 64,
};

/* Takes the first element off `*der`. False if it has another tag or is cut off. */
static bool der_take(struct str *der, unsigned char tag, struct str *contents)
{
	const unsigned char *bytes = (const unsigned char *)der->ptr;

	if (der->len < 2 || bytes[0] != tag)
		return false;

	size_t length = bytes[1], start = 2;

	if (length >= DER_LONG_LENGTH) {
		size_t end = start + length - DER_LONG_LENGTH;

		if (end == start || end > start + DER_MOST_LENGTH_BYTES || end > der->len)
			return false;
		for (length = 0; start < end; start++)
			length = length << CHAR_BIT | bytes[start];
	}
	if (length > der->len - start)
		return false;
	*contents = str_slice(*der, start, start + length);
	*der = str_skip(*der, start + length);
	return true;
}

static bool der_is_well_formed(struct str der, unsigned depth)
{
	struct str contents;

	while (der.len) {
		unsigned char tag = (unsigned char)der.ptr[0];

		if (depth > DER_MOST_DEPTH || !der_take(&der, tag, &contents) ||
		    ((tag & DER_CONSTRUCTED) && !der_is_well_formed(contents, depth + 1)))
			return false;
	}
	return true;
}

/* Checks the outline of RFC 5280, 4.1. What the parts say is for the TLS library to judge. */
static bool is_certificate(struct str der)
{
	struct str whole, signed_part, part;

	if (!der_is_well_formed(der, 0) || !der_take(&der, DER_SEQUENCE, &whole) || der.len ||
	    !der_take(&whole, DER_SEQUENCE, &signed_part) ||
	    !der_take(&whole, DER_SEQUENCE, &part) || !der_take(&whole, DER_BIT_STRING, &part))
		return false;
	der_take(&signed_part, DER_VERSION, &part);

	bool fits = !whole.len && der_take(&signed_part, DER_INTEGER, &part);

	for (int i = 0; fits && i < SEQUENCES_AFTER_SERIAL; i++)
		fits = der_take(&signed_part, DER_SEQUENCE, &part);
	return fits;
}

static void add_block(struct trust *trust, struct str base64)
{
	struct str der;

	if (map_get(&trust->known, base64) || !base64_decode(&trust->arena, base64, &der) ||
	    !is_certificate(der))
		return;
	map_put(&trust->arena, &trust->known, str_copy(&trust->arena, base64), trust);
	buf_add(&trust->pem, STR(PEM_BEGIN "\n"));
	while (base64.len) {
		size_t length = base64.len < PEM_LINE_LENGTH ? base64.len : PEM_LINE_LENGTH;

		buf_printf(&trust->pem, "%.*s\n", (int)length, base64.ptr);
		base64 = str_skip(base64, length);
	}
	buf_add(&trust->pem, STR(PEM_END "\n"));
}

void trust_add_pem(struct trust *trust, struct str text)
{
	struct buf base64 = {0};
	bool is_in_block = false;
	struct str line;

	while (text.len) {
		str_cut(text, '\n', &line, &text);
		str_strip_prefix(&line, STR(UTF8_BOM));
		line = str_trim(line);
		if (str_starts_with(line, STR("-----"))) {
			if (is_in_block && str_is(line, PEM_END))
				add_block(trust, buf_str(&base64));
			is_in_block = str_is(line, PEM_BEGIN);
			base64.len = 0;
		} else if (is_in_block) {
			buf_add(&base64, line);
		}
	}
	buf_release(&base64);
}

static bool add_file(struct trust *trust, const char *path)
{
	struct str text;

	if (read_whole_file(&trust->arena, path, &text) != 0)
		return false;
	trust_add_pem(trust, text);
	return true;
}

static void add_folder(struct trust *trust, struct str path)
{
	DIR *folder = opendir(str_copy(&trust->arena, path).ptr);
	const struct dirent *entry;
	struct stat status;

	if (!folder)
		return;
	while ((entry = readdir(folder))) {
		struct str file =
			str_format(&trust->arena, "%.*s/%s", STR_ARG(path), entry->d_name);

		if (stat(file.ptr, &status) == 0 && S_ISREG(status.st_mode) &&
		    status.st_size <= LIMIT_FILE_BYTES)
			add_file(trust, file.ptr);
	}
	closedir(folder);
}

void trust_add_system(struct trust *trust)
{
	struct str file = str_from(getenv("SSL_CERT_FILE"));
	struct str list = str_or(str_from(getenv("SSL_CERT_DIR")), STR(SYSTEM_FOLDERS));
	struct str_list folders = str_split(&trust->arena, list, STR(":"));

	if (file.len)
		add_file(trust, file.ptr);
	for (size_t i = 0; !file.len && i < COUNT_OF(system_bundles); i++)
		if (add_file(trust, system_bundles[i]))
			break;
	ARRAY_EACH(folder, &folders)
		add_folder(trust, *folder);
}

void trust_release(struct trust *trust)
{
	buf_release(&trust->pem);
	arena_release(&trust->arena);
}
