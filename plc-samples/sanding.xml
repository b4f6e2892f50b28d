<?xml version="1.0" encoding="utf-8"?>
<project xmlns="http://www.kw-software.com/xml/PLCopen/TC6_XML_V10_KW.xsd" xmlns:xhtml="http://www.w3.org/1999/xhtml">
	<fileHeader companyName="plctest" productName="plctest samples" productVersion="1" creationDateTime="2026-01-01T00:00:00"/>
	<contentHeader name="Sanding">
		<coordinateInfo>
			<fbd><scaling x="2" y="2"/></fbd>
			<ld><scaling x="2" y="2"/></ld>
			<sfc><scaling x="2" y="2"/></sfc>
		</coordinateInfo>
	</contentHeader>
	<types>
		<dataTypes/>
		<pous>
			<pou name="Sanding" pouType="program" pouGroup="Adhesion">
				<interface>
					<inputVars retain="false">
						<variable name="Speed" group="Inputs">
							<type><INT/></type>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">10=1 km/h</p></html></documentation>
						</variable>
						<variable name="AirPressure" group="Inputs">
							<type><INT/></type>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">10=1 bar</p></html></documentation>
						</variable>
						<variable name="SandLevel" group="Inputs">
							<type><INT/></type>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">1=1 %</p></html></documentation>
						</variable>
						<variable name="SandButton" group="Inputs">
							<type><BOOL/></type>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">The driver asks for sand</p></html></documentation>
						</variable>
						<variable name="WheelSlip" group="Inputs">
							<type><BOOL/></type>
						</variable>
						<variable name="EmergencyBrake" group="Inputs">
							<type><BOOL/></type>
						</variable>
						<variable name="Forward" group="Inputs">
							<type><BOOL/></type>
						</variable>
						<variable name="Reverse" group="Inputs">
							<type><BOOL/></type>
						</variable>
						<variable name="TestButton" group="Inputs">
							<type><BOOL/></type>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">Workshop test of both valves</p></html></documentation>
						</variable>
					</inputVars>
					<outputVars retain="false">
						<variable name="FrontValve" group="Outputs">
							<type><BOOL/></type>
						</variable>
						<variable name="RearValve" group="Outputs">
							<type><BOOL/></type>
						</variable>
						<variable name="SandLow" group="Outputs">
							<type><BOOL/></type>
						</variable>
					</outputVars>
					<localVars retain="false">
						<variable name="MinSpeed" group="Parameters">
							<type><INT/></type>
							<initialValue><simpleValue value="INT#50"/></initialValue>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">10=1 km/h</p></html></documentation>
						</variable>
						<variable name="MinPressure" group="Parameters">
							<type><INT/></type>
							<initialValue><simpleValue value="INT#55"/></initialValue>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">10=1 bar</p></html></documentation>
						</variable>
						<variable name="LowLevel" group="Parameters">
							<type><INT/></type>
							<initialValue><simpleValue value="INT#15"/></initialValue>
							<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">1=1 %</p></html></documentation>
						</variable>
						<variable name="SlipDelay" group="Parameters">
							<type><TIME/></type>
							<initialValue><simpleValue value="T#300ms"/></initialValue>
						</variable>
						<variable name="RunOnTime" group="Parameters">
							<type><TIME/></type>
							<initialValue><simpleValue value="T#1s"/></initialValue>
						</variable>
						<variable name="MaxTime" group="Parameters">
							<type><TIME/></type>
							<initialValue><simpleValue value="T#10s"/></initialValue>
						</variable>
						<variable name="TestTime" group="Parameters">
							<type><TIME/></type>
							<initialValue><simpleValue value="T#2s"/></initialValue>
						</variable>
						<variable name="LevelDelay" group="Parameters">
							<type><TIME/></type>
							<initialValue><simpleValue value="T#5s"/></initialValue>
						</variable>
					</localVars>
					<localVars retain="false">
						<variable name="Moving" group="Locals">
							<type><BOOL/></type>
						</variable>
						<variable name="Demand" group="Locals">
							<type><BOOL/></type>
						</variable>
						<variable name="Blowing" group="Locals">
							<type><BOOL/></type>
						</variable>
						<variable name="Testing" group="Locals">
							<type><BOOL/></type>
						</variable>
					</localVars>
					<localVars retain="false">
						<variable name="SlipFilter" group="FB">
							<type><derived name="TON"/></type>
						</variable>
						<variable name="RunOn" group="FB">
							<type><derived name="TOF"/></type>
						</variable>
						<variable name="Duration" group="FB">
							<type><derived name="TON"/></type>
						</variable>
						<variable name="TestPulse" group="FB">
							<type><derived name="TP"/></type>
						</variable>
						<variable name="LevelFilter" group="FB">
							<type><derived name="TON"/></type>
						</variable>
					</localVars>
				</interface>
				<body>
					<FBD>
						<worksheet name="Sanding" SizeX="400" SizeY="400">
							<comment localId="1" width="52" height="6">
								<position x="4" y="4"/>
								<content><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">Fast enough for automatic sanding</p></html></content>
							</comment>
							<inVariable localId="2" width="12" height="4">
								<position x="8" y="16"/>
								<connectionPointOut><relPosition x="12" y="2"/></connectionPointOut>
								<expression>Speed</expression>
							</inVariable>
							<inVariable localId="3" width="16" height="4">
								<position x="4" y="22"/>
								<connectionPointOut><relPosition x="16" y="2"/></connectionPointOut>
								<expression>MinSpeed</expression>
							</inVariable>
							<block localId="4" typeName="GE" width="14" height="16">
								<position x="26" y="12"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_ELEMENTARY" invertable="false" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="2"><position x="26" y="18" pathnode="false"/><position x="20" y="18" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_ELEMENTARY" invertable="false" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="3"><position x="26" y="24" pathnode="false"/><position x="20" y="24" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="BOOL" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<outVariable localId="5" width="14" height="4">
								<position x="46" y="16"/>
								<connectionPointIn>
									<relPosition x="0" y="2"/>
									<connection refLocalId="4" formalParameter="OUT"><position x="46" y="18" pathnode="false"/><position x="40" y="18" pathnode="false"/></connection>
								</connectionPointIn>
								<expression>Moving</expression>
							</outVariable>
							<comment localId="6" width="18" height="6">
								<position x="4" y="34"/>
								<content><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">R1: demand</p></html></content>
							</comment>
							<inVariable localId="7" width="18" height="4">
								<position x="4" y="50"/>
								<connectionPointOut><relPosition x="18" y="2"/></connectionPointOut>
								<expression>WheelSlip</expression>
							</inVariable>
							<inVariable localId="8" width="18" height="4">
								<position x="4" y="56"/>
								<connectionPointOut><relPosition x="18" y="2"/></connectionPointOut>
								<expression>SlipDelay</expression>
							</inVariable>
							<block localId="9" typeName="TON" instanceName="SlipFilter" width="18" height="16">
								<position x="28" y="46"/>
								<inputVariables>
									<variable formalParameter="IN" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="7"><position x="28" y="52" pathnode="false"/><position x="22" y="52" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="PT" dataType="TIME" invertable="false" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="8"><position x="28" y="58" pathnode="false"/><position x="22" y="58" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="Q" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointOut><relPosition x="18" y="6"/></connectionPointOut>
									</variable>
									<variable formalParameter="ET" dataType="TIME" invertable="false" hideable="true">
										<connectionPointOut><relPosition x="18" y="12"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="10" width="18" height="4">
								<position x="28" y="64"/>
								<connectionPointOut><relPosition x="18" y="2"/></connectionPointOut>
								<expression>RunOnTime</expression>
							</inVariable>
							<block localId="11" typeName="TOF" instanceName="RunOn" width="12" height="16">
								<position x="68" y="46"/>
								<inputVariables>
									<variable formalParameter="IN" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="9" formalParameter="Q"><position x="68" y="52" pathnode="false"/><position x="46" y="52" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="PT" dataType="TIME" invertable="false" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="10"><position x="68" y="58" pathnode="false"/><position x="48" y="58" pathnode="false"/><position x="48" y="66" pathnode="false"/><position x="46" y="66" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="Q" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointOut><relPosition x="12" y="6"/></connectionPointOut>
									</variable>
									<variable formalParameter="ET" dataType="TIME" invertable="false" hideable="true">
										<connectionPointOut><relPosition x="12" y="12"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="12" width="26" height="4">
								<position x="54" y="70"/>
								<connectionPointOut><relPosition x="26" y="2"/></connectionPointOut>
								<expression>EmergencyBrake</expression>
							</inVariable>
							<block localId="13" typeName="OR" width="14" height="16">
								<position x="88" y="46"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="11" formalParameter="Q"><position x="88" y="52" pathnode="false"/><position x="80" y="52" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="12"><position x="88" y="58" pathnode="false"/><position x="82" y="58" pathnode="false"/><position x="82" y="72" pathnode="false"/><position x="80" y="72" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="14" width="14" height="4">
								<position x="88" y="76"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Moving</expression>
							</inVariable>
							<block localId="15" typeName="AND" width="14" height="16">
								<position x="116" y="46"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="13" formalParameter="OUT"><position x="116" y="52" pathnode="false"/><position x="102" y="52" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="14"><position x="116" y="58" pathnode="false"/><position x="104" y="58" pathnode="false"/><position x="104" y="78" pathnode="false"/><position x="102" y="78" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="16" width="20" height="4">
								<position x="110" y="82"/>
								<connectionPointOut><relPosition x="20" y="2"/></connectionPointOut>
								<expression>SandButton</expression>
							</inVariable>
							<block localId="17" typeName="OR" width="14" height="16">
								<position x="138" y="46"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="15" formalParameter="OUT"><position x="138" y="52" pathnode="false"/><position x="130" y="52" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="16"><position x="138" y="58" pathnode="false"/><position x="132" y="58" pathnode="false"/><position x="132" y="84" pathnode="false"/><position x="130" y="84" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<outVariable localId="18" width="14" height="4">
								<position x="158" y="50"/>
								<connectionPointIn>
									<relPosition x="0" y="2"/>
									<connection refLocalId="17" formalParameter="OUT"><position x="158" y="52" pathnode="false"/><position x="152" y="52" pathnode="false"/></connection>
								</connectionPointIn>
								<expression>Demand</expression>
							</outVariable>
							<comment localId="19" width="64" height="6">
								<position x="4" y="92"/>
								<content><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">R2: only an emergency may sand without end</p></html></content>
							</comment>
							<inVariable localId="20" width="14" height="4">
								<position x="4" y="108"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Demand</expression>
							</inVariable>
							<inVariable localId="21" width="14" height="4">
								<position x="4" y="114"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>MaxTime</expression>
							</inVariable>
							<block localId="22" typeName="TON" instanceName="Duration" width="14" height="16">
								<position x="36" y="104"/>
								<inputVariables>
									<variable formalParameter="IN" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="20"><position x="36" y="110" pathnode="false"/><position x="18" y="110" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="PT" dataType="TIME" invertable="false" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="21"><position x="36" y="116" pathnode="false"/><position x="18" y="116" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="Q" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
									<variable formalParameter="ET" dataType="TIME" invertable="false" hideable="true">
										<connectionPointOut><relPosition x="14" y="12"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="23" width="26" height="4">
								<position x="24" y="122"/>
								<connectionPointOut><relPosition x="26" y="2"/></connectionPointOut>
								<expression>EmergencyBrake</expression>
							</inVariable>
							<block localId="24" typeName="OR" width="14" height="16">
								<position x="58" y="104"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false" negated="true">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="22" formalParameter="Q"><position x="58" y="110" pathnode="false"/><position x="50" y="110" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="23"><position x="58" y="116" pathnode="false"/><position x="52" y="116" pathnode="false"/><position x="52" y="124" pathnode="false"/><position x="50" y="124" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="25" width="22" height="4">
								<position x="28" y="132"/>
								<connectionPointOut><relPosition x="22" y="2"/></connectionPointOut>
								<expression>AirPressure</expression>
							</inVariable>
							<inVariable localId="26" width="22" height="4">
								<position x="28" y="138"/>
								<connectionPointOut><relPosition x="22" y="2"/></connectionPointOut>
								<expression>MinPressure</expression>
							</inVariable>
							<block localId="27" typeName="GE" width="14" height="16">
								<position x="58" y="128"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_ELEMENTARY" invertable="false" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="25"><position x="58" y="134" pathnode="false"/><position x="50" y="134" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_ELEMENTARY" invertable="false" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="26"><position x="58" y="140" pathnode="false"/><position x="50" y="140" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="BOOL" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="28" width="14" height="4">
								<position x="58" y="146"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Demand</expression>
							</inVariable>
							<block localId="29" typeName="AND" width="14" height="22">
								<position x="82" y="104"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="24" formalParameter="OUT"><position x="82" y="110" pathnode="false"/><position x="72" y="110" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="27" formalParameter="OUT"><position x="82" y="116" pathnode="false"/><position x="74" y="116" pathnode="false"/><position x="74" y="134" pathnode="false"/><position x="72" y="134" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN3" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="18"/>
											<connection refLocalId="28"><position x="82" y="122" pathnode="false"/><position x="76" y="122" pathnode="false"/><position x="76" y="148" pathnode="false"/><position x="72" y="148" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<outVariable localId="30" width="14" height="4">
								<position x="102" y="108"/>
								<connectionPointIn>
									<relPosition x="0" y="2"/>
									<connection refLocalId="29" formalParameter="OUT"><position x="102" y="110" pathnode="false"/><position x="96" y="110" pathnode="false"/></connection>
								</connectionPointIn>
								<expression>Blowing</expression>
							</outVariable>
							<comment localId="31" width="28" height="6">
								<position x="4" y="156"/>
								<content><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">R4: workshop test</p></html></content>
							</comment>
							<inVariable localId="32" width="20" height="4">
								<position x="4" y="172"/>
								<connectionPointOut><relPosition x="20" y="2"/></connectionPointOut>
								<expression>TestButton</expression>
							</inVariable>
							<inVariable localId="33" width="14" height="4">
								<position x="10" y="178"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Moving</expression>
							</inVariable>
							<block localId="34" typeName="AND" width="14" height="16">
								<position x="32" y="168"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="32"><position x="32" y="174" pathnode="false"/><position x="24" y="174" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false" negated="true">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="33"><position x="32" y="180" pathnode="false"/><position x="24" y="180" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="35" width="16" height="4">
								<position x="30" y="186"/>
								<connectionPointOut><relPosition x="16" y="2"/></connectionPointOut>
								<expression>TestTime</expression>
							</inVariable>
							<block localId="36" typeName="TP" instanceName="TestPulse" width="16" height="16">
								<position x="54" y="168"/>
								<inputVariables>
									<variable formalParameter="IN" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="34" formalParameter="OUT"><position x="54" y="174" pathnode="false"/><position x="46" y="174" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="PT" dataType="TIME" invertable="false" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="35"><position x="54" y="180" pathnode="false"/><position x="48" y="180" pathnode="false"/><position x="48" y="188" pathnode="false"/><position x="46" y="188" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="Q" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointOut><relPosition x="16" y="6"/></connectionPointOut>
									</variable>
									<variable formalParameter="ET" dataType="TIME" invertable="false" hideable="true">
										<connectionPointOut><relPosition x="16" y="12"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<outVariable localId="37" width="14" height="4">
								<position x="76" y="172"/>
								<connectionPointIn>
									<relPosition x="0" y="2"/>
									<connection refLocalId="36" formalParameter="Q"><position x="76" y="174" pathnode="false"/><position x="70" y="174" pathnode="false"/></connection>
								</connectionPointIn>
								<expression>Testing</expression>
							</outVariable>
							<comment localId="38" width="52" height="6">
								<position x="4" y="196"/>
								<content><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">R3: the leading end, going forward</p></html></content>
							</comment>
							<inVariable localId="39" width="14" height="4">
								<position x="4" y="208"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Blowing</expression>
							</inVariable>
							<inVariable localId="40" width="14" height="4">
								<position x="4" y="214"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Forward</expression>
							</inVariable>
							<inVariable localId="41" width="14" height="4">
								<position x="4" y="220"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Reverse</expression>
							</inVariable>
							<block localId="42" typeName="AND" width="14" height="22">
								<position x="24" y="204"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="39"><position x="24" y="210" pathnode="false"/><position x="18" y="210" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="40"><position x="24" y="216" pathnode="false"/><position x="18" y="216" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN3" dataType="ANY_BIT" invertable="true" hideable="false" negated="true">
										<connectionPointIn>
											<relPosition x="0" y="18"/>
											<connection refLocalId="41"><position x="24" y="222" pathnode="false"/><position x="18" y="222" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="43" width="14" height="4">
								<position x="24" y="228"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Testing</expression>
							</inVariable>
							<block localId="44" typeName="OR" width="14" height="16">
								<position x="46" y="204"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="42" formalParameter="OUT"><position x="46" y="210" pathnode="false"/><position x="38" y="210" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="43"><position x="46" y="216" pathnode="false"/><position x="40" y="216" pathnode="false"/><position x="40" y="230" pathnode="false"/><position x="38" y="230" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<outVariable localId="45" width="20" height="4">
								<position x="66" y="208"/>
								<connectionPointIn>
									<relPosition x="0" y="2"/>
									<connection refLocalId="44" formalParameter="OUT"><position x="66" y="210" pathnode="false"/><position x="60" y="210" pathnode="false"/></connection>
								</connectionPointIn>
								<expression>FrontValve</expression>
							</outVariable>
							<comment localId="46" width="48" height="6">
								<position x="4" y="238"/>
								<content><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">R3: the leading end, in reverse</p></html></content>
							</comment>
							<inVariable localId="47" width="14" height="4">
								<position x="4" y="250"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Blowing</expression>
							</inVariable>
							<inVariable localId="48" width="14" height="4">
								<position x="4" y="256"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Reverse</expression>
							</inVariable>
							<inVariable localId="49" width="14" height="4">
								<position x="4" y="262"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Forward</expression>
							</inVariable>
							<block localId="50" typeName="AND" width="14" height="22">
								<position x="24" y="246"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="47"><position x="24" y="252" pathnode="false"/><position x="18" y="252" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="48"><position x="24" y="258" pathnode="false"/><position x="18" y="258" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN3" dataType="ANY_BIT" invertable="true" hideable="false" negated="true">
										<connectionPointIn>
											<relPosition x="0" y="18"/>
											<connection refLocalId="49"><position x="24" y="264" pathnode="false"/><position x="18" y="264" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="51" width="14" height="4">
								<position x="24" y="270"/>
								<connectionPointOut><relPosition x="14" y="2"/></connectionPointOut>
								<expression>Testing</expression>
							</inVariable>
							<block localId="52" typeName="OR" width="14" height="16">
								<position x="46" y="246"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="50" formalParameter="OUT"><position x="46" y="252" pathnode="false"/><position x="38" y="252" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="51"><position x="46" y="258" pathnode="false"/><position x="40" y="258" pathnode="false"/><position x="40" y="272" pathnode="false"/><position x="38" y="272" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="ANY_BIT" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<outVariable localId="53" width="18" height="4">
								<position x="66" y="250"/>
								<connectionPointIn>
									<relPosition x="0" y="2"/>
									<connection refLocalId="52" formalParameter="OUT"><position x="66" y="252" pathnode="false"/><position x="60" y="252" pathnode="false"/></connection>
								</connectionPointIn>
								<expression>RearValve</expression>
							</outVariable>
							<comment localId="54" width="18" height="6">
								<position x="4" y="280"/>
								<content><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">R5: refill</p></html></content>
							</comment>
							<inVariable localId="55" width="18" height="4">
								<position x="4" y="296"/>
								<connectionPointOut><relPosition x="18" y="2"/></connectionPointOut>
								<expression>SandLevel</expression>
							</inVariable>
							<inVariable localId="56" width="16" height="4">
								<position x="6" y="302"/>
								<connectionPointOut><relPosition x="16" y="2"/></connectionPointOut>
								<expression>LowLevel</expression>
							</inVariable>
							<block localId="57" typeName="LT" width="14" height="16">
								<position x="34" y="292"/>
								<inputVariables>
									<variable formalParameter="IN1" dataType="ANY_ELEMENTARY" invertable="false" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="55"><position x="34" y="298" pathnode="false"/><position x="22" y="298" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="IN2" dataType="ANY_ELEMENTARY" invertable="false" hideable="false">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="56"><position x="34" y="304" pathnode="false"/><position x="22" y="304" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="OUT" dataType="BOOL" invertable="true" hideable="false">
										<connectionPointOut><relPosition x="14" y="6"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<inVariable localId="58" width="20" height="4">
								<position x="28" y="310"/>
								<connectionPointOut><relPosition x="20" y="2"/></connectionPointOut>
								<expression>LevelDelay</expression>
							</inVariable>
							<block localId="59" typeName="TON" instanceName="LevelFilter" width="20" height="16">
								<position x="56" y="292"/>
								<inputVariables>
									<variable formalParameter="IN" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="6"/>
											<connection refLocalId="57" formalParameter="OUT"><position x="56" y="298" pathnode="false"/><position x="48" y="298" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
									<variable formalParameter="PT" dataType="TIME" invertable="false" hideable="true">
										<connectionPointIn>
											<relPosition x="0" y="12"/>
											<connection refLocalId="58"><position x="56" y="304" pathnode="false"/><position x="50" y="304" pathnode="false"/><position x="50" y="312" pathnode="false"/><position x="48" y="312" pathnode="false"/></connection>
										</connectionPointIn>
									</variable>
								</inputVariables>
								<inOutVariables/>
								<outputVariables>
									<variable formalParameter="Q" dataType="BOOL" invertable="true" hideable="true">
										<connectionPointOut><relPosition x="20" y="6"/></connectionPointOut>
									</variable>
									<variable formalParameter="ET" dataType="TIME" invertable="false" hideable="true">
										<connectionPointOut><relPosition x="20" y="12"/></connectionPointOut>
									</variable>
								</outputVariables>
							</block>
							<outVariable localId="60" width="14" height="4">
								<position x="82" y="296"/>
								<connectionPointIn>
									<relPosition x="0" y="2"/>
									<connection refLocalId="59" formalParameter="Q"><position x="82" y="298" pathnode="false"/><position x="76" y="298" pathnode="false"/></connection>
								</connectionPointIn>
								<expression>SandLow</expression>
							</outVariable>
						</worksheet>
					</FBD>
				</body>
				<documentation><html xmlns="http://www.w3.org/1999/xhtml"><p xml:space="preserve">Blows sand under the leading wheels when adhesion is poor.</p></html></documentation>
			</pou>
		</pous>
	</types>
	<instances>
		<configurations>
			<configuration name="Train">
				<resource name="Controller">
					<task name="Cyclic" priority="1" interval="00:00:00.020">
						<pouInstance name="Main" type="Sanding"/>
					</task>
				</resource>
			</configuration>
		</configurations>
	</instances>
</project>
