//! The file's keys, as written. The JSON Schema is made from these types and their comments.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::Range;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::cover::{MAX_LEVELS, MAX_STRENGTH};
use crate::iec::Semantics;
use crate::model::Drive;

/// The input space of a test. With a program, it states only what differs from the derived model.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "plctest model")]
pub struct Document {
    /// The version of this format.
    #[schemars(range(min = 1, max = super::FORMAT))]
    pub format: Option<At<i64>>,
    /// The name of the system under test.
    pub name: Option<String>,
    /// How many parameters are combined, unless the command line says.
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub strength: Option<At<usize>>,
    /// The most values that a range is reduced to.
    #[schemars(range(min = 1, max = MAX_LEVELS))]
    pub max_values: Option<At<usize>>,
    /// ST expressions that every row must satisfy.
    pub constraints: Option<Vec<At<String>>>,
    pub program: Option<Keys<Program>>,
    /// Types in ST, by variable: for those that the program lacks, or that need another type.
    pub declare: Option<Table<At<String>>>,
    pub tolerance: Option<Keys<Tolerances>>,
    pub semantics: Option<Keys<Semantics>>,
    pub rig: Option<Keys<super::rig::Rig>>,
    /// What the program's surroundings keep to, as ST expressions by name.
    pub assumptions: Option<Table<At<String>>>,
    /// What must hold after every scan, as ST expressions by name.
    pub properties: Option<Table<At<String>>>,
    /// What must hold between two runs, by name.
    pub relations: Option<Table<Keys<super::relation::Relation>>>,
    /// Why a finding, a coverage gap or a surviving mutant is accepted, by its id.
    pub justifications: Option<Table<At<String>>>,
    /// The inputs, by name.
    pub parameters: Option<Table<Keys<Parameter>>>,
    /// For a model without a program: results, which seed rows may state. They are not combined.
    pub outputs: Option<Table<Keys<Parameter>>>,
    pub groups: Option<Vec<Keys<Group>>>,
    /// Rows that the suite must hold, as values by parameter. The other parameters are filled in.
    pub seeds: Option<Vec<At<Table<At<Plain>>>>>,
    /// Digests of what `plctest model` derived, by input. `--update` refreshes only the lines that still match.
    pub derived: Option<Table<String>>,
}

/// How the program is tested.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Program {
    /// The POU under test, unless the command line names one.
    pub pou: Option<At<String>>,
    /// The scan cycle, such as "100ms".
    pub cycle: Option<At<String>>,
    /// Variables that the tests drive, beyond the POU's own inputs.
    pub add_inputs: Option<Vec<At<String>>>,
    /// Inputs that the tests leave alone.
    pub remove_inputs: Option<Vec<At<String>>>,
    /// Variables that the tests check, beyond the POU's own outputs.
    pub add_outputs: Option<Vec<At<String>>>,
    /// Outputs that the tests do not check.
    pub remove_outputs: Option<Vec<At<String>>>,
    /// Block types that are not run. Their outputs become inputs of the test.
    pub stub: Option<Vec<At<String>>>,
}

/// How far a REAL output may be from its expected value. Either bound suffices; a missing one is 0.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tolerances {
    #[schemars(range(min = 0))]
    pub absolute: Option<At<f64>>,
    /// As a share of the expected value.
    #[schemars(range(min = 0))]
    pub relative: Option<At<f64>>,
    /// For single outputs, by name.
    pub outputs: Option<Table<Keys<Tolerance>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    /// In milliseconds for a time.
    #[schemars(range(min = 0))]
    pub absolute: Option<At<f64>>,
    /// As a share of the expected value.
    #[schemars(range(min = 0))]
    pub relative: Option<At<f64>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Parameter {
    /// An IEC type in ST, or `boolean`, `integer`, `number` or `enum`. By default the program's, or else
    /// the one that fits the values.
    #[serde(rename = "type")]
    pub ty: Option<At<String>>,
    /// All of these are tested.
    #[schemars(length(min = 1, max = MAX_LEVELS))]
    pub values: Option<At<Vec<Item>>>,
    /// The least and the greatest value. A few values stand for the range.
    #[schemars(length(equal = 2))]
    pub range: Option<At<Vec<At<Plain>>>>,
    /// The usual value, for base choice. Of a list, the first is used.
    pub base: Option<At<PlainOr<Vec<At<Plain>>>>>,
    /// Values outside the valid ones, for negative tests.
    pub invalid: Option<Vec<Item>>,
    /// The most values that its range is reduced to.
    #[schemars(range(min = 1, max = MAX_LEVELS))]
    pub max_values: Option<At<usize>>,
    /// Whether it is combined with the others. By default it is, unless it reaches no output of the program.
    pub combine: Option<bool>,
    /// When a test of several steps writes it. By default `always`, unless the program writes it too.
    pub drive: Option<Drive>,
    /// Such as "km/h", for the reader. No value is scaled by it.
    pub unit: Option<String>,
}

pub type Item = At<PlainOr<Keys<Detailed>>>;

/// A value with PICT's extras.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Detailed {
    pub value: At<Plain>,
    /// Other names for the same value.
    pub aliases: Option<Vec<String>>,
    /// How much it is preferred where any value would do.
    pub weight: Option<u32>,
}

/// Parameters that are combined at a strength of their own.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: Option<String>,
    /// A word stands for all its bits.
    pub parameters: At<Vec<At<String>>>,
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub strength: Option<usize>,
}

/// A value. Times, dates and the values of enumerations are ST literals in quotes, such as "T#5s".
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, `true`, `false`, or text in quotes such as \"T#5s\"")]
#[schemars(rename = "Value")]
pub enum Plain {
    Bool(bool),
    Whole(i64),
    Real(f64),
    Text(String),
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub enum PlainOr<T> {
    Plain(Plain),
    Other(T),
}

/// By hand, since an untagged enum would lose the places and the errors of what is within `T`.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for PlainOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Either(PhantomData))
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
    type Value = PlainOr<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(PlainOr::Plain(Plain::Bool(truth)))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(PlainOr::Plain(Plain::Whole(number)))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        Ok(PlainOr::Plain(Plain::Real(number)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(PlainOr::Plain(Plain::Text(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(items)).map(PlainOr::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(entries)).map(PlainOr::Other)
    }
}

// A structure that must be written as a table. Serde alone would fill its fields from a list too.
#[derive(Default, JsonSchema)]
#[schemars(transparent)]
pub struct Keys<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Keys<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(OnlyTable(PhantomData))
    }
}

struct OnlyTable<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for OnlyTable<T> {
    type Value = Keys<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a table of keys and values")
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(entries)).map(Keys)
    }
}

// Keys that the user chooses, in the order of the file.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, bound = "T: JsonSchema")]
pub struct Table<T>(#[schemars(with = "std::collections::BTreeMap<String, T>")] IndexMap<At<String>, T>);

pub fn entries<T>(table: &Option<Table<T>>) -> impl Iterator<Item = (&At<String>, &T)> {
    table.iter().flat_map(Table::iter)
}

impl<T> Table<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&At<String>, &T)> {
        self.0.iter()
    }
}

/// A value with its place in the file.
#[derive(PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct At<T>(serde_spanned::Spanned<T>);

impl<T> At<T> {
    pub fn range(&self) -> Range<usize> {
        self.0.span()
    }
}

impl<T> std::ops::Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_ref()
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        T::inline_schema()
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}
