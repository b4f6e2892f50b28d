//! The parts of a POU's inputs that no test drives, and of which a proof therefore says nothing.

use itertools::Itertools;

use super::Subject;
use crate::interface::{Reason, Signal, is_instance};
use crate::model::rig::is_within;
use crate::project::Type;
use crate::syntax::Section;

impl Subject {
    /// The inputs of which some part keeps its initial value in every test, though the model does not say so.
    pub fn partly_driven(&self) -> Vec<String> {
        let holders = self.inputs.iter().flat_map(|path| {
            path.match_indices(['.', '[']).map(|(end, _)| &path[..end]).chain([path.as_str()])
        });
        let driven = holders.counts();
        let removed = self.settings.remove_inputs.iter();
        let removed = removed.filter_map(|it| self.interface.find(&self.project, &it.value)).collect_vec();
        let is_partial = |input: &&Signal| {
            let parts = removed.iter().filter(|it| is_within(&it.path, &input.path));
            let known = parts.map(|it| scalars(&it.declared.ty)).fold(0, u64::saturating_add);
            let known =
                known.saturating_add(driven.get(input.path.as_str()).map_or(0, |&count| count as u64));
            known < scalars(&input.declared.ty) && !removed.iter().any(|it| is_within(&input.path, &it.path))
        };
        let instances = self.project[self.pou].variables.iter().filter(|it| {
            matches!(it.section, Section::Input | Section::InOut)
                && is_instance(&self.project.declared(Some(self.pou), it).ty)
        });
        let partial = self.interface.inputs.iter().filter(is_partial).map(|input| input.path.clone());
        partial.chain(instances.map(|it| it.name.to_string())).unique().collect()
    }

    /// The first of those that the logic may read beyond the parts that are driven.
    pub fn read_undriven(&self) -> Option<String> {
        let is_driven = |read: &str| self.inputs.iter().any(|input| is_within(read, input));
        self.partly_driven().into_iter().find(|path| {
            let mut reads =
                self.interface.reads.iter().filter(|read| is_within(read, path) || is_within(path, read));
            let is_located =
                self.interface.inputs.iter().any(|it| it.path == *path && it.reason == Reason::Located);
            is_located || !reads.all(|read| is_driven(read))
        })
    }
}

/// Far more than any model drives. Counting stops here, since nested types can be vast.
const MANY: u64 = 1 << 16;

fn scalars(ty: &Type) -> u64 {
    match ty {
        Type::Scalar(_) | Type::Instance(_) => 1,
        // Logic that uses it cannot run.
        Type::Unusable(_) => 0,
        Type::Array(array) => array.element_count().saturating_mul(scalars(&array.element.ty)),
        Type::Struct(structure) => structure.fields.iter().fold(0, |sum, field| {
            if sum >= MANY { sum } else { sum.saturating_add(scalars(&field.declared.ty)) }
        }),
    }
}
