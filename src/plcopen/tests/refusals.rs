//! Whatever is not understood in a body must be refused by name, at a cost to that POU alone.

use super::others::part_10;
use super::*;
use crate::diagnostic::Code;

#[track_caller]
fn check_refused(xml: &str, words: &str) {
    let problems = unit(xml).pous[0].unread();
    assert!(
        problems.iter().any(|problem| problem.message.contains(words) && problem.span().is_some()),
        "{xml}: {problems:?}"
    );
}

#[test]
fn an_unknown_form_of_body_is_refused() {
    for (body, words) in [
        ("<UML/>", "`<UML>`"),
        ("a := 1;", "no language"),
        ("<ST/>a := 1;", "no language"),
        ("<ST><assign to='a' value='1'/></ST>", "`<assign>`"),
        ("<ST><p>a := 1;<del>a := 2;</del></p></ST>", "`<del>`"),
        ("<IL><line operator='LD'/></IL>", "`<line>`"),
        ("<ST>a := 1;<worksheet/></ST>", "outside the worksheets"),
        ("<ST><p/><addData><data><STCode>a := 1;</STCode></data></addData></ST>", "`<STCode>`"),
        ("<ST/><addData><data><Encrypted>00ff</Encrypted></data></addData>", "`<Encrypted>`"),
        ("<FBD><worksheet/><label label='x'/></FBD>", "`<label>`"),
        ("<FBD>a := 1;<label label='x'/></FBD>", "holds text"),
        ("<ST>{IF defined(x)} a := 1; {END_IF}</ST>", "conditional compilation"),
        ("<ST>a := 1; END_PROGRAM b := 2;</ST>", "`END_PROGRAM`"),
    ] {
        check_refused(&with_body(body), words);
    }
}

#[test]
fn an_unknown_part_of_a_diagram_is_refused() {
    for (element, words) in [
        ("<gate localId='1'/>", "`<gate>`"),
        ("<vendorElement localId='1'><alternativeText>PID</alternativeText></vendorElement>", "`PID`"),
        ("<error localId='1'/>", "could not convert"),
        ("<coil localId='1' storage='toggle'><variable>q</variable></coil>", "`toggle`"),
        ("<coil localId='1' latch='set'><variable>q</variable></coil>", "`latch`"),
        ("<coil localId='1'><variable>q</variable><delay/></coil>", "`<delay>`"),
        ("<coil localId='1'><variable>???</variable></coil>", "placeholder"),
        ("<inVariable localId='1'><expression>a<bit n='1'/></expression></inVariable>", "`<bit>`"),
        (
            "<inVariable localId='1'><connection refLocalId='2'/><expression>a</expression></inVariable>",
            "no wire",
        ),
        ("<inOutVariable localId='1' negated='true'><expression>a</expression></inOutVariable>", "`negated`"),
        ("<return localId='1'><connectionPointIn negated='true'/></return>", "`negated`"),
        ("<return localId='1'><connection refLocalId='2' negated='true'/></return>", "`negated`"),
        ("<return localId='1'><connection/></return>", "`refLocalId`"),
        ("<block localId='1' typeName='OR' negated='true'/>", "`negated`"),
        ("<block localId='1' typeName='OR'><pins/></block>", "`<pins>`"),
        ("<step localId='1' name='S' negated='true'/>", "`negated`"),
        (
            "<transition localId='1'><condition><reference name='a'/><reference name='b'/></condition></transition>",
            "only one",
        ),
        (
            "<actionBlock localId='1'><action qualifier='X'><reference name='a'/></action></actionBlock>",
            "`X`",
        ),
        ("<macroStep localId='1'/>", "`body`"),
    ] {
        check_refused(&with_body(&format!("<FBD>{element}</FBD>")), words);
    }
}

#[test]
fn an_unknown_part_of_a_part_10_diagram_is_refused() {
    for (object, words) in [
        ("<Gate/>", "`<Gate>`"),
        ("<LdObject xsi:type='Gate'/>", "`Gate`"),
        ("<LdObject xsi:type='Coil' operand='q'><Delay/></LdObject>", "`<Delay>`"),
        ("<LdObject xsi:type='Contact' operand='a' latch='set'/>", "`latch`"),
        ("<FbdObject xsi:type='Block' typeName='OR' negated='true'/>", "`negated`"),
        (
            "<FbdObject xsi:type='Return'><ConnectionPointIn><Connection refConnectionPointOutId='7'/></ConnectionPointIn></FbdObject>",
            "point 7",
        ),
    ] {
        check_refused(
            &part_10(&format!(
                "<MainBody><BodyContent xsi:type='LD'><Rung>{object}</Rung></BodyContent></MainBody>"
            )),
            words,
        );
    }
}

#[test]
fn a_fault_costs_only_its_pou() {
    let unit =
        unit(&format!("<pous>{}{}</pous>", with_body("<ST>a := ;</ST>"), with_body("<ST>a := 1;</ST>")));
    assert_eq!(unit.pous.iter().map(|pou| pou.unread().len()).collect_vec(), [1, 0]);
}

#[test]
fn a_fault_in_text_is_placed_in_the_file() {
    let xml = with_body("<ST><p>a := b &lt; c;<br/>d := ?;</p></ST>");
    assert_eq!(&xml[unit(&xml).pous[0].unread()[0].span().unwrap().range()], "?");
}

#[test]
fn other_xml_is_no_program() {
    for xml in ["<project><build/></project>", "<TcPlcObject/>", "<html/>"] {
        assert_eq!(
            crate::plcopen::read(&Sources::default().add("a.xml", xml)).unwrap_err().code,
            Code::NotAProgram
        );
    }
}
