//! The elementary types of IEC 61131-3.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Elementary {
    Bool,
    Sint,
    Int,
    Dint,
    Lint,
    Usint,
    Uint,
    Udint,
    Ulint,
    Byte,
    Word,
    Dword,
    Lword,
    Real,
    Lreal,
    Time,
    Ltime,
    Date,
    Ldate,
    Tod,
    Ltod,
    Dt,
    Ldt,
    String,
    Wstring,
    Char,
    Wchar,
}

/// Types of one class differ only in width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Bool,
    Signed,
    Unsigned,
    Bits,
    Real,
    Duration,
    Date,
    TimeOfDay,
    DateAndTime,
    Text,
}

/// In the order of the enumeration. Times are held as 64-bit nanoseconds; text has the width of a character.
const TABLE: [(Elementary, &str, Class, u32); 27] = [
    (Elementary::Bool, "BOOL", Class::Bool, 1),
    (Elementary::Sint, "SINT", Class::Signed, 8),
    (Elementary::Int, "INT", Class::Signed, 16),
    (Elementary::Dint, "DINT", Class::Signed, 32),
    (Elementary::Lint, "LINT", Class::Signed, 64),
    (Elementary::Usint, "USINT", Class::Unsigned, 8),
    (Elementary::Uint, "UINT", Class::Unsigned, 16),
    (Elementary::Udint, "UDINT", Class::Unsigned, 32),
    (Elementary::Ulint, "ULINT", Class::Unsigned, 64),
    (Elementary::Byte, "BYTE", Class::Bits, 8),
    (Elementary::Word, "WORD", Class::Bits, 16),
    (Elementary::Dword, "DWORD", Class::Bits, 32),
    (Elementary::Lword, "LWORD", Class::Bits, 64),
    (Elementary::Real, "REAL", Class::Real, 32),
    (Elementary::Lreal, "LREAL", Class::Real, 64),
    (Elementary::Time, "TIME", Class::Duration, 64),
    (Elementary::Ltime, "LTIME", Class::Duration, 64),
    (Elementary::Date, "DATE", Class::Date, 64),
    (Elementary::Ldate, "LDATE", Class::Date, 64),
    (Elementary::Tod, "TOD", Class::TimeOfDay, 64),
    (Elementary::Ltod, "LTOD", Class::TimeOfDay, 64),
    (Elementary::Dt, "DT", Class::DateAndTime, 64),
    (Elementary::Ldt, "LDT", Class::DateAndTime, 64),
    (Elementary::String, "STRING", Class::Text, 8),
    (Elementary::Wstring, "WSTRING", Class::Text, 16),
    (Elementary::Char, "CHAR", Class::Text, 8),
    (Elementary::Wchar, "WCHAR", Class::Text, 16),
];

const ALIASES: [(Elementary, &str); 5] = [
    (Elementary::Tod, "TIME_OF_DAY"),
    (Elementary::Ltod, "LTIME_OF_DAY"),
    (Elementary::Dt, "DATE_AND_TIME"),
    (Elementary::Ldt, "LDATE_AND_TIME"),
    (Elementary::Bool, "BIT"),
];

impl Elementary {
    /// In any letter case. The safe types of PLCopen Safety, such as `SAFEBOOL`, count as their plain twins.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = match name.split_at_checked(4) {
            Some((prefix, rest)) if prefix.eq_ignore_ascii_case("SAFE") => rest,
            _ => name,
        };
        let mut names = TABLE.iter().map(|row| (row.0, row.1)).chain(ALIASES);
        names.find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(ty, _)| ty)
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|&(ty, ..)| ty)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn class(self) -> Class {
        TABLE[self as usize].2
    }

    pub fn bits(self) -> u32 {
        TABLE[self as usize].3
    }

    /// Integers and bit strings, but not BOOL.
    pub fn is_integral(self) -> bool {
        self.range().is_some()
    }

    /// The least and greatest value of an integer or a bit string.
    pub fn range(self) -> Option<(i128, i128)> {
        let count = 1i128 << self.bits();
        match self.class() {
            Class::Signed => Some((-count / 2, count / 2 - 1)),
            Class::Unsigned | Class::Bits => Some((0, count - 1)),
            _ => None,
        }
    }

    /// Keeps the low bits of a number, as an integer of this type does.
    pub fn wrap(self, number: i128) -> i128 {
        self.range().map_or(number, |(low, high)| (number.wrapping_sub(low) & (high - low)) + low)
    }
}

impl std::fmt::Display for Elementary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
