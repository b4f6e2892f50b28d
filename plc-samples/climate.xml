<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Saloon climate">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes>
      <dataType name="Temperatures">
        <baseType>
          <struct>
            <variable name="Saloon">
              <type><REAL/></type>
              <documentation><xhtml:p>Degrees Celsius, -50.0..80.0</xhtml:p></documentation>
            </variable>
            <variable name="Outside">
              <type><REAL/></type>
              <documentation><xhtml:p>Degrees Celsius, -40.0..50.0</xhtml:p></documentation>
            </variable>
            <variable name="Duct">
              <type><REAL/></type>
              <documentation><xhtml:p>Degrees Celsius, -40.0..150.0</xhtml:p></documentation>
            </variable>
          </struct>
        </baseType>
      </dataType>
    </dataTypes>
    <pous>
      <pou name="TwoPoint" pouType="functionBlock">
        <interface>
          <inputVars>
            <variable name="Value">
              <type><REAL/></type>
            </variable>
            <variable name="SwitchOn">
              <type><REAL/></type>
            </variable>
            <variable name="SwitchOff">
              <type><REAL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Active">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="State">
              <type><derived name="SR"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="340" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>On from the upper point down to the lower one</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="60" height="20">
              <position x="50" y="100"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Value</expression>
            </inVariable>
            <inVariable localId="3" width="80" height="20">
              <position x="30" y="130"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>SwitchOn</expression>
            </inVariable>
            <block localId="4" typeName="GE" width="70" height="80">
              <position x="140" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="140" y="110"/><position x="110" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="140" y="140"/><position x="110" y="140"/></connection>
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
            <inVariable localId="5" width="60" height="20">
              <position x="50" y="190"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Value</expression>
            </inVariable>
            <inVariable localId="6" width="90" height="20">
              <position x="20" y="220"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>SwitchOff</expression>
            </inVariable>
            <block localId="7" typeName="LE" width="70" height="80">
              <position x="140" y="170"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="5"><position x="140" y="200"/><position x="110" y="200"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="6"><position x="140" y="230"/><position x="110" y="230"/></connection>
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
            <block localId="8" typeName="SR" instanceName="State" width="60" height="80">
              <position x="250" y="80"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="250" y="110"/><position x="210" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="7" formalParameter="OUT"><position x="250" y="140"/><position x="220" y="140"/><position x="220" y="200"/><position x="210" y="200"/></connection>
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
            <outVariable localId="9" width="70" height="20">
              <position x="340" y="100"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="8" formalParameter="Q1"><position x="340" y="110"/><position x="310" y="110"/></connection>
              </connectionPointIn>
              <expression>Active</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>A switch with hysteresis.</xhtml:p></documentation>
      </pou>
      <pou name="RestartGuard" pouType="functionBlock">
        <interface>
          <inputVars>
            <variable name="Wanted">
              <type><BOOL/></type>
            </variable>
            <variable name="Pause">
              <type><TIME/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Run">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Rest">
              <type><derived name="TP"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="280" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>The pause starts when the demand ends</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="70" height="20">
              <position x="20" y="100"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Wanted</expression>
            </inVariable>
            <inVariable localId="3" width="60" height="20">
              <position x="30" y="130"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Pause</expression>
            </inVariable>
            <block localId="4" typeName="TP" instanceName="Rest" width="60" height="80">
              <position x="130" y="80"/>
              <inputVariables>
                <variable formalParameter="IN" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="130" y="110"/><position x="90" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="130" y="140"/><position x="90" y="140"/></connection>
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
            <inVariable localId="5" width="70" height="20">
              <position x="120" y="170"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Wanted</expression>
            </inVariable>
            <block localId="6" typeName="AND" width="70" height="80">
              <position x="230" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="Q"><position x="230" y="110"/><position x="190" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="5"><position x="230" y="140"/><position x="200" y="140"/><position x="200" y="180"/><position x="190" y="180"/></connection>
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
            <outVariable localId="7" width="40" height="20">
              <position x="330" y="100"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="6" formalParameter="OUT"><position x="330" y="110"/><position x="300" y="110"/></connection>
              </connectionPointIn>
              <expression>Run</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Gives a compressor its rest between two runs.</xhtml:p></documentation>
      </pou>
      <pou name="ClimateControl" pouType="program">
        <interface>
          <inputVars>
            <variable name="Temperature">
              <type><derived name="Temperatures"/></type>
            </variable>
            <variable name="Offset">
              <type><REAL/></type>
              <documentation><xhtml:p>The crew's adjustment in K, -2.0..2.0</xhtml:p></documentation>
            </variable>
            <variable name="CarbonDioxide">
              <type><INT/></type>
              <documentation><xhtml:p>Saloon air in ppm, 400..5000</xhtml:p></documentation>
            </variable>
            <variable name="Enable">
              <type><BOOL/></type>
            </variable>
            <variable name="SupplyOk">
              <type><BOOL/></type>
              <documentation><xhtml:p>The auxiliary converter runs</xhtml:p></documentation>
            </variable>
            <variable name="AirFlow">
              <type><BOOL/></type>
              <documentation><xhtml:p>The flow switch sees the fan's air</xhtml:p></documentation>
            </variable>
            <variable name="DoorsOpen">
              <type><BOOL/></type>
            </variable>
            <variable name="Tunnel">
              <type><BOOL/></type>
            </variable>
            <variable name="SmokeOutside">
              <type><BOOL/></type>
            </variable>
            <variable name="HighPressure">
              <type><BOOL/></type>
              <documentation><xhtml:p>The refrigerant's pressure switch has opened</xhtml:p></documentation>
            </variable>
            <variable name="FaultReset">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Target">
              <type><REAL/></type>
              <documentation><xhtml:p>Degrees Celsius</xhtml:p></documentation>
            </variable>
            <variable name="Fan">
              <type><BOOL/></type>
            </variable>
            <variable name="Heater1">
              <type><BOOL/></type>
            </variable>
            <variable name="Heater2">
              <type><BOOL/></type>
            </variable>
            <variable name="Cooling">
              <type><BOOL/></type>
            </variable>
            <variable name="Damper">
              <type><INT/></type>
              <documentation><xhtml:p>Fresh air in percent</xhtml:p></documentation>
            </variable>
            <variable name="Fault">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Running">
              <type><BOOL/></type>
            </variable>
            <variable name="SensorFault">
              <type><BOOL/></type>
            </variable>
            <variable name="FanFault">
              <type><BOOL/></type>
            </variable>
            <variable name="Overheated">
              <type><BOOL/></type>
            </variable>
            <variable name="PressureLock">
              <type><BOOL/></type>
            </variable>
            <variable name="Ready">
              <type><BOOL/></type>
            </variable>
            <variable name="Implausible">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="NoAir">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="FanLatch">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="DuctLatch">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="PressureTrips">
              <type><derived name="CTU"/></type>
            </variable>
            <variable name="FlowProven">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="LongStop">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Stage1">
              <type><derived name="TwoPoint"/></type>
            </variable>
            <variable name="Stagger">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Stage2">
              <type><derived name="TwoPoint"/></type>
            </variable>
            <variable name="Warm">
              <type><derived name="TwoPoint"/></type>
            </variable>
            <variable name="Chiller">
              <type><derived name="RestartGuard"/></type>
            </variable>
            <variable name="RunOn">
              <type><derived name="TOF"/></type>
            </variable>
            <variable name="TunnelExit">
              <type><derived name="TOF"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="260" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>R1: the target follows the weather</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="50" height="20">
              <position x="460" y="80"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>22.0</expression>
            </inVariable>
            <inVariable localId="3" width="170" height="20">
              <position x="20" y="130"/>
              <connectionPointOut><relPosition x="170" y="10"/></connectionPointOut>
              <expression>Temperature.Outside</expression>
            </inVariable>
            <inVariable localId="4" width="50" height="20">
              <position x="140" y="160"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>20.0</expression>
            </inVariable>
            <block localId="5" typeName="SUB" width="70" height="80">
              <position x="220" y="110"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="3"><position x="220" y="140"/><position x="190" y="140"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="4"><position x="220" y="170"/><position x="190" y="170"/></connection>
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
            <inVariable localId="6" width="50" height="20">
              <position x="240" y="200"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>0.25</expression>
            </inVariable>
            <block localId="7" typeName="MUL" width="70" height="80">
              <position x="330" y="110"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="5" formalParameter="OUT"><position x="330" y="140"/><position x="290" y="140"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="6"><position x="330" y="170"/><position x="300" y="170"/><position x="300" y="210"/><position x="290" y="210"/></connection>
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
            <inVariable localId="8" width="50" height="20">
              <position x="350" y="230"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>22.0</expression>
            </inVariable>
            <block localId="9" typeName="ADD" width="70" height="80">
              <position x="440" y="110"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="7" formalParameter="OUT"><position x="440" y="140"/><position x="400" y="140"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="8"><position x="440" y="170"/><position x="410" y="170"/><position x="410" y="240"/><position x="400" y="240"/></connection>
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
            <inVariable localId="10" width="50" height="20">
              <position x="460" y="260"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>26.0</expression>
            </inVariable>
            <block localId="11" typeName="LIMIT" width="60" height="110">
              <position x="560" y="60"/>
              <inputVariables>
                <variable formalParameter="MN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="560" y="90"/><position x="510" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="9" formalParameter="OUT"><position x="560" y="120"/><position x="520" y="120"/><position x="520" y="140"/><position x="510" y="140"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MX">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="10"><position x="560" y="150"/><position x="530" y="150"/><position x="530" y="270"/><position x="510" y="270"/></connection>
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
            <inVariable localId="12" width="50" height="20">
              <position x="460" y="310"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>-2.0</expression>
            </inVariable>
            <inVariable localId="13" width="70" height="20">
              <position x="440" y="340"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Offset</expression>
            </inVariable>
            <inVariable localId="14" width="40" height="20">
              <position x="470" y="370"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>2.0</expression>
            </inVariable>
            <block localId="15" typeName="LIMIT" width="60" height="110">
              <position x="560" y="290"/>
              <inputVariables>
                <variable formalParameter="MN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="12"><position x="560" y="320"/><position x="510" y="320"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="13"><position x="560" y="350"/><position x="510" y="350"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MX">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="14"><position x="560" y="380"/><position x="510" y="380"/></connection>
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
            <block localId="16" typeName="ADD" width="70" height="80">
              <position x="660" y="60"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="11" formalParameter="OUT"><position x="660" y="90"/><position x="620" y="90"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="15" formalParameter="OUT"><position x="660" y="120"/><position x="630" y="120"/><position x="630" y="320"/><position x="620" y="320"/></connection>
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
            <outVariable localId="17" width="70" height="20">
              <position x="760" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="16" formalParameter="OUT"><position x="760" y="90"/><position x="730" y="90"/></connection>
              </connectionPointIn>
              <expression>Target</expression>
            </outVariable>
            <comment localId="18" width="190" height="30">
              <position x="20" y="430"/>
              <content><xhtml:p>Switched on and supplied</xhtml:p></content>
            </comment>
            <inVariable localId="19" width="70" height="20">
              <position x="30" y="490"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Enable</expression>
            </inVariable>
            <inVariable localId="20" width="80" height="20">
              <position x="20" y="520"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>SupplyOk</expression>
            </inVariable>
            <block localId="21" typeName="AND" width="70" height="80">
              <position x="130" y="470"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="19"><position x="130" y="500"/><position x="100" y="500"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="20"><position x="130" y="530"/><position x="100" y="530"/></connection>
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
              <position x="230" y="490"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="21" formalParameter="OUT"><position x="230" y="500"/><position x="200" y="500"/></connection>
              </connectionPointIn>
              <expression>Running</expression>
            </outVariable>
            <comment localId="23" width="300" height="30">
              <position x="20" y="580"/>
              <content><xhtml:p>R7: a saloon sensor that reads nonsense</xhtml:p></content>
            </comment>
            <inVariable localId="24" width="160" height="20">
              <position x="20" y="660"/>
              <connectionPointOut><relPosition x="160" y="10"/></connectionPointOut>
              <expression>Temperature.Saloon</expression>
            </inVariable>
            <inVariable localId="25" width="60" height="20">
              <position x="120" y="690"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>-40.0</expression>
            </inVariable>
            <block localId="26" typeName="LT" width="70" height="80">
              <position x="210" y="640"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="24"><position x="210" y="670"/><position x="180" y="670"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="25"><position x="210" y="700"/><position x="180" y="700"/></connection>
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
            <inVariable localId="27" width="160" height="20">
              <position x="20" y="750"/>
              <connectionPointOut><relPosition x="160" y="10"/></connectionPointOut>
              <expression>Temperature.Saloon</expression>
            </inVariable>
            <inVariable localId="28" width="50" height="20">
              <position x="130" y="780"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>70.0</expression>
            </inVariable>
            <block localId="29" typeName="GT" width="70" height="80">
              <position x="210" y="730"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="27"><position x="210" y="760"/><position x="180" y="760"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="28"><position x="210" y="790"/><position x="180" y="790"/></connection>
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
            <block localId="30" typeName="OR" width="70" height="80">
              <position x="320" y="640"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="26" formalParameter="OUT"><position x="320" y="670"/><position x="280" y="670"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="29" formalParameter="OUT"><position x="320" y="700"/><position x="290" y="700"/><position x="290" y="760"/><position x="280" y="760"/></connection>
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
            <inVariable localId="31" width="50" height="20">
              <position x="340" y="820"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#2s</expression>
            </inVariable>
            <block localId="32" typeName="TON" instanceName="Implausible" width="100" height="80">
              <position x="430" y="640"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="30" formalParameter="OUT"><position x="430" y="670"/><position x="390" y="670"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="31"><position x="430" y="700"/><position x="400" y="700"/><position x="400" y="830"/><position x="390" y="830"/></connection>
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
            <outVariable localId="33" width="110" height="20">
              <position x="560" y="660"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="32" formalParameter="Q"><position x="560" y="670"/><position x="530" y="670"/></connection>
              </connectionPointIn>
              <expression>SensorFault</expression>
            </outVariable>
            <comment localId="34" width="210" height="30">
              <position x="20" y="870"/>
              <content><xhtml:p>R7: a fan that moves no air</xhtml:p></content>
            </comment>
            <inVariable localId="35" width="70" height="20">
              <position x="20" y="950"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Running</expression>
            </inVariable>
            <inVariable localId="36" width="70" height="20">
              <position x="20" y="980"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>AirFlow</expression>
            </inVariable>
            <block localId="37" typeName="AND" width="70" height="80">
              <position x="120" y="930"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="35"><position x="120" y="960"/><position x="90" y="960"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="36"><position x="120" y="990"/><position x="90" y="990"/></connection>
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
            <inVariable localId="38" width="60" height="20">
              <position x="130" y="1020"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#10s</expression>
            </inVariable>
            <block localId="39" typeName="TON" instanceName="NoAir" width="60" height="80">
              <position x="270" y="930"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="37" formalParameter="OUT"><position x="270" y="960"/><position x="190" y="960"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="38"><position x="270" y="990"/><position x="200" y="990"/><position x="200" y="1030"/><position x="190" y="1030"/></connection>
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
            <inVariable localId="40" width="100" height="20">
              <position x="230" y="1050"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>FaultReset</expression>
            </inVariable>
            <block localId="41" typeName="SR" instanceName="FanLatch" width="70" height="80">
              <position x="370" y="930"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="39" formalParameter="Q"><position x="370" y="960"/><position x="330" y="960"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="40"><position x="370" y="990"/><position x="340" y="990"/><position x="340" y="1060"/><position x="330" y="1060"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q1">
                  <connectionPointOut><relPosition x="70" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="42" width="80" height="20">
              <position x="470" y="950"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="41" formalParameter="Q1"><position x="470" y="960"/><position x="440" y="960"/></connection>
              </connectionPointIn>
              <expression>FanFault</expression>
            </outVariable>
            <comment localId="43" width="210" height="30">
              <position x="20" y="1100"/>
              <content><xhtml:p>R7: a duct that is too hot</xhtml:p></content>
            </comment>
            <inVariable localId="44" width="150" height="20">
              <position x="200" y="1180"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Temperature.Duct</expression>
            </inVariable>
            <inVariable localId="45" width="50" height="20">
              <position x="300" y="1210"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>90.0</expression>
            </inVariable>
            <block localId="46" typeName="GT" width="70" height="80">
              <position x="390" y="1160"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="44"><position x="390" y="1190"/><position x="350" y="1190"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="45"><position x="390" y="1220"/><position x="350" y="1220"/></connection>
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
            <inVariable localId="47" width="150" height="20">
              <position x="20" y="1270"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Temperature.Duct</expression>
            </inVariable>
            <inVariable localId="48" width="50" height="20">
              <position x="120" y="1300"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>60.0</expression>
            </inVariable>
            <block localId="49" typeName="LT" width="70" height="80">
              <position x="280" y="1250"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="47"><position x="280" y="1280"/><position x="170" y="1280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="48"><position x="280" y="1310"/><position x="170" y="1310"/></connection>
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
            <inVariable localId="50" width="100" height="20">
              <position x="250" y="1340"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>FaultReset</expression>
            </inVariable>
            <block localId="51" typeName="AND" width="70" height="80">
              <position x="390" y="1250"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="49" formalParameter="OUT"><position x="390" y="1280"/><position x="350" y="1280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="50"><position x="390" y="1310"/><position x="360" y="1310"/><position x="360" y="1350"/><position x="350" y="1350"/></connection>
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
            <block localId="52" typeName="SR" instanceName="DuctLatch" width="80" height="80">
              <position x="500" y="1160"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="46" formalParameter="OUT"><position x="500" y="1190"/><position x="460" y="1190"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="51" formalParameter="OUT"><position x="500" y="1220"/><position x="470" y="1220"/><position x="470" y="1280"/><position x="460" y="1280"/></connection>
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
            <outVariable localId="53" width="100" height="20">
              <position x="610" y="1180"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="52" formalParameter="Q1"><position x="610" y="1190"/><position x="580" y="1190"/></connection>
              </connectionPointIn>
              <expression>Overheated</expression>
            </outVariable>
            <comment localId="54" width="250" height="30">
              <position x="20" y="1390"/>
              <content><xhtml:p>R7: the third high-pressure trip</xhtml:p></content>
            </comment>
            <inVariable localId="55" width="110" height="20">
              <position x="20" y="1470"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>HighPressure</expression>
            </inVariable>
            <inVariable localId="56" width="100" height="20">
              <position x="30" y="1500"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>FaultReset</expression>
            </inVariable>
            <inVariable localId="57" width="30" height="20">
              <position x="100" y="1530"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>3</expression>
            </inVariable>
            <block localId="58" typeName="CTU" instanceName="PressureTrips" width="110" height="110">
              <position x="160" y="1450"/>
              <inputVariables>
                <variable formalParameter="CU">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="55"><position x="160" y="1480"/><position x="130" y="1480"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="56"><position x="160" y="1510"/><position x="130" y="1510"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PV">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="57"><position x="160" y="1540"/><position x="130" y="1540"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Q">
                  <connectionPointOut><relPosition x="110" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="CV">
                  <connectionPointOut><relPosition x="110" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="59" width="110" height="20">
              <position x="300" y="1470"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="58" formalParameter="Q"><position x="300" y="1480"/><position x="270" y="1480"/></connection>
              </connectionPointIn>
              <expression>PressureLock</expression>
            </outVariable>
            <comment localId="60" width="350" height="30">
              <position x="20" y="1590"/>
              <content><xhtml:p>R2: heat and cool only in a steady flow of air</xhtml:p></content>
            </comment>
            <inVariable localId="61" width="70" height="20">
              <position x="20" y="1670"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Running</expression>
            </inVariable>
            <inVariable localId="62" width="70" height="20">
              <position x="20" y="1700"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>AirFlow</expression>
            </inVariable>
            <block localId="63" typeName="AND" width="70" height="80">
              <position x="140" y="1650"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="61"><position x="140" y="1680"/><position x="90" y="1680"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="62"><position x="140" y="1710"/><position x="90" y="1710"/></connection>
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
            <inVariable localId="64" width="50" height="20">
              <position x="160" y="1740"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#3s</expression>
            </inVariable>
            <block localId="65" typeName="TON" instanceName="FlowProven" width="90" height="80">
              <position x="270" y="1650"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="63" formalParameter="OUT"><position x="270" y="1680"/><position x="210" y="1680"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="64"><position x="270" y="1710"/><position x="220" y="1710"/><position x="220" y="1750"/><position x="210" y="1750"/></connection>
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
            <inVariable localId="66" width="90" height="20">
              <position x="120" y="1810"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>DoorsOpen</expression>
            </inVariable>
            <inVariable localId="67" width="50" height="20">
              <position x="160" y="1840"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#1m</expression>
            </inVariable>
            <block localId="68" typeName="TON" instanceName="LongStop" width="70" height="80">
              <position x="290" y="1790"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="66"><position x="290" y="1820"/><position x="210" y="1820"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="67"><position x="290" y="1850"/><position x="210" y="1850"/></connection>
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
            <inVariable localId="69" width="80" height="20">
              <position x="280" y="1880"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>FanFault</expression>
            </inVariable>
            <inVariable localId="70" width="110" height="20">
              <position x="250" y="1910"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>SensorFault</expression>
            </inVariable>
            <block localId="71" typeName="AND" width="70" height="140">
              <position x="420" y="1650"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="65" formalParameter="Q"><position x="420" y="1680"/><position x="360" y="1680"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="68" formalParameter="Q"><position x="420" y="1710"/><position x="370" y="1710"/><position x="370" y="1820"/><position x="360" y="1820"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="69"><position x="420" y="1740"/><position x="380" y="1740"/><position x="380" y="1890"/><position x="360" y="1890"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="70"><position x="420" y="1770"/><position x="390" y="1770"/><position x="390" y="1920"/><position x="360" y="1920"/></connection>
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
            <outVariable localId="72" width="60" height="20">
              <position x="520" y="1670"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="71" formalParameter="OUT"><position x="520" y="1680"/><position x="490" y="1680"/></connection>
              </connectionPointIn>
              <expression>Ready</expression>
            </outVariable>
            <comment localId="73" width="180" height="30">
              <position x="20" y="1960"/>
              <content><xhtml:p>R3: two heating stages</xhtml:p></content>
            </comment>
            <inVariable localId="74" width="70" height="20">
              <position x="110" y="2060"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Target</expression>
            </inVariable>
            <inVariable localId="75" width="160" height="20">
              <position x="20" y="2090"/>
              <connectionPointOut><relPosition x="160" y="10"/></connectionPointOut>
              <expression>Temperature.Saloon</expression>
            </inVariable>
            <block localId="76" typeName="SUB" width="70" height="80">
              <position x="210" y="2040"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="74"><position x="210" y="2070"/><position x="180" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="75"><position x="210" y="2100"/><position x="180" y="2100"/></connection>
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
            <inVariable localId="77" width="40" height="20">
              <position x="240" y="2130"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>1.0</expression>
            </inVariable>
            <inVariable localId="78" width="40" height="20">
              <position x="240" y="2160"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>0.0</expression>
            </inVariable>
            <block localId="79" typeName="TwoPoint" instanceName="Stage1" width="140" height="110">
              <position x="340" y="2040"/>
              <inputVariables>
                <variable formalParameter="Value">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="76" formalParameter="OUT"><position x="340" y="2070"/><position x="280" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="SwitchOn">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="77"><position x="340" y="2100"/><position x="300" y="2100"/><position x="300" y="2140"/><position x="280" y="2140"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="SwitchOff">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="78"><position x="340" y="2130"/><position x="310" y="2130"/><position x="310" y="2170"/><position x="280" y="2170"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Active">
                  <connectionPointOut><relPosition x="140" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="80" width="60" height="20">
              <position x="420" y="2190"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Ready</expression>
            </inVariable>
            <inVariable localId="81" width="100" height="20">
              <position x="380" y="2220"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Overheated</expression>
            </inVariable>
            <block localId="82" typeName="AND" width="70" height="110">
              <position x="530" y="2040"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="79" formalParameter="Active"><position x="530" y="2070"/><position x="480" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="80"><position x="530" y="2100"/><position x="490" y="2100"/><position x="490" y="2200"/><position x="480" y="2200"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="81"><position x="530" y="2130"/><position x="500" y="2130"/><position x="500" y="2230"/><position x="480" y="2230"/></connection>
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
            <inVariable localId="83" width="50" height="20">
              <position x="550" y="2250"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#5s</expression>
            </inVariable>
            <block localId="84" typeName="TON" instanceName="Stagger" width="60" height="80">
              <position x="730" y="2040"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="82" formalParameter="OUT"><position x="730" y="2070"/><position x="600" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="83"><position x="730" y="2100"/><position x="620" y="2100"/><position x="620" y="2260"/><position x="600" y="2260"/></connection>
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
            <inVariable localId="85" width="40" height="20">
              <position x="560" y="2350"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>3.0</expression>
            </inVariable>
            <inVariable localId="86" width="40" height="20">
              <position x="560" y="2380"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>1.5</expression>
            </inVariable>
            <block localId="87" typeName="TwoPoint" instanceName="Stage2" width="140" height="110">
              <position x="650" y="2300"/>
              <inputVariables>
                <variable formalParameter="Value">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="76" formalParameter="OUT"><position x="650" y="2330"/><position x="290" y="2330"/><position x="290" y="2070"/><position x="280" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="SwitchOn">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="85"><position x="650" y="2360"/><position x="600" y="2360"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="SwitchOff">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="86"><position x="650" y="2390"/><position x="600" y="2390"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Active">
                  <connectionPointOut><relPosition x="140" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <block localId="88" typeName="AND" width="70" height="80">
              <position x="830" y="2040"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="84" formalParameter="Q"><position x="830" y="2070"/><position x="790" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="87" formalParameter="Active"><position x="830" y="2100"/><position x="800" y="2100"/><position x="800" y="2330"/><position x="790" y="2330"/></connection>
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
            <outVariable localId="89" width="70" height="20">
              <position x="930" y="2060"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="88" formalParameter="OUT"><position x="930" y="2070"/><position x="900" y="2070"/></connection>
              </connectionPointIn>
              <expression>Heater2</expression>
            </outVariable>
            <outVariable localId="90" width="70" height="20">
              <position x="930" y="2420"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="82" formalParameter="OUT"><position x="930" y="2430"/><position x="610" y="2430"/><position x="610" y="2070"/><position x="600" y="2070"/></connection>
              </connectionPointIn>
              <expression>Heater1</expression>
            </outVariable>
            <comment localId="91" width="100" height="30">
              <position x="20" y="2470"/>
              <content><xhtml:p>R4: cooling</xhtml:p></content>
            </comment>
            <inVariable localId="92" width="160" height="20">
              <position x="20" y="2570"/>
              <connectionPointOut><relPosition x="160" y="10"/></connectionPointOut>
              <expression>Temperature.Saloon</expression>
            </inVariable>
            <inVariable localId="93" width="70" height="20">
              <position x="110" y="2600"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Target</expression>
            </inVariable>
            <block localId="94" typeName="SUB" width="70" height="80">
              <position x="310" y="2550"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="92"><position x="310" y="2580"/><position x="180" y="2580"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="93"><position x="310" y="2610"/><position x="180" y="2610"/></connection>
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
            <inVariable localId="95" width="40" height="20">
              <position x="340" y="2640"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>1.5</expression>
            </inVariable>
            <inVariable localId="96" width="40" height="20">
              <position x="340" y="2670"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>0.5</expression>
            </inVariable>
            <block localId="97" typeName="TwoPoint" instanceName="Warm" width="140" height="110">
              <position x="430" y="2550"/>
              <inputVariables>
                <variable formalParameter="Value">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="94" formalParameter="OUT"><position x="430" y="2580"/><position x="380" y="2580"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="SwitchOn">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="95"><position x="430" y="2610"/><position x="390" y="2610"/><position x="390" y="2650"/><position x="380" y="2650"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="SwitchOff">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="96"><position x="430" y="2640"/><position x="400" y="2640"/><position x="400" y="2680"/><position x="380" y="2680"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Active">
                  <connectionPointOut><relPosition x="140" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="98" width="170" height="20">
              <position x="210" y="2720"/>
              <connectionPointOut><relPosition x="170" y="10"/></connectionPointOut>
              <expression>Temperature.Outside</expression>
            </inVariable>
            <inVariable localId="99" width="50" height="20">
              <position x="330" y="2750"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>12.0</expression>
            </inVariable>
            <block localId="100" typeName="GT" width="70" height="80">
              <position x="500" y="2700"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="98"><position x="500" y="2730"/><position x="380" y="2730"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="99"><position x="500" y="2760"/><position x="380" y="2760"/></connection>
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
            <inVariable localId="101" width="60" height="20">
              <position x="510" y="2790"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Ready</expression>
            </inVariable>
            <inVariable localId="102" width="110" height="20">
              <position x="460" y="2820"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>HighPressure</expression>
            </inVariable>
            <inVariable localId="103" width="110" height="20">
              <position x="460" y="2850"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>PressureLock</expression>
            </inVariable>
            <block localId="104" typeName="AND" width="70" height="170">
              <position x="640" y="2550"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="97" formalParameter="Active"><position x="640" y="2580"/><position x="570" y="2580"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="100" formalParameter="OUT"><position x="640" y="2610"/><position x="580" y="2610"/><position x="580" y="2730"/><position x="570" y="2730"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="101"><position x="640" y="2640"/><position x="590" y="2640"/><position x="590" y="2800"/><position x="570" y="2800"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="102"><position x="640" y="2670"/><position x="600" y="2670"/><position x="600" y="2830"/><position x="570" y="2830"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN5" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="150"/>
                    <connection refLocalId="103"><position x="640" y="2700"/><position x="610" y="2700"/><position x="610" y="2860"/><position x="570" y="2860"/></connection>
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
            <inVariable localId="105" width="60" height="20">
              <position x="650" y="2880"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#30s</expression>
            </inVariable>
            <block localId="106" typeName="RestartGuard" instanceName="Chiller" width="120" height="80">
              <position x="750" y="2550"/>
              <inputVariables>
                <variable formalParameter="Wanted">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="104" formalParameter="OUT"><position x="750" y="2580"/><position x="710" y="2580"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="Pause">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="105"><position x="750" y="2610"/><position x="720" y="2610"/><position x="720" y="2890"/><position x="710" y="2890"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Run">
                  <connectionPointOut><relPosition x="120" y="30"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <outVariable localId="107" width="70" height="20">
              <position x="900" y="2570"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="106" formalParameter="Run"><position x="900" y="2580"/><position x="870" y="2580"/></connection>
              </connectionPointIn>
              <expression>Cooling</expression>
            </outVariable>
            <comment localId="108" width="290" height="30">
              <position x="20" y="2930"/>
              <content><xhtml:p>R5: the fan runs on to cool the heater</xhtml:p></content>
            </comment>
            <inVariable localId="109" width="70" height="20">
              <position x="20" y="3010"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Heater1</expression>
            </inVariable>
            <inVariable localId="110" width="60" height="20">
              <position x="30" y="3040"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>T#20s</expression>
            </inVariable>
            <block localId="111" typeName="TOF" instanceName="RunOn" width="60" height="80">
              <position x="130" y="2990"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="109"><position x="130" y="3020"/><position x="90" y="3020"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="110"><position x="130" y="3050"/><position x="90" y="3050"/></connection>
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
            <inVariable localId="112" width="70" height="20">
              <position x="120" y="3080"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Enable</expression>
            </inVariable>
            <block localId="113" typeName="OR" width="70" height="80">
              <position x="240" y="2990"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="111" formalParameter="Q"><position x="240" y="3020"/><position x="190" y="3020"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="112"><position x="240" y="3050"/><position x="200" y="3050"/><position x="200" y="3090"/><position x="190" y="3090"/></connection>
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
            <inVariable localId="114" width="80" height="20">
              <position x="230" y="3110"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>SupplyOk</expression>
            </inVariable>
            <inVariable localId="115" width="80" height="20">
              <position x="230" y="3140"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>FanFault</expression>
            </inVariable>
            <block localId="116" typeName="AND" width="70" height="110">
              <position x="360" y="2990"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="113" formalParameter="OUT"><position x="360" y="3020"/><position x="310" y="3020"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="114"><position x="360" y="3050"/><position x="320" y="3050"/><position x="320" y="3120"/><position x="310" y="3120"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="115"><position x="360" y="3080"/><position x="330" y="3080"/><position x="330" y="3150"/><position x="310" y="3150"/></connection>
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
            <outVariable localId="117" width="40" height="20">
              <position x="460" y="3010"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="116" formalParameter="OUT"><position x="460" y="3020"/><position x="430" y="3020"/></connection>
              </connectionPointIn>
              <expression>Fan</expression>
            </outVariable>
            <comment localId="118" width="300" height="30">
              <position x="20" y="3190"/>
              <content><xhtml:p>R6: fresh air as the passengers need it</xhtml:p></content>
            </comment>
            <inVariable localId="119" width="70" height="20">
              <position x="270" y="3270"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Tunnel</expression>
            </inVariable>
            <inVariable localId="120" width="50" height="20">
              <position x="290" y="3300"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#5s</expression>
            </inVariable>
            <block localId="121" typeName="TOF" instanceName="TunnelExit" width="90" height="80">
              <position x="400" y="3250"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="119"><position x="400" y="3280"/><position x="340" y="3280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="120"><position x="400" y="3310"/><position x="340" y="3310"/></connection>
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
            <inVariable localId="122" width="110" height="20">
              <position x="380" y="3340"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>SmokeOutside</expression>
            </inVariable>
            <inVariable localId="123" width="40" height="20">
              <position x="450" y="3370"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>Fan</expression>
            </inVariable>
            <block localId="124" typeName="OR" width="70" height="110">
              <position x="540" y="3250"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="121" formalParameter="Q"><position x="540" y="3280"/><position x="490" y="3280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="122"><position x="540" y="3310"/><position x="500" y="3310"/><position x="500" y="3350"/><position x="490" y="3350"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="123"><position x="540" y="3340"/><position x="510" y="3340"/><position x="510" y="3380"/><position x="490" y="3380"/></connection>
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
            <inVariable localId="125" width="40" height="20">
              <position x="100" y="3420"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>600</expression>
            </inVariable>
            <inVariable localId="126" width="120" height="20">
              <position x="20" y="3450"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>CarbonDioxide</expression>
            </inVariable>
            <inVariable localId="127" width="50" height="20">
              <position x="90" y="3480"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>1400</expression>
            </inVariable>
            <block localId="128" typeName="LIMIT" width="60" height="110">
              <position x="170" y="3400"/>
              <inputVariables>
                <variable formalParameter="MN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="125"><position x="170" y="3430"/><position x="140" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="126"><position x="170" y="3460"/><position x="140" y="3460"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MX">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="127"><position x="170" y="3490"/><position x="140" y="3490"/></connection>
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
            <inVariable localId="129" width="40" height="20">
              <position x="190" y="3520"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>600</expression>
            </inVariable>
            <block localId="130" typeName="SUB" width="70" height="80">
              <position x="270" y="3400"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="128" formalParameter="OUT"><position x="270" y="3430"/><position x="230" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="129"><position x="270" y="3460"/><position x="240" y="3460"/><position x="240" y="3530"/><position x="230" y="3530"/></connection>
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
            <inVariable localId="131" width="30" height="20">
              <position x="310" y="3550"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>10</expression>
            </inVariable>
            <block localId="132" typeName="DIV" width="70" height="80">
              <position x="420" y="3400"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="130" formalParameter="OUT"><position x="420" y="3430"/><position x="340" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="131"><position x="420" y="3460"/><position x="350" y="3460"/><position x="350" y="3560"/><position x="340" y="3560"/></connection>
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
            <inVariable localId="133" width="30" height="20">
              <position x="460" y="3580"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>20</expression>
            </inVariable>
            <block localId="134" typeName="ADD" width="70" height="80">
              <position x="540" y="3400"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="132" formalParameter="OUT"><position x="540" y="3430"/><position x="490" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="133"><position x="540" y="3460"/><position x="500" y="3460"/><position x="500" y="3590"/><position x="490" y="3590"/></connection>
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
            <inVariable localId="135" width="30" height="20">
              <position x="580" y="3610"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <block localId="136" typeName="SEL" width="70" height="110">
              <position x="660" y="3250"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="124" formalParameter="OUT"><position x="660" y="3280"/><position x="610" y="3280"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="134" formalParameter="OUT"><position x="660" y="3310"/><position x="620" y="3310"/><position x="620" y="3430"/><position x="610" y="3430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="135"><position x="660" y="3340"/><position x="630" y="3340"/><position x="630" y="3620"/><position x="610" y="3620"/></connection>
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
            <outVariable localId="137" width="70" height="20">
              <position x="760" y="3270"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="136" formalParameter="OUT"><position x="760" y="3280"/><position x="730" y="3280"/></connection>
              </connectionPointIn>
              <expression>Damper</expression>
            </outVariable>
            <comment localId="138" width="120" height="30">
              <position x="20" y="3660"/>
              <content><xhtml:p>R7: any fault</xhtml:p></content>
            </comment>
            <inVariable localId="139" width="110" height="20">
              <position x="20" y="3720"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>SensorFault</expression>
            </inVariable>
            <inVariable localId="140" width="80" height="20">
              <position x="50" y="3750"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>FanFault</expression>
            </inVariable>
            <inVariable localId="141" width="100" height="20">
              <position x="30" y="3780"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Overheated</expression>
            </inVariable>
            <inVariable localId="142" width="110" height="20">
              <position x="20" y="3810"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>PressureLock</expression>
            </inVariable>
            <block localId="143" typeName="OR" width="70" height="140">
              <position x="160" y="3700"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="139"><position x="160" y="3730"/><position x="130" y="3730"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="140"><position x="160" y="3760"/><position x="130" y="3760"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="141"><position x="160" y="3790"/><position x="130" y="3790"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="142"><position x="160" y="3820"/><position x="130" y="3820"/></connection>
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
            <outVariable localId="144" width="60" height="20">
              <position x="260" y="3720"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="143" formalParameter="OUT"><position x="260" y="3730"/><position x="230" y="3730"/></connection>
              </connectionPointIn>
              <expression>Fault</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Heats, cools and ventilates one saloon.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#100ms">
            <pouInstance name="Main" typeName="ClimateControl"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
