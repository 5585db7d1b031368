package io.github.validatedcsv.internal.decode;

import io.github.validatedcsv.internal.contract.ValueOptions;
import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a column's numbers are written: in its locale, if any, and its {@code numberFormat}. */
public final class NumberSyntax {
  /** No double needs more, and arithmetic on longer numbers takes quadratic time. */
  static final int MAX_LENGTH = 2000;

  private static final int MAX_EXPONENT_DIGITS = 8;
  private static final String LANGUAGES_OF_INDIA = "as|bn|gu|hi|kn|ml|mr|ne|or|pa|sa|ta|te";

  private final char decimalMark;
  private final String groupingMarks;
  private final char minusSign;

  /** Whether groups before the last may have two digits, as in 12,34,567. */
  private final boolean indianGroups;

  private final @Nullable Locale locale;

  final @Nullable Affixes affixes;

  /** Files separated by semicolons mostly come from where the comma is the decimal mark. */
  final boolean doubtsCommas;

  public NumberSyntax(ValueOptions options) {
    this(options, false);
  }

  NumberSyntax(ValueOptions options, boolean semicolonFile) {
    locale = options.locale();
    affixes = options.numberFormat() == null ? null : new Affixes(options.numberFormat(), locale);
    doubtsCommas = semicolonFile && locale == null;
    DecimalFormatSymbols symbols = locale == null ? null : DecimalFormatSymbols.getInstance(locale);
    decimalMark = symbols == null ? '.' : symbols.getDecimalSeparator();
    minusSign = symbols == null ? '-' : symbols.getMinusSign();
    char grouping = symbols == null ? ',' : symbols.getGroupingSeparator();
    // People type a plain space or apostrophe for the typographic one.
    groupingMarks =
        Character.isSpaceChar(grouping)
            ? " \u00A0\u202F"
            : grouping == '\u2019' ? "\u2019'" : String.valueOf(grouping);
    indianGroups =
        locale != null
            && (locale.getCountry().equals("IN")
                || locale.getLanguage().matches(LANGUAGES_OF_INDIA));
  }

  public char decimalMark() {
    return decimalMark;
  }

  boolean hasLocale() {
    return locale != null;
  }

  /** Whether the options say that digits may be grouped. A DECIMAL's always may. */
  boolean groups() {
    return locale != null || (affixes != null && affixes.grouped);
  }

  /** The usual mark between groups of digits. */
  char groupingMark() {
    return groupingMarks.charAt(groupingMarks.startsWith("\u2019") ? 1 : 0);
  }

  /** The text without what the format puts around a number; empty if that is not there. */
  String bare(String text) {
    return affixes == null ? text : Objects.requireNonNullElse(affixes.remove(text), "");
  }

  /**
   * A bare number as {@code [-]digits[.digits][e[-]digits]}, where one run may be empty; or null.
   */
  @Nullable String normalise(String bare, boolean grouped) {
    String number =
        doubtsCommas && couldBeThousands(bare, ',') ? null : withoutGroups(bare, grouped);
    if (number == null || affixes == null || affixes.shift == 0) {
      return number;
    }
    return number.contains("e") ? null : shifted(number, affixes.shift);
  }

  /** The sign is put back by hand, as a {@code BigDecimal} has no negative zero. */
  private static String shifted(String number, int places) {
    return (number.startsWith("-") ? "-" : "")
        + new BigDecimal(number).abs().movePointLeft(places).toPlainString();
  }

  private @Nullable String withoutGroups(String text, boolean grouped) {
    int length = text.length();
    if (length == 0 || length > MAX_LENGTH) {
      return null;
    }
    char first = text.charAt(0);
    boolean negative = first == '-' || first == minusSign;
    int start = negative || first == '+' ? 1 : 0;
    int index = digitsEnd(text, start);
    if (index == start && (index == length || text.charAt(index) != decimalMark)) {
      return null;
    }
    StringBuilder plain = new StringBuilder(length).append(negative ? "-" : "");
    plain.append(text, start, index);
    if (grouped && isGroupingMark(text, index)) {
      index = index - start > 3 || text.charAt(start) == '0' ? -1 : groups(text, index, plain);
    }
    boolean hasDigits = index > start;
    if (index >= 0 && index < length && text.charAt(index) == decimalMark) {
      int end = digitsEnd(text, index + 1);
      hasDigits |= end > index + 1;
      plain.append('.').append(text, index + 1, end);
      index = end;
    }
    if (hasDigits && index < length && (text.charAt(index) | 0x20) == 'e') {
      index = exponent(text, index + 1, plain);
    }
    return hasDigits && index == length ? plain.toString() : null;
  }

  /** Appends the groups that follow the first; returns their end, or -1 if one is misplaced. */
  private int groups(String text, int from, StringBuilder plain) {
    int index = from;
    while (isGroupingMark(text, index)) {
      int end = digitsEnd(text, index + 1);
      int size = end - index - 1;
      if (size != 3 && !(indianGroups && size == 2 && isGroupingMark(text, end))) {
        return -1;
      }
      plain.append(text, index + 1, end);
      index = end;
    }
    return index;
  }

  /** An exponent too large for any type is replaced by one that is merely far too large. */
  private static int exponent(String text, int from, StringBuilder plain) {
    boolean negative = text.startsWith("-", from);
    int start = negative || text.startsWith("+", from) ? from + 1 : from;
    int end = digitsEnd(text, start);
    while (start < end - 1 && text.charAt(start) == '0') {
      start++;
    }
    plain.append(negative ? "e-" : "e");
    plain.append(end - start > MAX_EXPONENT_DIGITS ? "99999999" : text.substring(start, end));
    return end > start ? end : -1;
  }

  private boolean isGroupingMark(String text, int index) {
    return index < text.length() && groupingMarks.indexOf(text.charAt(index)) >= 0;
  }

  static int digitsEnd(String text, int from) {
    int index = from;
    while (index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9') {
      index++;
    }
    return index;
  }

  /** Whether a number is a long one as spreadsheets shorten it, such as 4.68769E+17. */
  public static boolean isShortened(BigDecimal number) {
    return number.scale() < 0 && number.signum() != 0 && number.precision() - number.scale() > 11;
  }

  /** Whether the text could be a number with one group of thousands, set off by {@code mark}. */
  static boolean couldBeThousands(String text, char mark) {
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    int end = digitsEnd(text, start);
    return end > start
        && end - start <= 3
        && text.charAt(start) != '0'
        && text.length() == end + 4
        && text.charAt(end) == mark
        && digitsEnd(text, end + 1) == text.length();
  }
}
