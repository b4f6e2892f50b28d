//! The input space that a command worked on.

use schemars::JsonSchema;
use serde::Serialize;

use super::Written;
use super::overrides::Overrides;
use crate::cover::{self, Level};
use crate::model::{Column, Entry, Reduction, Removal, Space};

#[derive(Serialize, JsonSchema)]
pub struct Modelling {
    #[serde(flatten)]
    pub space: InputSpace,
    #[serde(flatten)]
    pub written: Written,
    /// With `--update`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub updated: Option<crate::model::update::Updated>,
    /// Always null: work that is ended early leaves no model, and is an error.
    pub stopped: Option<crate::budget::Stop>,
}

#[derive(Serialize, JsonSchema)]
pub struct InputSpace {
    /// The program or the model, as the command line names it.
    pub input: String,
    /// Null for a model with no program.
    pub pou: Option<String>,
    pub overrides: Overrides,
    pub parameters: Vec<Parameter>,
    /// How many there are.
    pub constraints: usize,
    /// How many parameters make a tuple.
    pub strength: usize,
    /// The parameters that are varied but not combined, such as those that reach no output.
    pub held_out: Vec<String>,
    /// Those with a higher strength than that.
    pub groups: Vec<Group>,
    pub reductions: Vec<Reduction>,
    pub removals: Vec<Removal>,
    /// The version of Z3, if it picked values or aimed tests.
    pub solver: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Parameter {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// Those that the tuples are made of, as a suite spells them.
    pub values: Vec<String>,
    pub base: String,
    /// For negative tests.
    pub invalid: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Group {
    pub parameters: Vec<String>,
    pub strength: usize,
}

impl InputSpace {
    pub fn new(input: String, pou: Option<String>, overrides: Overrides, space: &Space) -> Self {
        let problem = &space.problem;
        let texts = |entries: &[Entry]| entries.iter().map(|entry| entry.text.clone()).collect();
        let parameter = |(column, &base): (&Column, &Level)| Parameter {
            name: column.name.clone(),
            ty: column.ty.to_string(),
            values: texts(&column.values),
            base: column.values[usize::from(base)].text.clone(),
            invalid: texts(&column.invalid),
        };
        let group = |group: &cover::Group| Group {
            parameters: group.columns.iter().map(|&column| space.columns[column].name.clone()).collect(),
            strength: group.strength,
        };
        Self {
            input,
            pou,
            overrides,
            parameters: space.columns.iter().zip(&problem.base).map(parameter).collect(),
            constraints: problem.constraints.len(),
            strength: space.strength,
            held_out: space.held_out.iter().map(|&column| space.columns[column].name.clone()).collect(),
            groups: problem
                .groups
                .iter()
                .filter(|group| group.strength > space.strength)
                .map(group)
                .collect(),
            reductions: space.reductions.clone(),
            removals: space.removals.clone(),
            solver: space.solver.clone(),
        }
    }
}
