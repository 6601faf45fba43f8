#include "support.h"

#include "base/text/sha256.h"

static struct str hex_digest(struct fixture *f, struct str message)
{
	uint8_t digest[SHA256_BYTES];
	struct str hex = {0};

	sha256(message, digest);
	for (size_t i = 0; i < SHA256_BYTES; i++)
		hex = str_format(&f->arena, "%.*s%02x", STR_ARG(hex), digest[i]);
	return hex;
}

static void gives_the_published_digests(void **state)
{
	assert_str(hex_digest(*state, (struct str){0}),
		   "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
	assert_str(hex_digest(*state, STR("abc")),
		   "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

/* The expected value is that of Python's hashlib. */
static void pads_every_length(void **state)
{
	struct fixture *f = *state;
	char message[200];
	struct str digests = {0};

	memset(message, 0xE9, sizeof(message));
	for (size_t len = 0; len < sizeof(message); len++)
		digests = str_concat(&f->arena, digests, hex_digest(f, (struct str){message, len}));
	assert_str(hex_digest(f, digests),
		   "ddc596fd24589bd7ab443ed1f1b756e54bb9c29ce9b0c4629014d21a5a21204a");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(gives_the_published_digests),
		FIXTURE_TEST(pads_every_length),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
