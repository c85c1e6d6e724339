//! Binary files are opened whole, or refused with the reason.

use wickmoor_base::envelope::{Envelope, EnvelopeError};

const NOTE: Envelope = Envelope { signature: *b"WICKNOTE", version: 2, name: "note" };

#[test]
fn an_earlier_format_opens_and_says_which_it_is() {
    let contents = NOTE.open(&Envelope { version: 1, ..NOTE }.seal(&"Hello")).unwrap();
    assert_eq!(contents.version, 1);
    assert_eq!(contents.decode::<String>().unwrap(), "Hello");
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    let file = NOTE.seal(&"Hello");
    for length in 0..file.len() {
        assert_eq!(NOTE.open(&file[..length]).unwrap_err(), EnvelopeError::Truncated("note"), "{length}");
    }
}

#[test]
fn a_change_to_any_byte_is_noticed() {
    let file = NOTE.seal(&"Hello");
    for offset in 0..file.len() {
        let mut altered = file.clone();
        altered[offset] ^= 0x10;
        let reason = match offset {
            0..8 => "not a Wickmoor note",
            8..12 => "from a newer Wickmoor",
            _ => "altered",
        };
        let error = NOTE.open(&altered).unwrap_err();
        assert!(error.to_string().contains(reason), "byte {offset}: {error}");
    }
}
