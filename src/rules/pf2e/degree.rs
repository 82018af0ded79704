//! The four degrees of success.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Degree {
    CriticalFailure,
    Failure,
    Success,
    CriticalSuccess,
}

impl Degree {
    const ALL: [Self; 4] =
        [Self::CriticalFailure, Self::Failure, Self::Success, Self::CriticalSuccess];

    pub fn of_margin(margin: i64) -> Self {
        match margin {
            10.. => Self::CriticalSuccess,
            0.. => Self::Success,
            -9.. => Self::Failure,
            _ => Self::CriticalFailure,
        }
    }

    pub fn of_roll(face: i64, margin: i64) -> Self {
        let at = Self::of_margin(margin) as usize;
        Self::ALL[match face {
            20 => (at + 1).min(Self::ALL.len() - 1),
            1 => at.saturating_sub(1),
            _ => at,
        }]
    }

    pub fn succeeded(self) -> bool {
        self >= Self::Success
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CriticalFailure => "Critical failure",
            Self::Failure => "Failure",
            Self::Success => "Success",
            Self::CriticalSuccess => "Critical success",
        }
    }
}
