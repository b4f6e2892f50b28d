<pou name="P" pouType="program">
<interface><inputVars><variable name="a"><type><BOOL/></type></variable><variable name="n"><type><INT/></type></variable></inputVars>
<outputVars><variable name="q"><type><BOOL/></type></variable></outputVars>
<localVars><variable name="t"><type><derived name="TON"/></type></variable></localVars></interface>
<body><LD>
<leftPowerRail localId="1"><position x="10" y="20"/></leftPowerRail>
<contact localId="2" negated="true"><position x="10" y="20"/><connectionPointIn><connection refLocalId="1"/></connectionPointIn><variable>a</variable></contact>
<coil localId="3" storage="reset"><position x="10" y="20"/><connectionPointIn><connection refLocalId="2"/></connectionPointIn><variable>q</variable></coil>
<rightPowerRail localId="4"><position x="10" y="20"/><connectionPointIn><connection refLocalId="3"/></connectionPointIn></rightPowerRail></LD></body></pou>
