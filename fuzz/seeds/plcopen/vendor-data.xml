<project><types><pous/></types><addData><data name="application"><resource name="App">
<task name="T" interval="PT0S"><pouInstance name="P" typeName=""/><addData><data name="task"><TaskSettings KindOfTask="Cyclic" Interval="10000" IntervalUnit="us"/></data></addData></task>
<globalVars name="GVL"><variable name="g"><type><INT/></type></variable></globalVars>
<addData><data name="pou"><pou name="P" pouType="program">
<interface><inputVars><variable name="a"><type><BOOL/></type></variable><variable name="n"><type><INT/></type></variable></inputVars>
<outputVars><variable name="q"><type><BOOL/></type></variable></outputVars>
<localVars><variable name="t"><type><derived name="TON"/></type></variable></localVars></interface>
<body><ST><xhtml><![CDATA[q := GVL.g < n;]]></xhtml></ST></body></pou></data></addData></resource></data></addData></project>
