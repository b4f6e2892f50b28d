//! Where a result does not rest on the program as it was exported, or on the default semantics.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::iec::Semantics;
use crate::model::{Declaration, Program};

/// What the model changes about the program and the way it runs.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Overrides {
    /// The variables under `[declare]`.
    pub declared: Vec<Declared>,
    /// Block types that are not run.
    pub stubs: Vec<String>,
    /// The choices under `[semantics]` that differ from the default.
    pub semantics: Vec<Choice>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Declared {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Choice {
    pub name: String,
    pub choice: String,
}

impl Overrides {
    pub fn new(settings: &Program) -> Self {
        let [chosen, default] =
            [settings.semantics, Semantics::default()].map(|it| serde_json::to_value(it).unwrap_or_default());
        let changed =
            chosen.as_object().into_iter().flatten().filter(|(name, choice)| default[name] != **choice);
        let spell = |(name, choice): (&String, &Value)| {
            Some(Choice { name: name.clone(), choice: choice.as_str()?.to_owned() })
        };
        let declared = |it: &Declaration| Declared { name: it.name.value.clone(), ty: it.ty.value.clone() };
        Self {
            declared: settings.declarations.iter().map(declared).collect(),
            stubs: settings.stubs.iter().map(|stub| stub.value.clone()).collect(),
            semantics: changed.filter_map(spell).collect(),
        }
    }

    /// Each kind by its label, in words.
    pub fn listed(&self) -> [(&'static str, Vec<String>); 3] {
        [
            ("declared", self.declared.iter().map(|it| format!("{} : {}", it.name, it.ty)).collect()),
            ("stubbed", self.stubs.clone()),
            ("semantics", self.semantics.iter().map(|it| format!("{} = {}", it.name, it.choice)).collect()),
        ]
    }
}
