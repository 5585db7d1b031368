package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.decode.Decoders;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;

/**
 * A type that a column might have.
 *
 * @param option the per-column option that the type needs, or empty
 */
record Candidate(DataType type, String option, String setting) implements Serializable {
  private static final int DOUBLE_DIGITS = 17;
  private static final List<String> DATE_PATTERNS =
      List.of("d/M/yyyy", "M/d/yyyy", "d.M.yyyy", "d-M-yyyy");
  private static final List<DataType> FRACTIONS =
      List.of(
          DataTypes.createDecimalType(18, 2),
          DataTypes.createDecimalType(18, 4),
          DataTypes.DoubleType,
          DataTypes.createDecimalType(38, 18));

  /** Narrow types come before those that take in their values. Options that are set stand. */
  static List<Candidate> all(ValueOptions given) {
    List<Candidate> all = new ArrayList<>();
    all.add(plain(DataTypes.BooleanType));
    all.add(plain(DataTypes.IntegerType));
    all.add(plain(DataTypes.LongType));
    all.add(plain(DataTypes.createDecimalType(38, 0)));
    FRACTIONS.forEach(type -> all.add(plain(type)));
    // After every plain type, or 1.234 would be taken for a thousand and more.
    if (given.locale() == null) {
      FRACTIONS.forEach(type -> all.add(new Candidate(type, "locale", "de-DE")));
    }
    all.add(plain(DataTypes.DateType));
    if (given.dateFormat() == null) {
      DATE_PATTERNS.forEach(date -> all.add(new Candidate(DataTypes.DateType, "dateFormat", date)));
    }
    all.add(plain(DataTypes.TimestampType));
    if (given.timestampFormat() == null) {
      for (String date : DATE_PATTERNS) {
        all.add(new Candidate(DataTypes.TimestampType, "timestampFormat", date + " H:mm[:ss]"));
      }
    }
    return all;
  }

  private static Candidate plain(DataType type) {
    return new Candidate(type, "", "");
  }

  boolean isNumeric() {
    return type instanceof NumericType;
  }

  /** Whether a value would be read as this type, by the reader's own parser, and lose nothing. */
  Predicate<String> newTest(String column, ReadOptions options, boolean semicolonFile) {
    ReadOptions applied = option.isEmpty() ? options : options.with(option + "." + column, setting);
    Predicate<String> fits = Decoders.test(type, applied.values(column));
    // Among semicolons a comma is more likely a decimal mark, and the reader will not guess.
    boolean needsLocaleForCommas =
        semicolonFile && isNumeric() && option.isEmpty() && options.values(column).locale() == null;
    return text ->
        !(needsLocaleForCommas && text.contains(",")) && keepsMeaning(text) && fits.test(text);
  }

  private boolean keepsMeaning(String text) {
    if (type.equals(DataTypes.DoubleType)) {
      return text.length() <= DOUBLE_DIGITS || significantDigits(text) <= DOUBLE_DIGITS;
    }
    // Prices that happen to end in .00 are not counts.
    boolean whole = type instanceof IntegralType || type.equals(DataTypes.createDecimalType(38, 0));
    return !whole || !(text.endsWith(".00") || text.endsWith(",00"));
  }

  private static long significantDigits(String text) {
    return text.chars()
        .takeWhile(character -> character != 'e' && character != 'E')
        .filter(Character::isDigit)
        .dropWhile(digit -> digit == '0')
        .count();
  }
}
