//! Runs the binary as a user does, each test in a scratch folder with a copy of `fixtures/`.

mod acts;
mod bad_input;
mod batch;
mod budgets;
mod check;
mod coverage;
mod diff;
mod explain;
mod export;
mod extend;
mod frame;
mod generate;
mod inspect;
mod localize;
mod logic;
mod model;
mod mutate;
mod page;
mod record;
mod relations;
mod run;
mod schema;
mod structure;
mod stubs;
mod support;
mod update;
