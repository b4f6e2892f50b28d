<pou name="P" pouType="program">
<interface><inputVars><variable name="a"><type><BOOL/></type></variable><variable name="n"><type><INT/></type></variable></inputVars>
<outputVars><variable name="q"><type><BOOL/></type></variable></outputVars>
<localVars><variable name="t"><type><derived name="TON"/></type></variable></localVars></interface>
<actions><action name="Act"><body><ST><xhtml>q := a;</xhtml></ST></body></action></actions>
<body><SFC>
<step localId="1" name="Rest" initialStep="true"><position x="10" y="20"/></step>
<transition localId="2"><position x="10" y="20"/><connectionPointIn><connection refLocalId="1"/></connectionPointIn><condition><inline name=""><ST><xhtml>n &gt; 3</xhtml></ST></inline></condition></transition>
<step localId="3" name="Go"><position x="10" y="20"/><connectionPointIn><connection refLocalId="2"/></connectionPointIn></step>
<actionBlock localId="4"><position x="10" y="20"/><connectionPointIn><connection refLocalId="3"/></connectionPointIn><action localId="0" qualifier="D" duration="T#1s"><reference name="Act"/></action></actionBlock>
<transition localId="5"><position x="10" y="20"/><connectionPointIn><connection refLocalId="3"/></connectionPointIn><condition><inline name=""><ST><xhtml>NOT a</xhtml></ST></inline></condition></transition>
<jumpStep localId="6" targetName="Rest"><position x="10" y="20"/><connectionPointIn><connection refLocalId="5"/></connectionPointIn></jumpStep></SFC></body></pou>
