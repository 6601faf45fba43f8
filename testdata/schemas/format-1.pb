
2.0

kustc1Bus
/example.com/v1/ConveyorWUjS
x-kubernetes-group-version-kind0.group: example.com
kind: Conveyor
version: v1
J®
™
com.example.v1.Conveyorı²
objectÊ’


apiVersion²
string

kind²
string
K
metadata?
=#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta
’
spec‰šstations²
objectÊï
r
cargoi²
objectú)
x-kubernetes-embedded-resourcetrue
ú/
$x-kubernetes-preserve-unknown-fieldstrue

Œ
pod„²
objectÊX
V

containersH²
arrayº;
9²
objectÊ+

image²
string

name²
stringú
x-kustc-pod-spectrue

0
port(ú%
x-kubernetes-int-or-stringtrue

’
stations…²
arrayºz
xšhallšon²
objectÊ^

hall²
string

on²
string
4
speed+int32²	
integerú

x-nullabletrue
ú'
x-kubernetes-patch-strategymerge
ú 
x-kubernetes-list-typemap
ú.
x-kubernetes-list-map-keys- hall
- "on"

#
tagsª
²
string²
objectúY
x-kubernetes-group-version-kind64- group: example.com
  kind: Conveyor
  version: v1


io.k8s.api.core.v1.PodSpecqÊn
l
tolerations]²
arrayú'
x-kubernetes-patch-strategymerge
ú&
x-kubernetes-patch-merge-keykey
