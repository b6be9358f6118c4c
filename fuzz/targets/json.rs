#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mistc_fuzz::hold("json", bytes));
