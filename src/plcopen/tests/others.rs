//! Beremiz, KAIST, RuSTy and IEC 61131-10.

use super::*;

#[test]
fn c_in_braces_is_kept_as_foreign_code() {
    check(
        &with_body("<ST><xhtml:p>{attribute 'x'} a := 1;\n{ b = rand(); }</xhtml:p></ST>"),
        "1: a := 1, 2: foreign",
    );
}

#[test]
fn an_instance_with_no_type_takes_that_of_its_block() {
    let xml = program(&format!(
        "<interface><localVars>{}</localVars></interface>
         <body><LD>{}<block localId='2' typeName='TON' instanceName='t'/></LD></body>",
        variable("t", "<null/>"),
        source(1, "\n   PV_OUT  ")
    ));
    check(&xml, "1 PV_OUT; 2 t:TON( / )");
    assert_eq!(declarations(&pou(&xml).variables), "Local t: TON");
}

#[test]
fn a_bare_pou_may_be_declared_in_text_and_count_from_zero() {
    let data = |contents| {
        format!("<addData><data name='www.bachmann.at/plc/plcopenxml'>{contents}</data></addData>")
    };
    let xml = program(&format!(
        "<interface><localVars/>{}</interface><body><FBD>{}<return localId='2' executionOrderId='0'>{2}{3}</return>
           <jump localId='3' label='end'>{2}</jump><label localId='4' label='end'/></FBD></body>",
        data("<textDeclaration><content>PROGRAM P VAR_INPUT a, b : DINT; END_VAR</content></textDeclaration>"),
        source(1, "a &gt; b"),
        point("1"),
        data("<negated value='true'/>")
    ));
    check(&xml, "1 a > b; 2 return<!1; 3 jump end<1; 4 end:");
    let found = pou(&xml);
    assert_eq!(declarations(&found.variables), "Input a: DINT; Input b: DINT");
    assert_eq!(elements(&found.bodies[0])[1].order, Some(0));
}

pub fn part_10(contents: &str) -> String {
    format!(
        "<Project><Types><GlobalNamespace><Program name=''>{contents}</Program></GlobalNamespace></Types></Project>"
    )
}

#[test]
fn part_10_orders_parameters_and_names_a_nameless_program_after_its_file() {
    let input = |name, order| {
        format!(
            "<Variable name='{name}' orderWithinParamSet='{order}'><Type><TypeName>INT</TypeName></Type></Variable>"
        )
    };
    let xml = part_10(&format!(
        "<Parameters><InputVars>{}{}</InputVars></Parameters>
         <MainBody><BodyContent xsi:type='ST'><ST><![CDATA[q := a < b;]]></ST></BodyContent></MainBody>",
        input("b", 2),
        input("a", 1)
    ));
    check(&xml, "1: q := a < b");
    let found = pou(&xml);
    assert_eq!(
        (found.name.name.as_str(), declarations(&found.variables).as_str()),
        ("Cyclic", "Input a: INT; Input b: INT")
    );
}

#[test]
fn part_10_wires_are_looked_up_in_their_own_rung() {
    let rung = |order, name| {
        format!(
            "<Rung evaluationOrder='{order}'>
               <FbdObject xsi:type='DataSource' identifier='{name}'><ConnectionPointOut connectionPointOutId='1'/></FbdObject>
               <LdObject xsi:type='Coil' operand='q' latch='set'>
                 <ConnectionPointIn><Connection refConnectionPointOutId='1'/></ConnectionPointIn></LdObject></Rung>"
        )
    };
    let body = format!(
        "<MainBody><BodyContent xsi:type='LD'>{}{}</BodyContent></MainBody>",
        rung(2, "b"),
        rung(1, "a")
    );
    check(&part_10(&body), "1 a; 2 q<Set:1; 3 b; 4 q<Set:3");
}
