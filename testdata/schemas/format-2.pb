
2.0

kustc2Bþs
/example.com/v1/ConveyorWUjS
x-kubernetes-group-version-kind0.group: example.com
kind: Conveyor
version: v1
†
-/example.com/v1/namespaces/{namespace}/HopperUSjQ
x-kubernetes-group-version-kind.,group: example.com
kind: Hopper
version: v1
J½
¹
com.example.v1.Conveyor²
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
ú
x-kustc-whole-typetrue

ì
com.example.v1.HopperÒ²
objectÊÌ


apiVersion²
string

kind²
string
K
metadata?
=#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta
Õ
specÌ²
objectÊž	
a
addressV²
stringúH
x-kustc-constraints1/{"anyOf":[{"format":"ipv4"},{"format":"ipv6"}]}
þ
gatesô²
arrayºl
jšname²
objectÊU

name²
string
>
width5²	
integerú&
x-kustc-constraints{"default":1}ú'
x-kubernetes-patch-strategymerge
ú 
x-kubernetes-list-typemap
ú'
x-kubernetes-list-map-keys	- name
ú€
x-kustc-constraintsig{"minItems":1,"maxItems":3,"x-kubernetes-validations":[{"rule":"self.all(gate, gate.width \u003e 0)"}]}
]
grainT²
stringúF
x-kustc-constraints/-{"default":"wheat","enum":["barley","wheat"]}
d
high\²	
integerúM
x-kustc-constraints64{"default":10,"maximum":100,"exclusiveMaximum":true}
b
labelY²
stringúK
x-kustc-constraints42{"pattern":"^[a-z]+$","minLength":2,"maxLength":8}
H
lowA²	
integerú2
x-kustc-constraints{"default":1,"minimum":0}

replicas²	
integer
¼
source±²
objectÊ+

silo²
string

truck²
stringúu
x-kustc-constraints^\{"minProperties":1,"maxProperties":2,"oneOf":[{"required":["silo"]},{"required":["truck"]}]}
l
stepd²	
integerúU
x-kustc-constraints><{"multipleOf":5,"allOf":[{"minimum":5}],"not":{"enum":[15]}}ú›
x-kustc-constraintsƒ€{"x-kubernetes-validations":[{"fieldPath":".low","message":"low is above high","messageExpression":"'low is %d above high'.format([self.low - self.high])","rule":"self.low \u003c= self.high"},{"rule":"self.grain == oldSelf.grain"},{"message":"the label repeats the grain","messageExpression":"'the label is just ' + self.label","rule":"!has(self.label) || self.label != self.grain"}]}
u
statusk²
objectÊ]
A
phase8²
stringú*
x-kustc-constraints{"enum":["Full"]}

replicas²	
integerúW
x-kubernetes-group-version-kind42- group: example.com
  kind: Hopper
  version: v1
ú
x-kustc-whole-typetrue
úù
x-kustc-constraintsáÞ{"x-kubernetes-validations":[{"rule":"!has(self.status) || self.status.phase == 'Full'"}],"x-kustc-metadata":{"properties":{"name":{"maxLength":8,"type":"string"}},"type":"object"},"x-kustc-replicas-path":".spec.replicas"}

io.k8s.api.core.v1.PodSpecqÊn
l
tolerations]²
arrayú'
x-kubernetes-patch-strategymerge
ú&
x-kubernetes-patch-merge-keykey
