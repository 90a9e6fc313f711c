//! The numbers that `tune` evolves, and their file.

use downrange_input::{
    InputError, Limits, check_format, read_document, sealed, show_number, unknown_name,
};

use super::Style;

macro_rules! gains {
    ($($(#[$about:meta])* $name:ident: $low:literal to $high:literal,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Gains { $($(#[$about])* pub(super) $name: f64,)* }

        impl Gains {
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];
            pub(super) const LIMITS: &[Limits] = &[$(Limits($low, $high)),*];

            /// In the order of [`Gains::NAMES`].
            pub fn values(&self) -> Vec<f64> {
                vec![$(self.$name),*]
            }

            pub(super) fn from_values(values: &[f64]) -> Self {
                let &[$($name),*] = values else { unreachable!("there is a value for each name") };
                Self { $($name),* }
            }
        }
    };
}

gains! {
    /// Stick for each degree of error, and for each degree a second of motion.
    pitch_p: 0.02 to 0.2,
    pitch_d: 0.005 to 0.08,
    roll_p: 0.01 to 0.1,
    roll_d: 0.001 to 0.03,
    heading_p: 0.005 to 0.06,
    heading_d: 0.001 to 0.03,
    /// The integral gain of those three loops, as a share of the proportional one each second.
    attitude_i: 0.01 to 1.0,
    /// Collective for each m/s of error.
    climb_p: 0.02 to 0.15,
    climb_i: 0.005 to 0.15,
    /// Acceleration for each m/s of error.
    speed_p: 0.3 to 1.5,
    speed_i: 0.001 to 0.2,
    /// Speed for each metre from the pad, close in.
    position_p: 0.15 to 1.5,
    most_tilt_deg: 10.0 to 45.0,
    cruise_m_s: 30.0 to 85.0,
    brake_m_s2: 1.0 to 8.0,
    descent_m_s: 3.0 to 20.0,
    /// How hard a descent is slowed before touching down.
    flare_m_s2: 0.3 to 5.0,
    /// The share of the best rate of climb that is counted on to clear what lies ahead.
    climb_share: 0.4 to 1.0,
    /// How far "ahead" is to the simple bot, and how far the stock bot aims along its route.
    look_ahead_s: 2.0 to 30.0,
}

const FORMAT: u32 = 1;

impl Gains {
    /// What `tune` found, with the same effort for each style.
    pub fn tuned(style: Style) -> Self {
        let text = match style {
            Style::Stock => include_str!("stock.toml"),
            Style::Simple => include_str!("simple.toml"),
        };
        Self::default().read(text).expect("the built-in gains are valid")
    }

    /// These gains, changed by those that a TOML text gives.
    pub fn read(&self, text: &str) -> Result<Self, InputError> {
        let entries = read_document(text)?;
        check_format(&entries, FORMAT)?;
        let mut values = self.values();
        for entry in entries.iter().filter(|entry| entry.key != "format") {
            let index = Self::NAMES.iter().position(|name| *name == entry.key);
            let unknown = || unknown_name("gain", &entry.key, Self::NAMES).at_line(entry.line);
            let index = index.ok_or_else(unknown)?;
            values[index] = entry.number(Self::LIMITS[index])?;
        }
        Ok(Self::from_values(&values))
    }

    pub fn write(&self) -> String {
        let lines = Self::NAMES.iter().zip(self.values());
        let lines = lines.map(|(name, value)| format!("{name} = {}\n", show_number(value)));
        sealed(&format!("format = {FORMAT}\n{}", lines.collect::<String>()))
    }
}
