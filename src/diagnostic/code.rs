//! The kinds of problem. Their kebab-case names are shown to users and promised to scripts.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    // Files and options
    CannotRead,
    CannotWrite,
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
    InputLeftOut,
    OutputLeftOut,
    UndrivenVariable,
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
    EmptyProperty,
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
