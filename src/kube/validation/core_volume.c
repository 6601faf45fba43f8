/* The volumes of a pod, but for the drivers that a PersistentVolume has too. */
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

#define FILE_MODE \
	RANGE(0, 0777), HINT("write a mode in octal with a 0 in front, such as 0644, or in decimal")

static const struct rule volume_file[] = {
	{"path", REQUIRED, IS(volume_file_path)},
	{"mode", FILE_MODE},
	{0},
};

/* The files that a ConfigMap or a Secret gives. */
static const struct rule keys_to_files[] = {
	{"items[].key", REQUIRED},
	{"items[]", RULES(volume_file)},
	{0},
};

static const struct rule downward_api[] = {
	{"items[]", RULES(volume_file)},
	{"items[]", RULES(downward_api_source)},
	{0},
};

static const struct rule projection[] = {
	{SELF, AT_MOST_ONE("configMap secret downwardAPI serviceAccountToken")},
	{"configMap.name secret.name", REQUIRED},
	{"configMap secret", RULES(keys_to_files)},
	{"downwardAPI", RULES(downward_api)},
	{"serviceAccountToken.path", REQUIRED, IS(volume_file_path)},
	{"serviceAccountToken.expirationSeconds", RANGE(600, 1LL << 32)},
	{0},
};

static const struct rule projected[] = {
	{"sources[]", RULES(projection)},
	{"sources[].configMap.items[].path sources[].secret.items[].path "
	 "sources[].downwardAPI.items[].path",
	 UNIQUE},
	{0},
};

static const struct rule claim_template[] = {
	{"metadata", RULES(template_meta)},
	{"metadata.name metadata.generateName metadata.namespace metadata.finalizers", FORBIDDEN},
	{"spec", REQUIRED, RULES(claim_spec)},
	{0},
};

/* A volume with no source is an emptyDir. */
const struct rule volume_spec[] = {
	{"name", REQUIRED, IS(dns_label)},
	{SELF, AT_MOST_ONE("emptyDir configMap secret persistentVolumeClaim projected downwardAPI "
			   "ephemeral gitRepo " VOLUME_DRIVERS)},
	{"*.defaultMode", FILE_MODE},
	{"emptyDir.sizeLimit", CHECK(check_not_negative)},
	{"configMap.name secret.secretName persistentVolumeClaim.claimName", REQUIRED},
	{"configMap secret", RULES(keys_to_files)},
	{"downwardAPI", RULES(downward_api)},
	{"projected", RULES(projected)},
	{"ephemeral.volumeClaimTemplate", REQUIRED, RULES(claim_template)},
	{"gitRepo.repository", REQUIRED},
	{"gitRepo.directory", IS(descending_path)},
	{"csi.nodePublishSecretRef.name", REQUIRED, IS(dns_subdomain)},
	{SELF, UNLESS("emptyDir configMap secret persistentVolumeClaim projected"),
	 RULES(volume_drivers)},
	{0},
};
