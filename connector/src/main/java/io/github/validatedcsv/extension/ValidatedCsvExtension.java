package io.github.validatedcsv.extension;

import io.github.validatedcsv.internal.spark.extension.SessionRules;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Adds the connector's rules to every session that starts with the jar on its class path. Spark
 * finds it through {@link java.util.ServiceLoader}.
 */
public final class ValidatedCsvExtension
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit>
    implements SparkSessionExtensionsProvider {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    SessionRules.inject(extensions);
    return BoxedUnit.UNIT;
  }
}
