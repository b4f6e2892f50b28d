//! Small PLCopen diagrams. Elements lie one below the other in the order of their ids.

use super::{Fixture, program};

/// `variables` is `name:TYPE`, with spaces between. `others` holds further POUs in ST.
pub fn diagram(language: &str, variables: &str, elements: &[String], others: &str) -> Fixture {
    let declare = |variable: &str| {
        let (name, ty) = variable.split_once(':').unwrap();
        format!(r#"<variable name="{name}"><type><derived name="{ty}"/></type></variable>"#)
    };
    let variables: String = variables.split_whitespace().map(declare).collect();
    let xml = format!(
        r#"<project xmlns="http://www.plcopen.org/xml/tc6_0201"><types><pous>
        <pou name="Main" pouType="functionBlock"><interface><localVars>{variables}</localVars></interface>
        <body><{language}>{}</{language}></body></pou></pous></types></project>"#,
        elements.join("\n")
    );
    if others.is_empty() { program(&xml) } else { Fixture::of(crate::project::Project::of(&[&xml, others])) }
}

/// `from` is ids with spaces between, each perhaps with a pin: `3 4.Q`.
fn wires(from: &str) -> String {
    let wire = |source: &str| match source.split_once('.') {
        Some((id, pin)) => format!(r#"<connection refLocalId="{id}" formalParameter="{pin}"/>"#),
        None => format!(r#"<connection refLocalId="{source}"/>"#),
    };
    format!(
        "<connectionPointIn>{}</connectionPointIn>",
        from.split_whitespace().map(wire).collect::<String>()
    )
}

/// `tag` may carry attributes.
pub fn element(id: u32, tag: &str, from: &str, inner: &str) -> String {
    let (name, wires) =
        (tag.split(' ').next().unwrap(), if from.is_empty() { String::new() } else { wires(from) });
    format!(r#"<{tag} localId="{id}"><position x="0" y="{}"/>{wires}{inner}</{name}>"#, id * 20)
}

pub fn read(id: u32, value: &str) -> String {
    element(id, "inVariable", "", &format!("<expression>{value}</expression>"))
}

pub fn write(id: u32, target: &str, from: &str) -> String {
    element(id, "outVariable", from, &format!("<expression>{target}</expression>"))
}

/// A contact or a coil.
pub fn relay(id: u32, tag: &str, variable: &str, from: &str) -> String {
    element(id, tag, from, &format!("<variable>{variable}</variable>"))
}

/// `head` is `TYPE` or `instance:TYPE`. An input is `PIN=from`, or `!PIN=from` if it is negated.
pub fn call(id: u32, head: &str, inputs: &[&str], outputs: &str) -> String {
    let (instance, ty) = head.split_once(':').unwrap_or(("", head));
    let input = |input: &&str| {
        let (pin, from) = input.split_once('=').unwrap();
        let (negated, pin) = (pin.starts_with('!'), pin.trim_start_matches('!'));
        format!(r#"<variable formalParameter="{pin}" negated="{negated}">{}</variable>"#, wires(from))
    };
    let output = |pin| format!(r#"<variable formalParameter="{pin}"/>"#);
    let pins = format!(
        "<inputVariables>{}</inputVariables><outputVariables>{}</outputVariables>",
        inputs.iter().map(input).collect::<String>(),
        outputs.split_whitespace().map(output).collect::<String>()
    );
    element(id, &format!(r#"block typeName="{ty}" instanceName="{instance}""#), "", &pins)
}
