package io.github.validatedcsv.internal.contract;

import io.github.validatedcsv.internal.wording.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Typed access to option values. It collects what is wrong, so that all is reported at once. */
final class OptionValues {
  private final SortedMap<String, String> values;
  private final Set<String> faults = new LinkedHashSet<>();

  OptionValues(SortedMap<String, String> values) {
    this.values = values;
  }

  @Nullable String text(String name) {
    return values.get(name);
  }

  String text(String name, String fallback) {
    return values.getOrDefault(name, fallback);
  }

  /** The values of {@code prefix.<suffix>}, by suffix. */
  SortedMap<String, String> suffixed(String prefix) {
    SortedMap<String, String> found = new TreeMap<>();
    values
        .subMap(prefix + ".", prefix + (char) ('.' + 1))
        .forEach((key, value) -> found.put(key.substring(prefix.length() + 1), value));
    return found;
  }

  /** The converted value; null if it is absent, or if it is refused, which is then noted. */
  <T> @Nullable T convert(String name, String expected, Function<String, @Nullable T> converter) {
    String text = values.get(name);
    if (text == null) {
      return null;
    }
    T value;
    try {
      value = converter.apply(text);
    } catch (RuntimeException refused) { // Libraries refuse a text each in their own way.
      value = null;
    }
    if (value == null) {
      fault(Wording.escape(name) + " is " + Wording.quote(text) + " but must be " + expected);
    }
    return value;
  }

  /** One of {@code choices}, in their spelling. */
  @Nullable String choice(String name, String... choices) {
    return convert(
        name,
        String.join(" or ", choices),
        text -> Stream.of(choices).filter(text.strip()::equalsIgnoreCase).findAny().orElse(null));
  }

  /** Whether an option with two choices has the one that is not its default. */
  boolean departs(String name, String usual, String other) {
    return other.equals(choice(name, usual, other));
  }

  @Nullable Boolean flag(String name) {
    String choice = choice(name, "true", "false");
    return choice == null ? null : Boolean.valueOf(choice);
  }

  boolean flag(String name, boolean fallback) {
    return Objects.requireNonNullElse(flag(name), fallback);
  }

  @Nullable Long whole(String name, long least, long most) {
    return convert(
        name,
        "a whole number from " + least + (most < Integer.MAX_VALUE ? " to " + most : " up"),
        text -> {
          long number = Long.parseLong(text.strip());
          return number >= least && number <= most ? Long.valueOf(number) : null;
        });
  }

  int whole(String name, int least, int most, int fallback) {
    Long number = whole(name, least, most);
    return number == null ? fallback : number.intValue();
  }

  /** A share, which is 1 if it is not set. */
  double ratio(String name) {
    Double share =
        convert(
            name,
            "a number from 0 to 1",
            text -> {
              double number = Double.parseDouble(text);
              return number >= 0 && number <= 1 ? Double.valueOf(number) : null;
            });
    return share == null ? 1 : share;
  }

  /** One character, or the empty string for none, which NUL also stands for. */
  @Nullable String character(String name) {
    return convert(
        name, "one character", text -> text.length() <= 1 ? text.replace("\0", "") : null);
  }

  /** The items of a list, of which there are none if it is not set. */
  List<String> list(String name) {
    return Objects.requireNonNullElse(
        convert(name, "a list written as one CSV row, such as a,b,\"c,d\"", ListOption::parse),
        List.of());
  }

  @Nullable String nonEmpty(String name) {
    return convert(name, "some text", text -> text.isEmpty() ? null : text);
  }

  void fault(String message) {
    faults.add(message);
  }

  void throwIfFaulty() {
    ReadOptions.refuse(faults);
  }
}
