<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.plcopen.org/xml/tc6_0201" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
  <contentHeader name="Traction interlock">
    <coordinateInfo>
      <fbd><scaling x="10" y="10"/></fbd>
      <ld><scaling x="10" y="10"/></ld>
      <sfc><scaling x="10" y="10"/></sfc>
    </coordinateInfo>
  </contentHeader>
  <types>
    <dataTypes/>
    <pous>
      <pou name="MotorCar" pouType="functionBlock">
        <interface>
          <inputVars>
            <variable name="ConverterOk">
              <type><BOOL/></type>
            </variable>
            <variable name="MotorTemperature">
              <type><INT/></type>
              <documentation><xhtml:p>Degrees Celsius</xhtml:p></documentation>
            </variable>
            <variable name="CutOut">
              <type><BOOL/></type>
            </variable>
            <variable name="ClearFault">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Available">
              <type><BOOL/></type>
            </variable>
            <variable name="Share">
              <type><INT/></type>
              <documentation><xhtml:p>Percent of the effort of the whole train</xhtml:p></documentation>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Overheated">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="Filter">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="Tripped">
              <type><derived name="SR"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="280" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>Out when too hot, tripped or cut out</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="150" height="20">
              <position x="20" y="100"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>MotorTemperature</expression>
            </inVariable>
            <inVariable localId="3" width="40" height="20">
              <position x="130" y="130"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>160</expression>
            </inVariable>
            <block localId="4" typeName="GT" width="70" height="80">
              <position x="230" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="2"><position x="230" y="110"/><position x="170" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="3"><position x="230" y="140"/><position x="170" y="140"/></connection>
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
            <inVariable localId="5" width="150" height="20">
              <position x="20" y="190"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>MotorTemperature</expression>
            </inVariable>
            <inVariable localId="6" width="40" height="20">
              <position x="130" y="220"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>130</expression>
            </inVariable>
            <block localId="7" typeName="LT" width="70" height="80">
              <position x="230" y="170"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="5"><position x="230" y="200"/><position x="170" y="200"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="6"><position x="230" y="230"/><position x="170" y="230"/></connection>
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
            <block localId="8" typeName="SR" instanceName="Overheated" width="90" height="80">
              <position x="340" y="80"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="4" formalParameter="OUT"><position x="340" y="110"/><position x="300" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="7" formalParameter="OUT"><position x="340" y="140"/><position x="310" y="140"/><position x="310" y="200"/><position x="300" y="200"/></connection>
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
            <inVariable localId="9" width="110" height="20">
              <position x="60" y="300"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ConverterOk</expression>
            </inVariable>
            <inVariable localId="10" width="70" height="20">
              <position x="100" y="330"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>T#200ms</expression>
            </inVariable>
            <block localId="11" typeName="TON" instanceName="Filter" width="60" height="80">
              <position x="240" y="280"/>
              <inputVariables>
                <variable formalParameter="IN" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="9"><position x="240" y="310"/><position x="170" y="310"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="10"><position x="240" y="340"/><position x="170" y="340"/></connection>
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
            <inVariable localId="12" width="100" height="20">
              <position x="200" y="370"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>ClearFault</expression>
            </inVariable>
            <block localId="13" typeName="SR" instanceName="Tripped" width="60" height="80">
              <position x="370" y="280"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="11" formalParameter="Q"><position x="370" y="310"/><position x="300" y="310"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="12"><position x="370" y="340"/><position x="310" y="340"/><position x="310" y="380"/><position x="300" y="380"/></connection>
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
            <inVariable localId="14" width="70" height="20">
              <position x="360" y="400"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>CutOut</expression>
            </inVariable>
            <block localId="15" typeName="AND" width="70" height="110">
              <position x="480" y="80"/>
              <inputVariables>
                <variable formalParameter="IN1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="8" formalParameter="Q1"><position x="480" y="110"/><position x="430" y="110"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="13" formalParameter="Q1"><position x="480" y="140"/><position x="440" y="140"/><position x="440" y="310"/><position x="430" y="310"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="14"><position x="480" y="170"/><position x="450" y="170"/><position x="450" y="410"/><position x="430" y="410"/></connection>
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
            <outVariable localId="16" width="90" height="20">
              <position x="580" y="100"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="15" formalParameter="OUT"><position x="580" y="110"/><position x="550" y="110"/></connection>
              </connectionPointIn>
              <expression>Available</expression>
            </outVariable>
            <comment localId="17" width="190" height="30">
              <position x="20" y="450"/>
              <content><xhtml:p>A warm motor gives less</xhtml:p></content>
            </comment>
            <inVariable localId="18" width="90" height="20">
              <position x="320" y="510"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Available</expression>
            </inVariable>
            <inVariable localId="19" width="30" height="20">
              <position x="380" y="540"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <inVariable localId="20" width="150" height="20">
              <position x="20" y="590"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>MotorTemperature</expression>
            </inVariable>
            <inVariable localId="21" width="40" height="20">
              <position x="130" y="620"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>140</expression>
            </inVariable>
            <block localId="22" typeName="GT" width="70" height="80">
              <position x="200" y="570"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="20"><position x="200" y="600"/><position x="170" y="600"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="21"><position x="200" y="630"/><position x="170" y="630"/></connection>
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
            <inVariable localId="23" width="30" height="20">
              <position x="240" y="660"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>25</expression>
            </inVariable>
            <inVariable localId="24" width="30" height="20">
              <position x="240" y="690"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>15</expression>
            </inVariable>
            <block localId="25" typeName="SEL" width="70" height="110">
              <position x="340" y="570"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="22" formalParameter="OUT"><position x="340" y="600"/><position x="270" y="600"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="23"><position x="340" y="630"/><position x="280" y="630"/><position x="280" y="670"/><position x="270" y="670"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="24"><position x="340" y="660"/><position x="290" y="660"/><position x="290" y="700"/><position x="270" y="700"/></connection>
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
            <block localId="26" typeName="SEL" width="70" height="110">
              <position x="450" y="490"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="18"><position x="450" y="520"/><position x="410" y="520"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="19"><position x="450" y="550"/><position x="410" y="550"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="25" formalParameter="OUT"><position x="450" y="580"/><position x="420" y="580"/><position x="420" y="600"/><position x="410" y="600"/></connection>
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
            <outVariable localId="27" width="60" height="20">
              <position x="550" y="510"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="26" formalParameter="OUT"><position x="550" y="520"/><position x="520" y="520"/></connection>
              </connectionPointIn>
              <expression>Share</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Says what one motor car can give.</xhtml:p></documentation>
      </pou>
      <pou name="TractionInterlock" pouType="program">
        <interface>
          <inputVars>
            <variable name="CabA">
              <type><BOOL/></type>
              <documentation><xhtml:p>The key is in cab A</xhtml:p></documentation>
            </variable>
            <variable name="CabB">
              <type><BOOL/></type>
              <documentation><xhtml:p>The key is in cab B</xhtml:p></documentation>
            </variable>
            <variable name="Forward">
              <type><BOOL/></type>
            </variable>
            <variable name="Reverse">
              <type><BOOL/></type>
            </variable>
            <variable name="Notch">
              <type><INT/></type>
              <documentation><xhtml:p>Position of the traction handle, 0..10</xhtml:p></documentation>
            </variable>
            <variable name="Speed">
              <type><INT/></type>
              <documentation><xhtml:p>Train speed in km/h, 0..200</xhtml:p></documentation>
            </variable>
            <variable name="SpeedLimit">
              <type><INT/></type>
              <documentation><xhtml:p>Line speed in km/h, 0..200</xhtml:p></documentation>
            </variable>
            <variable name="LineVoltage">
              <type><INT/></type>
              <documentation><xhtml:p>Overhead line in V, 0..32000</xhtml:p></documentation>
            </variable>
            <variable name="BreakerClosed">
              <type><BOOL/></type>
            </variable>
            <variable name="MainReservoir">
              <type><INT/></type>
              <documentation><xhtml:p>Air pressure in mbar, 0..10000</xhtml:p></documentation>
            </variable>
            <variable name="EmergencyLoop">
              <type><BOOL/></type>
              <documentation><xhtml:p>The safety loop is whole</xhtml:p></documentation>
            </variable>
            <variable name="ProtectionPermit">
              <type><BOOL/></type>
              <documentation><xhtml:p>Train protection allows traction</xhtml:p></documentation>
            </variable>
            <variable name="ShoreSupply">
              <type><BOOL/></type>
              <documentation><xhtml:p>A depot cable is plugged in</xhtml:p></documentation>
            </variable>
            <variable name="DoorBypass">
              <type><BOOL/></type>
            </variable>
            <variable name="BrakeBypass">
              <type><BOOL/></type>
            </variable>
            <variable name="FireAlarm">
              <type><BOOL/></type>
            </variable>
            <variable name="WashMode">
              <type><BOOL/></type>
            </variable>
            <variable name="FaultReset">
              <type><BOOL/></type>
            </variable>
            <variable name="Car1DoorsClosed">
              <type><BOOL/></type>
            </variable>
            <variable name="Car1BrakeReleased">
              <type><BOOL/></type>
            </variable>
            <variable name="Car1ParkingBrake">
              <type><BOOL/></type>
            </variable>
            <variable name="Car1ConverterOk">
              <type><BOOL/></type>
            </variable>
            <variable name="Car1MotorTemperature">
              <type><INT/></type>
              <documentation><xhtml:p>Degrees Celsius, -40..200</xhtml:p></documentation>
            </variable>
            <variable name="Car1CutOut">
              <type><BOOL/></type>
            </variable>
            <variable name="Car2DoorsClosed">
              <type><BOOL/></type>
            </variable>
            <variable name="Car2BrakeReleased">
              <type><BOOL/></type>
            </variable>
            <variable name="Car2ParkingBrake">
              <type><BOOL/></type>
            </variable>
            <variable name="Car2ConverterOk">
              <type><BOOL/></type>
            </variable>
            <variable name="Car2MotorTemperature">
              <type><INT/></type>
              <documentation><xhtml:p>Degrees Celsius, -40..200</xhtml:p></documentation>
            </variable>
            <variable name="Car2CutOut">
              <type><BOOL/></type>
            </variable>
            <variable name="Car3DoorsClosed">
              <type><BOOL/></type>
            </variable>
            <variable name="Car3BrakeReleased">
              <type><BOOL/></type>
            </variable>
            <variable name="Car3ParkingBrake">
              <type><BOOL/></type>
            </variable>
            <variable name="Car3ConverterOk">
              <type><BOOL/></type>
            </variable>
            <variable name="Car3MotorTemperature">
              <type><INT/></type>
              <documentation><xhtml:p>Degrees Celsius, -40..200</xhtml:p></documentation>
            </variable>
            <variable name="Car3CutOut">
              <type><BOOL/></type>
            </variable>
            <variable name="Car4DoorsClosed">
              <type><BOOL/></type>
            </variable>
            <variable name="Car4BrakeReleased">
              <type><BOOL/></type>
            </variable>
            <variable name="Car4ParkingBrake">
              <type><BOOL/></type>
            </variable>
            <variable name="Car4ConverterOk">
              <type><BOOL/></type>
            </variable>
            <variable name="Car4MotorTemperature">
              <type><INT/></type>
              <documentation><xhtml:p>Degrees Celsius, -40..200</xhtml:p></documentation>
            </variable>
            <variable name="Car4CutOut">
              <type><BOOL/></type>
            </variable>
          </inputVars>
          <outputVars>
            <variable name="Permitted">
              <type><BOOL/></type>
              <documentation><xhtml:p>Nothing forbids traction</xhtml:p></documentation>
            </variable>
            <variable name="MaxSpeed">
              <type><INT/></type>
              <documentation><xhtml:p>km/h</xhtml:p></documentation>
            </variable>
            <variable name="TractionOn">
              <type><BOOL/></type>
            </variable>
            <variable name="Effort">
              <type><INT/></type>
              <documentation><xhtml:p>Percent</xhtml:p></documentation>
            </variable>
            <variable name="Car1Drive">
              <type><BOOL/></type>
            </variable>
            <variable name="Car2Drive">
              <type><BOOL/></type>
            </variable>
            <variable name="Car3Drive">
              <type><BOOL/></type>
            </variable>
            <variable name="Car4Drive">
              <type><BOOL/></type>
            </variable>
          </outputVars>
          <localVars>
            <variable name="Powering">
              <type><BOOL/></type>
            </variable>
            <variable name="CabOk">
              <type><BOOL/></type>
            </variable>
            <variable name="SupplyOk">
              <type><BOOL/></type>
            </variable>
            <variable name="DoorsOk">
              <type><BOOL/></type>
            </variable>
            <variable name="BrakesOk">
              <type><BOOL/></type>
            </variable>
            <variable name="ClearFaults">
              <type><BOOL/></type>
            </variable>
            <variable name="Car1Share">
              <type><INT/></type>
            </variable>
            <variable name="Car2Share">
              <type><INT/></type>
            </variable>
            <variable name="Car3Share">
              <type><INT/></type>
            </variable>
            <variable name="Car4Share">
              <type><INT/></type>
            </variable>
            <variable name="ForwardEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="ReverseEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="Reversed">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="LineSteady">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="AirOk">
              <type><derived name="SR"/></type>
            </variable>
            <variable name="Dragging">
              <type><derived name="TON"/></type>
            </variable>
            <variable name="HandleAtZero">
              <type><derived name="RS"/></type>
            </variable>
            <variable name="ResetEdge">
              <type><derived name="R_TRIG"/></type>
            </variable>
            <variable name="Car1">
              <type><derived name="MotorCar"/></type>
            </variable>
            <variable name="Car2">
              <type><derived name="MotorCar"/></type>
            </variable>
            <variable name="Car3">
              <type><derived name="MotorCar"/></type>
            </variable>
            <variable name="Car4">
              <type><derived name="MotorCar"/></type>
            </variable>
          </localVars>
        </interface>
        <body>
          <FBD>
            <comment localId="1" width="220" height="30">
              <position x="20" y="20"/>
              <content><xhtml:p>The handle asks for traction</xhtml:p></content>
            </comment>
            <inVariable localId="2" width="60" height="20">
              <position x="20" y="80"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Notch</expression>
            </inVariable>
            <inVariable localId="3" width="30" height="20">
              <position x="50" y="110"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <block localId="4" typeName="GT" width="70" height="80">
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
            <outVariable localId="5" width="80" height="20">
              <position x="210" y="80"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="4" formalParameter="OUT"><position x="210" y="90"/><position x="180" y="90"/></connection>
              </connectionPointIn>
              <expression>Powering</expression>
            </outVariable>
            <comment localId="6" width="440" height="30">
              <position x="20" y="170"/>
              <content><xhtml:p>R1: one cab, one direction, and no new direction on the move</xhtml:p></content>
            </comment>
            <inVariable localId="7" width="60" height="20">
              <position x="160" y="250"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="8" width="30" height="20">
              <position x="190" y="280"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>3</expression>
            </inVariable>
            <block localId="9" typeName="GT" width="70" height="80">
              <position x="260" y="230"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="7"><position x="260" y="260"/><position x="220" y="260"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="8"><position x="260" y="290"/><position x="220" y="290"/></connection>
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
            <inVariable localId="10" width="70" height="20">
              <position x="20" y="360"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Forward</expression>
            </inVariable>
            <block localId="11" typeName="R_TRIG" instanceName="ForwardEdge" width="100" height="50">
              <position x="120" y="340"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="10"><position x="120" y="370"/><position x="90" y="370"/></connection>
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
            <inVariable localId="12" width="70" height="20">
              <position x="20" y="440"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Reverse</expression>
            </inVariable>
            <block localId="13" typeName="R_TRIG" instanceName="ReverseEdge" width="100" height="50">
              <position x="120" y="420"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="12"><position x="120" y="450"/><position x="90" y="450"/></connection>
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
            <block localId="14" typeName="OR" width="70" height="80">
              <position x="260" y="340"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="11" formalParameter="Q"><position x="260" y="370"/><position x="220" y="370"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="13" formalParameter="Q"><position x="260" y="400"/><position x="230" y="400"/><position x="230" y="450"/><position x="220" y="450"/></connection>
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
            <block localId="15" typeName="AND" width="70" height="80">
              <position x="380" y="230"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="9" formalParameter="OUT"><position x="380" y="260"/><position x="330" y="260"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="14" formalParameter="OUT"><position x="380" y="290"/><position x="350" y="290"/><position x="350" y="370"/><position x="330" y="370"/></connection>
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
            <block localId="16" typeName="SR" instanceName="Reversed" width="70" height="80">
              <position x="490" y="230"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="15" formalParameter="OUT"><position x="490" y="260"/><position x="450" y="260"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="9" formalParameter="OUT"><position x="490" y="290"/><position x="460" y="290"/><position x="460" y="490"/><position x="340" y="490"/><position x="340" y="260"/><position x="330" y="260"/></connection>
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
            <inVariable localId="17" width="50" height="20">
              <position x="400" y="530"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>CabA</expression>
            </inVariable>
            <inVariable localId="18" width="50" height="20">
              <position x="400" y="560"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>CabB</expression>
            </inVariable>
            <block localId="19" typeName="XOR" width="70" height="80">
              <position x="490" y="510"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="17"><position x="490" y="540"/><position x="450" y="540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="18"><position x="490" y="570"/><position x="450" y="570"/></connection>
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
            <inVariable localId="20" width="70" height="20">
              <position x="380" y="620"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Forward</expression>
            </inVariable>
            <inVariable localId="21" width="70" height="20">
              <position x="380" y="650"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Reverse</expression>
            </inVariable>
            <block localId="22" typeName="XOR" width="70" height="80">
              <position x="490" y="600"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="20"><position x="490" y="630"/><position x="450" y="630"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="21"><position x="490" y="660"/><position x="450" y="660"/></connection>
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
            <block localId="23" typeName="AND" width="70" height="110">
              <position x="610" y="230"/>
              <inputVariables>
                <variable formalParameter="IN1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="16" formalParameter="Q1"><position x="610" y="260"/><position x="560" y="260"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="19" formalParameter="OUT"><position x="610" y="290"/><position x="570" y="290"/><position x="570" y="540"/><position x="560" y="540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="22" formalParameter="OUT"><position x="610" y="320"/><position x="580" y="320"/><position x="580" y="630"/><position x="560" y="630"/></connection>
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
            <outVariable localId="24" width="60" height="20">
              <position x="710" y="250"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="23" formalParameter="OUT"><position x="710" y="260"/><position x="680" y="260"/></connection>
              </connectionPointIn>
              <expression>CabOk</expression>
            </outVariable>
            <comment localId="25" width="190" height="30">
              <position x="20" y="710"/>
              <content><xhtml:p>R2: line voltage and air</xhtml:p></content>
            </comment>
            <inVariable localId="26" width="110" height="20">
              <position x="20" y="790"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>LineVoltage</expression>
            </inVariable>
            <inVariable localId="27" width="60" height="20">
              <position x="70" y="820"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>17500</expression>
            </inVariable>
            <block localId="28" typeName="GE" width="70" height="80">
              <position x="210" y="770"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="26"><position x="210" y="800"/><position x="130" y="800"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="27"><position x="210" y="830"/><position x="130" y="830"/></connection>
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
            <inVariable localId="29" width="110" height="20">
              <position x="20" y="880"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>LineVoltage</expression>
            </inVariable>
            <inVariable localId="30" width="60" height="20">
              <position x="70" y="910"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>29000</expression>
            </inVariable>
            <block localId="31" typeName="LE" width="70" height="80">
              <position x="210" y="860"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="29"><position x="210" y="890"/><position x="130" y="890"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="30"><position x="210" y="920"/><position x="130" y="920"/></connection>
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
            <inVariable localId="32" width="120" height="20">
              <position x="160" y="950"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>BreakerClosed</expression>
            </inVariable>
            <block localId="33" typeName="AND" width="70" height="110">
              <position x="330" y="770"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="28" formalParameter="OUT"><position x="330" y="800"/><position x="280" y="800"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="31" formalParameter="OUT"><position x="330" y="830"/><position x="290" y="830"/><position x="290" y="890"/><position x="280" y="890"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="32"><position x="330" y="860"/><position x="300" y="860"/><position x="300" y="960"/><position x="280" y="960"/></connection>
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
            <inVariable localId="34" width="50" height="20">
              <position x="350" y="980"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#1s</expression>
            </inVariable>
            <block localId="35" typeName="TON" instanceName="LineSteady" width="90" height="80">
              <position x="460" y="770"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="33" formalParameter="OUT"><position x="460" y="800"/><position x="400" y="800"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="34"><position x="460" y="830"/><position x="410" y="830"/><position x="410" y="990"/><position x="400" y="990"/></connection>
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
            <inVariable localId="36" width="120" height="20">
              <position x="160" y="1050"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>MainReservoir</expression>
            </inVariable>
            <inVariable localId="37" width="50" height="20">
              <position x="230" y="1080"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>7000</expression>
            </inVariable>
            <block localId="38" typeName="GE" width="70" height="80">
              <position x="330" y="1030"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="36"><position x="330" y="1060"/><position x="280" y="1060"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="37"><position x="330" y="1090"/><position x="280" y="1090"/></connection>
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
            <inVariable localId="39" width="120" height="20">
              <position x="160" y="1140"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>MainReservoir</expression>
            </inVariable>
            <inVariable localId="40" width="50" height="20">
              <position x="230" y="1170"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>5500</expression>
            </inVariable>
            <block localId="41" typeName="LT" width="70" height="80">
              <position x="330" y="1120"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="39"><position x="330" y="1150"/><position x="280" y="1150"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="40"><position x="330" y="1180"/><position x="280" y="1180"/></connection>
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
            <block localId="42" typeName="SR" instanceName="AirOk" width="60" height="80">
              <position x="490" y="1030"/>
              <inputVariables>
                <variable formalParameter="S1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="38" formalParameter="OUT"><position x="490" y="1060"/><position x="400" y="1060"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="41" formalParameter="OUT"><position x="490" y="1090"/><position x="410" y="1090"/><position x="410" y="1150"/><position x="400" y="1150"/></connection>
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
            <inVariable localId="43" width="110" height="20">
              <position x="440" y="1210"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ShoreSupply</expression>
            </inVariable>
            <block localId="44" typeName="AND" width="70" height="110">
              <position x="600" y="770"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="35" formalParameter="Q"><position x="600" y="800"/><position x="550" y="800"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="42" formalParameter="Q1"><position x="600" y="830"/><position x="560" y="830"/><position x="560" y="1060"/><position x="550" y="1060"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="43"><position x="600" y="860"/><position x="570" y="860"/><position x="570" y="1220"/><position x="550" y="1220"/></connection>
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
            <outVariable localId="45" width="80" height="20">
              <position x="700" y="790"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="44" formalParameter="OUT"><position x="700" y="800"/><position x="670" y="800"/></connection>
              </connectionPointIn>
              <expression>SupplyOk</expression>
            </outVariable>
            <comment localId="46" width="90" height="30">
              <position x="20" y="1260"/>
              <content><xhtml:p>R3: doors</xhtml:p></content>
            </comment>
            <inVariable localId="47" width="140" height="20">
              <position x="20" y="1320"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car1DoorsClosed</expression>
            </inVariable>
            <inVariable localId="48" width="140" height="20">
              <position x="20" y="1350"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car2DoorsClosed</expression>
            </inVariable>
            <inVariable localId="49" width="140" height="20">
              <position x="20" y="1380"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car3DoorsClosed</expression>
            </inVariable>
            <inVariable localId="50" width="140" height="20">
              <position x="20" y="1410"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car4DoorsClosed</expression>
            </inVariable>
            <block localId="51" typeName="AND" width="70" height="140">
              <position x="220" y="1300"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="47"><position x="220" y="1330"/><position x="160" y="1330"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="48"><position x="220" y="1360"/><position x="160" y="1360"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="49"><position x="220" y="1390"/><position x="160" y="1390"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="50"><position x="220" y="1420"/><position x="160" y="1420"/></connection>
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
            <inVariable localId="52" width="100" height="20">
              <position x="190" y="1450"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>DoorBypass</expression>
            </inVariable>
            <block localId="53" typeName="OR" width="70" height="80">
              <position x="330" y="1300"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="51" formalParameter="OUT"><position x="330" y="1330"/><position x="290" y="1330"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="52"><position x="330" y="1360"/><position x="300" y="1360"/><position x="300" y="1460"/><position x="290" y="1460"/></connection>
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
            <outVariable localId="54" width="70" height="20">
              <position x="430" y="1320"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="53" formalParameter="OUT"><position x="430" y="1330"/><position x="400" y="1330"/></connection>
              </connectionPointIn>
              <expression>DoorsOk</expression>
            </outVariable>
            <comment localId="55" width="230" height="30">
              <position x="20" y="1500"/>
              <content><xhtml:p>R4: brakes have 4 s to release</xhtml:p></content>
            </comment>
            <inVariable localId="56" width="150" height="20">
              <position x="20" y="1580"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car1BrakeReleased</expression>
            </inVariable>
            <inVariable localId="57" width="150" height="20">
              <position x="20" y="1610"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car2BrakeReleased</expression>
            </inVariable>
            <inVariable localId="58" width="150" height="20">
              <position x="20" y="1640"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car3BrakeReleased</expression>
            </inVariable>
            <inVariable localId="59" width="150" height="20">
              <position x="20" y="1670"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car4BrakeReleased</expression>
            </inVariable>
            <block localId="60" typeName="AND" width="70" height="140">
              <position x="210" y="1560"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="56"><position x="210" y="1590"/><position x="170" y="1590"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="57"><position x="210" y="1620"/><position x="170" y="1620"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="58"><position x="210" y="1650"/><position x="170" y="1650"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="59"><position x="210" y="1680"/><position x="170" y="1680"/></connection>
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
            <inVariable localId="61" width="80" height="20">
              <position x="200" y="1710"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Powering</expression>
            </inVariable>
            <block localId="62" typeName="AND" width="70" height="80">
              <position x="320" y="1560"/>
              <inputVariables>
                <variable formalParameter="IN1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="60" formalParameter="OUT"><position x="320" y="1590"/><position x="280" y="1590"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="61"><position x="320" y="1620"/><position x="290" y="1620"/><position x="290" y="1720"/><position x="280" y="1720"/></connection>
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
            <inVariable localId="63" width="50" height="20">
              <position x="340" y="1740"/>
              <connectionPointOut><relPosition x="50" y="10"/></connectionPointOut>
              <expression>T#4s</expression>
            </inVariable>
            <block localId="64" typeName="TON" instanceName="Dragging" width="70" height="80">
              <position x="510" y="1560"/>
              <inputVariables>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="62" formalParameter="OUT"><position x="510" y="1590"/><position x="390" y="1590"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="PT">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="63"><position x="510" y="1620"/><position x="400" y="1620"/><position x="400" y="1750"/><position x="390" y="1750"/></connection>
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
            <inVariable localId="65" width="110" height="20">
              <position x="470" y="1770"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>BrakeBypass</expression>
            </inVariable>
            <block localId="66" typeName="OR" width="70" height="80">
              <position x="620" y="1560"/>
              <inputVariables>
                <variable formalParameter="IN1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="64" formalParameter="Q"><position x="620" y="1590"/><position x="580" y="1590"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="65"><position x="620" y="1620"/><position x="590" y="1620"/><position x="590" y="1780"/><position x="580" y="1780"/></connection>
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
            <inVariable localId="67" width="150" height="20">
              <position x="430" y="1820"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car1ParkingBrake</expression>
            </inVariable>
            <inVariable localId="68" width="150" height="20">
              <position x="430" y="1850"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car2ParkingBrake</expression>
            </inVariable>
            <inVariable localId="69" width="150" height="20">
              <position x="430" y="1880"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car3ParkingBrake</expression>
            </inVariable>
            <inVariable localId="70" width="150" height="20">
              <position x="430" y="1910"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>Car4ParkingBrake</expression>
            </inVariable>
            <block localId="71" typeName="OR" width="70" height="140">
              <position x="620" y="1800"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="67"><position x="620" y="1830"/><position x="580" y="1830"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="68"><position x="620" y="1860"/><position x="580" y="1860"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="69"><position x="620" y="1890"/><position x="580" y="1890"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="70"><position x="620" y="1920"/><position x="580" y="1920"/></connection>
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
            <block localId="72" typeName="AND" width="70" height="80">
              <position x="730" y="1560"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="66" formalParameter="OUT"><position x="730" y="1590"/><position x="690" y="1590"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="71" formalParameter="OUT"><position x="730" y="1620"/><position x="700" y="1620"/><position x="700" y="1830"/><position x="690" y="1830"/></connection>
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
            <outVariable localId="73" width="80" height="20">
              <position x="830" y="1580"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="72" formalParameter="OUT"><position x="830" y="1590"/><position x="800" y="1590"/></connection>
              </connectionPointIn>
              <expression>BrakesOk</expression>
            </outVariable>
            <comment localId="74" width="160" height="30">
              <position x="20" y="1970"/>
              <content><xhtml:p>R5: every condition</xhtml:p></content>
            </comment>
            <inVariable localId="75" width="60" height="20">
              <position x="110" y="2030"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>CabOk</expression>
            </inVariable>
            <inVariable localId="76" width="80" height="20">
              <position x="90" y="2060"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>SupplyOk</expression>
            </inVariable>
            <inVariable localId="77" width="70" height="20">
              <position x="100" y="2090"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>DoorsOk</expression>
            </inVariable>
            <inVariable localId="78" width="80" height="20">
              <position x="90" y="2120"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>BrakesOk</expression>
            </inVariable>
            <inVariable localId="79" width="120" height="20">
              <position x="50" y="2150"/>
              <connectionPointOut><relPosition x="120" y="10"/></connectionPointOut>
              <expression>EmergencyLoop</expression>
            </inVariable>
            <inVariable localId="80" width="150" height="20">
              <position x="20" y="2180"/>
              <connectionPointOut><relPosition x="150" y="10"/></connectionPointOut>
              <expression>ProtectionPermit</expression>
            </inVariable>
            <block localId="81" typeName="AND" width="70" height="200">
              <position x="200" y="2010"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="75"><position x="200" y="2040"/><position x="170" y="2040"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="76"><position x="200" y="2070"/><position x="170" y="2070"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="77"><position x="200" y="2100"/><position x="170" y="2100"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="78"><position x="200" y="2130"/><position x="170" y="2130"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN5">
                  <connectionPointIn>
                    <relPosition x="0" y="150"/>
                    <connection refLocalId="79"><position x="200" y="2160"/><position x="170" y="2160"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN6">
                  <connectionPointIn>
                    <relPosition x="0" y="180"/>
                    <connection refLocalId="80"><position x="200" y="2190"/><position x="170" y="2190"/></connection>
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
            <outVariable localId="82" width="90" height="20">
              <position x="300" y="2030"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="81" formalParameter="OUT"><position x="300" y="2040"/><position x="270" y="2040"/></connection>
              </connectionPointIn>
              <expression>Permitted</expression>
            </outVariable>
            <comment localId="83" width="160" height="30">
              <position x="20" y="2240"/>
              <content><xhtml:p>R6: the lowest limit</xhtml:p></content>
            </comment>
            <inVariable localId="84" width="80" height="20">
              <position x="300" y="2300"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>WashMode</expression>
            </inVariable>
            <inVariable localId="85" width="40" height="20">
              <position x="340" y="2330"/>
              <connectionPointOut><relPosition x="40" y="10"/></connectionPointOut>
              <expression>160</expression>
            </inVariable>
            <inVariable localId="86" width="30" height="20">
              <position x="350" y="2360"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>5</expression>
            </inVariable>
            <block localId="87" typeName="SEL" width="70" height="110">
              <position x="430" y="2280"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="84"><position x="430" y="2310"/><position x="380" y="2310"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="85"><position x="430" y="2340"/><position x="380" y="2340"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="86"><position x="430" y="2370"/><position x="380" y="2370"/></connection>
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
            <inVariable localId="88" width="70" height="20">
              <position x="190" y="2420"/>
              <connectionPointOut><relPosition x="70" y="10"/></connectionPointOut>
              <expression>Reverse</expression>
            </inVariable>
            <inVariable localId="89" width="100" height="20">
              <position x="160" y="2450"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>DoorBypass</expression>
            </inVariable>
            <inVariable localId="90" width="110" height="20">
              <position x="150" y="2480"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>BrakeBypass</expression>
            </inVariable>
            <block localId="91" typeName="OR" width="70" height="110">
              <position x="310" y="2400"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="88"><position x="310" y="2430"/><position x="260" y="2430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="89"><position x="310" y="2460"/><position x="260" y="2460"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="90"><position x="310" y="2490"/><position x="260" y="2490"/></connection>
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
            <inVariable localId="92" width="90" height="20">
              <position x="170" y="2540"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>FireAlarm</expression>
            </inVariable>
            <inVariable localId="93" width="100" height="20">
              <position x="160" y="2570"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>SpeedLimit</expression>
            </inVariable>
            <inVariable localId="94" width="100" height="20">
              <position x="20" y="2620"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>SpeedLimit</expression>
            </inVariable>
            <inVariable localId="95" width="30" height="20">
              <position x="90" y="2650"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>80</expression>
            </inVariable>
            <block localId="96" typeName="MIN" width="70" height="80">
              <position x="190" y="2600"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="94"><position x="190" y="2630"/><position x="120" y="2630"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="95"><position x="190" y="2660"/><position x="120" y="2660"/></connection>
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
            <block localId="97" typeName="SEL" width="70" height="110">
              <position x="310" y="2520"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="92"><position x="310" y="2550"/><position x="260" y="2550"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="93"><position x="310" y="2580"/><position x="260" y="2580"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="96" formalParameter="OUT"><position x="310" y="2610"/><position x="270" y="2610"/><position x="270" y="2630"/><position x="260" y="2630"/></connection>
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
            <inVariable localId="98" width="100" height="20">
              <position x="160" y="2710"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>SpeedLimit</expression>
            </inVariable>
            <inVariable localId="99" width="30" height="20">
              <position x="230" y="2740"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>40</expression>
            </inVariable>
            <block localId="100" typeName="MIN" width="70" height="80">
              <position x="310" y="2690"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="98"><position x="310" y="2720"/><position x="260" y="2720"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="99"><position x="310" y="2750"/><position x="260" y="2750"/></connection>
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
            <block localId="101" typeName="SEL" width="70" height="110">
              <position x="430" y="2400"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="91" formalParameter="OUT"><position x="430" y="2430"/><position x="380" y="2430"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="97" formalParameter="OUT"><position x="430" y="2460"/><position x="390" y="2460"/><position x="390" y="2550"/><position x="380" y="2550"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="100" formalParameter="OUT"><position x="430" y="2490"/><position x="400" y="2490"/><position x="400" y="2720"/><position x="380" y="2720"/></connection>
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
            <block localId="102" typeName="MIN" width="70" height="80">
              <position x="540" y="2280"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="87" formalParameter="OUT"><position x="540" y="2310"/><position x="500" y="2310"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="101" formalParameter="OUT"><position x="540" y="2340"/><position x="510" y="2340"/><position x="510" y="2430"/><position x="500" y="2430"/></connection>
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
            <outVariable localId="103" width="80" height="20">
              <position x="640" y="2300"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="102" formalParameter="OUT"><position x="640" y="2310"/><position x="610" y="2310"/></connection>
              </connectionPointIn>
              <expression>MaxSpeed</expression>
            </outVariable>
            <comment localId="104" width="440" height="30">
              <position x="20" y="2800"/>
              <content><xhtml:p>R5: after an interruption the handle goes back to zero first</xhtml:p></content>
            </comment>
            <inVariable localId="105" width="80" height="20">
              <position x="30" y="2880"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Powering</expression>
            </inVariable>
            <inVariable localId="106" width="90" height="20">
              <position x="20" y="2910"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Permitted</expression>
            </inVariable>
            <block localId="107" typeName="RS" instanceName="HandleAtZero" width="100" height="80">
              <position x="140" y="2860"/>
              <inputVariables>
                <variable formalParameter="S" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="105"><position x="140" y="2890"/><position x="110" y="2890"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="R1" negated="true">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="106"><position x="140" y="2920"/><position x="110" y="2920"/></connection>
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
            <inVariable localId="108" width="60" height="20">
              <position x="50" y="2970"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Speed</expression>
            </inVariable>
            <inVariable localId="109" width="80" height="20">
              <position x="30" y="3000"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>MaxSpeed</expression>
            </inVariable>
            <block localId="110" typeName="LT" width="70" height="80">
              <position x="170" y="2950"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="108"><position x="170" y="2980"/><position x="110" y="2980"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="109"><position x="170" y="3010"/><position x="110" y="3010"/></connection>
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
            <inVariable localId="111" width="80" height="20">
              <position x="160" y="3040"/>
              <connectionPointOut><relPosition x="80" y="10"/></connectionPointOut>
              <expression>Powering</expression>
            </inVariable>
            <block localId="112" typeName="AND" width="70" height="110">
              <position x="290" y="2860"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="107" formalParameter="Q1"><position x="290" y="2890"/><position x="240" y="2890"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="110" formalParameter="OUT"><position x="290" y="2920"/><position x="250" y="2920"/><position x="250" y="2980"/><position x="240" y="2980"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="111"><position x="290" y="2950"/><position x="260" y="2950"/><position x="260" y="3050"/><position x="240" y="3050"/></connection>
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
            <outVariable localId="113" width="100" height="20">
              <position x="390" y="2880"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="112" formalParameter="OUT"><position x="390" y="2890"/><position x="360" y="2890"/></connection>
              </connectionPointIn>
              <expression>TractionOn</expression>
            </outVariable>
            <comment localId="114" width="350" height="30">
              <position x="20" y="3090"/>
              <content><xhtml:p>R7: each press of the reset button counts once</xhtml:p></content>
            </comment>
            <inVariable localId="115" width="100" height="20">
              <position x="20" y="3170"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>FaultReset</expression>
            </inVariable>
            <block localId="116" typeName="R_TRIG" instanceName="ResetEdge" width="80" height="50">
              <position x="150" y="3150"/>
              <inputVariables>
                <variable formalParameter="CLK">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="115"><position x="150" y="3180"/><position x="120" y="3180"/></connection>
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
            <outVariable localId="117" width="110" height="20">
              <position x="260" y="3170"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="116" formalParameter="Q"><position x="260" y="3180"/><position x="230" y="3180"/></connection>
              </connectionPointIn>
              <expression>ClearFaults</expression>
            </outVariable>
            <comment localId="118" width="90" height="30">
              <position x="20" y="3230"/>
              <content><xhtml:p>R7: car 1</xhtml:p></content>
            </comment>
            <inVariable localId="119" width="140" height="20">
              <position x="60" y="3310"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car1ConverterOk</expression>
            </inVariable>
            <inVariable localId="120" width="180" height="20">
              <position x="20" y="3340"/>
              <connectionPointOut><relPosition x="180" y="10"/></connectionPointOut>
              <expression>Car1MotorTemperature</expression>
            </inVariable>
            <inVariable localId="121" width="100" height="20">
              <position x="100" y="3370"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Car1CutOut</expression>
            </inVariable>
            <inVariable localId="122" width="110" height="20">
              <position x="90" y="3400"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClearFaults</expression>
            </inVariable>
            <block localId="123" typeName="MotorCar" instanceName="Car1" width="220" height="140">
              <position x="230" y="3290"/>
              <inputVariables>
                <variable formalParameter="ConverterOk">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="119"><position x="230" y="3320"/><position x="200" y="3320"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MotorTemperature">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="120"><position x="230" y="3350"/><position x="200" y="3350"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="CutOut">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="121"><position x="230" y="3380"/><position x="200" y="3380"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="ClearFault">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="122"><position x="230" y="3410"/><position x="200" y="3410"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Available">
                  <connectionPointOut><relPosition x="220" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="Share">
                  <connectionPointOut><relPosition x="220" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="124" width="100" height="20">
              <position x="350" y="3440"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>TractionOn</expression>
            </inVariable>
            <block localId="125" typeName="AND" width="70" height="80">
              <position x="500" y="3290"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="123" formalParameter="Available"><position x="500" y="3320"/><position x="450" y="3320"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="124"><position x="500" y="3350"/><position x="470" y="3350"/><position x="470" y="3450"/><position x="450" y="3450"/></connection>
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
            <outVariable localId="126" width="90" height="20">
              <position x="600" y="3310"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="125" formalParameter="OUT"><position x="600" y="3320"/><position x="570" y="3320"/></connection>
              </connectionPointIn>
              <expression>Car1Drive</expression>
            </outVariable>
            <outVariable localId="127" width="90" height="20">
              <position x="600" y="3470"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="123" formalParameter="Share"><position x="600" y="3480"/><position x="460" y="3480"/><position x="460" y="3350"/><position x="450" y="3350"/></connection>
              </connectionPointIn>
              <expression>Car1Share</expression>
            </outVariable>
            <comment localId="128" width="90" height="30">
              <position x="20" y="3520"/>
              <content><xhtml:p>R7: car 2</xhtml:p></content>
            </comment>
            <inVariable localId="129" width="140" height="20">
              <position x="60" y="3600"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car2ConverterOk</expression>
            </inVariable>
            <inVariable localId="130" width="180" height="20">
              <position x="20" y="3630"/>
              <connectionPointOut><relPosition x="180" y="10"/></connectionPointOut>
              <expression>Car2MotorTemperature</expression>
            </inVariable>
            <inVariable localId="131" width="100" height="20">
              <position x="100" y="3660"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Car2CutOut</expression>
            </inVariable>
            <inVariable localId="132" width="110" height="20">
              <position x="90" y="3690"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClearFaults</expression>
            </inVariable>
            <block localId="133" typeName="MotorCar" instanceName="Car2" width="220" height="140">
              <position x="230" y="3580"/>
              <inputVariables>
                <variable formalParameter="ConverterOk">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="129"><position x="230" y="3610"/><position x="200" y="3610"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MotorTemperature">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="130"><position x="230" y="3640"/><position x="200" y="3640"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="CutOut">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="131"><position x="230" y="3670"/><position x="200" y="3670"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="ClearFault">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="132"><position x="230" y="3700"/><position x="200" y="3700"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Available">
                  <connectionPointOut><relPosition x="220" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="Share">
                  <connectionPointOut><relPosition x="220" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="134" width="100" height="20">
              <position x="350" y="3730"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>TractionOn</expression>
            </inVariable>
            <block localId="135" typeName="AND" width="70" height="80">
              <position x="500" y="3580"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="133" formalParameter="Available"><position x="500" y="3610"/><position x="450" y="3610"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="134"><position x="500" y="3640"/><position x="470" y="3640"/><position x="470" y="3740"/><position x="450" y="3740"/></connection>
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
            <outVariable localId="136" width="90" height="20">
              <position x="600" y="3600"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="135" formalParameter="OUT"><position x="600" y="3610"/><position x="570" y="3610"/></connection>
              </connectionPointIn>
              <expression>Car2Drive</expression>
            </outVariable>
            <outVariable localId="137" width="90" height="20">
              <position x="600" y="3760"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="133" formalParameter="Share"><position x="600" y="3770"/><position x="460" y="3770"/><position x="460" y="3640"/><position x="450" y="3640"/></connection>
              </connectionPointIn>
              <expression>Car2Share</expression>
            </outVariable>
            <comment localId="138" width="90" height="30">
              <position x="20" y="3810"/>
              <content><xhtml:p>R7: car 3</xhtml:p></content>
            </comment>
            <inVariable localId="139" width="140" height="20">
              <position x="60" y="3890"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car3ConverterOk</expression>
            </inVariable>
            <inVariable localId="140" width="180" height="20">
              <position x="20" y="3920"/>
              <connectionPointOut><relPosition x="180" y="10"/></connectionPointOut>
              <expression>Car3MotorTemperature</expression>
            </inVariable>
            <inVariable localId="141" width="100" height="20">
              <position x="100" y="3950"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Car3CutOut</expression>
            </inVariable>
            <inVariable localId="142" width="110" height="20">
              <position x="90" y="3980"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClearFaults</expression>
            </inVariable>
            <block localId="143" typeName="MotorCar" instanceName="Car3" width="220" height="140">
              <position x="230" y="3870"/>
              <inputVariables>
                <variable formalParameter="ConverterOk">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="139"><position x="230" y="3900"/><position x="200" y="3900"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MotorTemperature">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="140"><position x="230" y="3930"/><position x="200" y="3930"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="CutOut">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="141"><position x="230" y="3960"/><position x="200" y="3960"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="ClearFault">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="142"><position x="230" y="3990"/><position x="200" y="3990"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Available">
                  <connectionPointOut><relPosition x="220" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="Share">
                  <connectionPointOut><relPosition x="220" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="144" width="100" height="20">
              <position x="350" y="4020"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>TractionOn</expression>
            </inVariable>
            <block localId="145" typeName="AND" width="70" height="80">
              <position x="500" y="3870"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="143" formalParameter="Available"><position x="500" y="3900"/><position x="450" y="3900"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="144"><position x="500" y="3930"/><position x="470" y="3930"/><position x="470" y="4030"/><position x="450" y="4030"/></connection>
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
            <outVariable localId="146" width="90" height="20">
              <position x="600" y="3890"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="145" formalParameter="OUT"><position x="600" y="3900"/><position x="570" y="3900"/></connection>
              </connectionPointIn>
              <expression>Car3Drive</expression>
            </outVariable>
            <outVariable localId="147" width="90" height="20">
              <position x="600" y="4050"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="143" formalParameter="Share"><position x="600" y="4060"/><position x="460" y="4060"/><position x="460" y="3930"/><position x="450" y="3930"/></connection>
              </connectionPointIn>
              <expression>Car3Share</expression>
            </outVariable>
            <comment localId="148" width="90" height="30">
              <position x="20" y="4100"/>
              <content><xhtml:p>R7: car 4</xhtml:p></content>
            </comment>
            <inVariable localId="149" width="140" height="20">
              <position x="60" y="4180"/>
              <connectionPointOut><relPosition x="140" y="10"/></connectionPointOut>
              <expression>Car4ConverterOk</expression>
            </inVariable>
            <inVariable localId="150" width="180" height="20">
              <position x="20" y="4210"/>
              <connectionPointOut><relPosition x="180" y="10"/></connectionPointOut>
              <expression>Car4MotorTemperature</expression>
            </inVariable>
            <inVariable localId="151" width="100" height="20">
              <position x="100" y="4240"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>Car4CutOut</expression>
            </inVariable>
            <inVariable localId="152" width="110" height="20">
              <position x="90" y="4270"/>
              <connectionPointOut><relPosition x="110" y="10"/></connectionPointOut>
              <expression>ClearFaults</expression>
            </inVariable>
            <block localId="153" typeName="MotorCar" instanceName="Car4" width="220" height="140">
              <position x="230" y="4160"/>
              <inputVariables>
                <variable formalParameter="ConverterOk">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="149"><position x="230" y="4190"/><position x="200" y="4190"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MotorTemperature">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="150"><position x="230" y="4220"/><position x="200" y="4220"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="CutOut">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="151"><position x="230" y="4250"/><position x="200" y="4250"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="ClearFault">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="152"><position x="230" y="4280"/><position x="200" y="4280"/></connection>
                  </connectionPointIn>
                </variable>
              </inputVariables>
              <inOutVariables/>
              <outputVariables>
                <variable formalParameter="Available">
                  <connectionPointOut><relPosition x="220" y="30"/></connectionPointOut>
                </variable>
                <variable formalParameter="Share">
                  <connectionPointOut><relPosition x="220" y="60"/></connectionPointOut>
                </variable>
              </outputVariables>
            </block>
            <inVariable localId="154" width="100" height="20">
              <position x="350" y="4310"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>TractionOn</expression>
            </inVariable>
            <block localId="155" typeName="AND" width="70" height="80">
              <position x="500" y="4160"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="153" formalParameter="Available"><position x="500" y="4190"/><position x="450" y="4190"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="154"><position x="500" y="4220"/><position x="470" y="4220"/><position x="470" y="4320"/><position x="450" y="4320"/></connection>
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
            <outVariable localId="156" width="90" height="20">
              <position x="600" y="4180"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="155" formalParameter="OUT"><position x="600" y="4190"/><position x="570" y="4190"/></connection>
              </connectionPointIn>
              <expression>Car4Drive</expression>
            </outVariable>
            <outVariable localId="157" width="90" height="20">
              <position x="600" y="4340"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="153" formalParameter="Share"><position x="600" y="4350"/><position x="460" y="4350"/><position x="460" y="4220"/><position x="450" y="4220"/></connection>
              </connectionPointIn>
              <expression>Car4Share</expression>
            </outVariable>
            <comment localId="158" width="90" height="30">
              <position x="20" y="4390"/>
              <content><xhtml:p>R8: effort</xhtml:p></content>
            </comment>
            <inVariable localId="159" width="100" height="20">
              <position x="360" y="4450"/>
              <connectionPointOut><relPosition x="100" y="10"/></connectionPointOut>
              <expression>TractionOn</expression>
            </inVariable>
            <inVariable localId="160" width="30" height="20">
              <position x="430" y="4480"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <inVariable localId="161" width="90" height="20">
              <position x="20" y="4530"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Car1Share</expression>
            </inVariable>
            <inVariable localId="162" width="90" height="20">
              <position x="20" y="4560"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Car2Share</expression>
            </inVariable>
            <inVariable localId="163" width="90" height="20">
              <position x="20" y="4590"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Car3Share</expression>
            </inVariable>
            <inVariable localId="164" width="90" height="20">
              <position x="20" y="4620"/>
              <connectionPointOut><relPosition x="90" y="10"/></connectionPointOut>
              <expression>Car4Share</expression>
            </inVariable>
            <block localId="165" typeName="ADD" width="70" height="140">
              <position x="140" y="4510"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="161"><position x="140" y="4540"/><position x="110" y="4540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="162"><position x="140" y="4570"/><position x="110" y="4570"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN3">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="163"><position x="140" y="4600"/><position x="110" y="4600"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN4">
                  <connectionPointIn>
                    <relPosition x="0" y="120"/>
                    <connection refLocalId="164"><position x="140" y="4630"/><position x="110" y="4630"/></connection>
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
            <inVariable localId="166" width="30" height="20">
              <position x="80" y="4680"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>0</expression>
            </inVariable>
            <inVariable localId="167" width="60" height="20">
              <position x="50" y="4710"/>
              <connectionPointOut><relPosition x="60" y="10"/></connectionPointOut>
              <expression>Notch</expression>
            </inVariable>
            <inVariable localId="168" width="30" height="20">
              <position x="80" y="4740"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>10</expression>
            </inVariable>
            <block localId="169" typeName="LIMIT" width="60" height="110">
              <position x="150" y="4660"/>
              <inputVariables>
                <variable formalParameter="MN">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="166"><position x="150" y="4690"/><position x="110" y="4690"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="167"><position x="150" y="4720"/><position x="110" y="4720"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="MX">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="168"><position x="150" y="4750"/><position x="110" y="4750"/></connection>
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
            <block localId="170" typeName="MUL" width="70" height="80">
              <position x="250" y="4510"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="165" formalParameter="OUT"><position x="250" y="4540"/><position x="210" y="4540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="169" formalParameter="OUT"><position x="250" y="4570"/><position x="220" y="4570"/><position x="220" y="4690"/><position x="210" y="4690"/></connection>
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
            <inVariable localId="171" width="30" height="20">
              <position x="290" y="4780"/>
              <connectionPointOut><relPosition x="30" y="10"/></connectionPointOut>
              <expression>10</expression>
            </inVariable>
            <block localId="172" typeName="DIV" width="70" height="80">
              <position x="390" y="4510"/>
              <inputVariables>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="170" formalParameter="OUT"><position x="390" y="4540"/><position x="320" y="4540"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN2">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="171"><position x="390" y="4570"/><position x="330" y="4570"/><position x="330" y="4790"/><position x="320" y="4790"/></connection>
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
            <block localId="173" typeName="SEL" width="70" height="110">
              <position x="500" y="4430"/>
              <inputVariables>
                <variable formalParameter="G">
                  <connectionPointIn>
                    <relPosition x="0" y="30"/>
                    <connection refLocalId="159"><position x="500" y="4460"/><position x="460" y="4460"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN0">
                  <connectionPointIn>
                    <relPosition x="0" y="60"/>
                    <connection refLocalId="160"><position x="500" y="4490"/><position x="460" y="4490"/></connection>
                  </connectionPointIn>
                </variable>
                <variable formalParameter="IN1">
                  <connectionPointIn>
                    <relPosition x="0" y="90"/>
                    <connection refLocalId="172" formalParameter="OUT"><position x="500" y="4520"/><position x="470" y="4520"/><position x="470" y="4540"/><position x="460" y="4540"/></connection>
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
            <outVariable localId="174" width="70" height="20">
              <position x="600" y="4450"/>
              <connectionPointIn>
                <relPosition x="0" y="10"/>
                <connection refLocalId="173" formalParameter="OUT"><position x="600" y="4460"/><position x="570" y="4460"/></connection>
              </connectionPointIn>
              <expression>Effort</expression>
            </outVariable>
          </FBD>
        </body>
        <documentation><xhtml:p>Decides whether a four-car unit may draw traction, and how much.</xhtml:p></documentation>
      </pou>
    </pous>
  </types>
  <instances>
    <configurations>
      <configuration name="Train">
        <resource name="Controller">
          <task name="Cyclic" priority="1" interval="T#50ms">
            <pouInstance name="Main" typeName="TractionInterlock"/>
          </task>
        </resource>
      </configuration>
    </configurations>
  </instances>
</project>
