/* Addresses, names and quantities. */
#include "support.h"

#include "base/text/dns_name.h"
#include "base/text/ip.h"
#include "base/text/quantity.h"

static void addresses_are_read_and_spelled_canonically(void **state)
{
	static const struct {
		const char *text, *canonical; /* NULL if no syntax accepts it */
		bool is_strict;
	} rows[] = {
		{"10.0.0.1", "10.0.0.1", true},
		{"010.0.00.1", "10.0.0.1", false},
		{"2001:0DB8:0:0::0a", "2001:db8::a", true},
		{"::1.2.3.4", "::102:304", true},
		{"::ffff:1.2.3.4", "::ffff:1.2.3.4", false},
		{"fe80::1%eth0"},
		{"10.0.0.256"},
		{"10.0.0"},
		{""},
	};
	struct fixture *f = *state;
	struct ip ip;

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		assert_int_equal(ip_parse(str_from(rows[i].text), IP_STRICT, &ip),
				 rows[i].is_strict);
		assert_int_equal(ip_parse(str_from(rows[i].text), IP_LENIENT, &ip),
				 rows[i].canonical != NULL);
		if (rows[i].canonical)
			assert_str(ip_format(&f->arena, &ip), rows[i].canonical);
	}
}

static void a_range_contains_addresses_of_its_family(void **state)
{
	struct cidr cidr;
	struct ip ip;

	(void)state;
	assert_false(cidr_parse(STR("10.0.0.0/33"), IP_LENIENT, &cidr));
	assert_false(cidr_parse(STR("10.0.0.0/+8"), IP_LENIENT, &cidr));
	assert_false(cidr_parse(STR("10.0.0.0/08"), IP_STRICT, &cidr));
	assert_true(cidr_parse(STR("10.1.0.9/15"), IP_STRICT, &cidr));
	assert_true(ip_parse(STR("10.0.255.1"), IP_STRICT, &ip) && cidr_contains(&cidr, &ip));
	assert_true(ip_parse(STR("10.2.0.0"), IP_STRICT, &ip) && !cidr_contains(&cidr, &ip));
	assert_true(ip_parse(STR("a00::"), IP_STRICT, &ip) && !cidr_contains(&cidr, &ip));
}

static void names_have_their_forms(void **state)
{
	(void)state;
	assert_true(is_dns_label(STR("1-a")) && !is_dns1035_label(STR("1-a")));
	assert_false(is_dns_label(STR("a-")) || is_dns_label(STR("A")) || is_dns_label(STR("")));
	assert_true(is_dns_subdomain(STR("a.b-c")) && !is_dns_subdomain(STR("a..b")));
	assert_true(is_label_value(STR("")) && is_label_value(STR("A_b.c")));
	assert_true(is_qualified_name(STR("a.io/B_c")) && is_qualified_name(STR("B")));
	assert_false(is_qualified_name(STR("a/b/c")) || is_qualified_name(STR("a/")));
}

static void quantities_are_exact_to_a_billionth(void **state)
{
	static const struct {
		const char *text;
		struct quantity amount;
	} rows[] = {
		{"250m", {0, 250000000}},
		{"-1.5Ki", {-1536}},
		{"0.1Mi", {104857, 600000000}},
		{"7Ei", {INT64_C(7) << 60}},
		{"12e-1", {1, 200000000}},
		{"0.9999999991", {1}},
		{"1e-2000000000", {0, 1}},
		{"1e2000000000", {INT64_MAX, 0, true}},
		{"0e2000000000"},
		{"Gi"},
	};
	struct quantity amount;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		assert_true(quantity_parse(str_from(rows[i].text), &amount));
		assert_int_equal(quantity_compare(amount, rows[i].amount), 0);
		assert_int_equal(amount.is_approximate, rows[i].amount.is_approximate);
	}
	assert_false(quantity_parse(STR("1GB"), &amount) || quantity_parse(STR("1 "), &amount));
	amount = quantity_add((struct quantity){2}, (struct quantity){0, -1});
	assert_true(amount.units == 1 && amount.nanos == NANOS_PER_UNIT - 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(addresses_are_read_and_spelled_canonically),
		FIXTURE_TEST(a_range_contains_addresses_of_its_family),
		FIXTURE_TEST(names_have_their_forms),
		FIXTURE_TEST(quantities_are_exact_to_a_billionth),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
