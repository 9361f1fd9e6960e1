//! Order, stopping, bounded run-ahead and panics.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::sleep;
use std::time::Duration;

use sudoku_pipeline::{Background, run, run_in_pieces};

#[test]
fn results_keep_their_order_when_some_items_are_slow() {
    let worker = || {
        |number: u64| {
            sleep(Duration::from_micros(
                u64::from(number.is_multiple_of(97)) * 2000,
            ));
            number * 2
        }
    };
    for threads in [1, 2, 7] {
        let results = Background::start(Some(threads), (0..1000).peekable(), worker).unwrap();
        assert!(results.eq((0..1000).map(|number| number * 2)));
    }
}

#[test]
fn a_failed_delivery_stops_an_endless_source_close_behind_it() {
    let taken = AtomicU64::new(0);
    let worker = || {
        |number: u64| {
            sleep(Duration::from_millis(u64::from(number == 0) * 100));
            taken.fetch_add(1, Ordering::Relaxed);
            number
        }
    };
    assert_eq!(run(Some(3), (0..).peekable(), worker, Err), Err(0));
    assert!(taken.into_inner() < 200);
}

#[test]
fn few_large_results_wait_behind_a_slow_one() {
    let taken = AtomicU64::new(0);
    let worker = || {
        |number: u64, _: &dyn Fn(u64) -> bool| {
            sleep(Duration::from_millis(u64::from(number == 0) * 100));
            taken.fetch_add(1, Ordering::Relaxed);
            number
        }
    };
    let megabyte = |_: &u64| 1 << 20;
    let result = run_in_pieces(Some(3), (0..).peekable(), worker, megabyte, Err);
    assert_eq!(result, Err(0));
    assert!(taken.into_inner() < 25);
}

#[test]
#[should_panic]
fn a_panic_in_a_worker_reaches_the_reader() {
    let worker = || |number: u64| assert_ne!(number, 5);
    let results = Background::start(Some(3), (0..).peekable(), worker).unwrap();
    results.for_each(drop);
}
