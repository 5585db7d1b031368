package io.github.validatedcsv.internal.spark.bridge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import scala.PartialFunction;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractPartialFunction;

/** Conversions between Java's collections and the immutable ones that Spark's internals use. */
public final class ScalaInterop {
  private ScalaInterop() {}

  public static <T> Seq<T> seq(List<? extends T> list) {
    return CollectionConverters.asScala(Collections.<T>unmodifiableList(list)).toList();
  }

  public static <T> List<T> list(scala.collection.Seq<T> seq) {
    return new ArrayList<>(CollectionConverters.asJava(seq));
  }

  public static scala.collection.immutable.Map<String, String> scalaMap(Map<String, String> map) {
    return scala.collection.immutable.Map.from(CollectionConverters.asScala(map));
  }

  public static Map<String, String> javaMap(scala.collection.Map<String, String> map) {
    // Spark's case-insensitive map yields its keys in lower case, which would rename rules.
    return CollectionConverters.asJava(
        map instanceof CaseInsensitiveMap<String> folded ? folded.originalMap() : map);
  }

  /** A partial function that is defined everywhere, as Catalyst's tree methods want one. */
  public static <T, R> PartialFunction<T, R> total(Function<T, R> function) {
    return new AbstractPartialFunction<>() {
      @Override
      public boolean isDefinedAt(T argument) {
        return true;
      }

      @Override
      public R apply(T argument) {
        return function.apply(argument);
      }
    };
  }
}
