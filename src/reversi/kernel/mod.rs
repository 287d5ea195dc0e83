//! The innermost loops, once for each instruction set, and the choice among them.
//!
//! A kernel is a zero-sized token whose existence proves that the CPU has its
//! instructions. The search is generic over it, so the choice is made once.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod children;
mod lanes;
mod last_move;
mod last_three;
pub(crate) mod layers;
pub(super) mod lines;
mod portable;
mod rays;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::sync::OnceLock;

pub(crate) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

pub(crate) use last_three::{Ending, NO_MOVE};

use self::children::{BATCH, Children, Tolls};
use self::layers::{Head, Rows};
use super::board::Board;
use super::rules::Rules;
use super::square::{Bits, Square};
use crate::text::{joined, quoted};

pub(crate) trait Kernel: Copy + Send + Sync + 'static {
    /// Runs `body` compiled for this kernel's instructions.
    ///
    /// Target features belong to a function, not to a call tree, so every
    /// recursive stage wraps its body in this, as an `#[inline(always)]` closure,
    /// and marks what it calls `#[inline(always)]`.
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        self.call(
            (),
            (),
            (),
            (),
            (),
            #[inline(always)]
            move |(), (), (), (), ()| body(),
        )
    }

    /// `run` for the hottest stages: arguments travel in registers, where a closure's captures go through memory.
    fn call<A, B, C, D, E, R>(self, a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R;

    /// The empty squares on which the side to move would reverse something.
    fn moves(self, board: Board) -> Bits;

    /// The discs that a move on the empty `square` reverses.
    fn flips(self, board: Board, square: Square) -> Bits;

    /// Makes the lowest `BATCH` of `moves` and weighs them. `odd` is the quadrants with an odd number of empties.
    fn children(self, board: Board, moves: Bits, odd: Bits, tolls: &Tolls) -> Children;

    /// The least of `keys` that is at least `floor`. There must be one.
    fn least_from(self, keys: [u16; BATCH], floor: u16) -> u16;

    /// Solves a board whose only empties are `squares`, trying them in that order until a margin is above `alpha`.
    #[inline(always)]
    fn last_three(self, board: Board, alpha: i32, squares: [Square; 3], rules: Rules) -> Ending {
        last_three::solve(self, board, alpha, squares, rules)
    }

    /// The network's output: the rows summed and clipped, then the head's two layers.
    /// One rotation's rows are added as saturating bytes, which is one instruction a row.
    fn forward<R: Rows>(self, rows: &R, head: &Head) -> i32;

    /// `moves`, or the centre placements that the rules put first.
    #[inline(always)]
    fn legal_squares(self, board: Board, rules: Rules) -> Bits {
        match rules.placements(board) {
            0 => self.moves(board),
            placements => placements,
        }
    }

    /// `flips`, or nothing for a centre placement.
    #[inline(always)]
    fn legal_flips(self, board: Board, square: Square, rules: Rules) -> Bits {
        if rules.placements(board) == 0 { self.flips(board, square) } else { 0 }
    }
}

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KernelChoice {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Evaluates an expression that is generic over the kernel.
macro_rules! with_kernel {
    ($choice:expr, |$kernel:ident| $body:expr) => {
        match $choice {
            $crate::reversi::kernel::KernelChoice::Portable($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::reversi::kernel::KernelChoice::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::reversi::kernel::KernelChoice::Avx512($kernel) => $body,
        }
    };
}
pub(crate) use with_kernel;

impl KernelChoice {
    /// Slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let found = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        found.into_iter().flatten().collect()
    }

    /// The kernel that `REVERSES_CPU` names, or else the fastest.
    pub(crate) fn from_environment() -> Result<Self, String> {
        let available = Self::available();
        let name = std::env::var_os("REVERSES_CPU").unwrap_or_default();
        let name = name.to_string_lossy();
        let named = |choice: &&Self| name.is_empty() || name.eq_ignore_ascii_case(&choice.to_string());
        available.iter().rfind(named).copied().ok_or_else(|| {
            format!(
                "REVERSES_CPU is {}, which this CPU can't run; unset it or choose from: {}",
                quoted(&name),
                joined(&available, ", ")
            )
        })
    }

    /// `from_environment`, asked once. The command line reports a bad name before this is used.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: OnceLock<KernelChoice> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::from_environment().unwrap_or(Self::Portable(Portable)))
    }
}

impl Display for KernelChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        })
    }
}
