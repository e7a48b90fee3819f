//! The names of a table's parts. Left is +y, and the foot is +x.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

macro_rules! parts {
    ($(#[$doc:meta])* $name:ident { $($(#[$part_doc:meta])* $part:ident,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name {
            $($(#[$part_doc])* $part,)+
        }

        impl $name {
            /// Every one, in the order of `index`.
            pub const ALL: [Self; [$(Self::$part),+].len()] = [$(Self::$part),+];

            /// Its place in `ALL`.
            pub const fn index(self) -> usize {
                self as usize
            }

            /// As written in files.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }
    };
}

parts! {
    /// One of a pool table's six pockets.
    Pocket {
        /// At −x, +y.
        HeadLeft,
        /// At −x, −y.
        HeadRight,
        /// At +y.
        SideLeft,
        /// At −y.
        SideRight,
        /// At +x, +y.
        FootLeft,
        /// At +x, −y.
        FootRight,
    }
}

parts! {
    /// One of the table's four sides.
    Cushion {
        /// At −x.
        Head,
        /// At +x.
        Foot,
        /// At +y.
        Left,
        /// At −y.
        Right,
    }
}

parts! {
    /// One of the five pins: the red, and the four whites by the cushion that each is nearest.
    Pin {
        /// In the middle.
        Red,
        /// At −x.
        Head,
        /// At +x.
        Foot,
        /// At +y.
        Left,
        /// At −y.
        Right,
    }
}
