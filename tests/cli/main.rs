//! Runs the binary as a user does, each test in a scratch folder with a copy of `fixtures/`.

mod acts;
mod bad_input;
mod budgets;
mod coverage;
mod extend;
mod frame;
mod generate;
mod inspect;
mod localize;
mod logic;
mod model;
mod mutate;
mod record;
mod run;
mod schema;
mod structure;
mod stubs;
mod support;
