<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Passenger door">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes/>
    <pous>
      <pou name="StandstillDetector" pouType="functionBlock">
        <interface>
          <inputVars>
            <variable name="Speed">
              <type><INT/></type>
              <documentation><xhtml:p>km/h</xhtml:p></documentation>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="AtRest">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Settle">
              <type><derived name="TON"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="270" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>At rest after 2 s at 3 km/h or less</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="60" height="20">
              <position x="20" y="100"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="3" width="30" height="20">
              <position x="50" y="130"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>3</expression>
            </inVariable>
            <block localId="4" typeName="LE" width="70" height="80">
              <position x="110" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="110" y="110"/><position x="80" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="110" y="140"/><position x="80" y="140"/></connection>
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
            <inVariable localId="5" width="50" height="20">
              <position x="130" y="170"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#2s</expression>
            </inVariable>
            <block localId="6" typeName="TON" instanceName="Settle" width="60" height="80">
              <position x="220" y="80"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="220" y="110"/><position x="180" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="5"><position x="220" y="140"/><position x="190" y="140"/><position x="190" y="180"/><position x="180" y="180"/></connection>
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
            <outVariable localId="7" width="70" height="20">
              <position x="310" y="100"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="6" formalParameter="Q"><position x="310" y="110"/><position x="280" y="110"/></connection>
              </connectionPointIn>
              <expression>AtRest</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Says that the train has come to rest.</xhtml:p></documentation>
      </pou>
      <pou name="DoorControl" pouType="program">
        <interface>
          <inputVars>
            <variable name="Speed">
              <type><INT/></type>
              <documentation><xhtml:p>Train speed in km/h, 0..160</xhtml:p></documentation>
            </variable>
            <variable name="DriverRelease">
              <type><BOOL/></type>
              <documentation><xhtml:p>The driver releases the doors</xhtml:p></documentation>
            </variable>
            <variable name="OpenButton">
              <type><BOOL/></type>
              <documentation><xhtml:p>A passenger presses the button at the door</xhtml:p></documentation>
            </variable>
            <variable name="CloseCommand">
              <type><BOOL/></type>
              <documentation><xhtml:p>The driver closes the doors</xhtml:p></documentation>
            </variable>
            <variable name="Obstacle">
              <type><BOOL/></type>
              <documentation><xhtml:p>The sensitive edge touches something</xhtml:p></documentation>
            </variable>
            <variable name="ClosedSwitch">
              <type><BOOL/></type>
              <documentation><xhtml:p>The door is closed and locked</xhtml:p></documentation>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Released">
              <type><BOOL/></type>
              <documentation><xhtml:p>Lights the button</xhtml:p></documentation>
            </variable>
            <variable name="OpenDoor">
              <type><BOOL/></type>
              <documentation><xhtml:p>Drives the door open; it closes otherwise</xhtml:p></documentation>
            </variable>
            <variable name="Buzzer">
              <type><BOOL/></type>
              <documentation><xhtml:p>Sounds while the door closes</xhtml:p></documentation>
            </variable>
            <variable name="DoorFault">
              <type><BOOL/></type>
              <documentation><xhtml:p>Calls the crew to the door</xhtml:p></documentation>
            </variable>
            <variable name="TractionAllowed">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Standstill">
              <type><BOOL/></type>
            </variable>
            <variable name="Request">
              <type><BOOL/></type>
            </variable>
            <variable name="Motion">
              <type><derived name="StandstillDetector"/></type>
            </variable>
            <variable name="ReleaseLatch">
              <type><derived name="RS"/></type>
            </variable>
            <variable name="Press">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="Idle">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="OpenLatch">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="Closing">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Obstacles">
              <type><derived name="CTU"/></type>
            </variable>
            <variable name="FaultLatch">
              <type><derived name="RS"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="240" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>R1: release, only at standstill</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="60" height="20">
              <position x="20" y="100"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <block localId="3" typeName="StandstillDetector" instanceName="Motion" width="170" height="50">
              <position x="110" y="80"/>
              <inputVariables>
                <variable formalParameter="Speed">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="110" y="110"/><position x="80" y="110"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="AtRest">
                  <connectionPointOut><relPosition x="170" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="4" width="100" height="20">
              <position x="310" y="100"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="3" formalParameter="AtRest"><position x="310" y="110"/><position x="280" y="110"/></connection>
              </connectionPointIn>
              <expression>Standstill</expression>
            </outVariable>
            <comment localId="5" width="470" height="30">
              <position x="20" y="160"/>
              <content><xhtml:p>R1: the release holds until the driver closes or the train moves</xhtml:p></content>
            </comment>
            <inVariable localId="6" width="120" height="20">
              <position x="160" y="240"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>DriverRelease</expression>
            </inVariable>
            <inVariable localId="7" width="110" height="20">
              <position x="20" y="290"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>CloseCommand</expression>
            </inVariable>
            <inVariable localId="8" width="100" height="20">
              <position x="30" y="320"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Standstill</expression>
            </inVariable>
            <block localId="9" typeName="OR" width="70" height="80">
              <position x="210" y="270"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="7"><position x="210" y="300"/><position x="130" y="300"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="8"><position x="210" y="330"/><position x="130" y="330"/></connection>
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
            <block localId="10" typeName="RS" instanceName="ReleaseLatch" width="100" height="80">
              <position x="320" y="220"/>
              <inputVariables>
                <variable formalParameter="S">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="6"><position x="320" y="250"/><position x="280" y="250"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R1">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="9" formalParameter="OUT"><position x="320" y="280"/><position x="290" y="280"/><position x="290" y="300"/><position x="280" y="300"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q1">
                  <connectionPointOut><relPosition x="100" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="11" width="80" height="20">
              <position x="450" y="240"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="10" formalParameter="Q1"><position x="450" y="250"/><position x="420" y="250"/></connection>
              </connectionPointIn>
              <expression>Released</expression>
            </outVariable>
            <comment localId="12" width="420" height="30">
              <position x="20" y="380"/>
              <content><xhtml:p>R2: a new press or an obstacle asks for the door to open</xhtml:p></content>
            </comment>
            <inVariable localId="13" width="100" height="20">
              <position x="20" y="460"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>OpenButton</expression>
            </inVariable>
            <block localId="14" typeName="R_TRIG" instanceName="Press" width="70" height="50">
              <position x="190" y="440"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="13"><position x="190" y="470"/><position x="120" y="470"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="15" width="80" height="20">
              <position x="180" y="500"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Released</expression>
            </inVariable>
            <block localId="16" typeName="AND" width="70" height="80">
              <position x="300" y="440"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="14" formalParameter="Q"><position x="300" y="470"/><position x="260" y="470"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="15"><position x="300" y="500"/><position x="270" y="500"/><position x="270" y="510"/><position x="260" y="510"/></connection>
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
            <inVariable localId="17" width="80" height="20">
              <position x="180" y="550"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Obstacle</expression>
            </inVariable>
            <inVariable localId="18" width="110" height="20">
              <position x="150" y="580"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClosedSwitch</expression>
            </inVariable>
            <inVariable localId="19" width="100" height="20">
              <position x="160" y="610"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Standstill</expression>
            </inVariable>
            <block localId="20" typeName="AND" width="70" height="110">
              <position x="300" y="530"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="17"><position x="300" y="560"/><position x="260" y="560"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="18"><position x="300" y="590"/><position x="260" y="590"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="19"><position x="300" y="620"/><position x="260" y="620"/></connection>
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
            <block localId="21" typeName="OR" width="70" height="80">
              <position x="410" y="440"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="16" formalParameter="OUT"><position x="410" y="470"/><position x="370" y="470"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="20" formalParameter="OUT"><position x="410" y="500"/><position x="380" y="500"/><position x="380" y="560"/><position x="370" y="560"/></connection>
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
            <outVariable localId="22" width="70" height="20">
              <position x="510" y="460"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="21" formalParameter="OUT"><position x="510" y="470"/><position x="480" y="470"/></connection>
              </connectionPointIn>
              <expression>Request</expression>
            </outVariable>
            <comment localId="23" width="460" height="30">
              <position x="20" y="670"/>
              <content><xhtml:p>R3: close on command, on motion, or 5 s after the last request</xhtml:p></content>
            </comment>
            <inVariable localId="24" width="70" height="20">
              <position x="280" y="750"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Request</expression>
            </inVariable>
            <inVariable localId="25" width="70" height="20">
              <position x="20" y="820"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Request</expression>
            </inVariable>
            <inVariable localId="26" width="50" height="20">
              <position x="40" y="850"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#5s</expression>
            </inVariable>
            <block localId="27" typeName="TON" instanceName="Idle" width="60" height="80">
              <position x="170" y="800"/>
              <inputVariables>
                <variable formalParameter="IN" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="25"><position x="170" y="830"/><position x="90" y="830"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="26"><position x="170" y="860"/><position x="90" y="860"/></connection>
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
            <inVariable localId="28" width="110" height="20">
              <position x="120" y="890"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>CloseCommand</expression>
            </inVariable>
            <inVariable localId="29" width="100" height="20">
              <position x="130" y="920"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Standstill</expression>
            </inVariable>
            <block localId="30" typeName="OR" width="70" height="110">
              <position x="280" y="800"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="27" formalParameter="Q"><position x="280" y="830"/><position x="230" y="830"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="28"><position x="280" y="860"/><position x="240" y="860"/><position x="240" y="900"/><position x="230" y="900"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="29"><position x="280" y="890"/><position x="250" y="890"/><position x="250" y="930"/><position x="230" y="930"/></connection>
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
            <block localId="31" typeName="SR" instanceName="OpenLatch" width="80" height="80">
              <position x="390" y="730"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="24"><position x="390" y="760"/><position x="350" y="760"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="30" formalParameter="OUT"><position x="390" y="790"/><position x="360" y="790"/><position x="360" y="830"/><position x="350" y="830"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q1">
                  <connectionPointOut><relPosition x="80" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="32" width="80" height="20">
              <position x="500" y="750"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="31" formalParameter="Q1"><position x="500" y="760"/><position x="470" y="760"/></connection>
              </connectionPointIn>
              <expression>OpenDoor</expression>
            </outVariable>
            <comment localId="33" width="180" height="30">
              <position x="20" y="970"/>
              <content><xhtml:p>R4: warn while closing</xhtml:p></content>
            </comment>
            <inVariable localId="34" width="80" height="20">
              <position x="50" y="1030"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>OpenDoor</expression>
            </inVariable>
            <inVariable localId="35" width="110" height="20">
              <position x="20" y="1060"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClosedSwitch</expression>
            </inVariable>
            <block localId="36" typeName="AND" width="70" height="80">
              <position x="160" y="1010"/>
              <inputVariables>
                <variable formalParameter="IN1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="34"><position x="160" y="1040"/><position x="130" y="1040"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="35"><position x="160" y="1070"/><position x="130" y="1070"/></connection>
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
            <outVariable localId="37" width="70" height="20">
              <position x="260" y="1030"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="36" formalParameter="OUT"><position x="260" y="1040"/><position x="230" y="1040"/></connection>
              </connectionPointIn>
              <expression>Buzzer</expression>
            </outVariable>
            <comment localId="38" width="230" height="30">
              <position x="20" y="1120"/>
              <content><xhtml:p>R5: a door that will not close</xhtml:p></content>
            </comment>
            <inVariable localId="39" width="70" height="20">
              <position x="60" y="1220"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Buzzer</expression>
            </inVariable>
            <inVariable localId="40" width="50" height="20">
              <position x="80" y="1250"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#8s</expression>
            </inVariable>
            <block localId="41" typeName="TON" instanceName="Closing" width="60" height="80">
              <position x="180" y="1200"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="39"><position x="180" y="1230"/><position x="130" y="1230"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="40"><position x="180" y="1260"/><position x="130" y="1260"/></connection>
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
            <inVariable localId="42" width="80" height="20">
              <position x="50" y="1330"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Obstacle</expression>
            </inVariable>
            <inVariable localId="43" width="110" height="20">
              <position x="20" y="1360"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClosedSwitch</expression>
            </inVariable>
            <inVariable localId="44" width="30" height="20">
              <position x="100" y="1390"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>3</expression>
            </inVariable>
            <block localId="45" typeName="CTU" instanceName="Obstacles" width="80" height="110">
              <position x="160" y="1310"/>
              <inputVariables>
                <variable formalParameter="CU">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="42"><position x="160" y="1340"/><position x="130" y="1340"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="43"><position x="160" y="1370"/><position x="130" y="1370"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PV">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="44"><position x="160" y="1400"/><position x="130" y="1400"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="80" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="CV">
                  <connectionPointOut><relPosition x="80" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="46" typeName="OR" width="70" height="80">
              <position x="320" y="1200"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="41" formalParameter="Q"><position x="320" y="1230"/><position x="240" y="1230"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="45" formalParameter="Q"><position x="320" y="1260"/><position x="250" y="1260"/><position x="250" y="1340"/><position x="240" y="1340"/></connection>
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
            <inVariable localId="47" width="110" height="20">
              <position x="280" y="1430"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClosedSwitch</expression>
            </inVariable>
            <block localId="48" typeName="RS" instanceName="FaultLatch" width="90" height="80">
              <position x="430" y="1200"/>
              <inputVariables>
                <variable formalParameter="S">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="46" formalParameter="OUT"><position x="430" y="1230"/><position x="390" y="1230"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R1">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="47"><position x="430" y="1260"/><position x="400" y="1260"/><position x="400" y="1440"/><position x="390" y="1440"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q1">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="49" width="90" height="20">
              <position x="550" y="1220"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="48" formalParameter="Q1"><position x="550" y="1230"/><position x="520" y="1230"/></connection>
              </connectionPointIn>
              <expression>DoorFault</expression>
            </outVariable>
            <comment localId="50" width="180" height="30">
              <position x="20" y="1480"/>
              <content><xhtml:p>R6: traction interlock</xhtml:p></content>
            </comment>
            <inVariable localId="51" width="110" height="20">
              <position x="20" y="1540"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClosedSwitch</expression>
            </inVariable>
            <inVariable localId="52" width="80" height="20">
              <position x="50" y="1570"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Released</expression>
            </inVariable>
            <inVariable localId="53" width="80" height="20">
              <position x="50" y="1600"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>OpenDoor</expression>
            </inVariable>
            <block localId="54" typeName="AND" width="70" height="110">
              <position x="160" y="1520"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="51"><position x="160" y="1550"/><position x="130" y="1550"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="52"><position x="160" y="1580"/><position x="130" y="1580"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="53"><position x="160" y="1610"/><position x="130" y="1610"/></connection>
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
            <outVariable localId="55" width="140" height="20">
              <position x="260" y="1540"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="54" formalParameter="OUT"><position x="260" y="1550"/><position x="230" y="1550"/></connection>
              </connectionPointIn>
              <expression>TractionAllowed</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Releases, opens and closes one passenger door, and interlocks traction with it.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#100ms">
            <pouInstance name="Main" typeName="DoorControl"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
