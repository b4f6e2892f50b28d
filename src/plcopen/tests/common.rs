//! What any TC6 exporter may write.

use super::*;
use crate::syntax::Section;

#[test]
fn any_namespace_or_none_is_read() {
    let contents = format!(
        "<fileHeader creationDateTime='2024-01-01 10:00'/><types><pous>{}</pous></types>",
        with_body("<ST><xhtml:p>q := a &lt; b;</xhtml:p></ST>")
    );
    for namespace in
        ["", "xmlns='http://www.plcopen.org/xml/tc6.xsd'", "xmlns='http://www.plcopen.org/xml/tc6_0201'"]
    {
        check(&format!("<!-- generated --><project {namespace}>{contents}</project>"), "1: q := a < b");
    }
}

#[test]
fn text_is_found_however_it_is_wrapped() {
    for text in [
        "a := 1; // one\nb := 2;",
        "<![CDATA[a := 1; // one\r\nb := 2;]]>",
        "<xhtml>a := 1; // one&#10;b := 2;</xhtml>",
        "<p>a := 1; // one</p><p>b := 2;</p>",
        "<p>a := 1; // one</p><span>b</span> := 2;",
        "<html><head><title>T</title></head><body><div>a := 1; // one<br/>b := 2;</div></body></html>",
        "<xhtml>a := 1;\nb := 2;</xhtml><documentation>c := 3;</documentation>",
    ] {
        check(&with_body(&format!("<ST>{text}</ST>")), "1: a := 1, 2: b := 2");
    }
}

#[test]
fn lists_repeat_and_keep_their_order() {
    let list = |section: &str, name| format!("<{section}Vars>{}</{section}Vars>", variable(name, "<BOOL/>"));
    let lists = [
        list("input", "a"),
        list("output", "q"),
        list("input", "b"),
        list("inOut", "c"),
        list("external", "g"),
    ];
    assert_eq!(
        declarations(&pou(&program(&format!("<interface>{}</interface>", lists.concat()))).variables),
        "Input a: BOOL; Output q: BOOL; Input b: BOOL; InOut c: BOOL; External g: BOOL"
    );
}

#[test]
fn every_type_is_read() {
    for (xml, expected) in [
        ("<SAFEBOOL/>", "BOOL"),
        ("<derived name='SAFEINT'/>", "INT"),
        ("<derived name='Lib.Door'/>", "Lib.Door"),
        ("<derived name='REFERENCE TO Door'/>", "REFERENCE TO Door"),
        ("<string length='20'/>", "STRING[20]"),
        (
            "<subrangeSigned><range lower='-5' upper='5'/><baseType><INT/></baseType></subrangeSigned>",
            "INT(-5..5)",
        ),
        (
            "<array><dimension lower='0' upper='(N - 1)'/><dimension lower='1' upper='2'/><baseType><DT/></baseType></array>",
            "ARRAY[0..N - 1, 1..2] OF DT",
        ),
    ] {
        let found =
            pou(&program(&format!("<interface><localVars>{}</localVars></interface>", variable("x", xml))));
        assert_eq!(found.variables[0].ty.to_string(), expected);
    }
}

#[test]
fn a_configuration_gives_globals_and_tasks() {
    let unit = unit(
        "<project><types/><instances><configurations><configuration name='C'><resource name='R'>
           <task name='Fast' interval='T#20ms'><pouInstance name='one' typeName='P'/></task>
           <globalVars constant='true'><variable name='g' address='%ix0.1'><type><BOOL/></type></variable></globalVars>
         </resource><configVars><configVariable instancePathAndName='R.one.x'/></configVars>
         </configuration></configurations></instances></project>",
    );
    let global = &unit.globals[0].variables[0];
    assert_eq!((global.section, global.constant), (Section::Global, true));
    assert_eq!(global.address.as_ref().unwrap().as_str(), "%IX0.1");
    assert_eq!((unit.tasks[0].interval, &unit.tasks[0].pous[..]), (Some(20_000_000), &["P".into()][..]));
    assert!(unit.problems[0].message.contains("not applied"));
}

#[test]
fn pins_and_boxes_keep_their_modifiers() {
    let body = format!(
        "<FBD>{}<block localId='2' typeName='SR' instanceName='latch' executionOrderId='0'>
           <inputVariables><variable formalParameter='S1' edge='falling'>{}</variable>
             <variable formalParameter='R' negated='true'>{}</variable><variable formalParameter='EN'/></inputVariables>
           <outputVariables><variable formalParameter='Q1' negated='true' storage='set'/></outputVariables></block>
         <connector localId='3' name='c'>{}</connector><continuation localId='4' name='c'/>
         <inOutVariable localId='5' negatedOut='true' storageIn='reset'>{}<expression>m</expression></inOutVariable></FBD>",
        source(1, "a"),
        point("1"),
        point("1 5"),
        point("2"),
        point("4")
    );
    check(
        &with_body(&body),
        "1 a; 2 latch:SR(S1=Falling:1 R=!1|5 EN= / !Set:Q1); 3 >c<2.Q1; 4 >c>; 5 !m<>Reset:4",
    );
    assert_eq!(elements(&pou(&with_body(&body)).bodies[0])[1].order, None);
}

#[test]
fn a_ladder_has_rails_contacts_and_coils() {
    let body = format!(
        "<LD><leftPowerRail localId='1'/><contact localId='2' edge='rising'>{0}<variable>a</variable></contact>
         <contact localId='3' negated='true'>{0}<variable>b</variable></contact>
         <coil localId='4' storage='set'>{1}<variable>q</variable></coil>
         <comment localId='5'><content>bare</content></comment></LD>",
        point("1"),
        point("2 3")
    );
    check(&with_body(&body), "1 rail; 2 [Rising:a]<1; 3 [!b]<1; 4 q<Set:2|3; 5 (bare)");
}

#[test]
fn a_chart_has_steps_conditions_and_actions() {
    let body = format!(
        "<SFC><step localId='1' name='Idle' initialStep='true'/><selectionDivergence localId='2'>{0}</selectionDivergence>
         <transition localId='3'>{1}<condition><inline name=''><ST><p>:= a AND b;</p></ST></inline></condition></transition>
         <transition localId='4'>{1}<condition negated='true'><reference name='Ready'/></condition></transition>
         <jumpStep localId='5' targetName='Idle'>{2}</jumpStep>
         <actionBlock localId='6'>{0}<action qualifier='D' duration='T#2s'><reference name='lamp'/></action>
           <action><inline><ST>n := 1;</ST></inline></action></actionBlock></SFC>",
        point("1"),
        point("2"),
        point("3")
    );
    check(
        &with_body(&body),
        "1 first step Idle<; 2 --<1; 3 when a AND b<2; 4 unless named Ready<2; 5 goto Idle<3; 6 do D T#2000ms lamp, N {1: n := 1}<1",
    );
}

#[test]
fn a_macro_step_is_replaced_by_its_chart() {
    let body = format!(
        "<SFC><step localId='1' name='Idle' initialStep='true'/><macroStep localId='2' name='M'>{0}<body><SFC>
           <step localId='1' name='In'/><transition localId='2'>{0}<condition><reference name='go'/></condition></transition>
           <step localId='3' name='Out'>{1}</step></SFC></body></macroStep></SFC>",
        point("1"),
        point("2")
    );
    check(&with_body(&body), "1 first step Idle<; 4 step In<1; 5 when named go<4; 2 step Out<5");
}
