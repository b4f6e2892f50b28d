<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Air compressor">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes/>
    <pous>
      <pou name="AirCompressor" pouType="program">
        <interface>
          <inputVars>
            <variable name="Pressure">
              <type><INT/></type>
              <documentation><xhtml:p>Main reservoir in kPa, 0..1200</xhtml:p></documentation>
            </variable>
            <variable name="AuxPower">
              <type><BOOL/></type>
              <documentation><xhtml:p>The three-phase supply is there</xhtml:p></documentation>
            </variable>
            <variable name="ManualRun">
              <type><BOOL/></type>
              <documentation><xhtml:p>Workshop switch</xhtml:p></documentation>
            </variable>
            <variable name="OilOk">
              <type><BOOL/></type>
              <documentation><xhtml:p>Oil pressure switch</xhtml:p></documentation>
            </variable>
            <variable name="MotorHot">
              <type><BOOL/></type>
            </variable>
            <variable name="ResetButton">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Motor">
              <type><BOOL/></type>
            </variable>
            <variable name="LoadValve">
              <type><BOOL/></type>
              <documentation><xhtml:p>Closes the unloader</xhtml:p></documentation>
            </variable>
            <variable name="DrainValve">
              <type><BOOL/></type>
              <documentation><xhtml:p>Blows the water out of the dryer</xhtml:p></documentation>
            </variable>
            <variable name="Fault">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Demand">
              <type><BOOL/></type>
            </variable>
            <variable name="BelowMaximum">
              <type><BOOL/></type>
            </variable>
            <variable name="Wanted">
              <type><BOOL/></type>
            </variable>
            <variable name="Trip">
              <type><BOOL/></type>
            </variable>
            <variable name="OilDelay">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="RunTime">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="RunUp">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Drain">
              <type><derived name="TOF"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <LD>
            <comment localId="1" width="90" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>R1: cut in</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="80" height="20">
              <position x="50" y="80"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Pressure</expression>
            </inVariable>
            <inVariable localId="3" width="40" height="20">
              <position x="90" y="110"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>850</expression>
            </inVariable>
            <block localId="4" typeName="LT" width="70" height="80">
              <position x="160" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="160" y="90"/><position x="130" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="160" y="120"/><position x="130" y="120"/></connection>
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
            <coil localId="5" storage="set" width="30" height="20">
              <position x="600" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="4" formalParameter="OUT"><position x="600" y="90"/><position x="230" y="90"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Demand</variable>
            </coil>
            <rightPowerRail localId="6" width="10" height="20">
              <position x="700" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="5"><position x="700" y="90"/><position x="630" y="90"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="7" width="100" height="30">
              <position x="20" y="170"/>
              <content><xhtml:p>R1: cut out</xhtml:p></content>
            </comment>
            <inVariable localId="8" width="80" height="20">
              <position x="50" y="230"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Pressure</expression>
            </inVariable>
            <inVariable localId="9" width="50" height="20">
              <position x="80" y="260"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>1000</expression>
            </inVariable>
            <block localId="10" typeName="GE" width="70" height="80">
              <position x="160" y="210"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="8"><position x="160" y="240"/><position x="130" y="240"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="9"><position x="160" y="270"/><position x="130" y="270"/></connection>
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
            <coil localId="11" storage="reset" width="30" height="20">
              <position x="600" y="230"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="10" formalParameter="OUT"><position x="600" y="240"/><position x="230" y="240"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Demand</variable>
            </coil>
            <rightPowerRail localId="12" width="10" height="20">
              <position x="700" y="230"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="11"><position x="700" y="240"/><position x="630" y="240"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="13" width="240" height="30">
              <position x="20" y="320"/>
              <content><xhtml:p>R2: stay below the safety valve</xhtml:p></content>
            </comment>
            <inVariable localId="14" width="80" height="20">
              <position x="50" y="380"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Pressure</expression>
            </inVariable>
            <inVariable localId="15" width="50" height="20">
              <position x="80" y="410"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>1050</expression>
            </inVariable>
            <block localId="16" typeName="LT" width="70" height="80">
              <position x="160" y="360"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="14"><position x="160" y="390"/><position x="130" y="390"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="15"><position x="160" y="420"/><position x="130" y="420"/></connection>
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
            <coil localId="17" width="30" height="20">
              <position x="600" y="380"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="16" formalParameter="OUT"><position x="600" y="390"/><position x="230" y="390"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>BelowMaximum</variable>
            </coil>
            <rightPowerRail localId="18" width="10" height="20">
              <position x="700" y="380"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="17"><position x="700" y="390"/><position x="630" y="390"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="19" width="210" height="30">
              <position x="20" y="470"/>
              <content><xhtml:p>R2: automatic or manual run</xhtml:p></content>
            </comment>
            <leftPowerRail localId="20" width="10" height="70">
              <position x="20" y="530"/>
              <connectionPointOut formalParameter=""><relPosition x="10" y="10"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="10" y="60"/></connectionPointOut>
            </leftPowerRail>
            <contact localId="21" width="30" height="20">
              <position x="70" y="530"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="20"><position x="70" y="540"/><position x="30" y="540"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Demand</variable>
            </contact>
            <contact localId="22" width="30" height="20">
              <position x="80" y="580"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="20"><position x="80" y="590"/><position x="30" y="590"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>ManualRun</variable>
            </contact>
            <contact localId="23" width="30" height="20">
              <position x="200" y="580"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="22"><position x="200" y="590"/><position x="110" y="590"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>BelowMaximum</variable>
            </contact>
            <contact localId="24" width="30" height="20">
              <position x="330" y="530"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="21"><position x="330" y="540"/><position x="100" y="540"/></connection>
                <connection refLocalId="23"><position x="330" y="540"/><position x="280" y="540"/><position x="280" y="590"/><position x="230" y="590"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>AuxPower</variable>
            </contact>
            <coil localId="25" width="30" height="20">
              <position x="600" y="530"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="24"><position x="600" y="540"/><position x="360" y="540"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Wanted</variable>
            </coil>
            <rightPowerRail localId="26" width="10" height="20">
              <position x="700" y="530"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="25"><position x="700" y="540"/><position x="630" y="540"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="27" width="320" height="30">
              <position x="20" y="630"/>
              <content><xhtml:p>R5: no oil, too long a run, or a hot motor</xhtml:p></content>
            </comment>
            <leftPowerRail localId="28" width="10" height="220">
              <position x="20" y="710"/>
              <connectionPointOut formalParameter=""><relPosition x="10" y="10"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="10" y="120"/></connectionPointOut>
              <connectionPointOut formalParameter=""><relPosition x="10" y="210"/></connectionPointOut>
            </leftPowerRail>
            <contact localId="29" width="30" height="20">
              <position x="70" y="710"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="28"><position x="70" y="720"/><position x="30" y="720"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Wanted</variable>
            </contact>
            <contact localId="30" negated="true" width="30" height="20">
              <position x="160" y="710"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="29"><position x="160" y="720"/><position x="100" y="720"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>OilOk</variable>
            </contact>
            <inVariable localId="31" width="50" height="20">
              <position x="190" y="740"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#3s</expression>
            </inVariable>
            <block localId="32" typeName="TON" instanceName="OilDelay" width="70" height="80">
              <position x="270" y="690"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="30"><position x="270" y="720"/><position x="190" y="720"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="31"><position x="270" y="750"/><position x="240" y="750"/></connection>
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
            <contact localId="33" width="30" height="20">
              <position x="70" y="820"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="28"><position x="70" y="830"/><position x="30" y="830"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Wanted</variable>
            </contact>
            <contact localId="34" negated="true" width="30" height="20">
              <position x="180" y="820"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="33"><position x="180" y="830"/><position x="100" y="830"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>ManualRun</variable>
            </contact>
            <inVariable localId="35" width="60" height="20">
              <position x="180" y="850"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#10m</expression>
            </inVariable>
            <block localId="36" typeName="TON" instanceName="RunTime" width="60" height="80">
              <position x="280" y="800"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="34"><position x="280" y="830"/><position x="210" y="830"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="35"><position x="280" y="860"/><position x="240" y="860"/></connection>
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
            <contact localId="37" width="30" height="20">
              <position x="80" y="910"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="28"><position x="80" y="920"/><position x="30" y="920"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>MotorHot</variable>
            </contact>
            <coil localId="38" width="30" height="20">
              <position x="600" y="710"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="32" formalParameter="Q"><position x="600" y="720"/><position x="340" y="720"/></connection>
                <connection refLocalId="36" formalParameter="Q"><position x="600" y="720"/><position x="350" y="720"/><position x="350" y="830"/><position x="340" y="830"/></connection>
                <connection refLocalId="37"><position x="600" y="720"/><position x="350" y="720"/><position x="350" y="920"/><position x="110" y="920"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Trip</variable>
            </coil>
            <rightPowerRail localId="39" width="10" height="20">
              <position x="700" y="710"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="38"><position x="700" y="720"/><position x="630" y="720"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="40" width="130" height="30">
              <position x="20" y="960"/>
              <content><xhtml:p>R5: remember it</xhtml:p></content>
            </comment>
            <leftPowerRail localId="41" width="10" height="20">
              <position x="20" y="1020"/>
              <connectionPointOut formalParameter=""><relPosition x="10" y="10"/></connectionPointOut>
            </leftPowerRail>
            <contact localId="42" width="30" height="20">
              <position x="60" y="1020"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="41"><position x="60" y="1030"/><position x="30" y="1030"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Trip</variable>
            </contact>
            <coil localId="43" storage="set" width="30" height="20">
              <position x="600" y="1020"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="42"><position x="600" y="1030"/><position x="90" y="1030"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Fault</variable>
            </coil>
            <rightPowerRail localId="44" width="10" height="20">
              <position x="700" y="1020"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="43"><position x="700" y="1030"/><position x="630" y="1030"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="45" width="380" height="30">
              <position x="20" y="1070"/>
              <content><xhtml:p>R6: a new press clears a fault whose cause has gone</xhtml:p></content>
            </comment>
            <leftPowerRail localId="46" width="10" height="20">
              <position x="20" y="1130"/>
              <connectionPointOut formalParameter=""><relPosition x="10" y="10"/></connectionPointOut>
            </leftPowerRail>
            <contact localId="47" edge="rising" width="30" height="20">
              <position x="90" y="1130"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="46"><position x="90" y="1140"/><position x="30" y="1140"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>ResetButton</variable>
            </contact>
            <contact localId="48" negated="true" width="30" height="20">
              <position x="180" y="1130"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="47"><position x="180" y="1140"/><position x="120" y="1140"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Trip</variable>
            </contact>
            <coil localId="49" storage="reset" width="30" height="20">
              <position x="600" y="1130"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="48"><position x="600" y="1140"/><position x="210" y="1140"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Fault</variable>
            </coil>
            <rightPowerRail localId="50" width="10" height="20">
              <position x="700" y="1130"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="49"><position x="700" y="1140"/><position x="630" y="1140"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="51" width="150" height="30">
              <position x="20" y="1180"/>
              <content><xhtml:p>R3: start unloaded</xhtml:p></content>
            </comment>
            <leftPowerRail localId="52" width="10" height="20">
              <position x="20" y="1260"/>
              <connectionPointOut formalParameter=""><relPosition x="10" y="10"/></connectionPointOut>
            </leftPowerRail>
            <contact localId="53" width="30" height="20">
              <position x="70" y="1260"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="52"><position x="70" y="1270"/><position x="30" y="1270"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Wanted</variable>
            </contact>
            <contact localId="54" negated="true" width="30" height="20">
              <position x="140" y="1260"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="53"><position x="140" y="1270"/><position x="100" y="1270"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Fault</variable>
            </contact>
            <inVariable localId="55" width="50" height="20">
              <position x="140" y="1290"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#2s</expression>
            </inVariable>
            <block localId="56" typeName="TON" instanceName="RunUp" width="60" height="80">
              <position x="230" y="1240"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="54"><position x="230" y="1270"/><position x="170" y="1270"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="55"><position x="230" y="1300"/><position x="190" y="1300"/></connection>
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
            <coil localId="57" width="30" height="20">
              <position x="600" y="1260"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="56" formalParameter="Q"><position x="600" y="1270"/><position x="290" y="1270"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>LoadValve</variable>
            </coil>
            <coil localId="58" width="30" height="20">
              <position x="600" y="1350"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="54"><position x="600" y="1360"/><position x="200" y="1360"/><position x="200" y="1270"/><position x="170" y="1270"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Motor</variable>
            </coil>
            <rightPowerRail localId="59" width="10" height="110">
              <position x="700" y="1260"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="57"><position x="700" y="1270"/><position x="630" y="1270"/></connection>
              </connectionPointIn>
              <connectionPointIn>
                <relPosition x="0" y="100"/>
                <connection refLocalId="58"><position x="700" y="1360"/><position x="630" y="1360"/></connection>
              </connectionPointIn>
            </rightPowerRail>
            <comment localId="60" width="220" height="30">
              <position x="20" y="1400"/>
              <content><xhtml:p>R4: drain after a loaded run</xhtml:p></content>
            </comment>
            <leftPowerRail localId="61" width="10" height="20">
              <position x="20" y="1480"/>
              <connectionPointOut formalParameter=""><relPosition x="10" y="10"/></connectionPointOut>
            </leftPowerRail>
            <contact localId="62" width="30" height="20">
              <position x="80" y="1480"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="61"><position x="80" y="1490"/><position x="30" y="1490"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>LoadValve</variable>
            </contact>
            <inVariable localId="63" width="50" height="20">
              <position x="90" y="1510"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#4s</expression>
            </inVariable>
            <block localId="64" typeName="TOF" instanceName="Drain" width="60" height="80">
              <position x="170" y="1460"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="62"><position x="170" y="1490"/><position x="110" y="1490"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="63"><position x="170" y="1520"/><position x="140" y="1520"/></connection>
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
            <contact localId="65" negated="true" width="30" height="20">
              <position x="260" y="1480"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="64" formalParameter="Q"><position x="260" y="1490"/><position x="230" y="1490"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>Motor</variable>
            </contact>
            <coil localId="66" width="30" height="20">
              <position x="600" y="1480"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="65"><position x="600" y="1490"/><position x="290" y="1490"/></connection>
              </connectionPointIn>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <variable>DrainValve</variable>
            </coil>
            <rightPowerRail localId="67" width="10" height="20">
              <position x="700" y="1480"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="66"><position x="700" y="1490"/><position x="630" y="1490"/></connection>
              </connectionPointIn>
            </rightPowerRail>
          </LD>
        </body>
        <documentation><xhtml:p>Keeps the main reservoir full, and protects the compressor.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#100ms">
            <pouInstance name="Main" typeName="AirCompressor"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
