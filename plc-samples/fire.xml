<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Fire protection">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes/>
    <pous>
      <pou name="SmokeZone" pouType="functionBlock">
        <interface>
          <inputVars>
            <variable name="Alarms">
              <type><WORD/></type>
            </variable>
            <variable name="Faults">
              <type><WORD/></type>
            </variable>
            <variable name="Mask">
              <type><WORD/></type>
              <documentation><xhtml:p>The detectors of this zone</xhtml:p></documentation>
            </variable>
            <variable name="Clear">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Fire">
              <type><BOOL/></type>
            </variable>
            <variable name="Warning">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Confirm">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="FireLatch">
              <type><derived name="SR"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="510" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>Both detectors, or one for long enough; sooner if the other is faulty</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="70" height="20">
              <position x="160" y="120"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Alarms</expression>
            </inVariable>
            <inVariable localId="3" width="50" height="20">
              <position x="180" y="150"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Mask</expression>
            </inVariable>
            <block localId="4" typeName="AND" width="70" height="80">
              <position x="310" y="100"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="310" y="130"/><position x="230" y="130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="310" y="160"/><position x="230" y="160"/></connection>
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
            <inVariable localId="5" width="110" height="20">
              <position x="270" y="190"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0000</expression>
            </inVariable>
            <block localId="6" typeName="NE" width="70" height="80">
              <position x="440" y="100"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="440" y="130"/><position x="380" y="130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="5"><position x="440" y="160"/><position x="400" y="160"/><position x="400" y="200"/><position x="380" y="200"/></connection>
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
            <inVariable localId="7" width="70" height="20">
              <position x="20" y="240"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Faults</expression>
            </inVariable>
            <inVariable localId="8" width="50" height="20">
              <position x="40" y="270"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Mask</expression>
            </inVariable>
            <block localId="9" typeName="AND" width="70" height="80">
              <position x="160" y="220"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="7"><position x="160" y="250"/><position x="90" y="250"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="8"><position x="160" y="280"/><position x="90" y="280"/></connection>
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
            <inVariable localId="10" width="110" height="20">
              <position x="120" y="310"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0000</expression>
            </inVariable>
            <block localId="11" typeName="NE" width="70" height="80">
              <position x="310" y="220"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="9" formalParameter="OUT"><position x="310" y="250"/><position x="230" y="250"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="10"><position x="310" y="280"/><position x="240" y="280"/><position x="240" y="320"/><position x="230" y="320"/></connection>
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
            <inVariable localId="12" width="60" height="20">
              <position x="320" y="340"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#20s</expression>
            </inVariable>
            <inVariable localId="13" width="50" height="20">
              <position x="330" y="370"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#5s</expression>
            </inVariable>
            <block localId="14" typeName="SEL" width="70" height="110">
              <position x="440" y="220"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="11" formalParameter="OUT"><position x="440" y="250"/><position x="380" y="250"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="12"><position x="440" y="280"/><position x="400" y="280"/><position x="400" y="350"/><position x="380" y="350"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="13"><position x="440" y="310"/><position x="410" y="310"/><position x="410" y="380"/><position x="380" y="380"/></connection>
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
            <block localId="15" typeName="TON" instanceName="Confirm" width="60" height="80">
              <position x="570" y="100"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="6" formalParameter="OUT"><position x="570" y="130"/><position x="510" y="130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="14" formalParameter="OUT"><position x="570" y="160"/><position x="530" y="160"/><position x="530" y="250"/><position x="510" y="250"/></connection>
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
            <inVariable localId="16" width="50" height="20">
              <position x="460" y="450"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>Mask</expression>
            </inVariable>
            <block localId="17" typeName="EQ" width="70" height="80">
              <position x="560" y="400"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="560" y="430"/><position x="390" y="430"/><position x="390" y="130"/><position x="380" y="130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="16"><position x="560" y="460"/><position x="510" y="460"/></connection>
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
            <block localId="18" typeName="OR" width="70" height="80">
              <position x="670" y="100"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="15" formalParameter="Q"><position x="670" y="130"/><position x="630" y="130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="17" formalParameter="OUT"><position x="670" y="160"/><position x="640" y="160"/><position x="640" y="430"/><position x="630" y="430"/></connection>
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
            <inVariable localId="19" width="60" height="20">
              <position x="680" y="490"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Clear</expression>
            </inVariable>
            <block localId="20" typeName="SR" instanceName="FireLatch" width="80" height="80">
              <position x="780" y="100"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="18" formalParameter="OUT"><position x="780" y="130"/><position x="740" y="130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="19"><position x="780" y="160"/><position x="750" y="160"/><position x="750" y="500"/><position x="740" y="500"/></connection>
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
            <outVariable localId="21" width="50" height="20">
              <position x="890" y="120"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="20" formalParameter="Q1"><position x="890" y="130"/><position x="860" y="130"/></connection>
              </connectionPointIn>
              <expression>Fire</expression>
            </outVariable>
            <outVariable localId="22" width="70" height="20">
              <position x="890" y="520"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="6" formalParameter="OUT"><position x="890" y="530"/><position x="520" y="530"/><position x="520" y="130"/><position x="510" y="130"/></connection>
              </connectionPointIn>
              <expression>Warning</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Judges one saloon by its two smoke detectors.</xhtml:p></documentation>
      </pou>
      <pou name="FireProtection" pouType="program">
        <interface>
          <inputVars>
            <variable name="Smoke">
              <type><WORD/></type>
              <documentation><xhtml:p>B0 - front saloon left, B1 - front saloon right, B2 - rear saloon left, B3 - rear saloon right, B4 - cabinet</xhtml:p></documentation>
            </variable>
            <variable name="Faulty">
              <type><WORD/></type>
              <documentation><xhtml:p>B0 - front saloon left, B1 - front saloon right, B2 - rear saloon left, B3 - rear saloon right, B4 - cabinet</xhtml:p></documentation>
            </variable>
            <variable name="CabinetTemperature">
              <type><INT/></type>
              <documentation><xhtml:p>Degrees Celsius, -40..200</xhtml:p></documentation>
            </variable>
            <variable name="CabinetOpen">
              <type><BOOL/></type>
              <documentation><xhtml:p>Somebody may be working in the cabinet</xhtml:p></documentation>
            </variable>
            <variable name="Acknowledge">
              <type><BOOL/></type>
            </variable>
            <variable name="ResetKey">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="FrontFire">
              <type><BOOL/></type>
            </variable>
            <variable name="RearFire">
              <type><BOOL/></type>
            </variable>
            <variable name="CabinetFire">
              <type><BOOL/></type>
            </variable>
            <variable name="Extinguisher">
              <type><BOOL/></type>
            </variable>
            <variable name="Buzzer">
              <type><BOOL/></type>
            </variable>
            <variable name="VentilationOff">
              <type><BOOL/></type>
            </variable>
            <variable name="DetectorFault">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Trusted">
              <type><WORD/></type>
            </variable>
            <variable name="FrontWarning">
              <type><BOOL/></type>
            </variable>
            <variable name="RearWarning">
              <type><BOOL/></type>
            </variable>
            <variable name="FaultFilter">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Front">
              <type><derived name="SmokeZone"/></type>
            </variable>
            <variable name="Rear">
              <type><derived name="SmokeZone"/></type>
            </variable>
            <variable name="CabinetLatch">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="Countdown">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Discharge">
              <type><derived name="TP"/></type>
            </variable>
            <variable name="FrontEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="RearEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="CabinetEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="BuzzerLatch">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="Clearing">
              <type><derived name="TOF"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="280" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>R1: a faulty detector is not believed</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="60" height="20">
              <position x="120" y="80"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Smoke</expression>
            </inVariable>
            <inVariable localId="3" width="70" height="20">
              <position x="20" y="130"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Faulty</expression>
            </inVariable>
            <block localId="4" typeName="NOT" width="60" height="50">
              <position x="120" y="110"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="3"><position x="120" y="140"/><position x="90" y="140"/></connection>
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
            <block localId="5" typeName="AND" width="70" height="80">
              <position x="220" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="220" y="90"/><position x="180" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="220" y="120"/><position x="190" y="120"/><position x="190" y="140"/><position x="180" y="140"/></connection>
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
            <outVariable localId="6" width="70" height="20">
              <position x="320" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="5" formalParameter="OUT"><position x="320" y="90"/><position x="290" y="90"/></connection>
              </connectionPointIn>
              <expression>Trusted</expression>
            </outVariable>
            <comment localId="7" width="120" height="30">
              <position x="20" y="190"/>
              <content><xhtml:p>R1: report it</xhtml:p></content>
            </comment>
            <inVariable localId="8" width="70" height="20">
              <position x="60" y="270"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Faulty</expression>
            </inVariable>
            <inVariable localId="9" width="110" height="20">
              <position x="20" y="300"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#001F</expression>
            </inVariable>
            <block localId="10" typeName="AND" width="70" height="80">
              <position x="200" y="250"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="8"><position x="200" y="280"/><position x="130" y="280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="9"><position x="200" y="310"/><position x="130" y="310"/></connection>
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
            <inVariable localId="11" width="110" height="20">
              <position x="160" y="340"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0000</expression>
            </inVariable>
            <block localId="12" typeName="NE" width="70" height="80">
              <position x="310" y="250"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="10" formalParameter="OUT"><position x="310" y="280"/><position x="270" y="280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="11"><position x="310" y="310"/><position x="280" y="310"/><position x="280" y="350"/><position x="270" y="350"/></connection>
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
            <inVariable localId="13" width="50" height="20">
              <position x="330" y="370"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#2s</expression>
            </inVariable>
            <block localId="14" typeName="TON" instanceName="FaultFilter" width="100" height="80">
              <position x="420" y="250"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="12" formalParameter="OUT"><position x="420" y="280"/><position x="380" y="280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="13"><position x="420" y="310"/><position x="390" y="310"/><position x="390" y="380"/><position x="380" y="380"/></connection>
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
            <outVariable localId="15" width="120" height="20">
              <position x="550" y="270"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="14" formalParameter="Q"><position x="550" y="280"/><position x="520" y="280"/></connection>
              </connectionPointIn>
              <expression>DetectorFault</expression>
            </outVariable>
            <comment localId="16" width="140" height="30">
              <position x="20" y="420"/>
              <content><xhtml:p>R2: front saloon</xhtml:p></content>
            </comment>
            <inVariable localId="17" width="70" height="20">
              <position x="60" y="500"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Trusted</expression>
            </inVariable>
            <inVariable localId="18" width="70" height="20">
              <position x="60" y="530"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Faulty</expression>
            </inVariable>
            <inVariable localId="19" width="110" height="20">
              <position x="20" y="560"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0003</expression>
            </inVariable>
            <inVariable localId="20" width="80" height="20">
              <position x="50" y="590"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>ResetKey</expression>
            </inVariable>
            <block localId="21" typeName="SmokeZone" instanceName="Front" width="130" height="140">
              <position x="160" y="480"/>
              <inputVariables>
                <variable formalParameter="Alarms">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="17"><position x="160" y="510"/><position x="130" y="510"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Faults">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="18"><position x="160" y="540"/><position x="130" y="540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Mask">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="19"><position x="160" y="570"/><position x="130" y="570"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Clear">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="20"><position x="160" y="600"/><position x="130" y="600"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Fire">
                  <connectionPointOut><relPosition x="130" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="Warning">
                  <connectionPointOut><relPosition x="130" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="22" width="90" height="20">
              <position x="320" y="500"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="21" formalParameter="Fire"><position x="320" y="510"/><position x="290" y="510"/></connection>
              </connectionPointIn>
              <expression>FrontFire</expression>
            </outVariable>
            <outVariable localId="23" width="110" height="20">
              <position x="320" y="530"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="21" formalParameter="Warning"><position x="320" y="540"/><position x="290" y="540"/></connection>
              </connectionPointIn>
              <expression>FrontWarning</expression>
            </outVariable>
            <comment localId="24" width="130" height="30">
              <position x="20" y="650"/>
              <content><xhtml:p>R2: rear saloon</xhtml:p></content>
            </comment>
            <inVariable localId="25" width="70" height="20">
              <position x="60" y="730"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Trusted</expression>
            </inVariable>
            <inVariable localId="26" width="70" height="20">
              <position x="60" y="760"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Faulty</expression>
            </inVariable>
            <inVariable localId="27" width="110" height="20">
              <position x="20" y="790"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#000C</expression>
            </inVariable>
            <inVariable localId="28" width="80" height="20">
              <position x="50" y="820"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>ResetKey</expression>
            </inVariable>
            <block localId="29" typeName="SmokeZone" instanceName="Rear" width="130" height="140">
              <position x="160" y="710"/>
              <inputVariables>
                <variable formalParameter="Alarms">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="25"><position x="160" y="740"/><position x="130" y="740"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Faults">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="26"><position x="160" y="770"/><position x="130" y="770"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Mask">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="27"><position x="160" y="800"/><position x="130" y="800"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Clear">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="28"><position x="160" y="830"/><position x="130" y="830"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Fire">
                  <connectionPointOut><relPosition x="130" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="Warning">
                  <connectionPointOut><relPosition x="130" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="30" width="80" height="20">
              <position x="320" y="730"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="29" formalParameter="Fire"><position x="320" y="740"/><position x="290" y="740"/></connection>
              </connectionPointIn>
              <expression>RearFire</expression>
            </outVariable>
            <outVariable localId="31" width="110" height="20">
              <position x="320" y="760"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="29" formalParameter="Warning"><position x="320" y="770"/><position x="290" y="770"/></connection>
              </connectionPointIn>
              <expression>RearWarning</expression>
            </outVariable>
            <comment localId="32" width="370" height="30">
              <position x="20" y="880"/>
              <content><xhtml:p>R3: cabinet: smoke with heat, or great heat alone</xhtml:p></content>
            </comment>
            <inVariable localId="33" width="70" height="20">
              <position x="60" y="960"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Trusted</expression>
            </inVariable>
            <inVariable localId="34" width="110" height="20">
              <position x="20" y="990"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0010</expression>
            </inVariable>
            <block localId="35" typeName="AND" width="70" height="80">
              <position x="250" y="940"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="33"><position x="250" y="970"/><position x="130" y="970"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="34"><position x="250" y="1000"/><position x="130" y="1000"/></connection>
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
            <inVariable localId="36" width="110" height="20">
              <position x="210" y="1030"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>WORD#16#0000</expression>
            </inVariable>
            <block localId="37" typeName="NE" width="70" height="80">
              <position x="450" y="940"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="35" formalParameter="OUT"><position x="450" y="970"/><position x="320" y="970"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="36"><position x="450" y="1000"/><position x="330" y="1000"/><position x="330" y="1040"/><position x="320" y="1040"/></connection>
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
            <inVariable localId="38" width="160" height="20">
              <position x="160" y="1080"/>
              <connectionPointOut><relPosition x="160" y="10"/></connectionPointOut>
              <expression>CabinetTemperature</expression>
            </inVariable>
            <inVariable localId="39" width="30" height="20">
              <position x="290" y="1110"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>70</expression>
            </inVariable>
            <block localId="40" typeName="GT" width="70" height="80">
              <position x="450" y="1060"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="38"><position x="450" y="1090"/><position x="320" y="1090"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="39"><position x="450" y="1120"/><position x="320" y="1120"/></connection>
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
            <block localId="41" typeName="AND" width="70" height="80">
              <position x="560" y="940"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="37" formalParameter="OUT"><position x="560" y="970"/><position x="520" y="970"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="40" formalParameter="OUT"><position x="560" y="1000"/><position x="530" y="1000"/><position x="530" y="1090"/><position x="520" y="1090"/></connection>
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
            <inVariable localId="42" width="160" height="20">
              <position x="360" y="1170"/>
              <connectionPointOut><relPosition x="160" y="10"/></connectionPointOut>
              <expression>CabinetTemperature</expression>
            </inVariable>
            <inVariable localId="43" width="40" height="20">
              <position x="480" y="1200"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>120</expression>
            </inVariable>
            <block localId="44" typeName="GT" width="70" height="80">
              <position x="560" y="1150"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="42"><position x="560" y="1180"/><position x="520" y="1180"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="43"><position x="560" y="1210"/><position x="520" y="1210"/></connection>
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
            <block localId="45" typeName="OR" width="70" height="80">
              <position x="680" y="940"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="41" formalParameter="OUT"><position x="680" y="970"/><position x="630" y="970"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="44" formalParameter="OUT"><position x="680" y="1000"/><position x="640" y="1000"/><position x="640" y="1180"/><position x="630" y="1180"/></connection>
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
            <inVariable localId="46" width="80" height="20">
              <position x="670" y="1240"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>ResetKey</expression>
            </inVariable>
            <block localId="47" typeName="SR" instanceName="CabinetLatch" width="100" height="80">
              <position x="790" y="940"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="45" formalParameter="OUT"><position x="790" y="970"/><position x="750" y="970"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="46"><position x="790" y="1000"/><position x="760" y="1000"/><position x="760" y="1250"/><position x="750" y="1250"/></connection>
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
            <outVariable localId="48" width="110" height="20">
              <position x="920" y="960"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="47" formalParameter="Q1"><position x="920" y="970"/><position x="890" y="970"/></connection>
              </connectionPointIn>
              <expression>CabinetFire</expression>
            </outVariable>
            <comment localId="49" width="310" height="30">
              <position x="20" y="1290"/>
              <content><xhtml:p>R4: one discharge into the closed cabinet</xhtml:p></content>
            </comment>
            <inVariable localId="50" width="110" height="20">
              <position x="20" y="1370"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>CabinetFire</expression>
            </inVariable>
            <inVariable localId="51" width="110" height="20">
              <position x="20" y="1400"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>CabinetOpen</expression>
            </inVariable>
            <block localId="52" typeName="AND" width="70" height="80">
              <position x="160" y="1350"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="50"><position x="160" y="1380"/><position x="130" y="1380"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="51"><position x="160" y="1410"/><position x="130" y="1410"/></connection>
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
            <inVariable localId="53" width="50" height="20">
              <position x="180" y="1440"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#3s</expression>
            </inVariable>
            <block localId="54" typeName="TON" instanceName="Countdown" width="80" height="80">
              <position x="270" y="1350"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="52" formalParameter="OUT"><position x="270" y="1380"/><position x="230" y="1380"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="53"><position x="270" y="1410"/><position x="240" y="1410"/><position x="240" y="1450"/><position x="230" y="1450"/></connection>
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
            <inVariable localId="55" width="60" height="20">
              <position x="290" y="1470"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#10s</expression>
            </inVariable>
            <block localId="56" typeName="TP" instanceName="Discharge" width="80" height="80">
              <position x="390" y="1350"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="54" formalParameter="Q"><position x="390" y="1380"/><position x="350" y="1380"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="55"><position x="390" y="1410"/><position x="360" y="1410"/><position x="360" y="1480"/><position x="350" y="1480"/></connection>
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
            <outVariable localId="57" width="110" height="20">
              <position x="500" y="1370"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="56" formalParameter="Q"><position x="500" y="1380"/><position x="470" y="1380"/></connection>
              </connectionPointIn>
              <expression>Extinguisher</expression>
            </outVariable>
            <comment localId="58" width="270" height="30">
              <position x="20" y="1520"/>
              <content><xhtml:p>R5: each new fire sounds the buzzer</xhtml:p></content>
            </comment>
            <inVariable localId="59" width="90" height="20">
              <position x="40" y="1620"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>FrontFire</expression>
            </inVariable>
            <block localId="60" typeName="R_TRIG" instanceName="FrontEdge" width="80" height="50">
              <position x="180" y="1600"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="59"><position x="180" y="1630"/><position x="130" y="1630"/></connection>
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
            <inVariable localId="61" width="80" height="20">
              <position x="50" y="1700"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>RearFire</expression>
            </inVariable>
            <block localId="62" typeName="R_TRIG" instanceName="RearEdge" width="70" height="50">
              <position x="190" y="1680"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="61"><position x="190" y="1710"/><position x="130" y="1710"/></connection>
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
            <inVariable localId="63" width="110" height="20">
              <position x="20" y="1780"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>CabinetFire</expression>
            </inVariable>
            <block localId="64" typeName="R_TRIG" instanceName="CabinetEdge" width="100" height="50">
              <position x="160" y="1760"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="63"><position x="160" y="1790"/><position x="130" y="1790"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="100" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="65" typeName="OR" width="70" height="110">
              <position x="350" y="1600"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="60" formalParameter="Q"><position x="350" y="1630"/><position x="260" y="1630"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="62" formalParameter="Q"><position x="350" y="1660"/><position x="270" y="1660"/><position x="270" y="1710"/><position x="260" y="1710"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="64" formalParameter="Q"><position x="350" y="1690"/><position x="280" y="1690"/><position x="280" y="1790"/><position x="260" y="1790"/></connection>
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
            <inVariable localId="66" width="110" height="20">
              <position x="310" y="1820"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>Acknowledge</expression>
            </inVariable>
            <block localId="67" typeName="SR" instanceName="BuzzerLatch" width="100" height="80">
              <position x="460" y="1600"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="65" formalParameter="OUT"><position x="460" y="1630"/><position x="420" y="1630"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="66"><position x="460" y="1660"/><position x="430" y="1660"/><position x="430" y="1830"/><position x="420" y="1830"/></connection>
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
            <outVariable localId="68" width="70" height="20">
              <position x="590" y="1620"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="67" formalParameter="Q1"><position x="590" y="1630"/><position x="560" y="1630"/></connection>
              </connectionPointIn>
              <expression>Buzzer</expression>
            </outVariable>
            <comment localId="69" width="190" height="30">
              <position x="20" y="1870"/>
              <content><xhtml:p>R6: do not spread smoke</xhtml:p></content>
            </comment>
            <inVariable localId="70" width="110" height="20">
              <position x="20" y="1950"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>FrontWarning</expression>
            </inVariable>
            <inVariable localId="71" width="110" height="20">
              <position x="20" y="1980"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>RearWarning</expression>
            </inVariable>
            <inVariable localId="72" width="90" height="20">
              <position x="40" y="2010"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>FrontFire</expression>
            </inVariable>
            <inVariable localId="73" width="80" height="20">
              <position x="50" y="2040"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>RearFire</expression>
            </inVariable>
            <inVariable localId="74" width="110" height="20">
              <position x="20" y="2070"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>CabinetFire</expression>
            </inVariable>
            <block localId="75" typeName="OR" width="70" height="170">
              <position x="160" y="1930"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="70"><position x="160" y="1960"/><position x="130" y="1960"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="71"><position x="160" y="1990"/><position x="130" y="1990"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="72"><position x="160" y="2020"/><position x="130" y="2020"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="73"><position x="160" y="2050"/><position x="130" y="2050"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN5">
                  <connectionPointIn>
                    <relPosition x="0" y="150"/>
                    <connection refLocalId="74"><position x="160" y="2080"/><position x="130" y="2080"/></connection>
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
            <inVariable localId="76" width="60" height="20">
              <position x="170" y="2110"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#30s</expression>
            </inVariable>
            <block localId="77" typeName="TOF" instanceName="Clearing" width="70" height="80">
              <position x="270" y="1930"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="75" formalParameter="OUT"><position x="270" y="1960"/><position x="230" y="1960"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="76"><position x="270" y="1990"/><position x="240" y="1990"/><position x="240" y="2120"/><position x="230" y="2120"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="ET">
                  <connectionPointOut><relPosition x="70" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="78" width="130" height="20">
              <position x="370" y="1950"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="77" formalParameter="Q"><position x="370" y="1960"/><position x="340" y="1960"/></connection>
              </connectionPointIn>
              <expression>VentilationOff</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Detects fire in two saloons and an equipment cabinet, and fights it in the cabinet.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#100ms">
            <pouInstance name="Main" typeName="FireProtection"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
