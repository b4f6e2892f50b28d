//! Keeps a model within what its rig can drive.
//!
//! Invariant: a name under `[rig]` that is no variable is an error, since it would leave a signal out unseen.

use itertools::Itertools;

use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Value;
use crate::interface::Interface;
use crate::model::{Domain, Model, Parameter, Placed, Source};
use crate::project::{Project, Type};

const NAMES_SHOWN: usize = 20;

/// Spells the rig's paths as the program does, and takes out the parameters that it cannot drive. The notice
/// names those.
pub fn restrict(
    project: &Project,
    interface: &Interface,
    model: &mut Model,
) -> Result<Option<Diagnostic>, Vec<Diagnostic>> {
    let rig = &mut model.program.rig;
    let set = rig.reset.iter_mut().flat_map(|step| step.set.iter_mut().map(|(path, _)| path));
    let paths = rig.drive.iter_mut().chain(&mut rig.observe).flatten().chain(set);
    let errors = paths.filter_map(|path| respell(project, interface, path).err()).collect_vec();
    if !errors.is_empty() {
        return Err(errors);
    }
    let rig = &model.program.rig;
    let words = model.parameters.iter().filter(|it| rig.drives(&it.name)).filter_map(|it| it.bit.as_ref());
    let words = words.map(|bit| bit.word.clone()).dedup().collect_vec();
    let mut left_out = Vec::new();
    model.parameters.retain_mut(|parameter| match parameter.bit.clone() {
        _ if rig.drives(&parameter.name) => true,
        Some(bit) if words.contains(&bit.word) => {
            let word = initial(project, interface, &bit.word).unwrap_or(0);
            fix(parameter, Value::Bool(word >> bit.index & 1 == 1));
            true
        }
        bit => {
            left_out.push(bit.map_or_else(|| parameter.name.clone(), |bit| bit.word));
            false
        }
    });
    left_out.dedup();
    Ok((!left_out.is_empty()).then(|| {
        let mut names = left_out.iter().take(NAMES_SHOWN).map(|name| format!("`{name}`")).join(", ");
        if left_out.len() > NAMES_SHOWN {
            names += &format!(" and {} more", left_out.len() - NAMES_SHOWN);
        }
        Diagnostic::note(Code::BeyondRig, format!("the rig cannot drive {names}, so no test does"))
            .help("such an input keeps its initial value; `drive` under `[rig]` lists what the rig can write")
    }))
}

fn fix(parameter: &mut Parameter, value: Value) {
    let entry = parameter.ty.entry(value, Source::User);
    (parameter.base, parameter.invalid) = (vec![entry.clone()], Vec::new());
    parameter.domain = Domain::Listed(vec![entry]);
}

fn initial(project: &Project, interface: &Interface, word: &str) -> Option<i128> {
    let declared = interface.find(project, word)?.declared;
    let Type::Scalar(scalar) = &declared.ty else { return None };
    if let Ok(Value::Int(number)) = declared.value(scalar) { Some(number) } else { None }
}

fn respell(project: &Project, interface: &Interface, path: &mut Placed<String>) -> Result<(), Diagnostic> {
    let part = || {
        let (holder, part) = path.value.rsplit_once('.')?;
        // The flags of a chart's step are no variables.
        if ["X", "T"].iter().any(|flag| flag.eq_ignore_ascii_case(part)) {
            return Some(path.value.clone());
        }
        let (word, index) = (interface.find(project, holder)?, part.parse::<u32>().ok()?);
        let Type::Scalar(scalar) = &word.declared.ty else { return None };
        (scalar.range().is_some() && index < scalar.base().bits()).then(|| format!("{}.{index}", word.path))
    };
    let Some(found) = part().or_else(|| Some(interface.find(project, &path.value)?.path)) else {
        let known = interface.inputs.iter().chain(&interface.outputs).map(|signal| signal.path.as_str());
        let error = Diagnostic::error(Code::UnknownName, format!("the program has no `{}`", path.value))
            .help("name a variable, a part of one or a bit; the rig's own names belong in the signal map");
        return Err(path.site.mark(error.suggest(&path.value, known)));
    };
    path.value = found;
    Ok(())
}
