package io.github.validatedcsv.internal.wording;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Shows figures, and shows users' text so that it stays text wherever it is pasted. */
public final class Display {
  private static final String FORMULA_STARTS = "=+-@";
  private static final ObjectWriter JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build()
          .writerWithDefaultPrettyPrinter();

  private Display() {}

  /** Control characters spelt out, and an apostrophe before what a spreadsheet would compute. */
  public static String inert(String text) {
    String escaped = Wording.escape(text);
    String start = escaped.stripLeading();
    return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0
        ? "'" + escaped
        : escaped;
  }

  /** A count with its thousands grouped. */
  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** A share that reads 0% or 100% only when it is exactly that. */
  public static String percent(long part, long whole) {
    if (part == 0 || part == whole) {
      return part == 0 ? "0%" : "100%";
    }
    double share = 100.0 * part / whole;
    if (share < 0.1 || share > 99.9) {
      return share < 0.1 ? "<0.1%" : ">99.9%";
    }
    return BigDecimal.valueOf(share).setScale(1, RoundingMode.HALF_UP) + "%";
  }

  /** A record as JSON in printable ASCII, which can also stand inside a page's script element. */
  public static String json(Record value) {
    try {
      return JSON.writeValueAsString(value).replace("<", "\\u003c").replace("\177", "\\u007f");
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("Cannot write " + value.getClass() + " as JSON", e);
    }
  }
}
