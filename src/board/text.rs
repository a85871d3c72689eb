//! The homework's picture of a board.

use super::Square;
use super::rules::is_snake;

/// Three lines with no final newline: the squares, their tens digits and their units digits.
pub fn picture(position: Square, length: Square, k: u64) -> String {
    let digit = |number: Square| char::from(b'0' + (number % 10) as u8);
    let mut text = String::with_capacity(picture_bytes(length));
    text.extend((1..=length).map(|square| match square {
        _ if square == position => 'f',
        _ if is_snake(square, k) => 's',
        _ => '.',
    }));
    text.push('\n');
    text.extend((1..=length).map(|square| digit(square / 10)));
    text.push('\n');
    text.extend((1..=length).map(digit));
    text
}

/// The size of a picture once it is printed.
pub fn picture_bytes(length: Square) -> usize {
    3 * (length as usize + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_piece_hides_a_snake() {
        assert_eq!(picture(16, 16, 4), "...s...s...s...f\n0000000001111111\n1234567890123456");
    }
}
