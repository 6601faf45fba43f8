
2.0
kustc3Â>¼^ô‘Õ-Ô‡šŸã¥Œ£ƒBşs
/example.com/v1/ConveyorWUjS
x-kubernetes-group-version-kind0.group: example.com
kind: Conveyor
version: v1
†
-/example.com/v1/namespaces/{namespace}/HopperUSjQ
x-kubernetes-group-version-kind.,group: example.com
kind: Hopper
version: v1
JŒ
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

»
com.example.v1.Hopper¡²
objectÊ¶


apiVersion²
string

kind²
string
K
metadata?
=#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta
Ø

specÏ
²
objectÊ¼
H
address=²
stringÂ>/{"anyOf":[{"format":"ipv4"},{"format":"ipv6"}]}
Ë
gatesÁ²
arrayºS
Qšname²
objectÊ<

name²
string
%
width²	
integerÂ>{"default":1}ú'
x-kubernetes-patch-strategymerge
ú 
x-kubernetes-list-typemap
ú'
x-kubernetes-list-map-keys	- name
Â>g{"minItems":1,"maxItems":3,"x-kubernetes-validations":[{"rule":"self.all(gate, gate.width \u003e 0)"}]}
D
grain;²
stringÂ>-{"default":"wheat","enum":["barley","wheat"]}
K
highC²	
integerÂ>4{"default":10,"maximum":100,"exclusiveMaximum":true}
I
label@²
stringÂ>2{"pattern":"^[a-z]+$","minLength":2,"maxLength":8}
/
low(²	
integerÂ>{"default":1,"minimum":0}

replicas²	
integer
£
source˜²
objectÊ+

silo²
string

truck²
stringÂ>\{"minProperties":1,"maxProperties":2,"oneOf":[{"required":["silo"]},{"required":["truck"]}]}
S
stepK²	
integerÂ><{"multipleOf":5,"allOf":[{"minimum":5}],"not":{"enum":[15]}}Â>€{"x-kubernetes-validations":[{"fieldPath":".low","message":"low is above high","messageExpression":"'low is %d above high'.format([self.low - self.high])","rule":"self.low \u003c= self.high"},{"rule":"self.grain == oldSelf.grain"},{"message":"the label repeats the grain","messageExpression":"'the label is just ' + self.label","rule":"!has(self.label) || self.label != self.grain"}]}
\
statusR²
objectÊD
(
phase²
stringÂ>{"enum":["Full"]}

replicas²	
integerúW
x-kubernetes-group-version-kind42- group: example.com
  kind: Hopper
  version: v1
ú
x-kustc-whole-typetrue
Â>Ş{"x-kubernetes-validations":[{"rule":"!has(self.status) || self.status.phase == 'Full'"}],"x-kustc-metadata":{"properties":{"name":{"maxLength":8,"type":"string"}},"type":"object"},"x-kustc-replicas-path":".spec.replicas"}

io.k8s.api.core.v1.PodSpecqÊn
l
tolerations]²
arrayú'
x-kubernetes-patch-strategymerge
ú&
x-kubernetes-patch-merge-keykey
