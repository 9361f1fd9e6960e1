//! Quick random draws for an isomorph.

/// Every order of nine lines that keeps each three together. A table is faster than eight swaps.
pub(super) static CLASSIC_ORDERS: [[u8; 9]; 1296] = {
    const THREES: [[u8; 3]; 6] = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let (mut orders, mut slot) = ([[0; 9]; 1296], 0);
    while slot < 9 * 1296 {
        // The digits of the code in base 6 order each group, and then the groups.
        let (code, group, place) = (slot / 9, slot % 9 / 3, slot % 3);
        let within = THREES[code / 6usize.pow(group as u32) % 6][place];
        orders[code][slot % 9] = 3 * THREES[code / 216][group] + within;
        slot += 1;
    }
    orders
};

/// Numbers from SplitMix64, by Steele, Lea and Flood. Each serves for several draws, which take its
/// leading digits in the bases that they need.
pub(super) struct SplitMix {
    state: u64,
    fraction: u64,
    /// The product of the bounds drawn from `fraction` so far.
    used: u64,
}

impl SplitMix {
    /// All the symmetries of a 9x9 fit in this, and the bias stays under one part in a million.
    const MAX_USED: u64 = 1 << 42;

    #[inline(always)]
    pub fn new([seed, index, copy]: [u64; 3]) -> SplitMix {
        let state = mix(mix(seed) ^ index) ^ copy;
        SplitMix {
            state,
            fraction: mix(state),
            used: 1,
        }
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        self.used *= bound as u64;
        if self.used > SplitMix::MAX_USED {
            self.state = mix(!self.state);
            (self.fraction, self.used) = (mix(self.state), bound as u64);
        }
        let product = u128::from(self.fraction) * bound as u128;
        self.fraction = product as u64;
        (product >> 64) as usize
    }

    #[inline(always)]
    pub fn shuffle(&mut self, items: &mut [u8]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[inline(always)]
fn mix(state: u64) -> u64 {
    let mixed = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
