//! Every operation of every back end against the portable one, and the maps against their tables.

use std::array::from_fn;

use bytemuck::{bytes_of, pod_read_unaligned};
use proptest::prelude::*;

use super::maps::{Alias, Columns, Exceptions, Map, Sieve};
use super::pair::Pair;
use super::*;

/// The kernel's result on each level, and on the forms of a level that this CPU would not pick.
fn on_every_back_end<K: Kernel + Copy>(kernel: K) -> Vec<(&'static str, K::Output)> {
    let mut results = Vec::from_iter(Level::available().map(|it| (it.name(), it.run(kernel))));
    results.push(("a pair", kernel.run::<Pair<wide::u8x16>>()));
    #[cfg(target_arch = "x86_64")]
    if avx512::is_supported() {
        results.push(("avx512 without VBMI", avx512::run_with::<false, K>(kernel)));
    }
    results
}

/// Each operation's result on these operands, vector by vector.
#[derive(Clone, Copy)]
struct Operations<'a>(&'a [[u8; WIDEST]; 2], &'a [u8; 256]);

impl Kernel for Operations<'_> {
    type Output = Vec<Vec<u8>>;

    fn run<V: Vector>(self) -> Self::Output {
        let table = &V::table(self.1);
        let mut results = vec![];
        for at in (0..WIDEST).step_by(V::BYTES) {
            let [a, b] = self.0.map(|bytes| pod_read_unaligned::<V>(&bytes[at..][..V::BYTES]));
            let mut flags = V::zeroed();
            for (lane, flag) in flags.lanes_mut().iter_mut().enumerate() {
                *flag = (a.at_most(b).bits() >> lane) as u8 & 1;
            }
            let vectors = [
                [a.and(b), a.and_not(b), a.or(b), a.xor(b)].as_slice(),
                &[a.at_most(b).select(a, b), a.exceeds_i16(b).select_i16(a, b), flags],
                &[a.wrapping_sub(b), a.saturating_add(b), a.saturating_sub(b), a.average(b)],
                &[a.equals(b), a.at_most(b), a.exceeds_i8(b), a.shift_right::<3>()],
                &[
                    a.saturating_add_i16(b),
                    a.wrapping_mul_i16(b),
                    a.and(V::splat(i16::MAX)).scaled_product_i16(b.and(V::splat(i16::MAX))),
                ],
                &[a.equals_i16(b), a.exceeds_i16(b), a.wrapping_add_u64(b)],
                &[a.shift_left_u64::<17>(), a.shift_right_u64::<41>()],
                &[
                    a.and(V::splat(15u8)).look_up::<1>(table),
                    a.and(V::splat(31u8)).look_up::<2>(table),
                ],
                &[
                    a.and(V::splat(63u8)).look_up::<4>(table),
                    a.and(V::splat(127u8)).look_up::<8>(table),
                ],
                &[a.look_up::<16>(table), a.and(V::splat(127u8)).look_up_column(table)],
            ]
            .concat();
            results.resize(vectors.len(), vec![]);
            results.iter_mut().zip(&vectors).for_each(|(all, more)| all.extend(bytes_of(more)));
        }
        results
    }
}

fn written_out<V: Vector>(map: &impl Map<V>, length: usize) -> Vec<u8> {
    let bytes: [u8; 256] = from_fn(|byte| byte as u8);
    let vectors =
        Vec::from_iter(bytes.chunks(V::BYTES).map(|it| map.apply(pod_read_unaligned(it))));
    bytemuck::cast_slice(&vectors)[..length].to_vec()
}

#[derive(Clone, Copy)]
struct Maps<'a> {
    sieved: &'a [u8],
    columns: &'a Columns,
}

impl Kernel for Maps<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        let Self { sieved, columns } = self;
        let past_the_rows = V::splat(200u8).look_up_column(&V::table(&[1; 256]));
        assert!(!V::BY_SHUFFLES || bytes_of(&past_the_rows).iter().all(|&entry| entry == 0));
        assert_eq!(written_out(&Sieve::<V, 1>::new(&sieved[..128]).unwrap(), 128), sieved[..128]);
        assert_eq!(written_out(&Sieve::<V, 2>::new(sieved).unwrap(), 256), sieved);
        assert!(Sieve::<V, 1>::new(&[0, 1, 1]).is_none());
        let aliased = match columns.rows() {
            1 => written_out(&Alias::<V, 1>::new(columns), 256),
            _ => written_out(&Alias::<V, 2>::new(columns), 256),
        };
        assert_eq!(aliased, Vec::from_iter((0..=255).map(|byte| columns.entry(byte))));
    }
}

#[derive(Clone, Copy)]
struct InThreeWays<'a>(&'a [u8]);

impl Kernel for InThreeWays<'_> {
    type Output = Option<Vec<u8>>;

    fn run<V: Vector>(self) -> Self::Output {
        Exceptions::<V>::new(self.0).map(|map| written_out(&map, self.0.len()))
    }
}

proptest! {
    #[test]
    fn every_back_end_matches_the_portable_one(
        operands in prop::array::uniform2(prop::array::uniform(prop_oneof![
            any::<u8>(),
            prop::sample::select(&[0, 127, 128, 255]),
        ])),
        table in prop::array::uniform(any::<u8>()),
    ) {
        let expected = portable::run(Operations(&operands, &table));
        for (name, results) in on_every_back_end(Operations(&operands, &table)) {
            prop_assert_eq!(&results, &expected, "{}", name);
        }
    }

    #[test]
    fn exceptions_are_their_table_if_the_ways_suffice(
        changed in prop::collection::vec((0..128usize, any::<u8>()), 0..40),
    ) {
        let mut entries = Vec::from_iter(0..128);
        changed.into_iter().for_each(|(byte, entry)| entries[byte] = entry);
        let in_column = |column| (column..128).step_by(ROW).filter(|&at| entries[at] != at as u8).count();
        let expected = (0..ROW).all(|column| in_column(column) <= 3).then_some(&entries);
        for (name, written) in on_every_back_end(InThreeWays(&entries)) {
            prop_assert_eq!(written.as_ref(), expected, "{}", name);
        }
    }

    #[test]
    fn the_maps_are_their_tables(
        kept in prop::collection::vec(any::<bool>(), 256),
        values in (1..=32u8).prop_flat_map(|kinds| prop::collection::vec(0..kinds, 256)),
    ) {
        let sieved = &Vec::from_iter((0..=255).zip(kept).map(|(byte, kept)| byte * u8::from(kept)));
        let mut values = values;
        values.sort();
        let counts = values.chunk_by(u8::eq).map(|same| (same[0], same.len()));
        let columns = &Columns::new(counts.collect());
        let mut entries = Vec::from_iter((0..=255).map(|byte| columns.entry(byte)));
        entries.sort();
        prop_assert_eq!(entries, values);
        on_every_back_end(Maps { sieved, columns });
    }
}
