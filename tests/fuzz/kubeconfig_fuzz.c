/* Reading, merging and checking a kubeconfig. No file is opened and no plugin is run. */
#include "fuzz.h"

#include "io/cluster/kubeconfig.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct kubeconfig config = {&arena, &diag};
	struct str text = fuzz_source(&arena, data, size)->text;
	struct kube_choice choice;
	bool read = kubeconfig_add(&config, STR("home/config"), text);

	/* $KUBECONFIG may list a file twice, and that must not be a conflict. */
	FUZZ_REQUIRE(!read || kubeconfig_add(&config, STR("again"), text));

	bool chosen = read && kubeconfig_choose(&config, config.current_context, &choice);

	FUZZ_REQUIRE(chosen == !diag_first_error(&diag));
	if (chosen) {
		FUZZ_REQUIRE(str_eq(choice.cluster.server.pos.source->path, STR("home/config")));
		FUZZ_REQUIRE(kubeconfig_path(&arena, choice.user.token_file).len > 0);
	}
	arena_release(&arena);
	return 0;
}
