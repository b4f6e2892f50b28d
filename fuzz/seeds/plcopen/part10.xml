<Project><Types><GlobalNamespace><Program name="P"><Parameters>
<InputVars><Variable name="n" orderWithinParamSet="1"><Type><TypeName>INT</TypeName></Type></Variable></InputVars>
<OutputVars><Variable name="q" orderWithinParamSet="2"><Type><TypeName>BOOL</TypeName></Type></Variable></OutputVars></Parameters>
<MainBody><BodyContent xsi:type="ST"><ST><![CDATA[q := n < 3;]]></ST></BodyContent></MainBody>
</Program></GlobalNamespace></Types></Project>
