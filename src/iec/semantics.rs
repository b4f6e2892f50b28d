//! The points on which PLC runtimes differ. Each default is the first choice listed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the simulator behaves where PLC runtimes differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Semantics {
    pub falling_edge: FallingEdge,
    pub timer_expiry: TimerExpiry,
    pub counter_limit: CounterLimit,
    pub rounding: Rounding,
    pub real_overflow: RealOverflow,
    pub arithmetic: Arithmetic,
    pub real_constants: RealConstants,
    pub block_order: BlockOrder,
    pub sfc_order: SfcOrder,
    pub sfc_action_end: SfcActionEnd,
}

macro_rules! choice {
    ($(#[$about:meta])* $name:ident { $($variants:tt)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($variants)* }
    };
}

choice! {
    /// F_TRIG, and falling-edge pins, contacts and coils, whose input is FALSE at their first call.
    FallingEdge { #[default] FiresAtStart, SilentAtStart }
}

choice! {
    /// The first call in which a timer can expire. It matters when PT is zero.
    TimerExpiry { #[default] NextCall, SameCall }
}

choice! {
    /// Where counters stop: at the ends of their type, or at PV and 0.
    CounterLimit { #[default] Type, Preset }
}

choice! {
    /// How a REAL becomes an integer.
    Rounding { #[default] TiesToEven, TiesAway, Truncate }
}

choice! {
    /// A REAL that does not fit the integer type that it is converted to.
    RealOverflow { #[default] Fail, Wrap }
}

choice! {
    /// The width of integer results within an ST expression: that of the operands, or at least 32 bits.
    Arithmetic { #[default] Declared, Wide }
}

choice! {
    /// Whether `0.1` is first rounded to a REAL when ST or IL adds, subtracts, multiplies or divides a REAL by it.
    RealConstants { #[default] Exact, Rounded }
}

choice! {
    /// The order of FBD and LD outputs that have no execution order.
    BlockOrder { #[default] Position, Document }
}

choice! {
    /// What a scan of a chart does first.
    SfcOrder { #[default] TransitionsFirst, ActionsFirst }
}

choice! {
    /// Whether an action's body runs once more after the action ends.
    SfcActionEnd { #[default] AtOnce, FinalScan }
}
