<?xml version="1.0"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201"><types>
<dataTypes><dataType name="R"><baseType><array><dimension lower="1" upper="2"/><baseType><INT/></baseType></array></baseType></dataType></dataTypes>
<pous><pou name="P" pouType="program">
<interface><inputVars><variable name="a"><type><BOOL/></type></variable><variable name="n"><type><INT/></type></variable></inputVars>
<outputVars><variable name="q"><type><BOOL/></type></variable></outputVars>
<localVars><variable name="t"><type><derived name="TON"/></type></variable></localVars></interface>
<body><FBD>
<inVariable localId="1" negated="true"><position x="10" y="20"/><expression>a</expression></inVariable>
<inVariable localId="2"><position x="10" y="20"/><expression>T#2s</expression></inVariable>
<connector localId="5" name="c"><position x="10" y="20"/><connectionPointIn><connection refLocalId="2"/></connectionPointIn></connector><continuation localId="6" name="c"><position x="10" y="20"/></continuation>
<block localId="3" typeName="TON" instanceName="t"><position x="10" y="20"/><inputVariables>
<variable formalParameter="IN" edge="rising"><connectionPointIn><connection refLocalId="1"/></connectionPointIn></variable><variable formalParameter="PT"><connectionPointIn><connection refLocalId="6"/></connectionPointIn></variable>
</inputVariables><outputVariables><variable formalParameter="Q"/></outputVariables></block>
<outVariable localId="4" storage="set"><position x="10" y="20"/><connectionPointIn><connection refLocalId="3" formalParameter="Q"/></connectionPointIn><expression>q</expression></outVariable>
</FBD></body></pou></pous></types>
<instances><configurations><configuration name="C"><resource name="R"><task name="T" interval="T#20ms"><pouInstance name="p" typeName="P"/></task></resource></configuration></configurations></instances></project>
