//! Seeded property tests of the reader.

mod accounting;
mod answers;
mod checked;
mod choices;
mod damage;
mod encodings;
mod json;
mod layouts;
mod other_boards;
mod own_rules;
mod passed_over;
mod reading;
mod rows;
mod sizes;
#[path = "../../../../tests/support/mod.rs"]
mod support;
mod tables;
mod variant_layouts;
mod variant_text;
