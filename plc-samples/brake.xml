<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Brake control">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes/>
    <pous>
      <pou name="BitSet" pouType="function">
        <interface>
          <returnType><BOOL/></returnType>
          <inputVars>
            <variable name="Bits">
              <type><WORD/></type>
            </variable>
            <variable name="Index">
              <type><INT/></type>
            </variable>
          </inputVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="230" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>Shift the bit down and mask it</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="50" height="20">
              <position x="30" y="80"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Bits</expression>
            </inVariable>
            <inVariable localId="3" width="60" height="20">
              <position x="20" y="110"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Index</expression>
            </inVariable>
            <block localId="4" typeName="SHR" width="60" height="80">
              <position x="160" y="60"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="160" y="90"/><position x="80" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="N">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="160" y="120"/><position x="80" y="120"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="60" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="5" width="110" height="20">
              <position x="110" y="150"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0001</expression>
            </inVariable>
            <block localId="6" typeName="AND" width="70" height="80">
              <position x="300" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="300" y="90"/><position x="220" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="5"><position x="300" y="120"/><position x="230" y="120"/><position x="230" y="160"/><position x="220" y="160"/></connection>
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
            <inVariable localId="7" width="110" height="20">
              <position x="260" y="180"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0000</expression>
            </inVariable>
            <block localId="8" typeName="NE" width="70" height="80">
              <position x="410" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="6" formalParameter="OUT"><position x="410" y="90"/><position x="370" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="7"><position x="410" y="120"/><position x="380" y="120"/><position x="380" y="190"/><position x="370" y="190"/></connection>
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
            <outVariable localId="9" width="70" height="20">
              <position x="510" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="8" formalParameter="OUT"><position x="510" y="90"/><position x="480" y="90"/></connection>
              </connectionPointIn>
              <expression>BitSet</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Says whether one bit of a word is set.</xhtml:p></documentation>
      </pou>
      <pou name="SlideDetector" pouType="functionBlock">
        <interface>
          <inputVars>
            <variable name="TrainSpeed">
              <type><INT/></type>
              <documentation><xhtml:p>km/h</xhtml:p></documentation>
            </variable>
            <variable name="WheelSpeed">
              <type><INT/></type>
              <documentation><xhtml:p>km/h</xhtml:p></documentation>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Slide">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Recover">
              <type><derived name="TOF"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="370" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>Below 85% of the train speed, and for 500 ms after</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="100" height="20">
              <position x="20" y="100"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>WheelSpeed</expression>
            </inVariable>
            <block localId="3" typeName="INT_TO_DINT" width="110" height="50">
              <position x="150" y="80"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="150" y="110"/><position x="120" y="110"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="110" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="4" width="80" height="20">
              <position x="180" y="140"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>DINT#100</expression>
            </inVariable>
            <block localId="5" typeName="MUL" width="70" height="80">
              <position x="330" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="3" formalParameter="OUT"><position x="330" y="110"/><position x="260" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="4"><position x="330" y="140"/><position x="270" y="140"/><position x="270" y="150"/><position x="260" y="150"/></connection>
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
            <inVariable localId="6" width="100" height="20">
              <position x="20" y="190"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>TrainSpeed</expression>
            </inVariable>
            <block localId="7" typeName="INT_TO_DINT" width="110" height="50">
              <position x="150" y="170"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="6"><position x="150" y="200"/><position x="120" y="200"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="110" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="8" width="70" height="20">
              <position x="190" y="230"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>DINT#85</expression>
            </inVariable>
            <block localId="9" typeName="MUL" width="70" height="80">
              <position x="330" y="170"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="7" formalParameter="OUT"><position x="330" y="200"/><position x="260" y="200"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="8"><position x="330" y="230"/><position x="270" y="230"/><position x="270" y="240"/><position x="260" y="240"/></connection>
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
            <block localId="10" typeName="LT" width="70" height="80">
              <position x="440" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="5" formalParameter="OUT"><position x="440" y="110"/><position x="400" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="9" formalParameter="OUT"><position x="440" y="140"/><position x="410" y="140"/><position x="410" y="200"/><position x="400" y="200"/></connection>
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
            <inVariable localId="11" width="100" height="20">
              <position x="300" y="280"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>TrainSpeed</expression>
            </inVariable>
            <inVariable localId="12" width="30" height="20">
              <position x="370" y="310"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>5</expression>
            </inVariable>
            <block localId="13" typeName="GT" width="70" height="80">
              <position x="440" y="260"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="11"><position x="440" y="290"/><position x="400" y="290"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="12"><position x="440" y="320"/><position x="400" y="320"/></connection>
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
            <block localId="14" typeName="AND" width="70" height="80">
              <position x="550" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="10" formalParameter="OUT"><position x="550" y="110"/><position x="510" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="13" formalParameter="OUT"><position x="550" y="140"/><position x="520" y="140"/><position x="520" y="290"/><position x="510" y="290"/></connection>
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
            <inVariable localId="15" width="70" height="20">
              <position x="550" y="350"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>T#500ms</expression>
            </inVariable>
            <block localId="16" typeName="TOF" instanceName="Recover" width="60" height="80">
              <position x="660" y="80"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="14" formalParameter="OUT"><position x="660" y="110"/><position x="620" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="15"><position x="660" y="140"/><position x="630" y="140"/><position x="630" y="360"/><position x="620" y="360"/></connection>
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
            <outVariable localId="17" width="60" height="20">
              <position x="750" y="100"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="16" formalParameter="Q"><position x="750" y="110"/><position x="720" y="110"/></connection>
              </connectionPointIn>
              <expression>Slide</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Says that an axle turns too slowly for the speed of the train.</xhtml:p></documentation>
      </pou>
      <pou name="BrakeControl" pouType="program">
        <interface>
          <inputVars>
            <variable name="Status">
              <type><WORD/></type>
              <documentation><xhtml:p>B0 - cab active, B1 - emergency button, B2 - train protection trip, B3 - passenger alarm, B4 - alarm override, B5 - train complete, B6 - electric brake available</xhtml:p></documentation>
            </variable>
            <variable name="Speed">
              <type><INT/></type>
              <documentation><xhtml:p>Train speed in km/h, 0..200</xhtml:p></documentation>
            </variable>
            <variable name="AxleSpeed">
              <type><INT/></type>
              <documentation><xhtml:p>Speed of the braked axle in km/h, 0..200</xhtml:p></documentation>
            </variable>
            <variable name="Lever">
              <type><INT/></type>
              <documentation><xhtml:p>Service brake demand in percent, 0..100</xhtml:p></documentation>
            </variable>
            <variable name="Payload">
              <type><DINT/></type>
              <documentation><xhtml:p>Load of the car in kg, 0..50000</xhtml:p></documentation>
            </variable>
            <variable name="PipePressure">
              <type><INT/></type>
              <documentation><xhtml:p>Brake pipe in mbar, 0..6000</xhtml:p></documentation>
            </variable>
            <variable name="CylinderPressure">
              <type><INT/></type>
              <documentation><xhtml:p>Brake cylinder in mbar, 0..4000</xhtml:p></documentation>
            </variable>
            <variable name="TractionDemand">
              <type><BOOL/></type>
              <documentation><xhtml:p>The driver asks for traction</xhtml:p></documentation>
            </variable>
            <variable name="Acknowledge">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Emergency">
              <type><BOOL/></type>
            </variable>
            <variable name="Holding">
              <type><BOOL/></type>
              <documentation><xhtml:p>The holding brake keeps the train at rest</xhtml:p></documentation>
            </variable>
            <variable name="ElectricForce">
              <type><DINT/></type>
              <documentation><xhtml:p>kN</xhtml:p></documentation>
            </variable>
            <variable name="FrictionForce">
              <type><DINT/></type>
              <documentation><xhtml:p>kN</xhtml:p></documentation>
            </variable>
            <variable name="DumpValve">
              <type><BOOL/></type>
              <documentation><xhtml:p>Vents the cylinder of a sliding axle</xhtml:p></documentation>
            </variable>
            <variable name="BrakeFault">
              <type><BOOL/></type>
            </variable>
            <variable name="TractionCut">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Standstill">
              <type><BOOL/></type>
            </variable>
            <variable name="Cleared">
              <type><BOOL/></type>
            </variable>
            <variable name="AlarmBrake">
              <type><BOOL/></type>
            </variable>
            <variable name="Demand">
              <type><INT/></type>
              <documentation><xhtml:p>Percent</xhtml:p></documentation>
            </variable>
            <variable name="Force">
              <type><DINT/></type>
              <documentation><xhtml:p>kN</xhtml:p></documentation>
            </variable>
            <variable name="Sliding">
              <type><BOOL/></type>
            </variable>
            <variable name="AcknowledgeEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="AlarmDelay">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="PipeLow">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="EmergencyLatch">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="Stopped">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Axle">
              <type><derived name="SlideDetector"/></type>
            </variable>
            <variable name="DumpLimit">
              <type><derived name="TP"/></type>
            </variable>
            <variable name="NotApplied">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="NotReleased">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="FaultLatch">
              <type><derived name="SR"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="70" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>At rest</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="60" height="20">
              <position x="20" y="80"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="3" width="30" height="20">
              <position x="50" y="110"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>2</expression>
            </inVariable>
            <block localId="4" typeName="LE" width="70" height="80">
              <position x="110" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="110" y="90"/><position x="80" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="110" y="120"/><position x="80" y="120"/></connection>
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
            <outVariable localId="5" width="100" height="20">
              <position x="210" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="4" formalParameter="OUT"><position x="210" y="90"/><position x="180" y="90"/></connection>
              </connectionPointIn>
              <expression>Standstill</expression>
            </outVariable>
            <comment localId="6" width="400" height="30">
              <position x="20" y="170"/>
              <content><xhtml:p>R1: a new acknowledgement from the active cab, at rest</xhtml:p></content>
            </comment>
            <inVariable localId="7" width="110" height="20">
              <position x="20" y="250"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>Acknowledge</expression>
            </inVariable>
            <block localId="8" typeName="R_TRIG" instanceName="AcknowledgeEdge" width="130" height="50">
              <position x="160" y="230"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="7"><position x="160" y="260"/><position x="130" y="260"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="130" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="9" width="70" height="20">
              <position x="60" y="310"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Status</expression>
            </inVariable>
            <inVariable localId="10" width="30" height="20">
              <position x="100" y="340"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <block localId="11" typeName="BitSet" width="90" height="80">
              <position x="200" y="290"/>
              <inputVariables>
                <variable formalParameter="Bits">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="9"><position x="200" y="320"/><position x="130" y="320"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Index">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="10"><position x="200" y="350"/><position x="130" y="350"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="12" width="100" height="20">
              <position x="190" y="380"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Standstill</expression>
            </inVariable>
            <block localId="13" typeName="AND" width="70" height="110">
              <position x="340" y="230"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="8" formalParameter="Q"><position x="340" y="260"/><position x="290" y="260"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="11" formalParameter="OUT"><position x="340" y="290"/><position x="300" y="290"/><position x="300" y="320"/><position x="290" y="320"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="12"><position x="340" y="320"/><position x="310" y="320"/><position x="310" y="390"/><position x="290" y="390"/></connection>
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
            <outVariable localId="14" width="70" height="20">
              <position x="440" y="250"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="13" formalParameter="OUT"><position x="440" y="260"/><position x="410" y="260"/></connection>
              </connectionPointIn>
              <expression>Cleared</expression>
            </outVariable>
            <comment localId="15" width="470" height="30">
              <position x="20" y="430"/>
              <content><xhtml:p>R2: a passenger alarm can be overridden, but not near a platform</xhtml:p></content>
            </comment>
            <inVariable localId="16" width="70" height="20">
              <position x="140" y="510"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Status</expression>
            </inVariable>
            <inVariable localId="17" width="30" height="20">
              <position x="180" y="540"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>3</expression>
            </inVariable>
            <block localId="18" typeName="BitSet" width="90" height="80">
              <position x="250" y="490"/>
              <inputVariables>
                <variable formalParameter="Bits">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="16"><position x="250" y="520"/><position x="210" y="520"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Index">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="17"><position x="250" y="550"/><position x="210" y="550"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="19" width="70" height="20">
              <position x="20" y="600"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Status</expression>
            </inVariable>
            <inVariable localId="20" width="30" height="20">
              <position x="60" y="630"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>4</expression>
            </inVariable>
            <block localId="21" typeName="BitSet" width="90" height="80">
              <position x="120" y="580"/>
              <inputVariables>
                <variable formalParameter="Bits">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="19"><position x="120" y="610"/><position x="90" y="610"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Index">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="20"><position x="120" y="640"/><position x="90" y="640"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="22" width="60" height="20">
              <position x="30" y="690"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="23" width="30" height="20">
              <position x="60" y="720"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>10</expression>
            </inVariable>
            <block localId="24" typeName="LT" width="70" height="80">
              <position x="140" y="670"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="22"><position x="140" y="700"/><position x="90" y="700"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="23"><position x="140" y="730"/><position x="90" y="730"/></connection>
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
            <block localId="25" typeName="OR" width="70" height="80">
              <position x="270" y="580"/>
              <inputVariables>
                <variable formalParameter="IN1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="21" formalParameter="OUT"><position x="270" y="610"/><position x="210" y="610"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="24" formalParameter="OUT"><position x="270" y="640"/><position x="220" y="640"/><position x="220" y="700"/><position x="210" y="700"/></connection>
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
            <block localId="26" typeName="AND" width="70" height="80">
              <position x="380" y="490"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="18" formalParameter="OUT"><position x="380" y="520"/><position x="340" y="520"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="25" formalParameter="OUT"><position x="380" y="550"/><position x="350" y="550"/><position x="350" y="610"/><position x="340" y="610"/></connection>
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
            <inVariable localId="27" width="50" height="20">
              <position x="400" y="760"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#3s</expression>
            </inVariable>
            <block localId="28" typeName="TON" instanceName="AlarmDelay" width="90" height="80">
              <position x="490" y="490"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="26" formalParameter="OUT"><position x="490" y="520"/><position x="450" y="520"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="27"><position x="490" y="550"/><position x="460" y="550"/><position x="460" y="770"/><position x="450" y="770"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="90" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="29" width="100" height="20">
              <position x="610" y="510"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="28" formalParameter="Q"><position x="610" y="520"/><position x="580" y="520"/></connection>
              </connectionPointIn>
              <expression>AlarmBrake</expression>
            </outVariable>
            <comment localId="30" width="160" height="30">
              <position x="20" y="810"/>
              <content><xhtml:p>R1: emergency brake</xhtml:p></content>
            </comment>
            <inVariable localId="31" width="70" height="20">
              <position x="160" y="890"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Status</expression>
            </inVariable>
            <inVariable localId="32" width="30" height="20">
              <position x="200" y="920"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>1</expression>
            </inVariable>
            <block localId="33" typeName="BitSet" width="90" height="80">
              <position x="280" y="870"/>
              <inputVariables>
                <variable formalParameter="Bits">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="31"><position x="280" y="900"/><position x="230" y="900"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Index">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="32"><position x="280" y="930"/><position x="230" y="930"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="34" width="70" height="20">
              <position x="160" y="980"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Status</expression>
            </inVariable>
            <inVariable localId="35" width="30" height="20">
              <position x="200" y="1010"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>2</expression>
            </inVariable>
            <block localId="36" typeName="BitSet" width="90" height="80">
              <position x="280" y="960"/>
              <inputVariables>
                <variable formalParameter="Bits">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="34"><position x="280" y="990"/><position x="230" y="990"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Index">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="35"><position x="280" y="1020"/><position x="230" y="1020"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="37" width="70" height="20">
              <position x="160" y="1070"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Status</expression>
            </inVariable>
            <inVariable localId="38" width="30" height="20">
              <position x="200" y="1100"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>5</expression>
            </inVariable>
            <block localId="39" typeName="BitSet" width="90" height="80">
              <position x="280" y="1050"/>
              <inputVariables>
                <variable formalParameter="Bits">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="37"><position x="280" y="1080"/><position x="230" y="1080"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Index">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="38"><position x="280" y="1110"/><position x="230" y="1110"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="40" width="110" height="20">
              <position x="20" y="1180"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>PipePressure</expression>
            </inVariable>
            <inVariable localId="41" width="50" height="20">
              <position x="80" y="1210"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>3000</expression>
            </inVariable>
            <block localId="42" typeName="LT" width="70" height="80">
              <position x="160" y="1160"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="40"><position x="160" y="1190"/><position x="130" y="1190"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="41"><position x="160" y="1220"/><position x="130" y="1220"/></connection>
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
            <inVariable localId="43" width="110" height="20">
              <position x="20" y="1270"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>PipePressure</expression>
            </inVariable>
            <inVariable localId="44" width="50" height="20">
              <position x="80" y="1300"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>4500</expression>
            </inVariable>
            <block localId="45" typeName="GE" width="70" height="80">
              <position x="160" y="1250"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="43"><position x="160" y="1280"/><position x="130" y="1280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="44"><position x="160" y="1310"/><position x="130" y="1310"/></connection>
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
            <block localId="46" typeName="SR" instanceName="PipeLow" width="60" height="80">
              <position x="310" y="1160"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="42" formalParameter="OUT"><position x="310" y="1190"/><position x="230" y="1190"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="45" formalParameter="OUT"><position x="310" y="1220"/><position x="240" y="1220"/><position x="240" y="1280"/><position x="230" y="1280"/></connection>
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
            <inVariable localId="47" width="100" height="20">
              <position x="270" y="1340"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>AlarmBrake</expression>
            </inVariable>
            <block localId="48" typeName="OR" width="70" height="170">
              <position x="440" y="870"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="33" formalParameter="OUT"><position x="440" y="900"/><position x="370" y="900"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="36" formalParameter="OUT"><position x="440" y="930"/><position x="380" y="930"/><position x="380" y="990"/><position x="370" y="990"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="39" formalParameter="OUT"><position x="440" y="960"/><position x="390" y="960"/><position x="390" y="1080"/><position x="370" y="1080"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="46" formalParameter="Q1"><position x="440" y="990"/><position x="400" y="990"/><position x="400" y="1190"/><position x="370" y="1190"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN5">
                  <connectionPointIn>
                    <relPosition x="0" y="150"/>
                    <connection refLocalId="47"><position x="440" y="1020"/><position x="410" y="1020"/><position x="410" y="1350"/><position x="370" y="1350"/></connection>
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
            <inVariable localId="49" width="70" height="20">
              <position x="440" y="1370"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Cleared</expression>
            </inVariable>
            <block localId="50" typeName="SR" instanceName="EmergencyLatch" width="120" height="80">
              <position x="550" y="870"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="48" formalParameter="OUT"><position x="550" y="900"/><position x="510" y="900"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="49"><position x="550" y="930"/><position x="520" y="930"/><position x="520" y="1380"/><position x="510" y="1380"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q1">
                  <connectionPointOut><relPosition x="120" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="51" width="90" height="20">
              <position x="700" y="890"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="50" formalParameter="Q1"><position x="700" y="900"/><position x="670" y="900"/></connection>
              </connectionPointIn>
              <expression>Emergency</expression>
            </outVariable>
            <comment localId="52" width="140" height="30">
              <position x="20" y="1420"/>
              <content><xhtml:p>R3: holding brake</xhtml:p></content>
            </comment>
            <inVariable localId="53" width="100" height="20">
              <position x="20" y="1500"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Standstill</expression>
            </inVariable>
            <inVariable localId="54" width="50" height="20">
              <position x="70" y="1530"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#1s</expression>
            </inVariable>
            <block localId="55" typeName="TON" instanceName="Stopped" width="60" height="80">
              <position x="220" y="1480"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="53"><position x="220" y="1510"/><position x="120" y="1510"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="54"><position x="220" y="1540"/><position x="120" y="1540"/></connection>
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
            <inVariable localId="56" width="130" height="20">
              <position x="150" y="1570"/>
              <connectionPointOut><relPosition x="130" y="10"/></connectionPointOut>
              <expression>TractionDemand</expression>
            </inVariable>
            <block localId="57" typeName="AND" width="70" height="80">
              <position x="320" y="1480"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="55" formalParameter="Q"><position x="320" y="1510"/><position x="280" y="1510"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="56"><position x="320" y="1540"/><position x="290" y="1540"/><position x="290" y="1580"/><position x="280" y="1580"/></connection>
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
            <outVariable localId="58" width="70" height="20">
              <position x="420" y="1500"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="57" formalParameter="OUT"><position x="420" y="1510"/><position x="390" y="1510"/></connection>
              </connectionPointIn>
              <expression>Holding</expression>
            </outVariable>
            <comment localId="59" width="210" height="30">
              <position x="20" y="1620"/>
              <content><xhtml:p>R4: the highest demand wins</xhtml:p></content>
            </comment>
            <inVariable localId="60" width="90" height="20">
              <position x="230" y="1680"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Emergency</expression>
            </inVariable>
            <inVariable localId="61" width="30" height="20">
              <position x="60" y="1730"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <inVariable localId="62" width="60" height="20">
              <position x="30" y="1760"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Lever</expression>
            </inVariable>
            <inVariable localId="63" width="40" height="20">
              <position x="50" y="1790"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>100</expression>
            </inVariable>
            <block localId="64" typeName="LIMIT" width="60" height="110">
              <position x="130" y="1710"/>
              <inputVariables>
                <variable formalParameter="MN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="61"><position x="130" y="1740"/><position x="90" y="1740"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="62"><position x="130" y="1770"/><position x="90" y="1770"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MX">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="63"><position x="130" y="1800"/><position x="90" y="1800"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="60" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="65" width="70" height="20">
              <position x="20" y="1850"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Holding</expression>
            </inVariable>
            <inVariable localId="66" width="30" height="20">
              <position x="60" y="1880"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <inVariable localId="67" width="30" height="20">
              <position x="60" y="1910"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>40</expression>
            </inVariable>
            <block localId="68" typeName="SEL" width="70" height="110">
              <position x="120" y="1830"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="65"><position x="120" y="1860"/><position x="90" y="1860"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="66"><position x="120" y="1890"/><position x="90" y="1890"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="67"><position x="120" y="1920"/><position x="90" y="1920"/></connection>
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
            <block localId="69" typeName="MAX" width="70" height="80">
              <position x="250" y="1710"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="64" formalParameter="OUT"><position x="250" y="1740"/><position x="190" y="1740"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="68" formalParameter="OUT"><position x="250" y="1770"/><position x="200" y="1770"/><position x="200" y="1860"/><position x="190" y="1860"/></connection>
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
            <inVariable localId="70" width="40" height="20">
              <position x="280" y="1950"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>120</expression>
            </inVariable>
            <block localId="71" typeName="SEL" width="70" height="110">
              <position x="370" y="1660"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="60"><position x="370" y="1690"/><position x="320" y="1690"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="69" formalParameter="OUT"><position x="370" y="1720"/><position x="330" y="1720"/><position x="330" y="1740"/><position x="320" y="1740"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="70"><position x="370" y="1750"/><position x="340" y="1750"/><position x="340" y="1960"/><position x="320" y="1960"/></connection>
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
            <outVariable localId="72" width="70" height="20">
              <position x="470" y="1680"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="71" formalParameter="OUT"><position x="470" y="1690"/><position x="440" y="1690"/></connection>
              </connectionPointIn>
              <expression>Demand</expression>
            </outVariable>
            <comment localId="73" width="260" height="30">
              <position x="20" y="2000"/>
              <content><xhtml:p>R4: force for the mass of the car</xhtml:p></content>
            </comment>
            <inVariable localId="74" width="70" height="20">
              <position x="180" y="2060"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Demand</expression>
            </inVariable>
            <block localId="75" typeName="INT_TO_DINT" width="110" height="50">
              <position x="290" y="2040"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="74"><position x="290" y="2070"/><position x="250" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="110" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="76" width="70" height="20">
              <position x="50" y="2120"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>DINT#0</expression>
            </inVariable>
            <inVariable localId="77" width="70" height="20">
              <position x="50" y="2150"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Payload</expression>
            </inVariable>
            <inVariable localId="78" width="100" height="20">
              <position x="20" y="2180"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>DINT#50000</expression>
            </inVariable>
            <block localId="79" typeName="LIMIT" width="60" height="110">
              <position x="190" y="2100"/>
              <inputVariables>
                <variable formalParameter="MN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="76"><position x="190" y="2130"/><position x="120" y="2130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="77"><position x="190" y="2160"/><position x="120" y="2160"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MX">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="78"><position x="190" y="2190"/><position x="120" y="2190"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="60" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="80" width="100" height="20">
              <position x="150" y="2220"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>DINT#40000</expression>
            </inVariable>
            <block localId="81" typeName="ADD" width="70" height="80">
              <position x="330" y="2100"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="79" formalParameter="OUT"><position x="330" y="2130"/><position x="250" y="2130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="80"><position x="330" y="2160"/><position x="260" y="2160"/><position x="260" y="2230"/><position x="250" y="2230"/></connection>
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
            <block localId="82" typeName="MUL" width="70" height="80">
              <position x="480" y="2040"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="75" formalParameter="OUT"><position x="480" y="2070"/><position x="400" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="81" formalParameter="OUT"><position x="480" y="2100"/><position x="410" y="2100"/><position x="410" y="2130"/><position x="400" y="2130"/></connection>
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
            <inVariable localId="83" width="110" height="20">
              <position x="440" y="2250"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>DINT#100000</expression>
            </inVariable>
            <block localId="84" typeName="DIV" width="70" height="80">
              <position x="590" y="2040"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="82" formalParameter="OUT"><position x="590" y="2070"/><position x="550" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="83"><position x="590" y="2100"/><position x="560" y="2100"/><position x="560" y="2260"/><position x="550" y="2260"/></connection>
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
            <outVariable localId="85" width="60" height="20">
              <position x="690" y="2060"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="84" formalParameter="OUT"><position x="690" y="2070"/><position x="660" y="2070"/></connection>
              </connectionPointIn>
              <expression>Force</expression>
            </outVariable>
            <comment localId="86" width="420" height="30">
              <position x="20" y="2300"/>
              <content><xhtml:p>R6: wheel slide; the valve never vents for more than 2 s</xhtml:p></content>
            </comment>
            <inVariable localId="87" width="60" height="20">
              <position x="50" y="2380"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="88" width="90" height="20">
              <position x="20" y="2410"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>AxleSpeed</expression>
            </inVariable>
            <block localId="89" typeName="SlideDetector" instanceName="Axle" width="140" height="80">
              <position x="140" y="2360"/>
              <inputVariables>
                <variable formalParameter="TrainSpeed">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="87"><position x="140" y="2390"/><position x="110" y="2390"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="WheelSpeed">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="88"><position x="140" y="2420"/><position x="110" y="2420"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Slide">
                  <connectionPointOut><relPosition x="140" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="90" width="50" height="20">
              <position x="230" y="2450"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#2s</expression>
            </inVariable>
            <block localId="91" typeName="TP" instanceName="DumpLimit" width="80" height="80">
              <position x="330" y="2360"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="89" formalParameter="Slide"><position x="330" y="2390"/><position x="280" y="2390"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="90"><position x="330" y="2420"/><position x="300" y="2420"/><position x="300" y="2460"/><position x="280" y="2460"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="80" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="80" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="92" typeName="AND" width="70" height="80">
              <position x="450" y="2360"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="91" formalParameter="Q"><position x="450" y="2390"/><position x="410" y="2390"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="89" formalParameter="Slide"><position x="450" y="2420"/><position x="420" y="2420"/><position x="420" y="2490"/><position x="290" y="2490"/><position x="290" y="2390"/><position x="280" y="2390"/></connection>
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
            <outVariable localId="93" width="90" height="20">
              <position x="550" y="2380"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="92" formalParameter="OUT"><position x="550" y="2390"/><position x="520" y="2390"/></connection>
              </connectionPointIn>
              <expression>DumpValve</expression>
            </outVariable>
            <outVariable localId="94" width="70" height="20">
              <position x="550" y="2510"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="89" formalParameter="Slide"><position x="550" y="2520"/><position x="290" y="2520"/><position x="290" y="2390"/><position x="280" y="2390"/></connection>
              </connectionPointIn>
              <expression>Sliding</expression>
            </outVariable>
            <comment localId="95" width="420" height="30">
              <position x="20" y="2560"/>
              <content><xhtml:p>R5: the electric brake goes first, friction does the rest</xhtml:p></content>
            </comment>
            <inVariable localId="96" width="60" height="20">
              <position x="400" y="2620"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Force</expression>
            </inVariable>
            <inVariable localId="97" width="70" height="20">
              <position x="20" y="2670"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Status</expression>
            </inVariable>
            <inVariable localId="98" width="30" height="20">
              <position x="60" y="2700"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>6</expression>
            </inVariable>
            <block localId="99" typeName="BitSet" width="90" height="80">
              <position x="120" y="2650"/>
              <inputVariables>
                <variable formalParameter="Bits">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="97"><position x="120" y="2680"/><position x="90" y="2680"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Index">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="98"><position x="120" y="2710"/><position x="90" y="2710"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="OUT">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="100" width="60" height="20">
              <position x="30" y="2760"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="101" width="30" height="20">
              <position x="60" y="2790"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>10</expression>
            </inVariable>
            <block localId="102" typeName="GE" width="70" height="80">
              <position x="140" y="2740"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="100"><position x="140" y="2770"/><position x="90" y="2770"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="101"><position x="140" y="2800"/><position x="90" y="2800"/></connection>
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
            <inVariable localId="103" width="90" height="20">
              <position x="120" y="2830"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Emergency</expression>
            </inVariable>
            <inVariable localId="104" width="70" height="20">
              <position x="140" y="2860"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Sliding</expression>
            </inVariable>
            <block localId="105" typeName="AND" width="70" height="140">
              <position x="270" y="2650"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="99" formalParameter="OUT"><position x="270" y="2680"/><position x="210" y="2680"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="102" formalParameter="OUT"><position x="270" y="2710"/><position x="220" y="2710"/><position x="220" y="2770"/><position x="210" y="2770"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="103"><position x="270" y="2740"/><position x="230" y="2740"/><position x="230" y="2840"/><position x="210" y="2840"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="104"><position x="270" y="2770"/><position x="240" y="2770"/><position x="240" y="2870"/><position x="210" y="2870"/></connection>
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
            <inVariable localId="106" width="70" height="20">
              <position x="270" y="2890"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>DINT#0</expression>
            </inVariable>
            <inVariable localId="107" width="60" height="20">
              <position x="150" y="2940"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Force</expression>
            </inVariable>
            <inVariable localId="108" width="70" height="20">
              <position x="140" y="2970"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>DINT#50</expression>
            </inVariable>
            <block localId="109" typeName="MIN" width="70" height="80">
              <position x="270" y="2920"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="107"><position x="270" y="2950"/><position x="210" y="2950"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="108"><position x="270" y="2980"/><position x="210" y="2980"/></connection>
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
            <block localId="110" typeName="SEL" width="70" height="110">
              <position x="390" y="2650"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="105" formalParameter="OUT"><position x="390" y="2680"/><position x="340" y="2680"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="106"><position x="390" y="2710"/><position x="350" y="2710"/><position x="350" y="2900"/><position x="340" y="2900"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="109" formalParameter="OUT"><position x="390" y="2740"/><position x="360" y="2740"/><position x="360" y="2950"/><position x="340" y="2950"/></connection>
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
            <block localId="111" typeName="SUB" width="70" height="80">
              <position x="510" y="2600"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="96"><position x="510" y="2630"/><position x="460" y="2630"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="110" formalParameter="OUT"><position x="510" y="2660"/><position x="480" y="2660"/><position x="480" y="2680"/><position x="460" y="2680"/></connection>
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
            <outVariable localId="112" width="120" height="20">
              <position x="610" y="2620"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="111" formalParameter="OUT"><position x="610" y="2630"/><position x="580" y="2630"/></connection>
              </connectionPointIn>
              <expression>FrictionForce</expression>
            </outVariable>
            <outVariable localId="113" width="120" height="20">
              <position x="610" y="3010"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="110" formalParameter="OUT"><position x="610" y="3020"/><position x="470" y="3020"/><position x="470" y="2680"/><position x="460" y="2680"/></connection>
              </connectionPointIn>
              <expression>ElectricForce</expression>
            </outVariable>
            <comment localId="114" width="390" height="30">
              <position x="20" y="3060"/>
              <content><xhtml:p>R7: a brake that does not apply, or does not release</xhtml:p></content>
            </comment>
            <inVariable localId="115" width="120" height="20">
              <position x="50" y="3160"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>FrictionForce</expression>
            </inVariable>
            <inVariable localId="116" width="70" height="20">
              <position x="100" y="3190"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>DINT#10</expression>
            </inVariable>
            <block localId="117" typeName="GT" width="70" height="80">
              <position x="200" y="3140"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="115"><position x="200" y="3170"/><position x="170" y="3170"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="116"><position x="200" y="3200"/><position x="170" y="3200"/></connection>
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
            <inVariable localId="118" width="150" height="20">
              <position x="20" y="3250"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>CylinderPressure</expression>
            </inVariable>
            <inVariable localId="119" width="40" height="20">
              <position x="130" y="3280"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>300</expression>
            </inVariable>
            <block localId="120" typeName="LT" width="70" height="80">
              <position x="200" y="3230"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="118"><position x="200" y="3260"/><position x="170" y="3260"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="119"><position x="200" y="3290"/><position x="170" y="3290"/></connection>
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
            <inVariable localId="121" width="70" height="20">
              <position x="200" y="3320"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Sliding</expression>
            </inVariable>
            <block localId="122" typeName="AND" width="70" height="110">
              <position x="320" y="3140"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="117" formalParameter="OUT"><position x="320" y="3170"/><position x="270" y="3170"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="120" formalParameter="OUT"><position x="320" y="3200"/><position x="280" y="3200"/><position x="280" y="3260"/><position x="270" y="3260"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="121"><position x="320" y="3230"/><position x="290" y="3230"/><position x="290" y="3330"/><position x="270" y="3330"/></connection>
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
            <inVariable localId="123" width="50" height="20">
              <position x="340" y="3350"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#2s</expression>
            </inVariable>
            <block localId="124" typeName="TON" instanceName="NotApplied" width="90" height="80">
              <position x="440" y="3140"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="122" formalParameter="OUT"><position x="440" y="3170"/><position x="390" y="3170"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="123"><position x="440" y="3200"/><position x="400" y="3200"/><position x="400" y="3360"/><position x="390" y="3360"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="90" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="90" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="125" width="120" height="20">
              <position x="50" y="3420"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>FrictionForce</expression>
            </inVariable>
            <inVariable localId="126" width="70" height="20">
              <position x="100" y="3450"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>DINT#0</expression>
            </inVariable>
            <block localId="127" typeName="EQ" width="70" height="80">
              <position x="200" y="3400"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="125"><position x="200" y="3430"/><position x="170" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="126"><position x="200" y="3460"/><position x="170" y="3460"/></connection>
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
            <inVariable localId="128" width="150" height="20">
              <position x="20" y="3510"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>CylinderPressure</expression>
            </inVariable>
            <inVariable localId="129" width="40" height="20">
              <position x="130" y="3540"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>500</expression>
            </inVariable>
            <block localId="130" typeName="GT" width="70" height="80">
              <position x="200" y="3490"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="128"><position x="200" y="3520"/><position x="170" y="3520"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="129"><position x="200" y="3550"/><position x="170" y="3550"/></connection>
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
            <block localId="131" typeName="AND" width="70" height="80">
              <position x="320" y="3400"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="127" formalParameter="OUT"><position x="320" y="3430"/><position x="270" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="130" formalParameter="OUT"><position x="320" y="3460"/><position x="280" y="3460"/><position x="280" y="3520"/><position x="270" y="3520"/></connection>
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
            <inVariable localId="132" width="50" height="20">
              <position x="340" y="3580"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#5s</expression>
            </inVariable>
            <block localId="133" typeName="TON" instanceName="NotReleased" width="100" height="80">
              <position x="430" y="3400"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="131" formalParameter="OUT"><position x="430" y="3430"/><position x="390" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="132"><position x="430" y="3460"/><position x="400" y="3460"/><position x="400" y="3590"/><position x="390" y="3590"/></connection>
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
            <block localId="134" typeName="OR" width="70" height="80">
              <position x="570" y="3140"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="124" formalParameter="Q"><position x="570" y="3170"/><position x="530" y="3170"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="133" formalParameter="Q"><position x="570" y="3200"/><position x="540" y="3200"/><position x="540" y="3430"/><position x="530" y="3430"/></connection>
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
            <inVariable localId="135" width="70" height="20">
              <position x="570" y="3610"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Cleared</expression>
            </inVariable>
            <block localId="136" typeName="SR" instanceName="FaultLatch" width="90" height="80">
              <position x="680" y="3140"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="134" formalParameter="OUT"><position x="680" y="3170"/><position x="640" y="3170"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="135"><position x="680" y="3200"/><position x="650" y="3200"/><position x="650" y="3620"/><position x="640" y="3620"/></connection>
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
            <outVariable localId="137" width="100" height="20">
              <position x="800" y="3160"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="136" formalParameter="Q1"><position x="800" y="3170"/><position x="770" y="3170"/></connection>
              </connectionPointIn>
              <expression>BrakeFault</expression>
            </outVariable>
            <comment localId="138" width="260" height="30">
              <position x="20" y="3660"/>
              <content><xhtml:p>R8: no traction against the brake</xhtml:p></content>
            </comment>
            <inVariable localId="139" width="60" height="20">
              <position x="20" y="3720"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Lever</expression>
            </inVariable>
            <inVariable localId="140" width="30" height="20">
              <position x="50" y="3750"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <block localId="141" typeName="GT" width="70" height="80">
              <position x="140" y="3700"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="139"><position x="140" y="3730"/><position x="80" y="3730"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="140"><position x="140" y="3760"/><position x="80" y="3760"/></connection>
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
            <inVariable localId="142" width="90" height="20">
              <position x="120" y="3790"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Emergency</expression>
            </inVariable>
            <inVariable localId="143" width="100" height="20">
              <position x="110" y="3820"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>BrakeFault</expression>
            </inVariable>
            <block localId="144" typeName="OR" width="70" height="110">
              <position x="260" y="3700"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="141" formalParameter="OUT"><position x="260" y="3730"/><position x="210" y="3730"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="142"><position x="260" y="3760"/><position x="220" y="3760"/><position x="220" y="3800"/><position x="210" y="3800"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="143"><position x="260" y="3790"/><position x="230" y="3790"/><position x="230" y="3830"/><position x="210" y="3830"/></connection>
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
            <outVariable localId="145" width="110" height="20">
              <position x="360" y="3720"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="144" formalParameter="OUT"><position x="360" y="3730"/><position x="330" y="3730"/></connection>
              </connectionPointIn>
              <expression>TractionCut</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Turns brake demands into electric and friction force for one car, and watches the result.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#50ms">
            <pouInstance name="Main" typeName="BrakeControl"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
