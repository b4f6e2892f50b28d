//! The kinds of problem. Their kebab-case names are shown to users and promised to scripts.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    // Files and options
    CannotRead,
    CannotWrite,
    WouldOverwrite,
    BadEncoding,
    BadOption,
    IgnoredOption,
    LimitExceeded,
    OutOfBudget,

    // Programs as written
    BrokenXml,
    NotAProgram,
    BadElement,
    Syntax,
    BadLiteral,
    Unsupported,
    UnknownPou,
    AmbiguousName,
    DuplicateName,
    UnknownType,
    UnknownName,
    NotConstant,

    // Programs as run
    TypeMismatch,
    BadCall,
    UnknownSource,
    BadWiring,
    Recursion,
    MissingBody,
    NotRunnable,
    AssumedCycle,
    Overridden,
    Stubbed,
    ProposedType,

    // Inputs and models
    NoInputs,
    StandInInputs,
    InputLeftOut,
    OutputLeftOut,
    UndrivenVariable,
    SharedGlobal,
    NeverCalled,
    LongArray,
    NotAModel,
    BadModel,
    NewerFormat,
    UnknownKey,
    BadValue,
    ManyValues,
    MissedEdge,
    IgnoredComment,
    BadConstraint,
    ConflictingConstraints,
    ImpossibleValue,
    ForbiddenBase,
    BadStrength,
    CannotExpress,
    SolverGaveUp,

    // Suites
    BadSuite,
    UnknownColumn,
    MissingColumn,
    BadCell,
    ForbiddenRow,
    NothingChecked,
    DrivenOutput,
    Contradicted,
    RuntimeError,

    // Rigs
    BadMap,
    BeyondRig,
    SurvivingState,
    BadLog,
    LeftoverFile,

    // Batches
    BadFolder,
    FolderInUse,
    DifferentShards,
    MissingShard,
    ChangedInput,
    EditedResult,
    Crashed,
    FailedTest,

    // Requirements
    BadRequirement,
    ConflictingAssumptions,
    BrokenAssumption,
    LapsedJustification,
    Finding,

    // Changed programs
    StaleModel,

    // Localizing
    BadFormula,
    WeakEvidence,
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    #[test]
    fn the_manual_explains_each_code_and_no_other() {
        let schema = schemars::schema_for!(super::Code);
        let codes = schema.as_value()["enum"].as_array().unwrap().iter().map(|code| code.as_str().unwrap());
        let rows = include_str!("../../docs/problems.md").lines().filter(|line| line.starts_with("| `"));
        let explained = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
        assert_eq!(explained.sorted().collect_vec(), codes.sorted().collect_vec());
    }
}
