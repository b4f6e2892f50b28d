//! Checks a document against the part of JSON Schema that the files in `schemas/` use.
//!
//! It is stricter than the schemas in one way: a field that they do not describe is an error.

use serde_json::Value;

/// Panics with the path of the first value that the command's schema does not allow.
#[track_caller]
pub fn check(command: &str, document: &Value) {
    let path = format!("{}/schemas/{command}-result.schema.json", env!("CARGO_MANIFEST_DIR"));
    let root: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    if let Err(fault) = conform(&root, &root, document) {
        panic!("{command}{fault} in {document:#}");
    }
}

fn conform(root: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    for (keyword, rule) in schema.as_object().unwrap() {
        let list = || rule.as_array().map_or(std::slice::from_ref(rule), Vec::as_slice).iter();
        let holds = match keyword.as_str() {
            "$schema" | "$defs" | "title" | "description" | "format" | "default" => true,
            "$ref" => {
                conform(root, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value).map(|()| true)?
            }
            "type" => list().any(|name| has_type(value, name.as_str().unwrap())),
            "const" | "enum" => list().any(|allowed| allowed == value),
            "anyOf" | "oneOf" => list().any(|choice| conform(root, choice, value).is_ok()),
            "minimum" => value.as_f64().is_none_or(|number| Some(number) >= rule.as_f64()),
            "maximum" => value.as_f64().is_none_or(|number| Some(number) <= rule.as_f64()),
            "minItems" => value.as_array().is_none_or(|items| Some(items.len() as u64) >= rule.as_u64()),
            "maxItems" => value.as_array().is_none_or(|items| Some(items.len() as u64) <= rule.as_u64()),
            "required" => value.is_null() || list().all(|name| value.get(name.as_str().unwrap()).is_some()),
            "items" => {
                value.as_array().into_iter().flatten().try_for_each(|item| conform(root, rule, item))?;
                true
            }
            "properties" => {
                for (name, field) in value.as_object().into_iter().flatten() {
                    let described = rule.get(name).ok_or(format!(".{name} is not described"))?;
                    conform(root, described, field).map_err(|fault| format!(".{name}{fault}"))?;
                }
                true
            }
            _ => panic!("this checker does not know `{keyword}`"),
        };
        if !holds {
            return Err(format!(" = {value} breaks {keyword}: {rule}"));
        }
    }
    Ok(())
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

#[test]
#[should_panic(expected = "inspect.exit_code = \"0\" breaks type")]
fn a_field_of_the_wrong_type_is_found() {
    check(
        "inspect",
        &serde_json::json!({ "format_version": 1, "version": "0", "status": "ok", "exit_code": "0", "diagnostics": [] }),
    );
}
