"""Picks the wanted tags out of PGN text, passing over the moves and their comments (PGN standard, sections 5 to 8)."""

import numpy as np

from elocalc.reading.arrays import View

TAB, NEWLINE, RETURN, SPACE, QUOTE, PERCENT, SEMICOLON = 9, 10, 13, 32, 34, 37, 59
OPEN_TAG, BACKSLASH, CLOSE_TAG, OPEN_COMMENT, CLOSE_COMMENT = 91, 92, 93, 123, 125
ALL_BITS = 0xFFFFFFFFFFFFFFFF
MIXER = 0x100000001B3
SLOTS = 1024


class TagScanner:
    """Gives a row of tab-separated text for each game: its first line, a hash of all its tags, then the wanted ones.

    Those start with Event, White, Black and Result. A repeat of one of the first three starts a new game.
    """

    def __init__(self, wanted: list[bytes]) -> None:
        self.columns = len(wanted)
        self.name_hashes = np.zeros(SLOTS, np.uint64).data
        self.name_columns = np.zeros(SLOTS, np.int64).data
        for column, name in enumerate(wanted):
            hashed = 0
            for letter in name:
                hashed = add_letter(hashed, letter | SPACE)
            slot = hashed % SLOTS
            while self.name_hashes[slot]:
                slot = (slot + 1) % SLOTS
            self.name_hashes[slot], self.name_columns[slot] = hashed, column
        self.starts = np.zeros(self.columns, np.int64).data  # Of each value in `kept`.
        self.sizes = np.full(self.columns, -1, np.int64).data
        self.kept = np.zeros(0, np.uint8).data
        self.out = np.zeros(0, np.uint8).data
        self.kept_size = self.out_size = self.fingerprint = self.tags_in_a_row = 0
        self.line = 1
        self.game_line = 0  # 0 between games.
        self.comment_line = 0  # 0 outside a comment.
        self.bad_line = 0
        self.in_moves = False

    def scan(self, block: bytes) -> bytes:
        """`block` holds whole lines, each with its newline. The empty block ends the file."""
        text, size, at = memoryview(block), len(block), 0
        kept = np.empty(self.kept_size + size, np.uint8)
        kept[: self.kept_size] = np.asarray(self.kept)[: self.kept_size]
        self.kept, self.out_size = kept.data, 0
        # The shortest game, [a""], takes 5 bytes and gives two numbers and a tab for each column.
        self.out = np.empty(len(kept) + (size // 5 + 2) * (self.columns + 42), np.uint8).data
        while at < size and not self.bad_line:
            end = block.find(b"\n", at)
            at = self.read_line(block, text, at, end)
            self.line += 1
        if not size:
            self.end_game()
        return bytes(self.out[: self.out_size])

    def read_line(self, block: bytes, text: View, at: int, end: int) -> int:
        if self.comment_line and (end - at < 8 or not block.startswith(b'[Event "', at)):
            self.read_moves(block, text, at, end)
            return end + 1
        if self.comment_line:  # A comment that was never closed would swallow every later game.
            self.bad_line = self.comment_line
            return end + 1
        while at < end and (text[at] <= SPACE or text[at] >= 128):  # Joined files leave byte-order marks.
            at += 1
        if at == end:  # A blank line ends the tags of a game with no moves, unless the whole file is double-spaced.
            self.in_moves = self.in_moves or (self.tags_in_a_row > 1 and self.sizes[1] >= 0 and self.sizes[3] >= 0)
            self.tags_in_a_row = 0
        while at < end and text[at] == OPEN_TAG and text[at + 1] != PERCENT:
            at = self.read_tag(text, at + 1, end)
        if at < end and text[at] != PERCENT:
            self.in_moves = self.in_moves or text[at] != SEMICOLON
            self.read_moves(block, text, at, end)
        return end + 1

    def read_moves(self, block: bytes, text: View, at: int, end: int) -> None:
        if end - at > 40 and block.find(b";", at, end) < 0:  # Only the last brace matters.
            last = end
            while last >= at and text[last] != OPEN_COMMENT and text[last] != CLOSE_COMMENT:
                last -= 1
            at = last if last >= at else end
        while at < end and (self.comment_line or text[at] != SEMICOLON):
            if text[at] == CLOSE_COMMENT:
                self.comment_line = 0
            elif text[at] == OPEN_COMMENT and not self.comment_line:
                self.comment_line = self.line
            at += 1

    def read_tag(self, text: View, at: int, end: int) -> int:
        """Reads `Name "value"]` and gives the place after it."""
        hashed = 0
        while at < end and text[at] != QUOTE:
            if text[at] > SPACE:
                hashed = add_letter(hashed, text[at] | SPACE)
            at += 1
        start = close = at + 1
        whole = hashed
        # Programs forget to escape quotes, so only one before a bracket ends the value.
        while close < end and (text[close] != QUOTE or not ends_tag(text, close + 1, end)):
            whole = add_letter(whole, text[close])
            close += 1
        if close >= end:
            self.bad_line = self.line
            return end
        slot = hashed % SLOTS
        while self.name_hashes[slot] and self.name_hashes[slot] != hashed:
            slot = (slot + 1) % SLOTS
        column = self.name_columns[slot] if self.name_hashes[slot] else -1
        if self.in_moves or (0 <= column < 3 and self.sizes[column] >= 0):
            self.end_game()
        self.game_line = self.game_line or self.line
        self.tags_in_a_row += 1
        self.fingerprint = (self.fingerprint + add_letter(whole ^ whole >> 29, 0)) & ALL_BITS
        if column >= 0:
            self.keep(text, column, start, close)
        while text[close] != CLOSE_TAG:
            close += 1
        close += 1
        while close < end and text[close] <= SPACE:
            close += 1
        return close

    def keep(self, text: View, column: int, at: int, end: int) -> None:
        size = self.starts[column] = self.kept_size
        while at < end:
            if text[at] == BACKSLASH and at + 1 < end and (text[at + 1] == QUOTE or text[at + 1] == BACKSLASH):
                at += 1
            self.kept[size] = SPACE if text[at] in (TAB, RETURN) else text[at]
            size += 1
            at += 1
        self.sizes[column], self.kept_size = size - self.kept_size, size

    def end_game(self) -> None:
        if self.game_line:
            self.write_number(self.game_line)
            self.write_number(self.fingerprint >> 4)
            size = self.out_size
            for column in range(self.columns):
                start = self.starts[column]
                for at in range(self.sizes[column]):
                    self.out[size + at] = self.kept[start + at]
                size += max(self.sizes[column], 0) + 1
                self.out[size - 1] = TAB if column + 1 < self.columns else NEWLINE
                self.sizes[column] = -1
            self.out_size = size
        self.game_line = self.kept_size = self.fingerprint = 0
        self.in_moves = False

    def write_number(self, number: int) -> None:
        digits, rest = 1, number // 10
        while rest:
            digits, rest = digits + 1, rest // 10
        for place in range(digits):
            self.out[self.out_size + digits - 1 - place] = 48 + number % 10
            number //= 10
        self.out[self.out_size + digits] = TAB
        self.out_size += digits + 1


def add_letter(hashed: int, letter: int) -> int:
    return (hashed + letter + 1) * MIXER & ALL_BITS


def ends_tag(text: View, at: int, end: int) -> bool:
    """Whether the quote before `at` is followed by a bracket. An escaped one counts only at the end of the line."""
    escaped = text[at - 2] == BACKSLASH and text[at - 3] != BACKSLASH
    while at < end and text[at] == SPACE:
        at += 1
    return at < end and text[at] == CLOSE_TAG and (not escaped or text[at + 1] <= RETURN)
