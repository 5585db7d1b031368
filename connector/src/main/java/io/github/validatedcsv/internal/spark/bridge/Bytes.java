package io.github.validatedcsv.internal.spark.bridge;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;

/** The one encoding of our own values on their way through Spark's serializers. */
public final class Bytes {
  private Bytes() {}

  public static byte[] of(Object value) {
    return SerializationUtils.serialize((Serializable) value);
  }

  /** Reading from here resolves classes with this jar's loader, which a library may not see. */
  public static <T> T to(Class<T> type, byte[] bytes) {
    try (ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(objects.readObject());
    } catch (IOException | ClassNotFoundException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
