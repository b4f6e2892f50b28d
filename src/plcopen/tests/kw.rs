//! The KW family, with the forms that its train-control tools add.

use super::*;

const NAMESPACE: &str = "http://www.kw-software.com/xml/PLCopen/TC6_XML_V10_KW.xsd";

fn file(contents: &str) -> String {
    format!(
        "<project xmlns='{NAMESPACE}'><types><pous>
           <pou name='Door' pouType='functionBlock' pouGroup='Doors'>{contents}</pou></pous></types></project>"
    )
}

#[test]
fn each_worksheet_is_a_body_with_ids_of_its_own() {
    let sheet = |name, from, to| {
        format!("<worksheet name='{name}'>{}{}</worksheet>", source(1, from), sink(2, "1", to))
    };
    let xml =
        file(&format!("<body><FBD>{}{}</FBD></body>", sheet("One", "a", "m"), sheet("Two", "m.X3", "q")));
    check(&xml, "1 a; 2 m<1 // 1 m.X3; 2 q<1");
    assert_eq!(pou(&xml).bodies[1].name, Some("Two".into()));
}

#[test]
fn lines_of_text_end_in_breaks() {
    let sheet = |text| {
        format!("<worksheet name='W'><html><p xml:space='preserve'>{text}<br/>\n\t</p></html></worksheet>")
    };
    check(
        &file(&format!("<body><ST>{}</ST></body>", sheet("// a := 0;<br/>a := 1;<br/>\nb := 2;"))),
        "2: a := 1, 3: b := 2",
    );
    check(&file(&format!("<body><IL>{}</IL></body>", sheet("LD a<br/>NOT<br/>ST b"))), "3 instructions");
}

#[test]
fn parameters_are_settings_and_comments_are_kept() {
    let found = pou(&file(
        "<interface><inputVars><variable name='p' group='Inputs'><type><INT/></type>
           <documentation><html><p>10=1 bar</p></html></documentation></variable></inputVars>
         <localVars group='Parameters'><variable name='wait'><type><TIME/></type>
           <initialValue><simpleValue value='TIME#2.5s'/></initialValue></variable></localVars>
         <localVars><variable name='limit' group='Parameters'><type><INT/></type></variable>
           <variable name='' group='Empty'/><variable name='state' group='Default'><type><INT/></type></variable>
         </localVars></interface>",
    ));
    assert_eq!(found.variables.iter().map(|one| one.parameter).collect_vec(), [false, true, true, false]);
    assert_eq!(found.variables[0].comment.as_deref(), Some("10=1 bar"));
    assert!(found.variables[1].initial.is_some());
}

#[test]
fn only_negated_negates_and_a_result_is_found_under_any_name() {
    let body = format!(
        "<body><FBD><worksheet name='W'>{}<block localId='2' typeName='NOT'><inputVariables>
           <variable formalParameter='IN1' dataType='ANY_BIT' invertable='true' hideable='true' hidden='true'
             duplicatable='true'>{}</variable></inputVariables><inOutVariables/>
           <outputVariables><variable formalParameter='ENO'/><variable formalParameter='NOT' negated='true'/></outputVariables>
         </block><return localId='3'>{}</return>
         <comment localId='4'><content><html><p>Off</p></html></content></comment></worksheet></FBD></body>",
        source(1, "enable"),
        point("1"),
        point("2.OUT")
    );
    check(&file(&body), "1 enable; 2 NOT(IN1=1 / ENO !NOT); 3 return<2.NOT; 4 (Off)");
}

#[test]
fn a_wire_that_names_no_pin_leaves_the_one_that_it_is_drawn_from() {
    let output = |name, y| {
        format!(
            "<variable formalParameter='{name}'><connectionPointOut><relPosition x='16' y='{y}'/></connectionPointOut></variable>"
        )
    };
    let body = format!(
        "<body><FBD><block localId='1' typeName='TON' instanceName='t'><position x='10' y='20'/>
           <outputVariables>{}{}</outputVariables></block>
         <outVariable localId='2'><connectionPointIn><connection refLocalId='1'><position x='40' y='28'/>
           <position x='26' y='28'/></connection></connectionPointIn><expression>e</expression></outVariable>{}</FBD></body>",
        output("Q", 4),
        output("ET", 8),
        sink(3, "1", "unsure")
    );
    check(&file(&body), "1 t:TON( / Q ET); 2 e<1.ET; 3 unsure<1");
}

#[test]
fn the_older_layout_has_no_connection_points() {
    let body = "<FBD><inVariable localId='1'><variable>a</variable></inVariable>
        <inVariable localId='2'><variable name='b'/></inVariable>
        <block localId='3' typeName='AND'><inputVariables>
          <variable formalParameter='IN1'><connection refLocalId='1'/></variable>
          <variable formalParameter='IN2' negated='true'><relPosition x='0' y='8'/><connection refLocalId='2'/></variable>
          </inputVariables><outputVariables><variable formalParameter='OUT'/></outputVariables></block>
        <outVariable localId='4'><connection refLocalId='3' formalParameter='OUT'/><variable>q</variable></outVariable></FBD>";
    let xml = file(&format!("<body>{body}</body>")).replace(NAMESPACE, "http://www.plcopen.org/xml/tc6.xsd");
    check(&xml, "1 a; 2 b; 3 AND(IN1=1 IN2=!2 / OUT); 4 q<3.OUT");
}
