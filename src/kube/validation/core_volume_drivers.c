/* The kinds of storage that both a pod's volume and a PersistentVolume can name. */
#include "kube/validation/tables.h"

static bool is_iscsi_name(struct str text)
{
	return (str_starts_with(text, STR("iqn")) && str_has_char(text, ':')) ||
	       str_starts_with(text, STR("eui")) || str_starts_with(text, STR("naa"));
}

static const struct text_format iscsi_name = {
	"an iSCSI name",
	"write it as `iqn.2001-04.com.example:storage`, or start it with `eui.` or `naa.`",
	is_iscsi_name,
};

static const struct rule iscsi[] = {
	{"targetPortal iqn", REQUIRED},
	{"iqn initiatorName", IS(iscsi_name)},
	{"lun", RANGE(0, 255)},
	{"secretRef", WHEN("chapAuthDiscovery=true"), REQUIRED},
	{"secretRef", WHEN("chapAuthSession=true"), REQUIRED},
	{0},
};

static const struct rule fibre_channel[] = {
	{SELF, EXACTLY_ONE("targetWWNs wwids")},
	{"lun", WHEN("targetWWNs"), REQUIRED, RANGE(0, 255)},
	{0},
};

const struct rule volume_drivers[] = {
	{"hostPath.path", REQUIRED, IS(path_without_parent)},
	{"hostPath.type",
	 ONE_OF("Directory DirectoryOrCreate File FileOrCreate Socket CharDevice BlockDevice")},
	{"nfs.server", REQUIRED},
	{"nfs.path", REQUIRED, IS(absolute_path)},
	{"csi.driver", REQUIRED, IS(csi_driver_name)},
	{"iscsi", RULES(iscsi)},
	{"fc", RULES(fibre_channel)},

	{"awsElasticBlockStore.volumeID cinder.volumeID portworxVolume.volumeID", REQUIRED},
	{"awsElasticBlockStore.partition gcePersistentDisk.partition", RANGE(0, 255)},
	{"azureDisk.diskName azureDisk.diskURI azureFile.secretName azureFile.shareName", REQUIRED},
	{"azureDisk.cachingMode", NOT_EMPTY, ONE_OF("None ReadOnly ReadWrite")},
	{"azureDisk.kind", NOT_EMPTY, ONE_OF("Shared Dedicated Managed")},
	{"cephfs.monitors rbd.monitors rbd.image", REQUIRED},
	{"flexVolume.driver gcePersistentDisk.pdName glusterfs.endpoints glusterfs.path", REQUIRED},
	{"flocker", EXACTLY_ONE("datasetName datasetUUID")},
	{"photonPersistentDisk.pdID quobyte.registry quobyte.volume", REQUIRED},
	{"scaleIO.gateway scaleIO.system scaleIO.volumeName", REQUIRED},
	{"storageos.volumeName vsphereVolume.volumePath", REQUIRED},
	{0},
};
