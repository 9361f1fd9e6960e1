//! Enums whose values have names in input and output.

/// A name that no value of an enum has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}, but found `{found}`", .expected.join(", "))]
pub struct UnknownName {
    /// The text that was parsed.
    pub found: String,
    /// The names of the values.
    pub expected: &'static [&'static str],
}

/// Declares an enum with a name for each value, and gives it `ALL`, `name`, `Display` and `FromStr`.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$doc:meta])* $value:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $type {
            $($(#[$doc])* $value,)*
        }

        impl $type {
            /// Every value, in ascending order.
            pub const ALL: &[$type] = &[$($type::$value),*];

            /// The name that it is displayed as, and parsed from in either case.
            #[inline]
            pub fn name(self) -> &'static str {
                match self {
                    $($type::$value => $name,)*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<$type, Self::Err> {
                let value = $type::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(text));
                let expected = &[$($name),*];
                value.copied().ok_or_else(|| Self::Err { found: text.into(), expected })
            }
        }
    };
}
