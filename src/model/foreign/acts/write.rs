//! Writes a model in either of ACTS's formats.

use indexmap::IndexSet;
use itertools::Itertools;
use quick_xml::escape::escape;
use rustc_hash::FxHashMap;

use super::dialect::{Acts, Kind};
use super::{DONT_CARE, condition, relation_label};
use crate::diagnostic::Diagnostic;
use crate::model::foreign::Format;
use crate::model::foreign::names::{Names, all_values, valid_values};
use crate::model::foreign::phrase::Translator;
use crate::model::foreign::target::{Members, Target, base_first, is_base, is_plain, one_line};
use crate::model::{Entry, Model, Parameter, Type};

pub fn text(model: &Model) -> Result<String, Vec<Diagnostic>> {
    let mut target = checked(model, Format::Acts);
    for output in &model.outputs {
        let what = format!("that `{}` is an output", output.name);
        target.refuse(&what, output.site, "use `--format acts-xml`");
    }
    let mut lines = vec!["[System]".to_owned()];
    lines.extend(target.origin().iter().map(|fact| format!("-- {}", one_line(fact))));
    lines.extend(model.name.iter().map(|name| format!("Name: {}", one_line(name))));
    let mut section = |name: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.push(format!("\n[{name}]"));
            lines.extend(body);
        }
    };
    section("Parameter", model.parameters.iter().map(parameter_line).collect());
    let groups = target.groups();
    let relation = |(index, group): (usize, &Members)| {
        let label = group.name.map_or_else(|| relation_label(index), one_line);
        let members = group.parameters.iter().map(|parameter| &parameter.name).join(", ");
        format!("{} : ({members}, {})", label.trim_start_matches(['-', '[']), strength(group, &target))
    };
    section("Relation", groups.iter().enumerate().map(relation).collect());
    // ACTS takes all before the first colon for a label.
    let labelled = |text: String| if text.contains(':') { format!("C : {text}") } else { text };
    section("Constraint", conditions(&mut target).into_iter().map(labelled).collect());
    let tests = tests(&mut target);
    let header = model.parameters.iter().map(|parameter| &parameter.name).join(",");
    let header = (!tests.is_empty()).then_some(header);
    section("Test Set", header.into_iter().chain(tests.iter().map(|row| row.join(","))).collect());
    target.finish(lines.join("\n") + "\n")
}

fn parameter_line(parameter: &Parameter) -> String {
    let comment = parameter.comment.as_deref().map(|text| format!("-- {}\n", one_line(text)));
    // Every input of a program has a base value, and older readers of this format know no brackets.
    let valid = if matches!(parameter.ty, Type::Iec(_)) && parameter.base.len() == 1 {
        base_first(parameter).map(|entry| &entry.text).join(", ")
    } else {
        let marked = |entry: &Entry| {
            if is_base(parameter, entry) { format!("[{}]", entry.text) } else { entry.text.clone() }
        };
        valid_values(parameter).iter().map(marked).join(", ")
    };
    let invalid = parameter.invalid.iter().map(|entry| &entry.text).join(", ");
    let separator = if invalid.is_empty() { "" } else { " ; " };
    let (name, ty) = (&parameter.name, Kind::of(parameter).word());
    format!("{}{name} ({ty}) : {valid}{separator}{invalid}", comment.unwrap_or_default())
}

pub fn xml(model: &Model) -> Result<String, Vec<Diagnostic>> {
    let mut target = checked(model, Format::ActsXml);
    let mut xml = Xml { text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned(), depth: 0 };
    let name = one_line(model.name.as_deref().unwrap_or_default());
    xml.element("System", &[("name", &name)], |xml| {
        target.origin().iter().for_each(|fact| xml.comment(fact));
        for (list, parameters) in [("Parameters", &model.parameters), ("OutputParameters", &model.outputs)] {
            xml.element(list, &[], |xml| {
                parameters.iter().enumerate().for_each(|(id, p)| xml.parameter(id, p))
            });
        }
        xml.element("Relations", &[], |xml| {
            if let Some(strength) = &model.strength {
                xml.relation(&model.parameters.iter().collect_vec(), strength.value, true);
            }
            for group in target.groups() {
                group.name.iter().for_each(|name| xml.comment(name));
                xml.relation(&group.parameters, strength(&group, &target), false);
            }
        });
        let conditions = conditions(&mut target);
        xml.element("Constraints", &[], |xml| {
            conditions.iter().for_each(|c| xml.constraint(c, &target.names))
        });
        if !model.seeds.is_empty() {
            xml.test_set(&tests(&mut target), model, target.strength());
        }
    });
    target.finish(xml.text)
}

/// Refuses the names and values that the format has no place for.
fn checked(model: &Model, format: Format) -> Target<'_> {
    let mut target = Target::new(model, format);
    let is_text = format == Format::Acts;
    for parameter in model.parameters.iter().chain(&model.outputs) {
        let name = &parameter.name;
        let reserved: &[char] = if is_text { &[' ', ':', '(', ')', ',', ';', '"'] } else { &[] };
        if name.is_empty() || !is_plain(name, reserved) || (is_text && name.starts_with(['-', '['])) {
            target.refuse(&format!("the name `{name}`"), parameter.site, "rename it");
        }
        for entry in all_values(parameter) {
            let (text, site) = (&entry.text, entry.site.or(parameter.site));
            let is_marked = text.starts_with('"') || (text.starts_with('[') && text.ends_with(']'));
            if text.is_empty()
                || !is_plain(text, &[])
                || (is_text && (is_marked || text.contains([',', ';'])))
            {
                target.refuse(&format!("the value `{text}` of `{name}`"), site, "spell it differently");
            }
            if !entry.aliases.is_empty() {
                target.refuse(&format!("that `{text}` has other names"), site, "remove its aliases");
            }
            if entry.weight.is_some_and(|weight| weight != 1) {
                target.refuse(&format!("that `{text}` has a weight"), site, "remove the weight");
            }
        }
    }
    target
}

