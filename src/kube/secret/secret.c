#include "kube/secret/secret.h"

#include "base/diag/line_index.h"
#include "kube/secret/secret_copies.h"

bool secret_may_quote(const struct node *node)
{
	return !secret_is_marked(node) && !pos_is_secret(node_pos(node));
}
