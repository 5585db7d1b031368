package io.github.validatedcsv.internal.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;

/** The texts that stand for no value in a column. */
public final class NullWords {
  private final byte[][] words;

  /** By first byte, a bit for each length that a word has. It rules out nearly every value. */
  private final long[] lengths = new long[256];

  /** None of the texts may be empty. */
  public NullWords(Collection<String> texts) {
    words = texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    for (byte[] word : words) {
      lengths[word[0] & 0xFF] |= 1L << word.length;
    }
  }

  /** Makes each field empty that holds exactly one of the words. */
  public void erase(FieldColumn fields) {
    byte[] bytes = fields.bytes;
    int[] starts = fields.starts;
    int[] sizes = fields.lengths;
    for (int row = 0, rows = words.length == 0 ? 0 : fields.rows; row < rows; row++) {
      int start = starts[row];
      if (((lengths[bytes[start] & 0xFF] >>> sizes[row]) & 1) != 0
          && start < fields.escapedFrom
          && isWord(bytes, start, sizes[row])) {
        sizes[row] = 0;
      }
    }
  }

  private boolean isWord(byte[] bytes, int start, int length) {
    for (byte[] word : words) {
      if (word.length == length && Words.matches(bytes, start, start + length, word)) {
        return true;
      }
    }
    return false;
  }
}