fn strength(group: &Members, target: &Target) -> usize {
    group.strength.unwrap_or(target.strength().min(group.parameters.len()))
}

fn conditions(target: &mut Target) -> Vec<String> {
    let translator = Translator::new(Acts, target.format, &target.names);
    let phrases = target.model.constraints.iter().map(|constraint| translator.phrase(&constraint.condition));
    phrases.filter_map(|phrase| target.problems.keep(phrase)).map(|phrase| phrase.text).collect()
}

/// The seeds, each with a cell for every parameter and then for every output.
fn tests(target: &mut Target) -> Vec<Vec<String>> {
    let model = target.model;
    let outputs = Names::new(&model.outputs);
    let mut rows = Vec::new();
    for seed in &model.seeds {
        let mut cells = FxHashMap::default();
        for (name, cell) in &seed.cells {
            let column = target.names.find(name).or_else(|| outputs.find(name));
            let spelt = column.map(|column| (column, column.ty.parse(&cell.value).map(|entry| entry.text)));
            let reserved: &[char] = if target.format == Format::Acts { &[','] } else { &[] };
            match spelt.map(|(column, text)| (column, text.unwrap_or_else(|_| cell.value.clone()))) {
                Some((column, text)) if text != DONT_CARE && is_plain(&text, reserved) => {
                    cells.insert(column.name.as_str(), text);
                }
                _ => {
                    let what = format!("that `{name}` is `{}` in a test", cell.value);
                    target.refuse(&what, cell.site, "remove this cell");
                }
            }
        }
        let columns = model.parameters.iter().chain(&model.outputs);
        let cell =
            |column: &Parameter| cells.remove(column.name.as_str()).unwrap_or_else(|| DONT_CARE.into());
        rows.push(columns.map(cell).collect());
    }
    rows
}

struct Xml {
    text: String,
    depth: usize,
}

impl Xml {
    fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("  ", self.depth).chain([line, "\n"]));
    }

    fn element(&mut self, name: &str, attributes: &[(&str, &str)], content: impl FnOnce(&mut Self)) {
        let attributes =
            attributes.iter().map(|&(key, value)| format!(" {key}=\"{}\"", escape(value))).join("");
        self.line(&format!("<{name}{attributes}>"));
        let start = self.text.len();
        self.depth += 1;
        content(self);
        self.depth -= 1;
        if self.text.len() == start {
            self.text.replace_range(start - ">\n".len().., " />\n");
        } else {
            self.line(&format!("</{name}>"));
        }
    }

    fn leaves<'a>(&mut self, name: &str, texts: impl IntoIterator<Item = &'a String>) {
        texts.into_iter().for_each(|text| self.line(&format!("<{name}>{}</{name}>", escape(text))));
    }

    fn comment(&mut self, text: &str) {
        let text: String = one_line(text).chars().dedup_by(|&a, &b| a == '-' && b == '-').collect();
        self.line(&format!("<!-- {text} -->"));
    }

    fn parameter(&mut self, id: usize, parameter: &Parameter) {
        parameter.comment.iter().for_each(|comment| self.comment(comment));
        let (id, ty) = (id.to_string(), (Kind::of(parameter) as u8).to_string());
        self.element("Parameter", &[("id", &id), ("name", &parameter.name), ("type", &ty)], |xml| {
            for (list, item, entries) in [
                ("values", "value", valid_values(parameter)),
                ("basechoices", "basechoice", &parameter.base),
                ("invalidValues", "invalidValue", &parameter.invalid),
            ] {
                xml.element(list, &[], |xml| xml.leaves(item, entries.iter().map(|entry| &entry.text)));
            }
        });
    }

    fn relation(&mut self, parameters: &[&Parameter], strength: usize, is_default: bool) {
        let attributes = [("Strength", &*strength.to_string()), ("Default", &*is_default.to_string())];
        self.element("Relation", &attributes, |xml| {
            for parameter in parameters {
                let values = valid_values(parameter).iter().map(|entry| &entry.text);
                xml.element("Parameter", &[("name", &parameter.name)], |xml| xml.leaves("value", values));
            }
        });
    }

    fn constraint(&mut self, text: &str, names: &Names) {
        let used: IndexSet<&str> =
            condition::names_in(text).filter(|name| names.find(name).is_some()).collect();
        self.element("Constraint", &[("text", text)], |xml| {
            xml.element("Parameters", &[], |xml| {
                used.iter().for_each(|name| xml.element("Parameter", &[("name", name)], |_| {}));
            });
        });
    }

    fn test_set(&mut self, rows: &[Vec<String>], model: &Model, strength: usize) {
        self.element("Testset", &[("doi", &strength.to_string())], |xml| {
            for (index, row) in rows.iter().enumerate() {
                xml.element("Testcase", &[("TCNo", &index.to_string())], |xml| {
                    xml.leaves("Value", [&(index + 1).to_string()].into_iter().chain(row));
                });
            }
        });
        self.element("Header", &[], |xml| {
            xml.element("Value", &[], |_| {});
            xml.leaves("Value", model.parameters.iter().chain(&model.outputs).map(|column| &column.name));
        });
    }
}
