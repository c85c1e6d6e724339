//! Holds the prover to a search of every state of tiny generated quests.
//!
//! The search is the oracle. It shares nothing with the prover: it knows only the player's controls, and what the
//! rules show in public.
//!
//! | Module | Job |
//! |---|---|
//! | `controls` | All that a player can do next, as real inputs |
//! | `snapshot` | What tells one state from another |
//! | `oracle` | The search, forwards from a start and then backwards from the endings |
//! | `files` | A quest as text |
//! | `generator` | A tiny quest for each seed |
//! | `known` | Tests of the oracle, on quests whose answers are plain to see |
//! | `agreement` | The test of the prover against the oracle |

mod agreement;
mod controls;
mod files;
mod generator;
mod known;
mod oracle;
mod snapshot;
