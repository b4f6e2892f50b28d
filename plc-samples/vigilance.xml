<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Driver vigilance device">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes/>
    <pous>
      <pou name="Vigilance" pouType="program">
        <interface>
          <inputVars>
            <variable name="CabActive">
              <type><BOOL/></type>
              <documentation><xhtml:p>The key is in this cab</xhtml:p></documentation>
            </variable>
            <variable name="Isolated">
              <type><BOOL/></type>
              <documentation><xhtml:p>The device is cut out with its sealed switch</xhtml:p></documentation>
            </variable>
            <variable name="Speed">
              <type><INT/></type>
              <documentation><xhtml:p>Train speed in km/h, 0..200</xhtml:p></documentation>
            </variable>
            <variable name="Pedal">
              <type><BOOL/></type>
              <documentation><xhtml:p>The driver holds the pedal down</xhtml:p></documentation>
            </variable>
            <variable name="ControllerMoved">
              <type><BOOL/></type>
              <documentation><xhtml:p>The master controller is being moved</xhtml:p></documentation>
            </variable>
            <variable name="ResetButton">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Lamp">
              <type><BOOL/></type>
            </variable>
            <variable name="Horn">
              <type><BOOL/></type>
            </variable>
            <variable name="PenaltyBrake">
              <type><BOOL/></type>
            </variable>
            <variable name="LockedOut">
              <type><BOOL/></type>
              <documentation><xhtml:p>The reset button no longer works</xhtml:p></documentation>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Armed">
              <type><BOOL/></type>
            </variable>
            <variable name="Activity">
              <type><BOOL/></type>
            </variable>
            <variable name="Trip">
              <type><BOOL/></type>
            </variable>
            <variable name="PedalEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="ControllerEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="Quiet">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="LampIgnored">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="PedalUp">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="HornIgnored">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Trips">
              <type><derived name="CTU"/></type>
            </variable>
            <variable name="ResetEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="Penalty">
              <type><derived name="SR"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="360" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>R1: supervise a moving train from its active cab</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="60" height="20">
              <position x="20" y="80"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="3" width="30" height="20">
              <position x="50" y="110"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>5</expression>
            </inVariable>
            <block localId="4" typeName="GT" width="70" height="80">
              <position x="130" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="130" y="90"/><position x="80" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="130" y="120"/><position x="80" y="120"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="5" width="90" height="20">
              <position x="110" y="150"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>CabActive</expression>
            </inVariable>
            <inVariable localId="6" width="80" height="20">
              <position x="120" y="180"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Isolated</expression>
            </inVariable>
            <block localId="7" typeName="AND" width="70" height="110">
              <position x="250" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="250" y="90"/><position x="200" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="5"><position x="250" y="120"/><position x="210" y="120"/><position x="210" y="160"/><position x="200" y="160"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="6"><position x="250" y="150"/><position x="220" y="150"/><position x="220" y="190"/><position x="200" y="190"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="8" width="60" height="20">
              <position x="350" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="7" formalParameter="OUT"><position x="350" y="90"/><position x="320" y="90"/></connection>
              </connectionPointIn>
              <expression>Armed</expression>
            </outVariable>
            <comment localId="9" width="140" height="30">
              <position x="20" y="230"/>
              <content><xhtml:p>R2: signs of life</xhtml:p></content>
            </comment>
            <inVariable localId="10" width="60" height="20">
              <position x="100" y="310"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Pedal</expression>
            </inVariable>
            <block localId="11" typeName="R_TRIG" instanceName="PedalEdge" width="80" height="50">
              <position x="230" y="290"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="10"><position x="230" y="320"/><position x="160" y="320"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="80" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="12" width="140" height="20">
              <position x="20" y="390"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>ControllerMoved</expression>
            </inVariable>
            <block localId="13" typeName="R_TRIG" instanceName="ControllerEdge" width="120" height="50">
              <position x="190" y="370"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="12"><position x="190" y="400"/><position x="160" y="400"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="120" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="14" typeName="OR" width="70" height="80">
              <position x="350" y="290"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="11" formalParameter="Q"><position x="350" y="320"/><position x="310" y="320"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="13" formalParameter="Q"><position x="350" y="350"/><position x="320" y="350"/><position x="320" y="400"/><position x="310" y="400"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="15" width="80" height="20">
              <position x="450" y="310"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="14" formalParameter="OUT"><position x="450" y="320"/><position x="420" y="320"/></connection>
              </connectionPointIn>
              <expression>Activity</expression>
            </outVariable>
            <comment localId="16" width="300" height="30">
              <position x="20" y="450"/>
              <content><xhtml:p>R2: the lamp comes sooner at high speed</xhtml:p></content>
            </comment>
            <inVariable localId="17" width="60" height="20">
              <position x="130" y="530"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Armed</expression>
            </inVariable>
            <inVariable localId="18" width="80" height="20">
              <position x="110" y="560"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Activity</expression>
            </inVariable>
            <block localId="19" typeName="AND" width="70" height="80">
              <position x="240" y="510"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="17"><position x="240" y="540"/><position x="190" y="540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="18"><position x="240" y="570"/><position x="190" y="570"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="20" width="60" height="20">
              <position x="20" y="620"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="21" width="40" height="20">
              <position x="40" y="650"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>100</expression>
            </inVariable>
            <block localId="22" typeName="GT" width="70" height="80">
              <position x="120" y="600"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="20"><position x="120" y="630"/><position x="80" y="630"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="21"><position x="120" y="660"/><position x="80" y="660"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="23" width="60" height="20">
              <position x="130" y="690"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#30s</expression>
            </inVariable>
            <inVariable localId="24" width="60" height="20">
              <position x="130" y="720"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#20s</expression>
            </inVariable>
            <block localId="25" typeName="SEL" width="70" height="110">
              <position x="240" y="600"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="22" formalParameter="OUT"><position x="240" y="630"/><position x="190" y="630"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="23"><position x="240" y="660"/><position x="200" y="660"/><position x="200" y="700"/><position x="190" y="700"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="24"><position x="240" y="690"/><position x="210" y="690"/><position x="210" y="730"/><position x="190" y="730"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="26" typeName="TON" instanceName="Quiet" width="60" height="80">
              <position x="350" y="510"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="19" formalParameter="OUT"><position x="350" y="540"/><position x="310" y="540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="25" formalParameter="OUT"><position x="350" y="570"/><position x="320" y="570"/><position x="320" y="630"/><position x="310" y="630"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="60" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="60" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="27" width="50" height="20">
              <position x="440" y="530"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="26" formalParameter="Q"><position x="440" y="540"/><position x="410" y="540"/></connection>
              </connectionPointIn>
              <expression>Lamp</expression>
            </outVariable>
            <comment localId="28" width="420" height="30">
              <position x="20" y="770"/>
              <content><xhtml:p>R3: the horn follows an ignored lamp or a released pedal</xhtml:p></content>
            </comment>
            <inVariable localId="29" width="50" height="20">
              <position x="140" y="850"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Lamp</expression>
            </inVariable>
            <inVariable localId="30" width="80" height="20">
              <position x="110" y="880"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>T#2500ms</expression>
            </inVariable>
            <block localId="31" typeName="TON" instanceName="LampIgnored" width="100" height="80">
              <position x="230" y="830"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="29"><position x="230" y="860"/><position x="190" y="860"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="30"><position x="230" y="890"/><position x="190" y="890"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="100" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="100" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="32" width="60" height="20">
              <position x="20" y="960"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Armed</expression>
            </inVariable>
            <inVariable localId="33" width="60" height="20">
              <position x="20" y="990"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Pedal</expression>
            </inVariable>
            <block localId="34" typeName="AND" width="70" height="80">
              <position x="120" y="940"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="32"><position x="120" y="970"/><position x="80" y="970"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="33"><position x="120" y="1000"/><position x="80" y="1000"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="35" width="50" height="20">
              <position x="140" y="1030"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#1s</expression>
            </inVariable>
            <block localId="36" typeName="TON" instanceName="PedalUp" width="60" height="80">
              <position x="270" y="940"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="34" formalParameter="OUT"><position x="270" y="970"/><position x="190" y="970"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="35"><position x="270" y="1000"/><position x="200" y="1000"/><position x="200" y="1040"/><position x="190" y="1040"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="60" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="60" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="37" typeName="OR" width="70" height="80">
              <position x="370" y="830"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="31" formalParameter="Q"><position x="370" y="860"/><position x="330" y="860"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="36" formalParameter="Q"><position x="370" y="890"/><position x="340" y="890"/><position x="340" y="970"/><position x="330" y="970"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="38" width="50" height="20">
              <position x="470" y="850"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="37" formalParameter="OUT"><position x="470" y="860"/><position x="440" y="860"/></connection>
              </connectionPointIn>
              <expression>Horn</expression>
            </outVariable>
            <comment localId="39" width="200" height="30">
              <position x="20" y="1080"/>
              <content><xhtml:p>R4: an ignored horn trips</xhtml:p></content>
            </comment>
            <inVariable localId="40" width="50" height="20">
              <position x="20" y="1160"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Horn</expression>
            </inVariable>
            <inVariable localId="41" width="50" height="20">
              <position x="20" y="1190"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#3s</expression>
            </inVariable>
            <block localId="42" typeName="TON" instanceName="HornIgnored" width="100" height="80">
              <position x="100" y="1140"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="40"><position x="100" y="1170"/><position x="70" y="1170"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="41"><position x="100" y="1200"/><position x="70" y="1200"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="100" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="100" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="43" width="50" height="20">
              <position x="230" y="1160"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="42" formalParameter="Q"><position x="230" y="1170"/><position x="200" y="1170"/></connection>
              </connectionPointIn>
              <expression>Trip</expression>
            </outVariable>
            <comment localId="44" width="290" height="30">
              <position x="20" y="1250"/>
              <content><xhtml:p>R5: the third trip locks the reset out</xhtml:p></content>
            </comment>
            <inVariable localId="45" width="50" height="20">
              <position x="60" y="1330"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Trip</expression>
            </inVariable>
            <inVariable localId="46" width="90" height="20">
              <position x="20" y="1360"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>CabActive</expression>
            </inVariable>
            <inVariable localId="47" width="30" height="20">
              <position x="80" y="1390"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>3</expression>
            </inVariable>
            <block localId="48" typeName="CTU" instanceName="Trips" width="60" height="110">
              <position x="140" y="1310"/>
              <inputVariables>
                <variable formalParameter="CU">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="45"><position x="140" y="1340"/><position x="110" y="1340"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="46"><position x="140" y="1370"/><position x="110" y="1370"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PV">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="47"><position x="140" y="1400"/><position x="110" y="1400"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="60" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="CV">
                  <connectionPointOut><relPosition x="60" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="49" width="90" height="20">
              <position x="230" y="1330"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="48" formalParameter="Q"><position x="230" y="1340"/><position x="200" y="1340"/></connection>
              </connectionPointIn>
              <expression>LockedOut</expression>
            </outVariable>
            <comment localId="50" width="340" height="30">
              <position x="20" y="1450"/>
              <content><xhtml:p>R4: the brake holds until it is reset at rest</xhtml:p></content>
            </comment>
            <inVariable localId="51" width="50" height="20">
              <position x="320" y="1530"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Trip</expression>
            </inVariable>
            <inVariable localId="52" width="110" height="20">
              <position x="20" y="1600"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ResetButton</expression>
            </inVariable>
            <block localId="53" typeName="R_TRIG" instanceName="ResetEdge" width="80" height="50">
              <position x="170" y="1580"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="52"><position x="170" y="1610"/><position x="130" y="1610"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="80" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="54" width="60" height="20">
              <position x="70" y="1660"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="55" width="30" height="20">
              <position x="100" y="1690"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <block localId="56" typeName="EQ" width="70" height="80">
              <position x="180" y="1640"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="54"><position x="180" y="1670"/><position x="130" y="1670"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="55"><position x="180" y="1700"/><position x="130" y="1700"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="57" width="90" height="20">
              <position x="160" y="1730"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>LockedOut</expression>
            </inVariable>
            <block localId="58" typeName="AND" width="70" height="110">
              <position x="300" y="1580"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="53" formalParameter="Q"><position x="300" y="1610"/><position x="250" y="1610"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="56" formalParameter="OUT"><position x="300" y="1640"/><position x="260" y="1640"/><position x="260" y="1670"/><position x="250" y="1670"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="57"><position x="300" y="1670"/><position x="270" y="1670"/><position x="270" y="1740"/><position x="250" y="1740"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="59" typeName="SR" instanceName="Penalty" width="60" height="80">
              <position x="410" y="1510"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="51"><position x="410" y="1540"/><position x="370" y="1540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="58" formalParameter="OUT"><position x="410" y="1570"/><position x="380" y="1570"/><position x="380" y="1610"/><position x="370" y="1610"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q1">
                  <connectionPointOut><relPosition x="60" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="60" width="110" height="20">
              <position x="500" y="1530"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="59" formalParameter="Q1"><position x="500" y="1540"/><position x="470" y="1540"/></connection>
              </connectionPointIn>
              <expression>PenaltyBrake</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Stops the train when the driver shows no sign of life.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#100ms">
            <pouInstance name="Main" typeName="Vigilance"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
