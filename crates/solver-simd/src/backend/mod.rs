//! The instruction sets that the kernels are compiled for, and the choice among them at run time.

#![allow(unsafe_code)]

/// Writes methods of a vector type, each from the expression for the register that it returns.
macro_rules! operations {
    ($(fn $method:ident $parameters:tt => $register:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $method $parameters -> Self {
            // SAFETY: see the vector type.
            Self(unsafe { $register })
        }
    )*};
}

/// Declares that a vector type is a register of plain bits, so that safe code may cast it.
macro_rules! plain_bits {
    ($vector:ty) => {
        // SAFETY: the type has no padding, and any bits are a value of it.
        unsafe impl bytemuck::Zeroable for $vector {}
        // SAFETY: likewise.
        unsafe impl bytemuck::Pod for $vector {}
    };
}

/// The two kernels on these vector types, compiled for some x86 features, if this CPU has them all.
#[cfg(target_arch = "x86_64")]
macro_rules! backend_if_detected {
    ($plane:ty, $box_lanes:ty, $($feature:tt),*) => {{
        use crate::block::{self, Kernel, Scratch, Settled, Step};
        use crate::single::{self, Frames, Pause, Stack, Start};
        use crate::{node::Node, origin::Origin, task::Pending};
        use {crate::subsets::{Allowed, Root}, crate::task::Effort, sudoku_core::Stop};

        #[target_feature($(enable = $feature),*)]
        fn step(work: Step, scratch: &mut Scratch) -> Settled {
            block::step::<$plane>(work, scratch)
        }

        #[target_feature($(enable = $feature),*)]
        fn search<const ADAPTS: bool>(start: &Start, frames: &mut Frames, progress: &mut Effort) -> Result<Pause, Stop> {
            single::search::<$box_lanes, ADAPTS>(start, frames, progress)
        }

        #[target_feature($(enable = $feature),*)]
        fn subsets(root: &Root) -> Option<Allowed> {
            crate::subsets::strike_at_root::<$box_lanes>(root)
        }

        #[target_feature($(enable = $feature),*)]
        fn load(origin: &Origin, nodes: &[Pending<Node>], stack: &mut Stack) {
            crate::origin::load::<$box_lanes>(origin, nodes, stack)
        }

        ($(is_x86_feature_detected!($feature))&&*).then_some(Backend {
            block: Kernel {
                words: <$plane>::WORDS,
                // SAFETY: the features were detected above.
                step: |work, scratch| unsafe { step(work, scratch) },
            },
            // SAFETY: likewise.
            single: |start, frames, progress| unsafe { search::<false>(start, frames, progress) },
            // SAFETY: likewise.
            adaptive: |start, frames, progress| unsafe { search::<true>(start, frames, progress) },
            // SAFETY: likewise.
            subsets: |root| unsafe { subsets(root) },
            // SAFETY: likewise.
            load: |origin, nodes, stack| unsafe { load(origin, nodes, stack) },
        })
    }};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod pair;
mod portable;
#[cfg(test)]
mod tests;

use crate::{block, origin, single, subsets};

/// The two kernels on one instruction set. Holding a `Backend` proves that the CPU supports it.
#[derive(Clone, Copy)]
pub struct Backend {
    pub block: block::Kernel,
    pub single: single::SingleKernel,
    /// The single kernel for pencil marks.
    pub adaptive: single::SingleKernel,
    pub subsets: subsets::SubsetKernel,
    pub load: origin::LoadKernel,
}

/// Every backend by name, fastest first, with `None` where this CPU lacks it.
pub fn all() -> [(&'static str, Option<Backend>); 4] {
    #[allow(unused_variables, reason = "a target shadows the ones that it has")]
    let (avx512, avx2, neon) = (None::<Backend>, None::<Backend>, None::<Backend>);
    #[cfg(target_arch = "x86_64")]
    let (avx512, avx2) = (avx512::detect(), avx2::detect());
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    let neon = Some(neon::BACKEND);
    [
        ("avx512", avx512),
        ("avx2", avx2),
        ("neon", neon),
        ("portable", Some(portable::BACKEND)),
    ]
}
