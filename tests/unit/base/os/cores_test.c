#include "scratch.h"

#include <limits.h>

#include "base/os/cores.h"

static void takes_the_tightest_ancestor_and_rounds_up(void **state)
{
	scratch_write(*state, "proc/self/cgroup", "0::/pod/job\n");
	scratch_write(*state, "sys/fs/cgroup/cpu.max", "800000 100000\n");
	scratch_write(*state, "sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
	scratch_write(*state, "sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
	assert_int_equal(cores_in_quota("."), 3);
}

static void reads_version_1_as_a_container_mounts_it(void **state)
{
	scratch_write(*state, "proc/self/cgroup", "5:cpuset:/x\n4:cpu,cpuacct:/docker/1f\n");
	scratch_write(*state, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
	scratch_write(*state, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
	assert_int_equal(cores_in_quota("."), 2);
	scratch_write(*state, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
	assert_int_equal(cores_in_quota("."), UINT_MAX);
}

static void has_no_quota_without_cgroups(void **state)
{
	(void)state;
	assert_int_equal(cores_in_quota("."), UINT_MAX);
	assert_in_range(cores_usable(), 1, sysconf(_SC_NPROCESSORS_CONF));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(takes_the_tightest_ancestor_and_rounds_up),
		SCRATCH_TEST(reads_version_1_as_a_container_mounts_it),
		SCRATCH_TEST(has_no_quota_without_cgroups),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
