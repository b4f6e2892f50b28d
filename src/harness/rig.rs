//! What a rig needs to know of a port: how it starts, who writes it, and whether the rig can see it.

use super::{Port, Subject};
use crate::iec::Value;
use crate::project::Type;

impl Port {
    /// The path of the word of which it is a bit, and the number of that bit.
    pub fn bit(&self) -> Option<(&str, u32)> {
        let (word, index) = self.path.rsplit_once('.').filter(|_| !self.path.starts_with('%'))?;
        Some((word, index.parse().ok()?))
    }

    /// Zero for anything but an integer or a bit string.
    pub fn width(&self) -> u32 {
        if self.ty.range().is_some() { self.ty.base().bits() } else { 0 }
    }
}

impl Subject {
    /// Its value when a test starts.
    pub fn initial(&self, port: &Port) -> Value {
        let of = |path: &str| {
            let declared = self.find(path)?.declared;
            let Type::Scalar(scalar) = &declared.ty else { return None };
            declared.value(scalar).ok()
        };
        match port.bit().and_then(|(word, index)| Some((of(word)?, index))) {
            Some((Value::Int(word), index)) => Value::Bool(word >> index & 1 == 1),
            _ => of(&port.path).unwrap_or_else(|| port.ty.default_value()),
        }
    }

    /// Whether the program may write it: it is an output, or no input.
    pub fn may_write(&self, port: &Port) -> bool {
        let is_among = |signals: &[crate::interface::Signal]| {
            port.lineage().any(|path| signals.iter().any(|signal| signal.path == path))
        };
        is_among(&self.interface.outputs) || !(is_among(&self.interface.inputs) || self.drives(port))
    }

    /// Those that the rig can read. A word gives way to its bits, if it can read only some.
    pub(super) fn observable(&self, ports: Vec<Port>) -> Vec<Port> {
        let rig = &self.settings.rig;
        let parts = |port: Port| {
            if rig.observes(&port.path) {
                return vec![port];
            }
            let bits = (0..port.width()).map(|index| format!("{}.{index}", port.path));
            bits.filter(|bit| rig.observes(bit)).filter_map(|bit| self.port(&bit).ok()).collect()
        };
        ports.into_iter().flat_map(parts).collect()
    }
}
