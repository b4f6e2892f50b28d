<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Pantograph">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes/>
    <pous>
      <pou name="Pantograph" pouType="program">
        <interface>
          <inputVars>
            <variable name="RaiseCommand">
              <type><BOOL/></type>
            </variable>
            <variable name="LowerCommand">
              <type><BOOL/></type>
            </variable>
            <variable name="AirPressure">
              <type><INT/></type>
              <documentation><xhtml:p>Pantograph reservoir in kPa, 0..1000</xhtml:p></documentation>
            </variable>
            <variable name="PanUp">
              <type><BOOL/></type>
              <documentation><xhtml:p>The pantograph is at the wire</xhtml:p></documentation>
            </variable>
            <variable name="LineVoltage">
              <type><INT/></type>
              <documentation><xhtml:p>Overhead line in V, 0..32000</xhtml:p></documentation>
            </variable>
            <variable name="BreakerClosed">
              <type><BOOL/></type>
            </variable>
            <variable name="FaultReset">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="AuxCompressor">
              <type><BOOL/></type>
              <documentation><xhtml:p>Runs on the battery</xhtml:p></documentation>
            </variable>
            <variable name="RaiseValve">
              <type><BOOL/></type>
            </variable>
            <variable name="CloseBreaker">
              <type><BOOL/></type>
            </variable>
            <variable name="PowerReady">
              <type><BOOL/></type>
            </variable>
            <variable name="Fault">
              <type><BOOL/></type>
            </variable>
          </outputVars>
        </interface>
        <body>
          <SFC>
            <step localId="1" name="Lowered" initialStep="true" width="100" height="30">
              <position x="50" y="20"/>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
            </step>
            <transition localId="2" width="20" height="2">
              <position x="90" y="70"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="1"><position x="100" y="70"/><position x="100" y="50"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>RaiseCommand AND NOT LowerCommand</xhtml:p></ST></inline></condition>
            </transition>
            <step localId="3" name="Charging" width="100" height="30">
              <position x="50" y="140"/>
              <connectionPointIn>
                <relPosition x="50" y="0"/>
                <connection refLocalId="2"><position x="100" y="140"/><position x="100" y="72"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
              <connectionPointOutAction formalParameter=""><relPosition x="100" y="15"/></connectionPointOutAction>
            </step>
            <actionBlock localId="4" width="220" height="30">
              <position x="190" y="140"/>
              <connectionPointIn>
                <relPosition x="0" y="15"/>
                <connection refLocalId="3"><position x="190" y="155"/><position x="150" y="155"/></connection>
              </connectionPointIn>
              <action localId="5" qualifier="N">
                <relPosition x="0" y="0"/>
                <reference name="AuxCompressor"/>
              </action>
            </actionBlock>
            <selectionDivergence localId="6" width="1320" height="1">
              <position x="100" y="190"/>
              <connectionPointIn>
                <relPosition x="0" y="0"/>
                <connection refLocalId="3"><position x="100" y="190"/><position x="100" y="170"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="0" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="660" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="1320" y="1"/></connectionPointOut>
            </selectionDivergence>
            <transition localId="7" width="20" height="2">
              <position x="90" y="220"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="6"><position x="100" y="220"/><position x="100" y="191"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT LowerCommand AND AirPressure &gt;= 500</xhtml:p></ST></inline></condition>
            </transition>
            <transition localId="8" width="20" height="2">
              <position x="750" y="220"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="6"><position x="760" y="220"/><position x="760" y="191"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>LowerCommand</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="9" targetName="Lowered" width="12" height="13">
              <position x="754" y="250"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="8"><position x="760" y="250"/><position x="760" y="222"/></connection>
              </connectionPointIn>
            </jumpStep>
            <transition localId="10" width="20" height="2">
              <position x="1410" y="220"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="6"><position x="1420" y="220"/><position x="1420" y="191"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT LowerCommand AND AirPressure &lt; 500 AND Charging.T &gt;= T#60s</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="11" targetName="Failed" width="12" height="13">
              <position x="1414" y="250"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="10"><position x="1420" y="250"/><position x="1420" y="222"/></connection>
              </connectionPointIn>
            </jumpStep>
            <step localId="12" name="Raising" width="100" height="30">
              <position x="50" y="290"/>
              <connectionPointIn>
                <relPosition x="50" y="0"/>
                <connection refLocalId="7"><position x="100" y="290"/><position x="100" y="222"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
              <connectionPointOutAction formalParameter=""><relPosition x="100" y="15"/></connectionPointOutAction>
            </step>
            <actionBlock localId="13" width="220" height="30">
              <position x="190" y="290"/>
              <connectionPointIn>
                <relPosition x="0" y="15"/>
                <connection refLocalId="12"><position x="190" y="305"/><position x="150" y="305"/></connection>
              </connectionPointIn>
              <action localId="14" qualifier="S">
                <relPosition x="0" y="0"/>
                <reference name="RaiseValve"/>
              </action>
            </actionBlock>
            <selectionDivergence localId="15" width="1320" height="1">
              <position x="100" y="340"/>
              <connectionPointIn>
                <relPosition x="0" y="0"/>
                <connection refLocalId="12"><position x="100" y="340"/><position x="100" y="320"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="0" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="660" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="1320" y="1"/></connectionPointOut>
            </selectionDivergence>
            <transition localId="16" width="20" height="2">
              <position x="90" y="370"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="15"><position x="100" y="370"/><position x="100" y="341"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT LowerCommand AND PanUp</xhtml:p></ST></inline></condition>
            </transition>
            <transition localId="17" width="20" height="2">
              <position x="750" y="370"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="15"><position x="760" y="370"/><position x="760" y="341"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>LowerCommand</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="18" targetName="Lowering" width="12" height="13">
              <position x="754" y="400"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="17"><position x="760" y="400"/><position x="760" y="372"/></connection>
              </connectionPointIn>
            </jumpStep>
            <transition localId="19" width="20" height="2">
              <position x="1410" y="370"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="15"><position x="1420" y="370"/><position x="1420" y="341"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT LowerCommand AND NOT PanUp AND Raising.T &gt;= T#10s</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="20" targetName="Failed" width="12" height="13">
              <position x="1414" y="400"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="19"><position x="1420" y="400"/><position x="1420" y="372"/></connection>
              </connectionPointIn>
            </jumpStep>
            <step localId="21" name="Waiting" width="100" height="30">
              <position x="50" y="440"/>
              <connectionPointIn>
                <relPosition x="50" y="0"/>
                <connection refLocalId="16"><position x="100" y="440"/><position x="100" y="372"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
            </step>
            <selectionDivergence localId="22" width="660" height="1">
              <position x="100" y="490"/>
              <connectionPointIn>
                <relPosition x="0" y="0"/>
                <connection refLocalId="21"><position x="100" y="490"/><position x="100" y="470"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="0" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="660" y="1"/></connectionPointOut>
            </selectionDivergence>
            <transition localId="23" width="20" height="2">
              <position x="90" y="520"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="22"><position x="100" y="520"/><position x="100" y="491"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT LowerCommand AND PanUp AND LineVoltage &gt;= 19000 AND LineVoltage &lt;= 27500</xhtml:p></ST></inline></condition>
            </transition>
            <transition localId="24" width="20" height="2">
              <position x="750" y="520"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="22"><position x="760" y="520"/><position x="760" y="491"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>LowerCommand OR NOT PanUp</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="25" targetName="Lowering" width="12" height="13">
              <position x="754" y="550"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="24"><position x="760" y="550"/><position x="760" y="522"/></connection>
              </connectionPointIn>
            </jumpStep>
            <step localId="26" name="Running" width="100" height="30">
              <position x="50" y="590"/>
              <connectionPointIn>
                <relPosition x="50" y="0"/>
                <connection refLocalId="23"><position x="100" y="590"/><position x="100" y="522"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
              <connectionPointOutAction formalParameter=""><relPosition x="100" y="15"/></connectionPointOutAction>
            </step>
            <actionBlock localId="27" width="220" height="60">
              <position x="190" y="590"/>
              <connectionPointIn>
                <relPosition x="0" y="15"/>
                <connection refLocalId="26"><position x="190" y="605"/><position x="150" y="605"/></connection>
              </connectionPointIn>
              <action localId="28" qualifier="N">
                <relPosition x="0" y="0"/>
                <reference name="CloseBreaker"/>
              </action>
              <action localId="29" qualifier="D" duration="T#2s">
                <relPosition x="0" y="30"/>
                <reference name="PowerReady"/>
              </action>
            </actionBlock>
            <transition localId="30" width="20" height="2">
              <position x="90" y="670"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="26"><position x="100" y="670"/><position x="100" y="620"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>LowerCommand OR NOT PanUp OR LineVoltage &lt; 17500 OR LineVoltage &gt; 29000</xhtml:p></ST></inline></condition>
            </transition>
            <step localId="31" name="Opening" width="100" height="30">
              <position x="50" y="740"/>
              <connectionPointIn>
                <relPosition x="50" y="0"/>
                <connection refLocalId="30"><position x="100" y="740"/><position x="100" y="672"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
            </step>
            <selectionDivergence localId="32" width="1320" height="1">
              <position x="100" y="790"/>
              <connectionPointIn>
                <relPosition x="0" y="0"/>
                <connection refLocalId="31"><position x="100" y="790"/><position x="100" y="770"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="0" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="660" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="1320" y="1"/></connectionPointOut>
            </selectionDivergence>
            <transition localId="33" width="20" height="2">
              <position x="90" y="820"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="32"><position x="100" y="820"/><position x="100" y="791"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT BreakerClosed AND (LowerCommand OR NOT PanUp)</xhtml:p></ST></inline></condition>
            </transition>
            <transition localId="34" width="20" height="2">
              <position x="750" y="820"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="32"><position x="760" y="820"/><position x="760" y="791"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT BreakerClosed AND NOT LowerCommand AND PanUp</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="35" targetName="Waiting" width="12" height="13">
              <position x="754" y="850"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="34"><position x="760" y="850"/><position x="760" y="822"/></connection>
              </connectionPointIn>
            </jumpStep>
            <transition localId="36" width="20" height="2">
              <position x="1410" y="820"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="32"><position x="1420" y="820"/><position x="1420" y="791"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>BreakerClosed AND Opening.T &gt;= T#1s</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="37" targetName="Failed" width="12" height="13">
              <position x="1414" y="850"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="36"><position x="1420" y="850"/><position x="1420" y="822"/></connection>
              </connectionPointIn>
            </jumpStep>
            <step localId="38" name="Lowering" width="100" height="30">
              <position x="50" y="890"/>
              <connectionPointIn>
                <relPosition x="50" y="0"/>
                <connection refLocalId="33"><position x="100" y="890"/><position x="100" y="822"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
              <connectionPointOutAction formalParameter=""><relPosition x="100" y="15"/></connectionPointOutAction>
            </step>
            <actionBlock localId="39" width="220" height="30">
              <position x="190" y="890"/>
              <connectionPointIn>
                <relPosition x="0" y="15"/>
                <connection refLocalId="38"><position x="190" y="905"/><position x="150" y="905"/></connection>
              </connectionPointIn>
              <action localId="40" qualifier="R">
                <relPosition x="0" y="0"/>
                <reference name="RaiseValve"/>
              </action>
            </actionBlock>
            <selectionDivergence localId="41" width="660" height="1">
              <position x="100" y="940"/>
              <connectionPointIn>
                <relPosition x="0" y="0"/>
                <connection refLocalId="38"><position x="100" y="940"/><position x="100" y="920"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="0" y="1"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="660" y="1"/></connectionPointOut>
            </selectionDivergence>
            <transition localId="42" width="20" height="2">
              <position x="90" y="970"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="41"><position x="100" y="970"/><position x="100" y="941"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>NOT PanUp</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="43" targetName="Lowered" width="12" height="13">
              <position x="94" y="1000"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="42"><position x="100" y="1000"/><position x="100" y="972"/></connection>
              </connectionPointIn>
            </jumpStep>
            <transition localId="44" width="20" height="2">
              <position x="750" y="970"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="41"><position x="760" y="970"/><position x="760" y="941"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>PanUp AND Lowering.T &gt;= T#8s</xhtml:p></ST></inline></condition>
            </transition>
            <step localId="45" name="Failed" width="100" height="30">
              <position x="710" y="1040"/>
              <connectionPointIn>
                <relPosition x="50" y="0"/>
                <connection refLocalId="44"><position x="760" y="1040"/><position x="760" y="972"/></connection>
              </connectionPointIn>
              <connectionPointOut formalParameter=""><relPosition x="50" y="30"/></connectionPointOut>
              <connectionPointOutAction formalParameter=""><relPosition x="100" y="15"/></connectionPointOutAction>
            </step>
            <actionBlock localId="46" width="220" height="60">
              <position x="850" y="1040"/>
              <connectionPointIn>
                <relPosition x="0" y="15"/>
                <connection refLocalId="45"><position x="850" y="1055"/><position x="810" y="1055"/></connection>
              </connectionPointIn>
              <action localId="47" qualifier="R">
                <relPosition x="0" y="0"/>
                <reference name="RaiseValve"/>
              </action>
              <action localId="48" qualifier="N">
                <relPosition x="0" y="30"/>
                <reference name="Fault"/>
              </action>
            </actionBlock>
            <transition localId="49" width="20" height="2">
              <position x="750" y="1120"/>
              <connectionPointIn>
                <relPosition x="10" y="0"/>
                <connection refLocalId="45"><position x="760" y="1120"/><position x="760" y="1070"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="10" y="2"/></connectionPointOut>
              <condition><inline name=""><ST><xhtml:p>FaultReset AND NOT RaiseCommand</xhtml:p></ST></inline></condition>
            </transition>
            <jumpStep localId="50" targetName="Lowered" width="12" height="13">
              <position x="754" y="1150"/>
              <connectionPointIn>
                <relPosition x="6" y="0"/>
                <connection refLocalId="49"><position x="760" y="1150"/><position x="760" y="1122"/></connection>
              </connectionPointIn>
            </jumpStep>
          </SFC>
        </body>
        <documentation><xhtml:p>Raises the pantograph and closes the main breaker, and undoes both in the safe order.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#100ms">
            <pouInstance name="Main" typeName="Pantograph"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
