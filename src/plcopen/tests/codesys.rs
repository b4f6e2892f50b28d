//! CODESYS and the tools that are built on it.

use super::*;

fn data(contents: &str) -> String {
    format!("<addData><data name='http://www.3s-software.com/plcopenxml/any'>{contents}</data></addData>")
}

fn file(contents: &str) -> String {
    format!("<project><types><pous/></types>{}</project>", data(contents))
}

#[test]
fn declarations_are_found_in_vendor_data() {
    let unit = unit(&file(&format!(
        "<resource name='App'><task name='T' interval='PT0S'><pouInstance name='P' typeName=''/>{}</task>
           <globalVars name='GVL'>{}</globalVars>{}</resource>",
        data("<TaskSettings KindOfTask='Cyclic' Interval='10000' IntervalUnit='us'/>"),
        variable("g", "<INT/>"),
        data(&format!(
            "{}<dataType name='Mode'><baseType><enum><values><value name='Off' value='0'/></values></enum></baseType></dataType>",
            program("")
        ))
    )));
    assert_eq!((unit.pous.len(), unit.types.len(), &unit.globals[0].name), (1, 1, &Some("GVL".into())));
    assert_eq!((unit.tasks[0].interval, &unit.tasks[0].pous[..]), (Some(10_000_000), &["P".into()][..]));
}

#[test]
fn methods_and_plain_text_add_no_variables() {
    let list = |name| format!("<interface><inputVars>{}</inputVars></interface>", variable(name, "<INT/>"));
    let found = pou(&file(&program(&format!(
        "{}<actions><action name='Reset'><body><ST><xhtml>a := 0;</xhtml></ST></body></action></actions>{}",
        list("a"),
        data(&format!(
            "<Method name='M'>{}</Method>
             <InterfaceAsPlainText><xhtml>PROGRAM P VAR_INPUT a : INT; END_VAR</xhtml></InterfaceAsPlainText>",
            list("b")
        ))
    ))));
    assert_eq!(declarations(&found.variables), "Input a: INT");
    assert_eq!(declarations(&found.methods[0].variables), "Input b: INT");
    assert_eq!(outline(&found.actions[0]), "1: a := 0");
}

#[test]
fn cfc_replaces_the_empty_text_body() {
    let chart = format!(
        "<CFC>{}<connector localId='1' name=''>{}</connector>
           <outVariable localId='2' executionOrderId='0'>{}<expression>q</expression></outVariable></CFC>",
        source(0, "a"),
        point("0"),
        point("1")
    );
    let xml = file(&with_body(&format!("<ST><xhtml/></ST>{}", data(&chart))));
    check(&xml, "0 a; 1 ><0; 2 q<1");
    assert_eq!(elements(&pou(&xml).bodies[0])[2].order, Some(0));
}

#[test]
fn networks_come_from_ids_and_boxes_may_hold_text() {
    let output = |name, target| {
        format!(
            "<variable formalParameter='{name}'><connectionPointOut><expression>{target}</expression></connectionPointOut></variable>"
        )
    };
    let xml = file(&with_body(&format!(
        "<FBD><vendorElement localId='10000000000'>{}</vendorElement>{}
           <block localId='10000000002' typeName='TON' instanceName='t'>
             <inputVariables><variable formalParameter='IN'>{}</variable></inputVariables>
             <outputVariables>{}{}</outputVariables></block>
           <block localId='20000000000' typeName='EXECUTE'>
             <inputVariables><variable formalParameter='EN'>{}</variable></inputVariables>{}</block></FBD>",
        data("<fbdattributes/>"),
        source(10_000_000_001, ""),
        point("10000000001"),
        output("Q", "???"),
        output("ET", "e"),
        point("10000000002"),
        data("<STCode>a := b;</STCode>")
    )));
    check(&xml, "10000000002 t:TON(IN= / Q ET=>e); 20000000000 {1: a := b}<10000000002.Q");
    assert_eq!(elements(&pou(&xml).bodies[0]).iter().map(|one| one.network).collect_vec(), [1, 2]);
}

#[test]
fn a_title_starts_a_rung() {
    let rung = |id: u64| {
        let title = data("<ElementType>networktitle</ElementType>");
        format!(
            "<vendorElement localId='{id}'>{title}</vendorElement><coil localId='{}'>{}<variable>q</variable></coil>",
            id + 1,
            point("0")
        )
    };
    let found =
        pou(&file(&with_body(&format!("<LD><leftPowerRail localId='0'/>{}{}</LD>", rung(1), rung(3)))));
    assert_eq!(elements(&found.bodies[0]).iter().map(|one| one.network).collect_vec(), [0, 1, 2]);
}

#[test]
fn a_step_keeps_its_actions_in_its_settings() {
    let chart = |guid: &str| {
        let settings = data(&format!("<attributes><attribute guid='{guid}'>Fill</attribute></attributes>"));
        file(&with_body(&format!(
            "<SFC><step localId='0' name='Init' initialStep='true'>{settings}</step>{}
               <transition localId='2'>{}<condition>{}</condition></transition></SFC>",
            source(1, "NOT GVL.full"),
            point("0"),
            point("1")
        )))
    };
    check(
        &chart("700a583f-b4d4-43e4-8c14-629c7cd3bec8"),
        "0 first step Init<; 3 do N Fill<0; 2 when NOT GVL.full<0",
    );
    assert!(unit(&chart("other")).pous[0].unread()[0].message.contains("step setting `Fill`"));
}
